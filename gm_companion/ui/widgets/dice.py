"""The result of a roll."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.log import Throw, arithmetic, dice_and_terms
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.die_shapes import Die, dice_of, paint_dice
from gm_companion.ui.widgets.roll_row import NamedThrow, paint_rolls
from gm_companion.ui.widgets.text import tip

_UNROLLED = (Die(10, ""), Die(10, ""))
_HEIGHT = 84
_LINE, _TWO_LINES = 16, 27
_TEXT_SIZE = 12


def sentence_case(verdict: str) -> str:
    return verdict[:1].upper() + verdict[1:]


class RollView(QWidget):
    """The last roll, or the one that waits. Its height is fixed, so that nothing below it moves under the pointer."""

    def __init__(self, empty: str) -> None:
        super().__init__()
        self.empty = empty
        self.words = ""
        self.sequel = ""
        self.throw: Throw | None = None
        self.several: Sequence[NamedThrow] = ()
        self.dice: list[Die] = []
        self.setAccessibleName(empty)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.now.px(_HEIGHT))

    def show_roll(self, words: str, throw: Throw | None, sequel: str = "", several: Sequence[NamedThrow] = ()) -> None:
        """`words` are the log's. `sequel` is what came of it, and takes the place of the arithmetic.

        `several` rolls are shown side by side, in place of the one.
        """
        self.updateGeometry()
        if (words, throw, sequel, several) == (self.words, self.throw, self.sequel, self.several):
            return
        self.words = words
        self.throw = throw
        self.sequel = sequel
        self.several = several
        if several:
            self.dice = []
            told = [
                line for line in (words, *(f"{name}: {arithmetic(each)}" for name, each in several), sequel) if line
            ]
        elif throw:
            self.dice = dice_of(throw)
            told = [line for line in (words, arithmetic(throw), sequel) if line]
        else:
            self.dice = []
            told = [words]
        self.setToolTip(tip(*told))
        self.setAccessibleName(". ".join(told) or self.empty)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with paint.smooth(self) as painter:
            if self.several:
                self._paint_several(painter)
            elif self.throw is None:
                self._paint_unrolled(painter)
            else:
                self._paint_throw(painter, self.throw)

    def _paint_unrolled(self, painter: QPainter) -> None:
        colours, px = theme.now, theme.now.px
        used = paint_dice(painter, QRect(0, px(8), px(120), px(58)), _UNROLLED)
        rest = QRect(used + px(8), px(8), self.width() - used - px(8), px(58))
        ink = colours.text if self.words else colours.dim
        paint.whole_text(painter, rest, self.words or self.empty, _TEXT_SIZE, ink)

    def _paint_several(self, painter: QPainter) -> None:
        """The tiles need their three lines, so of the words only those below may take a second."""
        above, below = self._paint_words(painter, self.sequel, wraps_above=not self.sequel)
        paint_rolls(painter, self.rect().adjusted(0, above, 0, -below), self.several)

    def _paint_throw(self, painter: QPainter, throw: Throw) -> None:
        footnote = self.sequel or dice_and_terms(throw, throw)  # the total and the verdict are painted large instead
        above, below = self._paint_words(painter, footnote)
        self._paint_result(painter, self.rect().adjusted(0, above, 0, -below), throw)

    def _paint_words(self, painter: QPainter, footnote: str, *, wraps_above: bool = True) -> tuple[int, int]:
        """Long words above or below take a second line. Returns the two heights, for the dice to make room."""
        colours = theme.now
        above = QRect(0, 0, self.width(), self._height_of(self.words) if wraps_above else colours.px(_LINE))
        below = QRect(0, 0, self.width(), self._height_of(footnote))
        below.moveBottom(self.height() - 1)
        paint.whole_text(painter, above, self.words, _TEXT_SIZE, colours.dim)
        paint.whole_text(painter, below, footnote, _TEXT_SIZE, colours.text if self.sequel else colours.dim)
        return above.height(), below.height()

    def _height_of(self, words: str) -> int:
        fits_a_line = theme.now.font(_TEXT_SIZE - 1).width(words[: paint.MOST_LETTERS]) < self.width()
        return theme.now.px(_LINE if fits_a_line else _TWO_LINES)

    def _paint_result(self, painter: QPainter, rect: QRect, throw: Throw) -> None:
        colours, px = theme.now, theme.now.px
        tone = colours.of_tone(throw.tone)
        total = str(throw.total)
        big = colours.font(28 if len(total) < 6 else 14, "serif")
        for_words = rect.width() * 2 // 5 if throw.verdict else 0
        for_dice = QRect(rect.x(), rect.y(), rect.width() - for_words - big.width(total) - px(16), rect.height())
        rect.setLeft(paint_dice(painter, for_dice, self.dice) + px(6))
        paint.text(painter, rect, total, big, tone)
        rect.setLeft(rect.x() + big.width(total) + px(9))
        if throw.against is not None:
            against = QRect(rect.x(), 0, rect.width(), px(14))
            against.moveBottom(min(rect.bottom(), rect.center().y() + px(19)))
            paint.whole_text(painter, against, f"against {throw.against}", _TEXT_SIZE, colours.dim)
            rect.setBottom(against.top())
        paint.whole_text(painter, rect, sentence_case(throw.verdict), 14, tone, weight="bold")
