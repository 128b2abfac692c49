"""The Forecast panel."""

import pytest
from PySide6.QtWidgets import QScrollArea

from gm_companion.ui.panels.forecast.panel import usual_fights
from tests.ui.driver.hands import part_in_view

ODD = "<b>Oni</b> & Co"


@pytest.fixture
def finished(qtbot):
    """Waits for a forecast other than the one given."""

    def wait(panel, old=None):
        qtbot.waitUntil(lambda: not panel.progress.isVisible() and panel.shown not in (None, old), timeout=60_000)
        return panel.shown

    return wait


@pytest.fixture
def panel(desk, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.panels.forecast.panel.FIGHTS", 300)
    monkeypatch.setattr("gm_companion.ui.panels.forecast.panel.new_seed", iter(range(1, 99)).__next__)
    desk.play("add Aoi side=ally courage=3 defense=14", "add Oni rank=elite")
    return desk.panel("forecast")


def falls(panel):
    return {row.card.name: row for row in panel.falls.rows.rows}


def test_with_a_side_missing_it_says_what_to_add_and_starts_nothing(desk):
    panel = desk.panel("forecast")
    assert panel.hint.isVisible() and "Add an ally" in panel.hint.text()
    assert panel.run is None and not panel.go.isEnabled()


def test_it_shows_what_the_typed_line_answers_and_changes_nothing(desk, panel, finished):
    step = desk.session.campaign.file.step
    shown = finished(panel)
    reply = desk.play("forecast fights=300 seed=1")
    assert panel.headline.isVisible() and panel.headline.verdict == reply["verdict"]
    assert shown.allies_win == pytest.approx(reply["allies_win"], abs=1e-6)
    assert [bar.value for bar in panel.chart.bars if bar.value] == [each["fights"] for each in reply["rounds"]]
    assert falls(panel)["Aoi"].chance == pytest.approx(reply["falls"][0]["chance"], abs=1e-4)
    assert (panel.status.text(), panel.headline.change, desk.session.campaign.file.step) == ("300 fights", "", step)


def test_adding_an_oni_refreshes_it_with_the_same_seed_and_shows_the_change(desk, panel, finished):
    first, figure = finished(panel), panel.headline.chance
    desk.play(f'add "{ODD}" rank=elite courage=3')
    second = finished(panel, first)
    assert second.seed == first.seed and second.allies_win < first.allies_win
    assert panel.headline.change.startswith("▼") and panel.headline.change.endswith(f"from {figure}")
    assert falls(panel)["Aoi"].points > 0 and ODD in falls(panel)
    desk.from_menu("undo")
    assert finished(panel, second).tally == first.tally and panel.headline.change.startswith("▲")


def test_a_note_does_not_play_it_again(desk, panel, finished, qtbot):
    finished(panel)
    run = panel.run
    desk.play("note The bridge is out")
    qtbot.waitUntil(lambda: not panel._pause.isActive())
    assert panel.run is run


def test_from_set_up_ignores_the_fight_so_far(desk, panel, finished):
    first = finished(panel)
    desk.play("start", "wound Aoi 2")
    hurt = finished(panel, first)
    desk.press(panel, "From set-up")
    assert finished(panel, hurt).tally == first.tally != hurt.tally
    assert panel.headline.change == ""


def test_a_typed_seed_repeats_a_forecast(desk, panel, finished):
    first = finished(panel)
    desk.press(panel, "New seed")
    second = finished(panel, first)
    assert second.tally != first.tally and panel.headline.change == ""
    desk.type("1", into=panel.seed)
    desk.keys("Return")
    assert finished(panel, second).tally == first.tally


def test_it_states_its_tactics_and_names_who_never_acted(desk, panel, finished, qtbot):
    desk.play('add Onibi rank=mob zone="Enemy Rear"')
    qtbot.waitUntil(lambda: len(panel.run.setup.fighters) == 3)
    finished(panel)
    assert "Never got to act: Onibi." in panel.foot.text()
    desk.press(panel, "Tactics")
    assert panel.stated.isVisible() and not panel.headline.isVisible()
    assert all(words in panel.stated.text() for words in ("fewest Wounds left", "only as text", "d100"))


def test_a_crowd_shows_progress_and_can_be_cancelled(desk, panel, qtbot):
    desk.play("add Hero side=ally copies=499 wounds=4", "add Imp copies=499 wounds=4")
    qtbot.waitUntil(lambda: panel.run.fights == usual_fights(1000) and panel.progress.value() > 0, timeout=60_000)
    desk.press(panel, "Cancel")
    assert panel.status.text().startswith("Stopped") and not panel.progress.isVisible()
    assert desk.button(panel, "Run again") is panel.go
    qtbot.waitUntil(lambda: not panel.run.is_alive())
    assert not panel.workers.processes


def test_the_typed_lines_numbers_can_be_handed_to_it(desk, panel, finished):
    desk.type("forecast fights=40 seed=77\n", into=desk.window.command_bar.line)
    shown = finished(panel)
    assert (shown.tally.fights, shown.seed, panel.seed.value()) == (40, 77, 77)


def test_closing_the_window_ends_the_workers(desk, panel, finished, qtbot):
    finished(panel)
    workers = panel.workers
    assert workers.processes
    desk.from_menu("quit")
    qtbot.waitUntil(lambda: not workers.processes)


def test_a_forecast_stops_behind_a_tab_and_resumes_in_front(desk):
    desk.play("add Aoi side=ally wounds=900", "add Oni wounds=900")
    forecast = desk.panel("forecast")
    running = forecast.run
    desk.panel("roster")
    assert (running.stop.is_set(), forecast.run) == (True, None)
    desk.panel("forecast")
    assert forecast.run.is_alive()


def test_a_click_on_cancel_that_comes_too_late_keeps_the_forecast(desk, panel, finished):
    desk.point_at(panel.go)
    shown, run = finished(panel), panel.run
    desk.click_again()
    assert (panel.shown, panel.run) == (shown, run)


def test_at_large_text_the_chance_is_in_sight_and_nothing_scrolls_sideways(desk, panel, finished, qtbot):
    finished(panel)
    desk.keys(*["Ctrl+="] * 5)
    qtbot.waitUntil(lambda: part_in_view(panel.headline) == panel.headline.rect())
    assert not any(area.horizontalScrollBar().maximum() for area in panel.findChildren(QScrollArea))
