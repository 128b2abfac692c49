"""The marks that the app is drawn with: text, boxes, tokens, pips and meters."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import Literal, NamedTuple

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

from gm_companion.model.saved import Side
from gm_companion.model.views import Card, Meter, Style
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.marks import mark_of
from gm_companion.ui.widgets.theme import Font, Theme, Weight

_MIDDLE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
LEFT = Qt.AlignmentFlag.AlignLeft.value | _MIDDLE
RIGHT = Qt.AlignmentFlag.AlignRight.value | _MIDDLE
CENTRE = Qt.AlignmentFlag.AlignHCenter.value | _MIDDLE
WRAPPED = Qt.AlignmentFlag.AlignLeft.value | Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
MOST_PIPS = 8
PIP_STEP = 12  # from one pip of a meter to the next
MOST_LETTERS = 300  # no line has room for more, and measuring them is slow
_LEAST_LETTERED_TOKEN = 16  # pixels
_LEAST_BADGED_TOKEN = 26
_MOST_TOKEN_PICTURES = 1500
_LEAST_PIXELS = 9  # of text that can still be read
_LEAST_SHARE = 0.6  # of the size that text was meant to have
# "Guard 2 ×5" is "Guard" and " 2 ×5". A row of facts must not match: "Energy 12 · Fate 1" is not "Energy… 1".
_STEM_AND_NUMBERS = re.compile(r"((?:(?!\d · ).)+?)((?: \d+)?(?: ×\d+)?)")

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


def text(painter: QPainter, rect: QRect, words: str, font: Font, colour: QColor, *, align: int = LEFT) -> None:
    if not words:
        return
    painter.setFont(font.font)
    painter.setPen(colour)
    if align == WRAPPED:
        painter.drawText(rect, align, words)
        return
    left, top, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    laid_out, used = _fitted(words[:MOST_LETTERS], font, width)
    if align == RIGHT:
        left += width - used
    elif align == CENTRE:
        left += (width - used) // 2
    painter.drawStaticText(left, top + (height - font.height + 1) // 2, laid_out)


def _broken(words: str, font: Font, width: int, most: int) -> list[str]:
    """The words broken at spaces into no more than `most` lines. The last takes whatever is left."""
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


class _Needs(NamedTuple):
    """The room that some words take."""

    one_line_width: int
    two_line_width: int  # when broken at the best space
    two_line_height: int


@lru_cache(maxsize=2048)
def _needs(line: str, font: Font) -> _Needs:
    line = line[:MOST_LETTERS]
    words = line.split(" ")
    widths = []
    for cut in range(len(words)):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        widths.append(max(font.width(first), font.width(second)))
    return _Needs(font.width(line), min(widths), 2 * _leading(font))


def fits(words: str, font: Font, width: int, height: int) -> bool:
    """Whether `whole_text` can show all of it in that font, on one line or two."""
    needs = _needs(words, font)
    return width > (needs.two_line_width if height >= needs.two_line_height else needs.one_line_width)


@lru_cache(maxsize=2048)
def _whole(words: str, size: int, weight: Weight, width: int, height: int, colours: Theme) -> tuple[Font, list[str]]:
    """The largest font in which the words fit, or else the smallest allowed, and their lines in it."""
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
    font, lines = _whole(words[:MOST_LETTERS], round(size), weight, rect.width(), rect.height(), theme.now)
    step = _leading(font)
    top = rect.y() + (rect.height() - step * len(lines)) // 2
    for index, line in enumerate(lines):
        text(painter, QRect(rect.x(), top + index * step, rect.width(), step), line, font, colour, align=align)


def hint(painter: QPainter, rect: QRect, words: str) -> None:
    """What an empty panel says to do next."""
    painter.setFont(theme.now.font().font)
    painter.setPen(theme.now.dim)
    painter.drawText(
        rect.adjusted(18, 4, -18, -4), Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value, words
    )


def box(
    painter: QPainter,
    rect: QRect,
    fill: QColor | None,
    edge: QColor | None = None,
    *,
    radius: float = 6,
    width: float = 1,
) -> None:
    painter.setPen(NO_PEN if edge is None else QPen(edge, width))
    painter.setBrush(NO_BRUSH if fill is None else fill)
    inset = 0 if edge is None else width / 2
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def chips(painter: QPainter, rect: QRect, names: Sequence[str]) -> None:
    """Small labels in a row. Those that do not fit are counted."""
    font = theme.now.font(11)
    colour = theme.now.gold
    left = rect.x()
    for index, name in enumerate(names):
        more = len(names) - index - 1
        room = rect.right() - left
        if more:
            room -= font.width(f"{more} more") + 6
        if index > 0 and font.width(name) + 12 > room:
            rest = QRect(left, rect.y(), rect.right() - left + 4, rect.height())
            text(painter, rest, f"{more + 1} more", font, colour)
            return
        area = QRect(left, rect.center().y() - font.height // 2, min(font.width(name) + 12, room), font.height + 2)
        box(painter, area, None, theme.mix(theme.now.panel, colour, 0.5), radius=area.height() / 2)
        text(painter, area.adjusted(4, 0, -4, 0), name, font, colour, align=CENTRE)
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
    if count := pip_count(shown, style, rect.width(), px(PIP_STEP)):
        for index in range(count):
            x, y = rect.x() + px(PIP_STEP) * (index + 0.5), rect.y() + rect.height() / 2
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


_token_pictures: dict[tuple[object, ...], QPixmap] = {}
"""By all that decides a token's look. Copying a picture is much faster than drawing it again."""


