"""Upgrading from an earlier release’s own code."""
