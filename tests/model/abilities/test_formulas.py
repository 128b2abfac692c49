"""An amount, as it is typed."""

import pytest

from gm_companion import content
from gm_companion.model.abilities.formulas import read_amount
from gm_companion.model.abilities.records import Formula
from gm_companion.model.abilities.words import Words
from gm_companion.model.refusal import Refusal

KONSEI = content.game("konsei")
AMOUNTS = {
    "2": 2,
    "−2": -2,
    "d6": Formula(1, 6),
    "２Ｄ４ + 1": Formula(2, 4, 1),
    "3-1+1d8": Formula(1, 8, 2),
    "1d4-1+wisdom": Formula(1, 4, -1, "wisdom"),
    "Courage": Formula(attribute="courage"),
}


@pytest.mark.parametrize(("text", "amount"), AMOUNTS.items())
def test_an_amount_is_read_and_so_are_the_words_for_it(text, amount):
    assert read_amount(text, KONSEI, "harm") == amount
    assert read_amount(Words(KONSEI).amount(amount), KONSEI, "harm") == amount


@pytest.mark.parametrize("text", ["", "1 2", "1d", "0d6", "1d0", "1d4+1d6", "-1d4", "luck", "2*3", "9" * 5000, "1d101"])
def test_what_is_no_amount_is_refused_by_its_field(text):
    with pytest.raises(Refusal) as refusal:
        read_amount(text, KONSEI, "harm")
    assert refusal.value.field == "harm"
