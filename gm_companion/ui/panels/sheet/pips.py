"""A row of pips, for how far a skill or a save is trained."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip

PIPS = 5
_ROWS_BY_ARROW = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_LEVELS_BY_ARROW = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_LEVELS_BY_SIGN = {"-": -1, "+": 1, "=": 1}  # = is + without Shift


class Training(Struct, frozen=True):
    level: int = 0
    figure: str = ""  # the modifier that results
    marked: bool = False  # with a diamond before its name
    spoken: str = ""  # for a screen reader
    tip: str = ""


class PipRow(QWidget):
    """A click on a pip trains up to it, or takes the last one back. So do ← and →, or the digits."""

    HOW = "Click a pip, or press ← → or 0 to 5."

    def __init__(self, name: str, choose: Callable[[int], object], *, figures: int = 22, titled: bool = True) -> None:
        super().__init__()
        px = theme.now.px
        self.name = name
        self.choose = choose
        self.titled = titled
        self.training = Training()
        self.neighbours: Sequence[PipRow] = (self,)
        self._figures = px(figures)  # the width kept for the modifier, after the pips
        self._step = px(11 if titled else 14)  # from one pip to the next
        self.setProperty("term", name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(PIPS * self._step + self._figures + px(70 if titled else 0), px(18))

    def show_training(self, training: Training) -> None:
        if training != self.training:
            self.training = training
            self.setAccessibleName(f"{self.name}, {training.spoken}")
            self.setToolTip(tip(training.tip, self.HOW))
            self.update()

    def pip(self, level: int) -> QPoint:
        """Its middle. The first is 1."""
        spare = self.width() - PIPS * self._step - self._figures
        left = spare - 3 if self.titled else spare // 2
        return QPoint(left + self._step * level - self._step // 2, self.height() // 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        level = round((event.position().x() - self.pip(0).x()) / self._step)
        if event.button() == Qt.MouseButton.LeftButton and 1 <= level <= PIPS:
            self.choose(level - 1 if level == self.training.level else level)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would take back the first."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        typed = event.text()
        level = self.training.level
        if move := _ROWS_BY_ARROW.get(key):
            self.neighbours[(self.neighbours.index(self) + move) % len(self.neighbours)].setFocus()
        elif step := _LEVELS_BY_ARROW.get(key) or _LEVELS_BY_SIGN.get(typed):
            if level + step >= 0:
                self.choose(level + step)
        elif typed.isdecimal():
            if int(typed) != level:
                self.choose(int(typed))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        training = self.training
        rect = self.rect()
        ink = colours.text if training.level else colours.dim
        with paint.smooth(self) as painter:
            if self.hasFocus() or self.underMouse():
                paint.box(painter, rect, colours.hover, colours.gold if self.hasFocus() else None, radius=4)
            if self.titled:
                words = QRect(px(9), 0, self.pip(1).x() - px(15), rect.height())
                fits = colours.font(12).width(self.name) < words.width()
                paint.text(painter, words, self.name, colours.font(12 if fits else 11), ink)
            if training.marked:
                paint.pip(painter, px(4), rect.height() / 2, px(2), colours.gold, filled=True, diamond=True)
            self._paint_pips(painter)
            font = colours.font(12, "bold" if training.level else "plain")
            paint.text(painter, rect.adjusted(0, 0, -px(4), 0), training.figure, font, ink, align=paint.RIGHT)

    def _paint_pips(self, painter: QPainter) -> None:
        """A level that is past the last pip is written out."""
        colours, px = theme.now, theme.now.px
        trained = self.training.level
        if trained > PIPS:
            room = QRect(self.pip(1).x() - px(5), 0, PIPS * self._step, self.height())
            paint.text(painter, room, f"rank {trained}", colours.font(12), colours.gold, align=paint.CENTRE)
            return
        for level in range(1, PIPS + 1):
            filled = level <= trained
            colour = colours.gold if filled else theme.mix(colours.line, colours.dim, 0.45)
            paint.pip(painter, self.pip(level).x(), self.height() / 2, px(4), colour, filled=filled)
