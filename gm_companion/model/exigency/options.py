"""What a unit can do: each action of each weapon, each ability that is used, and where it can move.

The tray, the drag, the sheet, print and the dice lines all ask here, and work out no rule themselves.
"""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import targets
from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.exigency import damage, plans, rollers, weapons
from gm_companion.model.exigency.checks import Odds, Roller
from gm_companion.model.exigency.commands import Attack, Move, Use
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.plans import AS_USUAL, Plan, Situation
from gm_companion.model.exigency.records import Gear, Mode, Pool, Strike, Unit
from gm_companion.model.messages import Message, in_sentences
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Terms, total


class Damage(Struct, frozen=True, kw_only=True):
    """What an option deals, whoever is in the way."""

    written: Strike  # such as 1d8+STR
    terms: Terms  # all that is added to the dice
    pierce: int
    pool: Pool

    @property
    def strike(self) -> Strike:
        """With the unit's numbers added up, such as 1d8+7."""
        return replace(self.written, bonus=total(self.terms), attribute=None, pierce=self.pierce)


class Option(Struct, frozen=True, kw_only=True):
    """One thing as the unit would do it now. Making one changes nothing."""

    gear: Gear
    play: Play  # not yet aimed
    mode: Mode | None = None  # for a weapon's own attack
    aim: Aim = NO_AIM
    situation: Situation = AS_USUAL
    damage: Damage | None = None
    roller: Roller | None = None  # the user's own roll, with or without a target. None if it has none, or is refused
    command: Attack | Use | None = None  # what takes it, once it has any target that it needs
    plan: Plan | None = None  # likewise, unless it is refused
    objections: tuple[Message, ...] = ()  # that the GM may override
    refusal: str = ""  # what no override gets past

    @property
    def ability(self) -> Ability:
        return self.play.ability

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def obstacle(self) -> str:
        """Why it cannot be taken, or not without an override. Empty if nothing is in the way."""
        return self.refusal or in_sentences(self.objections)

    @property
    def odds(self) -> Odds | None:
        """Of its first roll, for whoever makes that."""
        return self.plan.contest.odds() if self.plan and self.plan.contest else None


def chance_of(fight: Fight, option: Option) -> Fraction | None:
    """That it succeeds at least once. None if nothing is rolled, or that depends on a target which it lacks."""
    play = option.plan.play if option.plan else option.play
    return None if option.refusal else plans.chance(fight, play, option.situation)


def damage_range(fight: Fight, option: Option) -> tuple[int, int] | None:
    """The least and the most that one hit would take from the first target."""
    plan = option.plan
    if plan is None or plan.blow is None:
        return None
    usual = _range_of_a_hit(fight, plan, plan.blow, critical=False)
    if not (option.ability.is_attack and option.odds and option.odds.critical_win):
        return usual
    # A critical hit pierces twice as deep, so it can take more than the highest faces otherwise do.
    deeper = _range_of_a_hit(fight, plan, plan.blow, critical=True)
    return min(usual[0], deeper[0]), max(usual[1], deeper[1])


def _range_of_a_hit(fight: Fight, plan: plans.Plan, main: Blow, *, critical: bool) -> tuple[int, int]:
    """All its harms to the pool of the main one."""
    blows = plans.blows_on(fight, plan.play, fight.units[main.target], plan.situation.guard, critical=critical)
    odds = [blow.odds() for blow in blows if blow.pool == main.pool and not plans.is_immune(fight, blow)]
    return sum(each.least for each in odds), sum(each.most for each in odds)


def prospects(
    fight: Fight, option: Option, most: int
) -> Iterator[tuple[Unit, Fraction | None, tuple[int, int] | None]]:
    """For each of its first targets, the chance of a roll that is theirs alone, and the range of the damage."""
    if option.plan is None:
        return
    test = option.ability.test
    for id in option.plan.play.targets[:most]:
        play = replace(option.plan.play, targets=(id,))
        alone = replace(option, plan=plans.planned(fight, play, option.situation))
        chance = chance_of(fight, alone) if test and test.is_for_each_target else None
        yield fight.units[id], chance, damage_range(fight, alone)


class MoveOption(Struct, frozen=True, kw_only=True):
    name: str  # of the area
    command: Move


def move_option(fight: Fight, unit: Unit, area: Zone) -> MoveOption | None:
    """None unless it is the unit's turn."""
    if unit.id != fight.encounter.active:
        return None
    return MoveOption(name=area.name, command=Move(area.id))


def _attacks(unit: Unit, weapon: Gear) -> list[Option]:
    return [Option(gear=weapon, play=weapons.wielding(unit, weapon, mode), mode=mode) for mode in weapon.strikes()]


