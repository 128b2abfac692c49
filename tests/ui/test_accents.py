"""Every box that finds a name finds it without its accents."""

from gm_companion.ui.palette import Palette
from gm_companion.ui.widgets.controls import Picker


def test_the_command_bar_completes_and_runs_a_name(desk):
    desk.play("add Ōtomo", "add Ōtomo")
    desk.type("wound otomo 2", into=desk.window.command_bar.line)
    desk.keys("Tab")
    desk.type("1\n")
    assert [unit["wounds"] for unit in desk.play("show")["units"]] == [3, 2]


def test_the_palette_finds_a_unit(desk):
    desk.play("add Ōtomo")
    desk.keys("Ctrl+K")
    desk.type("otomo")
    assert desk.window.findChild(Palette).found[0].text == "Ōtomo"


def test_the_library_finds_an_entry(desk):
    desk.play("add Ōtomo", "save-unit Ōtomo")
    panel = desk.panel("library")
    desk.type("otomo", into=panel.search)
    assert [panel.list.listed(key).title for key in panel.list.keys] == ["Ōtomo"]


def test_typing_in_a_drop_down_list_finds_a_name(open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug", "add Ōtomo", "add Aoi side=ally", "start")
    desk.settle()
    picker = next(each for each in desk.window.findChildren(Picker) if each.accessibleName() == "Attacker")
    desk.pick(picker, "Thug")
    desk.type("ot")
    assert picker.currentText().startswith("Ōtomo")
