"""Buttons that show their cost and odds, or the reason why not."""

import re
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from gm_companion.model.dice.source import round_half_up
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import LastPress, is_enter
from gm_companion.ui.widgets.text import literal, tip

_SMALLEST = 9  # pixels of text
_END_OF_CLAUSE = re.compile("[:,]")


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    whole = round_half_up(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


class Look(Struct, frozen=True, kw_only=True):
    id: Hashable  # what the choice does, such as ("attack", "Thrust"). It outlasts a change of words, odds or place
    title: str
    detail: str = ""
    figure: str = ""  # such as the odds
    reason: str = ""  # why a rule forbids it. It is greyed, and pressing it offers the override
    primary: bool = False  # what Enter and the Roll shortcut take
    tip: str = ""


Choice = tuple[Look, Callable[[], object]]


def _no_keys(number: int) -> str:
    return ""


def _fitting(words: str, room: int, size: int, weight: theme.Weight = "plain") -> theme.Font:
    """A font of that size, or as little smaller as lets the words fit and still be read."""
    while theme.now.font(size, weight).width(words) >= room and theme.now.px(size - 1) >= _SMALLEST:
        size -= 1
    return theme.now.font(size, weight)


class ChoiceButton(QAbstractButton):
    def __init__(self, number: int, *, compact: bool, keys: Callable[[int], str]) -> None:
        super().__init__()
        self.number = number
        self.compact = compact
        self.keys = keys
        self.look = Look(id=None, title="")
        self._last_press = LastPress()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, theme.now.px(34 if self.compact else 36))

    def show_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            spoken = ", ".join(filter(None, (look.title, look.detail, look.figure, look.reason)))
            self.setAccessibleName(literal(spoken))
            headline = f"{look.title}: {look.detail}" if look.detail else look.title
            self.setToolTip(tip(headline, look.tip, look.reason))
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._last_press.was_meant(event, self.look.title):
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        px = theme.now.px
        rect = self.rect()
        with paint.smooth(self) as painter:
            paint.box(painter, rect, self._fill(), self._edge())
            margin = px(3 if self.compact else 7)
            rect.adjust(margin, px(2), -margin, -px(2))
            top = QRect(rect.x(), rect.y(), rect.width(), rect.height() * 11 // 20)
            bottom = QRect(rect)
            bottom.setTop(top.bottom() - 1)
            if self.compact:
                self._paint_compact(painter, top, bottom)
            else:
                self._paint_title(painter, top)
                self._paint_detail(painter, bottom)

    @property
    def _leads(self) -> bool:
        return self.look.primary and not self.look.reason

    def _fill(self) -> QColor:
        colours = theme.now
        if self.underMouse():
            fill = colours.hover
        elif self.look.reason:
            fill = colours.panel
        else:
            fill = colours.raised
        return theme.mix(fill, colours.gold_fill, 0.14) if self._leads else fill

    def _edge(self) -> QColor:
        if self.hasFocus():
            return theme.now.text
        return theme.now.gold_fill if self._leads else theme.now.line

    def _paint_compact(self, painter: QPainter, top: QRect, bottom: QRect) -> None:
        colours, look = theme.now, self.look
        paint.text(painter, top, look.title, _fitting(look.title, top.width(), 11), colours.text, align=paint.CENTRE)
        words = " · ".join(filter(None, (look.detail, look.figure)))
        ink = colours.gold if self._leads else colours.text
        paint.text(painter, bottom, words, _fitting(words, bottom.width(), 11, "bold"), ink, align=paint.CENTRE)

    def _paint_title(self, painter: QPainter, line: QRect) -> None:
        colours, look = theme.now, self.look
        figures = colours.font(13, "bold")
        paint.text(painter, line, look.figure, figures, colours.dim if look.reason else colours.gold, align=paint.RIGHT)
        line.setWidth(line.width() - figures.width(look.figure) - colours.px(3))
        font = _fitting(look.title, line.width(), 13, "bold")
        paint.text(painter, line, look.title, font, colours.dim if look.reason else colours.text)

    def _paint_detail(self, painter: QPainter, line: QRect) -> None:
        colours, look = theme.now, self.look
        small = colours.font(9)
        words = look.reason or look.detail
        if look.reason and colours.font(11).width(words) > line.width():
            words = _END_OF_CLAUSE.split(words)[0]  # its first clause; the tooltip has the rest
        keys = "" if look.reason else self.keys(self.number)
        beside_keys = line.width() - small.width(keys) - colours.px(3)
        if keys and small.width(words) < beside_keys:
            paint.text(painter, line, keys, small, colours.dim, align=paint.RIGHT)
            line.setWidth(beside_keys)
        paint.text(painter, line, words, _fitting(words, line.width(), 11), colours.dim)


class ChoiceButtons(QWidget):
    """Its buttons are reused, so a refresh is quick and keeps the focus. `keys` gives each number's shortcut."""

    def __init__(self, across: int = 2, *, compact: bool = False, keys: Callable[[int], str] = _no_keys) -> None:
        super().__init__()
        self.keys = keys
        self.across = across
        self.compact = compact
        self.choices: Sequence[Choice] = ()
        self.buttons: list[ChoiceButton] = []
        self.pressing: Look | None = None  # while that choice is being carried out
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for place in range(across):
            self._grid.setColumnStretch(place, 1)

    def offer(self, choices: Sequence[Choice]) -> None:
        count_before = len(self.choices)
        self.choices = choices
        while len(self.buttons) < len(choices):
            self._add_button()
        for button, (look, _) in zip(self.buttons, choices, strict=False):
            button.show_look(look)
        for button in self.buttons[count_before : len(choices)]:
            button.show()
        for button in self.buttons[len(choices) : count_before]:
            button.hide()

    def _add_button(self) -> None:
        row, column = divmod(len(self.buttons), self.across)
        number = len(self.buttons) + 1
        button = ChoiceButton(number, compact=self.compact, keys=self.keys)
        button.clicked.connect(lambda: self.choose(number))
        self._grid.addWidget(button, row, column)
        self.buttons.append(button)

    def choose(self, number: int) -> None:
        if number > len(self.choices):
            return
        look, run = self.choices[number - 1]
        self.pressing = look
        try:
            run()
        finally:
            self.pressing = None

    def choose_again(self, id: Hashable) -> bool:
        """Takes a choice that was pressed earlier, as it stands now. False if it is no longer on offer."""
        for number, (look, _) in enumerate(self.choices, 1):
            if look.id == id:
                self.choose(number)
                return True
        return False

    def choose_primary(self) -> None:
        """Or the first, if none is primary."""
        primary = [number for number, (look, _) in enumerate(self.choices, 1) if look.primary]
        self.choose(primary[0] if primary else 1)
