"""The `forecast` and `tune` lines."""

import pytest

from gm_companion import content


@pytest.mark.parametrize("game", content.GAMES)
def test_both_games_have_them(new_play, game):
    verbs = {line.split()[0] for line in new_play(game)("help")["help"]}
    assert {"forecast", "tune"} <= verbs


@pytest.mark.parametrize("typed", ["0.75", ".75", "75%", "０．７５"])
def test_the_target_is_a_share_or_a_percentage(play, monkeypatch, typed):
    monkeypatch.setattr(play.console, "tune", lambda target, seed: (target, seed))
    assert play.console.run(f"tune win={typed} seed=3") == (0.75, 3)


@pytest.mark.parametrize("typed", ["75", "1", "0", "-0.5", "nan", "inf", "often", "0.75%", "", "9" * 400])
def test_any_other_target_is_refused_with_an_example(play, typed):
    assert "such as 0.75 or 75%" in play.refused(f"tune win={typed}")


def test_the_target_must_be_given(play):
    assert "win= is missing" in play.refused("tune")


def test_a_forecast_is_read_as_figures_and_then_sentences(play):
    play("add Aoi side=ally", "add Oni")
    said = play.console.run("forecast fights=20 seed=1 show=typical").words()
    assert said.index("Allies win") < said.index("By the rulebook") < said.index("Round 1")
