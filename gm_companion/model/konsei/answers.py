"""The defences with which the target of a hit could answer it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import amounts, obstacles, passives, scopes
from gm_companion.model.abilities.befalling import Landing, blow_on
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Harm, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import IMMUNE
from gm_companion.model.konsei import checks, objections, results
from gm_companion.model.konsei.costs import defence_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import maneuver_roll
from gm_companion.model.konsei.plans import defence_need
from gm_companion.model.konsei.records import Attempt, Roll, Unit
from gm_companion.model.messages import Message
from gm_companion.model.terms import situation


class Defence(Struct, frozen=True, kw_only=True):
    """One way in which the target of a hit could answer it."""

    known: Known
    reserved: bool
    cost: int
    roll: Roll | None  # None for one that rolls no 2d10
    need: int
    objections: tuple[Message, ...]


def known_defences(fight: Fight, attempt: Attempt) -> Sequence[Known]:
    """The target's defences, or none unless there is a hit to answer."""
    if attempt.kind != "attack" or attempt.defence or attempt.tn is None:
        return ()
    known = fight.profile(fight.units[attempt.target]).defences
    return known if known and results.outcome(attempt) in checks.SUCCESSES else ()


def objections_to_defence(fight: Fight, hit: Attempt, known: Known, cost: int) -> Iterator[Message]:
    target = fight.units[hit.target]
    yield from objections.to_defence(fight, target, known, cost)
    if known.ability.only:
        blow = Occasion(other=hit.roll.unit, play=hit.playing.play if hit.playing else None)
        if not scopes.holds(fight, known.ability.only, target, blow):
            yield obstacles.unmet_scope(fight, known.ability)


def defence_roll(fight: Fight, hit: Attempt, known: Known, mod: int = 0) -> Roll | None:
    test = known.ability.test
    if test is None or test.kind == "chance":
        return None
    target = fight.units[hit.target]
    return maneuver_roll(fight, target, known.played_by(target), hit.roll.unit, situation(mod))


def defences(fight: Fight, attempt: Attempt, *, usable_only: bool = False) -> list[Defence]:
    """How the target of a hit could answer it: reserved defences first, and then the likeliest."""
    found = list(each_defence(fight, attempt, usable_only=usable_only))
    if len(found) > 1:
        found.sort(key=lambda defence: (not defence.reserved, defence.roll is None, -checks.ways(defence.need)))
    return found


def each_defence(fight: Fight, attempt: Attempt, *, usable_only: bool) -> Iterator[Defence]:
    """In the order of the target's sheet."""
    for known in known_defences(fight, attempt):
        target = fight.units[attempt.target]
        cost = defence_cost(fight, target, known)
        if usable_only and cost > fight.energy(target):  # the usual objection, found without putting it into words
            continue
        against = tuple(objections_to_defence(fight, attempt, known, cost))
        if against and usable_only:
            continue
        roll = defence_roll(fight, attempt, known)
        yield (
            Defence(
                known=known,
                reserved=known.name in target.reserved,
                cost=cost,
                roll=roll,
                need=defence_need(attempt.roll, roll) if roll else checks.SURE,
                objections=against,
            )
        )


def is_worth_asking(fight: Fight, hit: Attempt, defence: Defence) -> bool:
    """So that fights stay quick, only a party member's hit waits for the Evade that everyone can improvise."""
    is_everyones = defence.known.gear is None and not defence.reserved
    if is_everyones and not fight.in_party(fight.units[hit.target]):
        return False
    return _could_matter(fight, hit, defence) and could_stop(fight, hit, checks.odds(defence.need))


def shrugs_off_all(fight: Fight, play: Play, target: Unit, *, critical: bool = False) -> bool:
    """Sure harm gets past an immunity, as does all that is out of its scope or comes after it is used up."""
    landing = Landing(fight, play, (target.id,), critical=critical)
    for effect in play.ability.effects:
        immunities = passives.switching_on(fight, target, IMMUNE, blow_on(landing, effect, target))
        lasts = any(each.what == IMMUNE and not each.once for borne in immunities for each in borne.modifiers)
        if not lasts or (isinstance(effect, Harm) and effect.sure):
            return False
    return True


def _could_matter(fight: Fight, hit: Attempt, defence: Defence) -> bool:
    """Not against a hit to which the target is immune, nor for a defence that only lessens what cannot be less."""
    assert hit.playing
    play, target, own = hit.playing.play, fight.units[hit.target], defence.known.ability
    blow = Occasion(other=play.user, play=play)
    if passives.bonuses(fight, target, IMMUNE, blow) and shrugs_off_all(fight, play, target, critical=hit.roll.double):
        return False
    if own.test or own.effects or hit.roll.double:
        return True
    for effect in play.ability.effects:
        if not (isinstance(effect, Harm) and isinstance(effect.amount, int)):
            return True
        bare = replace(blow, tags=effect.tags)
        guarded = replace(bare, this_once=own.for_one_use)
        is_lessened = amounts.adjusted_harm(fight, target, effect.amount, guarded) < amounts.adjusted_harm(
            fight, target, effect.amount, bare
        )
        if is_lessened or passives.bonuses(fight, target, IMMUNE, guarded):
            return True
    return False


def could_stop(fight: Fight, attempt: Attempt, odds: checks.Odds) -> bool:
    """Whether a defence with these odds has any chance against the hit."""
    has_fate = fight.fate(fight.units[attempt.target])
    return bool(odds.with_fate if has_fate else odds.chance)
