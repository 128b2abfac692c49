"""The editor of a kit's maneuvers."""

from collections.abc import Collection
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from gm_companion.model.fields import Choice, Form, Label, Whole, one_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, Maneuver, ManeuverKind, Role, role_of
from gm_companion.model.names import Namer
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.condition_form import Modifiers, conditions_editor
from gm_companion.ui.forms.editors import Editor, RecordForm, across, choice, scrolling_form
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.konsei.gear.words import sort_of
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.scaling import fix_width, follow_theme
from gm_companion.ui.widgets.text import label

_SIZE = Whole(0)
_REACHES = {"Own zone": "zone", "Melee": "melee", "Touching zones": "near", "Any zone": "far"}
_USES = {"Attack": "attack", "Defence": "defence", "Something else": "other"}
_ROLLED = ("use", "cost", "attribute", "modifier")
# The inputs that come and go, by the role of the maneuvers that use them.
_MATTERS: dict[Role, tuple[str, ...]] = {
    "attack": (*_ROLLED, "reach", "wounds", "critical_wounds", "pierce", "direct", "conditions"),
    "defence": _ROLLED,
    "other": ("use", "cost", "reach", "heals", "conditions"),
    "stance": ("cost", "modifiers", "conditions"),
    "aptitude": ("modifiers",),
    "upkeep": ("cost", "reach", "heals", "conditions"),
}
_VARYING = frozenset(name for names in _MATTERS.values() for name in names)
_IDLE = Maneuver(use="other", cost=0)  # each of its values does nothing


def skill_choice(session: Session[Fight]) -> Choice:
    return choice({"None": ""} | {skill: skill for skill in session.scene.game.rules.skills})


def _summary(maneuver: Maneuver) -> str:
    """Such as `Attack · 2 Energy`."""
    cost = "always on" if maneuver.kind == "aptitude" else f"{maneuver.cost} Energy"
    return f"{sort_of(maneuver)} · {cost}"


class ManeuverForm(RecordForm[Maneuver]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.gives = conditions_editor(session, "")
        field = self.input
        kinds = "A stance lasts until another is taken, an aptitude is always on, and upkeep belongs to the Lull."
        critical = "What a Critical Hit deals. Left empty, one more than Wounds."
        column(
            across(
                field("name", "Name", Label()),
                field("kind", "Kind", one_of(*get_args(ManeuverKind)), kinds),
                field("use", "Use", choice(_USES), "Attacks and defences are rolled. Anything else just happens."),
                field("cost", "Cost", _SIZE, "In Energy."),
                shares=(5, 3, 4, 1),
            ),
            across(
                field("attribute", "Attribute", one_of(*ATTRIBUTES), "Added to the roll."),
                field("skill", "Skill", skill_choice(session), "Its stage's bonus is added to the roll."),
                field("stage", "Stage needed", one_of(*STAGES), "The least stage in that skill that may use it."),
                field("reach", "Reach", choice(_REACHES), "Melee is its own zone and, from a Front, the facing Front."),
                shares=(3, 4, 3, 4),
            ),
            across(
                field("modifier", "Modifier", Whole(), "Added to the roll."),
                field("wounds", "Wounds", _SIZE, "What a hit deals."),
                field("critical_wounds", "Critical Wounds", Whole(0, optional=True), critical),
                field("pierce", "Pierce", _SIZE, "Ignores this much Defense from armour and shield."),
                field("direct", "Direct", _SIZE, "Ignores this much Defense from stance, terrain or sorcery."),
                field("heals", "Heals", _SIZE, "Wounds that it heals."),
            ),
            across(
                field("scent", "Scent", Form(), "How it looks and feels."),
                field("law", "Law", Form(), "What it does, in words."),
            ),
            self.nest("modifiers", Modifiers(session, "While it is on")),
            self.nest("conditions", self.gives),
            on=self,
        )
        follow_theme(self, self._keep_lone_numbers_narrow)

    def _keep_lone_numbers_narrow(self) -> None:
        for name in ("modifier", "heals"):  # either may have its row to itself
            self.inputs[name].setMaximumWidth(theme.now.px(110))

    def _role(self) -> Role:
        return role_of(self.chosen("kind"), self.chosen("use"))

    def needless(self) -> Collection[str]:
        needless = _VARYING.difference(_MATTERS[self._role()])
        return needless if self.chosen("skill") else needless | {"stage"}

    def _adapt(self) -> None:
        super()._adapt()
        self.gives.title.setText("A hit inflicts" if self._role() == "attack" else "It gives")

    def read(self) -> Maneuver:
        made = super().read()
        if self._role() == self.record.role:
            return made
        # What is out of sight must not go on working.
        return replace(made, **{name: getattr(_IDLE, name) for name in self.needless()})


class Maneuvers(Editor[tuple[Maneuver, ...]]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.all: list[Maneuver] = []
        self.current = -1
        self.list = Listing(session, "Maneuvers", self._listed, "No maneuvers yet. Choose + Add.")
        fix_width(self.list, 200)
        self.form = ManeuverForm(session)
        self.form.name_controls("this maneuver")
        self.copier = tool_button("Copy", self._copy, "Copy maneuver")
        self.remover = tool_button("Remove", self._remove, "Remove maneuver")
        tools = row(tool_button("+ Add", self._add, "Add maneuver"), self.copier, self.remover, None, spacing=0)
        left = column(label("Maneuvers", "heading"), self.list, tools, spacing=4)
        row(left, scrolling_form(self.form), on=self, spacing=12).setStretch(1, 1)
        self.list.picked.connect(self._choose)
        self.list.deleted.connect(self._remove)
        self.list.used.connect(self.form.take_focus)
        self.form.edited.connect(self._follow)

    def _display(self, value: tuple[Maneuver, ...]) -> None:
        self.all = list(value)
        self._open(0)

    def read(self) -> tuple[Maneuver, ...]:
        if self.all:
            self.all[self.current] = self.form.read()
        return tuple(self.all)

    def _list(self) -> None:
        self.list.show_ids(range(len(self.all)))
        self.list.choose(self.current)

    def _listed(self, index: int) -> Listed:
        return Listed(self.all[index].name, _summary(self.all[index]))

    def _open(self, index: int) -> None:
        self.current = min(index, len(self.all) - 1)
        self.form.show_value(self.all[self.current] if self.all else _IDLE)
        self.form.setVisible(bool(self.all))
        for tool in (self.copier, self.remover):
            tool.setEnabled(bool(self.all))
        self._list()

    def _follow(self) -> None:
        with suppress(Refusal):
            self.read()
            self._list()
        self.edited.emit()

    def _choose(self) -> None:
        try:
            self.read()
        except Refusal:
            QTimer.singleShot(0, self, self._list)  # back to the one at fault, once the list has done moving
        else:
            self._open(self.list.current() or 0)

    def _insert(self, maneuver: Maneuver, index: int) -> None:
        name = Namer(each.name for each in self.all).exact(maneuver.name)
        self.all.insert(index, replace(maneuver, name=name))
        self._open(index)
        self.form.take_focus()

    def _add(self) -> None:
        with suppress(Refusal):
            maneuvers = self.read()
            last = maneuvers[-1] if maneuvers else Maneuver()
            self._insert(Maneuver("New maneuver", attribute=last.attribute, skill=last.skill), len(self.all))

    def _copy(self) -> None:
        with suppress(Refusal):
            self._insert(self.read()[self.current], self.current + 1)

    def _remove(self) -> None:
        self.list.setFocus()
        del self.all[self.current]
        self._open(self.current)
        self.edited.emit()
