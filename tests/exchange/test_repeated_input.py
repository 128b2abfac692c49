"""An import that repeats something thousands of times is read or refused quickly."""

import json
import random

import pytest

from gm_companion.model import limits
from gm_companion.model.command import execute, look
from gm_companion.model.refusal import Refusal
from tests import fuzz
from tests.exchange.pasting import read_pasted


def declaring(count):
    declares = [{"name": f"Craft {number}", "attributes": ["AGI"]} for number in range(count)]
    state = fuzz.sample("exigency")
    reading = read_pasted(look(state), "name|app-data\nAda|" + json.dumps({"declares": declares}))
    return look(state.after(execute(state, reading.command, random.random).changes))


def test_an_import_declares_specialities_up_to_the_limit():
    assert len(declaring(limits.LIST_LENGTH - 1).declared()) == limits.LIST_LENGTH  # the sample has one
    with pytest.raises(Refusal, match="at most 1,000 specialities"):
        declaring(20_000)


def test_a_ccfolia_status_that_is_repeated_counts_once():
    status = [{"label": "HP", "value": value} for value in range(1_000)]
    text = json.dumps({"kind": "character", "data": {"name": "Ada", "status": status}})
    (piece,) = read_pasted(look(fuzz.sample("exigency")), text).command.pieces
    assert [(param.field, param.text) for param in piece.params] == [("hp-left", "999")]
