"""The main window: one campaign, its panels and its bars."""

from collections.abc import Callable, Sequence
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
from gm_companion.ui.shell import menus
from gm_companion.ui.shell.action_list import actions_of
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.converting import open_table
from gm_companion.ui.shell.docks import dock as docks
from gm_companion.ui.shell.docks import layout as dock_layout
from gm_companion.ui.shell.games import ui_of
from gm_companion.ui.shell.notice_box import NoticeBox
from gm_companion.ui.shell.panel_list import panels_of
from gm_companion.ui.shell.sample import open_sample
from gm_companion.ui.shell.trouble import tell_news, tell_trouble
from gm_companion.ui.shell.turn_bar import TurnBar
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.keyboard import TypingGuard
from gm_companion.ui.widgets.tab_order import move_focus
from gm_companion.ui.widgets.text import put_cursor_in, take_as_copy

_RECENT = 10
_SETTLED_MS = 150  # the opening backup waits until the window has painted
_ROOMY = QSize(1600, 960)
OPEN: list["Window"] = []
"""Qt does not keep a top-level window alive."""


def _changes_rules(change: Change) -> bool:
    before, after = change.before, change.after
    return isinstance(before, Campaign) and isinstance(after, Campaign) and before.rules != after.rules


class Window(QMainWindow):
    """It is the `Host` of its session."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        OPEN.append(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(True)
        self._warned = False
        session = Session(campaign, ui_of(campaign.game), self)
        self.session: Session = session
        menus.install(session, self.menuBar(), actions_of(self))
        self.turn_bar = TurnBar(session)
        self.command_bar: CommandBar = CommandBar(session)
        self.addToolBar(Qt.ToolBarArea.TopToolBarArea, self.turn_bar)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.command_bar)
        self.docks = {spec.id: docks.Dock(spec, session, self) for spec in panels_of(session)}
        self.notice: NoticeBox = NoticeBox(session, self, keep_clear=self.docks["dice"])
        self._typing_guard = TypingGuard(self)
        session.changed.connect(self._follow)
        session.troubled.connect(self._tell_trouble)
        for dock in self.docks.values():  # one connection each, so a bug in one panel does not stop the rest
            session.changed.connect(dock.follow)
            session.selection_changed.connect(dock.follow_selection)
            dock.visibilityChanged.connect(self.notice.stay_on_top)
            dock.visibilityChanged.connect(self._regrouped)
            dock.dockLocationChanged.connect(self._regrouped)
            dock.topLevelChanged.connect(partial(self._floated, dock))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)
        self._restore()
        self._left_floating = [dock for dock in self.docks.values() if dock.isFloating()]
        self._follow(None)
        self.installEventFilter(self._typing_guard)
        campaign.backups.on_failure = session.troubled.emit
        QTimer.singleShot(_SETTLED_MS, self, self._once_up)

    def _once_up(self) -> None:
        campaign = self.session.campaign
        if self in OPEN:
            for dock in self._left_floating:
                if dock.isFloating() and dock.isVisible():
                    dock.hide()  # shown before its window was, it would not stay on top of it
                    dock.show()
            campaign.backups.start()
            if campaign.file.read_only:
                self.session.troubled.emit(
                    Unsaved(f"{campaign.file.path} can be read but not saved: {campaign.file.read_only}.")
                )
            self._tell_news()

    def _tell_trouble(self, trouble: Trouble) -> None:
        tell_trouble(self.session, trouble)

    def _tell_news(self) -> None:
        if self.session.campaign.file.news:
            tell_news(self.session)

    def _restore(self) -> None:
        settings, path = self.session.settings, str(self.session.campaign.file.path)
        settings.set("recent", [path, *(other for other in settings.texts("recent") if other != path)][:_RECENT])
        if not self.restoreGeometry(settings.blob("geometry")):
            room = QGuiApplication.primaryScreen().availableSize()
            self.resize(room.boundedTo(_ROOMY))
            if room.height() <= _ROOMY.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        dock_layout.lay_out(self, list(self.docks.values()))
        self.restoreState(settings.blob(f"layout/{self.session.game.id}"))
        dock_layout.rescue(list(self.docks.values()))
        saved_at = settings.number(f"layout-text-size/{self.session.game.id}", theme.now.size)
        if saved_at != theme.now.size and dock_layout.is_stock(list(self.docks.values())):
            dock_layout.lay_out(self, list(self.docks.values()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for dock in self.docks.values():
            dock.build_if_in_front()
        if not event.spontaneous():  # or a button would have the focus, and a stray Space would press it
            next((dock.panel for dock in self.docks.values() if dock.panel), self.command_bar.line).setFocus()

    def _focus_moved(self, before: QWidget | None, focus: QWidget | None) -> None:
        for dock in self.docks.values():
            dock.follow_focus(focus)

    def _regrouped(self) -> None:
        for dock in self.docks.values():
            if dock.in_sight:
                dock.header.arrange()

    def _floated(self, dock: docks.Dock, floating: bool) -> None:
        if floating:  # as a window of its own, it keeps its keys from this one
            dock.installEventFilter(self._typing_guard)

    def focusNextPrevChild(self, next: bool) -> bool:
        docked = [dock for dock in self.docks.values() if dock.in_sight and not dock.isFloating()]
        docked.sort(key=lambda dock: (dock.x(), dock.y()))
        panels = [part for dock in docked for part in dock.tab_groups()]
        return move_focus([self.turn_bar, *panels, self.notice, self.command_bar], forward=next)

    def _follow(self, update: Update | None) -> None:
        session = self.session
        if touches(update, "campaign"):
            name, path = session.scene.campaign.name, session.campaign.file.path
            title = " – ".join((name, *([] if name == path.stem else [path.name]), "GM Companion"))
            self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt takes [*] for its own marker
        self.turn_bar.refresh()
        if update and update.kind != "do":
            self._show_what_changed(update)
        if update and touches(update, "encounter") and session.game.waiting(session.scene):
            self.open_panel("dice")
        if update:
            self._tell_news()

    def _show_what_changed(self, update: Update) -> None:
        """After undo or redo. A change to the fight is in plain sight already."""
        if touches(update, "unit", "character", "encounter"):
            return
        keys = [dock.spec.id for dock in self.docks.values() if touches(update, *dock.spec.shelves)]
        for key in keys or ["house-rules"] * any(map(_changes_rules, update.changes)):
            self.open_panel(key)

    def open_panel(self, key: str) -> Panel:
        dock = self.docks[key]
        if not dock.in_sight:
            dock.show()
            dock.raise_()
        return dock.built()

    def panel_if_built(self, key: str) -> Panel | None:
        dock = self.docks[key]
        return dock.built() if dock.panel else None

    def show_status(self, text: str) -> None:
        self.command_bar.show_status(text)

    def focus_panel(self, key: str) -> None:
        panel = self.open_panel(key)
        panel.activateWindow()
        put_cursor_in(panel)

    def reset_layout(self, in_front: Sequence[docks.Dock] = ()) -> None:
        self.setUpdatesEnabled(False)
        dock_layout.lay_out(self, list(self.docks.values()))
        for dock in in_front:
            dock.raise_()
        if (layout := self.layout()) and self.isVisible():
            layout.activate()
            for dock in self.docks.values():
                dock.build_if_in_front()
        self.setUpdatesEnabled(True)

    def restyle(self, name: str, size: int) -> None:
        self.session.settings.set("theme", name)
        self.session.settings.set("text-size", size)
        was = theme.now.size
        theme.apply(name, size)
        for dock in self.docks.values():
            dock.header.fit_text_size()
            dock.follow(None)
        self.turn_bar.refresh()
        self.command_bar.fit_text_size()
        every = list(self.docks.values())
        if size != was and dock_layout.is_stock(every):  # an arrangement of the GM's own is left alone
            focus = self.focusWidget()
            self.reset_layout([dock for dock in reversed(every) if dock.in_sight])
            if focus and not focus.visibleRegion().isEmpty():
                focus.setFocus()
        self.notice.place()

    def flush(self) -> None:
        """Saves whatever is being typed."""
        QGuiApplication.inputMethod().commit()
        for dock in self.docks.values():
            if dock.panel:
                dock.panel.flush()
        self.session.flushing.emit()
        self.session.unsaved.try_again()

    def open(self, path: Path) -> None:
        if not self._may_leave(partial(self.open, path)):
            return
        if not same_file(path, self.session.campaign.file.path):
            try:
                self.switch_to(open_table(path, self))
            except Trouble as trouble:
                tell_trouble(self.session, trouble, path)
        elif self._file_trouble():  # what is at that path now is another file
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
        self._remember()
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
        failing, self.session.campaign = self.session.campaign, copy
        self.flush()
        self.session.campaign = failing
        self.switch_to(copy)

    def _remember(self) -> None:
        self.session.settings.set("geometry", self.saveGeometry())
        self.session.settings.set(f"layout/{self.session.game.id}", self.saveState())
        self.session.settings.set(f"layout-text-size/{self.session.game.id}", theme.now.size)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        from gm_companion.ui.exchange.drops import accepts

        if accepts(event.mimeData()):
            take_as_copy(event)
        else:
            event.ignore()

    def dropEvent(self, event: QDropEvent) -> None:
        from gm_companion.ui.shell.drops import dropped

        self.session.guarded(lambda: dropped(self.session, event.mimeData(), event.position().toPoint()))
        take_as_copy(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.notice.place()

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
        owned = [
            child for child in self.findChildren(QWidget) if child.isWindow() and not isinstance(child, docks.Dock)
        ]
        refused = [child for child in owned if not child.close()]
        return not refused

    def _release(self) -> None:
        """Saves what is being typed, and lets go of the campaign."""
        if (focused := self.focusWidget()) and focused.hasFocus():
            focused.clearFocus()  # a field saves as it loses focus, which must come before the file closes
        self.flush()
        self._remember()
        self._close_dialogs()
        self.session.campaign.backups.finish()
        self.session.campaign.close()
        OPEN.remove(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self in OPEN:
            if not (self._warned or self.session.campaign.file.read_only) and (trouble := self._file_trouble()):
                self._warned = True
                self.session.troubled.emit(Unsaved(f"{trouble} Or close the window again to quit all the same."))
                event.ignore()
                return
            if not self._may_leave(self.close):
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
        window = Window(open_table(path) if path else open_sample())
    except Trouble as trouble:
        window = Window(open_sample(but=path))
        tell_trouble(window.session, trouble, path)
    window.show()
    return window
