"""Rolling a contest, and putting each side's arithmetic into the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.exigency.checks import Contest, Critical, Result, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.log import Throw
from gm_companion.model.secrecy.sums import knows_numbers_of, seen_sum
from gm_companion.model.terms import Term, Terms
from gm_companion.model.wording import Remark, Remarks


def dice_for(contest: Contest) -> int:
    """How many it takes. Where both sides have a die it is of one size."""
    return sum(1 for side in (contest.roller, contest.against) if side.die)


def settle(fight: Fight, contest: Contest, faces: Sequence[int]) -> tuple[bool, Result, Result]:
    """Whether the roller wins, and how each side did. What was good for one roll is used up."""
    for side in (contest.roller, contest.against):
        if side.unit:
            passives.use_up(fight, fight.units[side.unit], side.counted, side.occasion)
    return contest.resolve(*(faces or (0,)))


def roll(fight: Fight, contest: Contest) -> tuple[bool, Result, Result]:
    return settle(fight, contest, fight.dice.roll(dice_for(contest), contest.roller.die))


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


def tell_opposed(fight: Fight, contest: Contest, ours: Result, theirs: Result, *, won: bool) -> None:
    other = fight.units.get(contest.against.unit)
    fight.say(
        "oppose" if other else "oppose-number",
        fight.units[contest.roller.unit],
        other,
        what=contest.roller.what,
        throws=both(fight, contest, ours, theirs, (Remark("wins" if won else "loses"),), won=won),
        remarks=(Remark("opposed-by", name=contest.against.what),) if other else (),
    )
