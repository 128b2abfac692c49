"""The exact odds of what is typed in Free dice, worked out off the window's thread."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from math import gcd

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gm_companion.model.dice.expression import COMPARISONS, Expression
from gm_companion.model.dice.odds import Distribution, distribution
from gm_companion.model.dice.percent import percent
from gm_companion.model.refusal import Refusal
from gm_companion.ui.widgets.chart import Bar, BarChart
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.text import label, tip

MOST_BARS = 60
_TICK = 10  # ms
_WORKER = ThreadPoolExecutor(1, "odds")


class Odds(Struct, frozen=True, kw_only=True):
    bars: Sequence[Bar] = ()
    summary: str = ""
    chance: str = ""
    about: str = ""  # the same at more length, for a tooltip
    reason: str = ""  # why there are none


class _Bins(Struct, frozen=True, kw_only=True):
    """How the totals from `low` to `high` are shared out among at most `MOST_BARS` bars."""

    low: int
    high: int
    stride: int  # from one possible total to the next: d6*100 has six totals, 100 apart
    span: int  # from one bar's first total to the next bar's

    @classmethod
    def of(cls, found: Distribution) -> "_Bins":
        totals = [total for total, _ in found.ways]
        low, high = totals[0], totals[-1]
        stride = gcd(*(total - low for total in totals)) or 1
        totals_per_bar = (high - low) // stride // MOST_BARS + 1
        return cls(low=low, high=high, stride=stride, span=totals_per_bar * stride)


def _without_trailing_zeros(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".")


def _fine_percent(chance: Fraction) -> str:
    least = Fraction(1, 10_000)
    if 0 < chance < least:
        return "under 0.01%"
    if 1 - least < chance < 1:
        return "over 99.99%"
    return _without_trailing_zeros(f"{float(chance) * 100:.2f}") + "%"


def _fixed_target(expression: Expression) -> int | None:
    """The number that the roll is compared with. None if there is none, or if it is rolled too, as in d6>d6."""
    if not expression.target:
        return None
    totals = [total for total, _ in distribution(Expression("", "", expression.target)).ways]
    return totals[0] if len(totals) == 1 else None


def _bars(found: Distribution, bins: _Bins, comparison: str, target: int | None) -> list[Bar]:
    firsts = range(bins.low, bins.high + 1, bins.span)
    ways = [0] * len(firsts)
    successes = [0] * len(firsts)
    for total, count in found.ways:
        number = (total - bins.low) // bins.span
        ways[number] += count
        if target is not None and COMPARISONS[comparison](total, target):
            successes[number] += count
    bars = []
    for first, count, successful in zip(firsts, ways, successes, strict=True):
        last = min(bins.high, first + bins.span - bins.stride)
        totals = f"{first:,} to {last:,}" if last > first else f"{first:,}"
        chance = Fraction(count, found.denominator)
        bars.append(
            Bar(
                label=f"{first:,}",
                value=float(chance),
                figure=percent(chance) if count else "",
                tip=f"{totals}: {_fine_percent(chance)}",
                lit_part=successful / found.denominator,
            )
        )
    return bars


def work_out(expression: Expression) -> Odds:
    """It touches no widget, so it is safe on any thread and after the window has closed."""
    try:
        found = distribution(expression)
        target = _fixed_target(expression)
    except Refusal as refusal:
        return Odds(reason=str(refusal))
    bins = _Bins.of(found)
    bars = _bars(found, bins, expression.comparison, target)
    mean = _without_trailing_zeros(f"{float(found.mean):,.2f}")
    summary = f"Mean {mean} · {bins.low:,} to {bins.high:,}"
    about = f"Totals run from {bins.low:,} to {bins.high:,}, with a mean of {mean}."
    if expression.repeats > 1:
        summary += " · each roll"
        about += f" These are the odds of each of the {expression.repeats} rolls."
    if bins.span > bins.stride:
        summary += " · grouped"
        about += f" Each bar gathers a run of {bins.span:,}."
    if found.chance is None:
        return Odds(bars=bars, summary=summary, about=about)
    about += f" The chance of success is {_fine_percent(found.chance)}."
    if target is not None:
        about += " Gold marks it."
    return Odds(bars=bars, summary=summary, chance=f"{percent(found.chance)} to succeed", about=about)


class OddsView(QWidget):
    """A timer collects the worker's answer, so no other thread ever calls into Qt."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = label(role="dim")
        self.chance = label(role="heading")
        self.summary.setMinimumWidth(1)
        self.chart = BarChart("The chance of each total")
        self._wanted: Expression | None = None
        self._work: Future[Odds] | None = None
        self._timer = QTimer(self, interval=_TICK)
        self._timer.timeout.connect(self._collect)
        column(row(self.summary, None, self.chance), self.chart, on=self, spacing=0)

    @property
    def working(self) -> bool:
        return self._timer.isActive()

    def ask(self, expression: Expression) -> None:
        if self._wanted is None or expression.with_repeats != self._wanted.with_repeats:
            self._drop()
            self._wanted = expression
            self._timer.start()  # the work begins on its first tick, once the keystroke has been painted

    def say(self, reason: str) -> None:
        self._drop()
        self._show(Odds(reason=reason))

    def _drop(self) -> None:
        if self._work:
            self._work.cancel()
        self._wanted = self._work = None
        self._timer.stop()

    def _collect(self) -> None:
        if self._work is None:
            assert self._wanted
            self._work = _WORKER.submit(work_out, self._wanted)
        elif self._work.done():
            self._timer.stop()
            self._show(self._work.result())

    def _show(self, odds: Odds) -> None:
        self.chart.show_bars(odds.bars, odds.reason)
        self.summary.setText(odds.summary)
        self.chance.setText(odds.chance)
        for each in (self.summary, self.chance):
            each.setToolTip(tip(odds.about))
