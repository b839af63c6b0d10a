"""Single sign-on through OpenID Connect. Only `provider` needs the `sso` extra."""
