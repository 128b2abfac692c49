"""What has happened, with each roll's arithmetic."""

from gm_companion.campaign import Update
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.log.view import PAGE, LogView
from gm_companion.ui.widgets.controls import column


class LogPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = LogView(
            session,
            name="Log",
            empty="Nothing has happened yet. Start the fight, or roll something.",
            read_page=lambda before: session.campaign.file.log(PAGE, before=before),
            is_whole=True,
        )
        self.setFocusProxy(self.view)
        column(self.view, on=self)

    def refresh(self, update: Update | None) -> None:
        if update is None or len(update.logged) > PAGE:
            self.view.reload()
        elif update.kind != "do":
            self.view.follow_undo_or_redo(self.session.campaign.file.log_end)
        elif update.logged:
            self.view.extend(update.logged)
