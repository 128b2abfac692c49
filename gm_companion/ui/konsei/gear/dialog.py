"""Edits a kit: a weapon, a school, or a creature's traits."""

from collections.abc import Callable, Collection
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.fields import Form, Label, one_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Family, Kit, KitKind, Maneuver
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import RecordForm, across
from gm_companion.ui.konsei.gear.maneuver import Maneuvers, skill_choice
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label

_NEW = Kit("New weapon", maneuvers=(Maneuver("Strike"),))
_NEEDLESS: dict[KitKind, tuple[str, ...]] = {"weapon": ("skill",), "school": (), "traits": ("skill", "family")}


class KitForm(RecordForm[Kit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.maneuvers = Maneuvers(session)
        field = self.input
        school = "The school's maneuvers stand in for the Licensed and Master ones of this skill."
        column(
            across(
                field("name", "Name", Label()),
                field("kind", "Kind", one_of(*get_args(KitKind)), "Only a weapon can be broken or disarmed."),
                field("family", "Family", one_of(*get_args(Family)), "Decides how each kind of zone suits it."),
                field("skill", "Replaces in", skill_choice(session), school),
                shares=(2, 1, 1, 1),
            ),
            across(
                field("scent", "Scent", Form(), "How it looks and feels."),
                field("law", "Law", Form(), "What it does, in words."),
            ),
            label(
                "Scent and Law go on a player's printed sheet, but for what is %% between these %%.", "dim", wrap=True
            ),
            self.nest("maneuvers", self.maneuvers),
            on=self,
            spacing=10,
        ).setStretch(3, 1)

    def needless(self) -> Collection[str]:
        return _NEEDLESS[self.chosen("kind")]

    def read(self) -> Kit:
        made = super().read()
        if made.kind == self.record.kind:
            return made
        # What is out of sight must not go on working.
        return replace(made, **{name: getattr(_NEW, name) for name in self.needless()})


class GearDialog(DraftDialog[Kit]):
    def __init__(
        self, parent: QWidget, session: Session[Fight], gear: Kit | None, save: Callable[[Kit], Refusal | None]
    ) -> None:
        title = f"Edit {brief(gear.name)}" if gear else "New Weapon, School or Traits"
        super().__init__(parent, title, KitForm(session), gear or _NEW, save, new=gear is None)
        self.open_with(width=840, height=660)
