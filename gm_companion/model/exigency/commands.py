"""Exigency's commands. Those that roll have a `plan`, which changes nothing and is what the tray shows beforehand."""

from typing import ClassVar, Self

from msgspec.structs import replace

from gm_companion.model.abilities import befalling, effects
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, Amount, Condition, Formula, Give, Play, plain_modifiers
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.rolled_amounts import rolled, thrown
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.dice.percent import as_ratio
from gm_companion.model.exigency import damage, harm, order, plans, playing, rollers, throws, weapons
from gm_companion.model.exigency.checks import SAVE, Contest, Result, Roller
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.plans import Plan, Situation
from gm_companion.model.exigency.records import DEAD, Attribute, Gear, Mode, Pool, Strike, Unit
from gm_companion.model.exigency.repertoire import harm_of
from gm_companion.model.exigency.rollers import Contestant
from gm_companion.model.messages import message
from gm_companion.model.names import match, possessive, read_reason
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import seen_target
from gm_companion.model.terms import Term, situation


def _flat(contest: Contest) -> Contest:
    return replace(contest, roller=rollers.flat(contest.roller), against=rollers.flat(contest.against))


def doer(fight: Fight, unit: int) -> Unit:
    return fight.unit(unit) if unit else order.acting(fight)


class Check(Command[Fight], frozen=True):
    """Against a difficulty. One of the three saves is rolled on its d10."""

    contestant: Contestant
    vs: int
    flat: bool = False
    open_vs: bool = False  # the players may see the difficulty
    reason: str = ""

    def plan(self, fight: Fight) -> Contest:
        contest = plans.against_difficulty(fight, rollers.roller(fight, self.contestant), self.vs)
        return _flat(contest) if self.flat else contest

    def run(self, fight: Fight) -> Reply:
        contest = self.plan(fight)
        won, result, _ = throws.roll(fight, contest, read_reason(self.reason))
        return self.conclude(fight, contest, result, won=won)

    def conclude(self, fight: Fight, contest: Contest, result: Result, *, won: bool) -> Reply:
        roller = contest.roller
        unit = fight.units.get(self.contestant.unit)
        outcome = throws.check_outcome(result.critical, won=won)
        seen_against = seen_target(self.vs, source="announced" if self.open_vs else "gm", roller=unit)
        throw = throws.alone(fight, contest, result, outcome, won=won, seen_against=seen_against)
        event = "check" if unit else "bare-check"
        fight.say(event, unit, what=roller.what, throws=(throw,), reason=read_reason(self.reason))
        fight.step.set_title(f"{possessive(fight.name(unit))} {roller.what} check" if unit else "check")
        return {"total": result.total, "success": won, "critical": result.critical, "faces": throw.faces}


class Oppose(Command[Fight], frozen=True):
    """`other` defends. With no unit it is just a number."""

    contestant: Contestant
    other: Contestant
    flat: bool = False
    reason: str = ""

    def plan(self, fight: Fight) -> Contest:
        fight.unit(self.contestant.unit)  # refuses one that is gone, or none: only the defender may be a number
        roller = rollers.roller(fight, self.contestant, Occasion(other=self.other.unit))
        if roller.die == SAVE and not self.other.unit:  # a save's value is not multiplied
            against = Roller((Term("modifier", self.other.value), *situation(self.other.mod)), die=SAVE)
        else:
            against = rollers.roller(fight, self.other, Occasion(other=roller.unit, kinds=(rollers.OPPOSING,)))
        contest = plans.opposed(fight, roller, against)
        return _flat(contest) if self.flat else contest

    def run(self, fight: Fight) -> Reply:
        contest = self.plan(fight)
        unit = fight.units[self.contestant.unit]
        other = fight.units.get(self.other.unit)
        won, ours, theirs = throws.roll(fight, contest, read_reason(self.reason))
        throws.tell_opposed(fight, contest, ours, theirs, won=won, reason=read_reason(self.reason))
        fight.step.set_title(f"{possessive(fight.name(unit))} opposed {contest.roller.what} check")
        winner = unit if won else other
        return {
            "winner": fight.name(winner) if winner else "the opponent",
            "totals": [ours.total, theirs.total],
            "criticals": [ours.critical, theirs.critical],
        }


class Attack(Command[Fight], frozen=True):
    """With a weapon. By the acting unit, or at any time by the `unit` given."""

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
        return doer(fight, self.unit)

    def wielded(self, fight: Fight) -> Gear:
        at_hand = weapons.at_hand(fight, self.attacker(fight))
        first_at_hand = next(iter(at_hand))
        return match(self.weapon or first_at_hand, at_hand, noun="weapon", field="with")

    def plan(self, fight: Fight) -> Plan:
        unit = self.attacker(fight)
        target = fight.unit(self.target)
        play = weapons.wielding(unit, self.wielded(fight), self.mode, (target.id,))
        return plans.of_weapon(fight, play, Situation(self.mod, self.other_mod, self.save_fails))

    def run(self, fight: Fight) -> Reply:
        plan = self.plan(fight)
        fight.refuse(*plan.objections)
        fight.step.set_title(f"attack on {fight.name(fight.units[self.target])}")
        return playing.perform(fight, plan.play, plan.situation)


