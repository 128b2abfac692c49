"""The console knows which lines roll dice, so that the window's Secret switch can cover them."""

import pytest

from gm_companion import content


@pytest.mark.parametrize("game", content.GAMES)
def test_the_verbs_that_roll_are_those_whose_roll_can_be_secret(new_play, game):
    play = new_play(game)
    verbs = play.console.verbs.values()
    with_secret = {verb.name for verb in verbs if "secret" in verb.options(play.campaign.scene)}
    # What `condition` and `set-hazard` keep secret is the condition or the hazard.
    assert {verb.name for verb in verbs if verb.rolls} == with_secret - {"condition", "set-hazard"}


@pytest.mark.parametrize("line", ["roll 2d6", "2d6+1", "d100", "/r 2d6", "!roll d20", " att Oni", "finish"])
def test_a_roll_is_known_however_it_is_typed(play, line):
    assert play.console.rolls(line)


@pytest.mark.parametrize("line", ["condition Oni Bound secret=yes", "note roll 2d6", "undo", "add Oni"])
def test_other_lines_roll_nothing(play, line):
    assert not play.console.rolls(line)
