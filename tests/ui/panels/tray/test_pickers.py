"""A drop-down of units says which copy it means, however little room it has."""

import pytest

from gm_companion import content
from gm_companion.ui.widgets.controls import Picker

NAME = "Security Contractor of the Lower Docks"


@pytest.mark.parametrize("game", content.GAMES)
def test_every_drop_down_of_units_keeps_the_number_of_a_copy(open_desk, game):
    desk = open_desk(game, text_size=150)
    desk.play(f'add "{NAME}" copies=2 side=ally', f'add "{NAME}" copies=2', "start")
    tray = desk.panel("dice")
    for index in range(tray.tabs.count()):
        desk.click_tab(tray.tabs, tray.tabs.tabText(index))
        pickers = [each for each in tray.page.findChildren(Picker) if each.currentText().startswith(NAME)]
        assert pickers
        for picker in pickers:
            assert picker.shown_text().endswith(f"… {picker.currentText()[-1]}")
