"""Erasing for good: what is in Deleted, a deleted journal, or an account."""
