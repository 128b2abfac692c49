import pytest

from gm_companion.ui.display import Display


def open_display(desk, entry=-1):
    menu = desk.session.actions["display"].menu()
    menu.aboutToShow.emit()
    menu.actions()[entry].trigger()
    desk.settle()
    return desk.window.findChild(Display)


def picture(display):
    display.refresh()
    return display.grab().toImage()


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_the_display_shows_the_fight_once_it_starts_and_no_hidden_unit(open_desk, qtbot, game):
    desk = open_desk(game, sample=True)
    display = open_display(desk)
    assert not display.view.units
    desk.play("start")
    qtbot.waitUntil(lambda: bool(display.view.units))
    assert len(display.view.units) == sum(not unit["hidden"] for unit in desk.play("show")["units"])
    before = picture(display)
    desk.play("add Lurker hidden=yes", "note a secret", "roll 2d6 secret=yes", "new-encounter Ambush", "add Wolf")
    assert picture(display) == before


def test_it_goes_full_screen_on_the_chosen_monitor_and_closes_with_the_window(sample):
    display = open_display(sample, 0)
    assert display.isFullScreen()
    sample.window.close()
    assert not display.isVisible()


def test_blanking_covers_the_display_and_the_preview(sample):
    sample.trigger("show-encounter")
    display, preview = open_display(sample), sample.panel("preview")
    assert preview.players.view == display.view
    sample.press(preview, "Blank")
    image = picture(display)
    assert {image.pixel(x, y) for x in range(0, 960, 7) for y in range(0, 540, 7)} == {0xFF000000}
    assert preview.players.view is None
    sample.trigger("blank")
    assert display.view.units


def test_hidden_units_are_marked_in_the_gms_lists(sample):
    rows = sample.panel("count").list.rows
    spoken = [rows.view.cell_text(row, 0, editing=False) for row in rows.rows]
    assert [words.split(",")[0] for words in spoken if "hidden" in words] == ["Tengu"]
