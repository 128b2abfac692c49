"""The small controls."""

from gm_companion.ui.widgets.controls import Picker


def test_typing_in_a_drop_down_list_finds_a_name_without_its_accents(open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug", "add Ōtomo", "add Aoi side=ally", "start")
    desk.settle()
    picker = next(each for each in desk.window.findChildren(Picker) if each.accessibleName() == "Attacker")
    desk.pick(picker, "Thug")
    desk.type("ot")
    assert picker.currentText().startswith("Ōtomo")
