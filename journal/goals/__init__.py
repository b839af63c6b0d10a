"""How challenges and seasons stand, over the plays that their filters choose."""
