"""The controls that a dice tray is put together from."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.model.commands.fight import Answer
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import Question
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.secret_switch import secret_switch
from gm_companion.ui.widgets.controls import Picker, Stepper, column, play_button, row, tool_button
from gm_companion.ui.widgets.text import Line, label, literal

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.panel import Tray, TrayPage


class DiceEntry(QWidget):
    """The situation, and the faces of real dice. Left empty, the app rolls."""

    def __init__(self, session: Session, example: str) -> None:
        super().__init__()
        self.mod = Stepper("Situational modifier", -999, 999)
        self.faces = Line("Real dice", example, passing=True)
        self.secret = secret_switch(session)
        self.real = tool_button("Ask", None, "Always ask for real dice, instead of rolling when none are typed")
        self.real.setChecked(session.settings.flag("real-dice"))
        self.real.toggled.connect(partial(session.settings.set, "real-dice"))
        row(self.mod, self.faces, self.real, self.secret, on=self, spacing=3)

    def take_focus(self) -> None:
        self.activateWindow()
        self.faces.setFocus()
        self.faces.selectAll()

    def dice(self) -> tuple[int, ...]:
        typed = self.faces.typed().strip()
        return read_dice(typed) if typed else ()


class Prompts(QFrame):
    """The latest of what the rules leave to the GM. It waits without holding up play."""

    def __init__(self, tray: "Tray") -> None:
        super().__init__(tray)
        self.tray = tray
        self.question: Question | None = None
        self.setObjectName("prompt")
        self.title, self.text = label(role="heading", wrap=True), label(wrap=True)
        self.choice = Picker("Choice")
        self.go = play_button("Apply", self.apply, primary=True)
        self.buttons = row(self.go, play_button("Dismiss", self.dismiss))
        column(self.title, self.text, self.choice, self.buttons, on=self, margin=7, spacing=3)
        self.hide()

    def refresh(self) -> None:
        """Fills it in. The tray shows it, once it has found it a place."""
        scene = self.tray.session.scene
        prompts = scene.encounter.prompts
        self.question = question = scene.game.question(scene, prompts[-1]) if prompts else None
        if question:
            self.title.setText(question.title[:40] + (f"  (+{len(prompts) - 1} more)" if len(prompts) > 1 else ""))
            self.text.setText(question.text[:400])
            self.choice.offer([(name, index) for index, name in enumerate(question.choices)])
            self.choice.setVisible(len(question.choices) > 1)
            self.go.setVisible(bool(question.choices))
            self.go.setText(literal(question.choices[0][:24]) if len(question.choices) == 1 else "Apply")

    @property
    def wants_their_dice(self) -> bool:
        return self.question is not None and self.question.theirs

    def apply(self) -> None:
        def answer() -> Answer:
            return Answer(choice=self.choice.value() or 0, hold=True, dice=self.tray.entry.dice())

        roll = self.question.roll if self.question else ""
        if self.wants_their_dice and self.tray.is_asking_for(roll):
            self.tray.roll()
        elif self.wants_their_dice and not self.tray.entry.faces.typed().strip():
            self.tray.ask(answer, roll)
        else:
            self.tray.throw(answer, "" if self.wants_their_dice else roll)

    def dismiss(self) -> None:
        self.tray.session.run(Answer(choice=None))


class UnitPicker(Picker):
    """A unit of the open encounter, or one of the `others` that a page adds."""

    def __init__(self, page: "TrayPage", name: str, others: Sequence[tuple[str, int | str]] = ()) -> None:
        super().__init__(name)
        self.session = page.session
        self.others = others
        self.wanted: int | None = None
        self.activated.connect(page.refresh)
        self.activated.connect(self._select)

    def _select(self) -> None:
        if self.value() in self.session.scene.units:
            self.session.select(self.value())

    def follow_selection(self, rival: "UnitPicker | None" = None) -> None:
        """Takes the selected unit or, if that is of the other side, has the `rival` take it."""
        units = self.session.scene.units
        unit, own = units.get(self.session.selected), units.get(self.value())
        acting = units.get(self.session.scene.encounter.active)
        if rival and unit and acting and own is None and unit.side != acting.side:  # as the Act page has them
            self.wanted, rival.wanted = acting.id, unit.id
        elif unit and not (rival and rival.value() == unit.id):
            (rival if rival and own and unit.side != own.side else self).wanted = unit.id

    def chosen(self) -> Any:
        """Brings the list up to date, and returns the unit, if one is chosen."""
        scene = self.session.scene
        self.offer([*((scene.name(unit), id) for id, unit in scene.units.items()), *self.others], self.wanted)
        self.wanted = None
        return scene.units.get(self.value())


class TargetPicker(Picker):
    """The attacker's target, which is marked on the map. Picking one selects it, as clicking it anywhere does."""

    def __init__(self, page: "TrayPage") -> None:
        super().__init__("Target")
        self.page = page
        self.session = page.session
        self.attacker = 0
        self.activated.connect(self._picked)

    def _picked(self) -> None:
        target = self.value()
        self.aim_at(target)
        self.page.refresh()
        self.session.select(target)

    def aim_at(self, target: int) -> None:
        scene = self.session.scene
        if scene.standing(scene.units[target]):
            self.session.aims.choose(self.attacker, target)

    def offer_targets(self, attacker: Unit) -> None:
        scene, aims, self.attacker = self.session.scene, self.session.aims, attacker.id
        target = aims.target_of(scene, attacker)
        self.offer([(scene.name(other), other.id) for other in aims.candidates(scene, attacker)], target)
        self.session.aim(target)

    def select_next(self) -> None:
        units, target = self.session.scene.units, self.session.target
        if not target:
            raise Refusal("There is no target to choose just now.")
        if foes := [id for _, id in self.options if units[id].side != units[self.attacker].side]:
            self.session.select(foes[(foes.index(target) + 1) % len(foes)] if target in foes else foes[0])
