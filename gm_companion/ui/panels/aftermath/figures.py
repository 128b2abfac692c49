"""How the fight went, drawn: its length beside the rulebook's yardsticks, and what each of the party did."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.aftermath.records import Fighter
from gm_companion.model.aftermath.summary import felled_in_words
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip

_HEAD = 18
_ROW = 38
_TOKEN = 28
_MOST_ROUNDS = 12


class RoundPips(QWidget):
    """One pip for each round, on a scale that runs to the longest of the yardsticks."""

    def __init__(self) -> None:
        super().__init__()
        self._rounds = self._scale = 0

    def show_rounds(self, rounds: int, scale: int) -> None:
        self._rounds = min(rounds, _MOST_ROUNDS)
        self._scale = scale
        self.setFixedSize(theme.now.px(12) * max(self._rounds, scale), theme.now.px(14))
        self.setVisible(bool(scale))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        with paint.smooth(self) as painter:
            for index in range(max(self._rounds, self._scale)):
                colour = colours.gold if index < self._scale else colours.enemy
                paint.pip(
                    painter, px(12) * (index + 0.5), self.height() / 2, px(4), colour, filled=index < self._rounds
                )


class PartyFigures(QWidget):
    """A row for each member. The bar under a name is its share of what the best of them dealt."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.party: Sequence[Fighter] = ()
        self._cards: dict[int, Card] = {}
        self._figures = session.game.aftermath.figures
        self.setAccessibleName("What the party did")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_party(self, party: Sequence[Fighter]) -> None:
        self.party = party
        self._cards = self.session.cards()
        words = [self._in_words(fighter) for fighter in party]
        self.setAccessibleDescription(" ".join(words))
        self.setToolTip(tip(*words))
        self.setFixedHeight(theme.now.px(_HEAD) + theme.now.px(_ROW) * len(party))
        self.setVisible(bool(party))
        self.update()

    def _in_words(self, fighter: Fighter) -> str:
        figures = [f"{heading} {getattr(fighter.deeds, name)}" for name, heading in self._figures.items()]
        return f"{fighter.deeds.name}: {', '.join(figures)}. {_felled(fighter)}."

    def _columns(self) -> dict[str, QRect]:
        """Each figure's heading, from the right edge."""
        px = theme.now.px
        widths = {name: max(px(34), theme.now.font(11).width(text) + px(10)) for name, text in self._figures.items()}
        left = self.width() - sum(widths.values())
        columns = {}
        for name, width in widths.items():
            columns[name] = QRect(left, 0, width, px(_HEAD))
            left += width
        return columns

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        columns = self._columns()
        most = max((fighter.deeds.dealt for fighter in self.party), default=0)
        with paint.smooth(self) as painter:
            for name, head in columns.items():
                paint.text(painter, head, self._figures[name], colours.font(11), colours.dim, align=paint.CENTRE)
            for index, fighter in enumerate(self.party):
                line = QRect(0, px(_HEAD) + index * px(_ROW), self.width(), px(_ROW) - px(2))
                if line.intersects(event.rect()):
                    self._paint_row(painter, line, fighter, columns, most)

    def _paint_row(
        self, painter: QPainter, line: QRect, fighter: Fighter, columns: dict[str, QRect], most: int
    ) -> None:
        colours, px = theme.now, theme.now.px
        deeds = fighter.deeds
        paint.box(painter, line, colours.raised, radius=5)
        if card := self._cards.get(fighter.unit):
            disc = QRect(px(4), line.center().y() - px(_TOKEN) // 2, px(_TOKEN), px(_TOKEN))
            paint.token(painter, disc, card, self.session.portrait)
        left = px(_TOKEN + 10)
        top = QRect(left, line.y() + px(1), min(head.x() for head in columns.values()) - left, px(18))
        paint.text(painter, top, deeds.name, colours.font(13, "bold"), colours.text)
        below = QRect(left, top.bottom(), line.width() - left - px(4), px(15))
        paint.text(painter, below, _felled(fighter), colours.font(11), colours.gold if deeds.felled else colours.dim)
        if deeds.dealt:
            painter.fillRect(left, line.bottom() - px(1), below.width() * deeds.dealt // most, px(2), colours.ally)
        for name, head in columns.items():
            number = getattr(deeds, name)
            cell = QRect(head.x(), top.y(), head.width(), top.height())
            font, ink = (colours.font(14, "bold"), colours.text) if number else (colours.font(), colours.dim)
            paint.text(painter, cell, str(number) if number else "–", font, ink, align=paint.CENTRE)


def _felled(fighter: Fighter) -> str:
    felled = felled_in_words(fighter.deeds)
    return f"Felled {', '.join(felled)}" if felled else "Felled nobody"
