"""Edits a weapon, equipment, an aspect, a psionic ability or a stimulant."""

from collections.abc import Callable, Collection

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.repertoire import named
from gm_companion.model.abilities.shapes import Shape
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, KINDS, Gear, Mode, Strike
from gm_companion.model.exigency.repertoire import as_part_of
from gm_companion.model.exigency.weapons import read_strike, strike_text
from gm_companion.model.fields import Field, Form, Label, Tags, Whole, one_of
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.effects import RowEffects
from gm_companion.ui.forms.abilities.gear_tabs import GearTabs
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import RecordForm, across, choice
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.widgets.controls import column

_SIZE = Whole(0)
_DAMAGE_HELP = "Damage, such as 7, 2d6+1 or 1d8+STR."
_ATTACK = "Attack"
_QUANTITY_HELP = "For something that is used up: how many come at once. Each use spends one. Left empty, it lasts."
_AMMUNITION_HELP = "A counter of which each attack spends one. Make it under Counters."
_PIERCE_HELP = "Armour that it ignores."


class Damage(Label, frozen=True):
    def read(self, text: str, name: str, scene: Scene) -> Strike | None:  # type: ignore[override]
        return None if self.optional and not text.strip() else read_strike(text, name)

    def show(self, value: Strike | None, scene: Scene) -> str:
        return strike_text(value) if value else ""


def _pierce(weapon: Gear, mode: Mode) -> int:
    strike = weapon.strikes().get(mode)
    return strike.pierce if strike else 0


def _with_strike(weapon: Gear, mode: Mode, strike: Strike | None) -> Gear:
    return replace(weapon, single=strike) if mode == "single" else replace(weapon, double=strike)


def _damage_field(mode: Mode) -> Field[Fight, Gear]:
    def put(fight: Fight, weapon: Gear, strike: Strike | None) -> Gear:
        if strike:
            strike = replace(strike, pierce=_pierce(weapon, mode))
        return _with_strike(weapon, mode, strike)

    return Field(
        name=mode,
        label=f"{mode.title()} action",
        form=Damage(optional=mode == "double"),
        get=lambda fight, weapon: weapon.strikes().get(mode),
        put=put,
    )


def _pierce_field(mode: Mode) -> Field[Fight, Gear]:
    def put(fight: Fight, weapon: Gear, pierce: int) -> Gear:
        if strike := weapon.strikes().get(mode):
            return _with_strike(weapon, mode, replace(strike, pierce=pierce))
        if pierce:
            raise Refusal("Piercing needs damage to go with it.")
        return weapon

    return Field(
        name=f"{mode}-pierce",
        label=f"{mode.title()} piercing",
        form=_SIZE,
        get=lambda fight, weapon: _pierce(weapon, mode),
        put=put,
    )


# Gear that lasts shows no number, since 0 would read as none left.
_QUANTITY: Field[Fight, Gear] = Field(
    name="quantity",
    label="Quantity",
    form=Whole(0, optional=True),
    get=lambda fight, gear: gear.quantity or None,
    put=lambda fight, gear, quantity: replace(gear, quantity=quantity or 0),
)


def _is_used_up(gear: Gear, shape: Shape | None = None) -> bool:
    """As a rule. A weapon or a power that has the shape of a grenade outlasts its use."""
    return gear.kind == "stimulant" or (gear.kind == "equipment" and shape is not None and shape.used_up)


