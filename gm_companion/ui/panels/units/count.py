"""The order of the fight: who acts, who is next, and where each stands on the track."""

from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication

from gm_companion.campaign import Update
from gm_companion.model.views import Card
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.events import unfolds
from gm_companion.ui.panels.sheet.counters import PartyCounters
from gm_companion.ui.panels.units.unit_list import UnitList
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import column

if TYPE_CHECKING:
    from gm_companion.ui.panels.events.coming import Coming

_ROW_HEIGHT = 40
_MOST_STEPS = 24
_LEAST_CAPTION = 30


class Place(Struct, frozen=True, kw_only=True):
    card: Card
    acting: bool
    next: bool
    in_order: bool
    selected: bool
    target: bool
    known_as: str  # the players' name for it, if that is not the GM's
    steps: int  # the length of the track that all share
    widest: str  # the longest of the figures, for which all leave room


def _marks(row: Place) -> list[str]:
    marks = {"target": row.target, "hidden": row.card.hidden, "acting": row.acting, "next": row.next}
    return [mark for mark, applies in marks.items() if applies]


def _ring(row: Place) -> paint.Ring:
    if row.acting:
        return "acting"
    return "target" if row.target else ""


def _caption(card: Card) -> str:
    if card.standing:
        return card.caption
    return card.conditions[0] if card.conditions else "Out"


def _quoted(name: str) -> str:
    return f"“{name[:60]}”"


