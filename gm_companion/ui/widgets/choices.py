"""Buttons that show their cost and odds, or the reason why not."""

import re
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.card_marks import MARK_SIZE, CardKind, colour_of, paint_mark
from gm_companion.ui.widgets.controls import LastPress, is_enter
from gm_companion.ui.widgets.text import literal, tip

_SMALLEST = 9  # pixels of text
_MOST_ROOMY = 14  # so many buttons of the usual size fill the tray on a small screen
_DENSE_ACROSS = 3
GOLD_TINT = 0.1  # of the button that Enter takes. Any more, and its dim words would be too faint
_CHOSEN_TINT = 0.06
_END_OF_CLAUSE = re.compile("[:,]")


class Look(Struct, frozen=True, kw_only=True):
    id: Hashable  # what the choice does, such as ("attack", "Thrust"). It outlasts a change of words, odds or place
    title: str
    detail: str = ""
    figure: str = ""  # such as the odds
    reason: str = ""  # why a rule forbids it. It is greyed, and pressing it offers the override
    primary: bool = False  # what Enter and the Roll shortcut take, unless another button has the keyboard
    tip: str = ""
    card: CardKind | None = None
    badge: str = ""  # a few characters for what is left, such as `1/2`
    brief: str = ""  # in place of `detail`, where there are many buttons.
    each: tuple[str, ...] = ()  # the odds against each of several targets
    verb: str = ""  # the word that `title` begins with, such as Reserve. It goes below a title that is short of room
    chosen: bool = False  # for one that is a switch, or one of a set


Form = Literal["roomy", "compact", "dense", "one-line"]
_HEIGHTS: dict[Form, int] = {"roomy": 36, "compact": 34, "dense": 28, "one-line": 24}

Choice = tuple[Look, Callable[[], object]]
_GAP: Choice = (Look(id=None, title=""), lambda: None)


def _no_keys(number: int) -> str:
    return ""


def _fitting(words: str, room: int, size: int, weight: theme.Weight = "plain") -> theme.Font:
    """A font of that size, or as little smaller as lets the words fit and still be read."""
    while theme.now.font(size, weight).width(words) >= room and theme.now.px(size - 1) >= _SMALLEST:
        size -= 1
    return theme.now.font(size, weight)


def _fitted_title(
    look: Look, room: int, size: int, weight: theme.Weight, *, keep_verb: bool = True
) -> tuple[str, theme.Font, str]:
    """The title's words and font, and its verb if that has to go on the line below."""
    bare = look.title.removeprefix(look.verb).lstrip()
    ways: list[tuple[str, theme.Weight, str]] = [(bare, weight, look.verb), (bare, "plain", look.verb)]
    if keep_verb:
        ways.insert(0, (look.title, weight, ""))
    fitted = [(words, _fitting(words, room, size, each), verb) for words, each, verb in ways]
    return next((way for way in fitted if way[1].width(way[0]) < room), fitted[-1])


