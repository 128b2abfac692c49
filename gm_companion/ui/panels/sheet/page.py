"""One page of a character sheet: fields that save to the unit for whom they were filled in."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from gm_companion.model.command import Command
from gm_companion.model.commands.corrections import Correct, takes_changes
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.fields import Field, Whole
from gm_companion.model.names import brief
from gm_companion.model.records import Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.autosave import field_of_unit
from gm_companion.ui.forms.inputs import FlagInput, Input, LineInput, TextInput, input_for, with_errors_beneath
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row
from gm_companion.ui.widgets.text import caption, label, tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping


class Subject(NamedTuple):
    """Whose sheet it is. The encounter is named outright, since another may be open by the time of a save."""

    unit: int
    at: int

    def find(self, session: Session) -> tuple[Scene, Unit]:
        scene = session.scene_at(self.at)
        return scene, scene.unit(self.unit)


class SheetPage(Reflowing, Generic[SceneT]):
    def __init__(self, session: Session[SceneT]) -> None:
        super().__init__()
        self.session = session
        self.subject: Subject | None = None
        self.inputs: dict[str, Input] = {}
        self._owed: list[Callable[[], object]] = []

    def draw(self, scene: Any, unit: Any) -> None:
        """Shows all that is not a field's own value. A game's page takes that game's own scene and unit."""

    def text_of(self, field: Field, scene: Scene, unit: Unit) -> str:
        text = field.text(scene, unit)
        return text.replace("-", "−") if takes_changes(field) else text  # so that -6 over −6 is still a change

    def command(self, subject: Subject, input: Input) -> Command:
        derived = input.line.placeholderText() if isinstance(input, LineInput) else ""
        number = int(derived) if derived.isdecimal() else None
        return Correct(subject.unit, input.field.name, input.text(), derived=number, at=subject.at)

    def input(self, name: str, kind: Callable[[Field], Input] = input_for) -> Input:
        self.inputs[name] = input = kind(unit_fields(self.session.scene)[name])
        input.edited.connect(partial(self._save, input))
        input.save_as_typed(
            self.session, lambda: self.subject and field_of_unit(self.session, *self.subject, input.field)
        )
        return input

    def named(self, name: str, text: str = "", width: int = 0) -> QWidget:
        """A field with its label, to be shown or hidden together."""
        input, both = self.input(name), QWidget()
        text = text or input.field.label
        if isinstance(input, FlagInput):
            input.box.setText(text)
            row(input, on=both)
        else:
            row(caption(text, input), input, on=both).setStretch(1, 1)
            input.editor.setMinimumWidth(width or theme.now.px(64))
        if width:
            input.setFixedWidth(width)
        if width or isinstance(input, FlagInput):
            both.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        return both

    def set(self, name: str, text: str, then: Callable[[], object] | None = None) -> None:
        if self.subject:
            self.session.run(SetUnit(self.subject.unit, {name: text}, at=self.subject.at), then=then)

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        subject = Subject(unit.id, scene.encounter.id)
        afresh = subject != self.subject
        if afresh:
            self.leave()
            self.subject = subject
        self.draw(scene, unit)
        for input in self.inputs.values():
            input.show_value(self.text_of(input.field, scene, unit), scene, afresh=afresh)
        self.reflow()

    def leave(self) -> None:
        """Sets aside what was being typed. It is saved a moment later, since an update may still be going round."""
        if self.subject:
            self._owed += [self._later(self.subject, input) for input in self._unsaved()]
            self.subject = None
            self._let_go_of_the_cursor()
        if self._owed:
            QTimer.singleShot(0, self, self._pay)

    def _later(self, subject: Subject, input: Input) -> Callable[[], object]:
        if input.autosave and (destination := input.autosave.detach()):
            return partial(self.session.unsaved.save, destination, input.text())
        return partial(self.session.run, self.command(subject, input))

    def _let_go_of_the_cursor(self) -> None:
        """Or the rest of a sentence that was begun for one unit would be typed on the next one's sheet."""
        focus = self.window().focusWidget()
        if focus and self.isAncestorOf(focus):
            self.setFocus()

    def flush(self) -> None:
        self._pay()
        unsaved = self._unsaved()
        for input in self.inputs.values():
            if input.autosave or input in unsaved:
                input.finish()

    def _pay(self) -> None:
        while self._owed:
            self.session.guarded(self._owed.pop(0))

    def _unsaved(self) -> list[Input]:
        if any(input.editor.hasFocus() for input in self.inputs.values()):
            QGuiApplication.inputMethod().commit()
        edited = [input for input in self.inputs.values() if input.text() != input.shown]
        return [input for input in edited if input.error.isHidden() and not input.finishing]

    def _save(self, input: Input) -> None:
        if not self.subject:
            return
        done = None if self._same_number(input) else self.session.attempt(self.command(self.subject, input))
        if isinstance(done, Refusal):
            if not isinstance(input, LineInput | TextInput):  # a box or a list must not show what is not so
                self._restore(input)
            input.refuse(str(done))
        elif isinstance(input, TextInput):
            input.shown = input.text()
            input.refuse("")
        else:
            self._restore(input)

    def _same_number(self, input: Input) -> bool:
        """Typing 2 over +2 is no edit."""
        field, scene = input.field, self.session.scene
        if takes_changes(field) and not input.text().strip().isdecimal():
            return False
        with suppress(Refusal):
            if isinstance(field.form, Whole):
                return field.form.read(input.text(), field.name, scene) == field.form.read(
                    input.shown, field.name, scene
                )
        return False

    def _restore(self, input: Input) -> None:
        with suppress(Refusal):  # the unit may have gone while the sheet was out of sight
            if self.subject:
                scene, unit = self.subject.find(self.session)
                input.show_value(self.text_of(input.field, scene, unit), scene, afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape takes back what was typed in a line."""
        input = next((input for input in self.inputs.values() if input.editor.hasFocus()), None)
        if event.key() == Qt.Key.Key_Escape and isinstance(input, LineInput):
            if input.autosave:
                input.autosave.take_back()
            self._restore(input)
        else:
            super().keyPressEvent(event)


def heading(text: str) -> QLabel:
    made = label(text, "heading")
    made.setProperty("term", text)
    return made


def small(text: str = "", pixels: int = 11, role: str = "dim", *, wrap: bool = False) -> QLabel:
    """Fine print, which never widens the page."""
    made = label(text, role, wrap=wrap)
    made.setFont(theme.now.font(pixels).font)
    made.setMinimumWidth(1)
    return made


def summarise(words: QLabel, gear: Sequence[Gear], training: Iterable[str], otherwise: str) -> None:
    """What the other pages hold, in a line or two."""
    whole = "  ·  ".join(filter(None, (", ".join(item.name for item in gear), ", ".join(training))))
    say(words, brief(whole, 160) or otherwise, whole)


def say(words: QLabel, text: str, *explanation: str) -> None:
    words.setText(text)
    words.setToolTip(tip(*explanation))


def band(*widgets: QWidget, spacing: int = 6) -> QVBoxLayout:
    """A row of fields, which wraps where it must."""
    return with_errors_beneath(Wrapping(*widgets, spacing=spacing), widgets)
