"""Edits a kit: a weapon, an item, a school, traits, spells, a class, a background, or what a skill brings."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import limits
from gm_companion.model.abilities.records import Ability, Cost
from gm_companion.model.abilities.renaming import with_counter_renamed
from gm_companion.model.fields import Flag, Form, Label, Tags, Whole, one_of
from gm_companion.model.konsei import cautions
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Family, Kit, KitKind, Slot
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.gear_tabs import GearTabs
from gm_companion.ui.forms.abilities.inputs import Among, Completions
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import RecordForm, across, choice
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label

_OF_A_CLASS = ("trained", "novice", "may_master", "free_entry", "other_names")
_MATTERS: Mapping[KitKind, tuple[str, ...]] = {
    "weapon": ("family",),
    "item": ("quantity",),
    "school": ("family", "skill"),
    "skill": ("skill",),
    "traits": ("slot",),
    "spells": ("slot",),
    "class": _OF_A_CLASS,
    "background": ("skills",),
}
_VARYING = frozenset(name for names in _MATTERS.values() for name in names)
_SKILLS_PAGE = "Skills"
_BLANK = Kit()


class KitForm(RecordForm[Kit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self._rules = session.scene.game.rules
        self._skills = {skill: skill for skill in sorted(self._rules.skills)}
        self._spent_as: set[str] = set()  # what an item was called when a maneuver was made to spend it
        head = self._head()
        self.tabs = GearTabs(self, after=[("Description", self._texts_page()), (_SKILLS_PAGE, self._skills_page())])
        self.maneuvers = self.tabs.abilities
        self.maneuvers.prepare = self._as_its_own
        self.cautions = label(wrap=True)
        heads = across(*head, shares=(5, 2, 2, 3, 2, 2))
        column(heads, self.tabs, self.cautions, on=self, spacing=4).setStretch(1, 1)

    def _head(self) -> list[QWidget]:
        field = self.input
        slots = {"None": None} | {slot: slot for slot in get_args(Slot)}
        of_skill = "The skill that brings it, or whose Licensed and Master maneuvers the school stands in for."
        return [
            field("name", "Name", Label()),
            field("kind", "Kind", one_of(*get_args(KitKind)), "Only a weapon can be broken or disarmed."),
            field("family", "Family", one_of(*get_args(Family)), "Decides how each kind of zone suits it."),
            field("skill", "Of the skill", choice({"None": "", **self._skills}), of_skill),
            field("slot", "Trait slot", choice(slots), "The slot that it takes on a sheet."),
            field(
                "quantity", "Quantity", Whole(0, limits.NUMBER), "A maneuver uses one up by spending the item's name."
            ),
        ]

    def _skill_list(self, name: str, title: str) -> QWidget:
        cell = self.input(
            name, title, Among(labels=self._skills, noun="skill"), "With commas. The Down key lists them."
        )
        input = self.inputs[name]
        assert isinstance(input, LineInput)
        Completions(input.line, self._skills.values, several=True)
        input.line.editingFinished.connect(partial(self._check_spelling, input))
        return cell

    def _check_spelling(self, input: LineInput) -> None:
        with suppress(Refusal):  # which is shown beside it
            self._with_value_of(input, self.record)
            input.refuse("")

    def _skills_page(self) -> QWidget:
        page = QWidget()
        column(
            self._skill_list("skills", "Its three skills, of which two get a point"),
            self._skill_list("trained", "Starts Trained in"),
            self._skill_list("novice", "Starts as a Novice in"),
            self._skill_list("may_master", "May also Master"),
            self.input("free_entry", "Enters the Core freely", Flag()),
            self.input("other_names", "Also called", Tags()),
            on=page,
        )
        return page

    def _texts_page(self) -> QWidget:
        page = QWidget()
        column(
            self.input("scent", "Scent", Form(), "How it looks and feels."),
            self.input("law", "Law", Form(), "What it does, in words."),
            label("These go on a player's printed sheet, but for what is %% between these %%.", "dim", wrap=True),
            on=page,
        )
        return page

    def _as_its_own(self, maneuver: Ability) -> Ability:
        """A new maneuver takes after its kit. Those of one weapon, or one list of spells, share a skill."""
        kind = self.chosen("kind")
        if kind in ("school", "skill") and self.chosen("skill"):
            return replace(maneuver, skill=self.chosen("skill"), stage="licensed")
        if kind in ("class", "background"):
            return replace(maneuver, level=1)
        if kind == "item" and maneuver.when == "used" and not maneuver.cost.counter:
            name = self.inputs["name"].text().strip()
            self._spent_as.add(name)
            maneuver = replace(maneuver, cost=Cost(maneuver.cost.energy, counter=name))
        skills = [each.skill for each in self.maneuvers.all if each.skill]
        if kind in ("weapon", "spells") and maneuver.test and skills:
            return replace(maneuver, skill=skills[-1])
        return maneuver

    def needless(self) -> Collection[str]:
        return _VARYING.difference(_MATTERS[self.chosen("kind")])

    def _adapt(self) -> None:
        super()._adapt()
        self.tabs.show_page(_SKILLS_PAGE, shown=self.chosen("kind") in ("class", "background"))
        odd = " ".join(cautions.of_kit(self.draft(), self._rules))
        self.cautions.setText(f"⚠ {brief(odd, 300)}")
        self.cautions.setVisible(bool(odd))

    def _tidied(self, made: Kit) -> Kit:
        if made.kind == "item":
            for name in self._spent_as - {"", *(counter.name for counter in made.counters)}:
                made = with_counter_renamed(made, name, made.name)
        if made.kind == self.record.kind:
            return made
        # What is out of sight must not go on working.
        return replace(made, **{name: getattr(_BLANK, name) for name in self.needless()})


class GearDialog(DraftDialog[Kit]):
    def __init__(
        self, parent: QWidget, session: Session[Fight], gear: Kit | None, save: Callable[[Kit], Refusal | None]
    ) -> None:
        """A kit with no name is a new one of its kind."""
        kit = gear or _BLANK
        is_new = not kit.name
        title = f"New {kit.kind.title()}" if is_new else f"Edit {brief(kit.name)}"
        form = KitForm(session)
        super().__init__(parent, title, form, replace(kit, name=kit.name or f"New {kit.kind}"), save, new=is_new)
        if is_new and kit.kind in ("class", "background"):
            form.tabs.setCurrentWidget(form.tabs.pages[_SKILLS_PAGE])
        self.open_with(width=1040, height=660)
