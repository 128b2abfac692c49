"""The Map panel: the open encounter's zones and tokens."""

from collections.abc import Mapping

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent

from gm_companion.campaign import Update
from gm_companion.model import conditions
from gm_companion.model.records import Zone
from gm_companion.model.views import Card, Control
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.seat_memory import SeatMemory
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.map.board import Board
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, scrolling
from gm_companion.ui.widgets.map.areas import Area, if_among
from gm_companion.ui.widgets.map.seating import Seating

_MOST_ZONES = 60  # whose seats are kept for another evening


class BoardPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = Board(session)
        self.board.empty = "No map is here. Open an encounter under Encounters, or right-click to add to its map."
        self._control: Mapping[int, Control] = {}
        self._selected = 0
        self._seats = SeatMemory(session, "board", dict[int, Seating])
        self.board.recall(self._seats.load() or {})
        self._scroller = scrolling(self.board)
        self.setFocusProxy(self.board)
        self.board.went_to.connect(self._scroll_to)
        session.aimed.connect(self._show)
        session.picks_changed.connect(self.board.show_picks)
        self._margins = column(self._scroller, on=self, margin=2).contentsMargins()

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        self.board.end_drag()
        self._control = self.session.game.control(self.session.scene)
        self._show()
        if update is None:  # the theme or the text size may have changed
            self.board.lay_out()

    def show_selection(self) -> None:
        self._show()

    def _show(self) -> None:
        scene = self.session.scene
        present: dict[int, list[Card]] = {}
        waiting = (card for id, card in self.session.waiting_cards().items() if not scene.wings[id].form_of)
        for card in (*self.session.cards().values(), *waiting):
            present.setdefault(card.zone, []).append(card)
        self.board.show_areas([self._area(zone, present.get(id, [])) for id, zone in scene.zones.items()])
        self._fit()
        if self.session.selected != self._selected:
            self._selected = self.session.selected
            self.board.on_zone = self.board.on_unit = 0
        self.board.show_place()

    def _area(self, zone: Zone, cards: list[Card]) -> Area:
        session, scene = self.session, self.session.backstage()
        # "Secret: Cover · Dark" would make Dark look secret too.
        hazards = sorted(zone.conditions, key=lambda hazard: hazard.secret)
        return Area(
            id=zone.id,
            name=zone.name,
            caption=" · ".join(filter(None, (scene.game.zone_caption(zone), *map(conditions.label, hazards)))),
            x=zone.x,
            y=zone.y,
            links=zone.links,
            control=self._control.get(zone.id),
            cards=tuple(cards),
            afflicted=frozenset(card.id for card in cards if conditions.borne(scene, scene.units[card.id])),
            acting=if_among(scene.encounter.active, cards),
            target=if_among(session.target, cards),
            selected=frozenset(card.id for card in cards if session.is_selected(card.id)),
        )

    def _fit(self) -> None:
        """The map grows with the text only as far as it stays whole. It never shrinks below its usual size."""
        room = self.size().shrunkBy(self._margins)
        self.board.zoom_to_fit(room, least=min(1, 100 / theme.now.size), most=1)
        self.board.setMinimumSize(self.board.least_size())

    def _scroll_to(self, rect: QRect) -> None:
        self._scroller.ensureVisible(rect.center().x(), rect.center().y(), rect.width() // 2, rect.height() // 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def flush(self) -> None:
        latest = list(self.board.seats().items())[-_MOST_ZONES:]
        self._seats.save(dict(latest))

    def term(self) -> str:
        return self.session.game.zone_word
