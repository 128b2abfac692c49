"""The exact odds of a whole maneuver: all of its rolls, against all of its targets.

They are the dice's, before Fate, a defence or a trigger has its say. What is good for one roll counts for that roll
alone, and one who falls is not rolled against again. Otherwise each roll meets its target as that stands now.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import effects
from gm_companion.model.abilities.records import Ability, Formula, Harm, Outcome, Play
from gm_companion.model.abilities.vocabulary import HARM_DEALT, HARM_TAKEN, IMMUNE
from gm_companion.model.konsei import checks, landing, maneuver_plans, plans, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.foreseen_harm import foreseen_wounds
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Attempt, Unit


class TargetOdds(Struct, frozen=True, kw_only=True):
    target: int
    rolls: int
    at_least_one: Fraction  # of its rolls goes the user's way. A save does so by failing
    wounds: Fraction | None  # that it can expect to take. None where their number is itself rolled or shared out


class AbilityOdds(Struct, frozen=True, kw_only=True):
    rolls: int
    at_least_one: Fraction
    every_one: Fraction  # of those that come to be made
    each: tuple[TargetOdds, ...]

    @property
    def wounds(self) -> Fraction | None:
        known = [target.wounds for target in self.each if target.wounds is not None]
        return sum(known, Fraction()) if len(known) == len(self.each) else None


class _Result(NamedTuple):
    succeeds: bool
    double: bool


_RESULTS = tuple(_Result(succeeds, double) for succeeds in (True, False) for double in (False, True))
_Chances = tuple[Fraction, ...]
"""Of one roll, for each of `_RESULTS`."""
_Harms = tuple[int, ...]
"""The Wounds of each effect that follows, in their order."""


def _plain(chance: Fraction) -> _Chances:
    return chance, Fraction(), 1 - chance, Fraction()


@lru_cache(maxsize=256)
def _of_need(need: int) -> _Chances:
    ways, doubles = checks.ways(need), checks.doubles(need)
    fumbles = checks.doubles(checks.SURE) - doubles
    counts = (ways - doubles, doubles, checks.ALL_WAYS - ways - fumbles, fumbles)
    return tuple(Fraction(count, checks.ALL_WAYS) for count in counts)


@lru_cache(maxsize=256)
def _of_opposed(needs: tuple[int, ...]) -> _Chances:
    """`needs` has what the user's dice must show against each of the other side's totals, from 2 to 20."""
    weights = [Fraction(checks.ways(pips) - checks.ways(pips + 1), checks.ALL_WAYS) for pips in range(2, 21)]
    rows = [[weight * chance for chance in _of_need(need)] for weight, need in zip(weights, needs, strict=True)]
    return tuple(sum(column, Fraction()) for column in zip(*rows, strict=True))


def chances_of_roll(attempt: Attempt) -> _Chances:
    if not attempt.is_rolled:
        return _plain(Fraction(1))
    if answer := attempt.answer:
        return _of_opposed(tuple(plans.need(replace(attempt, answer=replace(answer, pips=n))) for n in range(2, 21)))
    chances = _of_need(plans.need(attempt))
    return chances[2:] + chances[:2] if attempt.kind == "save" else chances


def chance_of(ability: Ability) -> Fraction | None:
    """For one whose test is a d100."""
    test = ability.test
    return Fraction(max(0, min(test.number, 100)), 100) if test and test.kind == "chance" else None


def _success(chances: _Chances) -> Fraction:
    return chances[0] + chances[1]


def target_of(attempt: Attempt) -> int:
    """Whom one of a maneuver's rolls is against. A save is rolled by that unit."""
    return attempt.roll.unit if attempt.kind == "save" else attempt.target


def place_of(attempt: Attempt) -> tuple[int, int]:
    """Which of its maneuver's rolls this is, and of how many."""
    playing = attempt.playing
    test = playing.play.ability.test if playing else None
    if not (playing and test and test.is_for_each_target):
        return 1, 1
    play = playing.play
    rolled_against = [id for id in play.targets if test.kind == "save" or id != play.user]
    rolls = len(rolled_against) * (test.rolls if test.kind == "attack" else 1)
    return rolls - len(playing.left), rolls


def _rolls_by_target(fight: Fight, first: Attempt) -> dict[int, list[_Chances]]:
    assert first.playing
    found: dict[int, list[_Chances]] = {}
    scratch = fight.copy() if first.playing.left else fight
    attempt: Attempt | None = first
    while attempt and attempt.playing:
        found.setdefault(target_of(attempt), []).append(chances_of_roll(attempt))
        if attempt.playing.left:
            landing.use_up(scratch, attempt)
        attempt = maneuver_plans.next_attempt(scratch, attempt.playing)
    return found


def _harms_on_targets(play: Play) -> list[Harm]:
    found = [effect for effect in play.ability.effects if isinstance(effect, Harm)]
    return [effect for effect in found if effect.who is None or effect.who.pick == "target"]


def _is_foreseeable(effect: Harm) -> bool:
    return not effect.shared and not (isinstance(effect.amount, Formula) and effect.amount.dice)


