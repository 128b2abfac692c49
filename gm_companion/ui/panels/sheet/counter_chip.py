"""One counter, or one ability's uses: a click spends or gives back one, and its number can be typed over."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from gm_companion.model import limits
from gm_companion.model.command import Command
from gm_companion.model.fields import Whole, setting
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet import bare
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import row, tool_button
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.text import label, literal, tip

HEIGHT = 26
_WIDEST_NAME = 170
_NUMBER = setting("value", "Value", Whole(0, limits.NUMBER))
_HOW = "Type a number, or a change such as +5 or -2. ↑ and ↓ change it by one."
_LONGEST_NAME = 120


def style_sheet() -> str:
    """For whatever holds the chips."""
    return f"""{bare.style_sheet()}
        CounterChip QToolButton {{ padding: 2px 0; }}
        #counter-name {{ color: {theme.now.colours["text"]}; }}
    """


class Reading(Struct, frozen=True, kw_only=True):
    identity: tuple[object, ...]  # tells it from whatever the chip showed before
    name: str
    value: int
    most: int | None
    explanation: str
    command: Callable[[str], Command]  # sets it to what was typed
    edit: Callable[[], object] | None = None

    def looks_like(self, other: "Reading") -> bool:
        mine = (self.identity, self.name, self.value, self.most, self.explanation, self.edit is None)
        return mine == (other.identity, other.name, other.value, other.most, other.explanation, other.edit is None)


class CounterChip(QWidget):
    def __init__(self, session: Session, reading: Reading, parent: QWidget) -> None:
        super().__init__(parent)
        px = theme.now.px
        self.session = session
        self.reading = reading
        self.title = Elided()  # in place of `editor`, for one that cannot be edited
        self.editor = tool_button("", self._edit)
        self.editor.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.editor.setObjectName("counter-name")
        self._name_cell = QWidget()
        self._name_cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row(self.title, self.editor, on=self._name_cell, spacing=0).setAlignment(
            self.editor, Qt.AlignmentFlag.AlignLeft
        )
        self.less = self._stepper("−", "-1")
        self.more = self._stepper("+", "+1")
        self.number = bare.Bare(_NUMBER, pixels=15)
        self.number.edited.connect(self._save)
        self.most = label(role="dim")
        self.most.setFont(theme.now.font(12).font)
        line = row(self._name_cell, self.less, self.number, self.most, self.more, on=self, spacing=0)
        line.setStretch(0, 1)
        line.setContentsMargins(px(7), 1, 2, 1)
        self.setFixedHeight(px(HEIGHT))
        self._draw(afresh=True)

    def _stepper(self, sign: str, change: str) -> QToolButton:
        made = tool_button(sign, partial(self._shift, change))
        made.setFixedWidth(theme.now.px(20))
        return made

    def show_reading(self, reading: Reading) -> None:
        before = self.reading
        is_another = reading.identity != before.identity
        if is_another:
            self.leave()
        self.reading = reading
        if not reading.looks_like(before):
            self._draw(afresh=is_another)

    def _draw(self, *, afresh: bool) -> None:
        reading = self.reading
        name = brief(reading.name, _LONGEST_NAME)
        self.title.setText(name)
        self.title.setToolTip(tip(reading.explanation))
        self.title.setVisible(reading.edit is None)
        self.editor.setVisible(reading.edit is not None)
        self._name_cell.setContentsMargins(0 if reading.edit else 4, 0, 0, 0)  # a button indents its own text
        self.editor.setAccessibleName(f"Edit {name}")
        self.editor.setToolTip(tip(reading.explanation, "Click to rename, change or delete it."))
        for stepper, words in ((self.less, f"Spend 1 {name}"), (self.more, f"Give back 1 {name}")):
            stepper.setAccessibleName(words)
            stepper.setToolTip(tip(words))
        self.number.line.setAccessibleName(f"{name} left")
        self.number.line.setToolTip(tip(reading.explanation, _HOW))
        digits = "0" * max(2, len(str(reading.value)))
        self.number.setFixedWidth(theme.now.font(15, "serif").width(digits[:5]) + theme.now.px(10))
        self.number.show_value(str(reading.value), self.session.scene, afresh=afresh)
        self.most.setText("" if reading.most is None else f"/{reading.most}")
        self._fit_name()
        self.update()

    def _beside_name(self) -> int:
        """The width of all else, with the name's own padding."""
        return 2 * self.less.width() + self.number.width() + self.most.sizeHint().width() + theme.now.px(22)

    def natural_width(self) -> int:
        name = theme.now.font().width(brief(self.reading.name, _LONGEST_NAME)) + 2
        return self._beside_name() + min(name, theme.now.px(_WIDEST_NAME))

    def _fit_name(self) -> None:
        room = self.width() - self._beside_name()
        name = paint.elided(brief(self.reading.name, _LONGEST_NAME), self.editor.fontMetrics(), room)
        self.editor.setText(literal(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()

    def _is_being_typed(self) -> bool:
        number = self.number
        return number.text() != number.shown and number.error.isHidden() and not number.finishing

    def leave(self) -> None:
        """What was being typed is saved a moment later, since panels may still be hearing an update."""
        if self._is_being_typed():
            command = self.reading.command(self.number.text())
            QTimer.singleShot(0, self.session, partial(self.session.run, command))
        self._restore()
        if self.isAncestorOf(self.window().focusWidget()):  # or the next key would change someone else's counter
            self.setFocus()

    def flush(self) -> None:
        if self._is_being_typed():
            self.number.finish()

    def _restore(self) -> None:
        self.number.show_value(str(self.reading.value), self.session.scene, afresh=True)

    def _save(self) -> None:
        done = self.session.attempt(self.reading.command(self.number.text()))
        if isinstance(done, Refusal):
            self.number.refuse(str(done))
        else:
            self._restore()

    def _shift(self, change: str) -> None:
        self.flush()
        self._restore()
        self.session.run(self.reading.command(change))

    def _edit(self) -> None:
        if self.reading.edit:
            self.reading.edit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.number.text() != self.number.shown:
            self._restore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, reading = theme.now, self.reading
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), colours.raised, colours.line)
            if reading.most:
                track = QRect(6, self.height() - 3, self.width() - 12, 2)
                paint.bar(painter, track, reading.value / reading.most, colours.gold_fill)