def _abilities(fight: Fight, unit: Unit, gear: Gear | None = None) -> Iterator[Option]:
    for known in fight.repertoire(unit).known.values():
        if known.ability.when == "used" and isinstance(known.gear, Gear) and (gear is None or gear is known.gear):
            yield Option(gear=known.gear, play=known.played_by(unit))


def _everything(fight: Fight, unit: Unit) -> list[Option]:
    """The first weapon leads. For one who has any, bare hands come last."""
    first, *others = weapons.at_hand(fight, unit).values()
    bare_hands = others.pop() if others and others[-1] is fight.game.rules.unarmed else None
    attacks = [option for weapon in (first, *others) for option in _attacks(unit, weapon)]
    return [*attacks, *_abilities(fight, unit), *(_attacks(unit, bare_hands) if bare_hands else ())]


def options_of(
    fight: Fight, unit: Unit, gear: Gear | None = None, *, target: Unit | None = None, situation: Situation = AS_USUAL
) -> list[Option]:
    """All that it can do, or all that one piece of its gear lets it. `target` is taken by those that it suits."""
    listed = [*_attacks(unit, gear), *_abilities(fight, unit, gear)] if gear else _everything(fight, unit)
    return [aimed(fight, option, _aim_at(fight, unit, option, target), situation) for option in listed]


def _aim_at(fight: Fight, unit: Unit, option: Option, target: Unit | None) -> Aim:
    if target is None:
        return NO_AIM
    if option.mode:
        return Aim((target.id,))
    who = option.ability.who
    is_hostile = option.ability.is_attack or damage.main_harm(option.ability) is not None
    is_for_an_enemy = who.side == "enemies" or (who.side == "any" and (is_hostile or who.pick == "zones"))
    return targets.likeliest_aim(fight, unit, who, Aim((target.id,)), (target,)) if is_for_an_enemy else NO_AIM


def _damage(fight: Fight, play: Play, target: int) -> Damage | None:
    effect = damage.main_harm_on(fight, play, target) or damage.main_harm(play.ability)
    if effect is None:
        return None
    dealing = damage.dealing(play, effect, target)
    return Damage(
        written=weapons.as_strike(effect.amount),
        terms=damage.damage_terms(fight, effect, dealing),
        pierce=max(0, total(damage.piercing(fight, dealing))),
        pool=damage.pool_of(effect.pool),
    )


def _lacks_aim(fight: Fight, ability: Ability, aim: Aim) -> bool:
    """One that may be for its user is, until the GM picks someone else."""
    who = ability.who
    if aim != NO_AIM or who.pick not in targets.PICKED:
        return False
    if who.pick == "zones":
        return bool(fight.zones)
    return who.side == "enemies" or who.not_self or plans.is_opposed(ability)


def _command(option: Option) -> Attack | Use:
    user, aim, situation = option.play.user, option.aim, option.situation
    command: Attack | Use = Use(option.name, user, aim.units, aim.zones)
    if option.mode:
        command = Attack(aim.units[0], user, option.gear.name, double=option.mode == "double")
    return replace(command, mod=situation.mod, other_mod=situation.other_mod, save_fails=situation.save_fails)


def unaimed(fight: Fight, option: Option, situation: Situation = AS_USUAL, other: int = 0) -> Option:
    """All that can be said of it with no aim. `other` is for the modifiers that depend on whom it meets."""
    play = option.play
    option = Option(
        gear=option.gear, play=play, mode=option.mode, situation=situation, damage=_damage(fight, play, other)
    )
    try:
        plans.need_rollable(fight, play.ability)
    except Refusal as refusal:
        return replace(option, refusal=str(refusal))
    test = play.ability.test
    user_rolls = test is not None and test.kind not in ("save", "chance")
    return replace(
        option,
        roller=rollers.user_roller(fight, play, other, situation.mod) if user_rolls else None,
        objections=plans.objections_to_playing(fight, play),
    )


def aimed(fight: Fight, option: Option, aim: Aim, situation: Situation = AS_USUAL) -> Option:
    """The same option with this aim in place of any other."""
    other = next((id for id in aim.units if id != option.play.user), 0)
    option = replace(unaimed(fight, option, situation, other), aim=aim)
    if _lacks_aim(fight, option.ability, aim):
        return option
    command = _command(option)
    try:
        plan = command.plan(fight)
    except Refusal as refusal:
        return replace(option, command=command, refusal=str(refusal))
    return replace(option, command=command, plan=plan, objections=plan.objections)
