"""Adding, naming and hiding units."""

import pytest

from gm_companion.model import limits


def test_copies_have_distinct_stable_numbers_and_a_lone_unit_has_none(play):
    play("add Oni", "add Gaki copies=10", "remove Gaki 4", "add Gaki", "copy Gaki 2", "add oni")
    assert play.names() == ["Oni", *(f"Gaki {n}" for n in range(1, 13) if n != 4), "oni 2"]
    assert "already has" in play.refused('set Oni name="gaki 1"')


@pytest.mark.parametrize("length", [200, limits.NAME_LENGTH])
def test_a_long_name_is_kept_whole_and_its_copies_are_distinct(play, length):
    name = "鬼" * length
    play(
        f"add {name}",
        f"add {name}",
        f"copy {name}",
        "start",
        f"attack {name[:-8] if length > 200 else name}-2 force=yes",
    )
    assert play.names()[0] == name and len(set(play.names())) == 3


def test_forty_units_stand_in_one_zone(play):
    assert play("add Gaki copies=40", "start")["active"] == "Gaki 1"
    assert play.zone("Enemy Front")["enemies"] == 60


def test_hidden_units_are_plainly_marked_for_the_gm(mid_breath):
    mid_breath("hide Oni")
    scene = mid_breath.campaign.scene
    assert [scene.game.card(scene, unit).hidden for unit in scene.units.values()] == [False, True, False]
    assert "Hidden" in mid_breath.console.run("show").words()
