"""Edits a weapon."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Mode, Strike, Weapon
from gm_companion.model.exigency.weapons import read_strike, strike_text
from gm_companion.model.fields import Field, Form, Label, Whole, one_of
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.condition_form import conditions_editor
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import RecordForm, across, choice
from gm_companion.ui.widgets.controls import column

_SIZE = Whole(0)
_DAMAGE_HELP = "Damage, such as 7, 2d6+1 or 1d8+STR."
_PIERCE_HELP = "Armour that it ignores."


class Damage(Label, frozen=True):
    def read(self, text: str, name: str, scene: Scene) -> Strike | None:  # type: ignore[override]
        return None if self.optional and not text.strip() else read_strike(text, name)

    def show(self, value: Strike | None, scene: Scene) -> str:
        return strike_text(value) if value else ""


def _pierce(weapon: Weapon, mode: Mode) -> int:
    strike = weapon.strikes().get(mode)
    return strike.pierce if strike else 0


def _with_strike(weapon: Weapon, mode: Mode, strike: Strike | None) -> Weapon:
    return replace(weapon, single=strike) if mode == "single" else replace(weapon, double=strike)


def _damage_field(mode: Mode) -> Field[Fight, Weapon]:
    def put(fight: Fight, weapon: Weapon, strike: Strike | None) -> Weapon:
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


def _pierce_field(mode: Mode) -> Field[Fight, Weapon]:
    def put(fight: Fight, weapon: Weapon, pierce: int) -> Weapon:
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


class WeaponForm(RecordForm[Weapon]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        skilled = [name for name, each in session.scene.specialities().items() if not each.save]
        rolled = one_of(*skilled, *ATTRIBUTES)
        harms = choice({"The body (HP)": False, "The mind (MP)": True})
        column(
            across(
                self.input("name", "Name", Label()),
                self.input(
                    "mind", "Harms", harms, "Armour and Resistance guard the body; Psi Defence and Resolve, the mind."
                ),
                shares=(2, 1),
            ),
            across(
                self.input(
                    "speciality", "Speciality", rolled, "What the attacker rolls. Its rank is added to the damage."
                ),
                self.input("opposed_by", "Opposed by", rolled, "What the target rolls."),
            ),
            across(
                self.cell(_damage_field("single"), _DAMAGE_HELP),
                self.cell(_pierce_field("single"), _PIERCE_HELP),
                self.cell(_damage_field("double"), f"{_DAMAGE_HELP} Left empty, there is none."),
                self.cell(_pierce_field("double"), _PIERCE_HELP),
                shares=(3, 2, 3, 2),
            ),
            across(
                self.input("accuracy", "Accuracy", Whole(), "Added to the attack check."),
                self.input(
                    "critical_range", "Wider critical range", _SIZE, "More faces on which it is a critical success."
                ),
                self.input(
                    "critical_bonus", "Extra critical bonus", _SIZE, "Added to the total of a critical success."
                ),
            ),
            across(self.input("scent", "Description", Form()), self.input("law", "GM notes", Form())),
            self.nest("effects", conditions_editor(session, "Side effects, unless the target saves")),
            None,
            on=self,
            spacing=8,
        )


class GearDialog(DraftDialog[Weapon]):
    def __init__(
        self, parent: QWidget, session: Session[Fight], gear: Weapon | None, save: Callable[[Weapon], Refusal | None]
    ) -> None:
        title = f"Edit {brief(gear.name)}" if gear else "New Weapon"
        super().__init__(parent, title, WeaponForm(session), gear or Weapon("New weapon"), save, new=gear is None)
        self.open_with(width=640, height=660)
