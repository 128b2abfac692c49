"""The last free roll, with each die drawn in its own shape."""

import re
from math import cos, pi, sin

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF

from gm_companion.model.dice.expression import Pool
from gm_companion.model.dice.notation import NotationError, parse
from gm_companion.model.log import Entry
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.dice import RollView, paint_die

_MOST = 40
# Corners of the outline, and of the face that is up with its size.
_SHAPES = {4: (3, 0, 0.0), 8: (4, 0, 0.0), 12: (10, 5, 0.76), 20: (6, 3, 0.86)}


class Die(Struct, frozen=True):
    sides: int
    face: str
    dropped: bool


def dice_of(entry: Entry) -> list[Die]:
    """Read from the logged arithmetic, such as `[6, (1)] + 3`, which alone keeps every face."""
    try:
        expression = parse(entry.what.rpartition(": ")[2])
    except NotationError:
        return []
    parts = expression.formula.parts + (expression.target.parts if expression.target else ())
    pools = [part for part in parts if isinstance(part, Pool)]
    return [
        Die(pool.sides, face.strip("()"), face.startswith("("))
        for pool, faces in zip(pools, re.findall(r"\[(.*?)\]", entry.throws[0].working), strict=False)
        for face in faces.split(", ")
    ]


def _regular(middle: QPointF, radius: float, corners: int) -> QPolygonF:
    turns = [2 * pi * corner / corners for corner in range(corners)]
    return QPolygonF([middle + QPointF(radius * sin(turn), -radius * cos(turn)) for turn in turns])


def _paint_solid(painter: QPainter, rect: QRect, die: Die) -> None:
    colours, size, middle = theme.now, rect.width(), QRectF(rect).center()
    outline, face, share = _SHAPES.get(die.sides, (0, 0, 0.0))
    painter.setPen(QPen(theme.mix(colours.die, colours.on_die, 0.5), 0.8))
    painter.setBrush(theme.mix(colours.die, colours.on_die, 0.16) if face else colours.die)
    if die.sides == 6:
        inset = size * 0.07
        painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), size / 6, size / 6)
    elif outline == 3:
        middle += QPointF(0, size * 0.13)
        painter.drawPolygon(_regular(middle, size * 0.58, outline))
    elif outline:
        painter.drawPolygon(_regular(middle, size / 2, outline))
    else:
        painter.drawEllipse(middle, size * 0.47, size * 0.47)
    if face:
        painter.setPen(paint.NO_PEN)
        painter.setBrush(colours.die)
        painter.drawPolygon(_regular(middle, size / 2 * share, face))
    font = colours.font(round(size * min(0.42, 1.15 / max(1, len(die.face))) * 100 / colours.size), "serif")
    place = rect.translated(0, round(middle.y() - QRectF(rect).center().y()))
    paint.text(painter, place, die.face, font, colours.on_die, paint.CENTRE)


def paint_any_die(painter: QPainter, rect: QRect, die: Die) -> None:
    painter.setOpacity(0.45 if die.dropped else 1)
    if die.sides == 10:
        paint_die(painter, rect, die.face)
    else:
        _paint_solid(painter, rect, die)
    painter.setOpacity(1)
    if die.dropped:
        painter.setPen(QPen(theme.now.enemy, 1.5))
        painter.drawLine(rect.bottomLeft(), rect.topRight())


class FreeRollView(RollView):
    def __init__(self) -> None:
        super().__init__("The last free roll shows here.")
        self.dice: list[Die] = []

    def show_entry(self, entry: Entry | None) -> None:
        self.dice = dice_of(entry) if entry else []
        words = f"{'Secret · ' * bool(entry.detail)}{entry.what}" if entry else ""
        self.show_roll(words, entry.throws[0] if entry else None)

    def _paint_dice(self, painter: QPainter, area: QRect) -> None:
        """In one row while they can be large, then in two. Those that do not fit are counted."""
        px, count = theme.now.px, min(len(self.dice), _MOST)
        step = min(px(56), area.width() // count)
        if step < px(34):
            step = area.height() // 2
        across = max(1, area.width() // step)
        rows = 1 if count <= across else 2
        shown = self.dice if count <= across * rows else self.dice[: max(0, across * rows - 2)]
        left, top = area.right() - min(count, across) * step, area.center().y() - rows * step // 2
        for index, die in enumerate(shown):
            down, along = divmod(index, across)
            paint_any_die(painter, QRect(left + along * step + 2, top + down * step + 1, step - 2, step - 2), die)
        if more := len(self.dice) - len(shown):
            place = QRect(area.right() - 2 * step, top + step, 2 * step, step)
            paint.text(painter, place, f"{more} more", theme.now.font(11), theme.now.dim, paint.CENTRE)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, throw = theme.now, theme.now.px, self.throw
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), theme.mix(colours.panel, colours.desk, 0.45))
            if throw is None:
                paint.hint(painter, self.rect(), self.empty)
                return
            inside, total = self.rect().adjusted(px(9), px(4), -px(7), -px(3)), f"{throw.total:,}"
            big, tone = colours.font(30 if len(total) < 8 else 18, "serif"), colours.of_tone(throw.tone)
            width = min(inside.width(), max(px(96), big.width(total) + px(10)))
            paint.text(
                painter,
                QRect(inside.x(), inside.y(), inside.width(), px(17)),
                self.words,
                colours.font(12),
                colours.dim,
            )
            line = QRect(inside.x(), inside.y() + px(17), width, px(42 if throw.verdict else 58))
            paint.text(painter, line, total, big, tone)
            line = QRect(inside.x(), inside.y() + px(57), width, px(18))
            paint.text(painter, line, throw.verdict.capitalize(), colours.font(13, "bold"), tone)
            if self.dice and inside.width() - width > px(60):
                self._paint_dice(painter, inside.adjusted(width, px(18), 0, 0))
