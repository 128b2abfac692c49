"""The fuzzing harness still runs, though the suite does no fuzzing."""

import random

import pytest

from gm_companion import content
from gm_companion.exchange.incoming import read_bytes
from gm_companion.model.command import look
from tests import fuzz


@pytest.mark.parametrize("game", content.GAMES)
def test_the_harness_plays_and_imports(game):
    state = fuzz.sample(game)
    state = fuzz.run(state, read_bytes(look(state), b"name\nAda", ".csv").command, random.random)
    scene = look(fuzz.play(state, ["nonsense", "start"], random.Random(0).random))
    assert scene.encounter.round == 1
    assert "Ada" in map(scene.name, scene.units.values())
