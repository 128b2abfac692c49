"""Konsei's commands."""

from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from gm_companion.model import group_checks, turns
from gm_companion.model.abilities import offers, stances
from gm_companion.model.abilities.records import Amount
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.fight import take_prompt
from gm_companion.model.commands.rolled_amounts import rolled
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.dice.percent import as_ratio
from gm_companion.model.konsei import (
    count,
    groups,
    maneuver_plans,
    maneuvers,
    objections,
    omens,
    plans,
    resolution,
    wounds,
)
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import Basis
from gm_companion.model.konsei.records import Attempt, Unit, role_of
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.names import possessive, read_reason
from gm_companion.model.refusal import Refusal


class Rolling(Command[Fight], frozen=True, kw_only=True):
    """A command that may roll. Its plan is what the tray shows beforehand."""

    how: Throwing = Throwing()
    mod: int = 0

    def plan(self, fight: Fight) -> Attempt:
        raise NotImplementedError

    def run(self, fight: Fight) -> Reply:
        turns.need_no_waiting_roll(fight)
        attempt = self.plan(fight)
        unit = fight.units.get(attempt.roll.unit)
        target = fight.units.get(attempt.target)
        if attempt.kind == "attack" and target and not (attempt.playing and attempt.playing.play.targets[1:]):
            fight.step.set_title(f"attack on {fight.name(target)}")
        elif attempt.playing:
            fight.step.set_title(attempt.what)
        elif attempt.kind == "move":
            fight.step.set_title(f"move to {attempt.what}")
        else:
            fight.step.set_title(f"{possessive(fight.name(unit))} {attempt.what} check" if unit else "check")
        return resolution.perform_one(fight, attempt, self.how)


class Check(Rolling, frozen=True):
    tn: int
    unit: int = 0
    basis: Basis = Basis()
    careful: bool = False
    open_tn: bool = False
    reason: str = ""

    def plan(self, fight: Fight) -> Attempt:
        unit = fight.unit(self.unit) if self.unit else None
        attempt = plans.plan_check(fight, unit, self.basis, self.tn, self.mod, careful=self.careful)
        return replace(attempt, open_tn=self.open_tn, reason=read_reason(self.reason))


class GroupCheck(Rolling, frozen=True):
    """The same check for each of a group, with all their dice thrown at once."""

    check: Check
    who: group_checks.Group = "ally"

    def plans(self, fight: Fight) -> list[Attempt]:
        checks = [replace(self.check, unit=unit.id, mod=self.mod) for unit in group_checks.members(fight, self.who)]
        return [replace(check.plan(fight), in_group=True) for check in checks]

    def run(self, fight: Fight) -> Reply:
        turns.need_no_waiting_roll(fight)
        if (self.called and self.called.alone) or self.how.fate:
            raise Refusal("A group takes two faces for each. One total, or one nudge of Fate, is for one unit's roll.")
        attempts = self.plans(fight)
        fight.step.set_title(f"group {self.check.basis.name} check")
        groups.begin(fight, self.check.basis.name, attempts[0].reason)
        replies = resolution.perform(fight, attempts, self.how)
        names = [fight.name(fight.units[attempt.roll.unit]) for attempt in attempts]
        results = [{"name": name} | reply for name, reply in zip(names, replies, strict=True)]
        return {"results": results} | groups.sum_up(fight)


class GroupOdds(Command[Fight], frozen=True):
    query: ClassVar[bool] = True
    group: GroupCheck

    def run(self, fight: Fight) -> Reply:
        units = group_checks.members(fight, self.group.who)
        each = [Odds(replace(self.group.check, unit=unit.id, mod=self.group.mod)).run(fight) for unit in units]
        return {"results": [{"name": fight.name(unit)} | odds for unit, odds in zip(units, each, strict=True)]}


class Odds(Command[Fight], frozen=True):
    query: ClassVar[bool] = True
    check: Check

    def run(self, fight: Fight) -> Reply:
        odds = plans.odds(self.check.plan(fight))
        return {"chance": as_ratio(odds.chance), "chance_with_fate": as_ratio(odds.with_fate)}