class CountList(UnitList[Place]):
    empty = "Nobody is here yet. Add units in the Roster, or drag them from the Library."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Order", ["Unit"])
        self._shows_actor = False
        self.horizontalHeader().hide()

    def card_of(self, row: Place) -> Card:
        return row.card

    def scroll_to_selected(self) -> None:
        super().scroll_to_selected()
        self._shows_actor = False

    def scroll_to_actor(self) -> None:
        """Whoever acts heads the list. They stay in sight until the GM selects someone."""
        self.scrollToTop()
        self._shows_actor = True

    def scroll_after_resizing(self) -> None:
        if not self._shows_actor:
            super().scroll_after_resizing()

    def cell_text(self, row: Place, column: int, *, editing: bool) -> str:
        place = f"{self.session.game.place_word} {row.card.place.value}" if row.in_order else ""
        seen_as = f"seen as {row.known_as}" if row.known_as else ""
        return ", ".join(filter(None, (row.card.name, seen_as, row.card.side, *_marks(row), place)))

    def paint_row(self, painter: QPainter, rect: QRect, row: Place, number: int) -> None:
        colours = theme.now
        px = theme.now.px
        card = row.card
        acting = row.acting
        self.paint_background(painter, rect, acting=acting, selected=row.selected)
        disc = QRect(px(8), rect.y() + (rect.height() - px(32)) // 2, px(32), px(32))
        paint.token(painter, disc, card, self.session.portrait, _ring(row))
        figures = colours.font(17, "serif")
        left = px(46)
        right = rect.right() - px(12) - max(px(20), figures.width(row.widest))
        line = QRect(left, rect.y() + px(3), right - left, px(19))
        under = QRect(left, rect.y() + px(21), right - left, px(15))
        name_font = colours.font(13, "bold" if acting else "plain")
        self._paint_marks(painter, row, line, under, name_font.width(card.name[:60]))
        live = row.in_order and card.place.value != 0
        ink = colours.text if live else colours.dim
        paint.text(painter, line, card.name, name_font, ink)
        self._paint_second_line(painter, row, under, full_width=right - left)
        if row.in_order and card.place.value is not None:
            figure = QRect(right, rect.y(), rect.right() - right - px(8), rect.height())
            paint.text(
                painter, figure, str(card.place.value), figures, colours.gold if acting else ink, align=paint.RIGHT
            )

    def _paint_second_line(self, painter: QPainter, row: Place, rect: QRect, *, full_width: int) -> None:
        """`rect` is what the marks have left of it."""
        px = theme.now.px
        has_track = row.in_order and row.card.place.most is not None
        shows_known_name = bool(row.known_as) and row.card.standing
        if shows_known_name:
            self._paint_known_name(painter, rect, row.known_as)
        elif not has_track and rect.width() >= px(_LEAST_CAPTION):
            paint.text(painter, rect, _caption(row.card), theme.now.font(11), theme.now.dim)
        if not has_track:
            return
        if shows_known_name or rect.width() < full_width:  # it goes beneath the words, so that all keep one scale
            self._paint_track(painter, QRect(rect.x(), rect.bottom() + 1, full_width, px(2)), row)
        else:
            self._paint_track(painter, rect.adjusted(0, px(4), 0, -px(4)), row)

    def _paint_marks(self, painter: QPainter, row: Place, line: QRect, under: QRect, name_width: int) -> None:
        """None is ever left out. They take their room from `line` if the name can spare it, and else from `under`."""
        marks = _marks(row)
        small = theme.now.font(11, "bold")
        gap = theme.now.px(6)
        if not marks:
            return
        above: list[str] = []
        if name_width + gap + small.width(" · ".join(marks)) <= line.width():
            above, marks = marks, []
        while len(marks) > 1 and small.width(" · ".join(marks)) > under.width():
            above.append(marks.pop(0))
        beside_known_name = under.width() - gap - theme.now.font(11).width(_quoted(row.known_as))
        if row.known_as and not above and small.width(" · ".join(marks)) > beside_known_name:
            above.append(marks.pop(0))
        colour = theme.now.gold if row.acting or row.next else theme.now.dim
        for rect, words in ((line, " · ".join(above)), (under, " · ".join(marks))):
            if words:
                paint.text(painter, rect, words, small, colour, align=paint.RIGHT)
                rect.setWidth(rect.width() - small.width(words) - gap)

    def _paint_known_name(self, painter: QPainter, rect: QRect, name: str) -> None:
        """The GM reads it aloud, so the words before it are dropped and the type shrinks before it is cut."""
        words = f"Seen as {name}"
        if theme.now.font(11).width(words) >= rect.width():
            words = _quoted(name)
        paint.whole_text(painter, rect, words, 11, theme.now.gold)

    def _paint_track(self, painter: QPainter, rect: QRect, row: Place) -> None:
        colours, place = theme.now, row.card.place
        colour = colours.gold_fill if row.acting else colours.of_side(row.card.side)
        left = place.value or 0
        step = rect.width() / row.steps
        rect.setWidth(round(step * max(left, place.most or 0)))
        paint.bar(painter, rect, left * step / max(1, rect.width()), colour)
        if row.steps <= _MOST_STEPS:
            for notch in range(1, max(left, place.most or 0)):
                painter.fillRect(rect.x() + round(notch * step) - 1, rect.y(), 2, rect.height(), colours.panel)


class MovableCountList(CountList):
    """For a game whose order can be rearranged: a row is dragged to its new place."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._carried = 0
        self._start = QPoint()
        self._gap: int | None = None  # the row above which it would land

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start = event.position().toPoint()
        index = self.indexAt(self._start)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not (event.modifiers() or self.session.picking)
        has_place = index.isValid() and self.rows.rows[index.row()].card.place.value is not None
        self._carried = self.unit_at(index) if is_plain and has_place and self.rows.rows[index.row()].in_order else 0
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._carried:
            super().mouseMoveEvent(event)
        elif self._gap is not None or (point - self._start).manhattanLength() >= QApplication.startDragDistance():
            gap = round((point.y() + self.verticalOffset()) / self.verticalHeader().defaultSectionSize())
            self._gap = max(0, min(gap, len(self._in_order())))
            self.scroll_to_row(self._gap)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        unit, gap, order = self._carried, self._gap, self._in_order()
        self._put_down()
        super().mouseReleaseEvent(event)
        if gap is None or unit not in order or unit in order[max(0, gap - 1) : gap + 1]:
            return
        goes_down = gap > order.index(unit)
        other = order[min(gap, len(order)) - 1] if goes_down else order[gap]
        self.session.ui.reorder(self.session, unit, other, after=goes_down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._carried and event.key() == Qt.Key.Key_Escape:
            self._put_down()
        else:
            super().keyPressEvent(event)

    def _in_order(self) -> list[int]:
        return [row.card.id for row in self.rows.rows if row.in_order]

    def _put_down(self) -> None:
        if self._gap is not None:
            self.viewport().update()
        self._carried, self._gap = 0, None

    def paint_over(self, painter: QPainter) -> None:
        if self._gap is not None:
            y = self._gap * self.verticalHeader().defaultSectionSize() - self.verticalOffset()
            painter.fillRect(0, max(0, y - 2), self.viewport().width(), 3, theme.now.gold_fill)


class CountPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = MovableCountList(session) if session.ui.order_is_movable else CountList(session)
        self._acting = 0
        self.setFocusProxy(self.list)
        session.aimed.connect(self.show_selection)
        self.counters = PartyCounters(session, quiet=True)
        self.coming: Coming | None = None  # made when an encounter first has something in store
        self._column = column(self.list, self.counters, on=self, spacing=0)
        self._column.setStretch(0, 1)

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        self.counters.refresh()
        self._show_order()
        if self.coming is None and unfolds(self.session.scene):
            from gm_companion.ui.panels.events.coming import Coming

            self.coming = Coming(self.session)
            self._column.insertWidget(1, self.coming, 1000)  # so that it gets all that it allows itself
        if self.coming:
            self.coming.refresh()
            self._fit_coming()

    def _fit_coming(self) -> None:
        if self.coming:
            room = self.height() - (0 if self.counters.isHidden() else self.counters.sizeHint().height())
            self.coming.fit(room=room, order=len(self.list.rows.rows) * theme.now.px(_ROW_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_coming()

    def _show_order(self) -> None:
        session = self.session
        scene, cards = session.scene, session.cards()
        order = session.game.order(scene)
        acting = scene.encounter.active
        upcoming = session.upcoming()
        widest = max((str(cards[id].place.value or 0) for id in order), key=len, default="")
        steps = max((max(cards[id].place.value or 0, cards[id].place.most or 0) for id in order), default=1) or 1
        known = session.known_as()
        ordered = set(order)
        rest = sorted((id for id in cards if id not in ordered), key=lambda id: not cards[id].standing)
        rows = [
            Place(
                card=cards[id],
                acting=id == acting,
                next=id == upcoming,
                in_order=id in ordered,
                selected=session.is_selected(id),
                target=id == session.target,
                known_as=known.get(id, ""),
                steps=steps,
                widest=widest,
            )
            for id in order + rest
        ]
        self.list.show_rows(rows, theme.now.px(_ROW_HEIGHT))
        if acting != self._acting:
            self._acting = acting
            self.list.scroll_to_actor()

    def show_selection(self) -> None:
        self._show_order()
        if self.coming:
            self.coming.list.follow_selection()

    def term(self) -> str:
        return self.session.game.place_word
