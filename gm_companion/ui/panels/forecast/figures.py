"""How a forecast is drawn: the party's chance, the rounds taken and who falls."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.forecast import Forecast
from gm_companion.forecast.words import exact, in_percent
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.units.unit_list import UnitList
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.chart import Bar, BarChart
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_HEADLINE_HEIGHT = 88
_FEWEST_BARS = 5


def _points(now: float, before: float) -> int:
    """The change as the GM would work it out from the two figures shown."""
    return round_half_up(exact(now) * 100) - round_half_up(exact(before) * 100)


def _arrow(points: int) -> str:
    if points > 0:
        return f"▲ {points}"
    if points < 0:
        return f"▼ {-points}"
    return ""


def margin_in_points(margin: float) -> str:
    """In points, with a decimal unless it would round to 10 or more."""
    decimals = 1 if margin < 0.095 else 0
    return f"± {margin * 100:.{decimals}f}"


def round_bars(forecast: Forecast) -> list[Bar]:
    rounds, fights = forecast.tally.rounds, forecast.tally.fights
    if not rounds:
        return []
    first = min(rounds)
    last = max(*rounds, first + _FEWEST_BARS - 1)
    commonest = max(rounds.values())
    bars = []
    for number in range(first, last + 1):
        count = rounds.get(number, 0)
        bars.append(
            Bar(
                label=str(number),
                value=count,
                figure=in_percent(count / fights) if count else "",
                lit=count == commonest,
                tip=f"{count:,} of {fights:,} fights ended in round {number}",
            )
        )
    return bars


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.chance = self.margin = self.verdict = self.change = self.note = ""
        self._points = 0
        self.setAccessibleName("The party's chance to win")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.now.px(186), theme.now.px(_HEADLINE_HEIGHT))

    sizeHint = minimumSizeHint

    def show_forecast(self, forecast: Forecast, before: Forecast | None) -> None:
        tally = forecast.tally
        self.forecast = forecast
        self.chance = in_percent(forecast.allies_win)
        self.verdict = forecast.verdict
        self.margin = margin_in_points(forecast.margin)
        if before:
            self._points = _points(forecast.allies_win, before.allies_win)
            self.change = f"{_arrow(self._points) or 'No change'} from {in_percent(before.allies_win)}"
        else:
            self._points = 0
            self.change = ""
        self.note = f"{in_percent(forecast.undecided)} undecided" if tally.undecided else ""
        lost = tally.fights - tally.wins - tally.undecided
        said = (
            f"The party won {tally.wins:,} of {tally.fights:,} fights and lost {lost:,}.",
            f"{tally.undecided:,} were cut off as stalemates." if tally.undecided else "",
            f"With these tactics its true chance is {self.chance} {self.margin} points, 19 times in 20.",
        )
        self.setToolTip(tip(*said))
        self.setAccessibleDescription(" ".join(filter(None, (f"{self.verdict}.", *said, self.change))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.forecast:
            return
        colours, px = theme.now, theme.now.px
        width = self.width()
        large = colours.font(34, "serif")
        small = colours.font(12)
        bold = colours.font(12, "bold")
        title = colours.font(17, "serif")
        if title.width(self.verdict) > width:
            title = colours.font(14, "serif")
        top = max(0, (self.height() - px(_HEADLINE_HEIGHT)) // 2)
        with paint.smooth(self) as painter:
            paint.text(painter, QRect(0, top, width, px(22)), self.verdict, title, colours.gold)
            paint.text(painter, QRect(0, top + px(22), width, px(38)), self.chance, large, colours.text)
            left = large.width(self.chance) + px(6)
            beside = QRect(left, top + px(25), width - left, px(17))
            paint.text(painter, beside, "party wins", small, colours.text)
            paint.text(painter, beside.translated(0, px(15)), self.margin, small, colours.dim)
            self._paint_shares(painter, QRect(0, top + px(62), width, px(7)), self.forecast)
            below = QRect(0, top + px(71), width, px(17))
            paint.text(painter, below, self.change, bold, self._colour_of_change())
            below.setLeft(bold.width(self.change) + px(6))
            paint.text(painter, below, self.note, small, colours.dim, align=paint.RIGHT)

    def _colour_of_change(self) -> QColor:
        if not self._points:
            return theme.now.dim
        return theme.now.good if self._points > 0 else theme.now.enemy

    def _paint_shares(self, painter: QPainter, rect: QRect, forecast: Forecast) -> None:
        """One bar of the fights that were won, undecided and lost."""
        colours = theme.now
        won = round(rect.width() * forecast.allies_win)
        undecided = round(rect.width() * forecast.undecided)
        painter.fillRect(rect, colours.enemy)
        painter.fillRect(rect.x(), rect.y(), min(rect.width(), won + undecided), rect.height(), colours.line)
        painter.fillRect(rect.x(), rect.y(), won, rect.height(), colours.ally)


class Fall(Struct, frozen=True, kw_only=True):
    card: Card
    chance: float
    points: int  # the change since the last forecast
    selected: bool


class Falls(UnitList[Fall]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Chance to fall", ("Chance to fall",))
        self.horizontalHeader().hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.now.px(170), theme.now.px(40))

    sizeHint = minimumSizeHint

    def show_forecast(self, forecast: Forecast, before: Forecast | None) -> None:
        cards = self.session.cards() | self.session.waiting_cards()
        rows = []
        earlier = {each.id: before.falls(each) for each in before.setup.fighters} if before else {}
        for each in sorted(forecast.setup.fighters, key=lambda each: (each.side, not each.in_party)):
            if each.standing and each.id in cards:
                chance = forecast.falls(each)
                points = _points(chance, earlier.get(each.id, chance))
                selected = self.session.is_selected(each.id)
                rows.append(Fall(card=cards[each.id], chance=chance, points=points, selected=selected))
        scrolled = self.verticalScrollBar().value()
        self.show_rows(rows, theme.now.px(20))
        # Adding an enemy selects it, which would scroll away from the party that the GM is watching.
        self.verticalScrollBar().setValue(scrolled)

    def card_of(self, row: Fall) -> Card:
        return row.card

    def cell_text(self, row: Fall, column: int, *, editing: bool) -> str:
        change = f", {row.points:+} points since the last forecast" if row.points else ""
        return f"{row.card.name} falls in {in_percent(row.chance)} of the fights{change}"

    def cell_tip(self, row: Fall, column: int) -> str:
        return tip(self.cell_text(row, column, editing=False))

    def paint_row(self, painter: QPainter, rect: QRect, row: Fall, number: int) -> None:
        colours, px = theme.now, theme.now.px
        size = rect.height()
        self.paint_background(painter, rect, acting=False, selected=row.selected)
        paint.token(painter, QRect(px(5), rect.y() + 1, size - 2, size - 2), row.card, self.session.portrait)
        left = size + px(8)
        right = rect.width() - px(78)
        middle = left + (right - left) * 3 // 5
        paint.text(
            painter, QRect(left, rect.y(), middle - left - 4, size), row.card.name, colours.font(12), colours.text
        )
        track = QRect(middle, rect.center().y() - px(2), right - middle, px(5))
        paint.bar(painter, track, row.chance, colours.of_side(row.card.side))
        figure = QRect(right, rect.y(), px(41), size)
        paint.text(painter, figure, in_percent(row.chance), colours.font(12), colours.text, align=paint.RIGHT)
        bad_for_the_party = row.points > 0 if row.card.side == "ally" else row.points < 0
        colour = colours.enemy if bad_for_the_party else colours.good
        paint.text(painter, QRect(right + px(45), rect.y(), px(34), size), _arrow(row.points), colours.font(10), colour)


def _captioned(caption: str, figure: QWidget) -> QWidget:
    made = QWidget()
    column(label(caption, "dim"), figure, on=made, spacing=0).setStretchFactor(figure, 1)
    return made


class Figures(Reflowing):
    """Side by side where there is room. Where there is not, the rounds go underneath."""

    def __init__(self, headline: Headline, falls: Falls, chart: BarChart, foot: QWidget) -> None:
        super().__init__()
        self._chart = chart
        figures = Wrapping(
            headline, _captioned("Chance to fall", falls), _captioned("Ends in round", chart), spacing=12
        )
        column(figures, foot, on=self, spacing=2).setStretch(0, 1)

    def fit_text_size(self) -> None:
        self._chart.setMinimumWidth(theme.now.px(150))
        self.reflow()
