"""A form that shows only the parts that apply, keeps the rare ones in a menu, and builds each when it is needed."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QLabel, QToolButton, QVBoxLayout, QWidget

from gm_companion.model.abilities.faults import Fault
from gm_companion.model.fields import Field, Form, Tags
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Branch, Setting
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu, under
from gm_companion.ui.forms.abilities.inputs import Amounts, Completions, OptionInput
from gm_companion.ui.forms.abilities.part import Part
from gm_companion.ui.forms.abilities.rows import Rows
from gm_companion.ui.forms.editors import reveal_soon
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import FlagInput, LineInput, TextInput, input_for
from gm_companion.ui.widgets.controls import column, restyle, tool_button
from gm_companion.ui.widgets.flow import Flow
from gm_companion.ui.widgets.scaling import fix_height
from gm_companion.ui.widgets.text import caption, label, literal, put_cursor_in, tip

T = TypeVar("T")
Lines = Sequence[Sequence[Part]]
_LINE_HEIGHT = 26  # of an input, so that words beside one stand level with it


def heading(text: str, role: str = "heading") -> Part:
    """Words among the inputs."""

    def make() -> QWidget:
        cell = QWidget()
        words = label(text, role, wrap=False)
        words.setToolTip(tip(text))
        words.setMinimumWidth(1)
        fix_height(words, _LINE_HEIGHT)
        column(words, on=cell)
        return cell

    return Part("heading", widget=make)


class PartsForm(Branch[T]):
    """Only what the GM changed is read, so a value that no field can show passes through whole.

    Nothing works out of sight: a part that no longer applies is cleared, and one that came with a value that does not
    apply stays in view.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.nested: dict[str, Branch[Any]] = {}
        self.cells: dict[str, QWidget] = {}
        self.parts: dict[str, Part] = {}
        self.error = label(role="error", wrap=True)  # for a fault that is no one part's
        self.body = column(on=self, spacing=6)
        self._captions: dict[str, QLabel] = {}
        self._lines: dict[str, QVBoxLayout] = {}  # of each part
        self._flows: dict[QVBoxLayout, Flow] = {}
        self._strays: set[str] = set()
        self._asked: set[str] = set()  # those that stay in view though they are blank
        self._started: set[str] = set()
        self._more: QToolButton | None = None

    def lay_out(self, lines: Lines) -> None:
        """A part with an `editor` has a line to itself."""
        for parts in lines:
            line = column(spacing=2)
            self.body.addLayout(line)
            self.parts |= {part.name: part for part in parts}
            self._lines |= {part.name: line for part in parts}
        self.body.addWidget(self.error)
        self.error.hide()

    def more(self) -> Part:
        """The button for what is not shown."""

        def make() -> QWidget:
            self._more = tool_button("+ More", self._offer, self._name_of_more())
            self._more.setToolTip(tip("All else that it can have."))
            fix_height(self._more, _LINE_HEIGHT)
            cell = QWidget()
            column(self._more, on=cell)
            return cell

        return Part("more", widget=make)

    def _name_of_more(self) -> str:
        return self.placed(f"More for the {self.title}")

    def needless(self) -> Collection[str]:
        """Parts that its owner has no use for as things stand. They are hidden, and not read."""
        return ()

    def setting_for(self, name: str, value: T) -> Setting:
        """That of the editor of this part."""
        return self.setting

    # Building

    def build(self, name: str) -> None:
        if name in self.cells:
            return
        part, line = self.parts[name], self._lines[name]
        if part.editor:
            self.cells[name] = self.nested[name] = editor = part.editor()
            self.adopt(editor)
            editor.name_controls(self.place)
            editor.load(self._first_value(part))
            line.addWidget(editor)
        else:
            if line not in self._flows:
                self._flows[line] = Flow()
                line.insertWidget(0, self._flows[line])
            self.cells[name] = part.widget() if part.widget else self._input_cell(part)
            place = list(self.parts).index(name)
            self._flows[line].add(self.cells[name], place, width=part.width, grows=part.grows)
        self.cells[name].hide()

    def _first_value(self, part: Part) -> Any:
        value = part.value_in(self.record)
        return () if value is None else value  # a list within something that is yet to be made

    def _input_cell(self, part: Part) -> QWidget:
        field: Field = Field(
            name=part.name,
            label=part.title,
            form=part.form or Form(),
            get=lambda scene, record: part.value_in(record),
            put=lambda scene, record, value: part.put_in(record, value),
        )
        self.inputs[part.name] = input = OptionInput(field) if part.options else input_for(field)
        input.shown = input.text()
        input.editor.setAccessibleName(self.placed(part.title))
        self._listen_to(input, part)
        cell = QWidget()
        cell.setToolTip(tip(part.help))
        box = column(input, on=cell, spacing=1)
        if part.captioned and not isinstance(input, FlagInput):
            self._captions[part.name] = caption(part.title, input)
            box.insertWidget(0, self._captions[part.name])
        self._lines[part.name].addWidget(input.error)
        return cell

    def _listen_to(self, input: Input, part: Part) -> None:
        """An input reports no edit when it is put back as it was, so its widget is listened to instead."""
        if isinstance(input, OptionInput):
            input.picker.activated.connect(self.edited)
        elif isinstance(input, FlagInput):
            input.box.setText(literal(part.title))
            input.box.clicked.connect(self.edited)
            fix_height(input.box, _LINE_HEIGHT)
        elif isinstance(input, TextInput):
            fix_height(input.area, 46)
            input.area.setPlaceholderText(part.placeholder)
            input.area.textChanged.connect(lambda: self.typed() if input.area.hasFocus() else None)
            input.edited.connect(self.edited)
        elif isinstance(input, LineInput):
            input.line.setPlaceholderText(part.placeholder)
            input.line.typed_over |= isinstance(part.form, Amounts)
            input.line.textEdited.connect(self.typed)
            input.line.editingFinished.connect(self.edited)
            input.edited.connect(self.edited)  # for a step by an arrow key
            if part.completes:
                Completions(input.line, part.completes, several=isinstance(part.form, Tags))
        else:
            input.edited.connect(self.edited)

    def name_controls(self, place: str) -> None:
        super().name_controls(place)
        if self._more:
            self._more.setAccessibleName(self._name_of_more())

    # Reading

    def _applies(self, part: Part, value: T) -> bool:
        return part.name in self._strays or bool(part.applies(value))

    def _is_touched(self, name: str) -> bool:
        return name in self.inputs and self.inputs[name].text() != self.inputs[name].shown

    def _typed_in(self, name: str) -> Any:
        input = self.inputs[name]
        if isinstance(input, OptionInput):
            return input.value()
        return input.field.form.read(input.text(), input.field.label, self.session.scene)

    def draft(self) -> T:
        value = self.record
        needless = self.needless()
        for name, part in self.parts.items():
            if name in needless:
                continue
            if not self._applies(part, value):
                value = part.cleared(value)
                continue
            if name in self._started:
                value = part.put_in(value, part.start)
            if name in self.nested:
                value = part.put_in(value, self.nested[name].draft())
            elif self._is_touched(name):
                with suppress(Refusal):
                    value = part.put_in(value, self._typed_in(name))
        return value

    def chosen(self, name: str) -> Any:
        """What a part stands at now."""
        return self.parts[name].value_in(self.draft())

    def _is_shown(self, name: str) -> bool:
        return name in self.cells and not self.cells[name].isHidden()

    def _why_unreadable(self, name: str) -> str:
        if self._is_shown(name) and self._is_touched(name):
            try:
                self._typed_in(name)
            except Refusal as refusal:
                return str(refusal)
        return ""

    def unreadable(self) -> Iterator[str]:
        yield from filter(None, map(self._why_unreadable, self.inputs))
        for name, editor in self.nested.items():
            if self._is_shown(name):
                yield from editor.unreadable()

    # Showing

    def load(self, value: T) -> None:
        if not hasattr(self, "record") or value != self.draft():  # or else its own edit has just been saved
            self._asked.clear()
        self.record = value
        self._started.clear()
        self._strays = {name for name, part in self.parts.items() if not (part.applies(value) or part.is_blank(value))}
        for name, input in self.inputs.items():
            input.shown = input.text()
            if input.autosave or (self._is_shown(name) and self._applies(self.parts[name], value)):
                self._show_in(input, self.parts[name], value)
        for name, editor in self.nested.items():
            editor.load(self._first_value(self.parts[name]))

    def _show_in(self, input: Input, part: Part, value: T) -> None:
        scene = self.session.scene
        if isinstance(input, OptionInput):
            assert part.options
            input.offer(part.options(value), part.value_in(value))
            input.shown = input.text()
        else:
            input.show_value(input.field.text(scene, value), scene, afresh=True)

    def _refresh_input(self, input: Input, part: Part, value: T) -> None:
        """What the GM has put in it stays."""
        if isinstance(input, OptionInput) and part.options and self._is_touched(part.name):
            input.offer(part.options(value), input.value())
        elif self._is_touched(part.name):
            return
        elif isinstance(input, OptionInput) or input.field.text(self.session.scene, value) != input.shown:
            self._show_in(input, part, value)

    def _is_wanted(self, part: Part, value: T) -> bool:
        if not self._applies(part, value):
            return False
        if part.usual(value):
            return True
        if not (part.is_blank(value) or part.editor):
            self._asked.add(part.name)  # so that it does not vanish under the cursor when it is emptied
        return part.name in self._asked or not part.is_blank(value)

    def refresh(self, value: T) -> None:
        needless = self.needless()
        changed = set()
        for name, part in self.parts.items():
            is_wanted = name not in needless and self._is_wanted(part, value)
            if is_wanted:
                self.build(name)
                self._refresh_part(part, value)
            if is_wanted != self._is_shown(name):
                self.cells[name].setVisible(is_wanted)
                changed.add(self._lines[name])
        for line, flow in self._flows.items():
            if line in changed or flow.is_empty() != flow.isHidden():
                flow.setHidden(flow.is_empty())
                flow.rearrange()

    def _refresh_part(self, part: Part, value: T) -> None:
        if editor := self.nested.get(part.name):
            editor.setting = self.setting_for(part.name, value)
            editor.refresh(editor.draft())
        elif input := self.inputs.get(part.name):
            self._refresh_input(input, part, value)
            if part.caption:
                self._captions[part.name].setText(part.caption(value))

    def take_focus(self) -> None:
        """Goes to the first line that can be typed in, or else to the first choice."""
        shown = [self.inputs[name] for name in self.parts if name in self.inputs and self._is_shown(name)]
        lines = [input for input in shown if isinstance(input, LineInput | TextInput)]
        inner = [editor for editor in self.nested.values() if isinstance(editor, PartsForm)]
        if inner:
            inner[0].take_focus()
        elif first := next(iter([*lines, *shown]), self._more):
            put_cursor_in(first)

    # Faults

    def _part_at_fault(self, fault: Fault) -> str:
        """The shown part that holds the value at fault, or else the first within that value."""
        path = ".".join(map(str, fault.path))
        shown = [name for name in self.parts if self._is_shown(name) and not self.parts[name].widget]
        holding = [name for name in shown if f"{path}.".startswith(f"{name}.")]
        within = [name for name in shown if name.startswith(f"{path}.")]
        return max(holding, key=len) if holding else next(iter(within), "")

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        by_part: dict[str, list[Fault]] = {}
        for fault in faults:
            name = self._part_at_fault(fault)
            by_part.setdefault(name, []).append(Fault(fault.path[name.count(".") + 1 :], fault.text))
        for name, editor in self.nested.items():
            editor.show_faults(by_part.get(name, ()), insist=insist)
        for name, input in self.inputs.items():
            reason = self._why_unreadable(name)
            is_unfinished = input.editor.hasFocus() if reason else not input.text()
            reason = reason or next((fault.text for fault in by_part.get(name, ())), "")
            self._refuse(name, reason if insist or not is_unfinished else "")
        self.error.setText(" ".join(fault.text for fault in by_part.get("", ())))
        self.error.setVisible("" in by_part)

    def go_to_refusal(self) -> None:
        for input in self.findChildren(Input):
            if input.error.isVisible():
                self._go_to(input)
                return

    def _refuse(self, name: str, reason: str) -> None:
        self.inputs[name].refuse(reason)
        if name in self._captions:
            restyle(self._captions[name], role="error" if reason else "dim")

    # Adding

    def entries(self) -> list[Entry]:
        value = self.draft()
        found = []
        for name, part in self.parts.items():
            if part.widget or not (self._applies(part, value) and part.offered(value)):
                continue
            if part.editor:
                found += self._entries_of_list(part, value)
            elif not self._is_shown(name):
                found.append(Entry((part.offer or part.title,), partial(self.ask_for, name)))
        return sorted(found, key=lambda entry: len(entry.path) == 1)

    def _entries_of_list(self, part: Part, value: T) -> list[Entry]:
        self.build(part.name)
        editor = self.nested[part.name]
        editor.setting = self.setting_for(part.name, value)
        return under(part.title, editor.entries()) if isinstance(editor, Rows) else []

    def fields(self) -> list[Entry]:
        found = []
        for name in filter(self._is_shown, self.parts):
            if editor := self.nested.get(name):
                found += editor.fields()
            elif input := self.inputs.get(name):
                title = input.field.label
                found.append(Entry(("Go to", title), partial(self._go_to, input)))
                for index, (option, _) in enumerate(input.picker.options if isinstance(input, OptionInput) else ()):
                    found.append(Entry(("Set", title, option), partial(self._set, input, index)))
        return found

    def _go_to(self, input: Input) -> None:
        put_cursor_in(input)
        reveal_soon(self.cells[input.field.name])  # with its caption

    def _set(self, input: Input, index: int) -> None:
        assert isinstance(input, OptionInput)
        input.picker.choose(index)
        self._go_to(input)

    def _offer(self) -> None:
        assert self._more
        FindMenu(self, self.session, self.entries()).open_under(self._more)

    def ask_for(self, name: str) -> None:
        self._asked.add(name)
        if self.parts[name].start is not None:
            self._started.add(name)
        self.edited.emit()
        self._go_to(self.inputs[name])
