import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_companion.console.matching import units_by_name
from gm_companion.exchange import files, incoming
from gm_companion.exchange.bundle.exporting import library_json
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.commands.saving import DeleteRecord
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.records import Template
from gm_companion.storage.verify import faults

PICTURE = b"\x89PNG\r\n\x1a\nface"


def give_portrait(play, name):
    digest = play.campaign.file.store_picture(PICTURE)
    play.campaign.run(SetSheet(units_by_name(play.campaign.scene)[name], portrait=digest))


def portrait(play, name):
    scene = play.campaign.scene
    return play.campaign.file.picture(scene.characters[scene.units[units_by_name(scene)[name]].character].portrait)


def library(play):
    return [replace(entry, id=0) for entry in play.campaign.state.of(Template).values()]


def test_an_encounter_comes_back_with_its_map_notes_and_portraits(warband, new_play, sheets):
    give_portrait(warband, "Tengu")
    warband('set-encounter notes="Dusk"', 'remove-zone "Enemy Rear"', "export e.json")
    fresh = new_play()
    fresh("import e.json")
    assert sheets(fresh, ["party"]) == sheets(warband, ["party"])
    assert fresh("show")["zones"] == warband("show")["zones"]
    assert (fresh.campaign.scene.encounter.notes, portrait(fresh, "Tengu")) == ("Dusk", PICTURE)
    assert sheets(fresh)[1]["party"] == "no"
    assert faults(fresh.path) == []
    fresh("undo")
    assert fresh.records() == new_play().records() | {1: fresh.records()[1]}


def test_each_games_sample_comes_back(new_play, sheets, game):
    play, fresh = new_play(game, sample=True), new_play(game)
    play("export e.json")
    fresh("import e.json")
    assert sheets(fresh, ["party"]) == sheets(play, ["party"]) != []


def test_an_encounter_in_use_keeps_its_map_and_gains_what_it_lacks(warband, play, sheets):
    warband("export e.json")
    play("add-zone Bridge", "add Aoi", "start")
    assert play("import e.json")["added"][:2] == ["Yari", "Aoi 2"]
    assert [zone["name"] for zone in play("show")["zones"]][4:] == ["Bridge", "Core"]
    assert (play.active, sheets(play)[1]["commander"]) == ("Aoi", "Aoi 2")
    assert faults(play.path) == []


def test_the_targets_own_party_member_takes_the_place(warband, play, sheets):
    warband("export e.json")
    play("add Aoi party=yes courage=3")
    assert "Aoi 2" not in play("import e.json")["added"]
    reading = incoming.read(play.campaign.scene, files.parse_file(Path("e.json")))
    reply = incoming.bring_in(play.campaign, reading, as_new=True).reply
    assert reply["encounter"] == "Encounter 2"
    yari, aoi, *_ = sheets(play)
    assert (yari["commander"], aoi["party"], aoi["courage"]) == ("Aoi", "yes", "3")


def test_with_no_encounter_open_it_comes_as_a_new_one(warband, play):
    warband("export e.json")
    assert play("close", "import e.json")["encounter"] == "Encounter 2"


def test_a_whole_library_comes_back(new_play, game):
    play, fresh = new_play(game), new_play(game)
    play("export l.json what=library")
    for entry in list(fresh.campaign.state.of(Template).values()):
        fresh.campaign.run(DeleteRecord(entry))
    fresh("import l.json")
    assert library(fresh) == library(play) != []


def test_chosen_entries_travel_and_never_replace_or_repeat_one(warband, play):
    give_portrait(warband, "Tengu")
    warband("save-unit Tengu as=Crow", "save-map as=Pass")
    play("add Crow courage=3", "save-unit Crow")
    chosen = [templates_by_name(warband.campaign.scene)[name] for name in ("Crow", "Pass", "Katana")]
    Path("l.json").write_bytes(library_json(warband.campaign.scene, warband.campaign.file.picture, chosen))
    reply = play("import l.json")
    assert (reply["added"], reply["skipped"]) == (["Crow 2", "Pass"], ["Katana"])
    assert play("import l.json")["added"] == []
    assert portrait(play, play('summon "Crow 2"')["added"][0]) == PICTURE


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda d: d.update(game="exigency"), "for Exigency, and this campaign is for Konsei"),
        (lambda d: d.update(game="chess"), 'for "chess"'),
        (lambda d: d.update(version=3), "newer"),
        (lambda d: d.update(kind="spell"), "damaged"),
        (lambda d: d["characters"].pop(), "has no character"),
        (lambda d: d["characters"][0].update(name=" "), "has no name"),
        (lambda d: d["characters"][0]["sheet"].update(rank="god"), "sheet.rank"),
        (lambda d: d["units"][0].update(zone=999), "zone that is missing"),
        (lambda d: d["units"][0].update(id=d["zones"][0]["id"]), "id of its own"),
        (lambda d: d["zones"][0].update(links=[999]), "leads nowhere"),
        (lambda d: d["zones"][0].update(name="core"), "name of its own"),
        (lambda d: d["pictures"].update(abc="AAAA"), "portrait"),
    ],
)
def test_a_file_that_does_not_hang_together_is_refused(warband, play, spoil, why):
    warband("export e.json")
    spoil(document := json.loads(Path("e.json").read_bytes()))
    Path("e.json").write_text(json.dumps(document))
    assert why in play.refused("import e.json")


def test_the_players_json_is_their_view_and_nothing_else_is_offered(warband):
    warband("display on", "export p.json players=yes")
    assert json.loads(Path("p.json").read_bytes()) == json.loads(json.dumps(warband("show players")))
    for line in ("l.json what=library", "c.json what=ccfolia", "s.pdf what=gm-sheets", "s.pdf what=cards"):
        assert "only the GM" in warband.refused(f"export {line} players=yes")
