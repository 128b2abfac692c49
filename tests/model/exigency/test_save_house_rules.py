"""The two house rules on a save against damage."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from gm_companion.model.command import execute
from tests.model.exigency.looking import plan


@pytest.fixture
def ann(play):
    play("add Ann vit=4 resistance=1 armour=4 hp=90")
    return play


@pytest.mark.parametrize(("face", "damage"), [(6, 8), (9, 8), (10, 5)])
def test_before_armour_the_save_must_exceed_the_whole_damage(ann, face, damage):
    ann("rule save-before-armour=yes")
    assert ann(f"hit Ann damage=12 dice={face}")["damage"] == damage
    assert "against 12" in ann.log()[-2]


def test_a_natural_1_is_a_critical_failure_only_by_the_house_rule(ann):
    line = "hit Ann damage=2d6 effect=Prone dice=1,1,1"
    assert ann(line) == {"damage": 1, "resisted": True, "injuries": 0}
    ann("rule natural-one-fails=yes")
    assert ann("hit Ann damage=2d6 dice=1,1,2")["damage"] == 1
    assert ann(line) == {"damage": 12 - 4, "resisted": False, "injuries": 0}
    assert ann.unit("Ann")["conditions"] == ["Prone"]


@pytest.mark.parametrize(("first", "one"), list(product(("yes", "no"), repeat=2)))
def test_the_odds_of_a_hit_are_those_of_playing_every_roll(ann, first, one):
    ann(f"rule save-before-armour={first}", f"rule natural-one-fails={one}", "condition Ann Frail harm-taken=2")
    line = "hit Ann damage=2d4+3 pierce=1"
    hit = ann.console.parse(line)
    rolls = list(product(range(1, 5), range(1, 5), range(1, 11)))
    replies = [execute(ann.campaign.state, replace(hit, dice=roll), lambda: 0).reply for roll in rolls]
    taken = Counter(reply["damage"] for reply in replies)
    odds = plan(ann, line).odds()
    assert (odds.least, odds.most) == (min(taken), max(taken))
    assert odds.mean == Fraction(sum(taken.elements()), len(rolls))
    assert odds.resisted == Fraction(sum(reply["resisted"] for reply in replies), len(rolls))