def _is_harm_changed_once(fight: Fight, play: Play) -> bool:
    """Such a change goes to whichever hit lands first, which these sums do not follow."""
    borne = (each for id in (play.user, *play.targets) for each in fight.lasting(fight.units[id]))
    modifiers = (modifier for condition in borne for modifier in condition.modifiers)
    return any(each.once and each.what in (HARM_DEALT, HARM_TAKEN, IMMUNE) for each in modifiers)


def _harms(fight: Fight, play: Play, target: Unit, outcomes: tuple[Outcome, ...], *, critical: bool = False) -> _Harms:
    following = (each for each in _harms_on_targets(play) if each.on in outcomes and _is_foreseeable(each))
    return tuple(foreseen_wounds(fight, play, effect, target, critical=critical) for effect in following)


class _Left(NamedTuple):
    """What stands of a target on one course of the dice."""

    wounds: int
    members: int
    taken: int = 0
    has_failed: bool = False  # one of the rolls against it has


def _after(profile: Profile, left: _Left, harms: _Harms) -> _Left:
    for amount in harms:
        if amount and left.members:
            taken, lost = wounds.toll(profile, amount, wounds=left.wounds, members=left.members)
            now = profile.wounds if lost else left.wounds - taken
            left = _Left(now, left.members - lost, left.taken + taken, left.has_failed)
    return left


class _Course(NamedTuple):
    """All that decides how one target fares."""

    profile: Profile
    start: _Left
    rolls: tuple[_Chances, ...]
    harms: tuple[_Harms, ...]  # for each of `_RESULTS`
    if_all_succeed: _Harms
    otherwise: _Harms


class _Fares(NamedTuple):
    none_fails: Fraction
    wounds: Fraction  # if some other target's roll fails
    more_if_others_succeed: Fraction


def _course(fight: Fight, play: Play, target: Unit, rolls: list[_Chances]) -> _Course:
    is_attack = play.ability.is_attack
    return _Course(
        profile=fight.profile(target),
        start=_Left(fight.wounds(target), fight.members(target)),
        rolls=tuple(rolls),
        harms=tuple(
            _harms(
                fight,
                play,
                target,
                effects.outcomes_of(succeeds=succeeds, double=double),
                critical=is_attack and succeeds and double,
            )
            for succeeds, double in _RESULTS
        ),
        if_all_succeed=_harms(fight, play, target, ("all", "always")),
        otherwise=_harms(fight, play, target, ("always",)),
    )


@lru_cache(maxsize=256)  # the tray asks for a button's label and again for its rank, after every action
def _fares(course: _Course) -> _Fares:
    profile = course.profile
    ends = {course.start: Fraction(1)}
    for chances in course.rolls:
        following: dict[_Left, Fraction] = defaultdict(Fraction)
        for left, so_far in ends.items():
            if not left.members:
                following[left] += so_far
                continue
            for result, chance, harms in zip(_RESULTS, chances, course.harms, strict=True):
                marked = left._replace(has_failed=left.has_failed or not result.succeeds)
                following[_after(profile, marked, harms)] += so_far * chance
        ends = following
    none_fails = expected = more = Fraction()
    for left, chance in ends.items():
        taken = _after(profile, left, course.otherwise).taken
        expected += chance * taken
        if not left.has_failed:
            none_fails += chance
            more += chance * (_after(profile, left, course.if_all_succeed).taken - taken)
    return _Fares(none_fails, expected, more)


def ability_odds(fight: Fight, first: Attempt) -> AbilityOdds | None:
    """From the plan of its first roll. None where nothing is left to the dice."""
    playing = first.playing
    test = playing.play.ability.test if playing else None
    if playing is None or test is None or playing.begins or (test.is_for_each_target and first.kind == "use"):
        return None
    play = playing.play
    if test.is_for_each_target:
        rolls = _rolls_by_target(fight, first)
        made = [chances for each in rolls.values() for chances in each]
    else:
        chance = chance_of(play.ability)
        made = [chances_of_roll(first) if chance is None else _plain(chance)]
        rolls = dict.fromkeys(play.targets, made)
    alike: dict[_Course, list[int]] = defaultdict(list)  # in a crowd, few targets differ
    for id, chances in rolls.items():
        alike[_course(fight, play, fight.units[id], chances)].append(id)
    fares = {course: _fares(course) for course in alike}
    every_one = _success(made[0])
    if test.is_for_each_target:
        every_one = prod((fares[course].none_fails ** len(ids) for course, ids in alike.items()), start=Fraction(1))
    is_foreseeable = all(map(_is_foreseeable, _harms_on_targets(play)))
    if len(made) > 1 and _is_harm_changed_once(fight, play):
        is_foreseeable = False
    by_target = {}
    for course, ids in alike.items():
        own = fares[course]
        others_succeed = every_one / own.none_fails if own.none_fails else 0
        expected = own.wounds + others_succeed * own.more_if_others_succeed if is_foreseeable else None
        chance = _at_least_one(course.rolls)
        for id in ids:
            by_target[id] = TargetOdds(target=id, rolls=len(course.rolls), at_least_one=chance, wounds=expected)
    each = tuple(by_target[id] for id in rolls)
    return AbilityOdds(rolls=len(made), at_least_one=_at_least_one(tuple(made)), every_one=every_one, each=each)


@lru_cache(maxsize=256)
def _at_least_one(rolls: tuple[_Chances, ...]) -> Fraction:
    return 1 - prod((1 - _success(chances) for chances in rolls), start=Fraction(1))
