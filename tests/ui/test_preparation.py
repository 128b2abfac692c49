"""Encounters, the party and the library, worked through the window."""

import pytest
from PySide6.QtCore import QPoint

from gm_companion.model.records import PARTY, Character, Encounter, Template
from gm_companion.ui.dialogs.add_unit import AddUnitDialog
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.hands import CTRL, PLAIN, part_in_view

GAMES = ("konsei", "exigency")
ODD = '<b>Oni</b> & "Co"'


def rows(listing):
    return {row.title: row for row in map(listing.listed, listing.ids)}


def spot(desk, listing, title):
    return desk.row_point(listing, [listing.listed(key).title for key in listing.ids].index(title))


def pick(desk, listing, title, modifiers=PLAIN):
    desk.click(listing.viewport(), spot(desk, listing, title), modifiers)


def more(desk, parent, name, entry):
    desk.press(parent, f"More for {name}")
    desk.click_entries(entry)


def drop(desk, title, where):
    """Qt carries no drag without a screen, so the journeys make the whole gesture."""
    shelf = desk.panel("library").list
    pick(desk, shelf, title)
    desk.drop(shelf.drag_data(), desk.board, where)


def entry(desk, name):
    return next(each for each in desk.session.campaign.state.of(Template).values() if each.name == name)


def names(desk):
    return [card.name for card in desk.session.cards().values()]


def test_a_new_encounter_can_begin_on_a_battlefield(sample):
    sample.press(sample.panel("encounters"), "+ New")
    dialog = sample.dialog(Ask)
    sample.type(ODD, into=dialog.inputs["name"].editor)
    sample.pick(dialog.inputs["battlefield"].editor, "River bridge")
    sample.keys("Return")
    assert rows(sample.panel("encounters").list)[ODD].tag == "open"
    assert sample.id_of("Ford")
    assert names(sample) == ["Aoi", "Kenji", "Suzu", "Enkai"]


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
    drop(sample, "Oni", sample.zone("Ford"))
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
    assert "Aoi" not in [*rows(party.list), *names(sample)]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_character_joins_the_party_and_its_sheet_opens(open_desk, game):
    desk = open_desk(game)
    desk.press(desk.panel("encounters"), "New Character")
    scene, unit = desk.session.selection()
    assert (scene.name(unit), scene.in_party(unit)) == ("New character", True)
    assert desk.window.docks["sheet"].in_sight


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_is_of_one_kind_and_shows_its_numbers_source_and_description(open_desk, game):
    desk = open_desk(game)
    panel, seen = desk.panel("library"), []
    everything = list(panel.list.ids)
    for kind in panel.describer.kinds():
        desk.pick(panel.kind, kind)
        assert panel.list.ids
        seen += panel.list.ids
    assert sorted(seen) == sorted(everything)
    desk.pick(panel.kind, "Everything")
    desk.click(panel.search)
    for id in everything:
        row, shown = panel.list.listed(id), desk.session.campaign.state.of(Template)[id]
        assert row.detail
        assert row.tag.startswith(("Ours", "Published"))
        assert (shown.character or shown.gear or shown.zones[0]).scent in panel.preview.toPlainText()
        desk.keys("Down")


def test_a_search_in_any_width_puts_names_first_and_enter_adds_the_first(desk):
    desk.type("ＧＡＫＩ", into=desk.panel("library").search)
    assert "Wounds 1 · Squad 3 · Defense 11" in desk.panel("library").preview.toPlainText()
    desk.keys("Return")
    assert names(desk) == ["Gaki"]


@pytest.mark.parametrize(
    ("game", "field", "zone", "creature", "gear"),
    [("konsei", "River bridge", "Ford", "Oni", "Yumi"), ("exigency", "Cargo dock", "Gantry", "Dock tough", "Hammer")],
)
def test_a_drop_lays_out_a_battlefield_adds_a_creature_there_or_gives_gear(
    open_desk, game, field, zone, creature, gear
):
    desk = open_desk(game)
    drop(desk, field, desk.board.rect().center())
    drop(desk, creature, desk.zone(zone))
    assert desk.play.unit(creature)["zone" if game == "konsei" else "area"] == zone
    drop(desk, gear, desk.zone(zone))
    assert "on a token" in desk.notice
    drop(desk, gear, desk.token(creature))
    scene, unit = desk.session.selection()
    assert scene.characters[unit.character].sheet.gear[-1] == entry(desk, gear).gear


