"""A stretch of the log in words, read a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gm_companion.model.log import Entry, tell
from gm_companion.storage.campaign_file import Logged
from gm_companion.ui import theme
from gm_companion.ui.game_parts import lazy
from gm_companion.ui.session import Session
from gm_companion.ui.widgets.controls import popup

PAGE = 30
_KEPT = 20 * PAGE


def _shortened(words: str) -> str:
    """A roll of hundreds of dice would bury the rest of the log."""
    return words if len(words) <= 400 else f"{words[:300]} … {words[-80:]}"


class LogView(QPlainTextEdit):
    """Each entry is one block. Scrolling to the top reads the page before."""

    def __init__(self, session: Session, name: str, empty: str) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, placeholderText=empty, tabChangesFocus=True)
        self.session = session
        self.logged: list[Logged] = []
        self.read: Callable[[int | None], list[Logged]] = lambda before: session.table.file.log(PAGE, before=before)
        self.setAccessibleName(name)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._following = True  # until the GM scrolls away from the end
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def reload(self) -> None:
        self.logged, self._following = [], True
        self.clear()
        self.extend(self.read(None))

    def follow_travel(self, log_end: int) -> None:
        """After undo or redo: takes off the withdrawn entries, or puts them back."""
        kept = [each for each in self.logged if each.id <= log_end]
        if len(kept) < PAGE // 2 or log_end - kept[-1].id > PAGE:
            self.reload()
            return
        if len(kept) < len(self.logged):
            cursor = QTextCursor(self.document().findBlockByNumber(len(kept) - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        self.logged, self._following = kept, True
        self.extend(self.session.table.file.log(log_end - kept[-1].id))

    def extend(self, more: Sequence[Logged]) -> None:
        if self._following and len(self.logged) > _KEPT:
            self.reload()
            return
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for each in more:
            if self.logged:
                cursor.insertBlock()
            self._write(cursor, each.entry)
            self.logged.append(each)
        cursor.endEditBlock()
        self._keep_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_up()

    def _keep_up(self) -> None:
        if self._following:
            if not self.textCursor().hasSelection():  # lines are laid out lazily, so the bar alone falls short
                self.moveCursor(QTextCursor.MoveOperation.End)
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum() > 0
        if bar.sliderPosition() > 0 or not self.logged or not (earlier := self.read(self.logged[0].id)):
            return
        cursor, before = QTextCursor(self.document()), bar.maximum()
        cursor.beginEditBlock()
        for each in earlier:
            self._write(cursor, each.entry)
            cursor.insertBlock()
        cursor.endEditBlock()
        self.logged[:0] = earlier
        bar.setSliderPosition(bar.maximum() - before)

    def _write(self, cursor: QTextCursor, entry: Entry) -> None:
        line, colours, style = tell(entry, self.session.game.phrases), theme.now, QTextCharFormat()
        heading = line.tone == "heading"
        style.setFont(
            colours.font(14, "serif").font if heading else colours.font(12 if line.tone == "quiet" else 13).font
        )
        style.setForeground(colours.text if line.rolls and line.tone != "omen" else colours.of_tone(line.tone))
        cursor.insertText(" ".join(line.text.splitlines()), style)
        style.setFont(colours.font(12).font)
        for words, throw in zip(line.rolls, entry.throws, strict=True):
            style.setForeground(colours.dim if throw.tone == "plain" else colours.of_tone(throw.tone))
            cursor.insertText(f"\u2028\u2003{_shortened(words)}", style)

    def chosen(self, at: QTextCursor | None = None) -> list[Entry]:
        """The entries in the selection, or else the one at the cursor."""
        cursor = self.textCursor() if self.textCursor().hasSelection() or at is None else at
        first, last = (
            self.document().findBlock(end).blockNumber() for end in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return [each.entry for each in self.logged[first : last + 1]]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, entries = self.createStandardContextMenu(), self.chosen(self.cursorForPosition(event.pos()))
        for players in (True, False):
            menu.addSeparator()
            for form in ("BBCode", "Markdown"):
                copy = partial(lazy("clipboard:copy_log"), self.session, entries, form, players)
                menu.addAction(f"Copy as {form} for {'the Players' if players else 'the GM'}", copy)
        popup(menu, event.globalPos())
