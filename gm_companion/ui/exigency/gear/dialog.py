"""Edits a weapon."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Strike, Weapon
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


class Damage(Label, frozen=True):
    def read(self, text: str, key: str, scene: Scene) -> Strike | None:  # type: ignore[override]
        return None if self.optional and not text.strip() else read_strike(text, key)

    def show(self, value: Strike | None, scene: Scene) -> str:
        return strike_text(value) if value else ""


def _strike_fields(name: str) -> tuple[Field, Field]:
    """The damage and the piercing of the single or the double action."""

    def pierce(scene: Scene, weapon: Weapon) -> int:
        return (getattr(weapon, name) or Strike()).pierce

    def set_damage(scene: Scene, weapon: Weapon, strike: Strike | None) -> Weapon:
        return replace(weapon, **{name: strike and replace(strike, pierce=pierce(scene, weapon))})

    def set_pierce(scene: Scene, weapon: Weapon, amount: int) -> Weapon:
        if strike := getattr(weapon, name):
            return replace(weapon, **{name: replace(strike, pierce=amount)})
        if amount:
            raise Refusal("Piercing needs damage to go with it.")
        return weapon

    title = f"{name.title()} action"
    return (
        Field(name, title, Damage(optional=name == "double"), lambda _, weapon: getattr(weapon, name), set_damage),
        Field(f"{name}-pierce", f"{name.title()} piercing", _SIZE, pierce, set_pierce),
    )


class WeaponForm(RecordForm[Weapon]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        field, specialities = self.input, session.scene.specialities()
        skilled = [name for name, each in specialities.items() if not each.save]
        rolled = one_of(*skilled, *ATTRIBUTES)
        harms = choice({"The body (HP)": False, "The mind (MP)": True})
        damage = "Damage, such as 7, 2d6+1 or 1d8+STR."
        helps = (damage, "Armour that it ignores.", f"{damage} Left empty, there is none.", "Armour that it ignores.")
        column(
            across(
                field("name", "Name", Label()),
                field(
                    "mind", "Harms", harms, "Armour and Resistance guard the body; Psi Defence and Resolve, the mind."
                ),
                shares=(2, 1),
            ),
            across(
                field("speciality", "Speciality", rolled, "What the attacker rolls. Its rank is added to the damage."),
                field("opposed_by", "Opposed by", rolled, "What the target rolls."),
            ),
            across(*map(self.cell, (*_strike_fields("single"), *_strike_fields("double")), helps), shares=(3, 2, 3, 2)),
            across(
                field("accuracy", "Accuracy", Whole(), "Added to the attack check."),
                field("critical_range", "Wider critical range", _SIZE, "More faces on which it is a critical success."),
                field("critical_bonus", "Extra critical bonus", _SIZE, "Added to the total of a critical success."),
            ),
            across(field("scent", "Description", Form()), field("law", "GM notes", Form())),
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