def test_with_no_encounter_open_a_creature_does_not_slip_into_the_party(desk):
    desk.press(desk.panel("encounters"), "Close")
    for name in ("Oni", "Aoi"):
        pick(desk, desk.panel("library").list, name)
        desk.keys("Return")
    assert names(desk) == ["Aoi"]


def test_copies_are_numbered_for_good_and_harm_neither_the_entry_nor_each_other(desk):
    panel, before = desk.panel("library"), entry(desk, "Oni")
    pick(desk, panel.list, "Oni")
    desk.type("10", into=panel.copies)
    desk.press(panel, "Add")
    desk.play('remove "Oni 4"', 'wound "Oni 1" 2')
    desk.type("2", into=panel.copies)
    desk.double_click(panel.list.viewport(), spot(desk, panel.list, "Oni"))
    assert names(desk) == [f"Oni {number}" for number in range(1, 13) if number != 4]
    assert [card.health.value for card in desk.session.cards().values()] == [2] + [4] * 10
    assert entry(desk, "Oni") == before


def test_a_ready_character_joins_the_party_and_can_be_brought_in_at_once(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Suzu")
    more(desk, panel, "the library", "Add to the Party")
    assert [each.name for each in desk.session.campaign.state.of(Character, PARTY).values()] == ["Suzu"]
    desk.press(desk.window.notice, "Bring in")
    assert names(desk) == ["Suzu"]


def test_a_unit_is_saved_unhurt_as_a_new_entry_or_over_one(desk):
    desk.play("add Kappa-king rank=elite wounds=7", "wound Kappa-king 3")
    panel = desk.panel("library")
    more(desk, panel, "the library", "Save Kappa-king as a New")
    assert panel.chosen() == [entry(desk, "Kappa-king").id]
    pick(desk, panel.list, "Oni")
    more(desk, panel, "the library", "Save Kappa-king over Oni")
    for name in ("Kappa-king", "Oni"):
        assert (rows(panel.list)[name].detail[:8], rows(panel.list)[name].tag) == ("Wounds 7", "Yours")


def test_entries_are_duplicated_renamed_and_deleted_together_in_one_step(desk):
    panel = desk.panel("library")
    before = list(rows(panel.list))
    pick(desk, panel.list, "Oni")
    more(desk, panel, "the library", "Duplicate")
    more(desk, panel, "the library", "Rename")
    desk.type(ODD, into=desk.dialog(Ask).inputs["name"].editor)
    desk.keys("Return")
    assert panel.preview.toPlainText().startswith(ODD)
    pick(desk, panel.list, "Gaki", CTRL)
    assert panel.chosen() == [entry(desk, ODD).id, entry(desk, "Gaki").id]
    desk.keys("Del")
    assert set(rows(panel.list)) == set(before) - {"Gaki"}
    desk.keys("Ctrl+Z")
    assert set(rows(panel.list)) == {*before, ODD}


@pytest.mark.parametrize("game", GAMES)
def test_gear_is_made_and_edited_in_the_games_own_editor(open_desk, game):
    desk = open_desk(game)
    panel, count = desk.panel("library"), len(desk.panel("library").list.ids)
    for action, name in (("New Gear", "Oar"), ("Edit", "Long oar")):
        more(desk, panel, "the library", action)
        dialog = desk.dialog(Dialog)
        desk.type(name, into=dialog.form.inputs["name"].editor)
        desk.press(dialog, "Save")
        assert (panel.chosen(), len(panel.list.ids)) == ([entry(desk, name).id], count + 1)


@pytest.mark.parametrize("key", ["encounters", "library"])
def test_a_long_name_forces_no_panel_wider(sample, key):
    sample.play(f"new-encounter {'長' * 200}", f"add {'長' * 200} party=yes")
    sample.from_menu("save-unit")
    assert sample.panel(key).minimumSizeHint().width() <= 255


@pytest.mark.parametrize("game", GAMES)
def test_at_large_text_each_panel_fits_its_dock_and_leaves_the_others_their_room(open_desk, qtbot, game):
    desk = open_desk(game, sample=True, height=700)
    docks = desk.window.docks
    keys = [key for key in ("encounters", "library", "journal", "tables", "rules", "forecast") if key in docks]
    usual = {key: desk.panel(key).minimumSizeHint() for key in keys}
    desk.keys(*["Ctrl+="] * 5)
    room = docks["dice"].width()
    for key in keys:
        panel = desk.panel(key)
        qtbot.waitUntil(lambda panel=panel: part_in_view(panel) == panel.rect())
        assert (desk.window.width(), docks["dice"].width()) == (1366, room), key
    desk.keys("Ctrl+0")
    assert {key: desk.panel(key).minimumSizeHint() for key in keys} == usual


@pytest.mark.parametrize("size", [130, 150])
def test_large_text_forces_no_wider_window(open_desk, size):
    desk = open_desk(sample=True, text_size=size)
    desk.select("Aoi")
    for key in ("sheet", "journal", "tables", "rules", "house-rules", "encounters", "library", "free-dice"):
        desk.panel(key)
        assert desk.window.width() == 1366, key


def test_a_new_party_members_name_is_ready_to_be_typed_over(desk):
    for name in ("Aoi", "Suzu"):
        desk.press(desk.panel("encounters").party, "New Character")
        desk.type(name)
        desk.keys("Return")
    assert list(rows(desk.panel("encounters").party.list)) == ["Aoi", "Suzu"]


def test_an_encounter_says_when_it_has_been_fought(desk):
    desk.play("new-encounter Ford", "add Aoi side=ally", "add Oni")
    assert rows(desk.panel("encounters").list)["Ford"].detail.startswith("Being prepared")
    desk.play("start", "finish")
    assert rows(desk.panel("encounters").list)["Ford"].detail.startswith("Fought")


def test_add_unit_shows_real_defaults_an_allys_side_and_a_whole_refusal(open_desk):
    desk = open_desk("exigency", sample=True)
    desk.from_menu("add-unit")
    dialog = desk.dialog(AddUnitDialog)
    fields = dialog.inputs
    assert (fields["vit"].text(), fields["melee"].text()) == ("2", "0")
    desk.click(fields["party"].editor, QPoint(8, fields["party"].editor.height() // 2))
    assert fields["side"].text() == "ally"
    desk.type("Newcomer", into=fields["name"].editor)
    desk.type("a great deal more than most " * 3, into=fields["vit"].editor)
    desk.keys("Return")
    error = fields["vit"].error
    assert error.isVisible()
    assert error.height() >= error.heightForWidth(error.width())
    desk.type("3", into=fields["vit"].editor)
    desk.keys("Return")
    assert desk.play.unit("Newcomer")["side"] == "ally"


def test_a_second_click_on_open_leaves_the_encounter_open(sample):
    panel = sample.panel("encounters")
    pick(sample, panel.list, "The toll bridge")
    sample.press(panel, "Open")
    sample.click_again()
    assert sample.session.scene.encounter.name == "The toll bridge"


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


def test_the_button_that_gives_gear_names_who_takes_it(sample):
    panel = sample.panel("library")
    pick(sample, panel.list, "Yumi")
    for name in ("Aoi", "Oni"):
        sample.select(name)
        assert panel.go.text() == f"Give to {name}"
    sample.click(panel.go)
    scene, unit = sample.session.selection()
    assert (scene.name(unit), scene.characters[unit.character].sheet.gear[-1].name) == ("Oni", "Yumi")


def test_typing_in_the_librarys_list_searches_it(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Oni")
    desk.type("gaki\n")
    assert (panel.search.text(), names(desk)) == ("gaki", ["Gaki"])


def test_typing_in_a_list_finds_a_row_and_stray_words_act_on_none(sample):
    panel = sample.panel("encounters")
    pick(sample, panel.list, "The toll bridge")
    sample.type("a note for later\n")
    assert sample.session.scene.encounter.name == "The shrine gate"
    assert "a note for later" in sample.notice
    sample.type("the iron\n")
    assert sample.session.scene.encounter.name == "The Iron General"


@pytest.mark.parametrize("on_mac", [True, False])
def test_backspace_deletes_a_row_only_on_a_mac_and_never_while_typing(sample, monkeypatch, on_mac):
    monkeypatch.setattr("gm_companion.ui.widgets.keyboard.on_mac", lambda: on_mac)
    listing = sample.panel("encounters").list
    pick(sample, listing, "The toll bridge")
    sample.type("x")
    sample.keys("Backspace", "Backspace")
    assert "The toll bridge" in rows(listing)
    pick(sample, listing, "The toll bridge")
    sample.keys("Backspace")
    assert ("The toll bridge" not in rows(listing)) == on_mac


def test_a_list_signals_the_rows_that_changed_and_no_others(sample):
    party, changed = sample.panel("encounters").party.list, []
    party.model().dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    sample.play("wound Kenji 1")
    assert changed == [(1, 1)]
