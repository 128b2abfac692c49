"""One proposal: its edits, its odds, the risk to each character, and the button that applies it."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRect, QSize, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.forecast.tuning.tuner import Proposal
from gm_companion.forecast.words import in_percent, risks
from gm_companion.ui.panels.forecast.figures import margin_in_points
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import button, column, row
from gm_companion.ui.widgets.text import label, tip

_LEAST_WIDTH = 205
_RISK_HEIGHT = 19
_RISKS_ACROSS = 2
_MOST_RISKS = 12  # the rest are in the tooltip


class _Odds(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = self.chance = self.margin = self.badge = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.now.px(130), theme.now.px(30))

    def show_proposal(self, proposal: Proposal, *, is_best: bool) -> None:
        forecast = proposal.forecast
        self.title = proposal.title
        self.chance = in_percent(forecast.allies_win)
        self.margin = margin_in_points(forecast.margin)
        said = f"The party wins {self.chance} {self.margin} points, over {forecast.tally.fights:,} fresh fights."
        self.badge = "Best" if is_best else ""
        self.setAccessibleName(f"{self.badge} {self.title}. {said}".strip())
        self.setToolTip(tip(said))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme.now, self.height()
        large = colours.font(23, "serif")
        left = large.width(self.chance) + colours.px(6)
        beside = QRect(left, 0, self.width() - left, height // 2)
        with paint.smooth(self) as painter:
            paint.text(painter, self.rect(), self.chance, large, colours.text)
            paint.text(painter, beside, self.title, colours.font(12, "bold"), colours.text)
            below = beside.translated(0, height // 2)
            paint.text(painter, below, self.margin, colours.font(11), colours.dim)
            below.setLeft(left + colours.font(11).width(self.margin) + colours.px(6))
            paint.text(painter, below, self.badge, colours.font(11, "bold"), colours.gold)


class _Risks(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.risks: Sequence[tuple[str, float]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.now.px(130), theme.now.px(_RISK_HEIGHT) * ceil(len(self.risks) / _RISKS_ACROSS))

    def show_risks(self, risks: Sequence[tuple[str, float]]) -> None:
        self.risks = risks[:_MOST_RISKS]
        said = [f"{name} falls in {in_percent(chance)} of the fights." for name, chance in risks]
        self.setAccessibleName(" ".join(said))
        self.setToolTip(tip(*said))
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        font, gap = colours.font(11), px(10)
        step = (self.width() + gap) // _RISKS_ACROSS
        with paint.smooth(self) as painter:
            for place, (name, chance) in enumerate(self.risks):
                down, across = divmod(place, _RISKS_ACROSS)
                cell = QRect(across * step, down * px(_RISK_HEIGHT), step - gap, px(15))
                figure = in_percent(chance)
                paint.text(painter, cell.adjusted(0, 0, -font.width(figure) - 3, 0), name, font, colours.text)
                paint.text(painter, cell, figure, font, colours.text, align=paint.RIGHT)
                paint.bar(painter, QRect(cell.x(), cell.bottom() + 1, cell.width(), px(3)), chance, colours.ally)


class ProposalCard(QWidget):
    left = Signal()  # by the pointer

    def __init__(self, apply: Callable[[Proposal], object]) -> None:
        super().__init__()
        self.proposal: Proposal | None = None
        self.odds = _Odds()
        self.apply = button("Apply", lambda: self.proposal and apply(self.proposal))
        self.edits = label(wrap=True)
        self.risks = _Risks()
        self._body = QWidget()
        caption = label("Chance to fall", "dim")
        column(row(self.odds, self.apply), self.edits, caption, self.risks, None, on=self._body, spacing=1)
        column(self._body, on=self).setContentsMargins(8, 4, 8, 5)
        self.restyle()
        self.hide()

    def restyle(self) -> None:
        self.setMinimumWidth(theme.now.px(_LEAST_WIDTH))
        self.odds.updateGeometry()
        self.risks.updateGeometry()

    @property
    def is_about_to_be_pressed(self) -> bool:
        return self.proposal is not None and self.apply.isEnabled() and (self.underMouse() or self.apply.hasFocus())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def show_proposal(self, proposal: Proposal | None, *, can_apply: bool, is_best: bool) -> None:
        """With none, it is blank."""
        self.proposal = proposal
        self._body.setVisible(proposal is not None)
        self.update()
        if proposal:
            self.odds.show_proposal(proposal, is_best=is_best)
            self.edits.setText("\n".join(proposal.edits) or "No edit is needed.")
            self.risks.show_risks(risks(proposal.forecast))
            self.apply.setVisible(bool(proposal.edits))
            self.apply.setEnabled(can_apply)
            self.apply.setAccessibleName(f"Apply: {proposal.title}")
            self.apply.setToolTip(tip(*proposal.edits))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.proposal:
            with paint.smooth(self) as painter:
                paint.box(painter, self.rect(), None, theme.now.line, radius=5)
