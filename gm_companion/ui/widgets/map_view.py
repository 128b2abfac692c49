"""A drawn map of linked zones with tokens. The GM's board and the players' display both use it."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import ceil

from msgspec import Struct, field
from msgspec.structs import replace
from PySide6.QtCore import QLine, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.zones import STEP
from gm_companion.model.views import Card, Control
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.paint import Portraits, Ring

_LEAST_WIDTH, _MOST_WIDTH = 128, 330
_LEAST_SHARE, _MOST_SHARE = 0.72, 2  # of the height that a row would like
_ROUTED_UP_TO = 30  # zones; on a larger map, looking for crossings is too slow
_NAMED_FROM = 24  # smaller tokens have no room for a name


class Area(Struct, frozen=True):
    id: int
    name: str
    caption: str
    x: int
    y: int
    links: tuple[int, ...]
    control: Control | None
    cards: tuple[Card, ...]
    rings: Mapping[int, Ring] = field(default_factory=dict)
    afflicted: frozenset[int] = frozenset()  # those with a condition


def _head(area: Area) -> int:
    return 26 + (27 if area.control else 0) + (13 if area.caption else 0)


def _height(area: Area) -> int:
    """What it would like, which is more with a crowd in it."""
    return _head(area) + (130 if len(area.cards) > 3 else 76 if area.cards else 34)


def _outline(areas: Iterable[Area]) -> list[object]:
    return [(area.id, area.x, area.y, area.links, _height(area)) for area in areas]


def _in_the_way(one: Area, other: Area, areas: Sequence[Area]) -> bool:
    if max(abs(one.x - other.x), abs(one.y - other.y)) <= STEP or len(areas) > _ROUTED_UP_TO:
        return False
    points = [(one.x + (other.x - one.x) * step / 10, one.y + (other.y - one.y) * step / 10) for step in range(11)]
    thirds = (area for area in areas if area.id not in (one.id, other.id))
    return any(max(abs(area.x - x), abs(area.y - y)) < 0.4 * STEP for area in thirds for x, y in points)


def _with_far_links_named(areas: Sequence[Area]) -> list[Area]:
    """A line under a third zone would seem to link that one, so such a link is written in the caption instead."""
    by_id, named = {area.id: area for area in areas}, []
    for area in areas:
        if far := [link for link in area.links if link < area.id and _in_the_way(area, by_id[link], areas)]:
            caption = " · ".join(filter(None, (area.caption, "↔ " + ", ".join(by_id[link].name for link in far))))
            area = replace(area, caption=caption, links=tuple(link for link in area.links if link not in far))
        named.append(area)
    return named


def _between(value: float, known: Sequence[float], wanted: Sequence[float]) -> float:
    """Interpolates, carrying on in a straight line past either end."""
    after = min(max(1, bisect(known, value)), len(known) - 1)
    share = (value - known[after - 1]) / ((known[after] - known[after - 1]) or 1)
    return wanted[after - 1] + share * (wanted[after] - wanted[after - 1])


class MapView(QWidget):
    def __init__(self, portraits: Portraits) -> None:
        super().__init__()
        self.portraits = portraits
        self.zoom = 1.0  # on top of the text size, for a screen seen from across a room
        self.empty = ""
        self.areas: dict[int, Area] = {}
        self.rects: dict[int, QRect] = {}
        self._left, self._width = 0, 1
        self._ys: list[int] = [0, STEP]  # the edges of the rows on the map
        self._pixels: list[float] = [0, 1]  # and where each is drawn
        self._tokens: dict[int, list[tuple[Card, QRect]]] = {}
        self._links: list[QLine] = []
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def px(self, pixels: float) -> int:
        return theme.now.px(pixels * self.zoom)

    def _font(self, pixels: float, weight: theme.Weight = "plain") -> theme.Font:
        return theme.now.font(round(pixels * self.zoom), weight)

    def show_areas(self, areas: Sequence[Area], *, afresh: bool = False) -> None:
        areas = _with_far_links_named(areas)
        old, self.areas = self.areas, {area.id: area for area in areas}
        if afresh or _outline(old.values()) != _outline(areas):
            self._lay_out()
            return
        for area in areas:
            if area != old[area.id]:
                self._tokens.pop(area.id, None)
                self.update(self.rects[area.id])

    def least_size(self) -> QSize:
        """Below this the map scrolls."""
        size = QSize(round(self._across() * self.px(_LEAST_WIDTH)), self.px(sum(self._rows()[1]) * _LEAST_SHARE))
        return size.boundedTo(QSize(8000, 8000))

    def zoom_to_fit(self, most: float) -> None:
        """For a screen that cannot scroll."""
        before, self.zoom = self.zoom, most
        least = self.least_size()
        self.zoom = most * min(1, self.width() / max(1, least.width()), self.height() / max(1, least.height()))
        if self.zoom != before:
            self._lay_out()

    def _across(self) -> float:
        xs = [area.x for area in self.areas.values()] or [0]
        return (max(xs) - min(xs)) / STEP + 1

    def _rows(self) -> tuple[list[int], list[float]]:
        """The edges of the map's rows, and the height that each would like."""
        areas = self.areas.values()
        edges = sorted({edge for area in areas for edge in (area.y, area.y + STEP)}) or [0, STEP]
        return edges, [
            (bottom - top) / STEP * max((_height(area) for area in areas if area.y <= top < area.y + STEP), default=60)
            for top, bottom in pairwise(edges)
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        areas, across = self.areas.values(), self._across()
        self._width = max(1, min(int(self.width() / across), self.px(_MOST_WIDTH)))
        self._left = round(
            (self.width() - across * self._width) / 2 - min((a.x for a in areas), default=0) * self._width / STEP
        )
        self._ys, heights = self._rows()
        scale = min(self.height() / sum(heights), self.px(_MOST_SHARE * 100) / 100)
        self._pixels = list(
            accumulate((height * scale for height in heights), initial=(self.height() - sum(heights) * scale) / 2)
        )
        self.rects = {id: self.rect_at(area.x, area.y) for id, area in self.areas.items()}
        self._tokens = {}
        self._links = [
            QLine(self.rects[area.id].center(), self.rects[link].center())
            for area in areas
            for link in area.links
            if link < area.id
        ]
        self.update()

    def rect_at(self, x: int, y: int) -> QRect:
        top, bottom = (round(_between(edge, self._ys, self._pixels)) for edge in (y, y + STEP))
        cell = QRect(self._left + x * self._width // STEP, top, self._width, bottom - top)
        return cell.adjusted(self.px(8), self.px(6), -self.px(8), -self.px(6))

    def place_at(self, middle: QPoint) -> tuple[int, int]:
        """The map position, to half a step, of a zone whose middle is here."""
        x, y = (middle.x() - self._left) * STEP / self._width, _between(middle.y(), self._pixels, self._ys)
        half = STEP // 2
        return round(x / half - 1) * half, round(y / half - 1) * half

    def area_at(self, point: QPoint) -> int:
        return next((id for id, rect in reversed(self.rects.items()) if rect.contains(point)), 0)

    def card_at(self, point: QPoint) -> Card | None:
        area = self.area_at(point)
        return next((card for card, slot in self.tokens(area) if slot.contains(point)), None) if area else None

    def tokens(self, id: int) -> list[tuple[Card, QRect]]:
        """Each token's slot, as large as lets them all fit. In a very great crowd the last are left out."""
        if id not in self._tokens:
            area, px = self.areas[id], self.px
            room = self.rects[id].adjusted(px(3), px(_head(area)), -px(3), -px(3))
            for size in (48, 44, 40, 35, 31, 27, _NAMED_FROM, 22, 19, 16, 13, 10):
                named = size >= _NAMED_FROM
                slot = (
                    QSize(px(max(size + 8, 44 if size > 31 else 38)), px(size + 21))
                    if named
                    else QSize(px(size), px(size))
                )
                across, down = max(1, room.width() // slot.width()), max(1, room.height() // slot.height())
                if across * down >= len(area.cards) and slot.height() <= room.height():
                    break
            cards = area.cards[: across * down]
            rows = ceil(len(cards) / across)
            across = ceil(len(cards) / rows) if rows else 1
            if named:
                slot.setWidth(min(room.width() // across, px(110)))
            top = room.y() + (room.height() - rows * slot.height()) // 2
            self._tokens[id] = []
            for index, card in enumerate(cards):
                row, place = divmod(index, across)
                left = room.x() + (room.width() - min(across, len(cards) - row * across) * slot.width()) // 2
                self._tokens[id].append(
                    (card, QRect(QPoint(left + place * slot.width(), top + row * slot.height()), slot))
                )
        return self._tokens[id]

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with paint.smooth(self) as painter:
            painter.fillRect(event.rect(), theme.now.panel)
            if not self.areas:
                paint.hint(painter, self.rect(), self.empty)
            painter.setPen(QPen(theme.mix(theme.now.line, theme.now.dim, 0.4), self.px(4)))
            painter.drawLines(self._links)
            for id, area in self.areas.items():
                if region.intersects(self.rects[id]):
                    self._paint_area(painter, area, self.rects[id])
            self.paint_over(painter)

    def paint_over(self, painter: QPainter) -> None:
        """For whatever lies on top of the map."""

    def _paint_area(self, painter: QPainter, area: Area, rect: QRect) -> None:
        colours, px = theme.now, self.px
        holder = area.control.holder if area.control else None
        fill = theme.mix(colours.raised, colours.fill_of(holder), 0.11) if holder else colours.raised
        edge = theme.mix(colours.line, colours.of_side(holder), 0.5) if holder else colours.line
        paint.box(painter, rect, fill, edge, px(9))
        line = QRect(rect.x() + px(9), rect.y() + px(4), rect.width() - px(18), px(21))
        paint.text(painter, line, area.name, self._font(14, "serif"), colours.text, paint.CENTRE)
        line.moveTop(line.bottom())
        if area.caption:
            line.setHeight(px(14))
            paint.text(painter, line, area.caption, self._font(11), colours.gold, paint.CENTRE)
            line.moveTop(line.bottom())
        if area.control:
            line.setHeight(px(27))
            self._paint_tug(painter, line, area.control)
        tokens = self.tokens(area.id)
        for card, slot in tokens:
            self._paint_token(painter, card, slot, area)
        if more := len(area.cards) - len(tokens):
            corner = QRect(rect.right() - px(50), rect.y() + px(4), px(44), px(20))
            paint.text(painter, corner, f"+{more}", self._font(11, "bold"), colours.gold, paint.RIGHT)

    def _paint_tug(self, painter: QPainter, rect: QRect, control: Control) -> None:
        colours, px = theme.now, self.px
        figures = self._font(15, "bold")
        paint.text(painter, rect, str(control.allies), figures, colours.ally)
        paint.text(painter, rect, str(control.enemies), figures, colours.enemy, paint.RIGHT)
        inset = figures.width(str(max(control.allies, control.enemies))) + px(6)
        rope = QRect(rect.x() + inset, rect.y() + px(4), rect.width() - 2 * inset, px(5))
        painter.fillRect(rope, colours.enemy if control.enemies else colours.line)
        if control.allies:
            pulled = rope.width() * control.allies // (control.allies + control.enemies)
            painter.fillRect(rope.x(), rope.y(), pulled, rope.height(), colours.ally)
        painter.fillRect(rope.center().x(), rope.y() - px(2), 1, rope.height() + px(4), colours.text)
        words = {"ally": "◀ {}", "enemy": "{} ▶", None: "{}"}[control.holder].format(control.verdict)
        colour = colours.of_side(control.holder) if control.holder else colours.dim
        under = QRect(rope.x() - px(5), rope.bottom() + px(2), rope.width() + px(10), px(15))
        paint.text(painter, under, words, self._font(11), colour, paint.CENTRE)

    def _paint_token(self, painter: QPainter, card: Card, slot: QRect, area: Area) -> None:
        colours, px = theme.now, self.px
        named = slot.height() > px(_NAMED_FROM + 10)
        size = slot.height() - px(21) if named else slot.height()
        disc = QRect(slot.center().x() - size // 2, slot.y(), size, size)
        paint.token(painter, disc, card, self.portraits, area.rings.get(card.id, ""))
        if not named:
            return
        if card.members:
            heads, font = f"×{card.members}", self._font(10, "bold")
            tag = QRect(disc.right() - px(9), disc.bottom() - px(12), font.width(heads) + px(5), px(13))
            paint.box(painter, tag, colours.panel, colours.of_side(card.side), px(4))
            paint.text(painter, tag, heads, font, colours.text, paint.CENTRE)
        line = QRect(slot.x() + 1, disc.bottom() + px(1 if card.health.value is None else 7), slot.width() - 2, px(14))
        paint.text(
            painter, line, card.name, self._font(11), colours.text if card.standing else colours.dim, paint.CENTRE
        )
        health, colour = card.health, colours.of_side(card.side)
        if health.value is not None and health.most and card.standing:
            count = paint.pip_count(health, "pips", slot.width(), px(7))
            for index in range(count):
                x = slot.center().x() + px(7) * (index - (count - 1) / 2)
                paint.pip(painter, x + 0.5, disc.bottom() + px(4.5), px(20) / 10, colour, filled=index < health.value)
            if not count:
                paint.bar(
                    painter, QRect(disc.x(), disc.bottom() + px(3), size, px(3)), health.value / health.most, colour
                )
        if card.standing and card.id in area.afflicted:
            spot = QRect(disc.right() - px(11), disc.y(), px(13), px(13))
            paint.box(painter, spot, colours.gold_fill, None, px(7))
            paint.text(painter, spot, "!", self._font(10, "bold"), colours.on_gold, paint.CENTRE)
