"""Changes or strikes out a step of the open fight, showing first what would come of that."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from gm_companion.amending import amendments
from gm_companion.amending.dials import Dial
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.amending.retelling import Retelling, Rewrite, Verdict, verdict_on
from gm_companion.amending.turning import turned
from gm_companion.console.readings import parse
from gm_companion.console.verbs import verbs_of
from gm_companion.model.command import look
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.model.scene import Scene
from gm_companion.storage.replay import Given
from gm_companion.storage.rows import Step
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.amend_dials import DialFields
from gm_companion.ui.dialogs.amend_dice import DiceFields
from gm_companion.ui.dialogs.amend_preview import AmendPreview
from gm_companion.ui.widgets.controls import Picker, column, row, scrolling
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


class _NoChange(Refusal):
    """There is nothing to confirm yet, and nothing is wrong."""


class _Form(QWidget):
    """The dials of one step, then its dice, and a typed line for whatever they cannot say."""

    def __init__(self, step: Step, changed: Callable[[], object]) -> None:
        super().__init__()
        self.step = step
        self.dials = DialFields(changed)
        self._own_dials: list[Dial] = []  # those of the step as it was made
        self.dice = DiceFields(changed)
        self.line = Line("Typed line instead", "The line that this step should have been")
        self.line.textEdited.connect(changed)
        column(self.dials, self.dice, row(caption("Typed line instead", self.line), self.line), on=self, margin=0)

    @property
    def fields(self) -> list[Picker | Line]:
        return [*self.dials.inputs, *(field.line for field in self.dice.fields.values()), self.line]

    def show_step(self, verdict: Verdict | None, scene: Scene) -> None:
        """Without a verdict the step cannot happen, and so makes no rolls."""
        if verdict:
            self.dials.show_dials(
                [*(each for each in self._own_dials if each.command not in verdict.lapsed), *verdict.dials]
            )
        else:
            self.dials.show_dials(self._own_dials)
        self.dice.show_rolls(verdict.rolls if verdict else (), scene)
        for field, following in pairwise(self.fields):
            self.setTabOrder(field, following)

    def read(self, commands: Sequence[Given]) -> list[Given]:
        typed = self.line.text().strip()
        changed, self._own_dials, problem = turned(commands, self.dials.settings)
        self.dials.setEnabled(not typed)
        if not typed:
            if problem:
                raise Refusal(problem)
            return changed
        was = commands[0].command
        scene = look(commands[0].state, was.at)
        command = parse(typed, scene, verbs_of(scene.game), in_window=True)
        return amendments.in_place_of_first(commands, replace(command, secret=command.secret or was.secret))


def _is_same(step: Step, other: Step | None) -> bool:
    return other is not None and (step.id, step.commands) == (other.id, other.commands)


class AmendDialog(Dialog):
    usual_height = 680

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
        self.form: _Form | None = None
        body = QWidget()
        self._form_place = column(on=body, margin=0)
        self._form_area = scrolling(body)
        self.override = QCheckBox("Override the rules")
        self.override.hide()
        self.preview = AmendPreview()
        self._list_steps(step or max(history.steps, default=0))
        for signal in (self.step.activated, self.way.activated, self.override.clicked, session.changed):
            signal.connect(self._soon)
        choice = row(self.way, self.step)
        choice.setStretch(0, 1)
        choice.setStretch(1, 3)
        items = (choice, self._form_area, row(self.override, None), self.preview, label(_HOW, "dim", wrap=True))
        self.present(*items, go="Amend", width=860)
        self._items.setStretchFactor(self._form_area, 100)
        self._items.setStretchFactor(self.preview, 1)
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
            step = self.history.steps.get(self.step.value())
            self.preview.show_as_it_is(campaign, step, self._obstacle, is_a_fault=not isinstance(refusal, _NoChange))
            return
        self.preview.show_retelling(campaign, self.retelling)

    def _catch_up(self) -> None:
        """Play goes on behind the dialog. If its step has been undone, another must not be taken for it."""
        was = self.history.steps.get(self.step.value())
        self.history = History(self.session.campaign)
        self._list_steps()
        now = self.history.steps.get(self.step.value())
        if was and not _is_same(was, now):
            self.way.offer(_WAYS, "change")

    def _retold(self) -> Retelling:
        number, way = self.step.value() or 0, self.way.value()
        self._form_area.setVisible(way == "change")
        if way != "change":
            self.override.hide()
            return (amendments.strike if way == "strike" else amendments.undo_to)(self.history, number, self._dice)
        try:
            commands = self.history.commands_of(number)
        except Refusal:
            self._drop_form()
            raise
        form = self._form_for(self.history.need(number))
        try:
            changed = self._forced(form.read(commands))
            rewrite = Rewrite(changed, form.dice.typed, form.dials.settings)
            form.show_step(*verdict_on(self.history, number, rewrite, self._dice))
        except Refusal:
            form.show_step(None, self.session.scene)
            raise
        finally:
            self._fit_form()
        if changed == commands and not form.dice.typed:
            raise _NoChange("Change something, and what would come out differently is shown before anything is done.")
        return amendments.change(self.history, number, changed, self._dice, form.dice.typed, form.dials.settings)

    def _fit_form(self) -> None:
        """It takes no more room than it needs, and scrolls before the preview gets too small to read."""
        assert self.form
        for layout in self.form.findChildren(QLayout):
            layout.invalidate()
        self._form_area.setMaximumHeight(self.form.sizeHint().height() + 2)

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
        self._form_area.setMaximumHeight(0)
        self.override.setChecked(False)
        self.override.hide()

    def _form_for(self, step: Step) -> _Form:
        if self.form is None or not _is_same(step, self.form.step):
            self._drop_form()
            self.form = _Form(step, self._soon)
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
