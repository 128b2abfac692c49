"""Nothing that the GM wrote is beyond recovery, whether it was deleted, written over, or undone and overwritten."""

import random

import pytest
from msgspec.structs import replace

from gm_companion.content import GAMES
from gm_companion.model.abilities.records import Condition
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.house_rules import RenameCampaign, SetRules
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.commands.library import DeleteEntries
from gm_companion.model.commands.recovery import BringBack
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.commands.units import SetSheet, SetUnit
from gm_companion.model.commands.zones import RemoveZone
from gm_companion.model.exigency.specialities import DropSpeciality
from gm_companion.model.records import ConditionKind, Favourite, Night, Note, RollTable, Row, Template
from gm_companion.model.refusal import Refusal
from gm_companion.storage.lost_and_found import LostAndFound
from gm_companion.storage.verify import faults
from tests.storage.random_lines import MACHINES, drawn


def found(play):
    return LostAndFound(play.campaign.file, play.campaign.state)


def listed(play):
    return [(row["kind"], row["name"]) for row in found(play).listed("")["lost"]]


def bring_back(play, words):
    return play.campaign.run(found(play).command_for(words, None)).reply


def notes(play):
    return [note.text for note in play.campaign.state.of(Note).values()]


def unit_of(play, name):
    scene = play.campaign.scene
    return next(unit for unit in scene.units.values() if scene.name(unit) == name)


def character(play, name):
    return play.campaign.scene.characters[unit_of(play, name).character]


def shown(play):
    return play("show"), [each.alias for each in play.campaign.scene.characters.values()]


def overwrite(play, steps):
    play(*["undo"] * steps, "roll 1d6")
    play.reopen()


def test_a_note_written_during_a_roll_outlives_undo_and_new_play(play):
    play("add Aoi side=ally fate=1", 'add Oni zone="Ally Front"', "start", "act Aoi")
    play("attack Oni dice=5,4 hold=yes", "note The abbot lies", "fate 1+", "undo", "undo", "undo")
    assert listed(play) == [("note", "The abbot lies")]
    play("attack Oni dice=9,9")
    play.reopen()
    step = play.campaign.file.step
    assert bring_back(play, "ABBOT") == {"brought_back": "The abbot lies", "kind": "note", "where": "in the journal"}
    assert (notes(play), play.campaign.file.step, listed(play)) == (["The abbot lies"], step + 1, [])
    play("undo")
    assert (notes(play), listed(play)) == ([], [("note", "The abbot lies")])


@pytest.mark.parametrize("undone", [0, 2, 4])
def test_each_earlier_text_of_a_note_is_listed_unless_it_was_only_added_to(play, undone):
    texts = ["The abbot", "The abbot lies", "The abbot is honest", "The monk is honest"]
    note = play.campaign.run(WriteNote(texts[0], shared=True)).reply["id"]
    for text in texts[1:]:
        play.campaign.run(WriteNote(text, note))
    overwrite(play, undone)
    assert {name for _, name in listed(play)} == set(texts[1:]) - set(notes(play))
    if undone != 2:
        bring_back(play, "lies")
        assert list(play.campaign.state.of(Note).values())[-1].shared is False


def test_ordinary_play_loses_nothing_and_adds_nothing_when_it_is_undone(play):
    play("add Aoi side=ally", 'add Oni zone="Ally Front"', "start", "act Aoi")
    play("attack Oni dice=9,8", "condition Oni Bleeding", 'place Oni "Ally Rear"', "condition Oni Bleeding off", "next")
    assert listed(play) == []
    overwrite(play, 1)
    play("wound Aoi 1", "undo", "next")
    assert play.campaign.file.position.branches == 0


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lose", [lambda play: play("remove Ōtomo"), lambda play: overwrite(play, 2)])
def test_a_unit_comes_back_with_its_sheet_and_stays_hidden(new_play, game, lose):
    play = new_play(game)
    play("add Ōtomo hidden=yes alias=Shadow", f'set Ōtomo {play.campaign.game.word("scent")}="Smells of rain"')
    was = character(play, "Ōtomo")
    lose(play)
    play("add Newcomer")
    bring_back(play, "otomo rain")
    assert replace(character(play, "Ōtomo"), id=was.id) == was
    assert unit_of(play, "Ōtomo").hidden
    assert "Ōtomo" not in str(play("show players"))


