"""A list or a field for each thing that can be changed about a step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLabel, QWidget

from gm_companion.amending.dials import Dial
from gm_companion.model.names import brief
from gm_companion.ui.dialogs.amend_grid import PairGrid
from gm_companion.ui.widgets.controls import Picker
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.text_fields import Line


class _DialField(NamedTuple):
    caption: QLabel
    input: Picker | Line


class DialFields(PairGrid):
    """They follow the step as it is changed, since another unit has other weapons."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.settings: dict[str, Any] = {}
        self._fields: dict[str, _DialField] = {}
        self._changed = changed

    @property
    def inputs(self) -> list[Picker | Line]:
        return [field.input for field in self._fields.values()]

    def show_dials(self, dials: Sequence[Dial]) -> None:
        lists_first = sorted(dials, key=lambda dial: not dial.options)
        self._fields = {dial.label: self._fields.get(dial.label) or self._new_field(dial) for dial in lists_first}
        for dial in dials:
            input = self._fields[dial.label].input
            if isinstance(input, Picker):
                input.offer(dial.options, dial.value)
            elif input.text() != dial.value:
                input.setText(dial.value)
        pairs: list[tuple[QWidget, QWidget]] = list(self._fields.values())
        self.arrange([(None, pairs)])

    def _new_field(self, dial: Dial) -> _DialField:
        if dial.options:
            picker = Picker(dial.label)
            picker.activated.connect(lambda: self._set(dial.label, picker.value()))
            return _DialField(caption(brief(dial.label, 36), picker), picker)
        line = Line(dial.label)
        line.typed_over = True
        line.textEdited.connect(partial(self._set, dial.label))
        return _DialField(caption(brief(dial.label, 36), line), line)

    def _set(self, label: str, value: object) -> None:
        self.settings[label] = value
        self._changed()