class Oppose(Rolling, frozen=True):
    unit: int
    basis: Basis
    other: int = 0
    other_basis: Basis = Basis()
    other_mod: int = 0
    careful: bool = False
    reason: str = ""

    def plan(self, fight: Fight) -> Attempt:
        other = fight.unit(self.other) if self.other else None
        unit = fight.unit(self.unit)
        attempt = plans.plan_oppose(
            fight,
            unit,
            self.basis,
            other,
            self.other_basis,
            mod=self.mod,
            other_mod=self.other_mod,
            careful=self.careful,
        )
        return replace(attempt, reason=read_reason(self.reason))


class Attack(Rolling, frozen=True):
    target: int
    maneuver: str = ""
    squad: int = 0
    others: tuple[int, ...] = ()  # further targets
    zones: tuple[int, ...] = ()

    def plan(self, fight: Fight) -> Attempt:
        """With no `maneuver` named, the basic attack."""
        unit, payer = plans.doer_and_payer(fight, self.squad)
        basic = Known(fight.game.rules.basic_attack)
        known = plans.known_maneuver(fight, unit, self.maneuver) if self.maneuver else basic
        if role_of(known.ability) != "attack":
            raise Refusal(f"{known.name} is not an attack.", field="with")
        aim = Aim(tuple(filter(None, (self.target, *self.others))), self.zones)
        return maneuver_plans.plan_use(fight, unit, known, aim, payer=payer, mod=self.mod)


class Move(Rolling, frozen=True):
    zone: int
    squad: int = 0

    def plan(self, fight: Fight) -> Attempt:
        return plans.plan_move(fight, fight.zone(self.zone), mod=self.mod, squad=self.squad)


class UseFate(Command[Fight], frozen=True):
    nudge: str
    answer: bool = False

    def run(self, fight: Fight) -> Reply:
        fight.step.set_title("Fate Intervention")
        return resolution.use_fate(fight, self.nudge, answer=self.answer) | groups.sum_up(fight)


class Defend(Command[Fight], frozen=True):
    maneuver: str
    how: Throwing = Throwing()
    mod: int = 0

    def run(self, fight: Fight) -> Reply:
        attempt = resolution.waiting_attack(fight)
        known = plans.known_maneuver(fight, fight.units[attempt.target], self.maneuver)
        fight.step.set_title(known.name)
        return resolution.defend(fight, known, self.how, self.mod)


class Accept(Command[Fight], frozen=True):
    def run(self, fight: Fight) -> Reply:
        fight.step.set_title("accept the roll")
        return resolution.accept(fight) | groups.sum_up(fight)


class Cancel(Command[Fight], frozen=True):
    def run(self, fight: Fight) -> None:
        fight.step.set_title("cancel the roll")
        resolution.cancel(fight)


class RerollOmen(Command[Fight], frozen=True):
    """Reads the latest Mandate or Retribution again, so that a real d100 can be used."""

    prompt: int = -1

    def run(self, fight: Fight) -> Reply:
        prompt = take_prompt(fight, self.prompt)
        if not omens.is_omen(prompt):
            raise Refusal("No Heavenly Mandate or Karmic Retribution is waiting.")
        fight.step.set_title("roll the d100 again")
        return omens.roll(fight, omens.outcome_of(prompt), prompt.unit, target=prompt.target, weapon=prompt.what)


class Spend(Command[Fight], frozen=True):
    amount: int

    def run(self, fight: Fight) -> None:
        turns.need_no_waiting_roll(fight)
        unit = count.acting(fight)
        fight.refuse(*objections.to_paying(fight, unit, self.amount))
        fight.say("spend", unit, amount=self.amount)
        count.pay(fight, unit, self.amount)
        fight.step.set_title(f"spend {self.amount} Energy")


class Reserve(Command[Fight], frozen=True):
    maneuver: str
    squad: int = 0

    def run(self, fight: Fight) -> None:
        turns.need_no_waiting_roll(fight)
        fight.step.set_title(f"reserve {maneuvers.reserve(fight, self.maneuver, self.squad)}")


_NOT_FOR_USING = {
    "defence": "a defence, to be reserved",
    "counter": "a counter: it is offered when a defence stops a hit, and can be reserved",
    "aptitude": "an aptitude: it is always on",
    "trigger": "set off by its own moment",
}


