"""Kinds of fault that GMs report against other trackers."""

import pytest

from gm_companion.model import limits
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.records import Note, Template


@pytest.fixture
def fight(play):
    """Aoi is in the middle of a breath. Oni and then Kenji would follow."""
    play("add Aoi party=yes finesse=3", "add Oni finesse=2", "add Kenji party=yes finesse=1", "start", "spend 4")
    return play


def names(play):
    return [unit["name"] for unit in play("show")["units"]]


def breaths_begun(play):
    return sum("'s breath, at" in line for line in play.log())


@pytest.mark.parametrize(
    "line",
    ["remove Oni", "wound Oni 9", "add Tengu energy=30", "set Oni energy-left=30", "set Aoi energy-left=0", "hide Aoi"],
)
def test_the_turn_does_not_jump_when_the_order_changes(fight, line):
    fight(line)
    assert (fight.active, breaths_begun(fight), fight.campaign.scene.encounter.spent) == ("Aoi", 1, 4)


GOES = ["remove Aoi", "wound Aoi 9", "set Aoi wounds-left=0", "condition Aoi Dead"]


@pytest.mark.parametrize("line", GOES)
def test_when_the_acting_unit_goes_the_next_breath_begins_once(fight, line):
    fight(line)
    assert (fight.active, breaths_begun(fight), fight.campaign.scene.encounter.spent) == ("Oni", 2, 0)


@pytest.mark.parametrize("line", GOES)
def test_when_the_last_with_energy_goes_the_lull_begins_once(fight, line):
    fight("set Oni energy-left=0", "set Kenji energy-left=0", line, "note later")
    assert (fight("show")["phase"], fight("show")["round"], fight.log().count("The Lull")) == ("lull", 1, 1)


@pytest.mark.parametrize("line", ["remove Oni", "wound Oni 9", "remove Aoi", "wound Aoi 9"])
def test_a_held_roll_is_cancelled_when_a_participant_goes(fight, line):
    fight("attack Oni hold=yes force=yes", line)
    assert not fight("show")["held"] and "No roll" in fight.refused("accept")


def test_undo_across_a_rounds_end_gives_the_earlier_state_exactly(fight):
    fight("condition Oni Bleeding rounds=1", "condition Kenji Marked rounds=2", "condition Oni Shaken until=Aoi")
    before = fight.records(), fight.log()
    fight("pass all", "next")
    after = fight.records(), fight.log()
    assert (fight.unit("Oni")["conditions"], fight.unit("Oni")["wounds"]) == ([], 2)
    fight.reopen()
    fight("undo", "undo")
    assert (fight.records(), fight.log()) == before
    fight("redo", "redo")
    assert (fight.records(), fight.log()) == after


@pytest.mark.parametrize("preparing", ["new-encounter Bridge", "copy-encounter Encounter"])
def test_preparing_another_encounter_leaves_a_paused_fight_untouched(fight, preparing):
    fight(
        "wound Oni 1",
        "condition Aoi Marked",
        "check Aoi courage tn=11 dice=4,5 fate=1+",
    )
    before = fight("show"), fight.campaign.scene.encounter
    fight(preparing, "add Oni", "wound Oni 1", "place Aoi Ally Rear", "start", "spend 5", "pass all", "finish")
    fight("open Encounter")
    assert (fight("show"), fight.campaign.scene.encounter) == before


def test_a_copied_encounter_is_as_it_was_prepared(fight):
    fight("add Gaki rank=minion members=3 commander=Oni", "wound Oni 1", "wound Gaki 1", "copy-encounter Encounter")
    assert (fight("show")["phase"], fight.unit("Oni")["wounds"], fight.unit("Gaki")["members"]) == ("setup", 3, 3)
    assert (
        fight.campaign.scene.name(fight.campaign.scene.units[[*fight.campaign.scene.units.values()][-1].commander])
        == "Oni"
    )


def test_the_party_keeps_its_wounds_until_it_rests_and_a_rest_does_not_raise_the_dead(fight):
    fight("wound Aoi 2", "condition Kenji Dead")
    assert "middle of a fight" in fight.refused("rest")
    fight("finish", "new-encounter Bridge", "start")
    assert (fight.unit("Aoi")["wounds"], fight.unit("Aoi")["energy"]) == (1, 13)
    fight("finish", "rest")
    assert (fight.unit("Aoi")["wounds"], fight.unit("Kenji")["conditions"]) == (3, ["Dead"])