class ChoiceButton(QAbstractButton):
    def __init__(self, number: int, keys: Callable[[int], str]) -> None:
        super().__init__()
        self.number = number
        self.form: Form = "roomy"
        self.keys = keys
        self.look = Look(id=None, title="")
        self.is_default = False  # Enter takes it from elsewhere
        self._last_press = LastPress()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, theme.now.px(_HEIGHTS[self.form]))

    def show_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            left = f"{look.badge} left" if look.badge else ""
            spoken = ", ".join(filter(None, (look.title, look.detail, look.figure, left, look.reason)))
            self.setAccessibleName(literal(spoken))
            headline = f"{look.title}: {look.detail}" if look.detail else look.title
            self.setToolTip(tip(headline, *look.each, look.tip, look.reason))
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
            if self.is_gold:
                inner = theme.now.text if self.hasFocus() else theme.now.gold_fill
                paint.box(painter, rect.adjusted(1, 1, -1, -1), self._fill(), inner)
            if self.look.chosen:  # so that colour is not its only sign
                painter.fillRect(rect.x() + px(8), rect.bottom() - 1, rect.width() - px(16), 2, theme.now.ally)
            if self.look.card:
                edge = QRect(rect.x() + 1, rect.y() + px(3), px(2 if self.look.reason else 3), rect.height() - px(6))
                painter.fillRect(edge, colour_of(self.look.card))
            margin = px(3 if self.form in ("compact", "one-line") else 7)
            if self.form == "dense":
                rect.adjust(margin, px(1), -px(3), -px(1))
            else:
                rect.adjust(margin, px(2), -margin, -px(2))
            top = QRect(rect.x(), rect.y(), rect.width(), rect.height() * 11 // 20)
            bottom = QRect(rect)
            bottom.setTop(top.bottom() - 1)
            if self.form == "compact":
                self._paint_compact(painter, top, bottom)
            elif self.form == "one-line":
                font = _fitting(self.look.title, rect.width(), 11)
                paint.text(painter, rect, self.look.title, font, theme.now.text, align=paint.CENTRE)
            elif self.form == "dense":
                self._paint_dense(painter, top, bottom)
            else:
                verb = self._paint_title(painter, top)
                self._paint_detail(painter, bottom, verb)

    @property
    def is_gold(self) -> bool:
        """Gold means that Enter takes it, and nothing else."""
        return self.hasFocus() or (self.is_default and not self.look.reason)

    def _fill(self) -> QColor:
        colours = theme.now
        if self.underMouse():
            fill = colours.hover
        elif self.look.reason:
            fill = colours.panel
        else:
            fill = colours.raised
        if self.is_gold:
            return theme.mix(fill, colours.gold_fill, GOLD_TINT)
        return theme.mix(fill, colours.ally, _CHOSEN_TINT) if self.look.chosen else fill

    def _edge(self) -> QColor:
        if self.is_gold:
            return theme.now.gold_fill
        return theme.now.ally if self.look.chosen else theme.now.line

    def _paint_compact(self, painter: QPainter, top: QRect, bottom: QRect) -> None:
        colours, look = theme.now, self.look
        paint.text(painter, top, look.title, _fitting(look.title, top.width(), 11), colours.text, align=paint.CENTRE)
        words = " · ".join(filter(None, (look.detail, look.figure)))
        ink = colours.gold if self.is_gold else colours.text
        paint.text(painter, bottom, words, _fitting(words, bottom.width(), 11, "bold"), ink, align=paint.CENTRE)

    def _paint_mark(self, painter: QPainter, line: QRect) -> None:
        """It takes its room from the line."""
        if self.look.card:
            paint_mark(painter, line, self.look.card)
            line.setLeft(line.x() + theme.now.px(MARK_SIZE + 3))

    def _paint_badge(self, painter: QPainter, line: QRect) -> None:
        """It takes its room from the end of the line."""
        if not self.look.badge:
            return
        colours = theme.now
        font = colours.font(10, "bold")
        badge = QRect(line)
        badge.setLeft(line.right() - font.width(self.look.badge) - colours.px(5))
        paint.box(painter, badge.adjusted(0, 1, 0, 0), colours.desk, None, radius=colours.px(4))
        paint.text(painter, badge, self.look.badge, font, colours.text, align=paint.CENTRE)
        line.setRight(badge.left() - colours.px(2))

    def _paint_dense(self, painter: QPainter, top: QRect, bottom: QRect) -> None:
        """The title has its line to itself. One that a rule forbids is struck out in place of its odds."""
        colours, look = theme.now, self.look
        ink = colours.dim if look.reason else colours.text
        weight: theme.Weight = "plain" if look.reason else "bold"
        # Few titles have room for their verb here, and all that share one are to look alike.
        title, font, verb = _fitted_title(look, top.width(), 12, weight, keep_verb=False)
        paint.text(painter, top, title, font, ink)
        self._paint_mark(painter, bottom)
        figure = "✕" if look.reason else look.figure
        figures = colours.font(11, "bold")
        paint.text(painter, bottom, figure, figures, colours.dim if look.reason else colours.gold, align=paint.RIGHT)
        bottom.setWidth(bottom.width() - figures.width(figure) - colours.px(2))
        self._paint_badge(painter, bottom)
        words = look.brief or look.detail
        if verb:
            both = f"{verb}: {words}"
            words = both if _fitting(both, bottom.width(), 10).width(both) < bottom.width() else verb
        paint.text(painter, bottom, words, _fitting(words, bottom.width(), 10), colours.dim)

    def _paint_title(self, painter: QPainter, line: QRect) -> str:
        """Returns the verb, if there was no room for it."""
        colours, look = theme.now, self.look
        self._paint_mark(painter, line)
        figures = colours.font(13, "bold")
        paint.text(painter, line, look.figure, figures, colours.dim if look.reason else colours.gold, align=paint.RIGHT)
        line.setWidth(line.width() - figures.width(look.figure) - colours.px(3))
        title, font, verb = _fitted_title(look, line.width(), 13, "bold")
        paint.text(painter, line, title, font, colours.dim if look.reason else colours.text)
        return verb

    def _paint_detail(self, painter: QPainter, line: QRect, verb: str) -> None:
        colours, look = theme.now, self.look
        self._paint_badge(painter, line)
        small = colours.font(9)
        words = look.reason or (f"{verb}: {look.detail}" if verb else look.detail)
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

    def __init__(
        self, across: int = 2, *, compact: bool = False, one_line: bool = False, keys: Callable[[int], str] = _no_keys
    ) -> None:
        super().__init__()
        self.keys = keys
        self.across = across
        self._usual_form: Form = "compact" if compact else "roomy"
        if one_line:
            self._usual_form = "one-line"
        self.choices: Sequence[Choice] = ()
        self.buttons: list[ChoiceButton] = []
        self.dense = False
        self._has_enter = False
        self._subject: Hashable = None  # whose choices `offer_usable_first` last had
        self._places: dict[Hashable, int] = {}  # of each choice that this subject has had
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._lay_out()

    def offer(self, choices: Sequence[Choice], *, dense: bool = False) -> None:
        """In the order given. `dense` buttons are smaller, and say less."""
        self._subject = None
        self._places = {}
        self._show(choices, dense=dense)

    def offer_usable_first(self, choices: Sequence[Choice], subject: Hashable) -> None:
        """Those that nothing forbids come first, and many are made dense.

        But while `subject` stays the same, each keeps its place, and one that is withdrawn leaves a gap.
        """
        if subject != self._subject or not self._places:
            self._subject = subject
            self._places = {}
            dense = len(choices) > _MOST_ROOMY
        else:
            dense = self.dense or len(choices) > _MOST_ROOMY + self.across
        self._show(self._seated(sorted(choices, key=lambda choice: bool(choice[0].reason))), dense=dense)

    def _seated(self, choices: Sequence[Choice]) -> list[Choice]:
        """Each in the place that it last had, if that is free, and otherwise in the first that is."""
        seats: dict[int, Choice] = {}
        newcomers = []
        shown = {look.id for look, _ in self.choices}
        for choice in sorted(choices, key=lambda choice: bool(self._places) and choice[0].id not in shown):
            place = self._places.get(choice[0].id)
            if place is None or place in seats:
                newcomers.append(choice)
            else:
                seats[place] = choice
        free = (place for place in count() if place not in seats)
        seats |= {place: choice for choice, place in zip(newcomers, free, strict=False)}
        self._places |= {look.id: place for place, (look, _) in seats.items()}
        return [seats.get(place, _GAP) for place in range(max(seats, default=-1) + 1)]

    def _show(self, choices: Sequence[Choice], *, dense: bool) -> None:
        self.choices = choices
        if dense != self.dense:
            self.dense = dense
            self._lay_out()
        while len(self.buttons) < len(choices):
            self._add_button()
        for button, (look, _) in zip(self.buttons, choices, strict=False):
            button.show_look(look)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(choices) and choices[place] is not _GAP)
        self._mark_default()

    def give_enter(self, *, has_enter: bool) -> None:
        """Whether Enter now goes to `choose_primary`, so that its button is to be gold."""
        self._has_enter = has_enter
        self._mark_default()

    def _mark_default(self) -> None:
        default = self._primary_number if self._has_enter else None
        for button in self.buttons:
            if button.is_default != (button.number == default):
                button.is_default = button.number == default
                button.update()

    @property
    def _columns(self) -> int:
        return _DENSE_ACROSS if self.dense else self.across

    def _lay_out(self) -> None:
        self._grid.setSpacing(2 if self.dense else 3)
        for place in range(max(self._columns, self._grid.columnCount())):
            self._grid.setColumnStretch(place, 1 if place < self._columns else 0)
        for button in self.buttons:
            self._grid.removeWidget(button)
            self._place(button)

    def _place(self, button: ChoiceButton) -> None:
        button.form = "dense" if self.dense else self._usual_form
        button.updateGeometry()
        self._grid.addWidget(button, *divmod(button.number - 1, self._columns))

    def _add_button(self) -> None:
        number = len(self.buttons) + 1
        button = ChoiceButton(number, self.keys)
        button.clicked.connect(lambda: self.choose(number))
        self._place(button)
        self.buttons.append(button)

    def choose(self, number: int) -> None:
        if number > len(self.choices):
            return
        _, run = self.choices[number - 1]
        run()

    def choose_again(self, id: Hashable) -> bool:
        """Takes a choice that was pressed earlier, as it stands now. False if it is no longer on offer."""
        for number, (look, _) in enumerate(self.choices, 1):
            if look.id == id:
                self.choose(number)
                return True
        return False

    @property
    def _primary_number(self) -> int | None:
        return next((number for number, (look, _) in enumerate(self.choices, 1) if look.primary), None)

    def choose_primary(self) -> bool:
        """False if none is."""
        if number := self._primary_number:
            self.choose(number)
        return number is not None
