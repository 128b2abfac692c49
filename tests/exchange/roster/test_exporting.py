import csv
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_companion.exchange.spreadsheets import cells
from gm_companion.model.abilities.records import Ability, Cost, plain_modifiers
from gm_companion.model.commands.saving import DeleteRecord
from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.commands.units import AddUnit, SetSheet
from gm_companion.model.exigency.records import Gear
from gm_companion.model.konsei.records import Kit
from gm_companion.model.records import Template

RISKY = ["=1+1", "+x", "-x", "@x", "007", "1-2", "1e5", "May 2", "TRUE", "50%", "＝1", "'=2", "#N/A"]
PLAIN = ["'Tis", "Gaki 2", "Marco 2", "7 Samurai", 'a;b,"c"|d', "葵", "Name", "sep=;", '{"a":1}']


def written(name="out.csv"):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_a_roster_imports_back_unchanged_into_a_fresh_campaign(warband, new_play, sheets, name):
    warband("start", "spend 2", "set Aoi fate-left=1", f"export {name}")
    fresh = new_play()
    reply = fresh(f"import {name}")
    assert sheets(fresh) == sheets(warband)
    assert (reply["ignored"], reply["notes"]) == ([], ["The map had no Core, so it came along"])
    links = [
        [play.campaign.scene.zones[id].name for id in [*play.campaign.scene.zones.values()][-1].links]
        for play in (fresh, warband)
    ]
    assert links[0] == links[1] != []


def test_every_creature_of_the_library_and_the_sample_imports_back_unchanged(new_play, sheets, game):
    play, fresh = new_play(game, sample=True), new_play(game)
    for id, entry in play.campaign.state.of(Template).items():
        if entry.character:
            play.campaign.run(AddUnit(template=id))
    play("export out.csv")
    fresh("import out.csv")
    assert sheets(fresh) == sheets(play)


def test_into_the_same_encounter_it_gives_numbered_copies(warband, sheets):
    apart = ("name", "alias", "party", "commander")
    before = sheets(warband, apart)
    reply = warband("export out.csv", "import out.csv")
    assert reply["added"] == ["Yari 2", "Aoi 2", '<b>Oni</b> & "Co" 2', "Gaki 3", "Gaki 4", "Tengu 2"]
    assert sheets(warband, apart) == before * 2
    assert (sheets(warband)[6]["commander"], sheets(warband)[7]["party"]) == ("Aoi 2", "no")


def test_the_party_between_fights_imports_back(warband, new_play, sheets):
    warband("close", "export out.csv")
    fresh = new_play()
    fresh("close", "import out.csv")
    assert sheets(fresh) == sheets(warband) != []


def test_gear_of_the_gms_own_travels_in_full(play, new_play, sheets):
    play("add Aoi gear=Katana", "add Kenji gear=Katana")
    aoi = next(iter(play.campaign.scene.units))
    katana = sheets(play)[0]["carried"][0]
    fan = Kit(
        "Fan, iron",
        abilities=(Ability("Gust", when="stance", cost=Cost(2), modifiers=plain_modifiers({"defense": 1})),),
    )
    play.campaign.run(SetSheet(aoi, gear=(replace(katana, law="Chipped"), fan)))
    play("set Aoi stance=Gust", "export out.csv")
    fresh = new_play()
    fresh.campaign.run(DeleteRecord(next(e for e in fresh.campaign.state.of(Template).values() if e.name == "Katana")))
    fresh("import out.csv")
    assert sheets(fresh) == sheets(play)


def test_a_usual_zone_that_the_map_lacks_is_noted(warband, new_play):
    fresh = new_play()
    warband("export out.csv")
    reply = fresh('remove-zone "Ally Rear"', "import out.csv")
    assert fresh.unit("Yari")["zone"] == "Ally Front"
    assert "no Ally Rear" in reply["notes"][0]


def test_only_columns_that_say_something_are_written(play):
    play("add Aoi class=samurai courage=-1", "add Oni", "wound Oni 1", "export out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert written() == [
        ["Name", "class", "courage", "wounds-left"],
        ["Aoi", "Samurai", "-1", ""],
        ["Oni", "none", "0", "2"],
    ]


def test_gear_that_every_campaign_has_goes_by_name_alone(play):
    play("add Aoi gear=Katana", "export out.csv")
    assert written() == [["Name", "gear"], ["Aoi", "Katana"]]


def test_names_stay_text_and_come_back_as_typed(play, new_play):
    for name in RISKY + PLAIN:
        play.campaign.run(AddUnit(name))
    names = [unit["name"] for unit in play("show")["units"]]
    play("export out.csv")
    assert [row[0] for row in written()[1:]] == [f"'{name}" for name in RISKY] + PLAIN
    assert new_play()("import out.csv")["added"] == names


@given(st.text("'=+-@1e xMay\n"))
def test_any_text_survives_its_guard(text):
    assert cells.unguard(cells.guard(text)) == text


def test_the_players_roster_holds_only_what_they_see(warband):
    warband("export none.csv players=yes", 'set Tengu alias="=A bird"', "display on", "export out.csv players=yes")
    assert written("none.csv") == [["Name"]]
    assert [row[0] for row in written()] == ["Name", "Yari", "Aoi", "Gaki 1", "Gaki 2", "'=A bird"]
    assert not any(word in str(written()) for word in ("Oni", "shadow", "SECRET", "Tengu"))


def test_an_exigency_fight_comes_back_with_its_own_specialities_and_without_its_order(new_play, sheets):
    play, fresh = new_play("exigency"), new_play("exigency")
    play('speciality "Zero G" AGI', "add Vance zero-g=2 str=5", "add Drone", "start")
    play("set Vance hp-left=-4 injured-str=2", "condition Drone Dead", "export out.csv")
    assert fresh("import out.csv")["ignored"] == []
    assert sheets(fresh, ["initiative"]) == sheets(play, ["initiative"])
    assert play("import out.csv")["added"] == ["Vance 2", "Drone 2"]


def test_an_exigency_rosters_app_data_is_in_its_own_words(new_play, sheets):
    play, fresh = new_play("exigency"), new_play("exigency")
    play("add-area Hold", "add Imre area=Hold")
    scene = play.campaign.scene
    (unit,) = scene.units.values()
    play.campaign.run(SetSheet(unit.id, gear=(Gear(name="Bar", scent="Rusty", law="Heavy"),)))
    play.campaign.run(SetCondition(unit.id, "area", ends="breath"))
    play("export out.csv")
    fresh("import out.csv")
    assert sheets(fresh) == sheets(play)
    play("condition Imre area off")
    play.campaign.run(SetCondition(unit.id, "Dazed", ends="breath"))
    play("export out.csv force=yes")
    assert not re.search("zone|scent|law|breath", written()[1][-1])


def test_a_rows_conditions_do_not_stack_and_each_copy_bears_its_own(play):
    listed = [
        {"name": "Slow", "ends": "lifted"},
        {"name": "Cursed", "ends": "lifted"},
        {"name": "slow", "ends": "breath"},
    ]
    Path("in.csv").write_text("Name|Copies|app-data\nGaki|2|" + json.dumps({"conditions": listed}))
    play("import in.csv")
    scene = play.campaign.scene
    for id, unit in scene.units.items():
        assert [(each.name, each.anchor) for each in unit.conditions] == [("slow", id)]
        assert [each.name for each in scene.characters[unit.character].conditions] == ["Cursed"]
    assert len(scene.units) == 2
