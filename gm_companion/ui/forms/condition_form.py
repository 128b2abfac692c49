"""The editor of a condition or a hazard, wherever one is defined."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.abilities import faults, possibilities
from gm_companion.model.abilities.faults import Fault
from gm_companion.model.abilities.records import ANCHORED, Abilities, Condition, Ends
from gm_companion.model.abilities.words import Words
from gm_companion.model.fields import Flag, Form, Label, Tags, Whole
from gm_companion.model.game import Game
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Branch, Setting
from gm_companion.ui.forms.abilities.modifiers import Modifiers
from gm_companion.ui.forms.abilities.part import Lens, Part, always, never
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.reading import Reading
from gm_companion.ui.forms.abilities.recurring import OTHER_TRIGGERS, recurring_parts
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.widgets.controls import Picker, column
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.text_fields import Line

NEW = Condition("New condition")


class _Rounds(Whole, frozen=True):
    def show(self, value: Any, scene: Scene) -> str:
        return str(max(1, value))  # as the timer counts it


def _with_ends(condition: Condition, ends: Ends) -> Condition:
    return replace(condition, ends=ends, rounds=max(1, condition.rounds) if ends == "rounds" else 0)


class ConditionForm(PartsForm[Condition]):
    def __init__(
        self, session: Session, *, terrain: bool = False, anchored: bool = False, within: bool = False
    ) -> None:
        """An `anchored` one is about to be given, so it asks whose turn ends it. Its owner reads `anchor`.

        One that is `within` another editor shows less at first.
        """
        super().__init__(session)
        self.title = "hazard" if terrain else "condition"
        self._terrain = terrain
        self._within = within
        self.anchor = Picker(f"Whose {session.game.turn_word}")
        self.anchor.setParent(self)
        self.anchor.hide()
        usual = never if within else always
        ends = Lens(lambda condition: condition.ends, _with_ends)
        head = [
            Part("name", "Name", Label(), width=120, grows=True),
            Part("ends", "Lasts", options=self._timers, lens=ends),
            Part(
                "rounds",
                "Rounds",
                _Rounds(1),
                "The round in which it begins counts as the first.",
                applies=lambda condition: condition.ends == "rounds",
                width=52,
            ),
            Part(
                "anchor",
                widget=self._anchor_cell,
                usual=lambda condition: anchored and condition.ends in ANCHORED,
                width=130,
            ),
        ]
        flags = [
            Part("secret", "Secret", Flag(), "The players are not shown it.", usual=usual, start=True),
            Part(
                "waits",
                "Begins next round",
                Flag(),
                "It changes nothing in the round it is given.",
                applies=lambda condition: condition.ends != "lifted",
                usual=usual,
                start=True,
            ),
        ]
        tags = Part(
            "tags",
            "Tags",
            Tags(),
            "Such as poison or fear, for immunities and cures.",
            usual=usual,
            width=110,
            completes=lambda: self.suggestions.tags,
        )
        law = Part(
            "law",
            "Description",
            Form(),
            "For you to read: the words themselves change nothing.",
            usual=usual,
            width=120,
            grows=True,
        )
        rest = [*recurring_parts(session), tags, *flags, self.more()]
        self.lay_out(
            [
                *([[*head, *rest]] if within else [head]),
                [Part("modifiers", "Change", editor=lambda: Modifiers(session))],
                *([] if within else [rest]),
                [Part("abilities", "Trigger", editor=self._triggers, lens=OTHER_TRIGGERS, usual=never)],
                [law],
            ]
        )
        self._reading = None if within else Reading()
        if self._reading:
            self.body.addWidget(self._reading)
            for name in ("name", "secret", "law"):  # its owner may want them before it has a value
                self.build(name)

    @property
    def name(self) -> Line:
        input = self.inputs["name"]
        assert isinstance(input, LineInput)
        return input.line

    def _anchor_cell(self) -> QWidget:
        cell = QWidget()
        column(caption(self.anchor.accessibleName(), self.anchor), self.anchor, on=cell, spacing=1)
        self.anchor.show()
        return cell

    def _timers(self, condition: Condition) -> Mapping[Ends, str]:
        turn = self.session.game.turn_word
        timers: dict[Ends, str] = {
            "fight": "until the fight ends",
            "rounds": "for some rounds",
            "breath": f"until the next {turn}",
            "turn-end": f"until the {turn} ends",
            "next-turn-end": f"until the next {turn} ends",
            "lifted": "until removed" if self._terrain else "until lifted",
        }
        if self._terrain and not self._within and condition.ends != "lifted":  # the GM's own outlast a fight
            timers["fight"] = timers.pop("lifted")
        return timers

    def _triggers(self) -> Branch[Abilities]:
        from gm_companion.ui.forms.abilities.ability_form import Triggers  # whose effects hold conditions in turn

        return Triggers(self.session)

    def refresh(self, value: Condition) -> None:
        super().refresh(value)
        if self._reading:
            does = "" if self.needless() else self.words.condition(value, terrain=self._terrain)
            self._reading.say(f"{does}." if does else "")

    def faults(self, value: Condition) -> list[Fault]:
        return faults.of_condition(self.session.scene, value, terrain=self._terrain)

    def setting_for(self, name: str, value: Condition) -> Setting:
        carrier: possibilities.Carrier = "hazard" if self._terrain else "condition"
        return replace(self.setting, name="", carrier=carrier, depth=self.setting.depth + 1)

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        super().show_faults([self._as_shown(fault) for fault in faults], insist=insist)

    def _as_shown(self, fault: Fault) -> Fault:
        """The trigger that is the recurring harm has no row, so those after it move up."""
        match fault.path:
            case ("abilities", int(index), *rest):
                condition = self.draft()
                rows, trigger = OTHER_TRIGGERS.get(condition), condition.abilities[index]
                return Fault(("abilities", rows.index(trigger), *rest) if trigger in rows else ("harm",), fault.text)
        return fault


def listed_condition(game: Game[Scene], condition: Condition) -> Listed:
    changes = Words(game).condition(condition)
    tag = "secret" if condition.secret else ""
    return Listed(condition.name, changes or condition.law[:100], tag, tip=condition.law)
