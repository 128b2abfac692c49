"""Rolling a contest, and putting each side's arithmetic into the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.dice.calls import Call, Purpose, Rolled, Shot
from gm_companion.model.exigency.checks import Contest, Critical, Result, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Strike
from gm_companion.model.log import Throw
from gm_companion.model.names import possessive
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms, seen_sum
from gm_companion.model.terms import Term, Terms, total
from gm_companion.model.wording import Remark, Remarks


def called_modifier(fight: Fight, unit: int, terms: Terms) -> int:
    """What is counted in a total that is called out. A player cannot add what they do not know of."""
    return total(public_terms(terms) if knows_numbers_of(fight.units.get(unit)) else terms)


def call_for(fight: Fight, side: Roller, purpose: Purpose) -> Call:
    known = side.as_known() if knows_numbers_of(fight.units.get(side.unit)) else side
    return Call(
        unit=side.unit,
        purpose=purpose,
        what=f"{side.what} save" if purpose == "save" else side.what,
        count=1,
        sides=side.die,
        modifier=known.modifier,
        criticals=tuple(
            (band.low, band.high, total(known.terms_on(band.natural))) for band in known.bands() if band.natural
        ),
    )


def calls_for(
    fight: Fight, contest: Contest, purpose: Purpose = "check", cause: str = "", reason: str = ""
) -> list[Call]:
    """One for each side that has a die, the roller's first. `cause` names the weapon or the ability."""
    ours, theirs = contest.roller, contest.against
    if not ours.die:
        return []
    first = replace(call_for(fight, ours, purpose), other=theirs.unit, reason=reason)
    if purpose == "attack":
        first = replace(first, what=cause)
    elif cause:
        first = replace(first, about=f"{'against' if purpose == 'save' else 'for'} {cause}")
    if other := fight.units.get(theirs.unit):
        first = replace(first, about=f"{'on' if purpose == 'attack' else 'against'} {fight.name(other)}")
    if not theirs.die:
        return [replace(first, against=theirs.modifier + contest.margin)]
    about = f"against {possessive(fight.name(fight.units[ours.unit]))} {cause or ours.what}"
    return [first, replace(call_for(fight, theirs, "defence"), other=ours.unit, about=about)]


def throw_all(
    fight: Fight,
    contests: Sequence[Contest],
    purpose: Purpose = "check",
    cause: str = "",
    damage: Strike | None = None,
    *,
    reason: str = "",
    shots: Sequence[Shot] = (),
) -> list[list[Rolled]]:
    """The dice of each contest, for `settle`. Several are asked for together, and may come in any order.

    With a lone attack's die its player may give the dice of its `damage`, having thrown them all at once.
    `shots` has one for each contest, where an ability makes them.
    """
    if not fight.log.kept:  # a forecast, which asks nobody
        sides = [[each.die for each in (contest.roller, contest.against) if each.die] for contest in contests]
        return [[Rolled(die, fight.dice.follow_up(1, die), typed=False) for die in each] for each in sides]
    calls = [calls_for(fight, contest, purpose, cause, reason) for contest in contests]
    if shots:
        calls = [[replace(call, shot=shot) for call in each] for each, shot in zip(calls, shots, strict=True)]
    if len(calls) == 1 and len(calls[0]) == 2:
        first, second = calls[0]
        if damage and damage.dice:
            first = replace(first, damage=(damage.dice, damage.sides))
        return [_one_after_the_other(fight, contests[0], first, second)]
    dice = iter(fight.throw(*(call for each in calls for call in each)))
    return [[next(dice) for _ in each] for each in calls]


def _one_after_the_other(fight: Fight, contest: Contest, first: Call, second: Call) -> list[Rolled]:
    """So that the GM sees what the defender must reach."""
    (ours,) = fight.throw(first)
    made = ours.pips + total(contest.roller.terms_on(contest.roller.natural(ours.pips)))
    return [ours, *fight.throw(replace(second, against=made + 1 - contest.margin))]


def use_up(fight: Fight, contest: Contest) -> None:
    for side in (contest.roller, contest.against):
        if side.unit:
            passives.use_up(fight, fight.units[side.unit], side.counted, side.occasion)


