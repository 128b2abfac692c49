"""An attack or another ability before it is rolled: its rolls, its odds and what is in its way. Nothing changes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import obstacles, passives, targets
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, Condition, Play
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.abilities.vocabulary import IDLE, IMMUNE
from gm_companion.model.exigency import damage, rollers, throws
from gm_companion.model.exigency.checks import PERCENTILE, Contest, Roller
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Unit
from gm_companion.model.messages import Message, message
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Term, situation

_MISMATCHED_DICE = "A save is rolled on a d10, so only another save can oppose it."
_NEXT_TO_NEVER = Fraction(1, 1000)


class Situation(Struct, frozen=True):
    """What the GM says of this one use."""

    mod: int = 0  # on the user's roll or, where only the targets roll, on the number that they save against
    other_mod: int = 0  # on each target's roll
    save_fails: bool = False  # each save against its damage is a critical failure

    @property
    def guard(self) -> tuple[Condition, ...]:
        return damage.marks(save_fails=self.save_fails)


AS_USUAL = Situation()


class Plan(Struct, frozen=True, kw_only=True):
    play: Play  # with its targets
    situation: Situation
    contest: Contest | None  # its first roll, unless it has none or only one of chance
    blow: Blow | None  # its harm to the first target, if there is any
    objections: tuple[Message, ...]  # the rules' own, which the GM may override


def opposed(fight: Fight, roller: Roller, against: Roller) -> Contest:
    if roller.unit and roller.unit == against.unit:
        raise Refusal(f"{fight.name(fight.units[roller.unit])} cannot be on both sides.")
    if roller.die != against.die:
        raise Refusal(_MISMATCHED_DICE)
    return Contest(roller, against, opposed=True, wins_ties=bool(fight.rule("attacker-wins-ties")))


def against_difficulty(fight: Fight, roller: Roller, number: int, mod: int = 0) -> Contest:
    meets = roller.die == PERCENTILE and bool(fight.rule("meet-difficulty"))
    return Contest(roller, Roller((Term("difficulty", number), *situation(mod))), wins_ties=meets)


def need_rollable(fight: Fight, ability: Ability) -> None:
    """Refuses a test that names a speciality which the campaign lacks, or that sets a d10 against a d100."""
    test = ability.test
    if test is None or test.kind == "chance":
        return
    rolled = [] if test.kind == "save" else [rollers.rolled_by_user(ability)]
    if test.is_for_each_target:
        rolled.append(rollers.rolled_by_target(test))
    if len({rollers.is_save(fight, name) for name in rolled}) > 1:
        raise Refusal(_MISMATCHED_DICE)


def rolled_against(play: Play) -> list[int]:
    """The target of each of its rolls, in order. A check has one roll for all, and its target may be 0."""
    test = play.ability.test
    if test is None or test.kind == "chance":
        return []
    if test.kind == "check":
        return [next(iter(play.targets), 0)]
    if test.kind == "save":
        return list(play.targets)
    rolls = test.rolls if test.kind == "attack" else 1
    return [id for id in play.targets if id != play.user for _ in range(rolls)]


def contest_with(fight: Fight, play: Play, target: int, situation: Situation) -> Contest:
    """For a save, the target is the one who rolls."""
    test = play.ability.test
    assert test
    if test.kind == "save":
        saving = rollers.target_roller(fight, play, target, situation.other_mod)
        return against_difficulty(fight, saving, test.number, situation.mod)
    roller = rollers.user_roller(fight, play, target, situation.mod)
    if test.kind == "check":
        return against_difficulty(fight, roller, test.number)
    return opposed(fight, roller, rollers.target_roller(fight, play, target, situation.other_mod))


def chance(fight: Fight, play: Play, situation: Situation = AS_USUAL) -> Fraction | None:
    """That at least one of its rolls goes the user's way. None if nothing is rolled.

    In a crowd, it stops counting at 999 in 1,000.
    """
    test = play.ability.test
    if test and test.kind == "chance":
        return Fraction(max(0, min(test.number, PERCENTILE)), PERCENTILE)
    rolls = rolled_against(play)
    all_fail = Fraction(1)
    scratch = fight.copy() if len(rolls) > 1 else None  # on which what is good for one roll is used up
    for target in rolls:
        contest = contest_with(scratch or fight, play, target, situation)
        wins = contest.odds().chance
        all_fail *= wins if test and test.kind == "save" else 1 - wins
        if scratch:
            throws.use_up(scratch, contest)
        if all_fail < _NEXT_TO_NEVER:
            break
    return 1 - all_fail if rolls else None


def chance_of_offer(fight: Fight, play: Play) -> Fraction | None:
    """For a trigger on offer. None too where it depends on whom the GM picks."""
    try:
        need_rollable(fight, play.ability)
        play = targets.aimed(fight, play, Aim())
        return chance(fight, replace(play, targets=tuple(id for id in play.targets if id in fight.units)))
    except Refusal:
        return None


def blows_on(
    fight: Fight, play: Play, target: Unit, guard: tuple[Condition, ...], *, critical: bool = False
) -> list[Blow]:
    """One for each harm that a success deals it, the main one first."""
    blows = []
    for effect in damage.harms_on(fight, play, target.id, critical=critical):
        occasion = Occasion(other=play.user, play=play, tags=effect.tags, critical=critical, this_once=guard)
        blows.append(damage.aim(fight, target, effect, occasion))
    return blows


def blow_on(fight: Fight, play: Play, target: Unit, guard: tuple[Condition, ...]) -> Blow | None:
    """The ability's main harm, if it has any."""
    return next(iter(blows_on(fight, play, target, guard)), None)


