"""The GM's map: drag a token to move it, or a zone to reshape the field."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from gm_companion.model import conditions
from gm_companion.model.commands.units import Place
from gm_companion.model.commands.zones import STEP, Link, RemoveZone, SetZone
from gm_companion.model.views import Card, Control
from gm_companion.table import Update
from gm_companion.ui import theme
from gm_companion.ui.action import fill
from gm_companion.ui.actions.units import unit_menu
from gm_companion.ui.actions.zones import edit_zone, new_zones
from gm_companion.ui.game_parts import Drop, lazy
from gm_companion.ui.panel import Panel, touches_fight
from gm_companion.ui.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.cards import card_tip
from gm_companion.ui.widgets.controls import column, popup, scrolling
from gm_companion.ui.widgets.map_view import Area, MapView
from gm_companion.ui.widgets.text import literal, tip

LIBRARY_ENTRY = "application/x-gm-companion-entry"
"""The MIME type of a dragged library entry. Its data is the entry's id."""


class Drag(Struct):
    start: QPoint
    area: int
    card: Card | None  # without one, the zone itself is being dragged
    at: QPoint | None = None  # None until the mouse has really moved
    shift: bool = False
    over: int = 0
    drop: Drop | None = None


class Board(MapView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.portrait)
        self.session = session
        self.drag: Drag | None = None
        self._overlay = QRect()
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Map. The Roster lists the same units.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        card, area = self.card_at(point), self.area_at(point)
        if event.button() == Qt.MouseButton.LeftButton and area:
            self.drag = Drag(point, area, card)
        if card:
            self.session.select(card.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.card_at(point):
            self.session.open_panel("sheet")
        elif area := self.area_at(point):
            edit_zone(self, self.session, area)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, point = self.drag, event.position().toPoint()
        if drag and (drag.at is not None or (point - drag.start).manhattanLength() >= QApplication.startDragDistance()):
            self._drag_to(drag, point, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _drag_to(self, drag: Drag, point: QPoint, shift: bool) -> None:
        over = 0 if (over := self.area_at(point)) == drag.area else over
        if (over, shift) != (drag.over, drag.shift) or drag.at is None:
            drag.drop = self._plan(drag, over, shift)
            for area in filter(None, (over, drag.over)):
                self.update(self.rects[area])
        drag.at, drag.over, drag.shift = point, over, shift
        before, self._overlay = self._overlay, self._overlay_of(drag, point)
        self.update(before)
        self.update(self._overlay)

    def _plan(self, drag: Drag, over: int, shift: bool) -> Drop | None:
        session = self.session
        if not over:
            return None
        area, name = self.areas[drag.area], self.areas[over].name
        if drag.card is None:
            link = Link(area.id, over, linked=over not in session.scene.zones[area.id].links)
            return Drop([f"{'Link to' if link.linked else 'Unlink from'} {name}"], "", partial(session.run, link))
        if not shift and (drop := session.parts.drop(session, drag.card.id, over)):
            return Drop(
                [*drop.lines, *filter(None, [drop.objection]), "Hold Shift to just place it"], drop.objection, drop.run
            )
        return Drop([f"Place in {name}", "No cost, no roll"], "", partial(session.run, Place(drag.card.id, over)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self.drag
        if drag and drag.at is not None:
            self._drag_to(drag, event.position().toPoint(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        self.end_drag()
        if drag and drag.drop:
            self.session.guarded(drag.drop.run)
        elif drag and drag.at is not None and drag.card is None and (spot := self._landing(drag, drag.at)):
            self.session.run(SetZone(drag.area, {"x": str(spot[0]), "y": str(spot[1])}))

    def end_drag(self) -> None:
        if self.drag and self.drag.at is not None:
            self.update()
        self.drag = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end_drag()
        else:
            super().keyPressEvent(event)

    def _landing(self, drag: Drag, point: QPoint) -> tuple[int, int] | None:
        """Where the dragged zone would go, unless that is where it is or on top of another."""
        x, y = self.place_at(self.rects[drag.area].center() + point - drag.start)
        own = self.areas[drag.area]
        return (x, y) if (x, y) != (own.x, own.y) and self._is_free(x, y, own.id) else None

    def _is_free(self, x: int, y: int, but: int = 0) -> bool:
        return all(abs(x - area.x) >= STEP or abs(y - area.y) >= STEP for area in self.areas.values() if area.id != but)

    def _bubble(self, drop: Drop, point: QPoint) -> QRect:
        font, px = theme.now.font(13, "bold"), self.px
        width = min(self.width(), max(map(font.width, drop.lines)) + px(20))
        height = len(drop.lines) * px(19) + px(10)
        top = point.y() - height - px(26)
        return QRect(
            max(0, min(point.x() - width // 2, self.width() - width)),
            top if top > 0 else point.y() + px(26),
            width,
            height,
        )

    def _overlay_of(self, drag: Drag, point: QPoint) -> QRect:
        if drag.card is None:
            return self.rect()
        ghost = QRect(point.x() - self.px(24), point.y() - self.px(24), self.px(48), self.px(48))
        return ghost.united(self._bubble(drag.drop, point)) if drag.drop else ghost

    def paint_over(self, painter: QPainter) -> None:
        drag, colours, px = self.drag, theme.now, self.px
        if not drag or drag.at is None:
            return
        if drag.over:
            paint.box(painter, self.rects[drag.over], None, colours.gold_fill, px(9), 2)
        if drag.card:
            paint.token(
                painter,
                QRect(drag.at - QPoint(px(22), px(22)), drag.at + QPoint(px(21), px(21))),
                drag.card,
                self.portraits,
                "selected",
            )
        elif drag.over:
            painter.setPen(QPen(colours.gold_fill, 2, Qt.PenStyle.DashLine))
            painter.drawLine(self.rects[drag.area].center(), drag.at)
        elif spot := self._landing(drag, drag.at):
            paint.box(painter, self.rect_at(*spot), None, colours.gold_fill, px(9), 2)
        if drop := drag.drop:
            bubble = self._bubble(drop, drag.at)
            paint.box(painter, bubble, colours.desk, colours.enemy if drop.objection else colours.gold_fill)
            for index, words in enumerate(drop.lines):
                line = QRect(bubble.x() + px(8), bubble.y() + px(5) + index * px(19), bubble.width() - px(16), px(19))
                last = index and index == len(drop.lines) - 1
                colour = colours.enemy if words == drop.objection else colours.dim if last else colours.text
                paint.text(painter, line, words, colours.font(13, "plain" if index else "bold"), colour, paint.CENTRE)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        session, area = self.session, self.area_at(event.pos())
        if self.card_at(event.pos()):
            unit_menu(session, self, event.globalPos())
            return
        menu = QMenu(self)
        if area:
            menu.addAction("Rename or Edit…", lambda: edit_zone(self, session, area))
            touching = menu.addMenu("Touches")
            for other in self.areas.values():
                if other.id != area:
                    link = Link(area, other.id, linked=other.id not in session.scene.zones[area].links)
                    entry = touching.addAction(literal(other.name), partial(session.run, link))
                    entry.setCheckable(True)
                    entry.setChecked(not link.linked)
            menu.addAction("Delete", lambda: session.run(RemoveZone(area)))
        else:
            x, y = self.place_at(event.pos())
            place = {"x": str(x), "y": str(y)} if self._is_free(x, y) else None
            fill(menu, session, [(f"Add {name} Here", run) for name, run in new_zones(session, place)])
        popup(menu, event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            card, area = self.card_at(event.pos()), self.area_at(event.pos())
            QToolTip.showText(event.globalPos(), card_tip(self.session, card) if card else self.area_tip(area), self)
            return True
        return super().event(event)

    def area_tip(self, id: int) -> str:
        if not id:
            return ""
        scene, control = self.session.scene, self.areas[id].control
        zone, lines = scene.zones[id], []
        if control:
            for side, name, total in (("ally", "Allies", control.allies), ("enemy", "Enemies", control.enemies)):
                working = scene.game.control_working(scene, id, side)
                lines += [
                    f"{name} {total}",
                    *(f"\u2003{line}" for line in (working if len(working) < 20 else working[-20:])),
                ]
        hazards = [f"{hazard.name}: {hazard.law}" for hazard in zone.conditions]
        lines.append("Touches " + (", ".join(scene.zones[link].name for link in zone.links) or "nothing"))
        how = "Double-click to edit. Drag it to move it, or onto another to link them."
        return tip(zone.name, zone.scent, *lines, *hazards, zone.law, how)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(LIBRARY_ENTRY))

    def dropEvent(self, event: QDropEvent) -> None:
        point, entry = event.position().toPoint(), int(bytes(event.mimeData().data(LIBRARY_ENTRY).data()))
        card = self.card_at(point)
        use = partial(
            lazy("panels.library:use_entry"), self.session, entry, self.area_at(point), card.id if card else 0
        )
        self.session.guarded(use)
        event.acceptProposedAction()


class BoardPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = Board(session)
        self.board.empty = "No map is here. Open an encounter under Encounters, or right-click to add to its map."
        self._control: Mapping[int, Control] = {}
        self.setFocusProxy(self.board)
        session.aimed.connect(self.show_selection)
        column(scrolling(self.board), on=self, margin=2)

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        if update:
            self.board.end_drag()
        self._control = self.session.game.control(self.session.scene)
        self._show(afresh=update is None)

    def show_selection(self) -> None:
        self._show(afresh=False)

    def _show(self, *, afresh: bool) -> None:
        session = self.session
        scene = session.scene
        marks: dict[int, paint.Ring] = {
            session.selected: "selected",
            session.target: "target",
            scene.encounter.active: "acting",
        }
        present: dict[int, list[Card]] = {id: [] for id in scene.zones}
        for card in sorted(session.cards().values(), key=lambda card: (not card.standing, card.side)):
            present.setdefault(card.zone, []).append(card)
        areas = [
            Area(
                id,
                zone.name,
                " · ".join(filter(None, (scene.game.zone_caption(zone), *map(conditions.label, zone.conditions)))),
                zone.x,
                zone.y,
                zone.links,
                self._control.get(id),
                tuple(present[id]),
                {card.id: marks[card.id] for card in present[id] if card.id in marks},
                frozenset(card.id for card in present[id] if conditions.borne(scene, scene.units[card.id])),
            )
            for id, zone in scene.zones.items()
        ]
        self.board.show_areas(areas, afresh=afresh)
        self._fit()

    def _fit(self) -> None:
        """Where larger text would make the map scroll, the map keeps its usual size."""
        board, before = self.board, self.board.zoom
        board.zoom = 1.0
        if theme.now.size > 100 and board.least_size().expandedTo(self.size()) != self.size():
            board.zoom = 100 / theme.now.size
        board.setMinimumSize(board.least_size())
        if board.zoom != before:
            board.show_areas(list(board.areas.values()), afresh=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def term(self) -> str:
        return self.session.game.zone_word
