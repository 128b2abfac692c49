"""Turning a maneuver into its rolls, one Attempt for each. Planning changes nothing."""

from msgspec.structs import replace

from gm_companion.model.abilities import passives, targets
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.konsei import armour, objections
from gm_companion.model.konsei.costs import is_begun, use_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import maneuver_roll, own_occasion, resisting_roll
from gm_companion.model.konsei.records import Attempt, Playing, Roll, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import public_terms
from gm_companion.model.terms import Terms, situation, total


def aimed(fight: Fight, unit: Unit, known: Known, aim: Aim) -> Play:
    """Refuses a target that no override can make one."""
    play = known.played_by(unit)
    if begins(fight, unit, play):  # it is aimed when it is finished
        return play
    play = targets.aimed(fight, play, aim)
    test = known.ability.test
    if test and test.kind in ("attack", "opposed") and known.ability.who.pick != "zones" and unit.id in play.targets:
        raise Refusal(f"{fight.name(unit)} is the one attacking, and cannot be the target.")
    return play


def begins(fight: Fight, unit: Unit, play: Play) -> bool:
    """Whether this is the first of its two breaths. Outside a fight there is time for both."""
    return bool(play.ability.cost.later) and fight.encounter.phase != "setup" and not is_begun(unit, play)


def plan_use(fight: Fight, unit: Unit, known: Known, aim: Aim, *, payer: Unit, mod: int) -> Attempt:
    """Refuses what the rules object to."""
    play = aimed(fight, unit, known, aim)
    attempt = first_attempt(fight, play, payer=payer, cost=use_cost(fight, unit, payer, play), mod=mod)
    fight.refuse(*objections.to_use(fight, unit, known, play), *objections.to_paying(fight, payer, attempt.cost))
    return attempt


def first_attempt(fight: Fight, play: Play, *, payer: Unit, cost: int, mod: int = 0) -> Attempt:
    """It holds the cost, and in `playing` the rolls that are to follow it."""
    attempt = _first(fight, Playing(play, mod=mod, begins=begins(fight, fight.units[play.user], play)))
    return replace(attempt, payer=payer.id, cost=0 if fight.encounter.phase == "setup" else cost)


def first_roll(fight: Fight, play: Play) -> Attempt:
    """As it would be once any first breath is over, and whoever pays."""
    return _first(fight, Playing(play))


def _first(fight: Fight, playing: Playing) -> Attempt:
    play, mod = playing.play, playing.mod
    user = fight.units[play.user]
    test = play.ability.test
    attempt = Attempt(kind="use", what=play.ability.name, roll=Roll(user.id), playing=playing)
    if test and test.kind == "check" and not playing.begins:
        roll = maneuver_roll(fight, user, play, next(iter(play.targets), 0), situation(mod))
        attempt = replace(attempt, kind="check", roll=roll, tn=test.number)
    elif test and test.is_for_each_target and not playing.begins:
        others = play.targets if test.kind == "save" else [id for id in play.targets if id != user.id]
        left = tuple(id for id in others for _ in range(test.rolls if test.kind == "attack" else 1))
        attempt = next_attempt(fight, replace(playing, left=left)) or attempt
    return attempt


def next_attempt(fight: Fight, playing: Playing) -> Attempt | None:
    """The next roll against a target that still stands. The faces that were given for one that does not are dropped."""
    play = playing.play
    user = fight.units.get(play.user)
    test = play.ability.test
    assert test
    while playing.left and user and targets.is_in_play(fight, play, user):
        target = fight.units.get(playing.left[0])
        playing = replace(playing, left=playing.left[1:])
        if target and targets.is_in_play(fight, play, target):
            return _against(fight, playing, user, target)
        playing = replace(playing, faces=playing.faces[faces_for_each(play) :])
    return None


def faces_for_each(play: Play) -> int:
    """How many dice each of its rolls takes."""
    return 4 if play.ability.test and play.ability.test.kind == "opposed" else 2


def _against(fight: Fight, playing: Playing, user: Unit, target: Unit) -> Attempt:
    play = playing.play
    test = play.ability.test
    assert test
    attempt = Attempt(what=play.ability.name, target=target.id, playing=playing)
    if test.kind == "save":
        roll = resisting_roll(fight, target, play)
        return replace(attempt, kind="save", roll=roll, tn=test.number + playing.mod, target=user.id)
    if test.kind == "opposed":
        roll = maneuver_roll(fight, user, play, target.id, situation(playing.mod))
        return replace(attempt, kind="oppose", roll=roll, answer=resisting_roll(fight, target, play))
    is_mob = fight.profile(target).rank == "mob"  # which is hit without a roll
    tn = None if is_mob else total(number_to_hit(fight, user, play, target))
    return replace(attempt, kind="attack", roll=_attack_roll(fight, user, playing, target), tn=tn)


def _attack_roll(fight: Fight, user: Unit, playing: Playing, target: Unit) -> Roll:
    aimed_at_target = tuple([each for each in fight.lasting(user) if each.anchor == target.id])
    this_once = passives.bonuses_from(fight, user, aimed_at_target, "opening") + situation(playing.mod)
    roll = maneuver_roll(fight, user, playing.play, target.id, this_once)
    sure = passives.bonuses(fight, user, "sure-hit", own_occasion(playing.play, target.id))
    if user.zone == target.zone:
        sure += passives.bonuses(fight, target, "surrounded")
    if total(sure):
        known_to_be_sure = roll.saint or public_terms(sure)
        roll = replace(roll, saint=True, saint_in_secret=not known_to_be_sure)
    return roll


def pierce_of(fight: Fight, user: Unit, play: Play, target: Unit) -> int:
    occasion = own_occasion(play, target.id)
    if passives.bonus(fight, user, "pierce-all", occasion):
        return armour.armour_points(fight, target)
    return passives.bonus(fight, user, "pierce", occasion)


def number_to_hit(fight: Fight, user: Unit, play: Play, target: Unit) -> Terms:
    """The target's Defense against this attack."""
    occasion = own_occasion(play, target.id)
    if passives.bonus(fight, user, "incorporeal", occasion):
        return armour.incorporeal_terms(fight, target)
    pierce = pierce_of(fight, user, play, target)
    direct = passives.bonus(fight, user, "direct", occasion)
    return armour.defense_terms(fight, target, Occasion(other=user.id, play=play), pierce=pierce, direct=direct)
