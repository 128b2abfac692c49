"""From a hit to what it takes: the dice, armour and piercing, the save and the minimum."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import amounts, passives, scopes
from gm_companion.model.abilities.amounts import in_remarks
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import SELF, Ability, Condition, Effect, Harm, Play, plain_modifiers
from gm_companion.model.abilities.vocabulary import HARM_TAKEN
from gm_companion.model.dice.calls import Call, Rolled
from gm_companion.model.exigency import harm, rollers, throws, weapons
from gm_companion.model.exigency.checks import SAVE, Contest, Roller
from gm_companion.model.exigency.fight import SAVES, Fight, Landed
from gm_companion.model.exigency.records import Pool, Strike, Unit
from gm_companion.model.log import Throw
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms, seen_sum, seen_target
from gm_companion.model.terms import Term, Terms, at_least, nonzero, total
from gm_companion.model.wording import Remark, RemarkId, Remarks

# The remark on what was taken off, without piercing and with it.
_REDUCTIONS: dict[Pool, tuple[RemarkId, RemarkId]] = {
    "HP": ("armour", "armour-pierced"),
    "MP": ("psi-defence", "psi-defence-pierced"),
}
_SAVE_ROLL = "save-roll"
_SAVE_FAILS = "save-fails"
_PIPS = "pips"


def marks(*, save_mod: int = 0, save_fails: bool = False, pips: int = 0) -> tuple[Condition, ...]:
    """What the GM says of one hit, as the `guard` of its landing. `pips` are its dice, if they are rolled already."""
    return (Condition(modifiers=plain_modifiers({_SAVE_ROLL: save_mod, _SAVE_FAILS: int(save_fails), _PIPS: pips})),)


def _marked(occasion: Occasion, what: str) -> int:
    return sum(each.amount(what) for each in occasion.this_once)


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
    occasion: Occasion  # as the target sees it
    strike: Strike  # its dice
    terms: Terms  # added to them
    piercing: Terms
    weakness: Terms  # what the target takes more or less of, before its armour
    reduction: Terms  # armour or Psi Defence
    save: Roller
    save_value: int  # what a successful save takes off
    least: int  # what it takes whatever the armour and the save
    critical: bool = False
    save_fails: bool = False  # marked by the GM as a critical failure
    save_comes_first: bool = False  # it is against the damage before armour
    one_fails: bool = False  # a natural 1 on the save is a critical failure

    @property
    def is_maximum(self) -> bool:
        """Whether its dice count as their highest faces, and are not rolled."""
        return self.critical or self.save_fails

    @property
    def most_pips(self) -> int:
        return self.strike.dice * self.strike.sides

    @property
    def pierce(self) -> int:
        return max(0, total(self.piercing)) * (2 if self.critical else 1)

    def before_armour(self, pips: int) -> int:
        """The damage when its dice add up to `pips`."""
        return max(0, pips + total(self.terms) + total(self.weakness))

    def through(self, pips: int) -> int:
        """What armour, less piercing, lets by."""
        return max(0, self.before_armour(pips) - max(0, total(self.reduction) - self.pierce))

    def to_beat(self, pips: int) -> int:
        """What the save must exceed."""
        return self.before_armour(pips) if self.save_comes_first else self.through(pips)

    def as_known(self) -> "Blow":
        """Its damage and armour, worked out from public terms alone."""
        return replace(
            self,
            terms=public_terms(self.terms),
            piercing=public_terms(self.piercing),
            weakness=public_terms(self.weakness),
            reduction=at_least(public_terms(self.reduction), 0),
        )

    def taken(self, pips: int, *, resisted: bool) -> int:
        through = self.through(pips)
        return max(self.least, through - self.save_value if resisted else through)

    def odds(self) -> DamageOdds:
        ways: Counter[int] = Counter()  # by what is taken
        ways_resisted = 0
        failing_faces = 1 if self.one_fails else 0  # critically
        for pips, count in self._ways_to_roll():
            saving_faces = min(SAVE - failing_faces, self._saving_faces(self.to_beat(pips)))
            ways[self.taken(pips, resisted=True)] += saving_faces * count
            ways[self.taken(pips, resisted=False)] += (SAVE - saving_faces - failing_faces) * count
            ways[self.taken(self.most_pips, resisted=False)] += failing_faces * count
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

    def _saving_faces(self, damage: int) -> int:
        """On how many faces of the save's die the total exceeds this damage."""
        if self.save_fails or self.save.hopeless:
            return 0
        return max(0, SAVE + self.save.modifier - damage)


def pool_of(name: str) -> Pool:
    return "MP" if name == "MP" else "HP"


