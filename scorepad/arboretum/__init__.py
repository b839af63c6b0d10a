"""Arboretum on the page. Its rules are in `scorepad.rules.arboretum`."""
