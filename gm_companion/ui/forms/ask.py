"""A small form that makes one command, such as a new name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import Command
from gm_companion.model.fields import Field, Label, record_field
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input import show_refusal
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import LineInput, input_for
from gm_companion.ui.widgets.dialog import Dialog

NAME = record_field("name", "Name", Label())


class Ask(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        asked: Sequence[tuple[Field, str]],
        build: Callable[[Mapping[str, Any]], Command],
        go: str = "Save",
    ) -> None:
        """`asked` is each field with its first text. `build` is given the values, by their fields' names."""
        super().__init__(parent, title)
        self.session = session
        self.build = build
        self.inputs = {field.name: input_for(field) for field, _ in asked}
        for field, text in asked:
            self.inputs[field.name].show_value(text, session.scene, afresh=True)
        self.first = next(iter(self.inputs.values()))
        self.present(input_grid(self.inputs.values()), go=go, width=360)
        self.first.setFocus()
        if isinstance(self.first, LineInput):
            self.first.line.selectAll()

    def submit(self) -> None:
        self.first.finish()
        try:
            scene = self.session.scene
            values = {name: input.field.form.read(input.text(), name, scene) for name, input in self.inputs.items()}
            done = self.session.attempt(self.build(values))
        except Refusal as refusal:
            done = refusal
        if isinstance(done, Refusal):
            show_refusal(self.inputs, done, self.first)
        else:
            self.accept()
