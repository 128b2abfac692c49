"""Exigency's editor of weapons."""

from tests.ui.driver.forms import add, fill, open_gear
from tests.ui.gear import give_to


def test_an_exigency_weapon_made_in_the_dialog_is_used_in_a_fight(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally str=3", "add Guard hp=40 armour=4")
    dialog = open_gear(desk, None, give_to(desk, "Imre"))
    fill(desk, dialog.form, name="Maul", double="a lot", **{"double-pierce": "3"})
    desk.press(dialog, "Save")
    assert "number or dice" in dialog.form.inputs["double"].error.text()
    fill(desk, dialog.form, double="1d8+STR")
    add(desk, dialog.form.nested["effects"], "Stunned")
    desk.press(dialog, "Save")
    desk.play("start", "act Imre")
    assert desk.play("attack Guard with=Maul double=yes dice=80,20,8,1")["damage"] == 8 + 3 - (4 - 3)
    assert desk.play.unit("Guard")["conditions"] == ["Stunned"]
