from scorepad.models.cells import Cell, Edit
from scorepad.models.pads import Pad
from scorepad.models.sheets import OwnSheet

__all__ = ["Cell", "Edit", "OwnSheet", "Pad"]
