"""How abilities work in Exigency: its words for them, and what HP and MP make of their effects."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from gm_companion.model.abilities.mechanics import Choice, Mechanics
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import FollowUp, Harm, Heal, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.abilities.vocabulary import BARRED, IDLE, Vocabulary
from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency import damage, harm, order, plans, playing, rollers, weapons
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.phrasebook import PHRASEBOOK
from gm_companion.model.exigency.plans import Plan
from gm_companion.model.exigency.records import ATTRIBUTES, DEAD, Attribute, Unit
from gm_companion.model.exigency.repertoire import PSIONIC
from gm_companion.model.exigency.rules import MODIFIERS, SHEET_MODIFIERS
from gm_companion.model.messages import Message, message
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal

VOCABULARY = Vocabulary(
    ability="ability",
    kinds={"action": "Action", PSIONIC: "Psionic"},
    occasions={
        "attack": "Attack",
        "single": "Single action",
        "double": "Double action",
        "check": "Check",
        rollers.OPPOSING: "Opposing a check",
        "save": "Save",
    },
    attributes={name: name for name in ATTRIBUTES},
    stages={},
    ranks={},
    reaches={
        "zone": "its own area",
        "melee": "melee reach",
        "near": "touching areas",
        "two": "two areas",
        "far": "any area",
    },
    pools={"HP": "HP", "MP": "MP"},
    adjustable={"initiative": "Reactions roll", **{name: name for name in ATTRIBUTES}},
    zone_kinds={},
    sheet_modifiers=SHEET_MODIFIERS,
    phrasebook=PHRASEBOOK,
    spent_by_use=tuple(what for what in MODIFIERS if what not in (IDLE, BARRED)),
    use_modifiers=("checks", "attacks", "damage", "pierce", "critical-range", "critical-bonus"),
    lacks=("lull", "defence", "defended", "stance"),
)


def _as_attribute(name: str) -> Attribute | None:
    return next((each for each in ATTRIBUTES if each == name), None)


def _attacks_on(fight: Fight, user: Unit, target: Unit, *, borrowed: bool) -> Iterator[Plan]:
    """A single action with each weapon, and each ability that attacks one. A borrowed weapon is the target's first."""
    at_hand = list(weapons.at_hand(fight, target if borrowed else user).values())
    for weapon in at_hand[:1] if borrowed else at_hand:
        with suppress(Refusal):
            yield plans.of_weapon(fight, weapons.wielding(user, weapon, "single", (target.id,)))
    for known in () if borrowed else fight.repertoire(user).known.values():
        ability = known.ability
        if ability.when == "used" and ability.is_attack and ability.who.pick == "one":
            with suppress(Refusal):
                yield plans.of_ability(fight, known.played_by(user), Aim((target.id,)))


class ExigencyMechanics(Mechanics[Fight, Unit, Zone]):
    vocabulary = VOCABULARY

    def skills(self, scene: Fight) -> Sequence[str]:
        return list(scene.specialities())

    def attribute(self, scene: Fight, unit: Unit, name: str) -> int:
        attribute = _as_attribute(name)
        return scene.character(unit).attribute(attribute) if attribute else 0

    def health(self, scene: Fight, unit: Unit) -> tuple[int, int]:
        return scene.left(unit, "HP"), scene.most(unit, "HP")

    def health_in_words(self, amount: int) -> str:
        return f"{amount} HP"

    def is_at_the_brink(self, scene: Fight, unit: Unit) -> bool:
        """Nobody falls at 0 in this game, but that is where injuries begin."""
        return scene.standing(unit) and any(scene.left(unit, pool) <= 0 for pool in scene.character(unit).lost)

    def take_form(self, scene: Fight, unit: Unit) -> None:
        kept = (each for each in scene.encounter.prompts if (each.kind, each.unit) != ("injury", unit.id))
        scene.edit(scene.encounter, prompts=tuple(kept))

    def has_acted(self, scene: Fight, unit: Unit) -> bool:
        return scene.encounter.phase != "setup" and unit.done == scene.encounter.round

    def harm(self, scene: Fight, unit: Unit, effect: Harm, blow: Occasion) -> int:
        return damage.deal(scene, unit, effect, blow)

    def heal(self, scene: Fight, unit: Unit, effect: Heal, amount: int) -> None:
        if scene.character(unit).lot != DEAD:
            harm.heal(scene, unit, damage.pool_of(effect.pool), amount)

    def adjust(self, scene: Fight, unit: Unit, what: str, amount: int) -> None:
        """Raising an attribute mends its injuries, and lowering it injures it."""
        attribute = _as_attribute(what)
        if what == "initiative":
            order.shift_initiative(scene, unit, amount)
        elif attribute and amount > 0:
            harm.mend(scene, unit, attribute, amount)
        elif attribute:
            harm.impair(scene, unit, attribute, -amount)
            harm.update_standing(scene, unit)

    def flee(self, scene: Fight, unit: Unit) -> None:
        harm.flee(scene, unit)

    def follow_ups(self, scene: Fight, play: Play, effect: FollowUp, target: Unit) -> list[Choice]:
        user = scene.units.get(play.user)
        found = []
        for plan in _attacks_on(scene, user, target, borrowed=effect.borrowed) if user else ():
            if plan.contest and not plan.objections:
                label = f"{plan.play.ability.name} ({percent(plan.contest.odds().chance)})"
                take = partial(playing.perform, scene, plan.play)
                found.append(Choice(label, take, what=plan.play.ability.name, attack=plan.play))
        return found

    def objections_to_trigger(self, scene: Fight, unit: Unit, known: Known, play: Play) -> Sequence[Message]:
        """One that cannot be rolled must not hold up the turn that would set it off. The sheet flags it."""
        try:
            plans.need_rollable(scene, play.ability)
        except Refusal:
            return (message("not-now", maneuver=known.name),)
        is_an_act = play.ability.is_attack or play.ability.optional
        return tuple(plans.objections_to_acting(scene, unit)) if is_an_act and scene.standing(unit) else ()

    def play_trigger(self, scene: Fight, known: Known, play: Play) -> None:
        playing.perform(scene, play)
