"""The JSON API. Only `gate` is loaded before the first request for it."""
