"""What the players are told of a number."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.model.log import Sum, Throw
from gm_companion.model.records import Unit
from gm_companion.model.terms import LIMITS, Terms, total
from gm_companion.model.wording import Remarks

TargetSource = Literal["gm", "announced", "rulebook", "damage"]
"""Where a roll's target comes from: the GM or a sheet, the GM aloud, the rules, or the damage that it saves against."""


def knows_numbers_of(unit: Unit | None) -> bool:
    return unit is not None and unit.side == "ally"


def seen_target(number: int | None, *, source: TargetSource, roller: Unit | None) -> int | None:
    """The number that a roll is against, if the players may know it."""
    known = source in ("announced", "rulebook") or (source == "damage" and knows_numbers_of(roller))
    return number if known else None


def has_secrets(terms: Terms) -> bool:
    return any(term.secret for term in terms)


def public_terms(terms: Terms) -> Terms:
    """Caps and floors go too, since secrets may have set them off. The rules apply them again to what is left."""
    return tuple([term for term in terms if not term.secret and term.source not in LIMITS])


def seen_sum(
    *,
    theirs: bool,
    pips: int,
    terms: Terms,
    notes: Remarks = (),
    against: int | None = None,
    automatic: bool = False,
) -> Sum:
    """`terms` have been worked out from public ones alone. Of a roll that is not `theirs` they see only the dice."""
    assert not has_secrets(terms)
    if not theirs:
        return Sum(notes=notes, against=against)
    return Sum(terms=terms, total=pips + total(terms), notes=notes, against=against, automatic=automatic)


def in_the_open(throw: Throw) -> Throw:
    """For dice that owe nothing to any sheet or condition."""
    return replace(throw, seen=Sum(total=throw.total, notes=throw.notes))
