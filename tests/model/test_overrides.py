"""The GM is told of every objection before overriding them, and the log keeps each."""

import pytest

OVERRIDES = "The GM overrides a rule: "


@pytest.mark.parametrize(
    ("game", "lines", "line", "objections"),
    [
        (
            "konsei",
            ["add Aoi side=ally initiative=9", 'add Ken side=ally zone="Enemy Rear"', "start"],
            "attack Ken dice=2,3",
            ["Ken is on Aoi's own side.", "Out of reach: Basic attack cannot strike Ken in Enemy Rear."],
        ),
        (
            "konsei",
            ["add Aoi side=ally initiative=9", "add Oni", "add Ken side=ally", "start"],
            "order Oni attack Ken dice=2,3",
            ["Only Minions and Veterans take orders, and Oni is neither.", "Oni is not on Aoi's side."],
        ),
        (
            "exigency",
            ["add Imre side=ally", "add Vela side=ally", "start", "act Imre", "condition Vela Out"],
            "attack Vela",
            ["Vela is out of the fight.", "Vela is on Imre's own side."],
        ),
    ],
)
def test_a_refusal_names_all_that_forcing_it_overrides(new_play, game, lines, line, objections):
    play = new_play(game)
    play(*lines)
    said = play.refused(line)
    play(f"{line} force=yes")
    logged = [text.removeprefix(OVERRIDES) for text in play.log() if text.startswith(OVERRIDES)]
    assert logged[: len(objections)] == objections
    assert " ".join(logged) in said


def test_looking_for_more_objections_rolls_none_of_the_campaigns_dice(play):
    play("add Aoi side=ally initiative=9", "add Ken side=ally", "start")
    play.campaign.chance = lambda: pytest.fail("A refused attack rolled a die.")
    assert "own side" in play.refused("attack Ken")