def _dealer(fight: Fight, dealing: Occasion) -> Unit | None:
    """Nobody deals the harm that a unit's own ability or condition does to it."""
    assert dealing.play
    return None if dealing.play.user == dealing.other else fight.units.get(dealing.play.user)


def _added_by_dealer(fight: Fight, what: str, dealing: Occasion) -> Terms:
    if dealer := _dealer(fight, dealing):
        return fight.bonuses(dealer, what, dealing)
    return passives.bonuses_from(fight, fight.units[dealing.other], dealing.this_once, what, dealing)


def dealing(play: Play, effect: Harm, target: int = 0, *, critical: bool = False) -> Occasion:
    """The harm as its dealer sees it."""
    return replace(rollers.own_occasion(play, target), tags=effect.tags, critical=critical)


def damage_terms(fight: Fight, effect: Harm, dealing: Occasion) -> Terms:
    """All that is added to the dice. The hit of an attack adds the rank of its speciality."""
    assert dealing.play
    strike = weapons.as_strike(effect.amount)
    ability = dealing.play.ability
    terms = weapons.own_terms(strike)
    if user := fight.units.get(dealing.play.user):
        character = fight.character(user)
        if strike.attribute:
            terms += (Term("attribute", character.attribute(strike.attribute), strike.attribute),)
        if ability.is_attack and effect is main_harm_on(fight, dealing.play, dealing.other, critical=dealing.critical):
            speciality = rollers.rolled_by_user(ability)
            terms += nonzero(Term("rank", character.sheet.ranks.get(speciality, 0), speciality))
    return terms + _added_by_dealer(fight, "damage", dealing)


def piercing(fight: Fight, dealing: Occasion) -> Terms:
    return _added_by_dealer(fight, "pierce", dealing)


def is_price(effect: Effect) -> bool:
    """Harm that the user takes in full whatever comes of it, as a psionic ability costs MP."""
    return isinstance(effect, Harm) and effect.sure and effect.on == "always" and effect.who == SELF


def _harms_on_targets(ability: Ability) -> Iterator[Harm]:
    harms = (each for each in ability.effects if isinstance(each, Harm) and each.on == "success" and not each.sure)
    return (each for each in harms if each.who is None or each.who.pick == "target")


def main_harm(ability: Ability) -> Harm | None:
    """The first that befalls its targets when it succeeds, and that they may save against."""
    return next(_harms_on_targets(ability), None)


def harms_on(fight: Fight, play: Play, target: int, *, critical: bool = False) -> list[Harm]:
    """Those that a success deals to this target. With none chosen, no scope rules one out."""
    user, occasion = fight.units.get(play.user), Occasion(other=target, play=play, critical=critical)
    harms = _harms_on_targets(play.ability)
    return [each for each in harms if not target or scopes.holds(fight, each.only, user, occasion)]


def main_harm_on(fight: Fight, play: Play, target: int, *, critical: bool = False) -> Harm | None:
    return next(iter(harms_on(fight, play, target, critical=critical)), None)


def aim(fight: Fight, target: Unit, effect: Harm, occasion: Occasion) -> Blow:
    """The blow that this harm is on this target, for whom `occasion` stands."""
    assert occasion.play
    pool = pool_of(effect.pool)
    critical = occasion.critical and occasion.play.ability.is_attack
    dealt = dealing(occasion.play, effect, target.id, critical=occasion.critical)
    strike, terms = weapons.as_strike(effect.amount), damage_terms(fight, effect, dealt)
    if critical and effect.critical is not None:
        strike, terms = Strike(dice=0), (Term("damage", effect.critical),)
    return Blow(
        target=target.id,
        pool=pool,
        occasion=occasion,
        strike=strike,
        terms=terms,
        piercing=piercing(fight, dealt),
        weakness=fight.bonuses(target, HARM_TAKEN, occasion),
        reduction=fight.reduction_terms(target, pool, occasion),
        save=rollers.save(fight, target, SAVES[pool], _marked(occasion, _SAVE_ROLL), occasion),
        save_value=max(0, total(fight.save_terms(target, SAVES[pool], occasion))),
        least=fight.game.rules.least_damage,
        critical=critical,
        save_fails=bool(_marked(occasion, _SAVE_FAILS)),
        save_comes_first=bool(fight.rule("save-before-armour")),
        one_fails=bool(fight.rule("natural-one-fails")),
    )


