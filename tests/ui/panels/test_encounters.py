"""The Encounters panel, with the party under it."""

from gm_companion.model.records import PARTY, Encounter
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.lists import drop_from_library, more, pick, rows, spot, unit_names

ODD_NAME = '<b>Oni</b> & "Co"'


def test_a_new_encounter_can_begin_on_a_battlefield(sample):
    sample.press(sample.panel("encounters"), "+ New")
    dialog = sample.dialog(Ask)
    sample.type(ODD_NAME, into=dialog.inputs["name"].editor)
    sample.pick(dialog.inputs["battlefield"].editor, "River bridge")
    sample.keys("Return")
    assert rows(sample.panel("encounters").list)[ODD_NAME].tag == "open"
    assert sample.id_of("Ford")
    assert unit_names(sample) == ["Aoi", "Kenji", "Suzu", "Enkai"]


def test_a_taken_name_is_refused_beside_the_field_and_stays_typed(sample):
    pick(sample, sample.panel("encounters").list, "The toll bridge")
    sample.keys("F2")
    field = sample.dialog(Ask).inputs["name"]
    sample.type("the iron general", into=field.editor)
    sample.keys("Return")
    assert "already" in field.error.text()
    assert field.text() == "the iron general"
    sample.type("다리", into=field.editor)
    sample.keys("Return")
    assert "다리" in rows(sample.panel("encounters").list)


def test_preparing_another_encounter_leaves_a_paused_fight_untouched(sample):
    sample.play("start", "wound Oni 1", "next")
    before, panel = sample.play("show"), sample.panel("encounters")
    pick(sample, panel.list, "The toll bridge")
    sample.press(panel, "Open")
    assert rows(panel.list)["The shrine gate"].detail == "Paused in round 1 · on the players' display"
    assert rows(panel.list)["The toll bridge"].detail == "Being prepared"
    drop_from_library(sample, "Oni", sample.zone("Ford"))
    pick(sample, sample.panel("encounters").list, "The shrine gate")
    sample.keys("Return")
    assert sample.play("show") == before


def test_a_duplicate_is_as_prepared_and_a_deletion_can_be_undone(sample):
    sample.play("start", "wound Oni 1")
    panel = sample.panel("encounters")
    more(sample, panel, "this encounter", "Duplicate")
    assert (sample.session.scene.encounter.name, sample.play.unit("Oni")["wounds"]) == ("The shrine gate 2", 4)
    pick(sample, panel.list, "The shrine gate 2")
    sample.keys("Del")
    assert "The shrine gate 2" not in rows(panel.list)
    sample.keys("Ctrl+Z")
    assert rows(panel.list)["The shrine gate 2"].lit


def test_notes_stay_with_the_encounter_they_were_typed_for(sample):
    panel, first = sample.panel("encounters"), sample.session.scene.encounter.id
    sample.type("The bell is cracked", into=panel.notes)
    sample.play('new-encounter "Elsewhere"')
    assert panel.notes.text() == ""
    sample.click(sample.window.command_bar.line)
    assert sample.session.campaign.state.of(Encounter)[first].notes == "The bell is cracked"
    assert sample.session.scene.encounter.notes == ""


def test_an_encounter_says_when_it_has_been_fought(desk):
    desk.play("new-encounter Ford", "add Aoi side=ally", "add Oni")
    assert rows(desk.panel("encounters").list)["Ford"].detail.startswith("Being prepared")
    desk.play("start", "finish")
    assert rows(desk.panel("encounters").list)["Ford"].detail.startswith("Fought")


def test_a_second_click_on_open_leaves_the_encounter_open(sample):
    panel = sample.panel("encounters")
    pick(sample, panel.list, "The toll bridge")
    sample.press(panel, "Open")
    sample.click_again()
    assert sample.session.scene.encounter.name == "The toll bridge"


def test_the_party_keeps_its_wounds_from_one_encounter_to_the_next_until_it_rests(sample):
    sample.play("wound Aoi 2")
    panel = sample.panel("encounters")
    sample.press(panel, "Close")
    assert sample.session.scene.encounter.id == PARTY
    assert panel.notes.isReadOnly()
    pick(sample, panel.list, "The toll bridge")
    sample.keys("Return")
    assert rows(panel.party.list)["Aoi"].card.health.value == 2
    sample.press(panel, "Rest")
    assert rows(panel.party.list)["Aoi"].card.health.value == 4


def test_a_member_is_selected_everywhere_whether_here_or_absent(sample):
    party, session = sample.panel("encounters").party, sample.session
    pick(sample, party.list, "Kenji")
    assert (session.selected, session.selected_at) == (sample.id_of("Kenji"), 0)
    more(sample, party, "this member", "Leave Out")
    assert rows(party.list)["Kenji"].tag == "absent"
    pick(sample, party.list, "Kenji")
    scene, unit = session.selection()
    assert (scene.name(unit), session.selected_at) == ("Kenji", PARTY)
    sample.press(party, "Bring in")
    assert rows(party.list)["Kenji"].tag == "here"
    sample.click_token("Aoi")
    assert party.list.listed(party.list.current()).title == "Aoi"
    sample.play("hide Aoi")
    assert rows(party.list)["Aoi"].tag == "hidden"
    more(sample, party, "this member", "Remove from the Party")
    assert "Aoi" not in [*rows(party.list), *unit_names(sample)]


def test_a_new_character_joins_the_party_and_its_sheet_opens(open_desk):
    desk = open_desk("exigency")
    desk.press(desk.panel("encounters"), "New Character")
    scene, unit = desk.session.selection()
    assert (scene.name(unit), scene.in_party(unit)) == ("New character", True)
    assert desk.window.docks["sheet"].in_sight


def test_a_new_party_members_name_is_ready_to_be_typed_over(open_desk):
    desk = open_desk("exigency")
    for name in ("Aoi", "Suzu"):
        desk.press(desk.panel("encounters").party, "New Character")
        desk.type(name)
        desk.keys("Return")
    assert list(rows(desk.panel("encounters").party.list)) == ["Aoi", "Suzu"]


def test_a_game_with_a_guided_path_takes_it_for_a_new_party_member(desk):
    party = desk.panel("encounters").party
    desk.press(party, "New Character")
    desk.type("Aoi")
    desk.press(desk.dialog(Dialog), "Create")
    assert list(rows(party.list)) == ["Aoi"]


def test_a_second_click_on_bring_in_brings_nobody_else(sample):
    sample.play("remove Kenji", "remove Suzu")
    party = sample.panel("encounters").party
    pick(sample, party.list, "Kenji")
    sample.press(party, "Bring in")
    sample.click_again()
    assert (rows(party.list)["Kenji"].tag, rows(party.list)["Suzu"].tag) == ("here", "absent")
    sample.press(sample.window.notice, "Bring in everyone")
    assert rows(party.list)["Suzu"].tag == "here"


def test_a_member_is_renamed_from_the_menu(sample):
    party = sample.panel("encounters").party
    sample.right_click(party.list.viewport(), spot(sample, party.list, "Kenji"))
    sample.click_entries("Rename")
    sample.type("Jiro\n")
    assert list(rows(party.list)) == ["Aoi", "Jiro", "Suzu", "Enkai"]
