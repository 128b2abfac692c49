"""The Free dice panel."""

import threading

import pytest
from PySide6.QtCore import QPoint

from gm_companion.model.dice.notation import parse
from gm_companion.model.records import Favourite
from gm_companion.ui.panels.free_dice import odds as free_dice_odds
from gm_companion.ui.panels.free_dice.odds import MOST_BARS, work_out
from tests.ui.driver.hands import part_in_view
from tests.ui.driver.painted import cut_short

ODD_NAME = '<b>Oni</b> & "Co"'


@pytest.fixture
def panel(desk):
    return desk.panel("free-dice")


@pytest.fixture
def slow(monkeypatch):
    """Holds the worker until it is released, and notes its thread."""
    release, threads = threading.Event(), []

    def held(expression):
        threads.append(threading.current_thread())
        release.wait(10)
        return work_out(expression)

    monkeypatch.setattr(free_dice_odds, "work_out", held)
    yield release, threads
    release.set()


def roll(desk, panel, text, faces=""):
    desk.type(faces, into=panel.faces)
    desk.type(text, into=panel.expression)
    desk.keys("Return")


def save(desk, panel, text):
    desk.type(text, into=panel.expression)
    desk.press(panel, "Save")


def names(desk):
    return [each.name for each in desk.session.scene.of(Favourite).values()]


def chip(panel, number):
    return panel.favourites.list.visualItemRect(panel.favourites.list.item(number))


def test_enter_rolls_real_dice_and_undo_takes_the_roll_back(desk, panel):
    roll(desk, panel, "4d6kh3+d20>=11 climb: fast", "6 1 3 4 17")
    assert (panel.result.throw.total, panel.result.throw.verdict) == (30, "success")
    shown = [(die.sides, die.face, die.dropped) for die in panel.result.dice]
    assert shown == [(6, "6", False), (6, "1", True), (6, "3", False), (6, "4", False), (20, "17", False)]
    assert (panel.expression.text(), panel.faces.text()) == ("4d6kh3+d20>=11 climb: fast", "")
    desk.keys("Ctrl+Z")
    assert panel.result.throw is None and desk.play.log() == []


def test_an_error_points_at_the_place_and_the_text_stays(desk, panel):
    roll(desk, panel, "2d6 + * 3")
    assert "2d6 + ▸* 3" in panel.error.text() and panel.error.isVisible()
    assert (panel.expression.text(), panel.expression.cursorPosition()) == ("2d6 + * 3", 6)
    assert desk.play.log() == []
    desk.type("1")
    assert not panel.error.isVisible()


@pytest.mark.parametrize(("faces", "cause"), [("7 1", "no face 7"), ("3", "Too few"), ("x", "whole number")])
def test_bad_faces_are_refused_beside_their_field(desk, panel, faces, cause):
    roll(desk, panel, "2d6", faces)
    assert cause in panel.error.text()
    assert panel.faces.hasFocus() and panel.faces.text() == faces


def test_a_secret_roll_stays_from_the_players(desk, panel):
    roll(desk, panel, "d6 open")
    desk.press(panel, "Secret")
    roll(desk, panel, "d6 ambush")
    assert panel.result.words == "ambush: 1d6 (secret)"
    assert [line.text for line in desk.session.campaign.players_view().log] == ["open: 1d6"]


@pytest.mark.parametrize("text", ["d4+d8+d10+d12+d20+d%", "1000d10000", "7", "d6*999999999999999999"])
def test_any_roll_is_shown_within_the_panel(desk, panel, text):
    width = panel.width()
    desk.play(f"roll {text}")
    assert not panel.grab().isNull()
    assert (panel.width(), panel.result.words) == (width, parse(text).text)


def test_the_odds_follow_the_typing(desk, panel, qtbot):
    desk.type("2d10+3>=11", into=panel.expression)
    qtbot.waitUntil(lambda: not panel.odds.working)
    assert (panel.odds.summary.text(), panel.odds.chance.text()) == ("Mean 14 · 5 to 23", "79% to succeed")
    assert [bar.label for bar in panel.odds.chart.bars if bar.lit_part] == [str(n) for n in range(11, 24)]
    desk.type("1000d6", into=panel.expression)
    qtbot.waitUntil(lambda: not panel.odds.working)
    assert "too large" in panel.odds.chart.empty and not panel.odds.chart.bars
    desk.keys("Return")
    assert len(panel.result.dice) == 1000


def test_many_totals_are_binned_and_lose_nothing():
    bars = work_out(parse("d1000>333")).bars
    assert len(bars) <= MOST_BARS and bars[0].tip == "1 to 17: 1.7%"
    assert sum(bar.value for bar in bars) == pytest.approx(1)
    assert sum(bar.lit_part for bar in bars) == pytest.approx(0.667)
    assert [bar.label for bar in work_out(parse("d3*100")).bars] == ["100", "200", "300"]


def test_against_dice_there_is_a_chance_but_no_gold():
    odds = work_out(parse("d6>d6"))
    assert odds.chance == "42% to succeed" and not any(bar.lit_part for bar in odds.bars)