def test_a_party_member_comes_back_to_the_party(play):
    play("add Aoi party=yes courage=2", "close", "remove Aoi", "open Encounter")
    assert bring_back(play, "Aoi")["where"] == "in the party"
    play("join")
    assert character(play, "Aoi").sheet.courage == 2


def test_an_earlier_sheet_replaces_the_present_one_which_can_then_be_brought_back(play):
    play("add Oni courage=2 rank=elite wounds=5", "wound Oni 1", "set Oni courage=3", "new-encounter Elsewhere")
    bring_back(play, "sheet Courage: 2")
    play("open Encounter")
    assert (character(play, "Oni").sheet.courage, character(play, "Oni").wounds_taken) == (2, 1)
    bring_back(play, "sheet Courage: 3")
    assert character(play, "Oni").sheet.courage == 3


def test_an_overwritten_sheet_is_never_given_to_whoever_has_its_id_now(play):
    play("add Oni courage=1", "set Oni courage=3")
    oni = character(play, "Oni").id
    overwrite(play, 1)
    play("undo", "undo", "add Tengu")
    assert character(play, "Tengu").id == oni
    bring_back(play, "sheet Oni")
    assert (character(play, "Tengu").sheet.courage, character(play, "Oni").sheet.courage) == (0, 3)


def test_gear_goes_back_to_its_bearer_or_else_to_the_library(play):
    play("add Aoi gear=Katana")
    heirloom = replace(character(play, "Aoi").sheet.gear[0], name="Heirloom", law="It sings")
    play.campaign.run(SetSheet(unit_of(play, "Aoi").id, gear=(heirloom,)))
    play.campaign.run(SetSheet(unit_of(play, "Aoi").id, gear=()))
    assert listed(play) == [("gear", "Heirloom"), ("gear", "Katana")]
    bring_back(play, "gear sings")
    assert character(play, "Aoi").sheet.gear == (heirloom,)
    play("undo", "remove Aoi")
    assert bring_back(play, "gear sings")["where"] == "in the library"
    assert heirloom in [entry.gear for entry in play.campaign.state.of(Template).values()]


@pytest.mark.parametrize("lose", [lambda play: play("remove-encounter Bridge"), lambda play: overwrite(play, 5)])
def test_an_encounter_comes_back_whole(play, lose):
    play("add Aoi party=yes")
    play("new-encounter Bridge", "add-zone Tower", "add Oni zone=Tower hidden=yes", "add Gaki copies=2")
    play('set-encounter notes="It sways"')
    before = shown(play)
    lose(play)
    assert listed(play) == [("encounter", "Bridge")]
    bring_back(play, "sways")
    assert shown(play) == before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("set Oni name=Tengu", "name"),
        ("set Aoi name=Tengu", "name"),
        ("set Oni alias=Tengu", "alias"),
        ("set-zone Tower name=Tengu", "name"),
        ("set-encounter name=Tengu", "name"),
    ],
)
def test_a_name_that_was_written_over_or_undone_takes_its_place_again(new_play, game, line, kind):
    play = new_play(game)
    zone = play.campaign.game.zone_word
    play("add Aoi party=yes", "add Oni alias=Shadow", f"add-{zone} Tower")
    before = shown(play)
    play(line.replace("zone", zone))
    after = shown(play)
    overwrite(play, 1)
    assert listed(play) == [(kind, "Tengu")]
    bring_back(play, "Tengu")
    assert shown(play) == after != before
    play("new-encounter Elsewhere party=no")
    play.campaign.run(found(play).command_for("", 1))
    play("open Encounter")
    assert shown(play) == before


def test_the_campaigns_earlier_name_comes_back(play):
    name = play.campaign.state.campaign.name
    play.campaign.run(RenameCampaign("Winter"))
    bring_back(play, name)
    assert (play.campaign.state.campaign.name, listed(play)) == (name, [("name", "Winter")])


