"""A favourite that was saved in format 1 still rolls."""

import pytest

from gm_companion.model.dice.notation import parse
from gm_companion.storage.format_1.favourites import favourite_expression


@pytest.mark.parametrize(
    ("saved", "roll", "label"),
    [
        ("2d10+3>=11 climb", "2d10+3>=11", "climb"),
        ("1d20 + 5 longsword +1", "1d20+5", "longsword +1"),
        ("8d6 half damage", "8d6", "half damage"),
        ("2d6　攻撃+2", "2d6", "攻撃+2"),
        ("2d6 reroll [1s] once", "2d6", "reroll (1s) once"),
        ("1d20+5 adv reroll 1s", "1d20+5", "adv reroll 1s"),
        ("2d6 x3", "2d6", "x3"),
        ("1d6 x 10", "1d6*10", ""),
    ],
)
def test_a_label_that_would_now_be_refused_is_kept_as_a_label(saved, roll, label):
    expression = parse(favourite_expression(saved))
    assert (expression.text, expression.label) == (roll, label)


def test_brackets_do_not_take_a_favourite_past_the_limit():
    assert parse(favourite_expression("2d6 reroll ".ljust(500, "a"))).text == "2d6"
