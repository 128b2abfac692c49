"""Draws the players' view, sized to be read across a room. It is given that view and nothing else."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.players import PlayersView, SeenUnit
from gm_companion.model.views import Card, Control, Meter
from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.dice import paint_die
from gm_companion.ui.widgets.map_view import Area, MapView

_WIDTH, _HEIGHT = 1000, 562
"""The screen that the lengths here are for. They scale to the real one."""
_TOP, _LEFT, _BOTTOM, _ROW = 58, 268, 150, 44


def _card(index: int, unit: SeenUnit) -> Card:
    none = Meter(None)
    return Card(index, unit.name, unit.side, 0, unit.standing, "", unit.members, none, none, (), portrait=unit.portrait)


class PlayersScreen(QWidget):
    def __init__(self, portraits: paint.Portraits) -> None:
        super().__init__()
        self.view: PlayersView | None = None
        self.map = MapView(portraits)
        self.map.setParent(self)
        self.map.hide()
        self.setAccessibleName("What the players see")

    def _px(self, length: float) -> int:
        return round(length * min(self.width() / _WIDTH, self.height() / _HEIGHT))

    def _font(self, size: float, weight: theme.Weight = "plain") -> theme.Font:
        return theme.now.font(round(self._px(size) * 100 / theme.now.size), weight)

    def show_view(self, view: PlayersView | None) -> None:
        """None blanks it."""
        if view != self.view:
            self.view = view
            self._show_map()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_map()

    def _show_map(self) -> None:
        view, px = self.view, self._px
        self.map.setVisible(bool(view and view.zones))
        if not view:
            return
        ids = {zone.name: id for id, zone in enumerate(view.zones, 1)}
        present: dict[str | None, list[Card]] = {}
        for index, unit in enumerate(view.units):
            present.setdefault(unit.zone, []).append(_card(index, unit))
        afflicted = frozenset(index for index, unit in enumerate(view.units) if unit.conditions)
        areas = [
            Area(
                ids[zone.name],
                zone.name,
                " · ".join(filter(None, (zone.caption, *zone.conditions))),
                zone.x,
                zone.y,
                tuple(ids[link] for link in zone.links),
                Control(**zone.control) if zone.control else None,
                tuple(sorted(present.get(zone.name, ()), key=lambda card: (not card.standing, card.side))),
                {} if view.acting is None else {view.acting: "acting"},
                afflicted,
            )
            for zone in view.zones
        ]
        self.map.setGeometry(px(_LEFT), px(_TOP), self.width() - px(_LEFT + 8), self.height() - px(_TOP + _BOTTOM))
        self.map.show_areas(areas)
        self.map.zoom_to_fit(px(1050) / 10 / theme.now.size)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, px, colours = self.view, self._px, theme.now
        with paint.smooth(self) as painter:
            painter.fillRect(self.rect(), colours.panel if view else Qt.GlobalColor.black)
            if view is None:
                return
            painter.fillRect(0, 0, self.width(), px(_TOP - 6), colours.desk)
            head = QRect(px(16), 0, self.width() - px(32), px(_TOP - 6))
            paint.text(
                painter, head, f"Round {view.round}" if view.round else view.game, self._font(26, "serif"), colours.text
            )
            head.setLeft(px(_LEFT + 8))
            words = "The Lull" if view.phase == "lull" else f"{view.active} acts" if view.active else ""
            paint.text(painter, head, words, self._font(30, "serif"), colours.gold)
            self._paint_order(painter, view)
            top = self.height() - px(_BOTTOM) if view.zones else px(_TOP + 20)
            left = px(_LEFT + 8) if view.phase else px(40)
            self._paint_roll(painter, view, QRect(left, top + px(8), px(280), px(_BOTTOM - 16)))
            self._paint_log(
                painter,
                view,
                QRect(left + px(296), top + px(4), self.width() - left - px(310), self.height() - top - px(12)),
            )

    def _paint_order(self, painter: QPainter, view: PlayersView) -> None:
        px, colours = self._px, theme.now
        rest = sorted(
            set(range(len(view.units))) - set(view.order), key=lambda index: (not view.units[index].standing, index)
        )
        listed = [*view.order, *rest]
        top = px(_TOP)
        for place, index in enumerate(listed):
            unit, acting = view.units[index], index == view.acting
            rect = QRect(px(6), top, px(_LEFT - 10), px(_ROW - 2 + 16 * bool(unit.conditions)))
            top = rect.bottom() + px(2)
            if top > self.height() - px(24) * (place < len(listed) - 1):
                paint.text(
                    painter,
                    QRect(px(52), rect.y(), px(200), px(22)),
                    f"and {len(listed) - place} more",
                    self._font(15),
                    colours.dim,
                )
                return
            if acting:
                paint.box(painter, rect, theme.mix(colours.panel, colours.gold_fill, 0.18), colours.gold_fill, px(6), 2)
            disc = QRect(rect.x() + px(4), rect.y() + px(3), px(36), px(36))
            paint.token(painter, disc, _card(index, unit), self.map.portraits, "acting" if acting else "")
            line = QRect(rect.x() + px(46), rect.y() + px(1), rect.width() - px(52), px(23))
            if unit.place is not None and unit.standing:
                paint.text(
                    painter,
                    line,
                    str(unit.place),
                    self._font(20, "serif"),
                    colours.gold if acting else colours.text,
                    paint.RIGHT,
                )
            name = f"{unit.name} ×{unit.members}" if unit.members else unit.name
            paint.text(
                painter,
                line.adjusted(0, 0, -px(30), 0),
                name,
                self._font(17, "bold"),
                colours.text if unit.standing else colours.dim,
            )
            facts = [
                f"{label} {fact}" if fact[-1:].isdigit() or label.isupper() else fact
                for label, fact in unit.facts.items()
            ]
            line.setRect(line.x(), line.bottom(), line.width(), px(17))
            paint.text(painter, line, " · ".join(facts), self._font(12.5), colours.dim)
            line.moveTop(line.bottom() - px(1))
            paint.text(painter, line, " · ".join(unit.conditions), self._font(12.5), colours.gold)

    def _paint_roll(self, painter: QPainter, view: PlayersView, rect: QRect) -> None:
        px, colours, roll = self._px, theme.now, view.last_roll
        if roll is None:
            return
        paint.box(painter, rect, colours.raised, colours.line, px(9))
        inner = rect.adjusted(px(12), px(6), -px(12), -px(6))
        paint.text(
            painter,
            QRect(inner.x(), inner.y(), inner.width(), px(22)),
            roll.text,
            self._font(14 if len(roll.text) < 36 else 11),
            colours.text,
        )
        left, tone = inner.x(), colours.of_tone(roll.tone)
        faces = roll.faces if len(roll.faces) <= 2 else ()
        for face in faces:
            paint_die(
                painter,
                QRect(left, inner.y() + px(26), px(62), px(65)),
                str(face),
                double=faces == (face, face) and not roll.free,
                any_die=roll.free,
            )
            left += px(68)
        if roll.total is not None:
            figure = QRect(left + px(6), inner.y() + px(26), inner.right() - left, px(65))
            paint.text(painter, figure, str(roll.total), self._font(46, "serif"), tone)
        verdict = roll.verdict[:1].upper() + roll.verdict[1:]
        paint.text(
            painter,
            QRect(inner.x(), inner.bottom() - px(28), inner.width(), px(28)),
            verdict,
            self._font(20, "serif"),
            tone,
        )

    def _paint_log(self, painter: QPainter, view: PlayersView, rect: QRect) -> None:
        colours, step = theme.now, max(1, self._px(22))
        lines = []
        for line in view.log[-(rect.height() // step or 1) :]:
            colour = colours.of_tone(line.tone)
            lines += [
                (line.text, colours.text if line.rolls else colour, 15),
                *((f"\u2003{roll}", colours.dim, 13) for roll in line.rolls),
            ]
        for place, (words, colour, size) in enumerate(lines[-(rect.height() // step or 1) :]):
            paint.text(
                painter, QRect(rect.x(), rect.y() + place * step, rect.width(), step), words, self._font(size), colour
            )
