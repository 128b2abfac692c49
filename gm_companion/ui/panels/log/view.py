"""A stretch of the log in words, read a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from gm_companion.model.log import Entry, Phrase, Tone, tell, typed_mark
from gm_companion.storage.campaign_file import Logged
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import popup, row, tool_button
from gm_companion.ui.widgets.text import tip

PAGE = 30
"""How many entries are read at a time."""
_MOST_KEPT = 20 * PAGE
_LONGEST_ROLL = 400  # characters
_ROLL_BREAK = "\N{LINE SEPARATOR}\N{EM SPACE}"  # a new, indented line within the entry's block


def _shortened(words: str) -> str:
    """A roll of hundreds of dice would bury the rest of the log."""
    return words if len(words) <= _LONGEST_ROLL else f"{words[:300]} … {words[-80:]}"


def _as_plain_text(entry: Entry, phrases: Mapping[str, Phrase]) -> str:
    """As it would be copied from the view."""
    line = tell(entry, phrases)
    rolls = [_shortened(words) + typed_mark(throw) for words, throw in zip(line.rolls, entry.throws, strict=True)]
    return "\n\N{EM SPACE}".join((" ".join(line.text.splitlines()), *rolls))


def _asks_for_menu(event: QKeyEvent) -> bool:
    has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
    return event.key() == Qt.Key.Key_Menu or (event.key() == Qt.Key.Key_F10 and has_shift)


def _font_for(tone: Tone) -> QFont:
    if tone == "heading":
        return theme.now.font(14, "serif").font
    return theme.now.font(12 if tone == "quiet" else 13).font


def write_entry(cursor: QTextCursor, entry: Entry, phrases: Mapping[str, Phrase]) -> None:
    colours = theme.now
    line = tell(entry, phrases)
    style = QTextCharFormat()
    style.setFont(_font_for(line.tone))
    style.setForeground(colours.text if line.rolls and line.tone != "omen" else colours.of_tone(line.tone))
    cursor.insertText(" ".join(line.text.splitlines()), style)
    style.setFont(colours.font(12).font)
    for words, throw in zip(line.rolls, entry.throws, strict=True):
        style.setForeground(colours.dim if throw.tone == "plain" else colours.of_tone(throw.tone))
        cursor.insertText(_ROLL_BREAK + _shortened(words) + typed_mark(throw), style)


class LogView(QPlainTextEdit):
    """Each entry is one block. Scrolling to the top reads the page before.

    It follows play until the GM scrolls away from the end. Then a strip below counts what is new, and leads back.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        empty: str,
        read_page: Callable[[int | None], list[Logged]],
        *,
        is_whole: bool = False,
    ) -> None:
        """`read_page` gives the entries before the one with that id or, given None, the latest.

        A log that `is_whole` has every step of the open fight, and offers to go to each.
        """
        super().__init__(readOnly=True, undoRedoEnabled=False, placeholderText=empty, tabChangesFocus=True)
        self.session = session
        self.logged: list[Logged] = []
        self._read_page = read_page
        self.setAccessibleName(name)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._following = True
        self._unseen = 0
        self._seam = 0  # the log's latest when it was read, which changes with each amendment
        self._is_whole = is_whole
        self.latest = tool_button("↓ More below", self.go_to_latest)
        self.latest.setToolTip(tip("Go to the end of the log (End)"))
        self.steps = tool_button("Go to step…", self._show_steps)
        self.steps.setToolTip(tip("Go to any step of the fight"))
        self._strip = QWidget(self)
        row(self.latest, None, self.steps, on=self._strip, margin=0)
        for each in (self.latest, self.steps):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.steps.setVisible(is_whole)
        self._strip.hide()
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def reload(self) -> None:
        self.logged = []
        self._following = True
        self._seam = self.session.campaign.file.seam
        self.clear()
        self.extend(self._read_page(None))

    def go_to_latest(self) -> None:
        self._following = True
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._keep_up()

    def go_to(self, entry: int) -> None:
        """Puts the cursor on it, at the top, so that the Menu key amends it."""
        while self.logged and self.logged[0].id > entry and self._read_earlier():
            pass
        place = next((place for place, each in enumerate(self.logged) if each.id >= entry), 0)
        self._following = False
        self._show_the_way_back()
        self.moveCursor(QTextCursor.MoveOperation.End)  # from below, the view scrolls until the cursor is at its top
        cursor = QTextCursor(self.document().findBlockByNumber(place))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.setFocus()
        self._scrolled()

    def follow_undo_or_redo(self, log_end: int) -> None:
        """Takes off the entries that were withdrawn, or puts them back. After an amendment it reads them anew."""
        file = self.session.campaign.file
        kept = [each for each in self.logged if each.id <= log_end]
        if file.seam != self._seam or len(kept) < PAGE // 2 or log_end - kept[-1].id > PAGE:
            self.reload()
            return
        if len(kept) < len(self.logged):
            cursor = QTextCursor(self.document().findBlockByNumber(len(kept) - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        self.logged = kept
        self._following = True
        self.extend([each for each in file.log(log_end - kept[-1].id) if each.id > kept[-1].id])

    def extend(self, more: Sequence[Logged]) -> None:
        if self._following and len(self.logged) > _MOST_KEPT:
            self.reload()
            return
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for each in more:
            if self.logged:
                cursor.insertBlock()
            write_entry(cursor, each.entry, self.session.game.phrases)
            self.logged.append(each)
        cursor.endEditBlock()
        self._unseen += len(more)
        self._keep_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.verticalScrollBar().maximum() == 0:
            self._following = True
        self._keep_up()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_End and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.go_to_latest()
            return
        if event.matches(QKeySequence.StandardKey.Copy):
            self.session.guarded(self._copy)
            return
        if _asks_for_menu(event):
            self.ensureCursorVisible()
            self._show_menu(self.textCursor(), self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
            return
        before = self.verticalScrollBar().value()
        super().keyPressEvent(event)
        if self.verticalScrollBar().value() != before:  # the bar has no signal for a scroll made by the cursor
            self._scrolled()
        elif event.key() == Qt.Key.Key_PageDown and not event.modifiers():  # paging can stop a line short of the end
            self.go_to_latest()

    def _keep_up(self) -> None:
        if self._following:
            if not self.textCursor().hasSelection():  # lines are laid out lazily, so the bar alone falls short
                self.moveCursor(QTextCursor.MoveOperation.End)
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._show_the_way_back()

    def _show_the_way_back(self) -> None:
        if self._following:
            self._unseen = 0
            if self.latest.hasFocus() or self.steps.hasFocus():
                self.setFocus()
        else:
            self.latest.setText(f"↓ {self._unseen} new below" if self._unseen else "↓ More below")
        self._strip.setVisible(not self._following)
        height = 0 if self._following else self._strip.sizeHint().height()
        if height != self.viewportMargins().bottom():
            self.setViewportMargins(0, 0, 0, height)
        text = self.viewport().geometry()
        self._strip.setGeometry(text.left(), text.bottom() + 1, text.width(), height)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        if bar.sliderPosition() == 0:
            self._read_earlier()
        self._following = bar.sliderPosition() >= bar.maximum()
        self._show_the_way_back()

    def _read_earlier(self) -> bool:
        """Says whether there was any more."""
        bar = self.verticalScrollBar()
        earlier = self._read_page(self.logged[0].id) if self.logged else []
        if not earlier:
            return False
        length_before = bar.maximum()
        had_all = self._has_all_selected()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for each in earlier:
            write_entry(cursor, each.entry, self.session.game.phrases)
            cursor.insertBlock()
        cursor.endEditBlock()
        self.logged[:0] = earlier
        if had_all:
            self.selectAll()
        bar.setSliderPosition(bar.maximum() - length_before)
        return True

    def _has_all_selected(self) -> bool:
        cursor = self.textCursor()
        return 0 < cursor.selectionEnd() - cursor.selectionStart() == self.document().characterCount() - 1

    def _unread_in_selection(self) -> list[Entry]:
        """Select All means the whole log, and not just the pages that have been scrolled to."""
        pages = [self.logged]
        while self._has_all_selected() and (earlier := self._read_page(pages[-1][0].id)):
            pages.append(earlier)
        return [each.entry for page in reversed(pages[1:]) for each in page]

    def _copy(self) -> None:
        if self.textCursor().hasSelection():
            phrases = self.session.game.phrases
            unread = [_as_plain_text(entry, phrases) for entry in self._unread_in_selection()]
            QGuiApplication.clipboard().setText("\n".join((*unread, self.createMimeDataFromSelection().text())))

    def _copy_as(self, at: QTextCursor, form: str, *, players: bool) -> None:
        from gm_companion.ui.exchange.clipboard import copy_log

        self.session.guarded(lambda: copy_log(self.session, self.chosen(at), form, players=players))

    def chosen(self, at: QTextCursor | None = None) -> list[Entry]:
        """The entries in the selection, or else the one at the cursor."""
        cursor = self.textCursor() if self.textCursor().hasSelection() or at is None else at
        first = self.document().findBlock(cursor.selectionStart()).blockNumber()
        last = self.document().findBlock(cursor.selectionEnd()).blockNumber()
        return [*self._unread_in_selection(), *(each.entry for each in self.logged[first : last + 1])]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Keyboard:  # not every system sends that, so the keys are read
            self._show_menu(self.cursorForPosition(event.pos()), event.globalPos())

    def _list_steps(self, menu: QMenu) -> None:
        from gm_companion.ui.panels.log.steps_menu import list_steps

        self.session.guarded(lambda: list_steps(menu, self.session, self.go_to))

    def _show_steps(self) -> None:
        menu = QMenu(self)
        self._list_steps(menu)
        popup(menu, self.steps.mapToGlobal(QPoint()))

    def _show_menu(self, at: QTextCursor, where: QPoint) -> None:
        from gm_companion.ui.panels.log.amending import offer_amending

        menu = QMenu(self)
        menu.addAction("Copy", partial(self.session.guarded, self._copy)).setEnabled(self.textCursor().hasSelection())
        menu.addAction("Select All", self.selectAll)
        if self.logged:
            offer_amending(menu, self.session, self.logged[at.blockNumber()].id)
        if self._is_whole:
            steps = menu.addMenu("Go to Step")
            steps.aboutToShow.connect(partial(self._list_steps, steps), Qt.ConnectionType.SingleShotConnection)
        for reader, players in (("the Players", True), ("the GM", False)):
            menu.addSeparator()
            for form in ("BBCode", "Markdown"):
                menu.addAction(f"Copy as {form} for {reader}", partial(self._copy_as, at, form, players=players))
        popup(menu, where)
