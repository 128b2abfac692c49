import json
from pathlib import Path

import pytest

from gm_companion.console.matching import units_by_name
from gm_companion.exchange import incoming
from gm_companion.exchange.ccfolia.exporting import character_text
from gm_companion.model.refusal import Refusal
from tests.exchange.pasting import read_pasted


def copied(play, name):
    scene = play.campaign.scene
    return json.loads(character_text(scene, units_by_name(scene)[name]))["data"]


def paste(play, text):
    return incoming.bring_in(play.campaign, read_pasted(play.campaign.scene, text)).reply


def test_a_character_is_written_with_the_formats_own_types_and_lines_that_roll(new_play, game):
    play = new_play(game, sample=True)
    for unit in play("show")["units"]:
        data = copied(play, unit["name"])
        assert type(data["initiative"]) is int
        assert all(list(map(type, status.values())) == [str, int, int] for status in data["status"])
        assert all(list(map(type, param.values())) == [str, str] for param in data["params"])
        assert data["secret"] or unit["side"] == "ally"
        for line in data["commands"].split("\n"):
            assert isinstance(play(f"roll {line}")["total"], int)


def test_dice_lines_carry_the_modifiers_that_the_app_rolls_with(warband):
    lines = copied(warband, "Aoi")["commands"].split("\n")
    assert {"2D10+2 Courage", "2D10-1 Presence"} <= set(lines)
    line = next(line for line in lines if line.endswith("Fighting Spirit"))
    assert warband(f"roll {line} dice=3,4")["total"] == warband("check Aoi fighting-spirit tn=9 dice=3,4")["total"]


def test_what_the_whole_table_can_read_gives_no_secret_away(warband):
    oni = copied(warband, '<b>Oni</b> & "Co"')
    assert (oni["name"], oni["secret"], oni["hideStatus"]) == ("A shadow", True, True)
    assert "SECRET" not in str(oni)
    assert copied(warband, "Gaki 1")["memo"] == ""
    assert not copied(warband, "Aoi")["secret"]


def test_characters_come_back_with_their_sheets_and_harm(warband, new_play, sheets):
    warband("remove Tengu", "condition Aoi Cursed off", "condition Yari Shaken off", "export c.json what=ccfolia")
    fresh = new_play()
    assert fresh("import c.json")["ignored"] == []
    apart = ("law", "notes", "zone", "area", "party", "commander")
    assert sheets(fresh, apart) == sheets(warband, apart)


def test_the_samples_come_back_as_they_show(new_play, game):
    play, fresh = new_play(game, sample=True), new_play(game)
    play("export c.json what=ccfolia")
    fresh("import c.json")
    for before, after in zip(play("show")["units"], fresh("show")["units"], strict=True):
        assert after | {"zone": "", "area": "", "party": ""} == before | {"zone": "", "area": "", "party": ""}


def test_another_exporters_character_is_read_leniently(play, sheets):
    data = {
        "name": "葵",
        "memo": "A swordswoman",
        "iconUrl": None,
        "status": [{"label": "wounds", "value": "4", "max": "7"}, {"label": "SAN", "value": 50}, {"label": "Fate"}, 3],
        "params": [{"label": "ＣＯＵＲＡＧＥ", "value": 2.0}, {"label": "Wisdom", "value": "1d6"}, {"value": "x"}],
    }
    reply = paste(play, f"```json\n{json.dumps({'kind': 'character', 'data': data})}\n```")
    assert (reply["added"], reply["ignored"]) == (["葵"], ["Wisdom"])
    assert play.unit("葵")["counters"]["SAN"] == 50
    sheet = sheets(play)[0]
    assert [sheet[field] for field in ("wounds", "wounds-left", "courage", "scent")] == ["7", "4", "2", "A swordswoman"]


def test_every_field_is_optional(play):
    Path("c.json").write_text('{"kind": "character", "data": {"status": null}}', encoding="utf-16")
    assert play("import c.json")["added"] == ["Unnamed"]


@pytest.mark.parametrize(
    ("text", "why"),
    [('{"kind": "character"}', "no .data"), ('{"kind": "item"}', "neither"), ('{"kind": "char', "not valid JSON")],
)
def test_other_json_is_refused_with_the_reason(play, text, why):
    with pytest.raises(Refusal, match=why):
        paste(play, text)


def test_attributes_go_by_their_kanji_and_unread_dice_lines_are_listed(play, sheets):
    params = [{"label": label, "value": str(value)} for value, label in enumerate("勇技体智美運", -2)]
    data = {"name": "葵", "params": params, "commands": "2D10-2 Courage\n\n2d10+{勇} 攻撃\n1d100 運命"}
    assert paste(play, json.dumps({"kind": "character", "data": data}))["ignored"] == ["2 dice lines"]
    fields = ("courage", "finesse", "physique", "wisdom", "presence", "fate")
    assert [int(sheets(play)[0][field]) for field in fields] == [-2, -1, 0, 1, 2, 3]


def test_a_memo_holds_no_secret_of_the_description(play):
    play('add Aoi side=ally description="Tall%%, and a fox%%"')
    (unit,) = play.campaign.scene.units
    assert json.loads(character_text(play.campaign.scene, unit))["data"]["memo"] == "Tall"


def test_counters_go_out_as_status_bars_and_come_back_as_they_stood(new_play, game):
    play, fresh = new_play(game), new_play(game)
    gear, of_gear = {"konsei": ("Teppo", "Shot"), "exigency": ("Redline", "Redline")}[game]
    play(f"add Aoi side=ally gear={gear}", "add-counter Aoi Arrows full=12", "add-counter Aoi Health full=4")
    play("counter Aoi Arrows -5", f"counter Aoi {of_gear} -1")
    assert {"label": "Arrows", "value": 7, "max": 12} in copied(play, "Aoi")["status"]
    play("export c.json what=ccfolia")
    reply = fresh("import c.json")
    assert (reply["ignored"], reply["notes"]) == ([], [])
    assert fresh.unit("Aoi") == play.unit("Aoi")
    assert copied(fresh, "Aoi") == copied(play, "Aoi")
    assert "Arrows" not in fresh.campaign.undo_title()


def test_gold_and_items_are_bars_with_no_maximum(play):
    play('add Aoi side=ally gold=9 items="Rice ball x3"', "add Oni")
    bars = copied(play, "Aoi")["status"]
    assert {"label": "Gold", "value": 9, "max": 0} in bars and {"label": "Rice ball", "value": 3, "max": 0} in bars
    assert "Gold" not in str(copied(play, "Oni")["status"])


def test_a_bar_keeps_a_value_past_its_maximum_and_one_that_is_no_count_is_listed(play):
    status = [{"label": "SAN", "value": 12, "max": 10}, {"label": "Debt", "value": -3}, {"label": "Mood", "value": "?"}]
    reply = paste(play, json.dumps({"kind": "character", "data": {"name": "Aoi", "status": status}}))
    assert (reply["ignored"], play.unit("Aoi")["counters"]["SAN"]) == (["Debt", "Mood"], 12)


@pytest.mark.parametrize("name", ["Shield", "Armor", "Hidden", "Stealth", "HP", "Arrows (count)", "Long" * 18])
def test_a_counter_comes_back_as_a_counter_whatever_it_is_called(new_play, game, name):
    play = new_play(game)
    play("add Oni", f'add-counter Oni "{name}" full=3')
    paste(play, character_text(play.campaign.scene, units_by_name(play.campaign.scene)["Oni"]))
    assert play.unit("Oni 2") == play.unit("Oni") | {"name": "Oni 2"}
