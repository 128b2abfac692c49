"""The frame that both games' sheets share."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QScrollArea

from gm_companion.model.records import PARTY, Template
from gm_companion.ui.forms import portraits
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.hands import SHIFT, mime_of
from tests.ui.driver.sheet import character, enter, sheet_of


def drop(desk, path):
    assert desk.drop(mime_of(path), desk.panel("sheet").identity.portrait, modifiers=SHIFT) == Qt.DropAction.CopyAction


def picture(path, width=2000, height=1000):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.darkCyan)
    assert image.save(str(path))
    return path


def test_with_nobody_selected_it_offers_a_new_party_member(open_desk):
    desk = open_desk("exigency")
    sheet = sheet_of(desk)
    assert not sheet.body.isVisible()
    desk.press(sheet, "New Character")
    desk.type('<b>Oni</b> & "Co"')
    desk.keys("Return")
    assert character(desk, '<b>Oni</b> & "Co"').home == PARTY
    desk.keys("Ctrl+Z", "Ctrl+Z")
    assert sheet.start.isVisible()


def test_a_bad_value_is_refused_beside_its_field_and_stays_until_escape(sample):
    sheet = sheet_of(sample, "Aoi")
    field, step = sheet.field("courage"), sample.session.campaign.file.step
    enter(sample, sheet, "courage", "lots")
    assert field.error.isVisible()
    assert "whole number" in field.error.text()
    sample.play("set Aoi wounds-left=1")
    assert field.text() == "lots"
    sample.keys("Escape")
    assert (field.text(), field.error.isVisible()) == ("+2", False)
    enter(sample, sheet, "courage", "2")
    assert sample.session.campaign.file.step == step + 1


@pytest.mark.parametrize("change", ["select", "add"])
@pytest.mark.parametrize(("page", "field"), [("Character", "alias"), ("Notes", "law")])
def test_half_typed_text_goes_to_the_unit_it_was_typed_for(sample, change, page, field):
    sheet = sheet_of(sample, "Aoi", page)
    before = getattr(character(sample, "Kenji"), field)
    sample.type("For Aoi", sheet.page.notes[field] if page == "Notes" else sheet.field(field).editor)
    if change == "select":
        sample.keys("Alt+Down")
    else:
        sample.play("add Newcomer")
    sample.settle()
    assert sheet.field("name").text() != "Aoi"
    assert [each.name for each in sample.session.scene.characters.values() if getattr(each, field) == "For Aoi"] == [
        "Aoi"
    ]
    assert getattr(character(sample, "Kenji"), field) == before


def test_refused_text_does_not_follow_the_selection(sample):
    sheet = sheet_of(sample, "Aoi")
    enter(sample, sheet, "wounds-left", "9")
    assert "maximum" in sheet.field("wounds-left").error.text()
    sample.select("Kenji")
    assert (sheet.field("wounds-left").text(), sheet.field("wounds-left").error.isVisible()) == ("3", False)


def test_notes_are_saved_as_typed_in_one_undo_step_and_out_of_the_log(sample, qtbot):
    sheet = sheet_of(sample, "Aoi", "Notes")
    before, log = character(sample, "Aoi").law, sample.play.log()
    sample.type("Owes", sheet.page.notes["law"])
    qtbot.waitUntil(lambda: character(sample, "Aoi").law == "Owes")
    sample.type(" a debt")
    qtbot.waitUntil(lambda: character(sample, "Aoi").law == "Owes a debt")
    assert sample.play.log() == log
    sample.from_menu("undo")
    assert character(sample, "Aoi").law == sheet.page.notes["law"].text() == before


def test_saving_notes_leaves_a_syllable_being_composed_alone(sample, qtbot):
    area = sheet_of(sample, "Aoi", "Notes").page.notes["law"]
    sample.type("검", area)
    sample.compose("수")
    qtbot.waitUntil(lambda: character(sample, "Aoi").law == "검")
    assert area.textCursor().block().layout().preeditAreaText() == "수"


def test_quitting_mid_sentence_loses_nothing(sample, open_desk):
    sample.type("She never fini", sheet_of(sample, "Aoi", "Notes").page.notes["scent"])
    sample.window.close()
    assert character(open_desk(path=sample.play.path), "Aoi").scent == "She never fini"


def test_a_party_member_is_edited_while_another_encounter_is_open(sample):
    sample.play("remove Aoi")
    sample.click_row(sample.panel("encounters").party.list, 0)
    assert sample.window.command_bar.selected.words == "Aoi, of the party"
    enter(sample, sheet_of(sample), "wisdom", "1")
    assert character(sample, "Aoi").sheet.wisdom == 1


def test_a_portrait_is_chosen_scaled_down_and_removed(sample, tmp_path):
    sheet = sheet_of(sample, "Aoi")
    sample.click(sheet.identity.portrait)
    sample.choose_file(picture(tmp_path / "aoi.bmp"))
    stored = sample.session.portrait(character(sample, "Aoi").portrait)
    assert (stored.width(), stored.height()) == (512, 256)
    sample.click(sheet.identity.portrait)
    sample.click_entries("Remove the Portrait")
    assert character(sample, "Aoi").portrait == ""


def test_a_dropped_picture_is_taken_unless_it_is_unreadable_or_too_big(sample, tmp_path, monkeypatch):
    sheet_of(sample, "Aoi")
    monkeypatch.setattr(portraits, "MOST_PIXELS", 1_000_000)
    (tmp_path / "words.png").write_text("not a picture")
    with (tmp_path / "huge.png").open("wb") as huge:
        huge.truncate(portraits.MOST_BYTES + 1)
    picture(tmp_path / "wide.png")
    for name, reason in (("words", "cannot be read as a picture"), ("huge", "over 100 MB"), ("wide", "megapixels")):
        drop(sample, tmp_path / f"{name}.png")
        assert reason in sample.notice
        assert character(sample, "Aoi").portrait == ""
    drop(sample, picture(tmp_path / "fine.png", 40, 40))
    assert sample.session.portrait(character(sample, "Aoi").portrait).width() == 40


def test_gear_comes_from_the_library_goes_back_to_it_and_is_removed(sample):
    page = sheet_of(sample, "Aoi", "Gear").page
    before = [kit.name for kit in character(sample, "Aoi").sheet.gear]
    sample.click(page.list.viewport())
    while not page.library.hasFocus():
        sample.keys("Shift+Backtab")
    sample.keys("Down", "Down", "Escape")
    assert page.library.hasFocus()
    assert len(character(sample, "Aoi").sheet.gear) == len(before)
    sample.pick(page.library, "Yari")
    sample.press(page, "Put first")
    assert [kit.name for kit in character(sample, "Aoi").sheet.gear] == ["Yari", *before]
    sample.press(page, "To library")
    assert "Yari 2" in [entry.name for entry in sample.session.scene.of(Template).values()]
    sample.press(page, "Remove")
    assert [kit.name for kit in character(sample, "Aoi").sheet.gear] == before


def test_an_open_gear_editor_saves_to_the_unit_it_was_opened_for(sample):
    page = sheet_of(sample, "Aoi", "Gear").page
    aoi, kenji = character(sample, "Aoi").sheet.gear, character(sample, "Kenji").sheet.gear
    sample.press(page, "Edit…")
    dialog = sample.dialog(Dialog)
    sample.move_aside(dialog)
    sample.select("Kenji")
    sample.type(aoi[1].name, dialog.form.inputs["name"].editor)
    sample.click(dialog.go)
    assert "already has" in dialog.form.inputs["name"].error.text()
    sample.type("Heirloom", dialog.form.inputs["name"].editor)
    sample.click(dialog.go)
    assert character(sample, "Aoi").sheet.gear == (replace(aoi[0], name="Heirloom"), *aoi[1:])
    assert character(sample, "Kenji").sheet.gear == kenji


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_every_sample_sheet_fits_a_laptop_without_scrolling(open_desk, game):
    desk = open_desk(game, sample=True)
    for unit in desk.play("show")["units"]:
        desk.select(unit["name"])
        for title, _ in desk.panel("sheet").kinds[:2]:
            sheet = sheet_of(desk, page=title)
            for area in filter(QScrollArea.isVisible, sheet.findChildren(QScrollArea)):
                assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0), (
                    unit,
                    title,
                )


def test_tab_goes_from_the_margin_through_the_page(sample):
    sheet = sheet_of(sample, "Aoi", "Skills")
    sample.click(sheet.field("alias").editor)
    sample.keys(*["Tab"] * 10)
    assert sheet.page.rows["Swordsmanship"].hasFocus()
    sample.keys("Tab", "Down")
    assert list(sheet.page.rows.values())[2].hasFocus()


def test_a_change_of_theme_keeps_the_page_and_what_was_typed(sample):
    sheet = sheet_of(sample, "Aoi", "Notes")
    sample.type("Kept", sheet.page.notes["law"])
    sample.from_menu("theme-paper")
    assert sheet.page.notes["law"].text() == character(sample, "Aoi").law == "Kept"


@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize("size", [100, 130, 150])
def test_every_page_fits_across_at_any_usual_text_size(open_desk, game, size):
    desk = open_desk(game, sample=True, text_size=size)
    desk.select(desk.play("show")["units"][0]["name"])
    for title, _ in sheet_of(desk).kinds:
        page = sheet_of(desk, page=title).page
        assert page.layout().minimumSize().width() <= page.width() <= page.parentWidget().width(), title


def test_tab_passes_the_six_attributes_before_any_injury(open_desk):
    desk = open_desk("exigency")
    desk.play("add Vex")
    sheet = sheet_of(desk, "Vex")
    desk.click(sheet.field("vit").editor)
    for name in ("str", "agi", "foc", "wil", "int", "injured-vit", "injured-str"):
        desk.keys("Tab")
        assert sheet.field(name).editor.hasFocus(), name
    desk.keys("Shift+Backtab", "Shift+Backtab")
    assert sheet.field("int").editor.hasFocus()


def test_a_long_name_ends_in_an_ellipsis(desk):
    desk.play(f"add {'Long' * 20}")
    assert sheet_of(desk, "Long" * 20).field("name").printed().endswith("…")


def test_joining_the_party_makes_an_ally(sample):
    sheet = sheet_of(sample, "Oni")
    sample.press(sheet, "Party member")
    assert (sheet.field("side").text(), sample.play.unit("Oni")["side"]) == ("ally", "ally")


@pytest.mark.parametrize("on_its_title", [False, True])
def test_a_click_on_a_number_takes_the_typing_from_the_roster(sample, on_its_title):
    sheet = sample.panel("sheet")
    sample.click_row(sample.panel("roster").list, 0, column=3)
    courage = sheet.field("courage")
    if on_its_title:
        sample.click(courage.parentWidget(), QPoint(30, 8))
    else:
        sample.click(courage.editor)
    sample.type("3\n")
    assert (courage.text(), character(sample, "Aoi").sheet.courage, sample.play.unit("Aoi")["defense"]) == ("+3", 3, 14)


def test_a_click_on_nothing_in_the_sheet_still_takes_the_typing_from_the_roster(sample):
    sheet = sample.panel("sheet")
    sample.click_row(sample.panel("roster").list, 0, column=3)
    step = sample.session.campaign.file.step
    sample.click(sheet.page.known)
    sample.type("3\n")
    assert sample.session.campaign.file.step == step


def test_open_sheet_puts_the_cursor_in_it(sample):
    sample.select("Oni")
    sample.keys("Ctrl+E")
    sample.type("Ogre\n")
    assert sample.play.unit("Ogre")["defense"] == 14


def test_a_number_still_being_typed_counts_in_the_roll_that_a_shortcut_makes(sample):
    sample.play("start")
    sample.type("9", into=sheet_of(sample, "Aoi").field("courage").editor)
    sample.keys("F6")
    while sample.play("show")["held"]:
        sample.keys("Alt+1")
    assert any("+9 Courage" in line for line in sample.play.log())


def test_filling_in_a_sheet_before_a_fight_leaves_the_log_alone(sample):
    sheet, log = sheet_of(sample, "Aoi"), sample.play.log()
    enter(sample, sheet, "courage", "1")
    sample.pick(sheet.field("armour").editor, "Light")
    assert sample.play.log() == log
    enter(sample, sheet, "wounds-left", "-1")
    assert sample.play.log() == [*log, "Aoi is changed (Wounds left 4 → 3)"]


def test_a_change_is_made_once_when_a_tab_of_the_sheet_is_clicked(sample):
    sample.keys("F5")
    sheet, before, step = sheet_of(sample, "Aoi"), sample.play.unit("Aoi")["energy"], sample.session.campaign.file.step
    sample.type("-2", sheet.field("energy-left").editor)
    sample.click_tab(sheet.tabs, "Skills")
    assert (sample.play.unit("Aoi")["energy"], sample.session.campaign.file.step) == (before - 2, step + 1)


def test_typing_does_not_go_on_in_the_name_once_a_tab_is_clicked(sample):
    sheet = sheet_of(sample, "Aoi")
    sample.type("Aoi Mori\n", sheet.field("name").editor)
    sample.click_tab(sheet.tabs, "Notes")
    sample.type("owes money\n")
    assert sheet.field("name").text() == "Aoi Mori"


def test_a_second_number_takes_the_place_of_the_first(sample):
    sheet = sheet_of(sample, "Aoi")
    tile = sheet.field("defense").parentWidget()
    sample.click(tile, QPoint(8, 8))
    sample.type("1\n3\n")
    assert sample.play.unit("Aoi")["defense"] == 3
    sample.keys("End")
    sample.click(tile, QPoint(8, 8))
    sample.type("7\n")
    assert sample.play.unit("Aoi")["defense"] == 7


def test_a_number_typed_after_the_sheet_has_turned_to_another_unit_changes_nobody(sample):
    sample.keys("F5")
    enter(sample, sheet_of(sample, "Kenji"), "courage", "1")
    sample.keys("F7")
    step = sample.session.campaign.file.step
    sample.type("4\n")
    assert sample.session.campaign.file.step == step


def test_a_new_character_is_begun_from_the_menu(open_desk):
    sample = open_desk("exigency", sample=True)
    sample.from_menu("new-character")
    sample.type("Hanako\n")
    assert character(sample, "Hanako").home == PARTY


def test_a_sign_is_a_change_in_any_number_that_cannot_be_negative_or_else_is_refused(sample):
    sheet = sheet_of(sample, "Aoi")
    enter(sample, sheet, "dan", "+1")
    assert character(sample, "Aoi").sheet.dan == 2
    assert sheet.field("domination").line.placeholderText() == "1.5"
    enter(sample, sheet, "domination", "+1")
    assert "without a sign" in sheet.field("domination").error.text()
