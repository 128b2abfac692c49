"""Old names, until their importers have been repointed."""

from gm_companion.ui.panels.sheet.bare import OVERRIDE, Bare, derive
from gm_companion.ui.panels.sheet.pips import PipRow, Training
from gm_companion.ui.panels.sheet.tile import Tile

__all__ = ["OVERRIDE", "Bare", "PipRow", "Tile", "Training", "derive"]
