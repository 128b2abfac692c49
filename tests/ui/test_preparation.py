"""Encounters, the party and the library, worked through the window."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_companion.model.records import PARTY, Character, Encounter, Template
from gm_companion.ui.dialogs.add_unit import AddUnitDialog
from gm_companion.ui.dialogs.base import Dialog
from gm_companion.ui.widgets.ask import Ask
from tests.ui.desk import LEFT, PLAIN

GAMES = ("konsei", "exigency")
ODD = '<b>Oni</b> & "Co"'


def rows(listing):
    return {row.title: row for row in map(listing.listed, listing.keys)}


def spot(listing, title):
    index = listing.model().index([listing.listed(key).title for key in listing.keys].index(title), 0)
    listing.scrollTo(index)
    return listing.visualRect(index).center()


def pick(desk, listing, title, modifiers=PLAIN):
    desk.focus(listing)
    desk.click(listing.viewport(), spot(listing, title), modifiers)


def more(desk, parent, name, entry):
    desk.press(parent, f"More for {name}")
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text().startswith(entry))
    desk.click(menu, menu.actionGeometry(action).center())


def drop(desk, title, where):
    shelf = desk.panel("library").list
    pick(desk, shelf, title)
    data, copy = shelf.drag_data(), Qt.DropAction.CopyAction
    QApplication.sendEvent(desk.board, QDragEnterEvent(QPointF(where), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(desk.board, QDropEvent(QPointF(where), copy, data, LEFT, PLAIN))
    desk.settle()


def entry(desk, name):
    return next(each for each in desk.session.table.state.of(Template).values() if each.name == name)


def names(desk):
    return [card.name for card in desk.session.cards().values()]


def test_a_new_encounter_can_begin_on_a_battlefield(sample):
    sample.press(sample.panel("encounters"), "+ New")
    dialog = sample.dialog(Ask)
    sample.type(ODD, into=dialog.fields["name"].editor)
    dialog.fields["battlefield"].editor.setCurrentText("River bridge")
    sample.keys("Return")
    assert rows(sample.panel("encounters").list)[ODD].tag == "open"
    assert sample.id_of("Ford")
    assert names(sample) == ["Aoi", "Kenji", "Suzu", "Enkai"]


def test_a_taken_name_is_refused_beside_the_field_and_stays_typed(sample):
    pick(sample, sample.panel("encounters").list, "The toll bridge")
    sample.keys("F2")
    field = sample.dialog(Ask).fields["name"]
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
    sample.focus(panel.list)
    sample.keys("Del")
    assert "The shrine gate 2" not in rows(panel.list)
    sample.keys("Ctrl+Z")
    assert rows(panel.list)["The shrine gate 2"].lit


def test_notes_stay_with_the_encounter_they_were_typed_for(sample):
    panel, first = sample.panel("encounters"), sample.session.scene.encounter.id
    sample.type("The bell is cracked", into=panel.notes)
    sample.play('new-encounter "Elsewhere"')
    assert panel.notes.text() == ""
    sample.window.flush()
    assert sample.session.table.state.of(Encounter)[first].notes == "The bell is cracked"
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
    everything = list(panel.list.keys)
    desk.focus(panel.kind)
    for _ in range(panel.kind.count() - 1):
        desk.keys("Down")
        assert panel.list.keys
        seen += panel.list.keys
    assert sorted(seen) == sorted(everything)
    for id in everything:
        panel.show_entry(id)
        row, shown = panel.list.listed(id), desk.session.table.state.of(Template)[id]
        assert row.detail
        assert row.tag.startswith(("Ours", "Published"))
        assert (shown.character or shown.gear or shown.zones[0]).scent in panel.preview.toPlainText()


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
    panel.copies.setValue(10)
    desk.press(panel, "Add")
    desk.play('remove "Oni 4"', 'wound "Oni 1" 2')
    panel.copies.setValue(2)
    QTest.mouseClick(panel.list.viewport(), LEFT, PLAIN, spot(panel.list, "Oni"))
    QTest.mouseDClick(panel.list.viewport(), LEFT, PLAIN, spot(panel.list, "Oni"))
    assert names(desk) == [f"Oni {number}" for number in range(1, 13) if number != 4]
    assert [card.health.value for card in desk.session.cards().values()] == [2] + [4] * 10
    assert entry(desk, "Oni") == before


def test_a_ready_character_joins_the_party_and_can_be_brought_in_at_once(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Suzu")
    more(desk, panel, "the library", "Add to the Party")
    assert [each.name for each in desk.session.table.state.of(Character, PARTY).values()] == ["Suzu"]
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
    desk.type(ODD, into=desk.dialog(Ask).fields["name"].editor)
    desk.keys("Return")
    assert panel.preview.toPlainText().startswith(ODD)
    pick(desk, panel.list, "Gaki", Qt.KeyboardModifier.ControlModifier)
    assert panel.chosen() == [entry(desk, ODD).id, entry(desk, "Gaki").id]
    desk.keys("Del")
    assert set(rows(panel.list)) == set(before) - {"Gaki"}
    desk.keys("Ctrl+Z")
    assert set(rows(panel.list)) == {*before, ODD}


@pytest.mark.parametrize("game", GAMES)
def test_gear_is_made_and_edited_in_the_games_own_editor(open_desk, game):
    desk = open_desk(game)
    panel, count = desk.panel("library"), len(desk.panel("library").list.keys)
    for action, name in (("New Gear", "Oar"), ("Edit", "Long oar")):
        more(desk, panel, "the library", action)
        dialog = desk.dialog(Dialog)
        desk.type(name, into=dialog.form.fields["name"].editor)
        desk.press(dialog, "Save")
        assert (panel.chosen(), len(panel.list.keys)) == ([entry(desk, name).id], count + 1)


@pytest.mark.parametrize("key", ["encounters", "library"])
def test_a_long_name_forces_no_panel_wider(sample, key):
    sample.play(f"new-encounter {'長' * 200}", f"add {'長' * 200} party=yes")
    sample.trigger("save-unit")
    assert sample.panel(key).minimumSizeHint().width() <= 255


@pytest.mark.parametrize("size", [130, 150])
def test_large_text_forces_no_wider_window(sample, size):
    sample.window.restyle("ink", size)
    sample.session.select(sample.id_of("Aoi"))
    for key in ("sheet", "journal", "tables", "rules", "house-rules", "encounters", "library", "free-dice"):
        sample.panel(key)
        assert sample.window.width() == 1366, key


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
    dialog = AddUnitDialog(desk.window)
    fields = dialog.fields
    assert (fields["vit"].text(), fields["melee"].text()) == ("2", "0")
    desk.focus(fields["party"].editor)
    desk.keys("Space")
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
