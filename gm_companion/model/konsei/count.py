"""Energy and the count: who acts, what a breath may spend, and the turn of the round."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.konsei import lull
from gm_companion.model.konsei.armour import DEFENSELESS
from gm_companion.model.konsei.costs import cheapest_attack, order_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import TROOPS, Began, Unit
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sight import is_followed
from gm_companion.model.secrecy.sums import has_secrets, public_terms
from gm_companion.model.terms import Terms, total

_PLACE_AND_FINESSE = itemgetter(0, 1)


def initiative(fight: Fight, unit: Unit) -> int:
    """What lifts a unit's place for its first breath of the fight. It cannot be spent."""
    if unit.has_breathed:
        return 0
    return fight.characters[unit.character].sheet.initiative + passives.bonus(fight, unit, "initiative")


def queue(fight: Fight, units: Iterable[Unit], last: Began | None) -> Iterator[tuple[Unit, Began]]:
    """Those with Energy, in the order in which they would act. `last` is the last breath in the players' sight.

    The highest place acts first, and then the highest Finesse. Where those tie, the sides alternate, an ally first.
    A hidden unit takes no part in the alternation of the others, or their order would tell of it.
    """
    waiting = []  # plain tuples, because a forecast sorts these for every breath
    for unit in units:
        character = fight.characters[unit.character]
        if not character.fallen and (energy := fight.energy(unit)):
            place = energy if unit.has_breathed else energy + initiative(fight, unit)
            waiting.append((place, character.sheet.finesse, -unit.id, unit))
    waiting.sort(reverse=True)
    alternate = not fight.rule("tied-allies-first")
    for (place, finesse), tied in groupby(waiting, _PLACE_AND_FINESSE):
        allies: list[Unit] = []
        enemies: list[Unit] = []
        for _place, _finesse, _id, unit in tied:
            if unit.side == "ally":
                allies.append(unit)
            else:
                enemies.append(unit)
        while allies or enemies:
            enemy_goes = enemies and (not allies or (alternate and last == Began(place, finesse, "ally")))
            unit = enemies.pop(0) if enemy_goes else allies.pop(0)
            began = Began(place, finesse, unit.side)
            if is_followed(unit):
                last = began
            yield unit, began


def order(fight: Fight) -> list[int]:
    """Whoever acts, then those with Energy as they will come, and last those who have none left."""
    encounter = fight.encounter
    acting = fight.units.get(encounter.active)
    first = [acting.id] if acting and fight.standing(acting) and encounter.phase == "count" else []
    others = [unit for unit in fight.units.values() if unit.id not in first and lull.takes_breaths(fight, unit)]
    coming = [unit.id for unit, _ in queue(fight, others, encounter.seen_began)]
    return first + coming + [unit.id for unit in others if not fight.energy(unit)]


def upcoming(fight: Fight) -> int:
    """Who would act if the breath ended now. That may be the same unit again, once it has spent something."""
    if fight.encounter.phase == "lull":
        return 0
    units = dict(fight.units)
    if not fight.encounter.spent:
        units.pop(fight.encounter.active, None)
    return next((unit.id for unit, _ in queue(fight, units.values(), fight.encounter.seen_began)), 0)


def _as_known(fight: Fight, unit: Unit, began: Began) -> Began | None:
    """Where the players take a first breath to begin, if a secret went into its Initiative."""
    lifts = passives.bonuses(fight, unit, "initiative")
    if not has_secrets(lifts):
        return None
    own = fight.profile(unit).sheet.initiative
    return replace(began, place=fight.energy(unit) + own + total(public_terms(lifts)))


def begin_breath(fight: Fight, unit: Unit, began: Began | None = None) -> None:
    """`began` is its place in the queue. There is none when the GM has it act out of turn."""
    known = _as_known(fight, unit, began) if began and not unit.has_breathed else None
    began = began or Began(fight.energy(unit), fight.profile(unit).sheet.finesse, unit.side)
    seen: Began | None = began
    if not is_followed(unit):  # for the players, the last breath is still the one before
        seen = fight.encounter.seen_began
        known = fight.encounter.known_began
    if not unit.has_breathed or unit.acted_in != fight.encounter.round:
        fight.edit(unit, has_breathed=True, acted_in=fight.encounter.round)
    if fight.log.kept:
        fight.say("breath", unit, amount=fight.energy(unit))
    lasting = (DEFENSELESS.name,) if fight.rule("defenseless-until-lull") else ()
    turns.begin_turn(
        fight, unit, lasting, spent=0, ordered=(), has_begun=False, began=began, seen_began=seen, known_began=known
    )


def next_breath(fight: Fight) -> None:
    turns.end_turn(fight)
    for unit, began in queue(fight, fight.units.values(), fight.encounter.seen_began):
        if causes := passives.bonuses(fight, unit, IDLE):
            fight.say("idle", unit, what=causes[0].name)
            set_energy(fight, unit, 0)
        else:
            begin_breath(fight, unit, began)
            return
    lull.begin(fight)


