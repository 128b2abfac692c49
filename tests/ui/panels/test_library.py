"""The Library panel."""

import pytest

from gm_companion.content import GAMES
from gm_companion.model.records import PARTY, Character, Template
from gm_companion.ui.dialogs.stock import StockDialog
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.forms import fill
from tests.ui.driver.hands import CTRL
from tests.ui.lists import drop_from_library, more, pick, rows, spot, unit_names

ODD_NAME = '<b>Oni</b> & "Co"'


def entry(desk, name):
    return next(each for each in desk.session.campaign.state.of(Template).values() if each.name == name)


def new(desk, panel, what):
    desk.click(panel.new)
    desk.click_entries(what)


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
        assert row.tag.startswith(("Ours", "Published", "Optional book"))
        assert (shown.character or shown.gear or shown.zones[0]).scent in panel.preview.toPlainText()
        desk.keys("Down")


def test_a_search_in_any_width_puts_names_first_and_enter_adds_the_first(desk):
    desk.type("ＧＡＫＩ", into=desk.panel("library").search)
    assert "Wounds 1 · Squad 3 · Defense 11" in desk.panel("library").preview.toPlainText()
    desk.keys("Return")
    assert unit_names(desk) == ["Gaki"]


def test_the_library_finds_an_entry_without_its_accents(desk):
    desk.play("add Ōtomo", "save-unit Ōtomo")
    panel = desk.panel("library")
    desk.type("otomo", into=panel.search)
    assert [panel.list.listed(id).title for id in panel.list.ids] == ["Ōtomo"]


def test_typing_in_the_librarys_list_searches_it(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Oni")
    desk.type("gaki\n")
    assert (panel.search.text(), unit_names(desk)) == ("gaki", ["Gaki"])


@pytest.mark.parametrize(
    ("game", "field", "zone", "creature", "gear"),
    [("konsei", "River bridge", "Ford", "Oni", "Yumi"), ("exigency", "Cargo dock", "Gantry", "Dock tough", "Hammer")],
)
def test_a_drop_lays_out_a_battlefield_adds_a_creature_there_or_gives_gear(
    open_desk, game, field, zone, creature, gear
):
    desk = open_desk(game)
    drop_from_library(desk, field, desk.board.rect().center())
    drop_from_library(desk, creature, desk.zone(zone))
    assert desk.play.unit(creature)["zone" if game == "konsei" else "area"] == zone
    drop_from_library(desk, gear, desk.zone(zone))
    assert "on a token" in desk.notice
    drop_from_library(desk, gear, desk.token(creature))
    scene, unit = desk.session.selection()
    assert scene.characters[unit.character].sheet.gear[-1] == entry(desk, gear).gear


def test_with_no_encounter_open_a_creature_does_not_slip_into_the_party(desk):
    desk.press(desk.panel("encounters"), "Close")
    for name in ("Oni", "Aoi"):
        pick(desk, desk.panel("library").list, name)
        desk.keys("Return")
    assert unit_names(desk) == ["Aoi"]


def test_copies_are_numbered_for_good_and_harm_neither_the_entry_nor_each_other(desk):
    panel, before = desk.panel("library"), entry(desk, "Oni")
    pick(desk, panel.list, "Oni")
    desk.type("10", into=panel.copies)
    desk.press(panel, "Add")
    desk.play('remove "Oni 4"', 'wound "Oni 1" 2')
    desk.type("2", into=panel.copies)
    desk.double_click(panel.list.viewport(), spot(desk, panel.list, "Oni"))
    assert unit_names(desk) == [f"Oni {number}" for number in range(1, 13) if number != 4]
    assert [card.health.value for card in desk.session.cards().values()] == [2] + [4] * 10
    assert entry(desk, "Oni") == before


def test_a_ready_character_joins_the_party_and_can_be_brought_in_at_once(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Suzu")
    more(desk, panel, "the library", "Add to the Party")
    assert [each.name for each in desk.session.campaign.state.of(Character, PARTY).values()] == ["Suzu"]
    desk.press(desk.window.notice, "Bring in")
    assert unit_names(desk) == ["Suzu"]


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
    desk.type(ODD_NAME, into=desk.dialog(Ask).inputs["name"].editor)
    desk.keys("Return")
    assert panel.preview.toPlainText().startswith(ODD_NAME)
    pick(desk, panel.list, "Gaki", CTRL)
    assert panel.chosen() == [entry(desk, ODD_NAME).id, entry(desk, "Gaki").id]
    desk.keys("Del")
    assert set(rows(panel.list)) == set(before) - {"Gaki"}
    desk.keys("Ctrl+Z")
    assert set(rows(panel.list)) == {*before, ODD_NAME}


@pytest.mark.parametrize("game", GAMES)
def test_gear_is_made_and_edited_in_the_games_own_editor(open_desk, game):
    desk = open_desk(game)
    panel, count = desk.panel("library"), len(desk.panel("library").list.ids)
    for name in ("Oar", "Long oar"):
        if name == "Oar":
            new(desk, panel, "New Weapon")
        else:
            desk.click(panel.edit)
        dialog = desk.dialog(Dialog)
        desk.type(name, into=dialog.form.inputs["name"].editor)
        desk.press(dialog, "Save")
        assert (panel.chosen(), len(panel.list.ids)) == ([entry(desk, name).id], count + 1)


def test_the_button_that_gives_gear_names_who_takes_it(sample):
    panel = sample.panel("library")
    pick(sample, panel.list, "Yumi")
    for name in ("Aoi", "Oni"):
        sample.select(name)
        assert panel.go.text() == f"Give to {name}"
    sample.click(panel.go)
    scene, unit = sample.session.selection()
    assert (scene.name(unit), scene.characters[unit.character].sheet.gear[-1].name) == ("Oni", "Yumi")


@pytest.mark.parametrize("game", GAMES)
def test_edited_gear_keeps_its_source_if_it_was_only_renamed(open_desk, game):
    desk = open_desk(game)
    panel = desk.panel("library")
    weapon = entry(desk, "Yumi" if game == "konsei" else "Hammer")
    assert weapon.source
    pick(desk, panel.list, weapon.name)
    for field, text, source in (("name", "Heirloom", weapon.source), ("scent", "Chipped.", "")):
        more(desk, panel, "the library", "Edit")
        dialog = desk.dialog(Dialog)
        if field == "scent":
            desk.click_tab(dialog.form.tabs.tabBar(), "Description" if game == "konsei" else "Notes")
        fill(desk, dialog.form, **{field: text})
        desk.press(dialog, "Save")
        assert (entry(desk, "Heirloom").id, entry(desk, "Heirloom").source) == (weapon.id, source)


def test_a_class_is_previewed_with_its_skills_and_its_entry_to_the_core(desk):
    desk.play("save-class Yamabushi trained=Survival core-entry=yes")
    panel = desk.panel("library")
    desk.type("Yamabushi", into=panel.search)
    assert "Trained in Survival. Enters the Core freely." in panel.preview.toPlainText()


def test_update_the_library_is_open_only_once(desk):
    for _ in range(2):
        desk.from_menu("update-library")
        desk.move_aside(desk.dialog(StockDialog))
    assert len(desk.window.findChildren(StockDialog)) == 1
