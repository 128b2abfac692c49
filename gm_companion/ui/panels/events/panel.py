"""Lists all that the open encounter has in store, with a button for each thing that can be done to the chosen row."""

from functools import partial

from PySide6.QtWidgets import QToolButton

from gm_companion.campaign import Update
from gm_companion.model.records import PARTY
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.events.deeds import Deed, deeds_for
from gm_companion.ui.panels.events.item_list import ItemList
from gm_companion.ui.panels.events.items import items_of
from gm_companion.ui.widgets.controls import column, tool_button
from gm_companion.ui.widgets.flow import Flow

_EMPTY = "Nothing is in store. Choose + Event above for a wave, a second form, a hazard or a reminder."
_NONE_OPEN = "Open an encounter under Encounters to give it waves, events, clocks and an objective."


class EventsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = ItemList(session, "Events", roomy=True)
        self._deeds: list[Deed] = []
        self._buttons: list[QToolButton] = []
        self._bar = Flow()
        self.list.picked.connect(self._show_deeds)
        self.setFocusProxy(self.list)
        column(self.list, self._bar, on=self, margin=2, spacing=2).setStretch(0, 1)

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        scene, known = self.session.scene, set(self.list.ids)
        self.list.empty = _NONE_OPEN if scene.encounter.id == PARTY else _EMPTY
        self.list.show_items(items_of(scene))
        new = [key for key in self.list.ids if key not in known]
        # Not after a deletion, or the second half of a double click would delete another.
        if len(new) == 1 or (update is None and self.list.ids and not self.list.item):
            self.list.choose((new or self.list.ids)[0])
        self._show_deeds()

    def show_selection(self) -> None:
        self.list.follow_selection()
        self._show_deeds()

    def _show_deeds(self) -> None:
        item = self.list.item
        self._deeds = deeds_for(self.session, item) if item else []
        for place in range(len(self._buttons), len(self._deeds)):
            self._buttons.append(tool_button("", partial(self._do, place)))
            self._bar.add(self._buttons[-1], place)
        for button, deed in zip(self._buttons, self._deeds, strict=False):
            button.setText(deed.text)
            button.setAccessibleName(deed.text)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(self._deeds))
        self._bar.rearrange()

    def _do(self, place: int) -> None:
        self.session.guarded(self._deeds[place].run)
