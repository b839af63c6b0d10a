"""Recognises the plays of a file that the journal has already, with or without a shared id."""