def muster(fight: Fight, unit: Unit) -> None:
    """A squad gets what traits add to its starting Cohesion, once, as it enters the fight."""
    if not fight.profile(unit).is_squad:
        return
    heart = passives.bonuses(fight, unit, "starting-cohesion")
    known = unit.cohesion_shift + total(public_terms(heart)) if has_secrets(heart) else None
    fight.edit(unit, cohesion_shift=unit.cohesion_shift + total(heart), known_cohesion_shift=known, is_mustered=True)


def start(fight: Fight) -> None:
    lives_at_stake = (each for each in fight.encounter.prompts if each.kind in ("survival", "death"))
    fight.edit(fight.encounter, prompts=tuple(lives_at_stake))
    for unit in list(fight.units.values()):
        fight.edit(unit, energy_spent=0, fate_spent=0, has_breathed=False)
        muster(fight, unit)
    turns.tell_everyone(fight, "fight")
    turns.tell_everyone(fight, "round")
    next_breath(fight)


def would_wait(fight: Fight) -> bool:
    """Whether ending the breath now is a Wait, which costs 1 Energy because nothing has been spent."""
    return not fight.encounter.spent and fight.energy(fight.units[fight.encounter.active]) > 0


def advance(fight: Fight) -> None:
    if fight.encounter.phase == "lull":
        lull.end(fight)
    elif would_wait(fight):
        unit = fight.units[fight.encounter.active]
        fight.edit(unit, energy_spent=unit.energy_spent + 1)
        fight.say("wait", unit)
    next_breath(fight)


def settle(fight: Fight) -> None:
    if fight.encounter.phase != "setup":
        for latecomer in [each for each in fight.units.values() if not each.is_mustered]:
            muster(fight, latecomer)
    if fight.encounter.phase == "count":
        unit = fight.units.get(fight.encounter.active)
        if unit is None or not fight.standing(unit):
            next_breath(fight)


def acting(fight: Fight) -> Unit:
    turns.need_fight(fight)
    if fight.encounter.phase == "lull":
        raise Refusal("It is the Lull, and nobody is acting. Begin the next round first.")
    return fight.unit(fight.encounter.active)


def breath_terms(fight: Fight, unit: Unit) -> Terms:
    return fight.profile(unit).breath_terms + passives.bonuses(fight, unit, "breath")


def breath_limit(fight: Fight, unit: Unit) -> int:
    """The total of `breath_terms`, without building them: a forecast asks after every blow."""
    limit = fight.profile(unit).breath + passives.bonus(fight, unit, "breath")
    return limit if limit > 0 else 0


def room(fight: Fight, unit: Unit) -> int:
    """The most that the acting unit can still spend in this breath."""
    return min(fight.energy(unit), breath_limit(fight, unit) - fight.encounter.spent)


def most_room(fight: Fight, unit: Unit) -> int:
    """Its `room` with all its Energy, at the start of a breath."""
    return min(fight.profile(unit).energy or 0, breath_limit(fight, unit))


def set_energy(fight: Fight, unit: Unit, energy: int) -> None:
    spent = (fight.profile(unit).energy or 0) - (energy if energy > 0 else 0)
    fight.put(replace(fight.units[unit.id], energy_spent=spent))


def pay(fight: Fight, unit: Unit, cost: int) -> None:
    """Everyone is at 0 in the Lull, so what is paid then comes out of the next round."""
    unit = fight.units[unit.id]
    if fight.encounter.phase == "lull":
        fight.edit(unit, energy_owed=unit.energy_owed + cost)
        return
    set_energy(fight, unit, fight.energy(unit) - cost)
    if cost and unit.id == fight.encounter.active:
        spent = fight.encounter.spent + cost
        fight.put(replace(fight.encounter, spent=spent))
        limit = breath_limit(fight, unit)
        if spent > limit:
            fight.say("overload", unit, amount=spent - limit)
            fight.ask(Prompt("overload", unit.id))


def note_order(fight: Fight, squad: Unit) -> None:
    """Records that it has had its order for this breath."""
    fight.edit(fight.encounter, ordered=(*fight.encounter.ordered, squad.id))


def pass_round(fight: Fight, units: Iterable[Unit]) -> None:
    """These give up all that they have left. If the acting unit is among them, its breath ends."""
    ends_breath = False
    for unit in list(units):
        if fight.energy(unit):
            set_energy(fight, unit, 0)
        if unit.id == fight.encounter.active:
            ends_breath = True
    if ends_breath:
        next_breath(fight)


def with_scraps(fight: Fight) -> list[Unit]:
    """Those with some Energy, but too little for any attack, move or order."""
    troops = [unit for unit in fight.units.values() if fight.profile(unit).rank in TROOPS and fight.standing(unit)]
    sides_with_troops = {unit.side for unit in troops}
    found = []
    for unit in fight.units.values():
        energy = fight.energy(unit)
        if fight.standing(unit) and 0 < energy < fight.game.rules.move_cost:
            profile = fight.profile(unit)
            could_order = profile.is_leader and unit.side in sides_with_troops and energy >= order_cost(fight, unit)
            if not could_order and energy < cheapest_attack(fight, unit):
                found.append(unit)
    return found