class GearForm(RecordForm[Gear]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self._lent_names: set[str] = set()  # what the gear was called when an ability was named for it
        kinds = choice({title: kind for kind, title in KINDS.items()})
        head = across(
            self.input("name", "Name", Label()),
            self.input("kind", "Kind", kinds),
            self.cell(_QUANTITY, _QUANTITY_HELP),
            self.input("tags", "Tags", Tags(), "Such as fire, for an immunity or a bonus to name."),
            shares=(4, 3, 3, 3),
        )
        shared = set(self.cells)
        attack = self._attack_page(session)
        self._weapons_own = set(self.cells) - shared
        notes = QWidget()
        column(self.input("scent", "Description", Form()), self.input("law", "GM notes", Form()), on=notes)
        self.tabs = GearTabs(self, before=[(_ATTACK, attack)], after=[("Notes", notes)])
        column(head, self.tabs, on=self, spacing=8).setStretch(1, 1)
        self.tabs.abilities.prepare = self._named_for_gear
        self.edited.connect(self._show_pages)
        self._shape: Shape | None = None  # that its first ability was begun from
        self._was_used_up = False
        self.tabs.abilities.as_played = lambda ability: as_part_of(self.own_draft(), ability)
        self.tabs.abilities.begun.connect(self._note_shape)
        self.inputs["kind"].edited.connect(self._start_count)
        for name in ("name", "kind", "quantity", "tags"):
            self.inputs[name].edited.connect(self.tabs.abilities.reword)
        quantity = self.inputs["quantity"]
        assert isinstance(quantity, LineInput)
        quantity.line.setPlaceholderText("Never used up")
        quantity.line.editingFinished.connect(self.tabs.abilities.reword)  # even if it is put back as it was

    def _note_shape(self, shape: Shape) -> None:
        self._shape = shape
        self._start_count()

    def _start_count(self) -> None:
        """What has become something that is used up starts at one, unless the GM then says otherwise."""
        gear = self.own_draft()
        was_used_up, self._was_used_up = self._was_used_up, _is_used_up(gear, self._shape)
        if self._was_used_up and not (was_used_up or gear.quantity):
            self.record = replace(self.record, quantity=1)
            self.inputs["quantity"].show_value("1", self.session.scene, afresh=True)
            self.edited.emit()

    def _named_for_gear(self, ability: Ability) -> Ability:
        """Most gear does one thing, which is best known by the gear's own name. A weapon's own is its attack."""
        is_its_purpose = not self.tabs.abilities.all and self.chosen("kind") != "weapon"
        name = self.inputs["name"].text().strip()
        if not (is_its_purpose and name):
            return ability
        self._lent_names.add(name)
        return named(ability, name)

    def _attack_page(self, session: Session[Fight]) -> QWidget:
        skilled = [name for name, each in session.scene.specialities().items() if not each.save]
        rolled = one_of(*skilled, *ATTRIBUTES)
        harms = choice({"The body (HP)": False, "The mind (MP)": True})
        page = QWidget()
        column(
            across(
                self.input(
                    "speciality", "Speciality", rolled, "What the attacker rolls. Its rank is added to the damage."
                ),
                self.input("opposed_by", "Opposed by", rolled, "What the target rolls."),
                self.input(
                    "mind", "Harms", harms, "Armour and Resistance guard the body; Psi Defence and Resolve, the mind."
                ),
            ),
            across(
                self.cell(_damage_field("single"), _DAMAGE_HELP),
                self.cell(_pierce_field("single"), _PIERCE_HELP),
                self.cell(_damage_field("double"), f"{_DAMAGE_HELP} Left empty, there is none."),
                self.cell(_pierce_field("double"), _PIERCE_HELP),
            ),
            across(
                self.input("accuracy", "Accuracy", Whole(), "Added to the attack check."),
                self.input(
                    "critical_range", "Wider critical range", _SIZE, "More faces on which it is a critical success."
                ),
                self.input(
                    "critical_bonus", "Extra critical bonus", _SIZE, "Added to the total of a critical success."
                ),
                self.input("ammunition", "Ammunition", Label(optional=True), _AMMUNITION_HELP),
            ),
            self.nest("effects", RowEffects(session, "On a hit, unless the target saves")),
            on=page,
            spacing=8,
        )
        return page

    def needless(self) -> Collection[str]:
        return () if self.chosen("kind") == "weapon" else self._weapons_own

    def _show_pages(self) -> None:
        self.tabs.setTabVisible(self.tabs.indexOf(self.tabs.pages[_ATTACK]), self.chosen("kind") == "weapon")

    def _display(self, value: Gear) -> None:
        super()._display(value)
        self._was_used_up = _is_used_up(value, self._shape)
        self._show_pages()

    def _tidied(self, made: Gear) -> Gear:
        """An ability that goes by its gear's name goes on doing so."""
        its_names = {self.record.name, *self._lent_names}
        renamed = (named(each, made.name) if each.name in its_names else each for each in made.abilities)
        return replace(made, abilities=tuple(renamed))


class GearDialog(DraftDialog[Gear]):
    def __init__(
        self, parent: QWidget, session: Session[Fight], gear: Gear | None, save: Callable[[Gear], Refusal | None]
    ) -> None:
        """Gear with no name is a blank of its kind."""
        noun = KINDS[gear.kind] if gear else "Gear"
        gear = gear or Gear()
        is_new = not gear.name
        title = f"New {noun.title()}" if is_new else f"Edit {brief(gear.name)}"
        if is_new:
            gear = replace(gear, name=f"New {noun.lower()}", quantity=1 if _is_used_up(gear) else 0)
        super().__init__(parent, title, GearForm(session), gear, save, new=is_new)
        self.open_with(width=900, height=660)
