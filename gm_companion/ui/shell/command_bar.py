"""The line across the bottom: typed commands, with completion and history."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QToolBar

from gm_companion.campaign import Update
from gm_companion.model.command import Command
from gm_companion.model.names import brief
from gm_companion.storage.errors import Trouble, Unsaved
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.shell.selected_unit import SelectedUnit
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.text import Line, label, tip

if TYPE_CHECKING:
    from gm_companion.ui.shell.typed_lines import WindowConsole

_HISTORY = 200


class CommandLine(Line):
    def __init__(self, session: Session) -> None:
        super().__init__("Command", "›  Type a command: attack, roll 2d10+3, note, help…", passing=True)
        self.setToolTip(tip("Tab completes a word, and ↑ recalls a line."))
        self.session = session
        self.history: list[str] = []
        self._back = 0  # how far into the history the line is
        self._draft = ""
        self._completer: QCompleter | None = None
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
            self._completer = QCompleter(self._options, self)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._take)
        text = self.text()
        self._options.setStringList(self.console.complete(text)[:60] if text else [])
        popup = self._completer.popup()
        assert popup
        popup.setObjectName("completions")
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
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.text():
            completes = event.key() == Qt.Key.Key_Tab or (event.key() == Qt.Key.Key_Return and self._chosen())
            if completes and (lines := [self._chosen()] if self._chosen() else self.console.complete(self.text())):
                self._take(lines[0])
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()), 0)
        if not step:
            super().keyPressEvent(event)
        elif 0 <= self._back + step <= len(self.history):
            self._draft = self._draft if self._back else self.text()
            self._back += step
            self.setText(self.history[-self._back] if self._back else self._draft)


class CommandBar(QToolBar):
    def __init__(self, session: Session) -> None:
        super().__init__("Command bar", movable=False)
        self.setObjectName("command-bar")
        self.session = session
        self.line = CommandLine(session)
        self.line.returnPressed.connect(self._submit)
        self.status = label("Saved as you play", "dim")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.selected = SelectedUnit(session)
        self.fit_text_size()
        self.addWidget(self.selected)
        self.addWidget(self.line)
        self.addWidget(self.status)
        session.changed.connect(self._saved)
        session.troubled.connect(self._troubled)

    def fit_text_size(self) -> None:
        self.selected.setFixedSize(theme.now.px(190), theme.now.px(24))
        self.status.setFixedWidth(theme.now.px(260))

    def _saved(self, update: Update) -> None:
        self.show_status({"undo": "Undone", "redo": "Redone"}.get(update.kind, "✓ Saved") + f": {update.title}")

    def _troubled(self, trouble: Trouble) -> None:
        if isinstance(trouble, Unsaved):
            self.show_status("⚠ Not saving. Use File > Save a Copy", "error")

    def show_status(self, text: str, role: str = "dim") -> None:
        restyle(self.status, role=role)
        self.status.setText(
            self.status.fontMetrics().elidedText(brief(text, 100), Qt.TextElideMode.ElideRight, self.status.width())
        )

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
        console, file = self.line.console, self.session.campaign.file

        def work() -> None:
            parsed, before = console.parse(line), (file.step, self.session.campaign.state)
            if isinstance(parsed, Command):
                answer = console.answer(console.campaign.run(replace(parsed, force=True) if force else parsed))
            else:
                answer = parsed(console)
            if self.line.text().strip() == line:
                self.line.setText("")
            has_remarks = answer.reply.get("ignored") or answer.reply.get("notes")
            if has_remarks or before == (file.step, self.session.campaign.state):
                words = answer.words()
                self.session.noticed.emit(Notice(words, verbatim="\n" in words) if words else None)

        self.session.guarded(work, lambda: self.run(line, force=True))