def test_a_name_whose_bearer_is_gone_comes_back_as_a_note_and_one_that_was_added_to_is_not_lost(play):
    play("add Oni", 'set Oni name="Oni Lord"', "set Oni name=Tengu", "remove Tengu")
    assert listed(play) == [("unit", "Tengu"), ("name", "Oni Lord")]
    bring_back(play, "Lord")
    assert notes(play) == ["Oni Lord\n\nAn earlier name of Tengu."]


@pytest.mark.parametrize("lose", [lambda play: play("condition Oni Cursed off"), lambda play: overwrite(play, 1)])
def test_a_condition_that_has_only_the_gms_modifiers_comes_back(play, lose):
    play("add Oni", "condition Oni Cursed checks=-3")
    lose(play)
    bring_back(play, "Cursed")
    assert list(play.campaign.state.of(ConditionKind).values())[-1].condition.amount("checks") == -3


def test_text_that_is_typed_and_typed_over_within_one_undo_step_comes_back(play):
    play("add Oni")
    story, step = "Smells of rain on a burnt temple", play.campaign.file.step
    for text in ("Smells of rian", story[:20], story, "x", "xyz"):
        play.campaign.run(SetUnit(unit_of(play, "Oni").id, {"scent": text}, thread="typing"))
    assert (play.campaign.file.step, play.campaign.file.position.branches) == (step + 1, 1)
    assert [(lost.thing.kind, lost.how) for lost in found(play).lost.values()] == [("sheet", "changed")]
    bring_back(play, "burnt temple")
    assert character(play, "Oni").scent == story
    assert faults(play.path) == []


def test_a_tables_cell_that_is_typed_over_within_one_undo_step_comes_back(play):
    play.campaign.run(SaveRecord(RollTable(name="Weather", rows=(Row(1, 100),))))
    table = list(play.campaign.state.of(RollTable).values())[-1]
    for text in ("A red rain that falls upwards", "Fog"):
        play.campaign.run(SaveRecord(replace(table, rows=(Row(1, 100, text=text),)), thread="typing"))
    bring_back(play, "upwards")
    assert list(play.campaign.state.of(RollTable).values())[-1].rows[0].text == "A red rain that falls upwards"


def test_earlier_notes_of_an_encounter_come_back_as_a_note(play):
    play('set-encounter notes="It sways"', 'set-encounter notes="It holds"')
    bring_back(play, "sways")
    assert notes(play) == ["# Encounter\n\nIt sways"]


def test_a_zone_and_a_condition_written_on_the_spot_come_back(play):
    play('add-zone Tower law="Long way down"', "remove-zone Tower", "add Oni")
    play.campaign.run(GiveCondition(unit_of(play, "Oni").id, Condition("Cursed", "Speaks only in riddles")))
    overwrite(play, 1)
    bring_back(play, "long way")
    bring_back(play, "riddles")
    assert play.zone("Tower")
    assert list(play.campaign.state.of(ConditionKind).values())[-1].condition.law == "Speaks only in riddles"


@pytest.mark.parametrize("kind", [RollTable, Template, Favourite, Night])
def test_whatever_is_kept_in_a_list_comes_back_after_it_is_deleted(play, kind):
    play("favourite Luck 2d10+3", "night Friday", "add Kappa", "save-unit Kappa as=Imp")
    play.campaign.run(SaveRecord(RollTable(name="Weather", rows=(Row(1, 100, "Rain"),))))
    record = list(play.campaign.state.of(kind).values())[-1]
    play.campaign.run(DeleteRecord(record))
    bring_back(play, record.name)
    assert replace(list(play.campaign.state.of(kind).values())[-1], id=record.id) == record


def test_an_earlier_table_of_the_rules_takes_its_place_again(play):
    table = next(each for each in play.campaign.state.of(RollTable).values() if each.role)
    play.campaign.run(SaveRecord(replace(table, rows=(Row(1, 100, "Nothing"),))))
    bring_back(play, table.name)
    assert play.campaign.state.of(RollTable)[table.id] == table


def night_called(play, name):
    (night,) = [each for each in play.campaign.state.of(Night).values() if each.name == name]
    return night


def of_the_night(play, name):
    night, state = night_called(play, name), play.campaign.state
    filed = [note.text for note in state.of(Note).values() if note.night == night.id]
    return night, state.campaign.night, play.campaign.file.log(night=night.id), filed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["Friday", "Sunday"])
