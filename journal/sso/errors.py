"""How talking to the provider can fail. Each message is for the server's log."""


class ProviderError(Exception):
    """The provider refused, or its answer cannot be trusted."""


class ProviderDownError(ProviderError):
    """The provider did not answer, or has a fault of its own."""


class OldSignInError(ProviderError):
    """The provider was told to ask who this is again, and does not say that it did."""
