"""How many cases a test makes up at random."""

import os


def cases(usual):
    """`LONGER=10` gives every such test ten times as many."""
    return usual * int(os.environ.get("LONGER", "1"))
