"""The log of one game night, or of them all."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from gm_companion.storage.campaign_file import Logged
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.log.view import PAGE, LogView
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.text import tip

_SHOWN_AFTER_A_HIT = 5  # entries


class LogPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.night = 0
        self._end: int | None = None  # while it shows a search's hit, the id before which the log is cut off
        self.view = LogView(session, "The night's log", "Nothing was logged on this night.", read_page=self._read)
        self.every_night = QCheckBox("Every night")
        self.every_night.setToolTip(tip("The whole campaign's log, with that of any night that has been deleted"))
        self.every_night.clicked.connect(self.reload)
        self.latest = tool_button("Skip to the end", self.reload)
        column(self.view, row(self.every_night, None, self.latest), on=self, spacing=3)
        self.setFocusProxy(self.view)

    def _read(self, before: int | None) -> list[Logged]:
        night = None if self.every_night.isChecked() else self.night
        return self.session.campaign.file.log(PAGE, before=before or self._end, night=night)

    def reload(self) -> None:
        self._end = None
        self.latest.hide()
        self.view.reload()

    def follow(self, logged: list[Logged]) -> None:
        """Adds what has just been logged, if it belongs at the end of what is shown."""
        shows_tonight = self.every_night.isChecked() or self.night == self.session.scene.campaign.night
        if self._end is not None or not shows_tonight:
            return
        if len(logged) > PAGE:
            self.reload()
        else:
            self.view.extend(logged)

    def show_entry(self, id: int) -> None:
        self._end = id + 1 + _SHOWN_AFTER_A_HIT
        self.latest.show()
        self.view.reload()
        number = [each.id for each in self.view.logged].index(id)
        cursor = QTextCursor(self.view.document().findBlockByNumber(number))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.view.setTextCursor(cursor)
        self.view.setFocus()
