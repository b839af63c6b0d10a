from scorepad.models.cells import Cell, Edit
from scorepad.models.pads import Pad

__all__ = ["Cell", "Edit", "Pad"]
