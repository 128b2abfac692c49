"""Changes or strikes out a step of the open fight, showing first what would come of that."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gm_companion.amending import amendments
from gm_companion.amending.dials import Dial, dials_of, turned
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.amending.retelling import Retelling, Rewrite, rolls_of
from gm_companion.console.readings import parse
from gm_companion.console.verbs import verbs_of
from gm_companion.model.command import look
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.storage.replay import Given
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.amend_dice import DiceFields
from gm_companion.ui.dialogs.amend_preview import AmendPreview
from gm_companion.ui.widgets.controls import Picker, column, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import caption, label
from gm_companion.ui.widgets.text_fields import Line

Way = Literal["change", "strike", "undo"]
_WAYS: Sequence[tuple[str, Way]] = (("Change", "change"), ("Strike out", "strike"), ("Undo to here", "undo"))
_HOW = "Later steps keep their dice. Notes and preparation are untouched. One Undo takes all of it back."
_PAUSE = 150  # milliseconds after a key or an action, since a long fight takes more than a frame to play again


def show(session: Session, step: int = 0, way: Way = "change") -> None:
    """With no `step`, it opens on the latest. Only one is open at a time."""
    session.host.flush()
    history = History(session.campaign)
    for earlier in session.host.window().findChildren(AmendDialog):
        earlier.reject()
    AmendDialog(session, history, step, way)


class _Dials(QWidget):
    """The inputs for one step, two to a row, then its dice, and a typed line for whatever they cannot say."""

    def __init__(self, step: int, dials: Sequence[Dial], changed: Callable[[], object]) -> None:
        super().__init__()
        self.step = step
        self.dials = dials
        self.inputs = [self._input(dial, changed) for dial in self.dials]
        self.dice = DiceFields(changed)
        self.line = Line("Typed line instead", "The line that this step should have been")
        self.line.textEdited.connect(changed)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (dial, input) in enumerate(zip(self.dials, self.inputs, strict=True)):
            line, side = divmod(place, 2)
            grid.addWidget(caption(brief(dial.label, 36), input), line, 2 * side)
            grid.addWidget(input, line, 2 * side + 1)
        grid.addWidget(self.dice, grid.rowCount(), 0, 1, 4)
        below = grid.rowCount()
        grid.addWidget(caption("Typed line instead", self.line), below, 0)
        grid.addWidget(self.line, below, 1, 1, 3)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(3, 1)

    @property
    def fields(self) -> list[Picker | Line]:
        return [*self.inputs, *(field.line for field in self.dice.fields.values()), self.line]

    def keep_tab_order(self) -> None:
        for field, following in pairwise(self.fields):
            self.setTabOrder(field, following)

    def _input(self, dial: Dial, changed: Callable[[], object]) -> Picker | Line:
        if dial.options:
            picker = Picker(dial.label)
            picker.offer(dial.options, dial.value)
            picker.activated.connect(changed)
            return picker
        line = Line(dial.label)
        line.typed_over = True
        line.setText(dial.value)
        line.textEdited.connect(changed)
        return line

    def read(self, commands: Sequence[Given], dials: Sequence[Dial]) -> list[Given]:
        typed = self.line.text().strip()
        for input in self.inputs:
            input.setEnabled(not typed)
        if not typed:
            values = [each.value() if isinstance(each, Picker) else each.text() for each in self.inputs]
            return turned(commands, dials, values)
        was = commands[0].command
        scene = look(commands[0].state, was.at)
        command = parse(typed, scene, verbs_of(scene.game), in_window=True)
        return amendments.in_place_of_first(commands, replace(command, secret=command.secret or was.secret))

    def suits(self, step: int, dials: Sequence[Dial]) -> bool:
        """Whether it would be made just the same again, so that what has been set in it can stay."""
        return step == self.step and list(map(_look_of, dials)) == list(map(_look_of, self.dials))


def _look_of(dial: Dial) -> object:
    return dial.label, dial.value, dial.options


class AmendDialog(Dialog):
    usual_height = 580

    def __init__(self, session: Session, history: History, step: int, way: Way) -> None:
        super().__init__(session.host.window(), "Amend the Past")
        self.session = session
        self.history = history
        self.retelling: Retelling | None = None  # what the preview shows
        self._obstacle = ""  # or why it shows none
        self._dice = FreshDice(session.campaign.chance)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._look_again)
        self.step = Picker("Step")
        self.way = Picker("What to do")
        self.way.offer(_WAYS, way)
        self.form: _Dials | None = None
        self._form_place = column()
        self.override = QCheckBox("Override the rules")
        self.override.hide()
        self.preview = AmendPreview()
        self._list_steps(step or max(history.steps, default=0))
        for signal in (self.step.activated, self.way.activated, self.override.clicked, session.changed):
            signal.connect(self._soon)
        choice = row(self.way, self.step)
        choice.setStretch(0, 1)
        choice.setStretch(1, 3)
        items = (choice, self._form_place, row(self.override, None), self.preview, label(_HOW, "dim", wrap=True))
        self.present(*items, go="Amend", width=720)
        self._look_again()
        if step and self.form and way == "change":
            self.form.fields[0].setFocus()

    def _list_steps(self, chosen: int | None = None) -> None:
        numbers = reversed(self.history.steps)
        self.step.offer([(f"{number}. {self.history.in_words(number)}", number) for number in numbers], chosen)

    def _soon(self) -> None:
        self._pause.start()

    def _look_again(self) -> None:
        self._pause.stop()
        self.retelling = None
        self.refuse("")
        self.session.guarded(self._preview)
        dropped = len(self.retelling.dropped) if self.retelling else 0
        verb = {"change": "Amend", "strike": "Strike out", "undo": "Undo to here"}[self.way.value()]
        self.go.setText(f"{verb}, and drop {dropped}" if dropped else verb)

    def _preview(self) -> None:
        campaign = self.session.campaign
        try:
            if (self.history.campaign, self.history.revision) != (campaign, campaign.file.revision):
                self._catch_up()
            self.retelling = self._retold()
        except Refusal as refusal:
            if isinstance(refusal, RuleRefusal):
                self.override.show()
            self._obstacle = str(refusal)
            self.preview.show_as_it_is(campaign, self.history.steps.get(self.step.value()), self._obstacle)
            return
        self.preview.show_retelling(campaign, self.retelling)

    def _catch_up(self) -> None:
        """Play goes on behind the dialog. If its step has been undone, another must not be taken for it."""
        was = self.history.steps.get(self.step.value())
        self.history = History(self.session.campaign)
        self._list_steps()
        now = self.history.steps.get(self.step.value())
        if was and (now is None or (now.id, now.commands) != (was.id, was.commands)):
            self.way.offer(_WAYS, "change")

    def _retold(self) -> Retelling:
        number, way = self.step.value() or 0, self.way.value()
        if self.form:
            self.form.setVisible(way == "change")
        if way != "change":
            self.override.hide()
            return (amendments.strike if way == "strike" else amendments.undo_to)(self.history, number, self._dice)
        try:
            commands = self.history.commands_of(number)
        except Refusal:
            self._drop_form()
            raise
        dials = dials_of(commands)
        form = self._form_for(number, dials)
        try:
            changed = self._forced(form.read(commands, dials))
            rolls, scene = rolls_of(self.history, number, Rewrite(changed, form.dice.typed), self._dice)
        except Refusal:  # a step that cannot happen makes no rolls
            form.dice.clear()
            raise
        form.dice.show_rolls(rolls, scene)
        form.keep_tab_order()
        if changed == commands and not form.dice.typed:
            raise Refusal("Change something, and what would come out differently is shown before anything is done.")
        return amendments.change(self.history, number, changed, self._dice, form.dice.typed)

    def _forced(self, commands: list[Given]) -> list[Given]:
        if not self.override.isChecked():
            return commands
        self.override.show()
        first, *rest = commands
        return [first._replace(command=replace(first.command, force=True)), *rest]

    def _drop_form(self) -> None:
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        self.form = None
        self.override.setChecked(False)
        self.override.hide()

    def _form_for(self, step: int, dials: Sequence[Dial]) -> _Dials:
        if self.form is None or not self.form.suits(step, dials):
            self._drop_form()
            self.form = _Dials(step, dials, self._soon)
            self._form_place.addWidget(self.form)
            self.form.show()
        return self.form

    def submit(self) -> None:
        self.session.host.flush()
        if self._pause.isActive() or self.history.revision != self.session.campaign.file.revision:
            seen = self._losses()
            self._look_again()
            if self._losses() - seen:  # nothing goes before the GM has been shown that it would
                return
        retelling = self.retelling
        if retelling is None:
            self.refuse(self._obstacle)
        elif self.session.guarded(lambda: amendments.confirm(self.session.campaign, retelling)):
            self._pause.stop()
            self.accept()

    def _losses(self) -> set[int]:
        verdicts = self.retelling.verdicts if self.retelling else ()
        return {verdict.step.id for verdict in verdicts if verdict.now is None}
