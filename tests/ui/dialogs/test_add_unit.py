"""The Add Unit dialog."""

from PySide6.QtCore import QPoint

from gm_companion.ui.dialogs.add_unit import AddUnitDialog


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
