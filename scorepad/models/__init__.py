from scorepad.models.cells import Cell, Edit
from scorepad.models.imports import Import, Origin
from scorepad.models.pads import Pad
from scorepad.models.sheets import OwnSheet

__all__ = ["Cell", "Edit", "Import", "Origin", "OwnSheet", "Pad"]
