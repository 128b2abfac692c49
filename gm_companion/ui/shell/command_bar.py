"""The line across the bottom: typed commands, with completion and history."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QCompleter, QToolBar

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.names import brief
from gm_companion.storage.errors import Trouble, Unsaved
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.shell.selected_unit import SelectedUnit
from gm_companion.ui.shell.selection_tools import SelectionTools
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.completer import Completer
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.text_fields import Line

if TYPE_CHECKING:
    from gm_companion.ui.shell.typed_lines import WindowConsole

_HISTORY = 200
_MOST_SUGGESTIONS = 60
_STATUS, _SHORT_STATUS = 260, 110  # widths
_DONE = {"do": "✓ Saved", "amend": "✓ Saved", "undo": "Undone", "redo": "Redone"}


class CommandLine(Line):
    def __init__(self, session: Session) -> None:
        super().__init__("Command", "›  Type a command: attack, roll 2d10+3, note, help…", passing=True)
        self.setToolTip(tip("Tab completes a word, and ↑ recalls a line."))
        self.session = session
        self.history: list[str] = []
        self._back = 0  # how far into the history the line is
        self._draft = ""  # what was typed before going back into the history
        self._completer: Completer | None = None
        self._options = QStringListModel(self)
        self.textEdited.connect(self._suggest)

    @cached_property
    def console(self) -> "WindowConsole":
        from gm_companion.ui.shell.typed_lines import WindowConsole

        return WindowConsole(self.session)

    def remember(self, line: str) -> None:
        self.history = [*(old for old in self.history if old != line), line][-_HISTORY:]
        self._back = 0

    def _suggest(self) -> None:
        if self._completer is None:
            self._completer = Completer(self._options, self)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._take)
        text = self.text()
        self._options.setStringList(self.console.complete(text)[:_MOST_SUGGESTIONS] if text else [])
        popup = self._completer.prepared_list()
        if self._options.rowCount():
            area = self.rect()
            area.setWidth(min(area.width(), theme.now.px(420)))
            self._completer.complete(area)
            popup.setCurrentIndex(self._options.index(-1))
        else:
            popup.hide()

    def _take(self, line: str) -> None:
        self.setText(line)
        self._suggest()

    def _chosen(self) -> str:
        popup = self._completer.popup() if self._completer else None
        return str(popup.currentIndex().data() or "") if popup and popup.isVisible() else ""

    def close_suggestions(self) -> None:
        if self._completer and (popup := self._completer.popup()):
            popup.hide()

    def event(self, event: QEvent) -> bool:
        # Tab would move the focus before keyPressEvent saw it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            line = self._completed_by(event.key())
            if line:
                self._take(line)
                event.accept()
                return True
        return super().event(event)

    def _completed_by(self, key: int) -> str:
        """Tab or Enter takes the suggestion that is chosen. With none chosen, Tab takes the first."""
        if not self.text() or key not in (Qt.Key.Key_Tab, Qt.Key.Key_Return):
            return ""
        if self._chosen() or key == Qt.Key.Key_Return:
            return self._chosen()
        return next(iter(self.console.complete(self.text())), "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()), 0)
        if not step:
            super().keyPressEvent(event)
        elif 0 <= self._back + step <= len(self.history):
            if not self._back:
                self._draft = self.text()
            self._back += step
            self.setText(self.history[-self._back] if self._back else self._draft)


class CommandBar(QToolBar):
    def __init__(self, session: Session) -> None:
        super().__init__("Command bar", movable=False)
        self.setObjectName("command-bar")
        self.session = session
        self.line = CommandLine(session)
        self.line.returnPressed.connect(self._submit)
        self._status_text = "Saved as you play"
        self.status = label(self._status_text, "dim")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.selected = SelectedUnit(session)
        self.fit_text_size()
        self.addWidget(self.selected)
        self._line_place = self.addWidget(self.line)
        self._tools_place: QAction | None = None
        self.addWidget(self.status)
        session.selection_changed.connect(self._show_tools)
        session.changed.connect(self._show_tools)
        session.changed.connect(self._saved)
        session.troubled.connect(self._troubled)

    def _show_tools(self) -> None:
        are_several = len(self.session.selected_units) > 1
        if are_several and self._tools_place is None:
            self._tools_place = self.insertWidget(self._line_place, SelectionTools(self.session))
        if self._tools_place:
            self._tools_place.setVisible(are_several)
            self.fit_text_size()

    def fit_text_size(self) -> None:
        self.selected.setFixedSize(theme.now.px(190), theme.now.px(24))
        shares_the_room = len(self.session.selected_units) > 1  # with the buttons for them
        self.status.setFixedWidth(theme.now.px(_SHORT_STATUS if shares_the_room else _STATUS))
        self._fit_status()

    def _fit_status(self) -> None:
        metrics = self.status.fontMetrics()
        self.status.setToolTip(tip(self._status_text))
        self.status.setText(metrics.elidedText(self._status_text, Qt.TextElideMode.ElideRight, self.status.width()))

    def _saved(self, update: Update) -> None:
        self.show_status(f"{_DONE[update.kind]}: {update.title}")

    def _troubled(self, trouble: Trouble) -> None:
        if isinstance(trouble, Unsaved):
            self.show_status("⚠ Not saving. Use File > Save a Copy", "error")

    def show_status(self, text: str, role: str = "dim") -> None:
        restyle(self.status, role=role)
        self._status_text = brief(text, 100)
        self._fit_status()

    def take_focus(self) -> None:
        self.activateWindow()
        self.line.setFocus()

    def _submit(self) -> None:
        self.line.close_suggestions()
        if line := self.line.typed().strip():
            self.line.remember(line)
            self.run(line)

    def run(self, line: str, *, force: bool = False) -> None:
        """A refused line stays in the bar, to be corrected."""
        self.session.guarded(partial(self._run, line, force=force), anyway=partial(self.run, line, force=True))

    def _run(self, line: str, *, force: bool) -> None:
        console = self.line.console
        campaign = self.session.campaign
        parsed = console.parse(line)
        before = (campaign.file.step, campaign.state)
        if isinstance(parsed, Command):
            command = replace(parsed, force=True) if force else parsed
            answer = console.answer(campaign.run(command))
        else:
            answer = parsed(console)
        if self.line.text().strip() == line:
            self.line.setText("")
        # The panels show a change, so the answer is needed only if there was none, or it has more to say.
        changed_nothing = before == (campaign.file.step, campaign.state)
        if changed_nothing or answer.reply.get("ignored") or answer.reply.get("notes"):
            words = answer.words()
            self.session.noticed.emit(Notice(words, verbatim="\n" in words) if words else None)
