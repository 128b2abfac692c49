"""Paints one zone of the map, with its tokens."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from gm_companion.model.views import Card, Control
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.map.areas import Area, label_of
from gm_companion.ui.widgets.map.seating import Seating
from gm_companion.ui.widgets.map.token_grid import NAME_LINE, NAME_SIZE

TITLE, TUG = 26, 27
"""The heights of a zone's name, and of the rope that shows who holds it."""
_CAPTION_LINE = 13


def head_height(area: Area) -> int:
    return TITLE + (TUG if area.control else 0) + (_CAPTION_LINE if area.subtitle() else 0)


class AreaPainter:
    def __init__(self, painter: QPainter, portraits: paint.Portraits, zoom: float) -> None:
        self.painter = painter
        self.portraits = portraits
        self.zoom = zoom

    def px(self, pixels: float) -> int:
        return theme.now.px(pixels * self.zoom)

    def _font(self, pixels: float, weight: theme.Weight = "plain") -> theme.Font:
        return theme.now.font(round(pixels * self.zoom), weight)

    def _centred(self, rect: QRect, words: str, size: float, colour: QColor, weight: theme.Weight = "plain") -> None:
        paint.whole_text(self.painter, rect, words, size * self.zoom, colour, weight=weight, align=paint.CENTRE)

    def paint_area(self, area: Area, rect: QRect, floor: QRect, seating: Seating) -> None:
        colours, px = theme.now, self.px
        holder = area.control.holder if area.control else None
        fill = theme.mix(colours.raised, colours.fill_of(holder), 0.11) if holder else colours.raised
        edge = theme.mix(colours.line, colours.of_side(holder), 0.5) if holder else colours.line
        paint.box(self.painter, rect, fill, edge, radius=px(9))
        line = QRect(rect.x() + px(7), rect.y() + px(4), rect.width() - px(14), px(21))
        title = QRect(line)
        if more := len(area.cards) - len(seating.seats):
            font = self._font(11, "bold")
            paint.text(self.painter, line, f"+{more}", font, colours.gold, align=paint.RIGHT)
            title.setRight(line.right() - font.width(f"+{more} "))
        self._centred(title, area.name, 14, colours.text, "serif")
        line.moveTop(line.bottom())
        if area.subtitle():
            line.setHeight(px(_CAPTION_LINE + 1))
            self._centred(line, area.subtitle(), 11, colours.gold)
            line.moveTop(line.bottom())
        if area.control:
            line.setHeight(px(TUG))
            self._paint_tug(line, area.control)
        self.painter.translate(floor.topLeft())
        # A selected token comes last, since in a crowd its plate overlaps its neighbours.
        for card in sorted(area.cards, key=lambda card: card.id in area.selected):
            if card.id in seating.seats:
                self._paint_token(card, area, seating)
        self.painter.translate(-floor.topLeft())

    def _paint_tug(self, rect: QRect, control: Control) -> None:
        painter = self.painter
        colours = theme.now
        px = self.px
        figures = self._font(14, "bold")
        top = QRect(rect.x(), rect.y() - px(1), rect.width(), px(15))
        paint.text(painter, top, str(control.allies), figures, colours.ally)
        paint.text(painter, top, str(control.enemies), figures, colours.enemy, align=paint.RIGHT)
        inset = figures.width(str(max(control.allies, control.enemies))) + px(6)
        rope = QRect(rect.x() + inset, rect.y() + px(4), rect.width() - 2 * inset, px(5))
        painter.fillRect(rope, colours.enemy if control.enemies else colours.line)
        if control.allies:
            pulled = rope.width() * control.allies // (control.allies + control.enemies)
            painter.fillRect(rope.x(), rope.y(), pulled, rope.height(), colours.ally)
        painter.fillRect(rope.center().x(), rope.y() - px(2), 1, rope.height() + px(4), colours.text)
        words = {"ally": "◀ {}", "enemy": "{} ▶", None: "{}"}[control.holder].format(control.verdict)
        colour = colours.of_side(control.holder) if control.holder else colours.dim
        self._centred(QRect(rect.x() - px(4), rope.bottom() + px(4), rect.width() + px(8), px(14)), words, 11, colour)

    def _paint_token(self, card: Card, area: Area, seating: Seating) -> None:
        """Selected is a bright plate, acting a gold ring and the target four corners, so all three can show at once."""
        painter = self.painter
        colours = theme.now
        px = self.px
        grid = seating.grid
        disc = grid.disc(seating.seats[card.id])
        named = grid.names != "nowhere"
        name, pips = self._name_and_pips(card, disc, seating) if named else (QRect(), QRect())
        selected = card.id in area.selected
        if selected:
            side, end = (px(4), px(2)) if named else (px(6), px(6))  # with no name, the margin is all of the plate
            plate = disc.adjusted(-side, -end, side, end).united(name).united(pips)
            paint.box(painter, plate, colours.text, None, radius=px(6))
            if (
                card.id == area.acting or card.hidden or card.arrives or not card.standing
            ):  # these are drawn for the usual ground
                paint.box(painter, disc, colours.panel, None, radius=disc.width() / 2)
        ink = colours.panel if selected else colours.text
        paint.token(painter, disc, card, self.portraits, "acting" if card.id == area.acting else "")
        if card.id == area.target:
            paint.corners(painter, disc.adjusted(-px(2), -px(1), px(2), px(1)), ink)
        if named:
            colour = ink if (card.standing and not card.arrives) or selected else colours.dim
            align = paint.LEFT if grid.names == "beside" else paint.CENTRE
            paint.whole_text(painter, name, label_of(card), NAME_SIZE * self.zoom, colour, align=align)
            self._paint_health(card, pips, ink if selected else colours.of_side(card.side))
            if card.standing and card.id in area.afflicted:
                self._paint_condition_badge(disc)

    def _name_and_pips(self, card: Card, disc: QRect, seating: Seating) -> tuple[QRect, QRect]:
        """A name under its token lies under the middle where it can, and else takes what room there is to one side."""
        px, grid = self.px, seating.grid
        left, width, height = grid.name_room(seating.seats[card.id], list(seating.seats.values()))
        on_one_line = self._font(NAME_SIZE).width(label_of(card))
        name = QRect(left, 0, min(on_one_line + px(6), width), px(NAME_LINE) if on_one_line < width else height)
        pips = QRect()
        if card.health.value is not None and grid.pips_height:
            most = min(width, px(42)) if grid.names == "beside" else disc.width() + px(8)
            count = paint.pip_count(card.health, "pips", most, px(7))
            pips = QRect(left, 0, count * px(7) or most - px(8), grid.pips_height)
        if grid.names == "beside":
            name.moveTop(disc.y() + (disc.height() - name.height() - pips.height()) // 2)
            pips.moveTop(name.bottom())
        else:
            middle = disc.center().x() + 1
            pips.moveTo(middle - pips.width() // 2, disc.bottom() + 1)
            name.moveLeft(max(left, min(middle - name.width() // 2, left + width - name.width())))
            name.moveTop(disc.bottom() + max(1, pips.height()))
        return name, pips

    def _paint_health(self, card: Card, rect: QRect, colour: QColor) -> None:
        px, health = self.px, card.health
        if rect.isEmpty() or health.value is None or not health.most or not card.standing or card.arrives:
            return
        count = paint.pip_count(health, "pips", rect.width(), px(7))
        for index in range(count):
            x, y = rect.x() + px(7) * (index + 0.5), rect.y() + rect.height() / 2
            paint.pip(self.painter, x, y, px(20) / 10, colour, filled=index < health.value)
        if not count:
            track = QRect(rect.x(), rect.y() + px(2), rect.width(), px(3))
            paint.bar(self.painter, track, health.value / health.most, colour)

    def _paint_condition_badge(self, disc: QRect) -> None:
        """In the token's top third, clear of its letters. On a small token it is only a dot."""
        colours, px = theme.now, self.px
        size = min(px(13), disc.width() // 3 + px(1))
        badge = QRect(disc.right() + px(2) - size, disc.y() - px(1), size, size)
        paint.box(self.painter, badge, colours.gold_fill, None, radius=size / 2)
        if size >= px(11):
            paint.text(self.painter, badge, "!", self._font(10, "bold"), colours.on_gold, align=paint.CENTRE)
