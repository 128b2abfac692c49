"""From a hit to what it takes: the dice, armour and piercing, the save and the minimum."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition
from gm_companion.model.command import Reply
from gm_companion.model.exigency import harm, rollers, throws, weapons
from gm_companion.model.exigency.checks import SAVE, Contest, Roller
from gm_companion.model.exigency.fight import SAVES, Fight
from gm_companion.model.exigency.records import Pool, Strike, Unit
from gm_companion.model.log import Throw
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms, seen_sum, seen_target
from gm_companion.model.terms import Term, Terms, at_least, total
from gm_companion.model.wording import Remark, RemarkId, Remarks

# The remark on what was taken off, without piercing and with it.
_REDUCTIONS: dict[Pool, tuple[RemarkId, RemarkId]] = {
    "HP": ("armour", "armour-pierced"),
    "MP": ("psi-defence", "psi-defence-pierced"),
}


class DamageOdds(Struct, frozen=True, kw_only=True):
    """Of what the target takes, given that the blow lands."""

    least: int
    most: int
    mean: Fraction
    resisted: Fraction


class Blow(Struct, frozen=True, kw_only=True):
    """A hit before its dice are rolled."""

    target: int
    pool: Pool
    strike: Strike
    terms: Terms  # added to the dice
    reduction: Terms  # armour or Psi Defence
    save: Roller
    save_value: int  # what a successful save takes off
    least: int  # what it takes whatever the armour and the save
    critical: bool = False
    save_fails: bool = False  # marked by the GM as a critical failure
    effects: tuple[Condition, ...] = ()
    source: int = 0  # the attacker, if there is one

    @property
    def is_maximum(self) -> bool:
        """Whether its dice count as their highest faces, and are not rolled."""
        return self.critical or self.save_fails

    @property
    def pierce(self) -> int:
        return 2 * self.strike.pierce if self.critical else self.strike.pierce

    def through(self, pips: int) -> int:
        """What armour, less piercing, lets by when the damage dice add up to `pips`."""
        armour = max(0, total(self.reduction) - self.pierce)
        return max(0, pips + total(self.terms) - armour)

    def as_known(self) -> "Blow":
        """Its damage and armour, worked out from public terms alone."""
        return replace(self, terms=public_terms(self.terms), reduction=at_least(public_terms(self.reduction), 0))

    def save_against(self, through: int) -> Contest:
        return Contest(self.save, Roller((Term("damage", through),)))

    def taken(self, through: int, *, resisted: bool) -> int:
        return max(self.least, through - self.save_value if resisted else through)

    def odds(self) -> DamageOdds:
        ways: Counter[int] = Counter()  # by what is taken
        ways_resisted = 0
        for pips, count in self._ways_to_roll():
            through = self.through(pips)
            saving_faces = self._saving_faces(through)
            ways[self.taken(through, resisted=True)] += saving_faces * count
            ways[self.taken(through, resisted=False)] += (SAVE - saving_faces) * count
            ways_resisted += saving_faces * count
        possible = [taken for taken, count in ways.items() if count]
        return DamageOdds(
            least=min(possible),
            most=max(possible),
            mean=Fraction(sum(taken * count for taken, count in ways.items()), ways.total()),
            resisted=Fraction(ways_resisted, ways.total()),
        )

    def _ways_to_roll(self) -> Iterable[tuple[int, int]]:
        """Each sum of the damage dice, with the number of ways to roll it."""
        from gm_companion.model.dice.notation import parse
        from gm_companion.model.dice.odds import distribution

        dice, sides = self.strike.dice, self.strike.sides
        if self.is_maximum or not dice:
            return [(dice * sides, 1)]
        return distribution(parse(f"{dice}d0{sides}")).ways  # without the 0, d66 would be two dice read as digits

    def _saving_faces(self, through: int) -> int:
        """On how many faces of the save's die the total exceeds this damage."""
        if self.save_fails or self.save.hopeless:
            return 0
        return min(SAVE, max(0, SAVE + self.save.modifier - through))


def aim(fight: Fight, target: Unit, strike: Strike, pool: Pool, *, save_mod: int = 0) -> Blow:
    """The blow that this strike is on this target, whoever deals it."""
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


def _roll(fight: Fight, blow: Blow) -> tuple[int, ...]:
    strike = blow.strike
    if blow.is_maximum:
        # Faces typed for the damage are used up all the same, so that the save gets the face that was meant for it.
        # If just one face is left, it is the save's: the GM left the damage dice out.
        typed = len(fight.dice.spare)
        if typed > 1:
            fight.dice.follow_up(min(typed, strike.dice), strike.sides)
        return (strike.sides,) * strike.dice
    if not blow.source:
        return fight.dice.roll(strike.dice, strike.sides)
    # One at a time, so that a face given for damage never slips through to the save.
    return tuple(fight.dice.follow_up(1, strike.sides)[0] for _ in range(strike.dice))


def _working(blow: Blow, pips: int, *, resisted: bool) -> Remarks:
    """Told as `9 damage, 4 armour less 1 piercing, 2 off for the save`."""
    remarks = [Remark("damage", (max(0, pips + total(blow.terms)),))]
    if reduction := total(blow.reduction):
        whole, pierced = _REDUCTIONS[blow.pool]
        remarks.append(Remark(pierced, (reduction, blow.pierce)) if blow.pierce else Remark(whole, (reduction,)))
    left = blow.through(pips)
    if resisted:
        left -= blow.save_value
        remarks.append(Remark("saved", (blow.save_value,)))
    if left < blow.least:
        remarks.append(Remark("least", (blow.least,)))
    return tuple(remarks)


def _tell_damage(fight: Fight, blow: Blow, faces: tuple[int, ...]) -> None:
    source = fight.units.get(blow.source)
    notes = (Remark("maximum"),) if blow.is_maximum else ()
    seen = seen_sum(theirs=knows_numbers_of(source), pips=sum(faces), terms=blow.as_known().terms, notes=notes)
    rolled = Throw(faces=faces, terms=blow.terms, total=sum(faces) + total(blow.terms), notes=notes, seen=seen)
    fight.say("damage", fight.units[blow.target], source, throws=(rolled,))


def _save(fight: Fight, blow: Blow, pips: int) -> bool:
    """Whether the target resists."""
    target = fight.units[blow.target]
    if blow.save_fails:
        fight.say("save-fails", target, what=blow.save.what)
        return False
    contest = blow.save_against(blow.through(pips))
    resisted, result, _ = contest.resolve(fight.dice.follow_up(1, SAVE)[0])
    seen_against = seen_target(blow.as_known().through(pips), source="damage", roller=target)
    outcome = (Remark("resisted" if resisted else "not-resisted"),)
    throw = throws.alone(fight, contest, result, outcome, won=resisted, seen_against=seen_against)
    fight.say("save", target, what=blow.save.what, throws=(throw,))
    return resisted


def land(fight: Fight, blow: Blow) -> Reply:
    """Rolls the damage and the save, and the target takes what is left."""
    target = fight.units[blow.target]
    faces = _roll(fight, blow)
    if faces:
        _tell_damage(fight, blow, faces)
    pips = sum(faces)
    resisted = _save(fight, blow, pips)
    taken = blow.taken(blow.through(pips), resisted=resisted)
    injuries = harm.take(fight, target, blow.pool, taken, _working(blow, pips, resisted=resisted))
    if not resisted:
        for effect in blow.effects:
            conditions.afflict(fight, target, effect, blow.source if effect.ends == "breath" else 0)
    return {"damage": taken, "resisted": resisted, "injuries": injuries}
