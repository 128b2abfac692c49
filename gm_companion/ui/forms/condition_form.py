"""The editor of a condition or a hazard, wherever one is defined."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import conditions
from gm_companion.model.abilities import faults
from gm_companion.model.abilities.faults import Fault
from gm_companion.model.abilities.records import ANCHORED, Abilities, Amount, Condition, Ends
from gm_companion.model.abilities.recurring import Recurring, moments, recurring_of, with_recurring
from gm_companion.model.abilities.words import Words
from gm_companion.model.fields import Flag, Form, Label, Tags, Whole
from gm_companion.model.game import Game
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Branch, Setting
from gm_companion.ui.forms.abilities.inputs import Amounts
from gm_companion.ui.forms.abilities.modifiers import Modifiers
from gm_companion.ui.forms.abilities.part import Lens, Part, always, never, with_usual
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.rows import Offer, Rows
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


def _of_recurring(name: str, blank: Any = None) -> Lens:
    """For one field of the harm that a condition repeats."""

    def put(condition: Condition, value: Any) -> Condition:
        recurring = recurring_of(condition)
        return with_recurring(condition, replace(recurring, **{name: value})) if recurring else condition

    return Lens(lambda condition: getattr(recurring_of(condition), name, None), put, blank)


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
        triggers = Lens(self._other_triggers, self._with_other_triggers, ())
        rest = [*self._recurring(), tags, *flags, self.more()]
        self.lay_out(
            [
                *([[*head, *rest]] if within else [head]),
                [Part("modifiers", "Change", editor=lambda: Modifiers(session))],
                *([] if within else [rest]),
                [Part("abilities", "Trigger", editor=self._triggers, lens=triggers, usual=never)],
                [law],
            ]
        )
        if not within:
            self.find_on_keys(self)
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
        if self._terrain:
            return {"lifted" if condition.ends == "lifted" else "fight": "until removed", "rounds": "for some rounds"}
        turn = self.session.game.turn_word
        return {
            "fight": "until the fight ends",
            "rounds": "for some rounds",
            "breath": f"until the next {turn}",
            "turn-end": f"until the {turn} ends",
            "next-turn-end": f"until the next {turn} ends",
            "lifted": "until lifted",
        }

    def _with_harm(self, condition: Condition, amount: Amount | None) -> Condition:
        if amount is None:
            return with_recurring(condition, None)
        recurring = recurring_of(condition) or Recurring(amount, next(iter(moments(self.session.game).values())))
        return with_recurring(condition, replace(recurring, amount=amount))

    def _recurring(self) -> list[Part]:
        pools, turn = self.vocabulary.pools, self.session.game.turn_word
        names = {
            "lull": "In the Lull",
            "turn-start": f"As its {turn} begins",
            "turn-end": f"As its {turn} ends",
            "round": "As it begins",
        }
        whens = {when: names[when] for when in moments(self.session.game).values()}

        def pool_options(condition: Condition) -> Mapping[str, str]:
            return with_usual(pools, _of_recurring("pool").get(condition))

        return [
            Part(
                "harm",
                "Harm each round",
                Amounts(optional=True),
                "A number, or dice such as 1d4.",
                lens=Lens(_of_recurring("amount").get, self._with_harm),
                placeholder="none",
                width=84,
            ),
            Part(
                "harm-pool",
                "Of",
                options=pool_options,
                lens=_of_recurring("pool", ""),
                applies=lambda condition: len(pools) > 1 and recurring_of(condition),
            ),
            Part(
                "harm-each",
                "When in it",
                options=lambda condition: whens,
                lens=_of_recurring("each"),
                applies=recurring_of,
            ),
            Part("heals", "Heals instead", Flag(), lens=_of_recurring("heals", blank=False), applies=recurring_of),
        ]

    def _triggers(self) -> Branch[Abilities]:
        from gm_companion.ui.forms.abilities.ability_form import Triggers  # whose effects hold conditions in turn

        return Triggers(self.session)

    @staticmethod
    def _other_triggers(condition: Condition) -> Abilities:
        return with_recurring(condition, None).abilities

    @staticmethod
    def _with_other_triggers(condition: Condition, triggers: Abilities) -> Condition:
        recurring = with_recurring(Condition(), recurring_of(condition)).abilities
        # One that reads as recurring harm is given the name that it goes by anyway, or it would leave its row.
        named = [
            replace(each, name=condition.name) if recurring_of(Condition(abilities=(each,))) else each
            for each in triggers
        ]
        return replace(condition, abilities=(*recurring, *named))

    def faults(self, value: Condition) -> list[Fault]:
        return faults.of_condition(self.session.scene, value, terrain=self._terrain)

    def setting_for(self, name: str, value: Condition) -> Setting:
        carrier: faults.Carrier = "hazard" if self._terrain else "condition"
        return replace(self.setting, carrier=carrier, depth=self.setting.depth + 1)

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        super().show_faults([self._as_shown(fault) for fault in faults], insist=insist)

    def _as_shown(self, fault: Fault) -> Fault:
        """The trigger that is the recurring harm has no row, so those after it move up."""
        match fault.path:
            case ("abilities", int(index), *rest):
                condition = self.draft()
                rows, trigger = self._other_triggers(condition), condition.abilities[index]
                return Fault(("abilities", rows.index(trigger), *rest) if trigger in rows else ("harm",), fault.text)
        return fault


class _Conditions(Rows[Condition]):
    def make(self, value: Condition) -> ConditionForm:
        return ConditionForm(self.session, within=True)

    def offers(self) -> Iterator[Offer[Condition]]:
        yield ("A new one",), NEW
        for name, condition in conditions.known(self.session.scene).items():
            yield (name,), condition

    def faults(self, value: tuple[Condition, ...]) -> list[Fault]:
        found = [faults.of_condition(self.session.scene, condition) for condition in value]
        return [Fault((index, *fault.path), fault.text) for index, own in enumerate(found) for fault in own]


def conditions_editor(session: Session, title: str) -> Rows[Condition]:
    """Each starts blank, or as a copy of one that the campaign knows."""
    return _Conditions(session, title, "condition")


def listed_condition(game: Game[Scene], condition: Condition) -> Listed:
    changes = Words(game).condition(condition)
    tag = "secret" if condition.secret else ""
    return Listed(condition.name, changes or condition.law[:100], tag, tip=condition.law)
