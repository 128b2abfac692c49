"""Files that the first release exported, and ones written by hand as its manual shows them."""

import json
from pathlib import Path

import pytest

from gm_companion.content import GAMES
from gm_companion.model.conditions import borne

RELEASED = Path(__file__).parent / "released"


def library(*entries, **top):
    document = {"kind": "library", "format": "gm-companion", "game": "konsei", "entries": entries, **top}
    Path("in.json").write_text(json.dumps(document))
    return "import in.json"


@pytest.mark.parametrize("kind", ["encounter.json", "roster.csv"])
@pytest.mark.parametrize("game", GAMES)
def test_the_gms_own_gear_and_conditions_come_in_and_play(new_play, game, kind):
    play = new_play(game)
    assert play(f'import "{RELEASED / f"{game}-{kind}"}"')["ignored"] == []
    scene = play.campaign.scene
    (jiro,) = scene.units.values()
    assert [(each.name, each.amount("checks")) for each in borne(scene, jiro)] == [("Cursed", -1)]
    play("add Foe", "place Foe Pit", "start", "act Jiro force=yes")
    if game == "konsei":
        sheet = scene.characters[jiro.character].sheet
        assert (sheet.character_class.name, sheet.character_class.trained) == ("Pirate", ("Swordsmanship",))
        assert {"Line holder", "Katana", "Oar"} <= {item.name for item in sheet.gear}
        before = play.unit("Foe")["wounds"]
        play("attack Foe with=Swat dice=9,8")
        assert play.unit("Foe")["wounds"] == before - 2
    else:
        play("attack Foe with=Oar dice=90,2,1")
    assert play.unit("Foe")["conditions"] == ["Dazed"]


@pytest.mark.parametrize("top", [{"version": 1}, {}])
def test_a_maneuver_written_by_hand_is_converted_whether_or_not_the_file_gives_its_version(play, top):
    play(library({"name": "Oar", "gear": {"maneuvers": [{"name": "Swat", "cost": "3", "skill": "Rowing"}]}}, **top))
    play("add Aoi side=ally gear=Oar", "add Foe", "start", "act Aoi force=yes")
    energy = play.unit("Aoi")["energy"]
    play("attack Foe with=Swat dice=9,8")
    assert play.unit("Aoi")["energy"] == energy - 3


@pytest.mark.parametrize(
    ("gear", "cause"),
    [
        ({"maneuvers": [{"wounds": "lots"}]}, "maneuvers[0].wounds"),
        ({"maneuvers": [{"wonuds": 2}]}, "wonuds"),
        ({"maneuvers": 3}, "maneuvers"),
        ({"maneuvers": [{"conditions": [{"modifiers": []}]}]}, "modifiers"),
        ({"maneuvers": [], "abilities": []}, "maneuvers"),
    ],
)
def test_a_mistake_in_it_is_named_with_its_entry(play, gear, cause):
    refusal = play.refused(library({"name": "Oar", "gear": gear}, version=1))
    assert '"Oar"' in refusal and cause in refusal
