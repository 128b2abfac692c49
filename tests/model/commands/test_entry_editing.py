"""Editing a creature or a battlefield where it stands in the library."""

import pytest

from gm_companion.model.commands.entry_editing import BENCH, EditEntry, bench_zones
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.zones import AddZone, RemoveZone
from gm_companion.model.records import Template
from gm_companion.model.refusal import Refusal
from gm_companion.storage.replay import replay


def entry(play, name):
    return next(each for each in play.campaign.state.of(Template).values() if each.name == name)


def test_an_edit_changes_that_entry_and_nothing_else_and_makes_it_the_gms(play):
    play("summon Oni")
    before = play.records()
    play("edit-entry Oni courage=5 side=ally")
    oni = entry(play, "Oni")
    assert (oni.character.sheet.courage, oni.side, oni.source) == (5, "ally", "")
    assert play.records() == before | {oni.id: oni}
    assert [outcome.title for *_, outcome in replay(play.campaign.file, 2)] == ["edit Oni in the library"]


def test_an_entry_that_is_only_renamed_keeps_its_source(play):
    source = entry(play, "Oni").source
    play("edit-entry Oni name=Ogre")
    assert entry(play, "Ogre").source == source != ""


@pytest.mark.parametrize("values", ["party=yes", "hidden=yes", "wounds-left=1"])
def test_what_only_a_unit_has_is_refused(play, values):
    assert "encounter" in play.refused(f"edit-entry Oni {values}")


def test_a_battlefield_gains_loses_and_relinks_its_zones_but_never_loses_them_all(play):
    id = entry(play, "River bridge").id
    play.campaign.run(EditEntry(id, AddZone("Mill", {"links": "Ford"})))
    play('edit-map "River bridge" Mill name=Weir hazards=Fire', "use-map River bridge")
    assert "Weir" in [zone["name"] for zone in play("show")["zones"]]
    zones = {zone.name: zone for zone in entry(play, "River bridge").zones}
    assert zones["Weir"].id in zones["Ford"].links
    *others, last = bench_zones(entry(play, "River bridge")).values()
    for zone in others:
        play.campaign.run(EditEntry(id, RemoveZone(zone)))
    with pytest.raises(Refusal, match="at least one zone"):
        play.campaign.run(EditEntry(id, RemoveZone(last)))


def test_gear_that_is_saved_from_an_entrys_sheet_reaches_the_real_library(play):
    oni = entry(play, "Oni")
    gear = play.campaign.game.template_type(name="Tusk", gear=oni.character.sheet.gear[0])
    play.campaign.run(EditEntry(oni.id, SaveTemplate(gear)))
    assert entry(play, "Tusk").id < play.campaign.state.campaign.next_id < BENCH
    assert entry(play, "Oni") == oni


def test_gear_is_given_by_the_name_of_an_ability_that_only_it_has(play):
    game, katana = play.campaign.game, entry(play, "Katana").gear
    swat = type(katana.abilities[0])("Swat", law="It stings.")
    play.campaign.run(SaveTemplate(game.template_type(name="Oar", gear=type(katana)(abilities=(swat,)))))
    play("add Aoi", "equip Aoi swat")
    assert [item.name for each in play.campaign.scene.characters.values() for item in each.sheet.gear] == ["Oar"]
