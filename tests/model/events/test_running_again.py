"""What a fight leaves behind, and what of that reaches a copy, an export or a forecast."""

import json

from gm_companion.exchange.bundle.exporting import encounter_json
from gm_companion.forecast.setup import set_up


def where(table, name):
    return table.play.unit(name)[table.play.campaign.game.zone_word]


def win_by_reaching(table):
    table(f'objective reach "{table.far}"', "start", f'place Aoi "{table.far}"', "finish")


def win_by_surviving(table):
    table("objective survive rounds=3", "start")
    table.to_round(4)
    table("finish")


def test_an_objective_is_exported_unmet(table, tmp_path):
    path = tmp_path / "won.json"
    win_by_surviving(table)
    table(f'export "{path}"', "new-encounter Another", "start", f'import "{path}"')
    assert table("show")["objective"] == {"text": "Survive 3 rounds", "rounds": 0, "met": False}


def test_an_encounter_is_brought_back_with_everyone_where_they_began(table):
    win_by_reaching(table)
    table("remove-encounter Encounter", "bring-back Encounter", "start")
    assert where(table, "Aoi") == table.home and not table("show")["objective"]["met"]


def test_where_a_unit_began_follows_a_replaced_map(table):
    table("save-map as=Field")
    win_by_reaching(table)
    table("use-map Field", "copy-encounter Encounter")
    assert where(table, "Aoi") == table.home


def test_a_wave_that_is_moved_while_it_waits_begins_there_in_a_copy(table):
    table("add Wolf arrives=2", "start", f'place Wolf "{table.home}"')
    table.to_round(2)
    table(f'place Wolf "{table.far}"', "finish", "copy-encounter Encounter")
    assert where(table, "Wolf") == table.home


def test_where_a_unit_began_is_exported_without_the_party_too(table):
    table("start", f'place Boss "{table.home}"', "finish")
    bundle = json.loads(encounter_json(table.play.campaign.scene, lambda digest: b"", party=False))
    names = {zone["id"]: zone["name"] for zone in bundle["zones"]}
    assert [names.get(unit.get("post")) for unit in bundle["units"]] == [table.far]


def test_an_objective_that_is_changed_after_the_fight_has_no_progress(table):
    win_by_surviving(table)
    table("objective survive rounds=3 shown=yes")
    assert table("show")["objective"]["met"]
    table("objective survive rounds=2")
    assert table("show")["objective"] == {"text": "Survive 2 rounds", "rounds": 0, "met": False}


def test_the_set_up_of_a_forecast_does_not_change_with_the_objectives_progress(table):
    table("objective survive rounds=3", "start")
    before = set_up(table.play.campaign.state, afresh=True)
    table.to_round(2)
    assert set_up(table.play.campaign.state, afresh=True) == before
