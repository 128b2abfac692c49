"""From a hit to what it takes: the dice, armour and piercing, the save and the minimum."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.command import Reply
from gm_companion.model.exigency import harm, rollers, throws, weapons
from gm_companion.model.exigency.checks import SAVE, Contest, Result, Roller
from gm_companion.model.exigency.fight import SAVES, Fight
from gm_companion.model.exigency.records import Pool, Strike, Unit
from gm_companion.model.log import Throw
from gm_companion.model.records import Condition
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms, seen_sum, seen_target
from gm_companion.model.terms import Term, Terms, at_least, total
from gm_companion.model.wording import Remark, RemarkId, Remarks

_REDUCTIONS: dict[Pool, tuple[RemarkId, RemarkId]] = {
    "HP": ("armour", "armour-pierced"),
    "MP": ("psi-defence", "psi-defence-pierced"),
}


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
    terms: Terms  # added to the dice
    reduction: Terms  # armour or Psi Defence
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

    def as_known(self) -> "Blow":
        """Its damage and armour, worked out from public terms alone."""
        return replace(self, terms=public_terms(self.terms), reduction=at_least(public_terms(self.reduction), 0))

    def save_against(self, through: int) -> Contest:
        return Contest(self.save, Roller((Term("damage", through),)))

    def saving(self, through: int, face: int) -> tuple[bool, Result]:
        resisted, result, _ = self.save_against(through).resolve(face)
        return resisted and not self.save_fails, result

    def taken(self, through: int, resisted: bool) -> int:
        return max(self.least, through - self.save_value if resisted else through)

    def odds(self, critical: bool = False) -> DamageOdds:
        from gm_companion.model.dice.notation import parse
        from gm_companion.model.dice.odds import distribution

        dice, sides = self.strike.dice, self.strike.sides
        rolled = dice and not (critical or self.save_fails)
        notation = f"{dice}d0{sides}"  # d66 alone would be two dice read as digits
        sums = distribution(parse(notation)).ways if rolled else ((dice * sides, 1),)
        ways: dict[int, int] = {}
        resisted = 0
        for pips, count in sums:
            through = self.through(pips + total(self.terms), critical=critical)
            doomed = self.save_fails or self.save.hopeless
            saves = 0 if doomed else min(SAVE, max(0, SAVE + self.save.modifier - through))
            resisted += saves * count
            for saved, faces in ((True, saves), (False, SAVE - saves)):
                if faces:
                    taken = self.taken(through, resisted=saved)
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
        terms=weapons.own_terms(strike),
        reduction=fight.reduction_terms(target, pool),
        save=rollers.save(fight, target, SAVES[pool], save_mod),
        save_value=max(0, total(fight.save_terms(target, SAVES[pool]))),
        least=fight.game.rules.least_damage,
    )


def _roll(fight: Fight, blow: Blow, critical: bool) -> tuple[int, ...]:
    strike, given = blow.strike, len(fight.dice.spare)
    if critical or blow.save_fails:
        # Faces given for the damage are passed over, so that the save is the same face whatever the result.
        # A single face is the save: that set leaves the damage dice out.
        if given > 1:
            fight.dice.follow_up(min(given, strike.dice), strike.sides)
        return (strike.sides,) * strike.dice
    if not blow.source:
        return fight.dice.roll(strike.dice, strike.sides)
    # One at a time, so that a face given for damage never slips through to the save.
    return tuple(fight.dice.follow_up(1, strike.sides)[0] for _ in range(strike.dice))


def _working(blow: Blow, damage: int, critical: bool, resisted: bool) -> Remarks:
    """Told as `9 damage, 4 armour less 1 piercing, 2 off for the save`."""
    left, pierce = blow.through(damage, critical=critical), blow.pierce(critical)
    remarks = [Remark("damage", (max(0, damage),))]
    if reduction := total(blow.reduction):
        whole, pierced = _REDUCTIONS[blow.pool]
        remarks.append(Remark(pierced, (reduction, pierce)) if pierce else Remark(whole, (reduction,)))
    if resisted:
        left -= blow.save_value
        remarks.append(Remark("saved", (blow.save_value,)))
    if left < blow.least:
        remarks.append(Remark("least", (blow.least,)))
    return tuple(remarks)


def _tell_damage(fight: Fight, blow: Blow, faces: tuple[int, ...], critical: bool) -> None:
    source = fight.units.get(blow.source)
    notes = (Remark("maximum"),) if critical or blow.save_fails else ()
    seen = seen_sum(theirs=knows_numbers_of(source), pips=sum(faces), terms=blow.as_known().terms, notes=notes)
    rolled = Throw(faces=faces, terms=blow.terms, total=sum(faces) + total(blow.terms), notes=notes, seen=seen)
    fight.say("damage", fight.units[blow.target], source, throws=(rolled,))


def _save(fight: Fight, blow: Blow, pips: int, critical: bool) -> bool:
    """Whether the target resists."""
    target, known = fight.units[blow.target], blow.as_known()
    if blow.save_fails:
        fight.say("save-fails", target, what=blow.save.what)
        return False
    through = blow.through(pips + total(blow.terms), critical=critical)
    resisted, result = blow.saving(through, fight.dice.follow_up(1, SAVE)[0])
    seen_against = seen_target(
        known.through(pips + total(known.terms), critical=critical), source="damage", roller=target
    )
    outcome = (Remark("resisted" if resisted else "not-resisted"),)
    saved = throws.alone(fight, blow.save_against(through), result, outcome, won=resisted, seen_against=seen_against)
    fight.say("save", target, what=blow.save.what, throws=(saved,))
    return resisted


def land(fight: Fight, blow: Blow, *, critical: bool = False) -> Reply:
    target = fight.units[blow.target]
    faces = _roll(fight, blow, critical=critical)
    if faces:
        _tell_damage(fight, blow, faces, critical=critical)
    damage, resisted = sum(faces) + total(blow.terms), _save(fight, blow, sum(faces), critical=critical)
    taken = blow.taken(blow.through(damage, critical=critical), resisted=resisted)
    injuries = harm.take(fight, target, blow.pool, taken, _working(blow, damage, critical=critical, resisted=resisted))
    for effect in () if resisted else blow.effects:
        conditions.afflict(fight, target, effect, blow.source if effect.ends == "breath" else 0)
    return {"damage": taken, "resisted": resisted, "injuries": injuries}