def settle(fight: Fight, contest: Contest, dice: Sequence[Rolled]) -> tuple[bool, Result, Result]:
    """Whether the roller wins, and how each side did. What was good for one roll is used up."""
    use_up(fight, contest)
    won, *results = contest.resolve(*([each.pips for each in dice] or [0]))
    for place, each in enumerate(dice):
        results[place] = replace(results[place], typed=each.typed)
    return won, results[0], results[1]


def roll_all(fight: Fight, contests: Sequence[Contest], reason: str = "") -> list[tuple[bool, Result, Result]]:
    return [settle(fight, *each) for each in zip(contests, throw_all(fight, contests, reason=reason), strict=True)]


def roll(fight: Fight, contest: Contest, reason: str = "") -> tuple[bool, Result, Result]:
    return roll_all(fight, (contest,), reason)[0]


def check_outcome(critical: Critical, *, won: bool) -> Remarks:
    plain = Remark("success" if won else "failure")
    if critical is None:
        return (plain,)
    if won != (critical == "success"):
        return plain, Remark("despite-critical")
    return (Remark("critical-success" if won else "critical-failure"),)


def _terms(roller: Roller, result: Result) -> Terms:
    terms = roller.terms_on(result.critical)
    # An attribute at 0 is told as a term, so that the players learn of it only where they may see the terms.
    return (*terms, Term("hopeless", 0, roller.hopeless)) if roller.hopeless else terms


def _notes(roller: Roller, result: Result) -> Remarks:
    notes = [] if roller.die else [Remark("no-roll")]
    if result.critical:
        notes.append(Remark("critical-success" if result.critical == "success" else "critical-failure"))
    if result.upgraded:
        notes.append(Remark("upgraded"))
    return tuple(notes)


def _throw(fight: Fight, roller: Roller, result: Result, known: Result, seen_against: int | None = None) -> Throw:
    """`known` is what the same face comes to without secrets."""
    return Throw(
        faces=(result.face,) if roller.die else (),
        terms=_terms(roller, result),
        total=result.total,
        notes=_notes(roller, result),
        typed=result.typed,
        seen=seen_sum(
            theirs=knows_numbers_of(fight.units.get(roller.unit)),
            pips=result.face,
            terms=_terms(roller.as_known(), known),
            notes=_notes(roller, known),
            against=seen_against,
        ),
    )


def _judged(throw: Throw, outcome: Remarks, against: int | None, *, won: bool) -> Throw:
    return replace(throw, outcome=outcome, against=against, tone="good" if won else "bad")


def alone(
    fight: Fight, contest: Contest, ours: Result, outcome: Remarks, *, won: bool, seen_against: int | None
) -> Throw:
    """Against a difficulty."""
    _, known, _ = contest.as_known().resolve(ours.face)
    return _judged(_throw(fight, contest.roller, ours, known, seen_against), outcome, contest.against.modifier, won=won)


def both(
    fight: Fight, contest: Contest, ours: Result, theirs: Result, outcome: Remarks, *, won: bool
) -> tuple[Throw, Throw]:
    """An opposed check: the one who began it, then the defender."""
    _, ours_known, theirs_known = contest.as_known().resolve(ours.face, theirs.face)
    answer = _judged(_throw(fight, contest.against, theirs, theirs_known), (), None, won=not won)
    return (
        _judged(_throw(fight, contest.roller, ours, ours_known), outcome, theirs.total, won=won),
        replace(answer, opposing=True),
    )


def tell_opposed(fight: Fight, contest: Contest, ours: Result, theirs: Result, *, won: bool, reason: str = "") -> None:
    other = fight.units.get(contest.against.unit)
    fight.say(
        "oppose" if other else "oppose-number",
        fight.units[contest.roller.unit],
        other,
        what=contest.roller.what,
        throws=both(fight, contest, ours, theirs, (Remark("wins" if won else "loses"),), won=won),
        remarks=(Remark("opposed-by", name=contest.against.what),) if other else (),
        reason=reason,
    )
