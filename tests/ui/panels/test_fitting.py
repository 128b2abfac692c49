"""No panel asks for more room than its dock has."""

import pytest

from gm_companion.content import GAMES
from tests.ui.driver.hands import part_in_view


@pytest.mark.parametrize("id", ["encounters", "library"])
def test_a_long_name_forces_no_panel_wider(sample, id):
    sample.play(f"new-encounter {'長' * 200}", f"add {'長' * 200} party=yes")
    sample.from_menu("save-unit")
    assert sample.panel(id).minimumSizeHint().width() <= 255


@pytest.mark.parametrize("game", GAMES)
def test_at_large_text_each_panel_fits_its_dock_and_leaves_the_others_their_room(open_desk, qtbot, game):
    desk = open_desk(game, sample=True, height=700)
    docks = desk.window.docks
    ids = [id for id in ("encounters", "library", "journal", "tables", "rules", "forecast") if id in docks]
    usual = {id: desk.panel(id).minimumSizeHint() for id in ids}
    desk.keys(*["Ctrl+="] * 5)
    room = docks["dice"].width()
    for id in ids:
        panel = desk.panel(id)
        qtbot.waitUntil(lambda panel=panel: part_in_view(panel) == panel.rect())
        assert (desk.window.width(), docks["dice"].width()) == (1366, room), id
    desk.keys("Ctrl+0")
    assert {id: desk.panel(id).minimumSizeHint() for id in ids} == usual


@pytest.mark.parametrize("size", [130, 150])
def test_large_text_forces_no_wider_window(open_desk, size):
    desk = open_desk(sample=True, text_size=size)
    desk.select("Aoi")
    for id in ("sheet", "journal", "tables", "rules", "house-rules", "encounters", "library", "free-dice"):
        desk.panel(id)
        assert desk.window.width() == 1366, id
