"""Ctrl+K: finds any action, unit, encounter, note or rule."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QTreeWidgetItem
from shiboken6 import isValid

from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.shell.palette.finder import Finder, Found
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, flat_list
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import Line


class Palette(QFrame):
    """It lies over the window and is not a popup, since input methods do not always reach those."""

    def __init__(self, session: Session, tray: Tray | None) -> None:
        owner = session.host.window()
        super().__init__(owner)
        self.session = session
        self._before = QApplication.focusWidget()
        self._finder = Finder(session, tray)
        self.found: list[Found] = []
        self.setObjectName("notice")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.line = Line("Find anything", "Find an action, unit, encounter, note or rule")
        self.list = flat_list("Found", theme.now.px(200))
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(self._take)
        self.line.textChanged.connect(self._search)
        self.line.returnPressed.connect(self._take)
        self.line.installEventFilter(self)
        self.nothing = label("Nothing found.", "dim")
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self.line, self.list, self.nothing, on=self, margin=8).setStretch(2, 1)
        width = min(owner.width(), theme.now.px(580))
        self.setGeometry((owner.width() - width) // 2, theme.now.px(70), width, theme.now.px(300))
        for action in session.actions.values():
            action.triggered.connect(self._make_way)
        self._search("")
        self.show()
        self.raise_()
        owner.activateWindow()
        self.line.setFocus()

    def _search(self, typed: str) -> None:
        self.found = self.session.guarded(lambda: self._finder.find(typed)) or []
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem([found.text, found.kind]) for found in self.found])
        self.list.setVisible(bool(self.found))
        self.nothing.setVisible(not self.found)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _take(self) -> None:
        self.line.typed()
        if self.found:
            found = self.found[self.list.currentIndex().row()]
            self._leave()
            self.session.guarded(found.run)

    def _make_way(self) -> None:
        """For an action taken by its shortcut, which may bring a panel forward and leave the cursor here."""
        if self.line.hasFocus():
            self._leave()

    def _leave(self) -> None:
        self.line.removeEventFilter(self)
        if self._before and isValid(self._before):
            self._before.setFocus()
        self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and QApplication.activePopupWidget() is None:
            self.close()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._leave()
            return True
        elif isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.list, event)
            return True
        return False
