"""How abilities work in Konsei: its words for them, and what Wounds, Energy and Cohesion make of their effects."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.abilities import amounts, obstacles, passives, places, targets
from gm_companion.model.abilities.mechanics import Choice, Mechanics
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, FollowUp, Harm, Heal, Period, Play, Swing
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import COUNTER, HARM_DEALT, HARM_TAKEN, IMMUNE, Vocabulary
from gm_companion.model.dice.percent import percent
from gm_companion.model.konsei import count, domination, maneuver_plans, objections, plans, resolution, wounds
from gm_companion.model.konsei.costs import DISCOUNTS, RESERVING, cost_of, trigger_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.landing import OF_AN_ATTACK
from gm_companion.model.konsei.phrasebook import PHRASEBOOK
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, Attempt, Rank, Unit, Zone, ZoneKind, as_attribute
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.konsei.rules import SHEET_MODIFIERS
from gm_companion.model.messages import Message

VOCABULARY = Vocabulary(
    ability="maneuver",
    kinds={
        "technique": "Technique",
        "kata": "Kata",
        "aptitude": "Aptitude",
        "upkeep": "Upkeep",
        "tactic": "Tactic",
        "spell": "Spell",
    },
    occasions={
        "attack": "Attack",
        "defence": "Defence",
        "stance": "Stance",
        COUNTER: "Counter",
        RESERVING: "Reserving",
        "check": "Check",
        "save": "Save",
        "breakthrough": "Breakthrough",
    },
    attributes={name: name.title() for name in ATTRIBUTES},
    stages={name: name.title() for name in STAGES},
    ranks={**{name: name.title() for name in get_args(Rank)}, "squad": "Squad"},
    reaches={
        "zone": "its own zone",
        "melee": "melee reach",
        "near": "touching zones",
        "two": "two zones",
        "far": "any zone",
    },
    pools={"wounds": "Wounds"},
    adjustable={"energy": "Energy", "cohesion": "Cohesion", "fate": "Fate"},
    zone_kinds={name: name.title() for name in get_args(ZoneKind)},
    sheet_modifiers=SHEET_MODIFIERS,
    phrasebook=PHRASEBOOK,
    spent_by_use=(
        "checks",
        "parries",
        "defense",
        "guard",
        "move",
        HARM_DEALT,
        HARM_TAKEN,
        IMMUNE,
        *OF_AN_ATTACK,
        *DISCOUNTS,
    ),
    use_modifiers=(
        "checks",
        "attacks",
        "pierce",
        "direct",
        HARM_DEALT,
        "sure-hit",
        "pierce-all",
        "break",
        "incorporeal",
        *DISCOUNTS,
    ),
    defence_modifiers=("checks", "parries", HARM_TAKEN, IMMUNE, HARM_DEALT, *DISCOUNTS),
    energy="Energy",
    level="Dan",
    holds_zones=True,
)


def wounds_dealt(fight: Fight, unit: Unit, effect: Harm, amount: int, blow: Occasion) -> int:
    """What the effect's `amount` comes to against this unit. A hit fells one Minion, and a Critical Hit two."""
    if effect.sure:
        return amount
    if blow.critical:
        amount = amount + 1 if effect.critical is None else effect.critical
    is_the_hit = blow.play and blow.play.ability.is_attack and effect.on == "success" and effect.who is None
    if amount > 0 and is_the_hit and fight.profile(unit).by_headcount:
        return 2 if blow.critical else 1
    return amounts.adjusted_harm(fight, unit, amount, blow)


def _perform(fight: Fight, attempt: Attempt) -> None:
    resolution.perform_one(fight, attempt, Throwing(hold="choice" if fight.step.asks else "never"))


def _follow_up(fight: Fight, attempt: Attempt) -> None:
    turns.need_no_waiting_roll(fight)
    _perform(fight, attempt)


