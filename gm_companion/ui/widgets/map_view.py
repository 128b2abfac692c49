"""A drawn map of linked zones with tokens. The GM's board and the players' display both use it."""

from collections.abc import Mapping, Sequence
from math import ceil

from msgspec import Struct, field
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.zones import STEP
from gm_companion.model.views import Card, Control
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.paint import Portraits, Ring

_LEAST_CELL = QSize(128, 104)
_MOST_CELL = QSize(330, 400)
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


class MapView(QWidget):
    def __init__(self, portraits: Portraits) -> None:
        super().__init__()
        self.portraits = portraits
        self.zoom = 1.0  # on top of the text size, for a screen seen from across a room
        self.empty = ""
        self.areas: dict[int, Area] = {}
        self.rects: dict[int, QRect] = {}
        self._origin, self._cell = QPoint(), QSize(1, 1)
        self._tokens: dict[int, list[tuple[Card, QRect]]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def px(self, pixels: float) -> int:
        return theme.now.px(pixels * self.zoom)

    def _font(self, pixels: float, weight: theme.Weight = "plain") -> theme.Font:
        return theme.now.font(round(pixels * self.zoom), weight)

    def show_areas(self, areas: Sequence[Area], *, afresh: bool = False) -> None:
        old, self.areas = self.areas, {area.id: area for area in areas}
        if afresh or [(a.id, a.x, a.y, a.links) for a in old.values()] != [(a.id, a.x, a.y, a.links) for a in areas]:
            self._lay_out()
            return
        for area in areas:
            if area != old[area.id]:
                self._tokens.pop(area.id, None)
                self.update(self.rects[area.id])

    def least_size(self) -> QSize:
        """Below this the map scrolls."""
        across, down = self._span()
        size = QSize(round(across * self.px(_LEAST_CELL.width())), round(down * self.px(_LEAST_CELL.height())))
        return size.boundedTo(QSize(8000, 8000))

    def _span(self) -> tuple[float, float]:
        xs, ys = [area.x for area in self.areas.values()] or [0], [area.y for area in self.areas.values()] or [0]
        return (max(xs) - min(xs)) / STEP + 1, (max(ys) - min(ys)) / STEP + 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        across, down = self._span()
        cell = QSize(max(1, int(self.width() / across)), max(1, int(self.height() / down)))
        self._cell = cell = cell.boundedTo(_MOST_CELL * (self.px(100) / 100))
        left = min((area.x for area in self.areas.values()), default=0) * cell.width() / STEP
        top = min((area.y for area in self.areas.values()), default=0) * cell.height() / STEP
        self._origin = QPoint(
            round((self.width() - across * cell.width()) / 2 - left),
            round((self.height() - down * cell.height()) / 2 - top),
        )
        self.rects = {id: self.rect_at(area.x, area.y) for id, area in self.areas.items()}
        self._tokens = {}
        self.update()

    def rect_at(self, x: int, y: int) -> QRect:
        corner = self._origin + QPoint(x * self._cell.width() // STEP, y * self._cell.height() // STEP)
        return QRect(corner, self._cell).adjusted(self.px(8), self.px(7), -self.px(8), -self.px(7))

    def place_at(self, middle: QPoint) -> tuple[int, int]:
        """The map position, to half a step, of a zone whose middle is here."""
        offset, half = middle - self._origin, STEP // 2
        return (
            round(2 * offset.x() / self._cell.width() - 1) * half,
            round(2 * offset.y() / self._cell.height() - 1) * half,
        )

    def area_at(self, point: QPoint) -> int:
        return next((id for id, rect in reversed(self.rects.items()) if rect.contains(point)), 0)

    def card_at(self, point: QPoint) -> Card | None:
        area = self.area_at(point)
        return next((card for card, slot in self.tokens(area) if slot.contains(point)), None) if area else None

    def _head(self, area: Area) -> int:
        return self.px(26 + (27 if area.control else 0) + (13 if area.caption else 0))

    def tokens(self, id: int) -> list[tuple[Card, QRect]]:
        """Each token's slot, as large as lets them all fit. In a very great crowd the last are left out."""
        if id not in self._tokens:
            area, px = self.areas[id], self.px
            room = self.rects[id].adjusted(px(3), self._head(area), -px(3), -px(3))
            for size in (52, 46, 40, 35, 31, 27, _NAMED_FROM, 22, 19, 16, 13, 10):
                named = size >= _NAMED_FROM
                slot = QSize(px(max(size + 8, 52)), px(size + 21)) if named else QSize(px(size), px(size))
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
            for id, area in self.areas.items():
                for link in area.links:
                    if link > id:
                        painter.drawLine(self.rects[id].center(), self.rects[link].center())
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
        name = f"{card.name} ×{card.members}" if card.members and card.health.value is None else card.name
        line = QRect(slot.x() + 1, disc.bottom() + px(7), slot.width() - 2, px(14))
        paint.text(painter, line, name, self._font(11), colours.text if card.standing else colours.dim, paint.CENTRE)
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