def token(painter: QPainter, rect: QRect, card: Card, portraits: Portraits, ring: Ring = "") -> None:
    size = rect.width()
    ratio = painter.device().devicePixelRatioF()
    pixels = round(size * ratio)
    if pixels < 1:  # Qt cannot paint on a picture with no pixels
        return
    letters = mark_of(card) if size >= _LEAST_LETTERED_TOKEN else ""
    look = (letters, card.side, card.standing, card.hidden, card.arrives, card.portrait, ring, size, ratio, theme.now)
    if look not in _token_pictures:
        if len(_token_pictures) > _MOST_TOKEN_PICTURES:
            _token_pictures.clear()
        picture = QPixmap(pixels, pixels)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with smooth(picture) as own:
            _draw_token(own, card, size=size, letters=letters, portrait=portraits(card.portrait), ring=ring)
        _token_pictures[look] = picture
    painter.drawPixmap(rect.topLeft(), _token_pictures[look])


def _letters_font(letters: str, token_size: int) -> Font:
    """38% as high as the token, or smaller if the letters would take more than 62% of its width."""
    colours = theme.now
    height = token_size * 38 / colours.size  # the token is already scaled to the text size, which `font` scales again
    overflow = colours.font(round(height), "serif").width(letters) / (token_size * 0.62)
    return colours.font(round(height / max(1, overflow)), "serif")


def _draw_arrival(painter: QPainter, arrives: int, size: int) -> None:
    """In the token's corner: the round that it waits for, or dots for the GM's call."""
    colours = theme.now
    side = round(size * 0.42)
    badge = QRect(size - side, size - side, side, side)
    box(painter, badge, colours.dim, None, radius=side / 2)
    if 0 < arrives < 100:
        text(
            painter,
            badge,
            str(arrives),
            colours.font(round(side * (76 if arrives < 10 else 58) / colours.size), "bold"),
            colours.panel,
            align=CENTRE,
        )
    else:
        for place in (0.26, 0.5, 0.74):
            dot = QPointF(badge.x() + side * place, badge.y() + side / 2)
            painter.setBrush(colours.panel)
            painter.drawEllipse(dot, side / 13, side / 13)


def _draw_token(
    painter: QPainter, card: Card, *, size: int, letters: str, portrait: QPixmap | None, ring: Ring
) -> None:
    colours = theme.now
    middle = size / 2
    edge = max(1.2, size / 18)
    body = _outline(card.side, middle, middle - edge * 2)
    solid = card.standing and not (card.hidden or card.arrives)
    outline = colours.of_side(card.side) if card.standing else colours.dim
    if card.arrives:
        outline = colours.dim
    painter.fillPath(body, colours.fill_of(card.side) if solid else colours.panel)
    if portrait:
        painter.save()
        painter.setClipPath(body)
        painter.setOpacity(1 if solid else 0.4)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        side = min(portrait.width(), portrait.height())
        painter.drawPixmap(QRect(0, 0, size, size), portrait, QRect((portrait.width() - side) // 2, 0, side, side))
        painter.restore()
    elif letters:
        painter.setFont(_letters_font(letters, size).font)
        painter.setPen(colours.on_fill if solid else outline)
        painter.drawText(QRect(0, 0, size, size), CENTRE, letters)
    pen = QPen(outline, edge * (1 if portrait else 0.6))
    pen.setStyle(Qt.PenStyle.DashLine if card.hidden else Qt.PenStyle.SolidLine)
    if card.arrives:
        pen = QPen(colours.of_side(card.side), edge * 0.7, Qt.PenStyle.DotLine)
    painter.strokePath(body, pen)
    if card.arrives and size >= _LEAST_BADGED_TOKEN:
        _draw_arrival(painter, card.arrives, size)
    if not card.standing:
        painter.setPen(QPen(colours.dim, edge * 0.7))
        painter.drawLine(QPointF(size * 0.22, size * 0.78), QPointF(size * 0.78, size * 0.22))
    if ring == "target":
        corners(painter, QRect(0, 0, size, size), colours.text)
    elif ring:
        pen = QPen(colours.gold_fill, edge * 1.3) if ring == "acting" else QPen(colours.text, edge * 0.7)
        painter.strokePath(_outline(card.side, middle, middle - edge * 0.7), pen)
