"""A small form that makes one command, such as a new name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import Command
from gm_companion.model.fields import Key, Label, record_key
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.inputs import LineField, field_for, field_grid, show_refusal
from gm_companion.ui.widgets.dialog import Dialog

NAME = record_key("name", "Name", Label())


class Ask(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        asked: Sequence[tuple[Key, str]],
        build: Callable[[Mapping[str, Any]], Command],
        go: str = "Save",
    ) -> None:
        """`asked` is each key with its text to begin with. `build` is given the values by name."""
        super().__init__(parent, title)
        self.session = session
        self.build = build
        self.fields = {key.name: field_for(key) for key, _ in asked}
        for key, text in asked:
            self.fields[key.name].show_value(text, session.scene, afresh=True)
        self.first = next(iter(self.fields.values()))
        self.present(field_grid(self.fields.values()), go=go, width=360)
        self.first.setFocus()
        if isinstance(self.first, LineField):
            self.first.line.selectAll()

    def submit(self) -> None:
        self.first.finish()
        try:
            scene = self.session.scene
            values = {name: field.key.form.read(field.text(), name, scene) for name, field in self.fields.items()}
            done = self.session.attempt(self.build(values))
        except Refusal as refusal:
            done = refusal
        if isinstance(done, Refusal):
            show_refusal(self.fields, done, self.first)
        else:
            self.accept()
