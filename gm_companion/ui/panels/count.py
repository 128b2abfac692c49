"""The order of the fight: who acts, who is next, and where each stands on the track."""

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_companion.model.views import Card
from gm_companion.table import Update
from gm_companion.ui import theme
from gm_companion.ui.panel import Panel, touches_fight
from gm_companion.ui.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.cards import UnitList
from gm_companion.ui.widgets.controls import column

_MOST_STEPS = 24


class Place(Struct, frozen=True):
    card: Card
    mark: str  # "acting", "next" or both
    in_order: bool
    selected: bool
    target: bool
    steps: int  # the length of the track that all share


def _marks(row: Place) -> list[str]:
    marks = {"hidden": row.card.hidden, "target": row.target, row.mark: bool(row.mark)}
    return [mark for mark, applies in marks.items() if applies]


class CountList(UnitList[Place]):
    empty = "Nobody is here yet. Add units in the Roster, or drag them from the Library."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Order", ["Unit"])
        self.horizontalHeader().hide()

    def card_of(self, row: Place) -> Card:
        return row.card

    def cell_text(self, row: Place, column: int, *, editing: bool) -> str:
        place = f"{self.session.game.place_word} {row.card.place.value}" if row.in_order else ""
        return ", ".join(filter(None, (row.card.name, row.card.side, *_marks(row), place)))

    def paint_row(self, painter: QPainter, rect: QRect, row: Place, number: int) -> None:
        colours, px, card = theme.now, theme.now.px, row.card
        acting = row.mark.startswith("acting")
        self.paint_background(painter, rect, acting=acting, selected=row.selected)
        disc = QRect(px(8), rect.y() + (rect.height() - px(32)) // 2, px(32), px(32))
        ring: paint.Ring = "target" if row.target else ""
        paint.token(painter, disc, card, self.session.portrait, "acting" if acting else ring)
        left, right = px(46), rect.right() - px(40)
        marks, small = _marks(row), colours.font(11, "bold")
        line = QRect(left, rect.y() + px(3), right - left, px(19))
        room = line.width() - colours.font(13, "bold").width(card.name[:12])
        while marks and small.width(" · ".join(marks)) > room:  # the token shows the first ones too
            del marks[0]
        mark = " · ".join(marks)
        paint.text(painter, line, mark, small, colours.gold if row.mark else colours.dim, paint.RIGHT)
        line.setWidth(line.width() - small.width(mark) - px(4))
        live = row.in_order and card.place.value != 0
        paint.text(
            painter,
            line,
            card.name,
            colours.font(13, "bold" if acting else "plain"),
            colours.text if live else colours.dim,
        )
        under = QRect(left, rect.y() + px(21), right - left, px(15))
        if row.in_order and card.place.most is not None:
            self._track(painter, under.adjusted(0, px(4), 0, -px(4)), row, acting)
        else:
            words = card.caption if card.standing else card.conditions[0] if card.conditions else "Out"
            paint.text(painter, under, words, colours.font(11), colours.dim)
        if row.in_order and card.place.value is not None:
            figure = QRect(right, rect.y(), px(32), rect.height())
            colour = colours.gold if acting else colours.text if live else colours.dim
            paint.text(painter, figure, str(card.place.value), colours.font(17, "serif"), colour, paint.RIGHT)

    def _track(self, painter: QPainter, rect: QRect, row: Place, acting: bool) -> None:
        colours, place = theme.now, row.card.place
        colour, left = colours.gold_fill if acting else colours.of_side(row.card.side), place.value or 0
        step = rect.width() / row.steps
        rect.setWidth(round(step * max(left, place.most or 0)))
        paint.bar(painter, rect, left * step / max(1, rect.width()), colour)
        if row.steps <= _MOST_STEPS:
            for notch in range(1, max(left, place.most or 0)):
                painter.fillRect(rect.x() + round(notch * step) - 1, rect.y(), 2, rect.height(), colours.panel)


class CountPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = CountList(session)
        self._acting = 0
        self.setFocusProxy(self.list)
        session.aimed.connect(self.show_selection)
        column(self.list, on=self)

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        session = self.session
        scene, cards = session.scene, session.cards()
        order = session.game.order(scene)
        acting = scene.encounter.active
        upcoming = session.upcoming()
        marks = {upcoming: "next", acting: "acting · next" if upcoming == acting else "acting"}
        steps = max((max(cards[id].place.value or 0, cards[id].place.most or 0) for id in order), default=1) or 1
        ordered = set(order)
        rest = sorted((id for id in cards if id not in ordered), key=lambda id: not cards[id].standing)
        rows = [
            Place(cards[id], marks.get(id, ""), id in ordered, id == session.selected, id == session.target, steps)
            for id in order + rest
        ]
        self.list.show_rows(rows, theme.now.px(40))
        if acting != self._acting:
            self._acting = acting
            self.list.scrollToTop()

    def show_selection(self) -> None:
        self.refresh(None)

    def term(self) -> str:
        return self.session.game.place_word
