"""Only a game with a forecast has the verb."""

import pytest

from gm_companion import content


@pytest.mark.parametrize("game", content.GAMES)
def test_forecast_is_offered_only_where_the_game_has_one(new_play, game):
    play = new_play(game)
    helped = any(line.startswith("forecast") for line in play("help")["help"])
    assert ("forecast" in play.console.verbs) == helped == (play.campaign.game.playout is not None)