def is_immune(fight: Fight, blow: Blow) -> bool:
    return bool(passives.switching_on(fight, fight.units[blow.target], IMMUNE, blow.occasion))


def objections_to_acting(fight: Fight, unit: Unit) -> Iterator[Message]:
    if not fight.standing(unit):
        yield message("out-of-fight", unit=fight.name(unit))
    for condition in passives.switching_on(fight, unit, IDLE)[:1]:
        yield message("idle", unit=fight.name(unit), condition=condition.name)


def objections_to_playing(fight: Fight, play: Play) -> tuple[Message, ...]:
    """Whomever it is aimed at."""
    unit = fight.units[play.user]
    return (*objections_to_acting(fight, unit), *obstacles.objections_to_playing(fight, unit, play))


def planned(fight: Fight, play: Play, situation: Situation, objections: Sequence[Message] = ()) -> Plan:
    need_rollable(fight, play.ability)
    rolls = rolled_against(play)
    others_first = sorted(play.targets, key=lambda id: id == play.user)
    return Plan(
        play=play,
        situation=situation,
        contest=contest_with(fight, play, rolls[0], situation) if rolls else None,
        blow=blow_on(fight, play, fight.units[others_first[0]], situation.guard) if others_first else None,
        objections=(*objections_to_playing(fight, play), *objections),
    )


def is_opposed(ability: Ability) -> bool:
    return ability.test is not None and ability.test.kind in ("attack", "opposed")


def _need_another_target(fight: Fight, play: Play) -> None:
    if is_opposed(play.ability) and play.ability.who.pick in ("one", "several") and play.user in play.targets:
        raise Refusal(f"{fight.name(fight.units[play.user])} cannot be on both sides.")


def of_weapon(fight: Fight, play: Play, situation: Situation = AS_USUAL) -> Plan:
    """How far a weapon reaches is for the GM to say."""
    _need_another_target(fight, play)
    unit, target = fight.units[play.user], fight.units[play.targets[0]]
    objections = []
    if not fight.standing(target):
        objections.append(message("out-of-fight", unit=fight.name(target)))
    if unit.side == target.side:
        objections.append(message("own-side", target=fight.name(target), unit=fight.name(unit)))
    return planned(fight, play, situation, objections)


def of_ability(fight: Fight, play: Play, aim: Aim, situation: Situation = AS_USUAL) -> Plan:
    """`play` has yet to be aimed."""
    play = targets.aimed(fight, play, aim)
    for id in play.targets:
        fight.unit(id)  # refuses one that is gone
    _need_another_target(fight, play)
    return planned(fight, play, situation, tuple(objections_to_use(fight, play)))


def objections_to_use(fight: Fight, play: Play) -> Iterator[Message]:
    """To an ability as it is aimed."""
    yield from targets.objections_to_aim(fight, play)
    yield from obstacles.objections_to_scope(fight, fight.units[play.user], play)
    yield from obstacles.objections_to_summons(fight, play.ability)
