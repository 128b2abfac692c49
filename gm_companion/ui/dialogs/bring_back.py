"""Lists what was deleted, written over or undone, and brings it back."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gm_companion.model.commands.recovery import BringBack
from gm_companion.model.refusal import Refusal
from gm_companion.storage.lost_and_found import LostAndFound
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.search_line import DialogSearch
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row
from gm_companion.ui.widgets.dialog import Dialog, open_once
from gm_companion.ui.widgets.text import label

_NOTHING_LOST = "Nothing has been lost. Whatever you delete, write over or undo will be listed here."
_HOW = "An earlier sheet, name, rule or setting replaces the present one. Anything else is added. Undo takes it back."
_MOST_SHOWN = 20_000  # characters, which are laid out at each press of an arrow key
_DEEPEST_INDENT = 32  # spaces


class _Preview(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("Preview")

    def show_text(self, text: str) -> None:
        """As plain text, in which an indented line stays indented where it wraps."""
        if len(text) > _MOST_SHOWN:
            text = f"{text[:_MOST_SHOWN]}…\n\n{len(text) - _MOST_SHOWN:,} more characters come back with it."
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, line in enumerate(text.split("\n")):
            words = line.lstrip(" ")
            indent = min(len(line) - len(words), _DEEPEST_INDENT)
            block = QTextBlockFormat()
            block.setLeftMargin(theme.now.px(3 * indent))
            block.setBottomMargin(theme.now.px(2))
            if number > 0:
                cursor.insertBlock()
            cursor.setBlockFormat(block)
            cursor.insertText(words)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)


def show(session: Session) -> None:
    session.host.flush()
    file, state = session.campaign.file, session.campaign.state
    open_once(session.host.window(), BringBackDialog, lambda: BringBackDialog(session, LostAndFound(file, state)))


class BringBackDialog(Dialog):
    usual_height = 480

    def __init__(self, session: Session, found: LostAndFound) -> None:
        super().__init__(session.host.window(), "Bring Back")
        self.session = session
        self.found = found
        self._stale = False
        self.list: Listing[int] = Listing(self.session, "What can be brought back", self._listed)
        self.search = DialogSearch("Search what was lost", "Search by any of its words", self.list)
        self.preview = _Preview()
        self.search.searched.connect(self._fill)
        self.list.picked.connect(self._describe)
        self.list.used.connect(self.submit)
        self.session.changed.connect(self._heard)
        halves = row(self.list, self.preview)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.present(self.search, halves, label(_HOW, "dim", wrap=True), go="Bring back", width=780)
        self._fill()

    def _listed(self, number: int) -> Listed:
        return Listed(self.found.name(number), self.found.lost[number].cause(), self.found.kind(number))

    def _fill(self) -> None:
        self.list.empty = "Nothing that was lost has those words." if self.found.lost else _NOTHING_LOST
        numbers = self.found.search(self.search.query())
        self.list.show_ids(numbers)
        self.list.choose(next(iter(numbers), None))
        self._describe()

    def _describe(self) -> None:
        number = self.list.current()
        self.preview.show_text("" if number is None else self.found.preview(number))
        self.go.setEnabled(number is not None)
        self.refuse("")

    def _heard(self) -> None:
        self._stale = True  # reading the history again after every action would slow play
        if self.isActiveWindow():
            self._catch_up()

    def _catch_up(self) -> None:
        self._stale = False
        campaign = self.session.campaign
        found = self.session.guarded(lambda: LostAndFound(campaign.file, campaign.state))
        if not found:
            return
        number = self.list.current()
        chosen = None if number is None else self.found.lost[number].thing
        self.list.show_ids(())  # the rows' numbers are about to mean other things
        self.found = found
        self._fill()
        same = next((each for each in self.list.ids if found.lost[each].thing == chosen), None)
        if same is not None:
            self.list.choose(same)
            self._describe()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._stale:
            self._catch_up()

    def submit(self) -> None:
        if (number := self.list.current()) is None:
            return
        self.session.changed.disconnect(self._heard)
        done = self.session.attempt(BringBack(self.found.lost[number].thing))
        self.session.changed.connect(self._heard)
        if isinstance(done, Refusal):
            self.refuse(str(done))
            return
        self.accept()
        self.session.say(f"“{done.reply['brought_back']}” is back {done.reply['where']}.")
