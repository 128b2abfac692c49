"""From a hit to what it takes: the dice, armour and piercing, the save and the minimum."""

from fractions import Fraction

from msgspec import Struct

from gm_companion.model import conditions
from gm_companion.model.command import Reply
from gm_companion.model.exigency import harm, rollers, throws
from gm_companion.model.exigency.checks import SAVE, Contest, Result, Roller
from gm_companion.model.exigency.fight import SAVES, Fight
from gm_companion.model.exigency.records import Pool, Strike, Unit
from gm_companion.model.exigency.sheets import nonzero
from gm_companion.model.log import Throw
from gm_companion.model.parts import total
from gm_companion.model.records import Condition, Parts


class DamageOdds(Struct, frozen=True):
    """Of what the target takes, given that the blow lands."""

    least: int
    most: int
    mean: Fraction
    resisted: Fraction


class Blow(Struct, frozen=True):
    """A hit before its dice are rolled."""

    target: int
    pool: Pool
    strike: Strike
    parts: Parts  # added to the dice
    reduction: Parts  # armour or Psi Defence
    save: Roller
    save_value: int  # what a successful save takes off
    least: int
    save_fails: bool = False  # marked by the GM as a critical failure
    effects: tuple[Condition, ...] = ()
    source: int = 0

    def pierce(self, critical: bool) -> int:
        return self.strike.pierce * (2 if critical else 1)

    def through(self, damage: int, critical: bool) -> int:
        """What armour, less piercing, lets by."""
        return max(0, damage - max(0, total(self.reduction) - self.pierce(critical)))

    def saving(self, through: int, face: int) -> tuple[bool, Result]:
        resisted, result, _ = Contest(self.save, Roller((("damage", through),))).resolve(face)
        return resisted and not self.save_fails, result

    def taken(self, through: int, resisted: bool) -> int:
        return max(self.least, through - self.save_value if resisted else through)

    def odds(self, critical: bool = False) -> DamageOdds:
        from gm_companion.model.dice.notation import parse
        from gm_companion.model.dice.odds import distribution

        dice, sides = self.strike.dice, self.strike.sides
        rolled = dice and not (critical or self.save_fails)
        sums = distribution(parse(f"{dice}d{sides}")).ways if rolled else ((dice * sides, 1),)
        ways: dict[int, int] = {}
        resisted = 0
        for pips, count in sums:
            through = self.through(pips + total(self.parts), critical)
            doomed = self.save_fails or self.save.hopeless
            saves = 0 if doomed else min(SAVE, max(0, SAVE + self.save.modifier - through))
            resisted += saves * count
            for saved, faces in ((True, saves), (False, SAVE - saves)):
                if faces:
                    taken = self.taken(through, saved)
                    ways[taken] = ways.get(taken, 0) + faces * count
        cases = sum(ways.values())
        mean = Fraction(sum(taken * count for taken, count in ways.items()), cases)
        return DamageOdds(min(ways), max(ways), mean, Fraction(resisted, cases))


def aim(fight: Fight, target: Unit, strike: Strike, *, mind: bool, save_mod: int = 0) -> Blow:
    pool: Pool = "MP" if mind else "HP"
    return Blow(
        target=target.id,
        pool=pool,
        strike=strike,
        parts=nonzero(("bonus" if strike.dice else "damage", strike.bonus)),
        reduction=fight.reduction_parts(target, pool),
        save=rollers.save(fight, target, SAVES[pool], save_mod),
        save_value=max(0, total(fight.save_parts(target, SAVES[pool]))),
        least=fight.game.rules.least_damage,
    )


def _roll(fight: Fight, blow: Blow, critical: bool) -> tuple[int, ...]:
    strike = blow.strike
    if critical or blow.save_fails:
        return (strike.sides,) * strike.dice
    if not blow.source:
        return fight.dice.roll(strike.dice, strike.sides)
    # One at a time, so that a face given for damage never slips through to the save.
    return tuple(fight.dice.follow_up(1, strike.sides)[0] for _ in range(strike.dice))


def _working(blow: Blow, damage: int, critical: bool, resisted: bool) -> str:
    """`9 damage, 4 armour less 1 piercing, 2 off for the save`."""
    through, pierce = blow.through(damage, critical), blow.pierce(critical)
    words = [f"{max(0, damage)} damage"]
    if reduction := total(blow.reduction):
        words.append(f"{reduction} {blow.reduction[0][0]}" + (f" less {pierce} piercing" if pierce else ""))
    if resisted:
        words.append(f"{blow.save_value} off for the save")
    if through - resisted * blow.save_value < blow.least:
        words.append(f"never less than {blow.least}")
    return ", ".join(words)


def land(fight: Fight, blow: Blow, *, critical: bool = False) -> Reply:
    target, source = fight.units[blow.target], fight.units.get(blow.source)
    faces = _roll(fight, blow, critical)
    damage = sum(faces) + total(blow.parts)
    through = blow.through(damage, critical)
    if faces:
        note = "maximum" if critical or blow.save_fails else ""
        rolled = Throw(faces, blow.parts, damage, note=note, open_parts=bool(source and source.side == "ally"))
        fight.say("damage", target, source, throws=(rolled,))
    resisted = False
    if blow.save_fails:
        fight.say("save-fails", target, what=blow.save.what)
    else:
        resisted, result = blow.saving(through, fight.dice.follow_up(1, SAVE)[0])
        verdict = "resisted" if resisted else "not resisted"
        saved = throws.throw(fight, blow.save, result, verdict, resisted, through, target.side == "ally")
        fight.say("save", target, what=blow.save.what, throws=(saved,))
    taken = blow.taken(through, resisted)
    injuries = harm.take(fight, target, blow.pool, taken, _working(blow, damage, critical, resisted))
    for effect in () if resisted else blow.effects:
        conditions.afflict(fight, target, effect, blow.source if effect.ends == "breath" else 0)
    return {"damage": taken, "resisted": resisted, "injuries": injuries}
