"""The whole server in one file, and back."""
