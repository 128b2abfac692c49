"""The Forecast panel: how the open encounter is likely to go."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QProgressBar, QStackedWidget, QWidget

from gm_companion.campaign import Update
from gm_companion.forecast import Forecast, Workers, new_seed, set_up
from gm_companion.model import limits
from gm_companion.model.names import listing
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.forecast.figures import Falls, Figures, Headline, round_bars
from gm_companion.ui.panels.forecast.run import Run, dismiss
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.chart import BarChart
from gm_companion.ui.widgets.controls import Stepper, button, column, row, scrolling, tool_button
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.text import label, tip

FIGHTS = 2000
_CROWD = 30  # units, past which fewer fights are played
_PAUSE, _TICK, _IDLE = 250, 60, 30_000  # ms: after an edit, between looks at a run, before the workers go
_IN_SHORT = "Simple tactics: no d100 rows, stances, fleeing or text-only abilities."


def usual_fights(units: int) -> int:
    """A fight's cost grows with the square of its units."""
    return max(10, min(FIGHTS, FIGHTS * _CROWD**2 // units**2))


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
        self._whole: Forecast | None = None  # the last that ran to its end
        self._question: object = None  # forecasts are compared only while this stays the same
        self._fights = 0
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._follow)
        self._tick = QTimer(self, interval=_TICK)
        self._tick.timeout.connect(self._look)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE)
        self._idle.timeout.connect(self._rest)

        self.headline, self.chart, self.falls = Headline(), BarChart("Rounds taken"), Falls(session)
        self.foot = label(_IN_SHORT, "dim", wrap=True)
        self.figures = Figures(self.headline, self.falls, self.chart, self.foot)
        self.hint = label(role="dim", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.answer = QStackedWidget()
        self.answer.addWidget(self.hint)
        self.answer.addWidget(self.figures)
        results = QWidget()
        column(self.answer, self._seed_row(), on=results, spacing=2).setStretch(0, 1)
        self.stated = label(wrap=True)
        stated = (*session.game.playout_assumes, f"Left out: {', '.join(session.game.playout_leaves_out)}.")
        self.stated.setText("\n".join(f"•  {line}" for line in stated))
        self.stated.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.pages = QStackedWidget()
        for name, page in (("The forecast", results), ("The tactics", self.stated)):
            area = scrolling(page)
            area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the arrows can scroll it
            area.setAccessibleName(name)
            self.pages.addWidget(area)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedHeight(4)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the figures would jump as each run begins and ends
        self.progress.setSizePolicy(policy)
        self.progress.hide()
        column(self._top_row(), self.progress, self.pages, on=self, spacing=1).setContentsMargins(8, 4, 4, 2)
        self.setFocusProxy(self.now)

    def _top_row(self) -> QHBoxLayout:
        self.now, self.afresh = tool_button("From now", None), tool_button("From set-up", None)
        self.now.setToolTip(tip("As things stand: Wounds, Energy, conditions, and whose breath it is"))
        self.afresh.setToolTip(tip("From round 1 with everyone unhurt, in the zones where they now stand"))
        self.now.setChecked(True)
        origins = QButtonGroup(self)
        origins.addButton(self.now)
        origins.addButton(self.afresh)
        self.afresh.toggled.connect(self._follow)
        self.tactics = tool_button("Tactics", None, "Tactics, and what is left out")
        self.tactics.toggled.connect(self._turn_page)
        self.go = button("Cancel", self._cancel_or_run)
        return row(self.now, self.afresh, self.tactics, None, self.go, spacing=4)

    def _seed_row(self) -> QHBoxLayout:
        self.status = Elided("dim")
        self.seed = _Seed("Seed", -limits.NUMBER, limits.NUMBER, new_seed())
        self.seed.setToolTip(tip("The same seed rolls the same dice, so a forecast can be repeated"))
        self.seed.setKeyboardTracking(False)
        self.seed.valueChanged.connect(lambda: self._pause.start())
        made = row(self.status, label("Seed", "dim"), self.seed, tool_button("New seed", self._reseed))
        made.setStretchFactor(self.status, 1)
        return made

    def refresh(self, update: Update | None) -> None:
        if update is None:
            self.go.setMinimumWidth(theme.now.font().width("Run again") + 26)
            self.figures.fit_text_size()
            self._follow()
            self.show_selection()
        elif touches_fight(update):
            self._pause.start()

    def show_selection(self) -> None:
        if self.shown:
            self.falls.show_forecast(self.shown, self._baseline(self.shown))

    def ask(self, fights: int, seed: int | None) -> None:
        """Answers the typed line, which must not hold up the window."""
        self._fights = fights
        if seed is not None:
            self.seed.setValue(seed)
        self.now.setChecked(True)
        self.tactics.setChecked(False)
        self._follow(again=True)

    def showEvent(self, event: QShowEvent) -> None:
        if self.run is None:
            self._pause.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.put_away()

    def put_away(self) -> bool:
        busy = self._pause.isActive() or self._tick.isActive()
        self._pause.stop()
        if self._tick.isActive():
            self._halt()
            self.run = None
        self._rest()
        return busy

    def _rest(self) -> None:
        self._idle.stop()
        dismiss(self.workers)

    def _cancel_or_run(self) -> None:
        if self.run and self._tick.isActive():
            self._look()
            self._halt()
            if self.shown is None or self.run.latest is None:  # what is on show would be an older answer
                self._say("Stopped before the first fight had ended.")
        else:
            self._follow(again=True)

    def _reseed(self) -> None:
        self.seed.setValue(new_seed())
        self._follow()

    def _follow(self, *_: object, again: bool = False) -> None:
        """Begins a forecast, unless the last one answers the same question."""
        self._pause.stop()
        afresh, seed, run = self.afresh.isChecked(), self.seed.value(), self.run
        try:
            setup = set_up(self.session.campaign.state, afresh=afresh)
        except Refusal as refusal:
            self._halt()
            self.run = self._whole = None
            self._say(str(refusal))
            self.status.clear()
            self.go.setEnabled(False)
            return
        if run and not again and (run.setup, run.seed) == (setup, seed):
            return
        fights, self._fights = self._fights or usual_fights(len(setup.fighters)), 0
        self._halt()
        self._idle.stop()
        question = (self.session.scene.encounter.id, afresh, seed)
        if question != self._question:
            self._question, self._whole = question, None
        if self.shown is None or self._whole is None:
            self._say("Playing the first fights…")
        self.before = self._whole if self._whole and self._whole.setup != setup else None
        self.run = Run(self.workers, setup, fights, seed)
        self._tick.start()
        self.go.setEnabled(True)
        self.go.setText("Cancel")
        self.status.setText(f"0 of {fights:,} fights")
        self.progress.setValue(0)
        self.progress.show()

    def _look(self) -> None:
        run = self.run
        assert run
        over = not run.is_alive()
        if latest := run.latest:
            self.progress.setValue(round(latest.progress * 1000))
            self.status.setText(f"{latest.tally.fights:,} of {run.fights:,} fights")
            if not latest.tally.fights:
                self._say("Playing the first fights, which take a while with so many units…")
            elif latest.tally.fights == run.fights:
                self._whole = latest
                self._show(latest)
            elif self.shown is None or self.shown.tally.fights != latest.tally.fights:
                self._show(latest)
        if over or (latest and latest is self._whole):
            self._halt()
        if isinstance(run.error, Refusal):
            self._say(str(run.error))
        elif run.error:
            raise run.error

    def _halt(self) -> None:
        run = self.run
        if run is None or not self._tick.isActive():
            return
        run.stop.set()
        self._tick.stop()
        self._idle.start()
        self.progress.hide()
        whole = run.latest is not None and run.latest is self._whole
        # A run can end just as the GM reaches for Cancel, and that click must not begin another.
        self.go.setText("Cancel" if whole else "Run again")
        self.go.setEnabled(not whole)
        self.status.setText(f"{run.fights:,} fights" if whole else f"Stopped at {self.status.text()}")

    def _baseline(self, forecast: Forecast) -> Forecast | None:
        """A change shows once it is known, and not while the figure is still settling."""
        return self.before if forecast is self._whole else None

    def _show(self, forecast: Forecast) -> None:
        self.shown = forecast
        self.headline.show_forecast(forecast, self._baseline(forecast))
        self.chart.show_bars(round_bars(forecast), "No fight was decided.")
        self.show_selection()
        idle = forecast.never_acted
        self.foot.setText(f"Never got to act: {listing(idle, 3)}.  {_IN_SHORT}" if idle else _IN_SHORT)
        self.foot.setToolTip(tip(f"Never got to act: {listing(idle)}." if idle else "", _IN_SHORT))
        self._turn_page()

    def _say(self, words: str) -> None:
        self.shown = None
        self.hint.setText(words)
        self._turn_page()

    def _turn_page(self) -> None:
        self.answer.setCurrentWidget(self.figures if self.shown else self.hint)
        self.pages.setCurrentIndex(int(self.tactics.isChecked()))
