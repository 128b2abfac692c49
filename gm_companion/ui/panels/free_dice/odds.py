"""The exact odds of what is typed in Free dice, worked out off the window's thread."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from math import gcd

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gm_companion.model.dice.expression import COMPARISONS, Expression
from gm_companion.model.dice.odds import distribution
from gm_companion.model.refusal import Refusal
from gm_companion.ui.widgets.chart import Bar, BarChart
from gm_companion.ui.widgets.choices import percent
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.text import label, tip

MOST_BARS = 60
_TICK = 10  # ms
_WORKER = ThreadPoolExecutor(1, "odds")


class Odds(Struct, frozen=True):
    bars: Sequence[Bar] = ()
    summary: str = ""
    chance: str = ""
    about: str = ""
    reason: str = ""  # why there are none


def _closely(chance: Fraction) -> str:
    least = Fraction(1, 10_000)
    if 0 < chance < least or 1 - least < chance < 1:
        return "under 0.01%" if chance < least else "over 99.99%"
    return f"{float(chance) * 100:.2f}".rstrip("0").rstrip(".") + "%"


def _fixed_target(expression: Expression) -> int | None:
    """Against dice, no one total is a success."""
    ways = distribution(Expression("", "", expression.target)).ways if expression.target else ()
    return ways[0][0] if len(ways) == 1 else None


def work_out(expression: Expression) -> Odds:
    """It touches no widget, so it is safe on any thread and after the window has closed."""
    try:
        found, target = distribution(expression), _fixed_target(expression)
    except Refusal as refusal:
        return Odds(reason=str(refusal))
    low, high = found.ways[0][0], found.ways[-1][0]
    stride = gcd(*(total - low for total, _ in found.ways)) or 1  # d6*100 has six totals, not 501
    each = (high - low) // stride // MOST_BARS + 1
    span = each * stride
    counts, passes = ([0] * ((high - low) // span + 1) for _ in range(2))
    for total, count in found.ways:
        counts[(total - low) // span] += count
        if target is not None and COMPARISONS[expression.comparison](total, target):
            passes[(total - low) // span] += count
    bars = []
    for first, count, passing in zip(range(low, high + 1, span), counts, passes, strict=True):
        last, share = min(high, first + span - stride), Fraction(count, found.denominator)
        totals = f"{first:,} to {last:,}" if last > first else f"{first:,}"
        about = f"{totals}: {_closely(share)}"
        figure = percent(share) if count else ""
        bars.append(Bar(f"{first:,}", float(share), figure, tip=about, lit_part=passing / found.denominator))
    mean = f"{float(found.mean):,.2f}".rstrip("0").rstrip(".")
    summary = f"Mean {mean} · {low:,} to {high:,}"
    about = f"Totals run from {low:,} to {high:,}, with a mean of {mean}."
    if expression.repeats > 1:
        summary += " · each roll"
        about += f" These are the odds of each of the {expression.repeats} rolls."
    if each > 1:
        summary += " · grouped"
        about += f" Each bar gathers a run of {span:,}."
    if found.chance is None:
        return Odds(bars, summary, about=about)
    about += f" The chance of success is {_closely(found.chance)}."
    if target is not None:
        about += " Gold marks it."
    return Odds(bars, summary, f"{percent(found.chance)} to succeed", about)


class OddsView(QWidget):
    """A timer collects the worker's answer, so no other thread ever calls into Qt."""

    def __init__(self) -> None:
        super().__init__()
        self.summary, self.chance = label(role="dim"), label(role="heading")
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
        for each, text in ((self.summary, odds.summary), (self.chance, odds.chance)):
            each.setText(text)
            each.setToolTip(tip(odds.about))
