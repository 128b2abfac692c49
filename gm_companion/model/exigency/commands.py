"""Exigency's commands. Those that roll have a `plan`, which changes nothing and is what the tray shows beforehand."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import Condition
from gm_companion.model.command import Command, Reply
from gm_companion.model.exigency import damage, harm, order, rollers, throws, weapons
from gm_companion.model.exigency.checks import PERCENTILE, SAVE, Contest, Critical, Roller
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import DEAD, Attribute, Mode, Pool, Strike, Unit, Weapon
from gm_companion.model.exigency.rollers import Contestant
from gm_companion.model.messages import Message, message
from gm_companion.model.names import match
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import seen_target
from gm_companion.model.terms import Term, situation
from gm_companion.model.wording import Remark, Remarks


def _opposed(fight: Fight, roller: Roller, against: Roller) -> Contest:
    if roller.unit and roller.unit == against.unit:
        raise Refusal(f"{fight.name(fight.units[roller.unit])} cannot be on both sides.")
    if roller.die != against.die:
        raise Refusal("A save is rolled on a d10, so only another save can oppose it.")
    return Contest(roller, against, opposed=True, wins_ties=bool(fight.rule("attacker-wins-ties")))


def _flat(contest: Contest) -> Contest:
    return replace(contest, roller=rollers.flat(contest.roller), against=rollers.flat(contest.against))


def _check_outcome(critical: Critical, *, won: bool) -> Remarks:
    plain = Remark("success" if won else "failure")
    if critical is None:
        return (plain,)
    if won != (critical == "success"):
        return plain, Remark("despite-critical")
    return (Remark("critical-success" if won else "critical-failure"),)


class Check(Command[Fight], frozen=True):
    """Against a difficulty. One of the three saves is rolled on its d10."""

    contestant: Contestant
    vs: int
    flat: bool = False
    open_vs: bool = False  # the players may see the difficulty

    def plan(self, fight: Fight) -> Contest:
        roller = rollers.roller(fight, self.contestant)
        meets = roller.die == PERCENTILE and bool(fight.rule("meet-difficulty"))
        contest = Contest(roller, Roller((Term("difficulty", self.vs),)), wins_ties=meets)
        return _flat(contest) if self.flat else contest

    def run(self, fight: Fight) -> Reply:
        contest = self.plan(fight)
        roller = contest.roller
        unit = fight.units.get(self.contestant.unit)
        won, result, _ = throws.roll(fight, contest)
        outcome = _check_outcome(result.critical, won=won)
        seen_against = seen_target(self.vs, source="announced" if self.open_vs else "gm", roller=unit)
        throw = throws.alone(fight, contest, result, outcome, won=won, seen_against=seen_against)
        fight.say("check" if unit else "bare-check", unit, what=roller.what, throws=(throw,))
        fight.step.set_title(f"{fight.name(unit)}'s {roller.what} check" if unit else "check")
        return {"total": result.total, "success": won, "critical": result.critical, "faces": throw.faces}


class Oppose(Command[Fight], frozen=True):
    """`other` defends. With no unit it is just a number."""

    contestant: Contestant
    other: Contestant
    flat: bool = False

    def plan(self, fight: Fight) -> Contest:
        fight.unit(self.contestant.unit)  # refuses one that is gone, or none: only the defender may be a number
        roller = rollers.roller(fight, self.contestant)
        if roller.die == SAVE and not self.other.unit:  # a save's value is not multiplied
            against = Roller((Term("modifier", self.other.value), *situation(self.other.mod)), die=SAVE)
        else:
            against = rollers.roller(fight, self.other)
        contest = _opposed(fight, roller, against)
        return _flat(contest) if self.flat else contest

    def run(self, fight: Fight) -> Reply:
        contest = self.plan(fight)
        unit = fight.units[self.contestant.unit]
        other = fight.units.get(self.other.unit)
        won, ours, theirs = throws.roll(fight, contest)
        fight.say(
            "oppose" if other else "oppose-number",
            unit,
            other,
            what=contest.roller.what,
            throws=throws.both(fight, contest, ours, theirs, (Remark("wins" if won else "loses"),), won=won),
            remarks=(Remark("opposed-by", name=contest.against.what),) if other else (),
        )
        fight.step.set_title(f"{fight.name(unit)}'s opposed {contest.roller.what} check")
        winner = unit if won else other
        return {
            "winner": fight.name(winner) if winner else "the opponent",
            "totals": [ours.total, theirs.total],
            "criticals": [ours.critical, theirs.critical],
        }


class AttackPlan(Struct, frozen=True, kw_only=True):
    contest: Contest
    weapon: Weapon
    blow: Blow
    objections: tuple[Message, ...]  # the rules' own, which the GM may override


def _attack_objections(fight: Fight, unit: Unit, target: Unit) -> Iterator[Message]:
    for fighter in (unit, target):
        if not fight.standing(fighter):
            yield message("out-of-fight", unit=fight.name(fighter))
    if unit.side == target.side:
        yield message("own-side", target=fight.name(target), unit=fight.name(unit))


class Attack(Command[Fight], frozen=True):
    """By the acting unit, or at any time by the `unit` given."""

    target: int
    unit: int = 0
    weapon: str = ""
    double: bool = False
    mod: int = 0
    other_mod: int = 0
    save_fails: bool = False

    @property
    def mode(self) -> Mode:
        return "double" if self.double else "single"

    def attacker(self, fight: Fight) -> Unit:
        return fight.unit(self.unit) if self.unit else order.acting(fight)

    def plan(self, fight: Fight) -> AttackPlan:
        unit = self.attacker(fight)
        target = fight.unit(self.target)
        at_hand = weapons.at_hand(fight, unit)
        first_at_hand = next(iter(at_hand))
        weapon = match(self.weapon or first_at_hand, at_hand, noun="weapon", field="with")
        strike = weapon.strikes().get(self.mode)
        if strike is None:
            raise Refusal(f"{weapon.name} has no double action.", field="double")
        contest = _opposed(
            fight,
            roller=rollers.attacker(fight, unit, weapon, mod=self.mod),
            against=rollers.roller(fight, Contestant(unit=target.id, what=weapon.opposed_by, mod=self.other_mod)),
        )
        blow = replace(
            damage.aim(fight, target, strike, weapon.pool),
            terms=weapons.damage_terms(fight, unit, weapon, strike),
            save_fails=self.save_fails,
            effects=weapon.effects,
            source=unit.id,
        )
        objections = tuple(_attack_objections(fight, unit, target))
        return AttackPlan(contest=contest, weapon=weapon, blow=blow, objections=objections)

    def run(self, fight: Fight) -> Reply:
        plan = self.plan(fight)
        fight.refuse(*plan.objections)
        unit = self.attacker(fight)
        target = fight.units[self.target]
        hit, ours, theirs = throws.roll(fight, plan.contest)
        critical = hit and ours.critical == "success"
        outcome = Remark("hit" if hit else "miss")
        if critical:
            outcome = Remark("critical-hit")
        fight.say(
            "double-attack" if self.double else "attack",
            unit,
            target,
            what=plan.weapon.name,
            throws=throws.both(fight, plan.contest, ours, theirs, (outcome,), won=hit),
        )
        fight.step.set_title(f"attack on {fight.name(target)}")
        reply = {"hit": hit, "total": ours.total, "against": theirs.total, "critical": ours.critical}
        if not hit:
            return reply | {"damage": 0, "resisted": None, "injuries": 0}
        return reply | damage.land(fight, replace(plan.blow, critical=critical))


class ShowOdds(Command[Fight], frozen=True):
    query: ClassVar[bool] = True
    of: Check | Oppose

    def run(self, fight: Fight) -> Reply:
        odds = self.of.plan(fight).odds()
        chances = {
            "chance": odds.chance,
            "critical_success": odds.critical_success,
            "critical_failure": odds.critical_failure,
        }
        return {name: f"{chance.numerator}/{chance.denominator}" for name, chance in chances.items()}


class Hit(Command[Fight], frozen=True):
    """Damage that has already landed, from anything."""

    unit: int
    strike: Strike
    mind: bool = False
    mod: int = 0  # on the save
    save_fails: bool = False
    effects: tuple[Condition, ...] = ()

    def plan(self, fight: Fight) -> Blow:
        if self.strike.attribute:
            raise Refusal(f"Nobody's {self.strike.attribute} is behind this hit: give its number.", field="damage")
        blow = damage.aim(fight, fight.unit(self.unit), self.strike, "MP" if self.mind else "HP", save_mod=self.mod)
        return replace(blow, save_fails=self.save_fails, effects=self.effects)

    def run(self, fight: Fight) -> Reply:
        reply = damage.land(fight, self.plan(fight))
        fight.step.set_title(f"hit on {fight.name(fight.units[self.unit])}")
        return reply


class Heal(Command[Fight], frozen=True):
    """Gives back HP, MP, or the points of an injured attribute."""

    unit: int
    amount: int
    pool: Pool = "HP"
    attribute: Attribute | None = None

    def run(self, fight: Fight) -> Reply:
        unit = fight.unit(self.unit)
        if self.amount < 1:
            raise Refusal("The amount must be 1 or more.", field="amount")
        if fight.character(unit).lot == DEAD:
            fight.refuse(message("dead", unit=fight.name(unit)))
        fight.step.set_title(f"heal {fight.name(unit)}")
        if self.attribute:
            return {"healed": harm.mend(fight, unit, self.attribute, self.amount)}
        return {"healed": harm.heal(fight, unit, self.pool, self.amount)}


class Move(Command[Fight], frozen=True):
    """The acting unit goes to any area. How far is too far is for the GM to say."""

    area: int

    def run(self, fight: Fight) -> None:
        unit = order.acting(fight)
        area = fight.zone(self.area)
        if unit.zone == area.id:
            raise Refusal(f"{fight.name(unit)} is already in {area.name}.")
        fight.say("move", fight.edit(unit, zone=area.id), what=area.name)
        fight.step.set_title(f"move to {area.name}")
