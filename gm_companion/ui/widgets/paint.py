"""The marks that the app is drawn with: text, boxes, tokens, pips and meters."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QStaticText,
)

from gm_companion.model.records import Side
from gm_companion.model.views import Card, Meter, Style
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.marks import mark_of
from gm_companion.ui.widgets.theme import Font, Theme, Weight

_MIDDLE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
LEFT = Qt.AlignmentFlag.AlignLeft.value | _MIDDLE
RIGHT = Qt.AlignmentFlag.AlignRight.value | _MIDDLE
CENTRE = Qt.AlignmentFlag.AlignHCenter.value | _MIDDLE
WRAPPED = Qt.AlignmentFlag.AlignLeft.value | Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value
NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
MOST_PIPS = 8
_LEAST_PIXELS = 9  # of text that can still be read
_LEAST_SHARE = 0.6  # of the size that text was meant to have
_STEM_AND_NUMBERS = re.compile(r"(.+?)((?: \d+)?(?: ×\d+)?)")  # "Guard 2 ×5" is "Guard" and " 2 ×5"

Ring = Literal["", "acting", "selected", "target"]
Portraits = Callable[[str], QPixmap | None]


def smooth(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def elided(words: str, metrics: QFontMetrics, width: int) -> str:
    """Cut to the width, with an ellipsis. Numbers at the end stay, since only they tell Guard 1 from Guard 2."""
    fitted = metrics.elidedText(words, Qt.TextElideMode.ElideRight, width)
    if fitted != words and (found := _STEM_AND_NUMBERS.fullmatch(words)):
        stem, numbers = found.groups()
        room = width - metrics.horizontalAdvance(numbers)
        if room > 0:
            return metrics.elidedText(stem, Qt.TextElideMode.ElideRight, room) + numbers
    return fitted


@lru_cache(maxsize=2048)
def _fitted(words: str, font: Font, width: int) -> tuple[QStaticText, int]:
    """Laid out once, since the same words are painted again after every action."""
    fitted = elided(" ".join(words.splitlines()), font.metrics, width)
    laid_out = QStaticText(fitted)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    return laid_out, font.width(fitted)


def text(painter: QPainter, rect: QRect, words: str, font: Font, colour: QColor, align: int = LEFT) -> None:
    if not words:
        return
    painter.setFont(font.font)
    painter.setPen(colour)
    if align == WRAPPED:
        painter.drawText(rect, align, words)
        return
    left, top, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    laid_out, used = _fitted(words[:300], font, width)
    if align != LEFT:
        left += width - used if align == RIGHT else (width - used) // 2
    painter.drawStaticText(left, top + (height - font.height + 1) // 2, laid_out)


def _broken(words: str, font: Font, width: int, most: int) -> list[str]:
    """At spaces, into no more than `most` lines. The last takes whatever is left."""
    first, *rest = words.split(" ")
    lines = [first]
    for word in rest:
        if len(lines) < most and font.width(f"{lines[-1]} {word}") >= width:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return lines


def _leading(font: Font) -> int:
    return round(font.font.pixelSize() * 1.15)


def least_size(size: int, colours: Theme) -> int:
    """How far `whole_text` may shrink a font."""
    return min(size, max(round(size * _LEAST_SHARE), ceil(_LEAST_PIXELS * 100 / colours.size)))


@lru_cache(maxsize=2048)
def _needs(words: str, font: Font) -> tuple[int, int, int]:
    """The width of the words on one line, their least width on two, and the height of two."""
    parts = words[:300].split(" ")
    halves = [(" ".join(parts[:index]), " ".join(parts[index:])) for index in range(len(parts))]
    return font.width(words[:300]), min(max(map(font.width, pair)) for pair in halves), 2 * _leading(font)


def fits(words: str, font: Font, width: int, height: int) -> bool:
    """Whether `whole_text` can show all of it in that font, on one line or two."""
    on_one, on_two, two_high = _needs(words, font)
    return width > (on_two if height >= two_high else on_one)


@lru_cache(maxsize=2048)
def _whole(words: str, size: int, weight: Weight, width: int, height: int, colours: Theme) -> tuple[Font, list[str]]:
    for smaller in range(size, least_size(size, colours) - 1, -1):
        font = colours.font(smaller, weight)
        lines = _broken(words, font, width, max(1, height // _leading(font)))
        if all(font.width(line) < width for line in lines):
            break
    return font, lines


def whole_text(
    painter: QPainter,
    rect: QRect,
    words: str,
    size: float,
    colour: QColor,
    *,
    weight: Weight = "plain",
    align: int = LEFT,
) -> None:
    """Wraps, and then shrinks, so that all of it shows. It is cut short only where it could no longer be read."""
    font, lines = _whole(words[:300], round(size), weight, rect.width(), rect.height(), theme.now)
    step = _leading(font)
    top = rect.y() + (rect.height() - step * len(lines)) // 2
    for index, line in enumerate(lines):
        text(painter, QRect(rect.x(), top + index * step, rect.width(), step), line, font, colour, align)


def hint(painter: QPainter, rect: QRect, words: str) -> None:
    """What an empty panel says to do next."""
    painter.setFont(theme.now.font().font)
    painter.setPen(theme.now.dim)
    painter.drawText(
        rect.adjusted(18, 4, -18, -4), Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value, words
    )


def box(
    painter: QPainter, rect: QRect, fill: QColor | None, edge: QColor | None = None, radius: float = 6, width: float = 1
) -> None:
    painter.setPen(NO_PEN if edge is None else QPen(edge, width))
    painter.setBrush(NO_BRUSH if fill is None else fill)
    inset = 0 if edge is None else width / 2
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def chips(painter: QPainter, rect: QRect, names: Sequence[str]) -> None:
    """Small labels in a row. Those that do not fit are counted."""
    font, colour, left = theme.now.font(11), theme.now.gold, rect.x()
    for index, name in enumerate(names):
        more = len(names) - index - 1
        room = rect.right() - left - (font.width(f"{more} more") + 6 if more else 0)
        if index and font.width(name) + 12 > room:
            text(
                painter, QRect(left, rect.y(), rect.right() - left + 4, rect.height()), f"{more + 1} more", font, colour
            )
            return
        area = QRect(left, rect.center().y() - font.height // 2, min(font.width(name) + 12, room), font.height + 2)
        box(painter, area, None, theme.mix(theme.now.panel, colour, 0.5), area.height() / 2)
        text(painter, area.adjusted(4, 0, -4, 0), name, font, colour, CENTRE)
        left += area.width() + 4


def pip(
    painter: QPainter, x: float, y: float, radius: float, colour: QColor, *, filled: bool, diamond: bool = False
) -> None:
    painter.setPen(QPen(colour, 1.2))
    painter.setBrush(colour if filled else NO_BRUSH)
    if diamond:
        painter.drawPolygon(polygon(x, y, radius * 1.25, 4))
    else:
        painter.drawEllipse(QPointF(x, y), radius, radius)


def bar(painter: QPainter, rect: QRect, share: float, colour: QColor) -> None:
    painter.fillRect(rect, theme.now.line)
    painter.fillRect(rect.x(), rect.y(), round(rect.width() * min(1.0, max(0.0, share))), rect.height(), colour)


def pip_count(shown: Meter, style: Style, room: int, step: int) -> int:
    """How many pips stand for it, or 0 where a number must."""
    count = max(shown.value or 0, shown.most or 0)
    return count if style in ("pips", "diamonds") and count <= MOST_PIPS and count * step <= room else 0


def in_figures(shown: Meter) -> str:
    if shown.value is None:
        return ""
    return str(shown.value) if shown.most is None else f"{shown.value}/{shown.most}"


def meter(painter: QPainter, rect: QRect, shown: Meter, style: Style, colour: QColor) -> None:
    if shown.value is None:
        return
    px = theme.now.px
    if count := pip_count(shown, style, rect.width(), px(12)):
        for index in range(count):
            x, y = rect.x() + px(12) * (index + 0.5), rect.y() + rect.height() / 2
            pip(painter, x, y, px(4), colour, filled=index < shown.value, diamond=style == "diamonds")
        return
    if style == "bar" and shown.most:
        bar(painter, QRect(rect.x(), rect.bottom() - px(4), rect.width(), px(2)), shown.value / shown.most, colour)
    text(painter, rect, in_figures(shown), theme.now.font(), theme.now.text)


def polygon(x: float, y: float, radius: float, corners: int) -> QPolygonF:
    turns = [2 * pi * corner / corners for corner in range(corners)]
    return QPolygonF([QPointF(x + radius * sin(turn), y - radius * cos(turn)) for turn in turns])


def _outline(side: Side, middle: float, radius: float) -> QPainterPath:
    """Allies are round and enemies six-sided, so colour is not the only sign."""
    path = QPainterPath()
    if side == "ally":
        path.addEllipse(QPointF(middle, middle), radius * 0.94, radius * 0.94)
    else:
        path.addPolygon(polygon(middle, middle, radius, 6))
        path.closeSubpath()
    return path


def corners(painter: QPainter, rect: QRect, colour: QColor) -> None:
    """The mark of a target."""
    width = max(1.5, rect.width() / 16)
    frame = QRectF(rect).adjusted(width / 2, width / 2, -width / 2, -width / 2)
    painter.setPen(QPen(colour, width))
    for corner in (frame.topLeft(), frame.topRight(), frame.bottomLeft(), frame.bottomRight()):
        arm = (frame.center() - corner) * 0.45
        painter.drawPolyline([corner + QPointF(arm.x(), 0), corner, corner + QPointF(0, arm.y())])


def token(painter: QPainter, rect: QRect, card: Card, portraits: Portraits, ring: Ring = "") -> None:
    ratio = painter.device().devicePixelRatioF()
    if round(rect.width() * ratio) < 1:  # Qt cannot paint on a picture with no pixels
        return
    words = mark_of(card) if rect.width() >= 16 else ""
    key = (words, card.side, card.standing, card.hidden, card.portrait, ring, rect.width(), ratio, theme.now)
    if key not in _tokens:
        if len(_tokens) > 1500:
            _tokens.clear()
        _tokens[key] = picture = QPixmap(round(rect.width() * ratio), round(rect.width() * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with smooth(picture) as own:
            _draw_token(own, rect.width(), card, words, portraits(card.portrait), ring, theme.now)
    painter.drawPixmap(rect.topLeft(), _tokens[key])


_tokens: dict[tuple[object, ...], QPixmap] = {}


def _draw_token(
    painter: QPainter, size: int, card: Card, words: str, portrait: QPixmap | None, ring: Ring, colours: Theme
) -> None:
    middle, edge = size / 2, max(1.2, size / 18)
    body = _outline(card.side, middle, middle - edge * 2)
    solid = card.standing and not card.hidden
    outline = colours.of_side(card.side) if card.standing else colours.dim
    painter.fillPath(body, colours.fill_of(card.side) if solid else colours.panel)
    if portrait:
        painter.save()
        painter.setClipPath(body)
        painter.setOpacity(1 if solid else 0.4)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        side = min(portrait.width(), portrait.height())
        painter.drawPixmap(QRect(0, 0, size, size), portrait, QRect((portrait.width() - side) // 2, 0, side, side))
        painter.restore()
    elif words:
        height = size * 38 / colours.size
        too_wide = colours.font(round(height), "serif").width(words) / (size * 0.62)
        font = colours.font(round(height / max(1, too_wide)), "serif")
        painter.setFont(font.font)
        painter.setPen(colours.on_fill if solid else outline)
        painter.drawText(QRect(0, 0, size, size), CENTRE, words)
    pen = QPen(outline, edge * (1 if portrait else 0.6))
    pen.setStyle(Qt.PenStyle.DashLine if card.hidden else Qt.PenStyle.SolidLine)
    painter.strokePath(body, pen)
    if not card.standing:
        painter.setPen(QPen(colours.dim, edge * 0.7))
        painter.drawLine(QPointF(size * 0.22, size * 0.78), QPointF(size * 0.78, size * 0.22))
    if ring == "target":
        corners(painter, QRect(0, 0, size, size), colours.text)
    elif ring:
        colour = colours.gold_fill if ring == "acting" else colours.text
        painter.strokePath(
            _outline(card.side, middle, middle - edge * 0.7), QPen(colour, edge * (1.3 if ring == "acting" else 0.7))
        )