def test_a_deleted_night_comes_back_with_its_log_and_its_notes(new_play, game, name):
    play = new_play(game)
    play("note Loose", "night Friday", "roll 2d6", "note The abbot lies", "night Sunday", "roll 3d6", "note He fled")
    night, _, log, filed = before = of_the_night(play, name)
    assert len(log) == len(filed) == 1
    play.campaign.run(DeleteRecord(night))
    for _ in range(2):  # a bringing back that is undone leaves no second night to choose from
        assert listed(play) == [("game night", name)]
        bring_back(play, name)
        assert (of_the_night(play, name), listed(play)) == (before, [])
        play("undo", "add Oni")
    assert faults(play.path) == []


def test_a_deleted_night_is_listed_although_another_has_its_name(play):
    play("night Friday", "roll 2d6")
    play.campaign.run(DeleteRecord(first := night_called(play, "Friday")))
    play("night Friday")
    bring_back(play, "Friday")
    assert first in play.campaign.state.of(Night).values()


def test_a_nights_earlier_name_and_date_replace_the_present_ones(play):
    play("night Friday date=2030-01-04", "roll 2d6")
    before = of_the_night(play, "Friday")
    play.campaign.run(SaveRecord(replace(before[0], name="Sunday", date="2030-01-06")))
    bring_back(play, "Friday")
    assert (of_the_night(play, "Friday"), listed(play)) == (before, [("game night", "Sunday")])


def test_an_earlier_name_of_a_deleted_night_does_not_part_its_log_from_its_notes(play):
    play("night Friday", "roll 2d6", "note The abbot lies")
    play.campaign.run(SaveRecord(replace(night_called(play, "Friday"), name="Sunday")))
    night, _, log, filed = of_the_night(play, "Sunday")
    play.campaign.run(DeleteRecord(night))
    bring_back(play, "Friday")
    bring_back(play, "Sunday")
    assert of_the_night(play, "Sunday") == (night, night.id, log, filed)


@pytest.mark.parametrize("line", ["night Sunday", "add Oni"])
def test_an_undone_night_never_takes_the_id_that_another_has_now(play, line):
    play("night Friday", "undo", line, "roll 2d6")
    before = play.records()
    bring_back(play, "Friday")
    assert night_called(play, "Friday").id not in before
    assert (listed(play), faults(play.path)) == ([], [])


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_goes_back_to_each_value_that_it_had_and_leaves_the_others(new_play, game):
    play = new_play(game)
    for rule in play.campaign.game.house_rules:
        other = rule.most if rule.default != rule.most else rule.least
        play.campaign.run(SetRules({rule.id: other}))
        overwrite(play, 1)
        for value in (other, rule.default):
            before = play.campaign.state.campaign.rules
            assert play(f"bring-back key is {rule.id}.")["where"] == "among the house rules"
            assert play.campaign.state.campaign.rules == before | {rule.id: value}
    assert len(listed(play)) == len(play.campaign.game.house_rules)


def test_a_speciality_comes_back_and_then_so_do_the_ranks_in_it(new_play):
    play = new_play("exigency")
    play("speciality Piloting AGI", "add Ace piloting=3", "speciality Piloting FOC")
    play.campaign.run(DropSpeciality("Piloting", force=True))
    bring_back(play, "sheet Ace")
    assert play.unit("Ace")
    for attribute in ("AGI", "FOC"):
        bring_back(play, f"speciality {attribute}")
        assert [each.attributes for each in play.campaign.scene.declared()] == [(attribute,)]
    assert character(play, "Ace").sheet.ranks == {"Piloting": 3}
    assert listed(play) == [("speciality", "Piloting")]


def test_a_map_whose_zones_were_all_deleted_comes_back_as_it_lay(play):
    play('add-zone Tower links="Enemy Rear" narrow=2')
    before = dict(play.campaign.scene.zones)
    play("new-encounter Other", "save-map as=Plain", "open Encounter", "use-map Plain")
    for zone in list(play.campaign.scene.zones):
        play.campaign.run(RemoveZone(zone))
    for _ in before:
        things = found(play)
        play.campaign.run(BringBack(things.lost[max(things.lost)].thing))
    assert play.campaign.scene.zones == before
    assert faults(play.path) == []


