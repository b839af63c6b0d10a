"""The Arboretum referee."""
