"""The server beside other machines: a proxy, a resolver and a second computer."""
