"""A chance as the GM reads it, and as a script does."""

from fractions import Fraction

from gm_companion.model.dice.source import round_half_up


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is so."""
    whole = round_half_up(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def as_ratio(chance: Fraction) -> str:
    """Unlike `str`, this gives a certainty as 1/1."""
    return f"{chance.numerator}/{chance.denominator}"