def test_odds_are_worked_out_elsewhere_and_stale_ones_dropped(desk, panel, qtbot, slow):
    release, threads = slow
    desk.type("d6", into=panel.expression)
    qtbot.waitUntil(lambda: bool(threads))
    desk.type("0")
    release.set()
    qtbot.waitUntil(lambda: not panel.odds.working)
    assert panel.odds.summary.text() == "Mean 30.5 · 1 to 60"
    assert threading.main_thread() not in threads


def test_the_window_can_close_while_odds_are_worked_out(desk, panel, qtbot, slow):
    release, threads = slow
    desk.type("d6", into=panel.expression)
    qtbot.waitUntil(lambda: bool(threads))
    work = panel.odds._work
    desk.window.close()
    desk.settle()
    release.set()
    assert len(work.result(10).bars) == 6


def test_one_click_rolls_a_favourite_and_keeps_what_is_half_typed(desk, panel):
    save(desk, panel, "8d6 Fireball")
    desk.type("2d", into=panel.expression)
    desk.click(panel.favourites.list.viewport(), chip(panel, 0).center())
    assert desk.play.log()[-1].startswith("Fireball: 8d6")
    assert panel.expression.text() == "2d"


def test_a_name_that_is_taken_is_asked_for_again(desk, panel):
    save(desk, panel, "d6 Trap")
    save(desk, panel, "d8 trap")
    assert "already" in panel.favourites.error.text() and panel.favourites.name.hasFocus()
    desk.type(ODD_NAME)
    desk.keys("Return")
    assert names(desk) == ["Trap", ODD_NAME]
    assert panel.favourites.list.item(1).text() == ODD_NAME and not panel.favourites.form.isVisible()


def test_favourites_are_rolled_renamed_and_removed_by_keyboard(desk, panel):
    save(desk, panel, "d6")
    for _ in range(5):
        if not panel.favourites.list.hasFocus():
            desk.keys("Tab")
    desk.keys("Return", "F2")
    desk.type("Weather")
    desk.keys("Return")
    assert names(desk) == ["Weather"] and len(desk.play.log()) == 1
    desk.keys("Del")
    assert names(desk) == [] and panel.favourites.hint.isVisible()
    desk.from_menu("undo")
    assert panel.favourites.list.item(0).text() == "Weather"


def test_a_favourites_dots_open_its_menu_and_do_not_roll(desk, panel):
    save(desk, panel, "d6")
    desk.click(panel.favourites.list.viewport(), QPoint(chip(panel, 0).right() - 10, 10))
    desk.click_entries("Remove")
    assert names(desk) == [] and desk.play.log() == []


def test_at_large_text_the_field_the_result_and_a_favourite_are_all_in_sight(open_desk):
    desk = open_desk(text_size=150, height=700)
    panel = desk.panel("free-dice")
    save(desk, panel, "4d6kh3>=11 climb the wall")
    desk.press(panel, "Roll")
    for widget in (panel.expression, panel.result, panel.favourites.list):
        assert part_in_view(widget) == widget.rect()
    assert cut_short(panel.result) == []


def totals(panel):
    return " ".join(panel.totals.text().split()) if panel.totals.isVisible() else None


def test_the_totals_of_a_repeat_come_back_with_undo_and_a_long_one_is_cut_short(desk, panel):
    desk.play("x100 d1", "x2 d6 dice=3,4")
    desk.settle()
    assert totals(panel) == "2 rolls: 3 · 4"
    desk.play("undo")
    desk.settle()
    assert totals(panel) == "100 rolls: " + "1 · " * 12 + "the rest are in the log"


def test_a_repeated_roll_shows_every_total_and_is_saved_with_its_count(desk, panel):
    roll(desk, panel, "x3 d66>=30", "1 2 3 4 6 5")
    assert totals(panel) == "3 rolls, 2 successful: 12 ✗ · 34 ✓ · 65 ✓"
    assert [(die.sides, die.face) for die in panel.result.dice] == [(6, "6"), (6, "5")]
    desk.press(panel, "Save")
    assert names(desk) == ["x3 d66>=30"]
    roll(desk, panel, "1d20+5 adv", "3 18")
    assert not panel.totals.isVisible()
    assert [(die.face, die.dropped) for die in panel.result.dice] == [("3", True), ("18", False)]


def test_secret_is_one_switch_for_every_way_of_rolling_and_outlasts_a_restart(desk, open_desk):
    desk.play("add Aoi party=yes")
    desk.press(desk.panel("dice"), "Secret")
    desk.from_menu("quit")
    again = open_desk(path=desk.play.path)
    free = again.panel("free-dice")
    assert free.secret.isChecked()
    again.type("1d20 ambush\n", into=free.expression)
    for line in ("2d6", "roll 1d4", "check Aoi courage tn=2 dice=9,5", "condition Aoi Prone"):
        again.type(f"{line}\n", into=again.window.command_bar.line)
    seen = again.session.campaign.players_view()
    assert (len(again.play.log()), seen.log, seen.last_roll) == (6, (), None)
    assert not any(each.secret for each in again.session.scene.units[again.id_of("Aoi")].conditions)
    again.click(free.secret)
    assert not again.panel("dice").entry.secret.isChecked()


def test_a_free_roll_stays_in_sight_while_a_check_waits(desk):
    desk.play("add Aoi side=ally", "check Aoi courage tn=11 dice=5,5 hold=yes")
    desk.type("2d6\n", into=desk.panel("free-dice").expression)
    assert desk.window.docks["free-dice"].in_sight
