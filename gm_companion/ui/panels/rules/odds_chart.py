"""The chart of chances that goes with some entries of the reference."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from gm_companion.model.dice.percent import percent
from gm_companion.reference import Book, Chart
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.chart import Bar, BarChart
from gm_companion.ui.widgets.controls import Stepper, column, row
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping


def _bar(name: str, number: int, chance: Fraction, at_best: Fraction | None) -> Bar:
    """`at_best` is the chance with the game's means of bending a roll, such as Fate. What that adds is gold."""
    about = f"{name} ({number}): {percent(chance)}"
    if at_best is None:
        return Bar(label=str(number), value=float(chance), figure=percent(chance), tip=about, caption=name)
    return Bar(
        label=str(number),
        value=float(at_best),
        figure=percent(chance),
        tip=f"{about}, or {percent(at_best)} at best",
        caption=name,
        lit_part=float(at_best - chance),
        lit_figure=percent(at_best),
    )


class OddsChart(Reflowing):
    """The chance against each named number, for the modifier that the GM sets."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._book: Book | None = None
        self.bars = BarChart(chart.legend)
        self.dials: list[Stepper] = []
        controls = []
        for dial in chart.dials:
            stepper = Stepper(dial.name, dial.low, dial.high, value=dial.value)
            stepper.valueChanged.connect(self._draw)
            self.dials.append(stepper)
            control = QWidget()
            row(label(dial.name), stepper, None, on=control)
            controls.append(control)
        self.legend = Elided("dim")
        self.legend.setText(chart.legend)
        column(Wrapping(*controls), self.bars, self.legend, on=self, spacing=1).setStretchFactor(self.bars, 1)

    def show_odds(self, book: Book) -> None:
        self._book = book
        self.setMaximumHeight(theme.now.px(220))
        self.reflow()
        self._draw()

    def _draw(self) -> None:
        assert self._book
        chances = self._book.chances(*(dial.value() for dial in self.dials))
        self.bars.show_bars([_bar(name, number, chance, at_best) for name, number, chance, at_best in chances], top=1)
