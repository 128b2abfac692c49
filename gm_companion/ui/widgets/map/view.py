"""A drawn map of linked zones with tokens. The GM's board and the players' display both use it."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QLine, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.zones import STEP
from gm_companion.model.views import Card
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.map.areas import Area, area_in_words, label_of, with_far_links_named
from gm_companion.ui.widgets.map.painter import TITLE, TUG, AreaPainter, head_height
from gm_companion.ui.widgets.map.seating import Seating, seat
from gm_companion.ui.widgets.map.token_grid import Floor
from gm_companion.ui.widgets.paint import Portraits
from gm_companion.ui.widgets.spoken import Spoken

_LEAST_WIDTH, _MOST_WIDTH = 128, 330
_LEAST_SHARE, _MOST_SHARE = 0.72, 2  # of the height that a row would like
_EMPTY_ROW = 60
_LEAST_FLOOR = 45  # a zone's floor is where its tokens stand
_MOST_FLOOR = 135


def _outline(areas: Iterable[Area]) -> list[object]:
    """All that decides where the zones lie, and what their neighbours say of them."""
    return [(area.id, area.name, area.x, area.y, area.links, area.control is None) for area in areas]


def _between(value: float, known: Sequence[float], wanted: Sequence[float]) -> float:
    """Interpolates, carrying on in a straight line past either end."""
    after = min(max(1, bisect(known, value)), len(known) - 1)
    share = (value - known[after - 1]) / ((known[after] - known[after - 1]) or 1)
    return wanted[after - 1] + share * (wanted[after] - wanted[after - 1])


def _rows(areas: Sequence[Area]) -> tuple[list[int], list[float]]:
    """The edges of the map's rows, and the height that each would like.

    A row with more zones is taller. Who stands in them plays no part, or a zone would change size under the pointer.
    """
    edges = sorted({edge for area in areas for edge in (area.y, area.y + STEP)}) or [0, STEP]
    counts = [sum(area.y <= top < area.y + STEP for area in areas) for top in edges[:-1]]
    head = TITLE + (TUG if any(area.control for area in areas) else 0)
    heights = []
    for (top, bottom), count in zip(pairwise(edges), counts, strict=True):
        height: float = _EMPTY_ROW
        if count:
            height = head + _LEAST_FLOOR + (_MOST_FLOOR - _LEAST_FLOOR) * count / max(counts)
        heights.append(height * (bottom - top) / STEP)
    return edges, heights


class MapView(QWidget):
    def __init__(self, portraits: Portraits) -> None:
        super().__init__()
        self.portraits = portraits
        self.zoom = 1.0  # on top of the text size, for a screen seen from across a room
        self.empty = ""
        self.areas: dict[int, Area] = {}
        self.rects: dict[int, QRect] = {}
        self.words: dict[int, str] = {}  # each zone as a screen reader is told it
        self._left = 0  # where x = 0 is drawn
        self._width = 1  # of one zone's cell, in pixels
        self._across = 1.0  # the map's width, in cells
        self._ys, self._heights = _rows(())
        self._pixels: list[float] = [0, 1]  # where each of `_ys` is drawn
        self._seating: dict[int, Seating] = {}
        # Each zone's seats as first painted, or as when someone last came or went. They return at that same size.
        self._settled: dict[int, Seating] = {}
        # At any other size, seats follow from those last painted. A layout that nobody saw counts for nothing.
        self._painted: dict[int, Seating] = {}
        self._links: list[QLine] = []
        self._spoken = Spoken(self)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def px(self, pixels: float) -> int:
        return theme.now.px(pixels * self.zoom)

    def show_areas(self, areas: Sequence[Area]) -> None:
        areas = with_far_links_named(areas)
        old = self.areas
        self.areas = {area.id: area for area in areas}
        if _outline(old.values()) != _outline(areas):
            xs = [area.x for area in areas] or [0]
            self._across = (max(xs) - min(xs)) / STEP + 1
            self._ys, self._heights = _rows(areas)
            self.lay_out()
            return
        for area in areas:
            if area != old[area.id]:
                self._fill(area)
                spill = self.px(5)  # of a plate or a badge at the zone's edge
                self.update(self.rects[area.id].adjusted(-spill, -spill, spill, spill))
        self._speak()

    def least_size(self) -> QSize:
        """Below this the map scrolls."""
        size = QSize(self.px(self._across * _LEAST_WIDTH), self.px(sum(self._heights) * _LEAST_SHARE))
        return size.boundedTo(QSize(8000, 8000))

    def zoom_to_fit(self, room: QSize, *, least: float, most: float) -> None:
        """As large as leaves its tokens their names."""
        width, height = self._across * _LEAST_WIDTH, sum(self._heights) * 0.9
        fitting = min(room.width() / width, room.height() / height) * 100 / theme.now.size
        zoom = max(least, min(most, int(fitting * 50) / 50))
        if zoom != self.zoom:
            self.zoom = zoom
            self.lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def lay_out(self) -> None:
        areas = self.areas.values()
        total = sum(self._heights)
        self._width = max(1, min(int(self.width() / self._across), self.px(_MOST_WIDTH)))
        first = min((area.x for area in areas), default=0) / STEP
        self._left = round((self.width() - self._across * self._width) / 2 - first * self._width)
        scale = min(self.height() / total, self.px(_MOST_SHARE * 100) / 100)
        top = (self.height() - total * scale) / 2
        self._pixels = list(accumulate((height * scale for height in self._heights), initial=top))
        self.rects = {id: self.rect_at(area.x, area.y) for id, area in self.areas.items()}
        self._links = [
            QLine(self.rects[area.id].center(), self.rects[link].center())
            for area in areas
            for link in area.links
            if link < area.id
        ]
        self._seating = {id: seating for id, seating in self._seating.items() if id in self.areas}
        self.words = {}
        for area in areas:
            self._fill(area)
        self._speak()
        self.update()

    def seats(self) -> dict[int, Seating]:
        """Those of every zone that it has shown with someone in it, the latest to change last."""
        return {id: seating for id, seating in (self._settled | self._painted).items() if seating.seats}

    def recall(self, seats: dict[int, Seating]) -> None:
        """Takes up seats that `seats` gave earlier."""
        self._settled = dict(seats)
        self._painted = {}
        self._seating = {}
        self.lay_out()

    def _floor(self, area: Area) -> QRect:
        px = self.px
        return self.rects[area.id].adjusted(px(3), px(head_height(area)), -px(3), -px(2))

    def _fill(self, area: Area) -> None:
        rect = self._floor(area)
        names = {card.id: label_of(card) for card in area.cards}
        floor = Floor(max(0, rect.width()), max(0, rect.height()), self.zoom, theme.now.size)
        seating = self._seating[area.id] = self._seat(area.id, names, floor)
        drawn = [card for card in area.cards if card.id in seating.seats]
        self.words[area.id] = area_in_words(area, drawn, [self.areas[link].name for link in area.links])

    def _seat(self, id: int, names: dict[int, str], floor: Floor) -> Seating:
        old = self._seating.get(id)
        if old and old.grid.floor == floor:
            seating = seat(names, floor, old)
            if seating != old:
                self._painted.pop(id, None)
                self._settled.pop(id, None)  # so that the latest are last
                self._settled[id] = seating
            return seating
        settled = self._settled.get(id)
        if settled and settled.grid.floor == floor:
            return seat(names, floor, settled)
        return seat(names, floor, self._painted.get(id, settled))

    def _speak(self) -> None:
        self._spoken.say([(self.rects[id], self.words[id]) for id in self.reading_order()])

    def reading_order(self) -> list[int]:
        return sorted(self.areas, key=lambda id: (self.areas[id].y, self.areas[id].x))

    def rect_at(self, x: int, y: int) -> QRect:
        top, bottom = (round(_between(edge, self._ys, self._pixels)) for edge in (y, y + STEP))
        cell = QRect(self._left + x * self._width // STEP, top, self._width, bottom - top)
        return cell.adjusted(self.px(6), self.px(5), -self.px(6), -self.px(5))

    def place_at(self, middle: QPoint) -> tuple[int, int]:
        """The map position, to half a step, of a zone whose middle is here."""
        x, y = (middle.x() - self._left) * STEP / self._width, _between(middle.y(), self._pixels, self._ys)
        half = STEP // 2
        return round(x / half - 1) * half, round(y / half - 1) * half

    def area_at(self, point: QPoint) -> int:
        return next((id for id, rect in reversed(self.rects.items()) if rect.contains(point)), 0)

    def card_at(self, point: QPoint) -> Card | None:
        area = self.area_at(point)
        if not area:
            return None
        return next((card for card, slot in self.tokens(area) if slot.contains(point)), None)

    def tokens(self, id: int) -> list[tuple[Card, QRect]]:
        """Each token that is drawn in a zone, with its slot, in reading order."""
        seating = self._seating[id]
        seated = [card for card in self.areas[id].cards if card.id in seating.seats]
        seated.sort(key=lambda card: seating.seats[card.id])
        corner = self._floor(self.areas[id]).topLeft()
        return [(card, seating.grid.slot(seating.seats[card.id]).translated(corner)) for card in seated]

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with paint.smooth(self) as painter:
            painter.fillRect(event.rect(), theme.now.panel)
            if not self.areas:
                paint.hint(painter, self.rect(), self.empty)
            painter.setPen(QPen(theme.mix(theme.now.line, theme.now.dim, 0.4), self.px(4)))
            painter.drawLines(self._links)
            areas = AreaPainter(painter, self.portraits, self.zoom)
            for id, area in self.areas.items():
                if region.intersects(self.rects[id]):
                    areas.paint_area(area, self.rects[id], self._floor(area), self._seating[id])
                    self._painted[id] = self._seating[id]
                    self._settled.setdefault(id, self._seating[id])
            self.paint_over(painter)

    def paint_over(self, painter: QPainter) -> None:
        """For whatever lies on top of the map."""
