"""The main window: one campaign, its panels and its bars."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model.records import Campaign
from gm_companion.model.state import Change
from gm_companion.storage.errors import Trouble, Unsaved
from gm_companion.storage.paths import same_file
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.settings import Settings
from gm_companion.ui.panels import aftermath, events
from gm_companion.ui.shell import drops, menus
from gm_companion.ui.shell.action_list import actions_of
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.converting import open_campaign
from gm_companion.ui.shell.docks.dock import Dock
from gm_companion.ui.shell.docks.group import Docks
from gm_companion.ui.shell.games import ui_of
from gm_companion.ui.shell.notice_box import NoticeBox
from gm_companion.ui.shell.panel_list import panels_of
from gm_companion.ui.shell.sample import open_sample
from gm_companion.ui.shell.stock_notice import tell_of_stock
from gm_companion.ui.shell.trouble import tell_news, tell_trouble
from gm_companion.ui.shell.turn_bar import TurnBar
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.keyboard import TypingGuard
from gm_companion.ui.widgets.tab_order import move_focus
from gm_companion.ui.widgets.text import put_cursor_in

_MOST_RECENT = 10  # campaigns in Open Recent
_SETTLED_MS = 150  # the opening backup waits until the window has painted
_FIRST_SIZE = QSize(1600, 960)
OPEN: list["Window"] = []
"""Qt does not keep a top-level window alive."""


def _changes_house_rules(change: Change) -> bool:
    before, after = change.before, change.after
    return isinstance(before, Campaign) and isinstance(after, Campaign) and before.rules != after.rules


class Window(QMainWindow):
    """It is the `Host` of its session."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(True)
        self._warned_of_file_trouble = False
        session = Session(campaign, ui_of(campaign.game), self)
        self.session: Session = session
        OPEN.append(self)  # only now, since a bug is told to the last open window's session
        menus.install(session, self.menuBar(), actions_of(self))
        self.turn_bar = TurnBar(session)
        self.command_bar: CommandBar = CommandBar(session)
        self.addToolBar(Qt.ToolBarArea.TopToolBarArea, self.turn_bar)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.command_bar)
        self.docks: Docks = Docks(panels_of(session), session, self)
        self.notice: NoticeBox = NoticeBox(session, self, keep_clear=(self.docks["dice"], self.docks["count"]))
        self._typing_guard = TypingGuard(self)
        self._connect()
        self._add_to_recent()
        self._restore_geometry()
        self.docks.restore_layout()
        self._follow(None)
        self.installEventFilter(self._typing_guard)
        campaign.backups.on_failure = session.troubled.emit
        QTimer.singleShot(_SETTLED_MS, self, self._once_up)

    def _connect(self) -> None:
        session = self.session
        session.changed.connect(self._follow)
        session.troubled.connect(self._tell_trouble)
        for dock in self.docks.values():  # one connection each, so a bug in one panel does not stop the rest
            session.changed.connect(dock.follow)
            session.selection_changed.connect(dock.follow_selection)
            dock.visibilityChanged.connect(self.notice.stay_on_top)
            dock.visibilityChanged.connect(self._regrouped)
            dock.dockLocationChanged.connect(self._regrouped)
            dock.topLevelChanged.connect(partial(self._guard_typing_in, dock))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    def _add_to_recent(self) -> None:
        settings = self.session.settings
        path = str(self.session.campaign.file.path)
        others = [other for other in settings.texts("recent") if other != path]
        settings.set("recent", [path, *others][:_MOST_RECENT])

    def _restore_geometry(self) -> None:
        if self.restoreGeometry(self.session.settings.blob("geometry")):
            return
        room = QGuiApplication.primaryScreen().availableSize()
        self.resize(room.boundedTo(_FIRST_SIZE))
        if room.height() <= _FIRST_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember_layout(self) -> None:
        self.session.settings.set("geometry", self.saveGeometry())
        self.docks.remember_layout()

    def _once_up(self) -> None:
        if self not in OPEN:
            return
        campaign = self.session.campaign
        campaign.backups.start()
        if campaign.file.read_only:
            why = f"{campaign.file.path} can be read but not saved: {campaign.file.read_only}."
            self.session.troubled.emit(Unsaved(why))
        tell_news(self.session)
        if not (self.notice.notice or campaign.file.read_only):
            tell_of_stock(self.session)

    def _tell_trouble(self, trouble: Trouble) -> None:
        tell_trouble(self.session, trouble)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.docks.build_those_in_front()
        QTimer.singleShot(0, self, self.docks.show_floating)
        if not event.spontaneous():  # or a button would have the focus, and a stray Space would press it
            next(iter(self.docks.panels()), self.command_bar.line).setFocus()
            if self.session.scene.encounter.awaited:
                self.focus_panel("dice")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.notice.place()

    def _focus_moved(self, before: QWidget | None, focus: QWidget | None) -> None:
        for dock in self.docks.values():
            dock.follow_focus(focus)

    def _regrouped(self) -> None:
        self.docks.arrange_headers()

    def _guard_typing_in(self, dock: Dock, floating: bool) -> None:  # noqa: FBT001
        if floating:  # as a window of its own, it keeps its key events from this one
            dock.installEventFilter(self._typing_guard)

    def focusNextPrevChild(self, next: bool) -> bool:  # noqa: FBT001
        return move_focus([self.turn_bar, *self.docks.tab_groups(), self.notice, self.command_bar], forward=next)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        drops.hover(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        drops.hover(event)

    def dropEvent(self, event: QDropEvent) -> None:
        drops.drop(self.session, self, event)

    def _follow(self, update: Update | None) -> None:
        session = self.session
        if touches(update, "campaign"):
            self._show_title()
        self.turn_bar.refresh()
        if update is None:
            return
        if update.kind != "do":
            self._show_what_changed(update)
        if touches(update, "encounter") and session.game.waiting(session.scene):
            self.open_panel("dice")
        aftermath.follow_fight(session, update, in_sight=self.docks["aftermath"].in_sight)
        events.follow_fight(session, update)
        tell_news(session)

    def _show_title(self) -> None:
        name = self.session.scene.campaign.name
        path = self.session.campaign.file.path
        title = name if name == path.stem else f"{name} – {path.name}"
        self.setWindowTitle(f"{title} – GM Companion".replace("[*]", "[*][*]"))  # Qt takes [*] for its own marker

    def _show_what_changed(self, update: Update) -> None:
        """After undo or redo. A change to the fight is in plain sight already."""
        if touches(update, "unit", "character", "encounter"):
            return
        changed = [id for id, dock in self.docks.items() if touches(update, *dock.spec.shelves)]
        if not changed and any(map(_changes_house_rules, update.changes)):
            changed = ["house-rules"]
        for id in changed:
            self.open_panel(id)

    def open_panel(self, id: str) -> Panel:
        return self.docks.open(id)

    def focus_panel(self, id: str) -> None:
        panel = self.open_panel(id)
        panel.activateWindow()
        put_cursor_in(panel)

    def panel_if_built(self, id: str) -> Panel | None:
        dock = self.docks[id]
        return dock.built() if dock.panel else None

    def another_panel(self, id: str, session: Session) -> Panel:
        return self.docks[id].spec.build(session)

    def show_status(self, text: str) -> None:
        self.command_bar.show_status(text)

    def reset_layout(self) -> None:
        self.docks.reset_layout()

    def restyle(self, theme_name: str, text_size: int) -> None:
        self.session.settings.set("theme", theme_name)
        self.session.settings.set("text-size", text_size)
        size_before = theme.now.size
        theme.apply(theme_name, text_size)
        self.docks.restyle()
        self.turn_bar.refresh()
        self.command_bar.fit_text_size()
        if text_size != size_before:
            self.docks.fit_layout_to_text_size()
        self.notice.place()

    def flush(self) -> None:
        QGuiApplication.inputMethod().commit()
        for panel in self.docks.panels():
            panel.flush()
        self.session.flushing.emit()
        self.session.unsaved.try_again()

    def open(self, path: Path) -> None:
        if not self._may_leave(partial(self.open, path)):
            return
        if not same_file(path, self.session.campaign.file.path):
            try:
                self.switch_to(open_campaign(path, self))
            except Trouble as trouble:
                tell_trouble(self.session, trouble, path)
        elif self._file_trouble():  # the file at that path has been replaced since it was opened
            self._release()
            self._hand_display_to(first_window(path))
            self.close()
        else:
            self.session.say("That campaign is the one that is open.")

    def _file_trouble(self) -> Trouble | None:
        try:
            self.session.campaign.file.need_writable()
        except Trouble as trouble:
            return trouble
        return None

    def switch_to(self, campaign: OpenCampaign) -> None:
        if not (self._may_leave(partial(self.open, campaign.file.path)) and self._close_dialogs()):
            campaign.close()
            return
        self._remember_layout()
        window = Window(campaign)
        self._hand_display_to(window)
        window.show()
        self._release()
        self.close()

    def _hand_display_to(self, window: "Window") -> None:
        from gm_companion.ui.display.window import hand_over

        hand_over(self.session, window.session)

    def carry_on_in(self, copy: OpenCampaign) -> None:
        """What was being typed could not be saved to the failing file, so it goes into the copy."""
        failing = self.session.campaign
        self.session.campaign = copy
        self.flush()
        self.session.campaign = failing
        self.switch_to(copy)

    def _may_leave(self, leave: Callable[[], object]) -> bool:
        """False while typing is saved nowhere. The GM is then asked what to do with it, and `leave` follows."""
        self.flush()
        if self.session.unsaved.all_given_up():
            return True
        from gm_companion.ui.shell.unsaved_dialog import ask

        ask(self.session, leave)
        return False

    def _close_dialogs(self) -> bool:
        """False if one stays open, to say why its edits cannot be saved."""
        owned = [child for child in self.findChildren(QWidget) if child.isWindow() and not isinstance(child, Dock)]
        refused = [child for child in owned if not child.close()]
        return not refused

    def _release(self) -> None:
        """Saves what is being typed, and lets go of the campaign."""
        focused = self.focusWidget()
        if focused and focused.hasFocus():
            focused.clearFocus()  # a field saves as it loses focus, which must come before the file closes
        self.flush()
        self._remember_layout()
        self._close_dialogs()
        self.session.campaign.backups.finish()
        self.session.campaign.close()
        OPEN.remove(self)

    def _warn_of_file_trouble(self) -> bool:
        """True if it did. It warns only once, so that the GM can quit all the same."""
        if self._warned_of_file_trouble or self.session.campaign.file.read_only:
            return False
        trouble = self._file_trouble()
        if trouble is None:
            return False
        self._warned_of_file_trouble = True
        self.session.troubled.emit(Unsaved(f"{trouble} Or close the window again to quit all the same."))
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if self in OPEN:
            if self._warn_of_file_trouble() or not self._may_leave(self.close):
                event.ignore()
                return
            from gm_companion.ui.display.window import close_display

            close_display(self.session)
            self._release()
        super().closeEvent(event)


def first_window(path: Path | None) -> Window:
    """Opens the campaign given, or else the last one. Failing that, it opens the sample and says why."""
    settings = Settings()
    theme.apply(settings.text("theme"), settings.number("text-size", 100))
    path = path or next(map(Path, settings.texts("recent")), None)
    try:
        window = Window(open_campaign(path) if path else open_sample())
    except Trouble as trouble:
        window = Window(open_sample(but=path))
        tell_trouble(window.session, trouble, path)
    window.show()
    return window
