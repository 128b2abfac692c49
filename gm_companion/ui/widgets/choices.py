"""Buttons that show their cost and odds, or the reason why not."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from gm_companion.model.dice.source import round_half_up
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.text import literal, tip


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    whole = round_half_up(chance * 100)
    return "<1%" if whole == 0 and chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


class Look(Struct, frozen=True):
    title: str
    detail: str = ""
    figure: str = ""  # such as the odds
    reason: str = ""  # why a rule forbids it. It is greyed, and pressing it offers the override
    primary: bool = False  # what Enter and the Roll shortcut take
    tip: str = ""


Choice = tuple[Look, Callable[[], object]]


class ChoiceButton(QAbstractButton):
    def __init__(self, number: int, compact: bool, keyed: bool) -> None:
        super().__init__()
        self.number = number
        self.compact = compact
        self.keyed = keyed
        self.look = Look("")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, theme.now.px(34 if self.compact else 36))

    def show_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self.setAccessibleName(
                literal(", ".join(filter(None, (look.title, look.detail, look.figure, look.reason))))
            )
            self.setToolTip(tip(f"{look.title}: {look.detail}" if look.detail else look.title, look.tip, look.reason))
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, look, rect = theme.now, theme.now.px, self.look, self.rect()
        fill = colours.hover if self.underMouse() else colours.panel if look.reason else colours.raised
        lead = look.primary and not look.reason
        edge = colours.text if self.hasFocus() else colours.gold_fill if lead else colours.line
        ink = colours.dim if look.reason else colours.text
        with paint.smooth(self) as painter:
            paint.box(painter, rect, theme.mix(fill, colours.gold_fill, 0.14) if lead else fill, edge)
            rect.adjust(px(3 if self.compact else 8), px(2), -px(3 if self.compact else 7), -px(2))
            top, bottom = QRect(rect.x(), rect.y(), rect.width(), rect.height() * 11 // 20), QRect(rect)
            bottom.setTop(top.bottom() - 1)
            if self.compact:
                paint.text(painter, top, look.title, colours.font(11), ink, paint.CENTRE)
                paint.text(
                    painter,
                    bottom,
                    f"{look.detail} · {look.figure}",
                    colours.font(11, "bold"),
                    colours.gold if lead else ink,
                    paint.CENTRE,
                )
                return
            figures = colours.font(13, "bold")
            paint.text(painter, top, look.figure, figures, colours.dim if look.reason else colours.gold, paint.RIGHT)
            paint.text(painter, top.adjusted(0, 0, -figures.width(look.figure) - px(3), 0), look.title, figures, ink)
            if self.number < 10 and self.keyed and not look.reason:
                paint.text(painter, bottom, f"Alt+{self.number}", colours.font(9), colours.dim, paint.RIGHT)
                bottom.setRight(bottom.right() - px(27))
            words = look.reason or look.detail
            if colours.font(11).width(look.reason) > bottom.width():  # its first clause; the tooltip has the rest
                words = re.split("[:,]", words)[0]
            paint.text(painter, bottom, words, colours.font(11), colours.dim)


class Choices(QWidget):
    """Its buttons are reused, so a refresh is quick and keeps the focus. The `keyed` ones show their shortcuts."""

    def __init__(self, across: int = 2, *, compact: bool = False, keyed: bool = False) -> None:
        super().__init__()
        self.keyed = keyed
        self.across = across
        self.compact = compact
        self.choices: Sequence[Choice] = ()
        self.buttons: list[ChoiceButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for place in range(across):
            self._grid.setColumnStretch(place, 1)

    def offer(self, choices: Sequence[Choice]) -> None:
        shown, self.choices = len(self.choices), choices
        while len(self.buttons) < len(choices):
            made = ChoiceButton(len(self.buttons) + 1, self.compact, self.keyed)
            made.clicked.connect(lambda *_, number=made.number: self.choose(number))
            self._grid.addWidget(made, *divmod(len(self.buttons), self.across))
            QWidget.setTabOrder(self.buttons[-1] if self.buttons else self, made)
            self.buttons.append(made)
        for made, (look, _) in zip(self.buttons, choices, strict=False):
            made.show_look(look)
        for index in range(min(shown, len(choices)), max(shown, len(choices))):
            self.buttons[index].setVisible(index < len(choices))

    def choose(self, number: int) -> None:
        if number <= len(self.choices):
            self.choices[number - 1][1]()

    def choose_primary(self) -> None:
        self.choose(next((number for number, (look, _) in enumerate(self.choices, 1) if look.primary), 1))

    def button(self, title: str) -> ChoiceButton:
        return next(made for made in self.buttons[: len(self.choices)] if made.look.title.startswith(title))
