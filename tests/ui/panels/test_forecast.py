"""The Forecast panel."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea

from gm_companion.forecast import set_up
from gm_companion.forecast.tally import Forecast, Tally
from gm_companion.forecast.tuning.edits import as_one, edited, possible_edits
from gm_companion.forecast.tuning.tuner import Proposal, Tuner, Tuning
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
    assert all(line in panel.stated.text() for line in desk.session.game.playout_assumes)


def test_a_wave_has_its_chance_to_fall_and_the_rounds_have_their_yardsticks(desk, panel, finished, qtbot):
    desk.play("add Wolf rank=elite arrives=2", "add Hag arrives=call")
    qtbot.waitUntil(lambda: len(panel.run.setup.fighters) == 4)
    finished(panel)
    assert "Wolf" in falls(panel) and "normal 3–5" in panel.foot.text() and "brings them in: Hag" in panel.foot.text()


def test_show_one_tells_a_typical_fight_and_a_typical_defeat(desk, panel, finished, qtbot):
    desk.play(f'set Oni name="{ODD}" courage=3')
    qtbot.waitUntil(lambda: panel.run.setup.fighters[1].name == ODD)
    finished(panel)
    page = panel.example
    for button, result in (("Show one", "The party wins"), ("Typical defeat", "The party loses")):
        desk.press(panel, button)
        qtbot.waitUntil(lambda result=result: page.result.text().startswith(result), timeout=60_000)
        qtbot.waitUntil(lambda: page.log.blockCount() == len(page.telling.entries))
        assert page.log.isVisible() and ODD in page.log.toPlainText()
    assert "Down: Aoi." in page.result.text()


@pytest.fixture
def tuning(desk, panel):
    """The Tune page, begun on a fight that the party wins far less often than is asked."""
    desk.play("set Oni wounds=6 courage=3")
    desk.press(panel, "Tune")
    desk.type("90", into=panel.tune.target)
    desk.keys("Return")
    return panel.tune


def test_a_proposal_is_applied_as_one_step_and_undo_lets_another_be_tried(desk, panel, tuning, qtbot):
    qtbot.waitUntil(lambda: not tuning.is_busy, timeout=80_000)
    card, before = tuning.cards[0], set_up(desk.session.campaign.state)
    assert tuning.tuning.is_reached and [name for name, _ in card.risks.risks] == ["Aoi"]
    desk.click(card.apply)
    assert set_up(desk.session.campaign.state) == card.proposal.forecast.setup != before
    assert tuning.verdict.text().startswith("Applied") and not card.apply.isEnabled()
    desk.from_menu("undo")
    assert set_up(desk.session.campaign.state) == before
    qtbot.waitUntil(card.apply.isEnabled)


def test_a_proposal_keeps_its_card_and_is_not_swapped_under_the_pointer(desk, tuning, qtbot):
    qtbot.waitUntil(lambda: not tuning.is_busy, timeout=80_000)
    found = tuning.tuning
    first = tuning.cards[0].proposal
    shown = [card.proposal for card in tuning.cards]

    def report(proposals):
        tuning.tuning = replace(found, proposals=proposals)
        tuning.follow()
        return [card.proposal for card in tuning.cards]

    assert report(found.proposals[::-1]) == shown
    other = replace(first, edits=("Something else",))
    desk.point_at(tuning.cards[0].apply)
    assert report([other if each is first else each for each in found.proposals])[0] is first
    desk.point_at(tuning.go)
    assert first not in [card.proposal for card in tuning.cards]


def test_an_edit_stops_tuning_and_its_proposals_can_no_longer_be_applied(desk, panel, tuning, qtbot):
    qtbot.waitUntil(tuning.cards[0].isVisible, timeout=60_000)
    desk.play("add Imp")
    step = desk.session.campaign.file.step
    desk.click(tuning.cards[0].apply)
    assert desk.session.campaign.file.step == step and not tuning.is_busy
    assert "has changed" in tuning.verdict.text() and not tuning.cards[0].apply.isEnabled()


@pytest.mark.parametrize("meanwhile", ["wound Oni 4", "transform Oni"])
def test_a_proposal_from_set_up_is_not_applied_once_the_fight_has_moved_on(desk, panel, qtbot, monkeypatch, meanwhile):
    desk.play("set Oni wounds=6", "add Dragon wounds=5 form-of=Oni", "start")
    words = "Oni: Wounds 6 → 3"
    state = desk.session.campaign.state
    edits = tuple(edit for edit in possible_edits(state, afresh=True) if edit.words == words)
    measured = Forecast(set_up(edited(state, edits), afresh=True), 1, Tally(fights=9, wins=7), progress=1)
    proposal = Proposal(title="Numbers", edits=(words,), command=as_one(edits), forecast=measured)
    found = Tuning(target=0.75, is_reached=True, proposals=[proposal], fights=9, progress=1)
    monkeypatch.setattr(Tuner, "run", lambda *_: [found])
    desk.press(panel, "From set-up")
    desk.press(panel, "Tune")
    desk.press(panel, "Find edits")
    qtbot.waitUntil(lambda: not panel.tune.is_busy)
    desk.play(meanwhile)
    before = desk.play("show")["units"]
    desk.click(panel.tune.cards[0].apply)
    assert desk.play("show")["units"] == before
    assert "has changed" in panel.tune.verdict.text()


def test_tuning_can_be_cancelled_and_the_forecast_then_goes_on(desk, panel, tuning, finished, qtbot):
    assert tuning.progress.isVisible() and not panel.progress.isVisible()
    desk.click(tuning.stop)
    assert not tuning.progress.isVisible()
    qtbot.waitUntil(lambda: not tuning.job.is_alive(), timeout=30_000)
    qtbot.waitUntil(lambda: panel.shown is not None and panel.shown.progress == 1, timeout=60_000)


def test_a_typed_tune_opens_the_page_and_closing_the_window_stops_it(desk, panel):
    desk.type("tune win=0.6 seed=5\n", into=desk.window.command_bar.line)
    job = panel.tune.job
    assert panel.tune.isVisible() and (panel.tune.target.value(), panel.seed.value()) == (60, 5)
    desk.from_menu("quit")
    assert job.stop.is_set()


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