class Use(Command[Fight], frozen=True):
    """An ability of the acting unit or, at any time, of the `unit` given."""

    ability: str
    unit: int = 0
    targets: tuple[int, ...] = ()
    areas: tuple[int, ...] = ()
    mod: int = 0
    other_mod: int = 0
    save_fails: bool = False

    def known(self, fight: Fight) -> Known:
        unit = doer(fight, self.unit)
        return match(self.ability, fight.repertoire(unit).by_any_name, noun=f"ability of {fight.name(unit)}")

    def plan(self, fight: Fight) -> Plan:
        unit, known = doer(fight, self.unit), self.known(fight)
        if known.ability.when != "used":
            raise Refusal(f"{known.name} is not something to use: it works by itself.")
        if self.areas and known.ability.who.pick != "zones":
            raise Refusal(f"{known.name} is not aimed at an area.", field="area")
        aim = Aim(self.targets, self.areas)
        return plans.of_ability(fight, known.played_by(unit), aim, Situation(self.mod, self.other_mod, self.save_fails))

    def run(self, fight: Fight) -> Reply:
        plan = self.plan(fight)
        fight.refuse(*plan.objections)
        fight.step.set_title(f"use {plan.play.ability.name}")
        return playing.perform(fight, plan.play, plan.situation)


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
        return {name: as_ratio(chance) for name, chance in chances.items()}


class Hit(UnitCommand[Fight], frozen=True):
    """Damage that has already landed, from anything."""

    strike: Strike
    mind: bool = False
    mod: int = 0  # on the save
    save_fails: bool = False
    effects: tuple[Condition, ...] = ()  # its side effects
    tags: tuple[str, ...] = ()  # such as `fire`
    pips: int = 0  # what its dice came to, where they were rolled once for several units

    def title(self, whom: str) -> str:
        return f"hit on {whom}"

    def rolled_once(self, fight: Fight, whom: str) -> Self:
        if self.save_fails or not self.strike.dice:
            return self
        formula = Formula(self.strike.dice, self.strike.sides, self.strike.bonus)
        return replace(self, pips=thrown(fight, formula, f"the hit on {whom}") - formula.bonus)

    def _play(self, fight: Fight) -> Play:
        if self.strike.attribute:
            raise Refusal(f"Nobody's {self.strike.attribute} is behind this hit: give its number.", field="damage")
        hit = Ability(
            "the hit",
            effects=(harm_of(self.strike, "MP" if self.mind else "HP"), *map(Give, self.effects)),
            modifiers=plain_modifiers({"pierce": self.strike.pierce}),
            tags=self.tags,
        )
        return Play(hit, targets=(fight.unit(self.unit).id,))

    @property
    def _guard(self) -> tuple[Condition, ...]:
        return damage.marks(save_mod=self.mod, save_fails=self.save_fails, pips=self.pips)

    def plan(self, fight: Fight) -> Blow:
        blow = plans.blow_on(fight, self._play(fight), fight.unit(self.unit), self._guard)
        assert blow
        return blow

    def run(self, fight: Fight) -> Reply:
        play, earlier = self._play(fight), len(fight.landed)
        fight.say("hit", fight.units[self.unit])  # or a save against flat damage would have no cause in the log
        playing.land(befalling.Landing(fight, play, play.targets, guard=self._guard, even_fallen=True), ("success",))
        fight.step.set_title(self.title(fight.name(fight.units[self.unit])))
        return playing.harm_done(fight, play, since=earlier)


class Heal(UnitCommand[Fight], frozen=True):
    """Gives back HP, MP, or the points of an injured attribute."""

    amount: Amount
    pool: Pool = "HP"
    attribute: Attribute | None = None

    def title(self, whom: str) -> str:
        return f"heal {whom}"

    def rolled_once(self, fight: Fight, whom: str) -> Self:
        return replace(self, amount=rolled(fight, self.amount, f"healing {whom}"))

    def run(self, fight: Fight) -> Reply:
        unit = fight.unit(self.unit)
        if fight.character(unit).lot == DEAD:
            fight.refuse(message("dead", unit=fight.name(unit)))
        fight.step.set_title(self.title(fight.name(unit)))
        amount = rolled(fight, self.amount, f"healing {fight.name(unit)}")
        if amount < 1:
            raise Refusal("The amount must be 1 or more.", field="amount")
        if self.attribute:
            return {"healed": harm.mend(fight, unit, self.attribute, amount)}
        return {"healed": harm.heal(fight, unit, self.pool, amount)}


class Reorder(Command[Fight], frozen=True):
    """Puts a unit just before another in the order of each round, or just after it."""

    unit: int
    other: int
    after: bool = False

    def run(self, fight: Fight) -> Reply:
        unit, other = fight.unit(self.unit), fight.unit(self.other)
        order.rearrange(fight, unit, other, after=self.after)
        fight.say("goes-after" if self.after else "goes-before", unit, other)
        fight.step.set_title(f"reorder {fight.name(unit)}")
        return {"order": [fight.name(each) for each in order.standing_in_order(fight)]}


class Move(Command[Fight], frozen=True):
    """The acting unit goes to any area. How far is too far is for the GM to say."""

    area: int

    def run(self, fight: Fight) -> None:
        unit = order.acting(fight)
        area = fight.zone(self.area)
        if unit.zone == area.id:
            raise Refusal(f"{fight.name(unit)} is already in {area.name}.")
        fight.refuse(*plans.objections_to_acting(fight, unit))
        effects.move(fight, unit, area)
        fight.step.set_title(f"move to {area.name}")
