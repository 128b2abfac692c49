"""The players' display, and its preview."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from gm_companion.new_campaign import create_campaign
from gm_companion.ui.display.window import Display, display_of
from gm_companion.ui.shell.window import OPEN
from tests.ui.driver.desk import Desk
from tests.ui.driver.hands import mime_of
from tests.ui.driver.painted import cut_short, heard

ON_THE_TV = "Full Screen on Monitor 2"


def open_display(desk, entry="In a Window"):
    desk.from_menu("display", entry)
    display = display_of(desk.window.session)
    if not display.isFullScreen():
        desk.move_aside(display)
    desk.click(desk.board, desk.board.rect().bottomLeft())  # with no window manager, a new window takes the focus
    return display


def displays():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, Display) and each.isVisible()]


def picture(qtbot, display):
    """Once it has caught up with play."""
    qtbot.waitUntil(lambda: not display._soon.isActive())
    return display.grab().toImage()


def is_black(image):
    spots = ((x, y) for x in range(0, image.width(), 11) for y in range(0, image.height(), 11))
    return {image.pixel(*spot) for spot in spots} == {0xFF000000}


def open_another(desk, path):
    create_campaign(path, "exigency", sample=True).close()
    desk.drop(mime_of(path), desk.board)
    assert [window.session.campaign.file.path for window in OPEN] == [path.resolve()]
    return Desk(OPEN[0])


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_the_display_shows_the_fight_once_it_starts_and_no_hidden_unit(open_desk, qtbot, game):
    desk = open_desk(game, sample=True)
    display = open_display(desk)
    assert not display.view.units
    desk.play("start")
    before = picture(qtbot, display), heard(display)
    assert len(display.view.units) == sum(not unit["hidden"] for unit in desk.play("show")["units"])
    desk.play("add Lurker hidden=yes", "note a secret", "roll 2d6 secret=yes", "new-encounter Ambush", "add Wolf")
    assert (picture(qtbot, display), heard(display)) == before


def test_it_goes_full_screen_on_the_chosen_monitor_and_closes_with_the_window(sample):
    display = open_display(sample, ON_THE_TV)
    assert display.isFullScreen() and display.geometry() == QGuiApplication.screens()[1].geometry()
    assert display.parent() is None and display.windowHandle().transientParent() is None
    sample.window.close()
    assert displays() == []


def test_there_is_only_ever_one_display_and_escape_closes_it(sample):
    open_display(sample)
    display = open_display(sample, ON_THE_TV)
    assert displays() == [display]
    sample.click(display)
    sample.keys("Ctrl+B")
    assert display.view is None
    sample.keys("Escape")
    assert (displays(), display_of(sample.window.session)) == ([], None)
    sample.play("start")


def test_blanking_covers_the_display_and_the_preview(sample, qtbot):
    sample.from_menu("show-encounter")
    display, preview = open_display(sample), sample.panel("preview")
    assert preview.players.view == display.view
    sample.press(preview, "Blank")
    assert is_black(picture(qtbot, display)) and heard(display) == ["What the players see", "The players' map"]
    assert preview.players.view is None
    sample.from_menu("blank")
    assert display.view.units


def test_the_same_display_follows_to_other_campaigns_and_stays_blank(sample, qtbot, tmp_path):
    display, desk = open_display(sample, ON_THE_TV), sample
    desk.keys("Ctrl+B")
    for name in ("second.gmc", "third.gmc"):
        desk = open_another(desk, tmp_path / name)
        assert displays() == [display] == [display_of(desk.window.session)] and display.isFullScreen()
        assert is_black(picture(qtbot, display)) and desk.session.actions["blank"].isChecked()
    desk.keys("Ctrl+B")
    desk.play("start")
    qtbot.waitUntil(lambda: bool(display.view.units))
    assert display.view.game == "Exigency"
    assert open_display(desk, ON_THE_TV).isFullScreen()


def test_a_display_that_is_opened_later_in_another_campaign_is_still_blank(sample, qtbot, tmp_path):
    sample.keys("Ctrl+B")
    assert is_black(picture(qtbot, open_display(open_another(sample, tmp_path / "second.gmc"))))


def test_hidden_units_are_marked_in_the_gms_lists(sample):
    rows = sample.panel("count").list.rows
    spoken = [rows.view.cell_text(row, 0, editing=False) for row in rows.rows]
    assert [words.split(",")[0] for words in spoken if "hidden" in words] == ["Tengu"]


def test_a_mark_on_the_display_depends_only_on_names_that_the_players_see(desk):
    desk.play("add Oni hidden=yes", "add Onryo alias=Ghost", "add Onibi", "add Ghoul", "start")
    rows = desk.panel("preview").players.rows
    assert {row.card.name: row.card.mark for row in rows} == {"Ghost": "", "Onibi": "", "Ghoul": "Gu"}


def test_tokens_on_the_display_keep_their_places_when_another_is_revealed(desk):
    desk.play("add Tengu hidden=yes", "add Oni", "add Gaki", "start")
    drawn = desk.panel("preview").players.map

    def places():
        return {card.name: slot for area in drawn.areas for card, slot in drawn.tokens(area)}

    before = places()
    desk.play("reveal Tengu")
    assert places() == before | {"Tengu": places()["Tengu"]}


def test_the_players_see_each_die_in_its_own_shape(desk):
    players = desk.panel("preview").players
    desk.play("roll 3d6kh2+d20 climb: fast dice=4,1,5,17")
    shown = [(die.sides, die.face, die.dropped) for die in players.dice]
    assert shown == [(6, "4", False), (6, "1", True), (6, "5", False), (20, "17", False)]


def test_a_screen_reader_is_told_the_order_the_map_and_the_last_roll(sample, qtbot):
    display = open_display(sample)
    sample.play("start", "attack Oni dice=9,8")
    picture(qtbot, display)
    told = heard(display)
    for start in ("Round 1", "Aoi acts", "Aoi, acting, ", "Last roll: Aoi attacks Oni", "Ally Front. Complete Control"):
        assert any(words.startswith(start) for words in told), start
    assert "Tengu" not in str(told) and cut_short(display) == []


def test_a_screen_reader_is_told_of_no_row_that_is_not_drawn(desk):
    desk.play("add Gaki copies=30", "start")
    players = desk.panel("preview").players
    rows = [words for words in heard(players) if words.startswith("Gaki") and "unhurt" in words]
    assert len(rows) == len(players.rows) < 30 and f"and {30 - len(rows)} more" in heard(players)
