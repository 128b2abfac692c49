"""One hazard of a zone, by typed lines, in both games."""

import pytest

from gm_companion import content


@pytest.fixture(params=content.GAMES)
def field(request, new_play):
    play = new_play(request.param)
    health = "wounds=9" if request.param == "konsei" else "hp=9"
    play(f"add-{play.campaign.game.zone_word} Pit", f"add Aoi side=ally {health}", f"add Oni {health}", "place Oni Pit")
    play(f"add-{play.campaign.game.zone_word} Ledge", "place Aoi Ledge")
    return play


def hazards(play):
    return next(zone.conditions for zone in play.campaign.scene.zones.values() if zone.name == "Pit")


def health(play):
    return [unit.get("wounds", unit.get("hp")) for unit in play("show")["units"]]


def test_a_hazard_harms_whoever_begins_a_turn_in_it(field):
    field("start", "act Aoi", "set-hazard Pit Acid pool harm=1d4 each=turn exact=yes", "act Oni dice=3", "act Aoi")
    assert health(field) == [9, 6]


def test_a_ready_hazard_is_the_start_and_an_edit_keeps_its_place(field):
    field("set-hazard Pit Cov rounds=3", "set-hazard Pit Fumes", "set-hazard Pit cover tags=wood")
    cover, fumes = hazards(field)
    assert (cover.name, cover.rounds, cover.tags, fumes.name) == ("Cover", 3, ("wood",), "Fumes")
    assert cover.modifiers
    field("set-hazard Pit Cover off")
    assert hazards(field) == (fumes,)


def test_a_hazard_can_end_as_a_units_turn_ends(field):
    assert "whose" in field.refused("set-hazard Pit Fumes lasts=turn-end")
    field("start", "act Aoi", "set-hazard Pit Fumes lasts=turn-end")
    assert hazards(field)
    field("pass" if field.campaign.game.id == "konsei" else "next")
    assert hazards(field) == ()


def test_a_secret_hazard_stays_secret_through_an_edit(field):
    field("start", "set-hazard Pit Fumes secret=yes", "set-hazard Pit Fumes rounds=2")
    assert "Fumes" not in str(field("show players"))
    assert "Fumes" in str(field("set-hazard Pit Fumes secret=no", "show players"))


def test_one_laid_in_the_lull_counts_from_the_next_round(play):
    play("add-zone Pit", "add Oni", "start", "pass", "set-hazard Pit Fumes rounds=1", "next")
    assert hazards(play)
    assert play("pass", "next") and hazards(play) == ()
