"""The controls that a dice tray is put together from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.command import Command
from gm_companion.model.commands.party import SetPartyDice
from gm_companion.model.dice.faces import read_typed
from gm_companion.model.records import PARTY, Character, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.secret_switch import secret_switch
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, Stepper, is_enter, row, toggle_button
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.page import TrayPage

C = TypeVar("C", bound=Command)

_MOST_MODIFIER = 999


def modifier_stepper(name: str) -> Stepper:
    return Stepper(name, -_MOST_MODIFIER, _MOST_MODIFIER)


class DiceLine(Line):
    """An Enter that is held down rolls once, and not each roll that follows."""

    def __init__(self, name: str) -> None:
        super().__init__(name, passing=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (is_enter(event) and event.isAutoRepeat()):
            super().keyPressEvent(event)


class DiceEntry(QWidget):
    """The situation, real dice for the next roll whoever's it is, and who rolls for the party."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.mod = modifier_stepper("Situational modifier")
        self.faces = DiceLine("Real dice")
        self.faces.setToolTip(
            tip(
                "Real dice for the next roll, whoever's it is: the faces in the order rolled, such as 5 4.",
                "A total that is called out, modifier included, is =14, and 14d if it was a double.",
                "A number by itself is the face of one die, or the total of several.",
            )
        )
        self.secret = secret_switch(session)
        self.own_dice = toggle_button("Own dice", "The party rolls its own dice, and the tray asks for them")
        self.own_dice.clicked.connect(self.switch_party)
        self.asks_all = False
        self.ask_all(on=False)
        row(self.mod, self.faces, self.own_dice, self.secret, on=self, spacing=3)

    def refresh(self) -> None:
        self.mod.setFixedWidth(theme.now.px(54))
        self.own_dice.setText("Own dice" if theme.now.size <= 100 else "Own")  # large text leaves the field no room
        self.own_dice.setChecked(self.session.scene.campaign.party_rolls_at_table)

    def switch_party(self) -> None:
        session = self.session
        at_table = not session.scene.campaign.party_rolls_at_table
        if session.run(SetPartyDice(at_table)) and at_table and not session.campaign.state.of(Character, PARTY):
            session.say("Nobody is in the party yet. Whoever joins it will roll their own dice.")
        self.refresh()

    def ask_all(self, *, on: bool) -> None:
        """Whether the next roll asks for each unit's dice by name."""
        self.asks_all = on
        self.faces.setPlaceholderText("Will ask" if on else "Real dice")

    def take_focus(self) -> None:
        self.activateWindow()
        self.faces.setFocus()
        self.faces.selectAll()

    def has_dice(self) -> bool:
        return bool(self.faces.typed().strip())

    def given_to(self, command: C) -> C:
        dice, called = read_typed(self.faces.typed())
        return replace(command, dice=dice, called=called, asks_all=command.asks_all or self.asks_all)

    def clear(self) -> None:
        self.faces.setText("")
        self.ask_all(on=False)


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
