"""The foot of the Count: what is still to come. An encounter with nothing in store has none."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.events.item_list import ItemList
from gm_companion.ui.panels.events.items import items_of
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.text import label

_LEAST_SHARE = 0.3  # of the Count's height, which it may take even from an order that then has to scroll


class Coming(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.list = ItemList(session, "Coming", roomy=False)
        self._title = label("Coming", "heading")
        self._all = tool_button("All events", lambda: session.host.focus_panel("events"))
        heading = row(self._title, None, self._all)
        heading.setContentsMargins(9, 2, 2, 0)
        column(heading, self.list, on=self, spacing=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A rule parts it from the order, whose last row may be cut short."""
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, theme.now.line)

    def refresh(self) -> None:
        self.list.show_items([item for item in items_of(self.session.scene) if not item.is_over])
        self.list.follow_selection()
        self.setVisible(bool(self.list.ids))

    def fit(self, *, room: int, order: int) -> None:
        """It has whole rows of the `room` that the height of the `order` leaves, and scrolls past that."""
        step = self.list.verticalHeader().defaultSectionSize()
        heading = self._all.sizeHint().height() + theme.now.px(2)
        allowed = max(room - order, round(room * _LEAST_SHARE)) - heading
        count = len(self.list.ids)
        shown = max(1, min(count, allowed // step))
        self._title.setText("Coming" if shown >= count else f"Coming ({count})")
        self.list.setMinimumHeight(step)
        self.list.setMaximumHeight(shown * step)
        self.setMaximumHeight(heading + shown * step)
