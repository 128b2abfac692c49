"""How a list marks the row that its keys and buttons act on."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from gm_companion.ui.widgets import paint, theme


def paint_highlight(painter: QPainter, rect: QRect, *, focused: bool) -> None:
    """An outline as well as a tint, since colour is never the only sign. The gold of a row in play shows through."""
    tint = QColor(theme.now.text)
    tint.setAlphaF(0.1)
    paint.box(painter, rect, tint, theme.now.text, radius=4, width=2.5 if focused else 1.5)
