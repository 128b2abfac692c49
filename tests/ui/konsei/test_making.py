"""The guided path's page of gear."""

from PySide6.QtWidgets import QLabel

from gm_companion.ui.konsei.sheet.making import MakingDialog
from gm_companion.ui.widgets.controls import Picker
from tests.ui.driver.audit import shown
from tests.ui.driver.hands import part_in_view
from tests.ui.driver.sheet import sheet_of


def pickers(dialog):
    return {picker.accessibleName(): picker for picker in shown(dialog, Picker)}


def test_a_casters_gear_is_all_in_sight_and_in_the_summary_without_the_spells_of_later_dans(desk):
    desk.press(sheet_of(desk), "New Character")
    dialog = desk.dialog(MakingDialog)
    desk.pick(pickers(dialog)["Class"], "Onmyoji")
    desk.click_tab(dialog.steps, "5  Gear")
    desk.pick(pickers(dialog)["Weapon"], "Shakujo")
    for name in ("Armour", "Weapon", "Spells"):
        assert part_in_view(pickers(dialog)[name]) == pickers(dialog)[name].rect()
    texts = [each.text() for each in shown(dialog, QLabel)]
    assert "Shakujo, light armour, 5 gold" in texts
    assert any(text.startswith("Fireball, ") for text in texts)
    assert not any("Thunder seal" in text for text in texts)
