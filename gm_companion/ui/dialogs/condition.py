"""The selected unit's conditions: those that it bears, and giving it another."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from gm_companion.model import conditions
from gm_companion.model.command import look
from gm_companion.model.commands.units import SetCondition
from gm_companion.model.names import brief, fold
from gm_companion.model.records import Condition, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.ui.dialogs.base import Dialog
from gm_companion.ui.widgets.choices import Choices, Look
from gm_companion.ui.widgets.controls import Picker, Stepper, row, tool_button
from gm_companion.ui.widgets.text import Line, label
from gm_companion.ui.window import Window


class ConditionDialog(Dialog):
    def __init__(self, window: Window) -> None:
        self.session = session = window.session
        scene, unit = session.selection()
        super().__init__(window, f"Conditions of {brief(scene.name(unit))}")
        self.unit, self.at = unit.id, scene.encounter.id
        self.known = conditions.known(scene)
        self.borne, self.ready = Choices(), Choices()
        self.name = Line("Condition", "Any name")
        self.name.textChanged.connect(self._named)
        self.ends, self.anchor, self.modifier = Picker("Lasts"), Picker("Whose"), Picker("What it changes")
        turn = f"until the next {session.game.turn_word} of"
        self.ends.offer(
            [
                ("until the fight ends", "fight"),
                ("for some rounds", "rounds"),
                (turn, "breath"),
                ("until lifted", "lifted"),
            ]
        )
        self.ends.currentIndexChanged.connect(self._show_duration)
        self.anchor.offer([(scene.name(other), id) for id, other in scene.units.items()], unit.id)
        self.modifier.offer([("nothing more", ""), *((name, key) for key, name in session.game.modifiers.items())])
        self.rounds = Stepper("Rounds", 1, 999, 1)
        self._modifier = ""
        self.amount = Stepper("By how much", value=session.game.usual_penalty)
        self.modifier.currentIndexChanged.connect(self._show_amount)
        self.secret = tool_button("Secret", None, "Keep it from the players")
        self.ready.offer(
            [(Look(name, each.law), partial(self.name.setText, name)) for name, each in list(self.known.items())[:12]]
        )
        form = QFormLayout()
        form.addRow(label("Name", "dim"), row(self.name, self.secret))
        form.addRow(label("Lasts", "dim"), row(self.ends, self.rounds, self.anchor))
        form.addRow(label("Changes", "dim"), row(self.modifier, self.amount))
        self.heading = label("Bears now (press one to lift it)", "heading")
        session.changed.connect(self._refresh)
        self.present(self.heading, self.borne, label("Give", "heading"), self.ready, form, go="Give", width=460)
        self._refresh()
        self._show_duration()
        self._show_amount()
        self.name.setFocus()

    def _refresh(self) -> None:
        state = self.session.table.state
        if self.unit not in state.of(Unit, self.at):
            self.reject()
            return
        scene = look(state, self.at)
        self.borne.offer(
            [
                (
                    Look(each.name, conditions.duration(scene, each), "×", tip=each.law),
                    partial(self.session.run, SetCondition(self.unit, each.name, on=False, at=self.at)),
                )
                for each in conditions.borne(scene, scene.units[self.unit])
            ]
        )
        self.heading.setVisible(bool(self.borne.choices))

    def _named(self, name: str) -> None:
        known: Condition | None = next(
            (each for each in self.known.values() if fold(each.name) == fold(name[:600])), None
        )
        if known:
            self.ends.offer(self.ends.options, known.ends)
            self.rounds.setValue(known.rounds)
            self._show_duration()

    def _show_duration(self) -> None:
        self.rounds.setVisible(self.ends.value() == "rounds")
        self.anchor.setVisible(self.ends.value() == "breath")

    def _show_amount(self) -> None:
        game = self.session.game
        if self.modifier.value() != self._modifier:
            self._modifier = self.modifier.value()
            self.amount.setValue(1 if self._modifier in game.tallies else game.usual_penalty)
        self.amount.setVisible(self.modifier.value() not in ("", *game.switches))

    def submit(self) -> None:
        ends, modifier = self.ends.value(), self.modifier.value()
        amount = 1 if modifier in self.session.game.switches else self.amount.value()
        done = self.session.attempt(
            SetCondition(
                self.unit,
                self.name.typed(),
                ends=ends,
                rounds=self.rounds.value() if ends == "rounds" else 0,
                anchor=self.anchor.value() if ends == "breath" else 0,
                modifiers={modifier: amount} if modifier else {},
                secret=self.secret.isChecked(),
                at=self.at,
            )
        )
        if isinstance(done, Refusal):
            self.refuse(str(done))
        else:
            self.accept()
