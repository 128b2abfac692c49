"""What follows from an ability, or from a table's row."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import faults, possibilities, records
from gm_companion.model.abilities.records import ANCHORED, Ability, Condition, Effect, Outcome
from gm_companion.model.fields import Flag, Label, Tags, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Setting
from gm_companion.ui.forms.abilities.counters import counter_maker_part, counter_name_part
from gm_companion.ui.forms.abilities.inputs import Amounts, Sentence, Signed
from gm_companion.ui.forms.abilities.part import Lens, Part, never, with_usual
from gm_companion.ui.forms.abilities.parts_form import Lines, PartsForm, heading
from gm_companion.ui.forms.abilities.rows import Offer, Rows
from gm_companion.ui.forms.abilities.scopes import scope_part
from gm_companion.ui.forms.abilities.summons import summons_parts, zone_part
from gm_companion.ui.forms.abilities.who import pick_names, target_parts
from gm_companion.ui.forms.condition_form import NEW, ConditionForm

_TITLES: Mapping[type[Effect], str] = {
    records.Harm: "Harm",
    records.Heal: "Heal",
    records.Give: "Give a condition",
    records.Lift: "End a condition",
    records.Adjust: "Raise or lower",
    records.Swing: "Domination",
    records.Move: "Move",
    records.Summon: "Summon",
    records.Tally: "Add to a counter",
    records.LoseTurn: "Lose a round",
    records.Hazard: "Lay a hazard",
    records.FollowUp: "Follow with an attack",
    records.Avoid: "Avoid the hit",
    records.Flee: "Put to flight",
    records.Conceal: "Hide or reveal",
    records.Remind: "Remind the GM",
}
_AMOUNT_HELP = "A number, or dice and an attribute, such as 1d6+{attribute}."


def _rare_flag(name: str, title: str, help: str = "") -> Part:
    return Part(name, title, Flag(), help, usual=never, start=True)


def _moved_to(move: records.Move, to: Any) -> records.Move:
    """The target is in its own zone already, so it is the user who goes there."""
    return replace(move, to=to, who=move.who or records.SELF) if to == "target" else replace(move, to=to)


class EffectForm(PartsForm[Effect]):
    title = "effect"

    def __init__(self, session: Session, kind: type[Effect]) -> None:
        super().__init__(session)
        self.kind = kind
        own, *further = self._own_parts()
        whom, narrowing = target_parts(session, "On", self._picks, usual=self._needs_whom, blank=None)
        outcome = Part(
            "on", "When", options=self._outcomes, usual=lambda effect: self.setting.ability.test, offered=never
        )
        self.lay_out(
            [
                [heading(_TITLES[kind]), *own, outcome, *whom, self.more()],
                narrowing,
                *further,
                [scope_part(session, own="The user", other="The target")],
            ]
        )

    def suits(self, value: Effect) -> bool:
        return type(value) is self.kind

    def _needs_whom(self, effect: Effect) -> bool:
        """A row has no target of its own to go by."""
        return isinstance(self.outer, RowEffects) and self.kind is not records.Remind

    def _picks(self, effect: Effect) -> Mapping[Any, str]:
        names = pick_names(self.session)
        same = "target" if effect.who and effect.who.pick == "target" else None
        return {same: "The target", **{pick: names[pick] for pick in ("self", "one", "several", "all", "second")}}

    def _outcomes(self, effect: Effect) -> Mapping[Outcome, str]:
        ability = self.setting.ability
        test = ability.test
        has_several_rolls = test and test.is_for_each_target and (test.rolls > 1 or ability.who.pick != "one")
        outcomes = [each for each in possibilities.possible_outcomes(ability) if each != "all" or has_several_rolls]
        worded = ability if test else Ability(test=records.AbilityTest("check"))
        return {outcome: self.words.outcome(worded, outcome) for outcome in (*outcomes, effect.on)}

    def _amount(self, title: str) -> Part:
        help = _AMOUNT_HELP.format(attribute=next(iter(self.vocabulary.attributes.values())))
        return Part("amount", title, Amounts(), help, width=84)

    def _of_a_pool(self) -> list[Part]:
        pools = self.vocabulary.pools
        if len(pools) == 1:
            return [self._amount(next(iter(pools.values())))]
        return [self._amount("Amount"), Part("pool", "Of", options=lambda effect: with_usual(pools, effect.pool))]

    def _harm(self) -> list[Part]:
        return [
            *self._of_a_pool(),
            Part(
                "critical",
                "If critical",
                Whole(0, optional=True),
                "What a critical hit deals instead. Left empty, what the rules give.",
                usual=never,
                offered=lambda effect: self.setting.ability.is_attack,
                offer="Another amount if critical",
                width=60,
                placeholder="usual",
            ),
            Part(
                "tags",
                "Type",
                Tags(),
                "For weaknesses and immunities.",
                usual=never,
                offer="Type of harm (fire, cold)",
                width=100,
                completes=lambda: self.suggestions.tags,
            ),
            _rare_flag("shared", "Shared out", "It is dealt out among those reached, until it is used up."),
            _rare_flag("sure", "Nothing lessens it"),
        ]

    def _give(self) -> Lines:
        turn = self.session.game.turn_word
        anchor = Part(
            "anchor",
            f"Whose {turn}",
            help="Whom its timer follows, and whom it is aimed at.",
            options=lambda effect: {"bearer": "Its bearer's", "user": "The user's"},
            usual=lambda effect: effect.condition.ends in ANCHORED,
            offer="Aimed at the user",
            start="user",
        )
        on_weapon = _rare_flag("on_weapon", "On the weapon", "It concerns only the weapon in use.")
        return [anchor, on_weapon], [self._condition(terrain=False)]

    def _condition(self, *, terrain: bool) -> Part:
        return Part("condition", editor=lambda: ConditionForm(self.session, terrain=terrain, within=True))

    def _move(self) -> list[Part]:
        zone = self.session.game.zone_word
        destinations = {
            "touching": f"A touching {zone}",
            "any": f"Any {zone}",
            "user": f"The user's {zone}",
            "target": f"The target's {zone}",
            "home": "Where its side starts",
            "named": f"A named {zone}",
        }
        return [
            Part("to", "To", options=lambda effect: destinations, lens=Lens(lambda effect: effect.to, _moved_to)),
            replace(zone_part(self, "Named"), applies=lambda effect: effect.to == "named"),
        ]

    def _lift(self) -> list[Part]:
        help = "A condition, a stance or a tag. Left empty, the one that this trigger comes from."
        return [
            Part("name", "Which", Label(optional=True), help, width=130, completes=lambda: self.suggestions.conditions)
        ]

    def _own_parts(self) -> Lines:
        """Its inputs, and then any further lines."""
        if self.kind is records.Give:
            return self._give()
        if self.kind is records.Summon:
            return summons_parts(self)
        if self.kind is records.Hazard:
            return [], [self._condition(terrain=True)]
        sides = {"allies": "The user's side", "enemies": "The other side"}
        inputs: dict[type[Effect], list[Part]] = {
            records.Harm: self._harm(),
            records.Heal: self._of_a_pool(),
            records.Lift: self._lift(),
            records.Adjust: [
                Part("what", "What", options=lambda effect: self.vocabulary.adjustable),
                self._amount("By"),
            ],
            records.Swing: [
                Part("amount", "By", Signed(), width=56),
                Part("side", "For", options=lambda effect: sides),
            ],
            records.Move: self._move(),
            records.Tally: [
                counter_name_part(self, "counter", "Counter"),
                self._amount("By"),
                counter_maker_part(self, "counter"),
            ],
            records.FollowUp: [
                Part("by_it", "Who attacks", options=lambda effect: {False: "The user", True: "The target, free"}),
                Part("free", "Free", Flag(), applies=lambda effect: not effect.by_it),
                Part("borrowed", "With its weapon", Flag(), applies=lambda effect: not effect.by_it),
            ],
            records.Conceal: [Part("hidden", "It is", options=lambda effect: {True: "Hidden", False: "Revealed"})],
            records.Avoid: [
                Part("instead", "The user takes it instead", Flag(), usual=lambda _: self.setting.ability.watch)
            ],
            records.Remind: [Part("text", "Of what", Sentence(), width=200, grows=True)],
        }
        return [inputs.get(self.kind, [])]


class Effects(Rows[Effect]):
    def __init__(self, session: Session, heading: str = "Effects") -> None:
        super().__init__(session, heading, "effect")

    def make(self, value: Effect) -> EffectForm:
        return EffectForm(self.session, type(value))

    def _plain(self) -> Iterator[Effect]:
        who = self.setting.ability.who
        is_aimed_at_enemies = who.side == "enemies" and who.pick not in ("self", "target")
        heal = records.Heal(who=records.SELF if is_aimed_at_enemies else None)
        yield from (records.Harm(), heal, records.Lift(), records.Move(), records.LoseTurn())
        yield from (records.Summon(), records.Tally(), records.FollowUp(), records.Flee(), records.Conceal())
        yield records.Remind()
        if self.vocabulary.holds_zones:
            yield records.Swing()
        if possibilities.can_avoid(self.setting.ability):
            yield records.Avoid()

    def _lasting(self) -> Iterator[Offer[Effect]]:
        scene, name = self.session.scene, self.setting.name
        yield (_TITLES[records.Give],), records.Give(condition=Condition(name or NEW.name))
        for condition in conditions.known(scene).values():
            yield ("Give a ready condition", condition.name), records.Give(condition=condition)
        yield (_TITLES[records.Hazard],), records.Hazard(condition=Condition(name or "New hazard"))
        for hazard in conditions.known(scene, terrain=True).values():
            yield ("Lay a ready hazard", hazard.name), records.Hazard(condition=hazard)

    def offers(self) -> Iterator[Offer[Effect]]:
        harm, heal, *others = [((_TITLES[type(effect)],), effect) for effect in self._plain()]
        yield from (harm, heal)
        if self.setting.depth < faults.DEEPEST:
            yield from self._lasting()
        for what, name in self.vocabulary.adjustable.items():
            yield (f"{name}, more or less",), records.Adjust(what=what)
        yield from others
        if self.setting.ability.when == "struck":
            yield ("Take the hit for an ally",), records.Avoid(instead=True)


class RowEffects(Effects):
    """Those that are applied with no test of their own: a table row's, or a weapon's on a hit."""

    def __init__(self, session: Session, heading: str = "Applying it will") -> None:
        super().__init__(session, heading)
        self.setting = Setting(Ability(who=records.TARGET))

    def faults(self, value: tuple[Effect, ...]) -> list[faults.Fault]:
        return faults.of_effects(self.session.scene, value)
