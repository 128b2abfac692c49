"""Typesetting. Everything is cut into strips, mostly one line high, so a page can end between any two."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption

from gm_companion.ui.widgets import theme

DPI = 288
PT = DPI / 72
"""Lengths are in dots, since a font's pixel size must be whole."""

INK = "#1f1b16"
DIM = "#5c5443"
RULE = "#b9ad92"
WASH = "#f6f1e4"
_LEADING = 1.36
_BOX, _BOX_GAP = 8.5 * PT, 2 * PT


class Type(Struct, frozen=True):
    size: float
    weight: theme.Weight = "plain"
    colour: str = INK
    italic: bool = False


Run = tuple[str, Type]


class Strip(Struct, frozen=True):
    height: float
    marks: tuple[Callable[[QPainter], object], ...] = ()  # drawn from its top left corner
    keep: bool = False  # with the next

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y)
        for mark in self.marks:
            mark(painter)
        painter.restore()


def height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def gap(points: float, *, keep: bool = False) -> Strip:
    return Strip(points * PT, keep=keep)


def kept(strips: Sequence[Strip]) -> list[Strip]:
    return [Strip(strip.height, strip.marks, keep=True) for strip in strips]


def together(strips: Sequence[Strip]) -> list[Strip]:
    """A page ends among them only if they are longer than a page."""
    return [*kept(strips[:-1]), *strips[-1:]]


def stacked(strips: Sequence[Strip], x: float = 0, y: float = 0) -> Strip:
    """As one, which no page break divides."""
    marks = []
    for strip in strips:
        marks.append(partial(strip.draw, x=x, y=y))
        y += strip.height
    return Strip(y, tuple(marks))


def beside(*columns: tuple[float, Sequence[Strip]]) -> list[Strip]:
    """Each column starts at its own x."""
    return [
        Strip(
            max(strip.height for strip in level),
            tuple(partial(strip.draw, x=x, y=0) for (x, _), strip in zip(columns, level, strict=True)),
        )
        for level in zip_longest(*(strips for _, strips in columns), fillvalue=Strip(0))
    ]


def frame(painter: QPainter, rect: QRectF, edge: str = RULE, fill: str = "", radius: float = 3) -> None:
    painter.setPen(QPen(QColor(edge), 0.6 * PT))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius * PT, radius * PT)


def rule(width: float, colour: str = RULE, points: float = 0.5) -> Strip:
    return Strip(points * PT, (lambda painter: painter.fillRect(QRectF(0, 0, width, points * PT), QColor(colour)),))


def _box(painter: QPainter, x: float, *, crossed: bool) -> None:
    rect = QRectF(x, _BOX_GAP, _BOX, _BOX)
    frame(painter, rect, INK, radius=1)
    if crossed:
        painter.drawLine(rect.topLeft(), rect.bottomRight())
        painter.drawLine(rect.bottomLeft(), rect.topRight())


def boxes(count: int, crossed: int, group: int, width: float) -> list[Strip]:
    """To tick, in groups."""
    step = _BOX + _BOX_GAP
    lines = []
    marks: list[Callable[[QPainter], object]] = []
    x = width  # so that the first box begins a line
    for index in range(count):
        needed = step
        if index % group == 0:  # a group begins after a gap, and on a line with room for all of it
            x += 2 * _BOX_GAP
            needed = step * min(group, count - index)
        if x + needed > width:
            x = 0
            marks = []
            lines.append(marks)
        marks.append(partial(_box, x=x, crossed=index < crossed))
        x += step
    return [Strip(_BOX + 2 * _BOX_GAP, tuple(marks)) for marks in lines]


def _line(painter: QPainter, layout: QTextLayout, index: int, baseline: float) -> None:
    line = layout.lineAt(index)
    line.draw(painter, QPointF(0, baseline - line.ascent()))  # a fallback font must not move the baseline


class Setter:
    """Sets plain text. Nothing in it is read as markup."""

    def __init__(self, device: QPaintDevice) -> None:
        self.device = device
        self._formats: dict[Type, QTextCharFormat] = {}

    def _format(self, type: Type) -> QTextCharFormat:
        if type not in self._formats:
            font = theme.Font(round(type.size * PT), type.weight).font
            font.setItalic(type.italic)
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            font.setFeature(QFont.Tag("liga"), 0)  # so that "fi" can be searched for
            self._formats[type] = made = QTextCharFormat()
            made.setFont(font)
            made.setForeground(QColor(type.colour))
        return self._formats[type]

    def text(self, width: float, *runs: Run, centred: bool = False) -> list[Strip]:
        paragraphs: list[list[Run]] = [[]]
        for words, type in runs:
            for index, piece in enumerate(words.splitlines()):
                if index > 0:
                    paragraphs.append([])
                paragraphs[-1].append((piece.replace("\t", " "), type))
        return [strip for runs in paragraphs if runs for strip in self._paragraph(width, runs, centred=centred)]

    def _paragraph(self, width: float, runs: list[Run], *, centred: bool) -> list[Strip]:
        layout = QTextLayout("".join(words for words, _ in runs), self._format(runs[0][1]).font(), self.device)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        spans, start = [], 0
        for words, type in runs:
            span = QTextLayout.FormatRange()
            span.start = start
            span.length = len(words.encode("utf-16-le")) // 2  # Qt counts in UTF-16
            span.format = self._format(type)
            spans.append(span)
            start += span.length
        layout.setFormats(spans)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        size = max(type.size for _, type in runs) * PT
        return [
            Strip(size * _LEADING, (partial(_line, layout=layout, index=index, baseline=size * 1.04),))
            for index in range(layout.lineCount())
        ]
