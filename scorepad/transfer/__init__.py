"""Bringing a history in, and taking it out: a reader per format, one `Log`, one writer."""
