"""Rolling a contest, and putting each side's arithmetic into the log."""

from msgspec.structs import replace

from gm_companion.model.exigency.checks import Contest, Result, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.log import Throw


def roll(fight: Fight, contest: Contest) -> tuple[bool, Result, Result]:
    dice = [side.die for side in (contest.roller, contest.against) if side.die]
    return contest.resolve(*(fight.dice.roll(len(dice), dice[0]) if dice else (0,)))


def throw(
    fight: Fight, roller: Roller, result: Result, verdict: str, good: bool, against: int | None, open_against: bool
) -> Throw:
    notes = (
        "" if roller.die else "no roll",
        f"critical {result.critical}" if result.critical else "",
        "upgraded" if result.upgraded else "",
    )
    parts = roller.parts_on(result.critical)
    if roller.hopeless:  # told as a part, so that it stays as secret as the sheet
        parts += ((f"with {roller.hopeless} at 0, which always fails", 0),)
    return Throw(
        faces=(result.face,) if roller.die else (),
        parts=parts,
        total=result.total,
        against=against,
        verdict=verdict,
        tone="good" if good else "bad",
        note=", ".join(filter(None, notes)),
        open_parts=bool(roller.unit) and fight.units[roller.unit].side == "ally",
        open_against=open_against,
    )


def both(fight: Fight, contest: Contest, won: bool, ours: Result, theirs: Result, verdict: str) -> tuple[Throw, Throw]:
    """An opposed check: the one who began it, then the defender."""
    return (
        throw(fight, contest.roller, ours, verdict, won, theirs.total, False),
        replace(throw(fight, contest.against, theirs, "", not won, None, False), whose="Opposing"),
    )
