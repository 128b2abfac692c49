"""A token or a zone that is being carried across the map, by the mouse or by the keyboard."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPen

from gm_companion.model.commands.several import for_each, whom_in_words
from gm_companion.model.commands.units import Place
from gm_companion.model.commands.zones import Link, is_free, move_zone
from gm_companion.model.views import Card
from gm_companion.ui.core.game_ui import Drop
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.map.view import MapView
from gm_companion.ui.widgets.pick_badge import paint_pick_badge

_LINE = 19


class _Line(NamedTuple):
    words: str
    role: Literal["plain", "objection", "footnote"] = "plain"


class Drag:
    def __init__(self, view: MapView, session: Session, start: QPoint, card: Card | None, *, by_keys: bool) -> None:
        """Without a card, the zone at `start` is what is dragged."""
        self.view = view
        self.session = session
        self.start = start
        self.card = card
        self.by_keys = by_keys
        self.area = card.zone if card else view.area_at(start)
        self.at: QPoint | None = None  # None until it has really moved
        self.over = 0  # another zone that it is above
        self.drop: Drop | None = None
        self._placing = False
        self._painted = QRect()

    @property
    def carried(self) -> tuple[int, ...]:
        """Its token's unit, with all who are selected along with it."""
        if self.card is None:
            return ()
        return self.session.selected_here() if self.session.is_selected(self.card.id) else (self.card.id,)

    def _arriving_in(self, area: int) -> list[int]:
        units = self.session.backstage().units
        return [id for id in self.carried if units[id].zone != area]

    def _whom(self, ids: Sequence[int]) -> str:
        scene = self.session.backstage()
        return whom_in_words(scene, [scene.units[id] for id in ids])

    def move_to(self, point: QPoint, *, placing: bool) -> None:
        """`placing` puts a token there with no cost and no roll."""
        view = self.view
        over = view.area_at(point)
        if over == self.area and not self._arriving_in(over):
            over = 0
        if (over, placing) != (self.over, self._placing):
            for area in filter(None, (over, self.over)):
                view.update(view.rects[area])
            self.over = over
            self._placing = placing
            self.drop = self._plan() if over else None
        self.at = point
        view.update(self._painted)
        self._painted = self._extent(point)
        view.update(self._painted)

    def _plan(self) -> Drop:
        session, over = self.session, self.over
        name = self.view.areas[over].name
        if self.card is None:
            link = Link(self.area, over, linked=over not in session.scene.zones[self.area].links)
            verb = "Link to" if link.linked else "Unlink from"
            return Drop(lines=[f"{verb} {name}"], run=partial(session.run, link))
        if len(self.carried) > 1:
            arriving = self._arriving_in(over)
            whom = self._whom(arriving)
            place_all = partial(session.run, for_each(Place(0, over), arriving))
            return Drop(lines=[f"Place {whom} in {name}"], footnote="No cost, no roll", run=place_all)
        if not (self._placing or self.card.id in session.scene.wings) and (
            drop := session.ui.drop(session, self.card.id, over)
        ):
            how = "Shift+Enter just places it" if self.by_keys else "Hold Shift to just place it"
            return replace(drop, footnote=how)
        place = partial(session.run, Place(self.card.id, over))
        return Drop(lines=[f"Place in {name}"], footnote="No cost, no roll", run=place)

    def let_go(self) -> None:
        if self.drop:
            self.session.guarded(self.drop.run)
        elif spot := self._landing():
            self.session.run(move_zone(self.area, *spot))

    def _landing(self) -> tuple[int, int] | None:
        """Where a dragged zone would go, unless that is where it is or on top of another."""
        if self.card or self.at is None or self.by_keys:
            return None
        x, y = self.view.place_at(self.view.rects[self.area].center() + self.at - self.start)
        own = self.view.areas[self.area]
        return (x, y) if (x, y) != (own.x, own.y) and is_free(self.session.scene, x, y, but=own.id) else None

    @property
    def lines(self) -> list[str]:
        """What letting go would do."""
        return [line.words for line in self._bubble_lines()]

    def _bubble_lines(self) -> list[_Line]:
        if self.drop:
            lines = [_Line(words) for words in self.drop.lines]
            if self.drop.objection:
                lines.append(_Line(self.drop.objection, "objection"))
            if self.drop.footnote:
                lines.append(_Line(self.drop.footnote, "footnote"))
            return lines
        if not self.by_keys:
            return []
        word = self.session.game.zone_word
        first = f"Linking {self.view.areas[self.area].name}"
        if self.card:
            first = f"Carrying {self._whom(self.carried)}"
        return [_Line(first), _Line(f"Arrows choose the {word}, then Enter. Esc cancels", "footnote")]

    def _ghost(self, point: QPoint) -> QRect:
        size = self.view.px(44)
        return QRect(point.x() - size // 2, point.y() - size // 2, size, size)

    def _bubble(self, point: QPoint) -> QRect:
        font = theme.now.font(13, "bold")
        px = theme.now.px
        seen = self.view.visibleRegion().boundingRect()
        width = min(seen.width(), max(map(font.width, self.lines)) + px(20))
        height = len(self.lines) * px(_LINE) + px(10)
        gap = self.view.px(26)
        top = point.y() - gap - height
        if top < seen.top():
            top = max(seen.top(), min(point.y() + gap, seen.bottom() - height))
        return QRect(max(seen.left(), min(point.x() - width // 2, seen.right() + 1 - width)), top, width, height)

    def _extent(self, point: QPoint) -> QRect:
        if self.card is None:
            return self.view.rect()
        return self._ghost(point).united(self._bubble(point)) if self.lines else self._ghost(point)

    def paint(self, painter: QPainter) -> None:
        view, colours = self.view, theme.now
        if self.at is None:
            return
        if self.over:
            paint.box(painter, view.rects[self.over], None, colours.gold_fill, radius=view.px(9), width=2)
        if self.card:
            paint.token(painter, self._ghost(self.at), self.card, view.portraits, "selected")
            if len(self.carried) > 1:
                paint_pick_badge(painter, self._ghost(self.at).topLeft(), len(self.carried))
        elif self.over:
            painter.setPen(QPen(colours.gold_fill, 2, Qt.PenStyle.DashLine))
            painter.drawLine(view.rects[self.area].center(), self.at)
        elif spot := self._landing():
            paint.box(painter, view.rect_at(*spot), None, colours.gold_fill, radius=view.px(9), width=2)
        if self.lines:
            self._paint_bubble(painter, self._bubble(self.at))

    def _paint_bubble(self, painter: QPainter, bubble: QRect) -> None:
        colours, px = theme.now, theme.now.px
        inks = {"plain": colours.text, "objection": colours.enemy, "footnote": colours.dim}
        objection = self.drop.objection if self.drop else ""
        paint.box(painter, bubble, colours.desk, colours.enemy if objection else colours.gold_fill)
        for index, (words, role) in enumerate(self._bubble_lines()):
            line = QRect(bubble.x() + px(8), bubble.y() + px(5) + index * px(_LINE), bubble.width() - px(16), px(_LINE))
            weight: theme.Weight = "bold" if index == 0 else "plain"
            paint.whole_text(painter, line, words, 13, inks[role], weight=weight, align=paint.CENTRE)
