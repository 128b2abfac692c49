"""What the players see, for the GM to check."""

from gm_companion.campaign import Update
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.seat_memory import SeatMemory
from gm_companion.ui.core.session import Session
from gm_companion.ui.display.screen import PlayersScreen
from gm_companion.ui.display.seen_maps import SeenMap
from gm_companion.ui.widgets.controls import action_button, column
from gm_companion.ui.widgets.snug_row import SnugRow
from gm_companion.ui.widgets.text import label


class PreviewPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.players = PlayersScreen(session.portrait)
        self._seats = SeatMemory(session, "preview", list[SeenMap])
        self.players.recall(self._seats.load() or [])
        self.state = label(role="dim", wrap=True)
        self.state.setContentsMargins(8, 0, 8, 2)
        buttons = [action_button(session.actions[id]) for id in ("show-encounter", "clear-display", "blank", "display")]
        column(SnugRow(*buttons), self.state, self.players, on=self, spacing=0).setStretch(2, 1)
        self.players.setMinimumHeight(90)
        self.setFocusProxy(buttons[0])
        session.blanked.connect(lambda: self.refresh(None))

    def flush(self) -> None:
        self._seats.save(self.players.seen_maps())

    def refresh(self, update: Update | None) -> None:
        session, campaign = self.session, self.session.scene.campaign
        self.players.show_view(None if session.blank else session.campaign.players_view())
        if session.blank:
            self.state.setText("The display is blank.")
        elif campaign.shown == campaign.open:
            self.state.setText("This encounter is on display.")
        else:
            self.state.setText("This encounter is not on display.")
