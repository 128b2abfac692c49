"""The controls that a dice tray is put together from."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gm_companion.model.dice.faces import read_dice
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.secret_switch import secret_switch
from gm_companion.ui.widgets.controls import Picker, Stepper, row, toggle_button
from gm_companion.ui.widgets.text_fields import Line

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.page import TrayPage

_MOST_MODIFIER = 999


def modifier_stepper(name: str) -> Stepper:
    return Stepper(name, -_MOST_MODIFIER, _MOST_MODIFIER)


class DiceEntry(QWidget):
    """The situation, and the faces of real dice. Left empty, the app rolls."""

    def __init__(self, session: Session, example: str) -> None:
        super().__init__()
        self.mod = modifier_stepper("Situational modifier")
        self.faces = Line("Real dice", example, passing=True)
        self.secret = secret_switch(session)
        self.real = toggle_button("Ask", "Always ask for real dice, instead of rolling when none are typed")
        self.real.setChecked(session.settings.flag("real-dice"))
        self.real.toggled.connect(partial(session.settings.set, "real-dice"))
        row(self.mod, self.faces, self.real, self.secret, on=self, spacing=3)

    def take_focus(self) -> None:
        self.activateWindow()
        self.faces.setFocus()
        self.faces.selectAll()

    def has_dice(self) -> bool:
        return bool(self.faces.typed().strip())

    def dice(self) -> tuple[int, ...]:
        typed = self.faces.typed().strip()
        return read_dice(typed) if typed else ()


class UnitPicker(Picker):
    """A unit of the open encounter, or one of the `others` that a page adds."""

    def __init__(self, page: "TrayPage", name: str, others: Sequence[tuple[str, int | str]] = ()) -> None:
        super().__init__(name)
        self.session = page.session
        self.others = others
        self.wanted: int | None = None  # to be chosen when the list is next brought up to date
        self.activated.connect(page.refresh)
        self.activated.connect(self._select)

    def _select(self) -> None:
        if self.value() in self.session.scene.units:
            self.session.select(self.value())

    def follow_selection(self, rival: "UnitPicker | None" = None) -> None:
        """Takes the selected unit. In an opposed check, the `rival` picker takes it if it is of the other side."""
        scene = self.session.scene
        selected = scene.units.get(self.session.selected)
        if selected is None:
            return
        if rival is None:
            self.wanted = selected.id
            return
        own = scene.units.get(self.value())
        acting = scene.units.get(scene.encounter.active)
        if own is None and acting and selected.side != acting.side:  # begin with the attacker and its target
            self.wanted = acting.id
            rival.wanted = selected.id
        elif rival.value() == selected.id:
            return
        elif own and selected.side != own.side:
            rival.wanted = selected.id
        else:
            self.wanted = selected.id

    def chosen(self) -> Unit | None:
        """Brings the list up to date, and returns the unit, if one is chosen."""
        scene = self.session.scene
        units = [(scene.name(unit), id) for id, unit in scene.units.items()]
        self.offer([*units, *self.others], self.wanted)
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
        scene = self.session.scene
        aims = self.session.aims
        self.attacker = attacker.id
        target = aims.target_of(scene, attacker)
        self.offer([(scene.name(other), other.id) for other in aims.candidates(scene, attacker)], target)
        self.session.aim(target)

    def select_next(self) -> None:
        """Selects the attacker's next foe in the list, going round to the first."""
        units = self.session.scene.units
        target = self.session.target
        if not target:
            raise Refusal("There is no target to choose just now.")
        foes = [id for _, id in self.options if units[id].side != units[self.attacker].side]
        if target in foes:
            self.session.select(foes[(foes.index(target) + 1) % len(foes)])
        elif foes:
            self.session.select(foes[0])
