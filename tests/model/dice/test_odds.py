from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gm_companion.model.dice.notation import parse
from gm_companion.model.dice.odds import distribution
from gm_companion.model.dice.source import Dice
from gm_companion.model.refusal import Refusal


def every_roll(text, sides):
    expression = parse(text)
    return [expression.roll(Dice(None, faces)) for faces in product(*(range(1, n + 1) for n in sides))]


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("7", []),
        ("3d1", [1, 1, 1]),
        ("2d10+3", [10, 10]),
        ("d%/7", [100]),
        ("-2d4*d3-d6", [4, 4, 3, 6]),
        ("(d8-5)/(2*d4-5)", [8, 4]),  # the divisor passes zero but never lands on it
        ("2d6kl-3d3dh", [6, 6, 3, 3, 3]),
        *[(f"5d4{rule}{amount}", [4] * 5) for rule in ("kh", "kl", "dh", "dl") for amount in range(7)],
    ],
)
def test_the_odds_match_a_count_of_every_roll(text, sides):
    totals = [rolled.total for rolled in every_roll(text, sides)]
    odds = distribution(parse(text))
    assert odds.ways == tuple(sorted(Counter(totals).items()))
    assert odds.denominator == len(totals)
    assert odds.mean == Fraction(sum(totals), len(totals))
    assert odds.chance is None


@pytest.mark.parametrize("sign", [">=", "<=", ">", "<", "=", "!="])
@pytest.mark.parametrize(("target", "sides"), [("8", []), ("99", []), ("d8+2", [8])])
def test_the_chance_matches_a_count_of_every_roll(sign, target, sides):
    text = f"2d6+1{sign}{target}"
    rolls = every_roll(text, [6, 6, *sides])
    odds = distribution(parse(text))
    assert odds.chance == Fraction(sum(rolled.success for rolled in rolls), len(rolls))
    assert odds.ways == distribution(parse("2d6+1")).ways


@pytest.mark.parametrize(
    ("text", "denominator"),
    [("200d6", 6**200), ("50d100", 100**50), ("2d10000", 10000**2), ("20d20kh10", 20**20), ("d%*d%", 10000)],
    ids=lambda value: str(value)[:12],
)
def test_large_rolls_within_the_limit_count_every_way(text, denominator):
    assert distribution(parse(text)).denominator == denominator


@pytest.mark.parametrize(
    "text",
    ["1000d6", "100d100", "1000d10000", "100d20kh50", "d1000*d1000", "d1000>d1000", f"d6*{2**62}"],
)
def test_a_roll_past_the_limit_has_no_odds(text):
    with pytest.raises(Refusal, match="too large for exact odds"):
        distribution(parse(text))


@pytest.mark.parametrize("text", ["d6/0", "6/(d4-2)", "d6>1/(d2-1)"])
def test_a_roll_that_could_divide_by_zero_has_no_odds(text):
    with pytest.raises(Refusal, match="could divide by zero"):
        distribution(parse(text))
