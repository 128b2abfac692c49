"""Whatever an ability holds, it has a Law line, and the line tells it from any ability that plays differently."""

import random
import re

import pytest

from gm_companion import content
from gm_companion.model.abilities.words import Words, brief
from tests.model.abilities.random_abilities import Drawer
from tests.model.exigency.konsei_words import KONSEI

GAMES = pytest.mark.parametrize("game", [content.game(id) for id in content.GAMES], ids=content.GAMES)
SLIPS = re.compile(r"  | [,.;:)]|\( |\(\)|,,|\.\.|[{}]|\bNone\b|\ba [aeio]|\bit's| 1 (more |fewer )?Wounds")


@GAMES
def test_even_an_impossible_draft_is_read_back(game):
    words = Words(game)
    for seed in range(400):
        ability = Drawer(game, seed, wild=True).ability()
        assert words.law(ability).startswith(words.heading(ability)[:1].upper()), seed
        assert len(words.brief(ability)) <= brief.LONGEST, seed


@GAMES
def test_a_line_is_whole_sentences_in_the_games_own_words(game):
    words = Words(game)
    for seed in range(400):
        ability = Drawer(game, seed).ability()
        line = words.law(ability)
        assert line[0].isupper() and line.endswith(".") and line.count("(") == line.count(")"), line
        if game.id == "exigency":
            assert not KONSEI.findall(f"{line} {words.brief(ability)}"), line
        assert not SLIPS.search(line), line


@GAMES
def test_any_change_that_affects_play_changes_the_line(game):
    words, chance, compared = Words(game), random.Random(14), 0
    for seed in range(250):
        drawer = Drawer(game, seed)
        ability = drawer.ability()
        line = words.law(ability)
        for path in chance.sample(drawer.paths, min(12, len(drawer.paths))):
            changed = Drawer(game, seed, changed=path).ability()
            if changed != ability:
                compared += 1
                assert words.law(changed) != line, f"seed {seed}, {path}"
    assert compared > 1500