class Use(Rolling, frozen=True):
    """A maneuver of the acting unit or of a `unit` that it orders. In the Lull and outside a fight, of any `unit`."""

    maneuver: str
    unit: int = 0
    targets: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()

    def plan(self, fight: Fight) -> Attempt:
        unit, payer = self._doer_and_payer(fight)
        known = plans.known_maneuver(fight, unit, self.maneuver)
        role = role_of(known.ability)
        if role in _NOT_FOR_USING:
            raise Refusal(f"{known.name} is {_NOT_FOR_USING[role]}.")
        if known.ability.is_attack:
            turns.need_fight(fight)
        return maneuver_plans.plan_use(fight, unit, known, Aim(self.targets, self.zones), payer=payer, mod=self.mod)

    def _doer_and_payer(self, fight: Fight) -> tuple[Unit, Unit]:
        if fight.encounter.phase == "count" or not self.unit:
            return plans.doer_and_payer(fight, 0 if self.unit == fight.encounter.active else self.unit)
        unit = fight.unit(self.unit)
        if not fight.standing(unit):
            raise Refusal(f"{fight.name(unit)} has fallen.")
        return unit, unit


class LeaveStance(Command[Fight], frozen=True):
    """It costs nothing. With no `unit`, the acting one."""

    unit: int = 0

    def run(self, fight: Fight) -> None:
        turns.need_no_waiting_roll(fight)
        unit = fight.unit(self.unit) if self.unit else count.acting(fight)
        if unit.stance is None:
            raise Refusal(f"{fight.name(unit)} is in no stance.")
        fight.step.set_title(f"leave {unit.stance.name}")
        stances.leave(fight, unit)


class Clear(Command[Fight], frozen=True):
    unit: int
    condition: str

    def run(self, fight: Fight) -> None:
        turns.need_no_waiting_roll(fight)
        maneuvers.clear(fight, fight.unit(self.unit), self.condition)
        fight.step.set_title(f"clear {self.condition}")


class Pass(Command[Fight], frozen=True):
    who: Literal["acting", "scraps", "all"] = "acting"

    def run(self, fight: Fight) -> None:
        turns.need_no_waiting_roll(fight)
        unit = count.acting(fight)
        if self.who == "acting":
            fight.say("pass", unit)
            passing = [unit]
        elif self.who == "all":
            fight.say("pass-all")
            passing = list(fight.units.values())
        else:
            passing = count.with_scraps(fight)
            if not passing:
                raise Refusal("Nobody is down to scraps of Energy.")
            fight.say("pass-scraps", amount=len(passing))
            if not fight.energy(unit):  # so that its breath ends too
                passing.append(unit)
        offers.lapse(fight)
        fight.step.set_title(f"pass for {fight.name(unit) if self.who == 'acting' else self.who}")
        count.pass_round(fight, passing)


class Wound(UnitCommand[Fight], frozen=True):
    amount: Amount = 1

    def title(self, whom: str) -> str:
        return f"wound {whom}"

    def rolled_once(self, fight: Fight, whom: str) -> Self:
        return replace(self, amount=rolled(fight, self.amount, f"wounding {whom}"))

    def run(self, fight: Fight) -> Reply:
        unit = fight.unit(self.unit)
        fight.step.set_title(self.title(fight.name(unit)))
        return {"wounds": wounds.wound(fight, unit, rolled(fight, self.amount, f"wounding {fight.name(unit)}"))}


class Heal(UnitCommand[Fight], frozen=True):
    amount: Amount = 1

    def title(self, whom: str) -> str:
        return f"heal {whom}"

    def rolled_once(self, fight: Fight, whom: str) -> Self:
        return replace(self, amount=rolled(fight, self.amount, f"healing {whom}"))

    def run(self, fight: Fight) -> None:
        unit = fight.unit(self.unit)
        fight.step.set_title(self.title(fight.name(unit)))
        wounds.heal(fight, unit, rolled(fight, self.amount, f"healing {fight.name(unit)}"))


class Prepare(Command[Fight], frozen=True):
    """The GM's word that a unit has prepared anew, after a failed Careful Preparation."""

    backstage: ClassVar[bool] = True
    unit: int

    def run(self, fight: Fight) -> None:
        unit = fight.unit(self.unit)
        fight.edit(fight.characters[unit.character], unprepared=())
        fight.say("prepare", unit)
        fight.step.set_title(f"{fight.name(unit)} prepares anew")
