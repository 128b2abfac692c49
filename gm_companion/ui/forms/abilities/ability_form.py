"""One ability: when it is played, what it costs, whom it reaches, what is rolled, and what follows."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from gm_companion.model.abilities import faults, possibilities
from gm_companion.model.abilities.records import MOST_ROLLS, NOT_TRIGGERS, Ability, AbilityTest, Pick, Trigger, When
from gm_companion.model.fields import Flag, Form, Label, Tags, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.branch import Setting
from gm_companion.ui.forms.abilities.counters import counter_maker_part, counter_name_part
from gm_companion.ui.forms.abilities.effects import Effects
from gm_companion.ui.forms.abilities.inputs import Signed
from gm_companion.ui.forms.abilities.modifiers import Modifiers
from gm_companion.ui.forms.abilities.part import Lens, Part, Test, never, with_usual
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.rows import Offer, Rows
from gm_companion.ui.forms.abilities.scopes import scope_part
from gm_companion.ui.forms.abilities.starting import starting_points
from gm_companion.ui.forms.abilities.who import group_parts, pick_names, target_parts

_NOT_TRIGGERS: Mapping[When, str] = {
    "used": "When used",
    "stance": "Held as a stance",
    "defence": "As a defence",
    "always": "Always on",
}
_TESTS = {
    None: "No roll",
    "attack": "An attack",
    "check": "A check",
    "opposed": "An opposed check",
    "save": "The target saves",
    "chance": "A chance in 100",
}


def _moments(form: Rows[Ability] | PartsForm[Ability]) -> dict[When, str]:
    """The triggers that it can have where it stands."""
    can_end = possibilities.can_end(form.setting.carrier)
    triggers = [when for when in get_args(Trigger) if when not in form.vocabulary.lacks and (when != "ends" or can_end)]
    return {when: form.words.moment(Ability(when=when)) for when in triggers}


def _is_played(ability: Ability) -> bool:
    return ability.when != "always"


def _lasts(ability: Ability) -> bool:
    return ability.lasts


def _rolls(*kinds: str) -> Test:
    return lambda ability: ability.test is not None and ability.test.kind in kinds


def _with_melee(ability: Ability, is_melee: bool) -> Ability:  # noqa: FBT001, since a lens passes it by position
    if is_melee:
        return replace(ability, tags=(*(tag for tag in ability.tags if tag != "ranged"), "melee"))
    return replace(ability, tags=tuple(tag for tag in ability.tags if tag != "melee"))


_user_rolls = _rolls("attack", "check", "opposed")


class AbilityForm(PartsForm[Ability]):
    def __init__(self, session: Session, *, carried: bool = False) -> None:
        """One that is `carried` is a trigger within a stance, a trait or a condition, and shows less at first."""
        super().__init__(session)
        self.title = "trigger" if carried else self.vocabulary.ability
        self._carried = carried
        self._starting = starting_points(session.game.id)
        watch, watch_narrowing = group_parts(
            session,
            "watch",
            title="Set off by",
            nobody="Itself alone",
            offer="Set off by others (an ally, an enemy)",
            applies=lambda ability: ability.is_trigger,
            offered=lambda ability: ability.when != "ends" and self.setting.carrier != "hazard",
        )
        aim, aim_narrowing = target_parts(
            session, "Target", self._picks, applies=_is_played, usual=self._is_aimed, blank="self"
        )
        head = [*self._head(), *watch, *self._cost()]
        self.lay_out(
            [
                *([[*head, *aim, self.more()]] if carried else [[*head, self.more()], aim]),
                watch_narrowing,
                aim_narrowing,
                [*self._test(), *self._needs()],
                [scope_part(session, own="The user", other="The other unit", offered=_is_played)],
                *self._lists(),
                self._texts(),
            ]
        )

    def take_focus(self) -> None:
        """A new trigger has its moment already, and wants an effect."""
        if self._carried and "effects" in self.nested:
            self.nested["effects"].take_focus()
        else:
            super().take_focus()

    def faults(self, value: Ability) -> list[faults.Fault]:
        return faults.of_ability(self.session.scene, value)

    def setting_for(self, name: str, value: Ability) -> Setting:
        setting = replace(self.setting, ability=value, name=value.name or self.setting.name)
        if name in ("modifiers", "abilities"):
            return replace(setting, carrier=possibilities.carrier_of(value))
        return setting

    def _stands_alone(self, ability: Ability) -> bool:
        return not self._carried

    def _whens(self, ability: Ability) -> Mapping[When, str]:
        own = (
            {}
            if self._carried
            else {when: _NOT_TRIGGERS[when] for when in NOT_TRIGGERS if when not in self.vocabulary.lacks}
        )
        return own | _moments(self)

    def _kinds(self, ability: Ability) -> Mapping[str, str]:
        """The usual kind goes by what its Law line calls it, which for a stance is not a Technique."""
        kinds = dict(self.vocabulary.kinds)
        if ability.when != "used":
            kinds[next(iter(kinds))] = self.words.sort_of(replace(ability, kind=""))
        return with_usual(kinds, ability.kind)

    def _head(self) -> list[Part]:
        return [
            Part("name", "Name", Label(optional=True), usual=self._stands_alone, width=130, grows=True),
            Part("kind", "Kind", options=self._kinds, usual=self._stands_alone),
            Part("when", "When", options=self._whens, width=0 if self._carried else 170),
        ]

    def _cost(self) -> list[Part]:
        energy, turn = self.vocabulary.energy, self.session.game.turn_word
        periods = {"turn": f"A {turn}", "round": "A round", "fight": "A fight", "rest": "Between Rests"}

        def can_wait(ability: Ability) -> bool:
            return ability.when not in ("always", "struck")

        return [
            Part(
                "cost.energy",
                energy,
                Whole(0),
                applies=lambda ability: energy and can_wait(ability),
                usual=self._stands_alone,
                width=48,
            ),
            Part(
                "cost.later",
                "And later",
                Whole(0),
                f"It is begun as a stance, and this much more finishes it in a later {turn}.",
                applies=lambda ability: energy and ability.when == "used",
                usual=lambda ability: ability.kind in self._starting.slow_kinds,
                offer=f"Later {energy}: over two {turn}s",
                width=56,
            ),
            Part(
                "cost.uses",
                "Uses",
                Whole(0, optional=True),
                "0 is no limit. Left empty, whatever is usual for its kind.",
                applies=_is_played,
                usual=never,
                offer="Uses: a limit, such as once a fight",
                start=1,
                width=48,
                placeholder="usual",
            ),
            Part("cost.per", "In", options=lambda ability: periods, applies=lambda ability: ability.cost.uses),
            replace(
                counter_name_part(self, "cost.counter", "Spends"),
                applies=_is_played,
                usual=never,
                offer="Spends a counter (slots, ammunition, gold)",
            ),
            Part("cost.amount", "How many", Whole(1), applies=lambda ability: ability.cost.counter, width=56),
            counter_maker_part(self, "cost.counter"),
            Part(
                "optional",
                "Ask first",
                Flag(),
                "It is offered, and does not just happen. One with a cost always is.",
                applies=lambda ability: ability.is_trigger and can_wait(ability),
                usual=never,
                start=True,
            ),
        ]

    def _is_aimed(self, ability: Ability) -> bool:
        return ability.when not in ("stance", "defence") or bool(ability.effects)

    def _picks(self, ability: Ability) -> Mapping[Pick, str]:
        names = pick_names(self.session)
        unfit = ("second",) if possibilities.has_other(ability) else ("second", "target")
        return {pick: name for pick, name in names.items() if pick not in unfit or pick == ability.who.pick}

    def _with_test(self, ability: Ability, kind: str | None) -> Ability:
        """What the user rolls is kept. The numbers that belong to the kind start afresh."""
        if kind is None:
            return replace(ability, test=None)
        before = ability.test or AbilityTest()
        fresh = next(test for test in self._starting.tests if test.kind == kind)
        return replace(ability, test=replace(fresh, attribute=before.attribute, modifier=before.modifier))

    def _tests(self, ability: Ability) -> Mapping[Any, str]:
        possible = (None, *possibilities.possible_tests(ability.when), ability.test.kind if ability.test else None)
        return {kind: name for kind, name in _TESTS.items() if kind in possible}

    def _skills(self) -> dict[str, str]:
        return {skill: skill for skill in sorted(self.session.game.mechanics.skills(self.session.scene))}

    def _test(self) -> list[Part]:
        attributes, skills = self.vocabulary.attributes, self._skills()
        kind = Lens(lambda ability: ability.test.kind if ability.test else None, self._with_test)
        is_resisted = _rolls(*self._starting.resisted_tests)

        def resistances(ability: Ability) -> dict[str, str]:
            return ({"": "The usual"} if ability.is_attack else {}) | {**attributes, **skills}

        def has_number(ability: Ability) -> bool:
            is_against_the_attack = ability.when == "defence" and _rolls("check")(ability)
            return bool(_rolls("check", "save", "chance")(ability)) and not is_against_the_attack

        return [
            Part(
                "test",
                "Roll",
                options=self._tests,
                lens=kind,
                applies=_is_played,
                usual=lambda ability: ability.when != "stance" and not self._carried,
                offer="Roll: an attack, a check, a save or a chance",
            ),
            Part(
                "test.attribute",
                "Attribute",
                options=lambda ability: {"": "The usual", **attributes},
                applies=_user_rolls,
            ),
            Part(
                "skill",
                "Skill",
                help="It is added to the user's roll.",
                options=lambda ability: {"": "None", **skills},
                usual=_user_rolls,
                width=130,
            ),
            Part("test.modifier", "Bonus", Signed(), "Added to the roll.", applies=_user_rolls, width=48),
            Part("test.against", "Target rolls", options=resistances, applies=is_resisted, width=120),
            Part(
                "test.number",
                "Against",
                Whole(),
                "The number to reach, or the chance in 100.",
                applies=has_number,
                caption=lambda ability: "Chance" if _rolls("chance")(ability) else "Against",
                width=52,
            ),
            Part(
                "test.rolls",
                "Attacks",
                Whole(1, MOST_ROLLS),
                "On each target.",
                applies=_rolls("attack"),
                usual=never,
                offer="Several attacks",
                start=2,
                width=52,
            ),
        ]

    def _needs(self) -> list[Part]:
        stages, level = self.vocabulary.stages, self.vocabulary.level
        return [
            Part(
                "stage",
                "Stage needed",
                help="The least stage in that skill that may use it.",
                options=lambda ability: with_usual(stages, ability.stage) if stages else {},
                applies=lambda ability: stages and ability.skill,
            ),
            Part("level", f"{level} needed", Whole(0), applies=lambda ability: level, usual=never, width=56),
            Part(
                "tags",
                "Tags",
                Tags(),
                "Such as fire or poison, for other things to name.",
                usual=never,
                width=110,
                completes=lambda: self.suggestions.tags,
            ),
            Part(
                "melee",
                "Melee, not ranged",
                Flag(),
                "An attack that reaches this far counts as ranged, unless this is ticked.",
                lens=Lens(lambda ability: "melee" in ability.tags, _with_melee, blank=False),
                usual=lambda ability: ability.is_attack and ability.is_ranged,
                offered=never,
            ),
        ]

    def _lists(self) -> list[list[Part]]:
        """These are never cleared unasked, since they may be long work. One that cannot be played is refused."""
        session = self.session

        def has_own_changes(ability: Ability) -> bool:
            return ability.lasts or (not self._carried and (ability.when == "defence" or ability.is_attack))

        effects = Part(
            "effects",
            "Effect",
            editor=lambda: Effects(session),
            usual=lambda ability: not ability.lasts,
            offered=_is_played,
        )
        triggers = Part("abilities", "Trigger", editor=lambda: Triggers(session), usual=_lasts, offered=_lasts)
        return [
            [effects],
            [Part("modifiers", "Change", editor=lambda: Modifiers(session), usual=has_own_changes)],
            [triggers],
        ]

    def _texts(self) -> list[Part]:
        def shows_law(ability: Ability) -> bool:
            return not (self._carried and (ability.effects or ability.test))

        law, scent = self._starting.law, self._starting.scent
        placeholder = "Whatever the fields do not say. A trigger with no effect reminds the GM of it."
        return [
            Part("law", law, Form(), placeholder=placeholder, usual=shows_law, width=200, grows=True),
            Part("scent", scent, Form(), "How it looks and feels.", usual=never, width=200, grows=True),
        ]


class Triggers(Rows[Ability]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Triggers", "trigger")

    def make(self, value: Ability) -> AbilityForm:
        return AbilityForm(self.session, carried=True)

    def offers(self) -> Iterator[Offer[Ability]]:
        for when, words in _moments(self).items():
            yield (words[0].upper() + words[1:],), Ability(when=when)