def test_a_member_leaves_one_encounter_or_out_of_the_party_all_of_them(fight):
    fight("new-encounter Bridge", "remove Kenji", "join Kenji", "close", "remove Aoi", "open Encounter")
    assert (names(fight), fight.active) == (["Oni", "Kenji"], "Oni")


def test_a_copy_harms_neither_its_template_nor_the_other_copies(play):
    play("add Ghoul gear=Katana", "save-unit Ghoul as=Horror", "summon Horror copies=2")
    library, other = play.campaign.scene.of(Template), play.unit("Horror 2")
    play('wound "Horror 1" 2', "set Horror 1 courage=5 gear=none defense=20", "set Ghoul wounds=9", "summon Horror")
    assert (play.campaign.scene.of(Template), play.unit("Horror 2")) == (library, other)
    assert play.unit("Horror 3") == other | {"name": "Horror 3"}


def test_copies_have_distinct_stable_numbers_and_a_lone_unit_has_none(play):
    play("add Oni", "add Gaki copies=10", "remove Gaki 4", "add Gaki", "copy Gaki 2", "add oni")
    assert names(play) == ["Oni", *(f"Gaki {n}" for n in range(1, 13) if n != 4), "oni 2"]
    assert "already has" in play.refused('set Oni name="gaki 1"')


def test_reopening_keeps_every_field(fight):
    fight('add Tengu hidden=yes alias="A monk" law=Lies', "condition Oni Cursed secret=yes checks=-1 lasts=lifted")
    fight("attack Oni hold=yes force=yes dice=4,5")
    scene, shown = fight.campaign.scene, (fight("show"), fight("show players"))
    fight.reopen()
    for part in ("campaign", "encounter", "units", "characters", "zones"):
        assert getattr(fight.campaign.scene, part) == getattr(scene, part)
    assert (fight("show"), fight("show players")) == shown and fight("accept")["total"] == 9


def test_hidden_units_are_plainly_marked_for_the_gm(fight):
    fight("hide Oni")
    scene = fight.campaign.scene
    assert [scene.game.card(scene, unit).hidden for unit in scene.units.values()] == [False, True, False]
    assert "Hidden" in fight.console.run("show").words()


def test_a_timer_ends_at_its_sources_next_breath_and_not_its_bearers(fight):
    fight("condition Oni Marked until=Kenji", "next")
    assert (fight.active, fight.unit("Oni")["conditions"]) == ("Oni", ["Marked"])
    fight("pass")
    assert (fight.active, fight.unit("Oni")["conditions"]) == ("Kenji", [])


@pytest.mark.parametrize("line", ["remove Kenji", "wound Kenji 9"])
def test_a_timer_whose_source_is_gone_ends_at_the_lull(fight, line):
    fight("condition Oni Marked until=Kenji", line, "pass")
    assert fight.unit("Oni")["conditions"] == ["Marked"]
    fight("pass")
    assert fight.unit("Oni")["conditions"] == []


def test_a_timer_set_in_the_lull_counts_from_the_next_round(fight):
    fight("pass all", "condition Oni Marked rounds=1", "next")
    assert fight.unit("Oni")["conditions"] == ["Marked"]
    fight("pass all", "next")
    assert fight.unit("Oni")["conditions"] == []


def test_deleting_an_occupied_zone_moves_its_units_next_door_and_undo_has_it(fight):
    before = fight.records()
    fight("remove-zone Ally Front")
    assert (fight.unit("Aoi")["zone"], fight.active) == ("Ally Rear", "Aoi")
    fight("undo")
    assert fight.records() == before
    fight("remove-zone Ally Front", "remove-zone Ally Rear", "remove-zone Enemy Rear")
    assert "all that is left" in fight.refused("remove-zone Enemy Front")


def test_a_fight_in_which_nobody_has_energy_goes_from_lull_to_lull(play):
    assert play("add Gaki rank=minion", "start") == {"round": 1, "phase": "lull", "active": None}
    assert play("next") == {"round": 2, "phase": "lull", "active": None}


def test_a_half_typed_note_is_saved_as_it_goes_and_is_one_undo_step(play):
    id = play.campaign.run(WriteNote("The o", thread="typing")).reply["id"]
    play.campaign.run(WriteNote("The oni is", id, thread="typing"))
    play.reopen()
    assert play.campaign.scene.of(Note)[id].text == "The oni is"
    play("undo")
    assert not play.campaign.scene.of(Note)


def test_forty_units_stand_in_one_zone(play):
    assert play("add Gaki copies=40", "start")["active"] == "Gaki 1"
    assert play.zone("Enemy Front")["enemies"] == 60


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
    assert names(play)[0] == name and len(set(names(play))) == 3