class KonseiMechanics(Mechanics[Fight, Unit, Zone]):
    vocabulary = VOCABULARY

    def skills(self, scene: Fight) -> Sequence[str]:
        return list(scene.game.rules.skills)

    def attribute(self, scene: Fight, unit: Unit, name: str) -> int:
        attribute = as_attribute(name)
        return scene.profile(unit).attribute(attribute) if attribute else 0

    def health(self, scene: Fight, unit: Unit) -> tuple[int, int]:
        profile = scene.profile(unit)
        return wounds.left_in_all(scene, unit), profile.wounds * profile.size

    def health_in_words(self, amount: int) -> str:
        return "1 Wound" if amount == 1 else f"{amount} Wounds"

    def take_form(self, scene: Fight, unit: Unit) -> None:
        scene.edit(unit, hangs_on=False, felled_by=0)
        scene.edit(unit, reserved=(), fate_spent=0, cohesion_shift=0, known_cohesion_shift=None, is_mustered=False)
        wounds.go_on_falling(scene)

    def has_acted(self, scene: Fight, unit: Unit) -> bool:
        """Energy that went on an improvised defence is no act, unless nothing is left to act with."""
        is_spent = unit.energy_spent > 0 and not scene.energy(unit)
        return is_spent or 0 < unit.acted_in == scene.encounter.round or unit.id == scene.encounter.active

    def ranks(self, scene: Fight, unit: Unit) -> Collection[str]:
        profile = scene.profile(unit)
        return (profile.rank, "squad") if profile.is_squad else (profile.rank,)

    def is_about_to_fall(self, scene: Fight, unit: Unit) -> bool:
        return unit.hangs_on or unit.id in scene.encounter.falling

    def is_at_the_brink(self, scene: Fight, unit: Unit) -> bool:
        """Only once its own triggers have not saved it."""
        return unit.hangs_on

    def zone_kind(self, zone: Zone) -> str:
        return zone.kind

    def holds_zone(self, scene: Fight, unit: Unit) -> bool:
        zone = scene.zones.get(unit.zone)
        return zone is not None and domination.control(scene, zone, scene.units.values()).holder == unit.side

    def melee_crosses(self, start: Zone, end: Zone) -> bool:
        return start.kind == end.kind == "front"

    def usual_uses(self, ability: Ability) -> tuple[int, Period] | None:
        """A Kata is used once a round, and a free one twice. Each upkeep is used once in a Lull."""
        if ability.kind == "kata":
            return (1 if ability.cost.energy else 2), "round"
        return (1, "round") if ability.kind == "upkeep" and ability.when == "used" else None

    def harm(self, scene: Fight, unit: Unit, effect: Harm, blow: Occasion) -> int:
        play = blow.play
        amount = wounds_dealt(scene, unit, effect, amounts.roll(scene, effect.amount, play, unit), blow)
        is_adjusted = scene.log.kept and not effect.sure and not scene.profile(unit).by_headcount
        why = amounts.in_remarks(passives.bonuses(scene, unit, HARM_TAKEN, blow)) if is_adjusted else ()
        passives.use_up(scene, unit, (HARM_TAKEN,), blow)
        dealer = scene.units.get(blow.other)
        if dealer and dealer.id != unit.id:
            passives.use_up(scene, dealer, (HARM_DEALT,), replace(blow, other=unit.id))
        cause = play.ability.name if play and play.ability.is_trigger else ""
        return wounds.wound(scene, scene.units[unit.id], max(0, amount), cause, replace(blow, this_once=()), why)

    def heal(self, scene: Fight, unit: Unit, effect: Heal, amount: int) -> None:
        """No ability brings back the dead or the fled, unless the GM has overridden that.

        A Minion that is about to fall is not dead yet.
        """
        is_dead = wounds.state_of(scene, unit) == "Dead" and unit.id not in scene.encounter.falling
        is_gone = is_dead or scene.characters[unit.character].lot in ("Dead", "Fled")
        if not is_gone or scene.step.overridden:
            wounds.heal(scene, unit, amount)

    def adjust(self, scene: Fight, unit: Unit, what: str, amount: int) -> None:
        if what == "cohesion":
            wounds.shift_cohesion(scene, unit, amount)
        elif what == "fate" and scene.profile(unit).fate_uses:
            left = max(0, scene.fate(unit) + amount)
            scene.edit(unit, fate_spent=scene.profile(unit).fate_uses - left)
            scene.say("fate-left", unit, amount=left)
        elif what == "energy" and scene.profile(unit).energy is not None:
            self._adjust_energy(scene, unit, amount)

    def _adjust_energy(self, scene: Fight, unit: Unit, amount: int) -> None:
        """In the Lull it is the next round's."""
        if scene.encounter.phase == "lull":
            owed = min(unit.energy_owed - amount, scene.profile(unit).energy or 0)
            scene.edit(unit, energy_owed=owed)
            scene.say("energy-next", unit, amount=(scene.profile(unit).energy or 0) - owed)
        else:
            count.set_energy(scene, unit, scene.energy(unit) + amount)
            scene.say("energy", unit, amount=scene.energy(scene.units[unit.id]))

    def flee(self, scene: Fight, unit: Unit) -> None:
        wounds.flee(scene, unit)

    def swing(self, scene: Fight, zone: Zone, effect: Swing, play: Play) -> None:
        if places.side_of(play, effect.side) == "ally":
            scene.edit(zone, ally_swing=zone.ally_swing + effect.amount)
        else:
            scene.edit(zone, enemy_swing=zone.enemy_swing + effect.amount)

    def go_on_falling(self, scene: Fight, unit: Unit) -> None:
        wounds.go_on_falling(scene)

    def follow_ups(self, scene: Fight, play: Play, effect: FollowUp, target: Unit) -> list[Choice]:
        user = scene.units.get(play.user)
        if user is None or not scene.standing(user) or user.id == target.id or scene.encounter.phase == "setup":
            return []
        found = []
        for known in _attacks_at_hand(scene, user, target, borrowed=effect.borrowed):
            attack = known.played_by(user, (target.id,), play.kinds)
            cost = 0 if effect.free else cost_of(scene, user, attack)
            against = (
                *(() if play.ability.when == "leaving" else targets.objections_to_aim(scene, attack)),
                *objections.hindrances(scene, user, known),
                *obstacles.objections_to_playing(scene, user, attack),
                *obstacles.objections_to_scope(scene, user, attack),
                *objections.to_paying(scene, user, cost),
            )
            if not against:
                attempt = maneuver_plans.first_attempt(scene, attack, payer=user, cost=cost)
                price = f"{cost} Energy" if cost else "free"
                label = f"{known.name} ({price}, {percent(plans.odds(attempt).chance)})"
                found.append(
                    Choice(label, partial(_follow_up, scene, attempt), what=known.name, attack=attack, cost=cost)
                )
        return found

    def objections_to_trigger(self, scene: Fight, unit: Unit, known: Known, play: Play) -> Sequence[Message]:
        cost = trigger_cost(scene, unit, play)
        return (*objections.hindrances(scene, unit, known), *objections.to_paying(scene, unit, cost))

    def price(self, scene: Fight, known: Known, play: Play) -> str:
        unit = scene.units[play.user]
        if known.name in unit.reserved:
            return "reserved"
        return f"{trigger_cost(scene, unit, play)} Energy" if play.ability.cost.energy else ""

    def welcome(self, scene: Fight, unit: Unit, summoner: Unit | None) -> None:
        """Troops act on orders. Those whom no leader of their side has called get Energy, or they would never act."""
        profile = scene.profile(unit)
        is_led = summoner is not None and summoner.side == unit.side and scene.profile(summoner).is_leader
        if profile.rank != "mob" and profile.energy is None and not is_led:
            character = scene.characters[unit.character]
            scene.edit(character, sheet=replace(character.sheet, energy=scene.game.rules.base_energy))

    def play_trigger(self, scene: Fight, known: Known, play: Play) -> None:
        unit = scene.units[play.user]
        _perform(scene, maneuver_plans.first_attempt(scene, play, payer=unit, cost=trigger_cost(scene, unit, play)))


def _attacks_at_hand(fight: Fight, user: Unit, target: Unit, *, borrowed: bool) -> list[Known]:
    """Those that are one blow at one target. A borrowed one is a technique of the target's first weapon."""
    attacks = fight.profile(user).attacks
    if borrowed:
        weapon = next(iter(fight.weapons(target)), "")
        theirs = [each for each in fight.profile(target).attacks if each.gear and each.gear.name == weapon]
        attacks = [replace(each, learned=fight.profile(user).qualifies(each.ability)) for each in theirs]
    return [each for each in attacks if each.ability.who.pick == "one" and not each.ability.cost.later]
