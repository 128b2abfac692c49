import pytest

from gm_companion.ui.dialogs.shortcuts import ShortcutsDialog
from gm_companion.ui.palette import Palette


def find(desk, words):
    desk.keys("Ctrl+K")
    desk.type(words)
    first = desk.window.findChild(Palette).found[0]
    desk.keys("Return")
    return first.text, first.kind


def test_the_palette_finds_an_action_a_unit_an_encounter_and_a_rule(sample):
    find(sample, "papr theme")
    assert sample.session.settings.text("theme") == "paper"
    assert find(sample, "ｙａｒｉ sq") == ("Yari squad", "Unit")
    assert sample.session.selected == sample.id_of("Yari squad")
    find(sample, "place in core")
    assert sample.play.unit("Yari squad")["zone"] == "Core"
    find(sample, "toll")
    assert sample.play("show")["encounter"] == "The toll bridge"
    assert find(sample, "breakthrough")[1] == "Rule"
    assert sample.window.docks["rules"].in_sight


def test_escape_closes_the_palette_and_gives_the_focus_back(sample):
    sample.keys("Ctrl+L", "Ctrl+K", "Escape")
    assert sample.window.findChild(Palette) is None
    assert sample.window.command_bar.line.hasFocus()


@pytest.fixture
def sheet(sample):
    sample.trigger("shortcuts")
    dialog = sample.dialog(ShortcutsDialog)
    dialog.list.setCurrentItem(dialog.items[[action.id for action in dialog.rows].index("next")])
    sample.focus(dialog.keys)
    return dialog


def test_a_shortcut_is_rebound_and_kept(sample, sheet, open_desk):
    sample.keys("F12")
    sample.window.close()
    again = open_desk(path=sample.play.path)
    again.keys("F5")
    assert again.play("show")["round"] == 0
    again.keys("F12")
    assert again.play("show")["round"] == 1


def test_a_clash_is_reported_and_changes_nothing_until_it_is_taken_over(sample, sheet):
    def bound():
        return [sample.session.actions[id].shortcut().toString() for id in ("next", "roll")]

    sample.keys("F6")
    assert "already belongs to “Roll" in sheet.message.text()
    assert bound() == ["F5", "F6"]
    sample.press(sheet, "Take it over")
    assert bound() == ["F6", ""]
    sample.press(sheet, "Reset all")
    assert bound() == ["F5", "F6"]


def test_a_bare_letter_is_refused(sample, sheet):
    sample.keys("N")
    assert "swallowed" in sheet.message.text()
