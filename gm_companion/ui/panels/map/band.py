"""The rubber band that the GM draws round tokens to select them."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QPainter

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.map.view import MapView

_TINT = 40  # how opaque, of 255


class Band:
    def __init__(self, view: MapView, start: QPoint, kept: tuple[int, ...]) -> None:
        """`kept` stay selected, whatever it catches."""
        self.view = view
        self.start = start
        self.kept = kept
        self.rect: QRect | None = None  # None until it has really been drawn

    def stretch_to(self, point: QPoint) -> None:
        self.rect = QRect.span(self.start, point)
        self.view.update()

    def units(self) -> list[int]:
        """Those whose tokens it touches. If it touches all in a zone, those too that the zone has no room to draw."""
        found = list(self.kept)
        for id, area in self.view.areas.items():
            if self.rect and self.rect.intersects(self.view.rects[id]):
                tokens = self.view.tokens(id)
                caught = [card for card, slot in tokens if self.rect.intersects(slot)]
                found += [card.id for card in (area.cards if caught and len(caught) == len(tokens) else caught)]
        return found

    def paint(self, painter: QPainter) -> None:
        if self.rect:
            tint = QColor(theme.now.gold_fill)
            tint.setAlpha(_TINT)
            paint.box(painter, self.rect, tint, theme.now.gold_fill, radius=2)
