"""All of a window's docks: opening them, and keeping their arrangement."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session
from gm_companion.ui.shell.docks import layout
from gm_companion.ui.shell.docks.dock import Dock
from gm_companion.ui.widgets import theme

# Not hiding: under X11, Qt can lose track of where a window is if it is put on the screen, taken off and put back.
_OFF_SCREEN = Qt.WidgetAttribute.WA_DontShowOnScreen


class Docks(Mapping[str, Dock]):
    """By the ids of their panels."""

    def __init__(self, specs: Sequence[PanelSpec], session: Session, window: QMainWindow) -> None:
        self._window = window
        self._settings = session.settings
        self._layout_setting = f"layout/{session.game.id}"
        self._text_size_setting = f"layout-text-size/{session.game.id}"
        self._all = [Dock(spec, session, window) for spec in specs]
        self._by_id = {dock.spec.id: dock for dock in self._all}
        self._waiting_to_float: list[Dock] = []

    def __getitem__(self, id: str) -> Dock:
        return self._by_id[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def panels(self) -> list[Panel]:
        """Those that have been built."""
        return [dock.panel for dock in self._all if dock.panel]

    def open(self, id: str) -> Panel:
        dock = self[id]
        if not dock.in_sight:
            dock.show()
            dock.raise_()
        return dock.built()

    def build_those_in_front(self) -> None:
        for dock in self._all:
            dock.build_if_in_front()

    def arrange_headers(self) -> None:
        for dock in self._all:
            if dock.in_sight:
                dock.header.arrange()

    def tab_groups(self) -> list[QWidget]:
        """Column by column. A floating dock has a Tab order of its own."""
        docked = [dock for dock in self._all if dock.in_sight and not dock.isFloating()]
        docked.sort(key=lambda dock: (dock.x(), dock.y()))
        return [group for dock in docked for group in dock.tab_groups()]

    def remember_layout(self) -> None:
        self._settings.set(self._layout_setting, self._window.saveState())
        self._settings.set(self._text_size_setting, theme.now.size)

    def restore_layout(self) -> None:
        layout.lay_out(self._window, self._all)
        for dock in self._all:
            dock.setAttribute(_OFF_SCREEN)
        self._window.restoreState(self._settings.blob(self._layout_setting))
        layout.rescue(self._all)
        saved_at_size = self._settings.number(self._text_size_setting, theme.now.size)
        if saved_at_size != theme.now.size and layout.is_stock(self._all):
            layout.lay_out(self._window, self._all)
        self._waiting_to_float = [dock for dock in self._all if dock.isFloating()]
        for dock in self._all:
            dock.setAttribute(_OFF_SCREEN, on=dock.isFloating())

    def show_floating(self) -> None:
        """Once the window is on the screen. A floating dock that was shown before it would not stay on top of it."""
        for dock in self._waiting_to_float:
            was_visible = dock.isVisible()
            dock.hide()
            dock.setAttribute(_OFF_SCREEN, on=False)
            dock.setVisible(was_visible)
        self._waiting_to_float = []

    def reset_layout(self, in_front: Sequence[Dock] = ()) -> None:
        window = self._window
        window.setUpdatesEnabled(False)
        layout.lay_out(window, self._all)
        for dock in in_front:
            dock.raise_()
        window_layout = window.layout()
        if window_layout and window.isVisible():
            window_layout.activate()
            self.build_those_in_front()
        window.setUpdatesEnabled(True)

    def restyle(self) -> None:
        for dock in self._all:
            dock.header.fit_text_size()
            dock.follow(None)

    def fit_layout_to_text_size(self) -> None:
        """An arrangement of the GM's own is left alone."""
        if not layout.is_stock(self._all):
            return
        focus = self._window.focusWidget()
        self.reset_layout([dock for dock in reversed(self._all) if dock.in_sight])
        if focus and not focus.visibleRegion().isEmpty():
            focus.setFocus()