def test_a_zones_earlier_settings_leave_the_fight_and_the_rest_as_they_are(play):
    play("add-zone Tower narrow=2 ally-bonus=1", "set-zone Tower narrow=3 ally-swing=4 law=Steep")
    zone = play.campaign.scene.zones[max(play.campaign.scene.zones)]
    assert listed(play) == [("zone settings", "Tower")]
    bring_back(play, "Tower")
    assert play.campaign.scene.zones[zone.id] == replace(zone, narrow=2)


def test_an_overwritten_sheet_goes_to_its_own_character_and_not_to_a_namesake(play):
    play("add Oni", "set Oni courage=3", "undo", "new-encounter Elsewhere", "add Oni")
    bring_back(play, "sheet Oni")
    assert character(play, "Oni").sheet.courage == 0
    play("open Encounter")
    assert character(play, "Oni").sheet.courage == 3


@pytest.mark.parametrize("line", ["remove Gaki", "remove-encounter Encounter"])
def test_a_unit_comes_back_as_it_was_prepared(play, line):
    play("add Oni", "add Gaki rank=minion members=3 commander=Oni", "condition Gaki Prone secret=yes", line)
    bring_back(play, "Gaki")
    gaki = unit_of(play, "Gaki")
    assert gaki.commander == unit_of(play, "Oni").id
    assert [(each.name, each.secret) for each in gaki.conditions] == [("Prone", True)]


@pytest.mark.parametrize("given", ["Foxmarked", "Bleeding checks=-3"])
def test_a_condition_that_is_only_a_name_or_an_altered_ready_one_comes_back(play, given):
    name = given.split()[0]
    play("add Oni", f"condition Oni {given}")
    overwrite(play, 1)
    assert listed(play) == [("condition", name)]


def test_words_that_fit_none_or_several_are_refused(play):
    play("note The abbot lies", "note The abbot sings")
    overwrite(play, 2)
    for words, refusal in (
        ("", "Give some"),
        ("monk", "Nothing like that"),
        ("abbot", r"number=1 \(note: The abbot s"),
    ):
        with pytest.raises(Refusal, match=refusal):
            bring_back(play, words)
    play.campaign.run(found(play).command_for("", 2))
    assert notes(play) == ["The abbot lies"]


@pytest.mark.parametrize("game", GAMES)
def test_after_any_play_every_note_is_somewhere_and_all_that_is_listed_comes_back_whole(new_play, game):
    play, machine, rng, written = new_play(game), MACHINES[game], random.Random(5), []
    play.campaign.file.db.execute("PRAGMA synchronous=OFF")
    for step in machine.SETUP:
        step(play) if callable(step) else play(step)
    for number in range(500):
        try:
            if number % 10 == 0:
                written.append(f"<{number:03}>")
                play.campaign.run(WriteNote(written[-1], rng.choice([0, *play.campaign.state.of(Note)])))
            elif number % 23 == 0:
                play(*["undo"] * rng.randrange(1, 8))
            else:
                play(drawn(rng.choice(machine.LINES), machine.VOCABULARY, rng))
        except Refusal:
            continue
    things = found(play)
    assert set(written) <= {*notes(play), *map(things.preview, things.lost)}
    assert len({lost.thing.kind for lost in things.lost.values()}) > 3
    play("new-encounter Last")
    for lost in things.lost.values():
        play.campaign.run(BringBack(lost.thing))
    assert faults(play.path) == []


def test_lost_gear_is_previewed_with_the_law_of_each_ability_and_comes_back_whole(play):
    katana = next(each for each in play.campaign.state.of(Template).values() if each.name == "Katana")
    play.campaign.run(DeleteEntries((katana.id,)))
    found = LostAndFound(play.campaign.file, play.campaign.state)
    (number,) = found.search("Katana")
    words = Words(play.campaign.game)
    assert all(words.law(ability) in found.preview(number) for ability in katana.gear.abilities)
    play("bring-back Katana")
    assert katana.gear in [each.gear for each in play.campaign.state.of(Template).values()]