def _roll(fight: Fight, blow: Blow) -> Rolled:
    strike = blow.strike
    if blow.is_maximum:
        # Faces typed for the damage are used up all the same, so that the save gets the face that was meant for it.
        # If just one face is left, it is the save's: the GM left the damage dice out.
        typed = len(fight.dice.spare)
        if typed > 1:
            fight.dice.follow_up(min(typed, strike.dice), strike.sides)
    if blow.is_maximum or not strike.dice:
        return Rolled(strike.sides, (strike.sides,) * strike.dice, typed=False)
    dealer, play = blow.occasion.other, blow.occasion.play
    assert play
    call = Call(
        unit=dealer,
        purpose="damage",
        what=f"{play.ability.name} damage",
        count=strike.dice,
        sides=strike.sides,
        modifier=throws.called_modifier(fight, dealer, blow.terms),
        other=blow.target,
        about=f"on {fight.name(fight.units[blow.target])}",
        takes_some_faces=bool(dealer),  # so that a face given for damage never slips through to the save
    )
    return fight.throw(call, main=not dealer)[0]


def _working(blow: Blow, pips: int, *, resisted: bool) -> Remarks:
    """Told as `9 damage, 4 armour less 1 piercing, 2 off for the save`."""
    remarks = [Remark("damage", (max(0, pips + total(blow.terms)),))]
    remarks += in_remarks(blow.weakness)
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


def _tell_damage(fight: Fight, blow: Blow, dice: Rolled) -> None:
    source = fight.units.get(blow.occasion.other)
    notes: Remarks = (Remark("maximum"),) if blow.is_maximum else ()
    if dice.called:
        notes = (Remark("called", (dice.pips,)),)
    seen = seen_sum(theirs=knows_numbers_of(source), pips=dice.pips, terms=blow.as_known().terms, notes=notes)
    rolled = Throw(
        faces=dice.faces,
        terms=blow.terms,
        total=dice.pips + total(blow.terms),
        notes=notes,
        seen=seen,
        typed=dice.typed,
    )
    fight.say("damage", fight.units[blow.target], source, throws=(rolled,))


def _roll_and_tell(fight: Fight, blow: Blow) -> int:
    dice = _roll(fight, blow)
    if dice.count and fight.log.kept:
        _tell_damage(fight, blow, dice)
    return dice.pips


def _save(fight: Fight, blow: Blow, pips: int) -> tuple[bool, int]:
    """Whether the target resists, and what the damage dice then count as."""
    target = fight.units[blow.target]
    if blow.save_fails:
        fight.say("save-fails", target, what=blow.save.what)
        return False, pips
    contest = Contest(blow.save, Roller((Term("damage", blow.to_beat(pips)),)))
    (call,) = throws.calls_for(fight, contest, "save", f"{blow.to_beat(pips)} damage")
    resisted, result, _ = throws.settle(fight, contest, fight.throw(call, main=False))
    damage_rolled = pips
    outcome = Remark("resisted" if resisted else "not-resisted")
    if blow.one_fails and result.face == 1:
        resisted, pips, outcome = False, blow.most_pips, Remark("critical-failure")
    if fight.log.kept:
        seen_against = seen_target(blow.as_known().to_beat(damage_rolled), source="damage", roller=target)
        throw = throws.alone(fight, contest, result, (outcome,), won=resisted, seen_against=seen_against)
        fight.say("save", target, what=blow.save.what, throws=(throw,))
    return resisted, pips


def _use_up(fight: Fight, target: Unit, effect: Harm, occasion: Occasion) -> None:
    assert occasion.play
    reduction = "armour" if pool_of(effect.pool) == "HP" else "psi-reduction"
    passives.use_up(fight, target, (HARM_TAKEN, reduction), occasion)
    dealt = dealing(occasion.play, effect, target.id, critical=occasion.critical)
    if dealer := _dealer(fight, dealt):
        passives.use_up(fight, dealer, ("damage", "pierce"), dealt)


def deal(fight: Fight, target: Unit, effect: Harm, occasion: Occasion) -> int:
    """Rolls the damage and the save, and the target takes what is left. Harm that is `sure` just lands."""
    play = occasion.play
    resisted = None
    working: Remarks = (Remark("cause", name=play.ability.name),) if play and play.ability.is_trigger else ()
    if effect.sure:
        taken = amounts.roll(fight, effect.amount, play, target)
    else:
        blow = aim(fight, target, effect, occasion)
        _use_up(fight, target, effect, occasion)
        pips = _marked(occasion, _PIPS) or _roll_and_tell(fight, blow)
        resisted, pips = _save(fight, blow, pips)
        taken = blow.taken(pips, resisted=resisted)
        working += _working(blow, pips, resisted=resisted) if fight.log.kept else ()
    if taken <= 0:
        return 0
    occasion = replace(occasion, this_once=())
    is_a_price = effect.sure and occasion.other == target.id and play is not None and not play.ability.is_trigger
    if not is_a_price:
        fight.notice("wounded", target, occasion)
    injuries = harm.take(fight, target, pool_of(effect.pool), taken, working, occasion)
    fight.landed.append(Landed(play=play, target=target.id, taken=taken, resisted=resisted, injuries=injuries))
    return taken
