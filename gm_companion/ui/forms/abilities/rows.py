"""A list within an ability: its effects, its changes, the clauses of a scope."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model import limits
from gm_companion.model.abilities.faults import Fault
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Branch
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu
from gm_companion.ui.forms.editors import reveal_soon
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import column, restyle, row, tool_button
from gm_companion.ui.widgets.text import label

T = TypeVar("T")
Offer = tuple[tuple[str, ...], T]
"""Where it stands in the menu, and the value that it adds."""


class _Row(QWidget):
    """An editor and its remover, with a rule down the side that shows what lies within what."""

    def __init__(self, editor: Branch[Any], rows: "Rows[Any]") -> None:
        super().__init__()
        self.editor = editor
        self.remover = tool_button("×", partial(rows.remove, self), f"Remove {rows.noun}")
        line = row(editor, on=self, spacing=2)
        line.addWidget(self.remover, alignment=Qt.AlignmentFlag.AlignTop)
        line.setStretch(0, 1)
        line.setContentsMargins(theme.now.px(10), 1, 0, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with paint.smooth(self) as painter:
            painter.fillRect(1, 0, theme.now.px(2), self.height(), theme.now.line)


class Rows(Branch[tuple[T, ...]]):
    def __init__(self, session: Session, heading: str, noun: str) -> None:
        super().__init__(session)
        self.noun = noun
        self._rows: list[_Row] = []
        self.heading = label(heading, "heading")
        self.adder = tool_button(f"+ {noun.capitalize()}", self._offer, f"Add {noun}")
        self.error = label(role="error", wrap=True)
        self._body = column(row(self.heading, self.adder, None), self.error, on=self, spacing=4)
        self.error.hide()

    def make(self, value: T) -> Branch[T]:
        raise NotImplementedError

    def offers(self) -> Iterable[Offer[T]]:
        raise NotImplementedError

    @property
    def editors(self) -> list[Branch[T]]:
        return [each.editor for each in self._rows]

    def name_controls(self, place: str) -> None:
        super().name_controls(place)
        self.adder.setAccessibleName(self.placed(f"Add {self.noun}"))
        for number, each in enumerate(self._rows, 1):
            each.editor.name_controls(self.placed(f"{self.noun} {number}"))
            each.remover.setAccessibleName(f"Remove {each.editor.place}")

    def entries(self) -> list[Entry]:
        return [Entry(path, partial(self.add, value)) for path, value in self.offers()]

    def fields(self) -> list[Entry]:
        return [entry for editor in self.editors for entry in editor.fields()]

    def _offer(self) -> None:
        entries = self.entries()
        if len(entries) == 1:
            self.session.guarded(entries[0].run)
        else:
            FindMenu(self, self.session, entries).open_under(self.adder)

    def add(self, value: T) -> None:
        if len(self._rows) >= limits.LIST_LENGTH:
            raise Refusal(f"A list holds at most {limits.LIST_LENGTH:,}.")
        editor = self._grow(value)
        self.name_controls(self.place)
        self.edited.emit()
        editor.take_focus()
        reveal_soon(editor)

    def _grow(self, value: T) -> Branch[T]:
        editor = self.make(value)
        self.adopt(editor)
        editor.load(value)
        made = _Row(editor, self)
        self._rows.append(made)
        self._body.addWidget(made)
        made.show()
        return editor

    def _drop(self, dropped: _Row) -> None:
        self._rows.remove(dropped)
        dropped.editor.stop_reporting()
        dropped.hide()
        dropped.deleteLater()

    def remove(self, dropped: _Row) -> None:
        self.adder.setFocus()
        self._drop(dropped)
        self.name_controls(self.place)
        self.edited.emit()
        if self.isHidden() and self.outer:  # it was a rare list, and has gone with its last row
            self.outer.take_focus()

    def load(self, value: tuple[T, ...]) -> None:
        self.record = value
        kept = 0
        for editor, each in zip(self.editors, value, strict=False):
            if not editor.suits(each):
                break
            editor.load(each)
            kept += 1
        for dropped in self._rows[kept:]:
            self._drop(dropped)
        for each in value[kept:]:
            self._grow(each)
        self.name_controls(self.place)

    def draft(self) -> tuple[T, ...]:
        return tuple(editor.draft() for editor in self.editors)

    def unreadable(self) -> Iterator[str]:
        for editor in self.editors:
            yield from editor.unreadable()

    def refresh(self, value: tuple[T, ...]) -> None:
        is_within_a_row = sum(isinstance(each, Rows) for each in self.outward()) > 1
        restyle(self.heading, role="dim" if is_within_a_row else "heading")
        for editor, each in zip(self.editors, value, strict=True):
            editor.setting = self.setting
            editor.refresh(each)

    def take_focus(self) -> None:
        self.adder.setFocus()

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        by_row: dict[str | int | None, list[Fault]] = {}
        for fault in faults:
            by_row.setdefault(fault.path[0] if fault.path else None, []).append(Fault(fault.path[1:], fault.text))
        for index, editor in enumerate(self.editors):
            editor.show_faults(by_row.get(index, ()), insist=insist)
        self.error.setText(" ".join(fault.text for fault in by_row.get(None, ())))
        self.error.setVisible(None in by_row)
