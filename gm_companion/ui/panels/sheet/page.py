"""One page of a character sheet: fields that save to the unit for whom they were filled in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.command import Command
from gm_companion.model.commands.corrections import Correct, takes_changes
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.fields import Field, Whole
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.autosave import field_of_unit
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import FlagInput, LineInput, TextInput, input_for
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.wrapping import Reflowing

FightT = TypeVar("FightT", bound=Scene)
UnitT = TypeVar("UnitT", bound=Unit)


class SheetPage(Reflowing, Generic[FightT, UnitT]):
    """A game's page names its own scene and unit, as `SheetPage[Fight, Unit]`, and its hooks are given those."""

    def __init__(self, session: Session[FightT]) -> None:
        super().__init__()
        self.session = session
        self.subject: Subject | None = None
        self.inputs: dict[str, Input] = {}
        self._pending_saves: list[Callable[[], object]] = []  # of what was typed for a unit that has been left

    def draw(self, scene: FightT, unit: UnitT) -> None:
        """Shows all that is not an input's own value."""

    def text_of(self, field: Field, scene: FightT, unit: UnitT) -> str:
        """What that field's input shows."""
        text = field.text(scene, unit)
        if takes_changes(field):  # a hyphen means a change, so a negative value is shown with a true minus
            return text.replace("-", "−")
        return text

    def command(self, subject: Subject, input: Input) -> Command:
        """What saves that input. An empty override shows the rules' number, from which a change such as +1 counts."""
        derived = input.line.placeholderText() if isinstance(input, LineInput) else ""
        number = int(derived) if derived.isdecimal() else None
        return Correct(subject.unit, input.field.name, input.text(), derived=number, at=subject.at)

    def input(self, name: str, kind: Callable[[Field], Input] = input_for) -> Input:
        input = kind(unit_fields(self.session.scene)[name])
        self.inputs[name] = input
        input.edited.connect(partial(self._save, input))
        input.save_as_typed(self.session, partial(self._destination, input.field))
        return input

    def _destination(self, field: Field) -> Destination | None:
        if not self.subject:
            return None
        return field_of_unit(self.session, self.subject.unit, self.subject.at, field)

    def named(self, name: str, text: str = "", width: int = 0) -> QWidget:
        """An input with its label, to be shown or hidden together."""
        input = self.input(name)
        both = QWidget()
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

    def show_unit(self, scene: FightT, unit: UnitT) -> None:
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
        """Sets aside what was being typed. It is saved a moment later, since panels may still be hearing an update."""
        if self.subject:
            self._pending_saves += [self._pending_save(self.subject, input) for input in self._unsaved()]
            self.subject = None
            self._let_go_of_the_cursor()
        if self._pending_saves:
            QTimer.singleShot(0, self, self._run_pending_saves)

    def _pending_save(self, subject: Subject, input: Input) -> Callable[[], object]:
        destination = input.autosave.detach() if input.autosave else None
        if destination:
            return partial(self.session.unsaved.save, destination, input.text())
        return partial(self.session.run, self.command(subject, input))

    def _let_go_of_the_cursor(self) -> None:
        """Or the rest of a sentence that was begun for one unit would be typed on the next one's sheet."""
        focus = self.window().focusWidget()
        if focus and self.isAncestorOf(focus):
            self.setFocus()

    def flush(self) -> None:
        self._run_pending_saves()
        unsaved = self._unsaved()
        for input in self.inputs.values():
            if input.autosave or input in unsaved:
                input.finish()

    def hand_over(self) -> None:
        """The page is about to be replaced. It gives the session any text that only it could try to save again."""

    def _run_pending_saves(self) -> None:
        while self._pending_saves:
            self.session.guarded(self._pending_saves.pop(0))

    def _unsaved(self) -> list[Input]:
        """Those that have been edited, and are neither refused nor being saved."""
        if any(input.editor.hasFocus() for input in self.inputs.values()):
            QGuiApplication.inputMethod().commit()
        edited = [input for input in self.inputs.values() if input.text() != input.shown]
        return [input for input in edited if input.error.isHidden() and not input.finishing]

    def _save(self, input: Input) -> None:
        if not self.subject:
            return
        done = None if self._same_number(input) else self.session.attempt(self.command(self.subject, input))
        if isinstance(done, Refusal):
            if not isinstance(input, LineInput | TextInput):  # typed text stays, but a tick or a choice goes back
                self._restore(input)
            input.refuse(str(done))
        elif isinstance(input, TextInput):
            input.shown = input.text()
            input.refuse("")
        else:
            self._restore(input)

    def _same_number(self, input: Input) -> bool:
        """Typing 2 over +2 is no edit."""
        field = input.field
        if not isinstance(field.form, Whole):
            return False
        if takes_changes(field) and not input.text().strip().isdecimal():
            return False
        try:
            typed = field.form.read(input.text(), field.name, self.session.scene)
            return typed == field.form.read(input.shown, field.name, self.session.scene)
        except Refusal:
            return False

    def _restore(self, input: Input) -> None:
        """Shows what the campaign holds."""
        with suppress(Refusal):  # the unit may have gone while the sheet was out of sight
            if self.subject:
                scene, unit = self.subject.find(self.session)
                text = self.text_of(input.field, cast(FightT, scene), cast(UnitT, unit))
                input.show_value(text, scene, afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape takes back what was typed in a line."""
        input = next((input for input in self.inputs.values() if input.editor.hasFocus()), None)
        if event.key() == Qt.Key.Key_Escape and isinstance(input, LineInput):
            if input.autosave:
                input.autosave.take_back()
            self._restore(input)
        else:
            super().keyPressEvent(event)
