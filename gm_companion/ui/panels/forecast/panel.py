"""The Forecast panel: how the open encounter is likely to go."""

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QLabel, QStackedWidget, QToolButton, QWidget
from shiboken6 import isValid

from gm_companion.campaign import Update
from gm_companion.forecast import Forecast, Setup, Workers, new_seed, set_up
from gm_companion.forecast.reply import Shown
from gm_companion.forecast.words import findings
from gm_companion.model import limits
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.panel import Panel, touches, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.forecast.example import ExamplePage
from gm_companion.ui.panels.forecast.figures import Falls, Figures, Headline, round_bars
from gm_companion.ui.panels.forecast.run import POLL, Progress, Run, dismiss
from gm_companion.ui.panels.forecast.tune import TunePage
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.chart import BarChart
from gm_companion.ui.widgets.controls import Stepper, button, column, row, scrolling, toggle_button, tool_button
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

FIGHTS = 2000
_CROWD = 30  # units, past which fewer fights are played
_PAUSE = 250  # ms from an edit until a forecast begins
_IDLE = 30_000  # ms from the end of a run until the worker processes are ended
_NAMES_IN_THE_FOOT = 4


def usual_fights(units: int) -> int:
    """A fight's cost grows with the square of its units."""
    return max(10, min(FIGHTS, FIGHTS * _CROWD**2 // units**2))


def _page(name: str, body: QWidget) -> QWidget:
    area = scrolling(body)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the arrows can scroll it
    area.setAccessibleName(name)
    return area


class _Question(Struct, frozen=True, kw_only=True):
    """One forecast is compared with the one before only if they have this in common."""

    encounter: int
    afresh: bool
    seed: int


class _Seed(Stepper):
    def textFromValue(self, value: int) -> str:
        return str(value)


class ForecastPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.workers = Workers(polite=True)
        self.run: Run | None = None
        self.shown: Forecast | None = None
        self.before: Forecast | None = None  # what the change is measured from
        self._complete: Forecast | None = None  # the last forecast that ran to its end
        self._progress_words = ""
        self._question: _Question | None = None
        self._fights_asked = 0  # by a typed line, for the next run only
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(lambda: self._follow())
        self._polling = QTimer(self, interval=POLL)
        self._polling.timeout.connect(self._poll)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE)
        self._idle.timeout.connect(self._dismiss_workers)

        results = self._results()
        self.stated = self._tactics_stated()
        self.tune = TunePage(session, is_afresh=self.afresh.isChecked, seed=self.seed.value)
        self.tune.began.connect(self._make_way_for_tuning)
        self.tune.ended.connect(self._resume)
        self.example = ExamplePage(session)
        self.pages = QStackedWidget()
        self._tabs = QButtonGroup(self)
        self.odds_tab = self._add_page("Odds", "How the fight is likely to go", _page("The forecast", results))
        self.tune_tab = self._add_page("Tune", "Find edits that give the odds you want", _page("Tuning", self.tune))
        self.example_tab = self._add_page("Show one", "One of these fights, as a log", self.example)
        self.tactics = self._add_page("Tactics", "How units are played", _page("The tactics", self.stated))
        self.odds_tab.setChecked(True)
        self.progress = Progress("Progress")
        column(self._top_row(), self.progress, self.pages, on=self, spacing=1).setContentsMargins(8, 4, 4, 2)
        self.setFocusProxy(self.odds_tab)
        self._tabs.idToggled.connect(lambda: self._turn_page())

    def _add_page(self, title: str, about: str, page: QWidget) -> QToolButton:
        tab = toggle_button(title)
        tab.setToolTip(tip(about))
        self._tabs.addButton(tab, self.pages.addWidget(page))
        return tab

    def _results(self) -> QWidget:
        self.headline = Headline()
        self.chart = BarChart("Rounds taken")
        self.falls = Falls(self.session)
        self.foot = label(role="dim", wrap=True)
        self.figures = Figures(self.headline, self.falls, self.chart, self.foot)
        self.hint = label(role="dim", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.answer = QStackedWidget()
        self.answer.addWidget(self.hint)
        self.answer.addWidget(self.figures)
        self._choices = Reflowing()
        column(Wrapping(self._origins(), self._seed_choice()), on=self._choices)
        results = QWidget()
        column(self.answer, self._choices, on=results, spacing=2).setStretchFactor(self.answer, 1)
        return results

    def _tactics_stated(self) -> QLabel:
        game = self.session.game
        lines = game.playout_assumes
        stated = label("\n".join(f"•  {line}" for line in lines), wrap=True)
        stated.setAlignment(Qt.AlignmentFlag.AlignTop)
        return stated

    def _origins(self) -> QWidget:
        self.now = toggle_button("From now")
        self.afresh = toggle_button("From set-up")
        self.now.setToolTip(tip("As things stand: wounds, conditions, and whose turn it is"))
        self.afresh.setToolTip(tip("From round 1 with everyone unhurt, each where it now stands"))
        self.now.setChecked(True)
        origins = QButtonGroup(self)
        origins.addButton(self.now)
        origins.addButton(self.afresh)
        self.afresh.toggled.connect(lambda: self._follow())
        made = QWidget()
        row(self.now, self.afresh, None, on=made, spacing=4)
        return made

    def _seed_choice(self) -> QWidget:
        self.seed = _Seed("Seed", -limits.NUMBER, limits.NUMBER, new_seed())
        self.seed.setToolTip(tip("The same seed rolls the same dice, so a forecast can be repeated"))
        self.seed.setKeyboardTracking(False)
        self.seed.valueChanged.connect(lambda: self._pause.start())
        made = QWidget()
        row(None, label("Seed", "dim"), self.seed, tool_button("New seed", self._reseed), on=made)
        return made

    def _top_row(self) -> QHBoxLayout:
        self.status = Elided("dim")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.go = button("Cancel", self._cancel_or_run)
        made = row(*self._tabs.buttons(), None, self.status, self.go, spacing=4)
        made.setStretchFactor(self.status, 100)
        return made

    def refresh(self, update: Update | None) -> None:
        if update is None:
            self.go.setMinimumWidth(theme.now.font().width("Run again") + 26)
            self.figures.fit_text_size()
            self._choices.reflow()
            self.tune.restyle()
            self.example.restyle()
            self._follow()
            self.show_selection()
        elif touches_fight(update) or touches(update, "table", "template"):
            self._pause.start()

    def show_selection(self) -> None:
        if self.shown:
            self.falls.show_forecast(self.shown, self._baseline(self.shown))

    def ask(self, fights: int, seed: int | None, shown: Shown | None) -> None:
        """Answers a typed `forecast`, which would hold up the window if it ran as other lines do."""
        self._fights_asked = fights
        self._take_typed(seed)
        self.odds_tab.setChecked(True)
        self._follow(again=True)
        if shown:
            self.example.choose(defeat=shown == "defeat")
            self.example_tab.setChecked(True)

    def ask_to_tune(self, target: float, seed: int | None) -> None:
        self._take_typed(seed)
        self.tune_tab.setChecked(True)
        self.tune.begin(target)

    def _take_typed(self, seed: int | None) -> None:
        if seed is not None:
            self.seed.setValue(seed)
        self.now.setChecked(True)

    def showEvent(self, event: QShowEvent) -> None:
        if self.run is None:
            self._pause.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.put_away()
        window = self.session.host.window()  # a floating panel is hidden as that is being deleted
        if not (isValid(window) and window.isVisible()):  # behind a tab, the GM is still waiting for the proposals
            self.tune.cancel()

    def _interrupt(self) -> None:
        """A forecast that this cuts short is begun again afterwards."""
        if self._polling.isActive():
            self._halt()
            self.run = None

    def _make_way_for_tuning(self) -> None:
        self._interrupt()
        if self.run is None:
            self._say("The forecast goes on when Tune has finished.")

    def _resume(self) -> None:
        if not self.visibleRegion().isEmpty():
            self._pause.start()

    def put_away(self) -> bool:
        busy = self._pause.isActive() or self._polling.isActive()
        self._pause.stop()
        self._interrupt()
        self._dismiss_workers()
        return busy or self.run is None

    def _dismiss_workers(self) -> None:
        self._idle.stop()
        dismiss(self.workers)

    def _cancel_or_run(self) -> None:
        if self.run and self._polling.isActive():
            self._poll()
            self._halt()
            if self.shown is None or self.run.latest is None:  # what is on show would be an older answer
                self._say("Stopped before the first fight had ended.")
        else:
            self._follow(again=True)

    def _reseed(self) -> None:
        self.seed.setValue(new_seed())
        self._follow()

    def _follow(self, *, again: bool = False) -> None:
        """Begins a forecast. Unless it is asked `again`, it leaves alone one that has the same fight and seed."""
        self._pause.stop()
        self.tune.follow()
        try:
            setup = set_up(self.session.campaign.state, afresh=self.afresh.isChecked())
        except Refusal as refusal:
            self._halt()
            self.run = self._complete = None
            self._say(str(refusal))
            self.status.clear()
            self.go.setEnabled(False)
            return
        is_answered = self.run is not None and self.run.setup == setup and self.run.seed == self.seed.value()
        if again or not (is_answered or self.tune.is_busy):
            self._begin(setup)

    def _begin(self, setup: Setup) -> None:
        fights = self._fights_asked or usual_fights(len(setup.fighters))
        self._fights_asked = 0
        self._halt()
        self._idle.stop()
        seed = self.seed.value()
        question = _Question(encounter=self.session.scene.encounter.id, afresh=self.afresh.isChecked(), seed=seed)
        if question != self._question:
            self._question = question
            self._complete = None
        if self.shown is None or self._complete is None:
            self._say("Playing the first fights…")
        self.before = self._complete if self._complete and self._complete.setup != setup else None
        self.run = Run(self.workers, setup, fights, seed)
        self._polling.start()
        self.go.setEnabled(True)
        self.go.setText("Cancel")
        self._show_count(f"0 of {fights:,} fights")
        self.progress.setValue(0)
        self.progress.show()

    def _poll(self) -> None:
        run = self.run
        assert run
        is_over = not run.is_alive()  # asked first, so that the last answer of a run that ends meanwhile is not missed
        latest = run.latest
        if latest:
            self._show_progress(latest, run.fights)
        if is_over or (latest and latest is self._complete):
            self._halt()
        if isinstance(run.error, Refusal):
            self._say(str(run.error))
        elif run.error:
            raise run.error

    def _show_progress(self, latest: Forecast, fights: int) -> None:
        played = latest.tally.fights
        self.progress.show_share(latest.progress)
        self._show_count(f"{played:,} of {fights:,} fights")
        if not played:
            self._say("Playing the first fights, which take a while with so many units…")
        elif played == fights:
            self._complete = latest
            self._show(latest)
        elif self.shown is None or self.shown.tally.fights != played:
            self._show(latest)

    def _halt(self) -> None:
        run = self.run
        if run is None or not self._polling.isActive():
            return
        run.stop.set()
        self._polling.stop()
        self._idle.start()
        self.progress.hide()
        if run.latest is not None and run.latest is self._complete:
            # A run can end just as the GM reaches for Cancel, and that click must not begin another.
            self.go.setText("Done")
            self.go.setEnabled(False)
            self.status.setText(f"{run.fights:,} fights")
        else:
            self.go.setText("Run again")
            self.go.setEnabled(True)
            self.status.setText(f"Stopped at {self._progress_words}")

    def _show_count(self, words: str) -> None:
        self._progress_words = words
        self.status.setText(words)

    def _baseline(self, forecast: Forecast) -> Forecast | None:
        """A change shows once it is known, and not while the figure is still settling."""
        return self.before if forecast is self._complete else None

    def _show(self, forecast: Forecast) -> None:
        self.shown = forecast
        self.headline.show_forecast(forecast, self._baseline(forecast))
        self.chart.show_bars(round_bars(forecast), "No fight was decided.")
        self.show_selection()
        self.foot.setText("  ".join(findings(forecast, _NAMES_IN_THE_FOOT)))
        self.foot.setToolTip(tip(*findings(forecast, limits.UNITS)))
        self._turn_page()

    def _say(self, words: str) -> None:
        self.shown = None
        self.hint.setText(words)
        self._turn_page()

    def _turn_page(self) -> None:
        self.answer.setCurrentWidget(self.figures if self.shown else self.hint)
        self.pages.setCurrentIndex(self._tabs.checkedId())
        for each in (self.status, self.go):
            each.setVisible(not self.tune_tab.isChecked())  # which has its own
        if self.example_tab.isChecked():
            self.example.follow(self.shown, self.hint.text())
