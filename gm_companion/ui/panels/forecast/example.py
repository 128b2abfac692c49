"""Show one: a typical fight of the forecast, or a typical defeat, as a log."""

from collections import deque

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QButtonGroup, QPlainTextEdit, QWidget

from gm_companion.forecast import Forecast, words
from gm_companion.model.game import Telling
from gm_companion.model.log import Entry
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.forecast.run import POLL, Job, with_own_workers
from gm_companion.ui.panels.log.view import PAGE, write_entry
from gm_companion.ui.widgets.controls import column, row, toggle_button
from gm_companion.ui.widgets.elided import Elided

_ENOUGH_FIGHTS = 200  # to tell what is typical


class ExamplePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.telling: Telling | None = None
        self._forecast: Forecast | None = None  # the latest
        self._told_from: Forecast | None = None
        self._job: Job[Telling] | None = None
        self._unwritten: deque[Entry] = deque()
        self._polling = QTimer(self, interval=POLL)
        self._polling.timeout.connect(self._poll)
        self._writing = QTimer(self, interval=0)
        self._writing.timeout.connect(self._write_some)

        self.typical = toggle_button("Typical fight")
        self.defeat = toggle_button("Typical defeat")
        self.typical.setChecked(True)
        choices = QButtonGroup(self)
        choices.addButton(self.typical)
        choices.addButton(self.defeat)
        self.defeat.toggled.connect(lambda: self._tell())
        self.result = Elided()
        self.log = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.log.setAccessibleName("The fight's log")
        self.log.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.log.setMinimumHeight(40)
        top = row(self.typical, self.defeat, self.result, spacing=4)
        top.setStretchFactor(self.result, 1)
        column(top, self.log, on=self, spacing=2)

    def choose(self, *, defeat: bool) -> None:
        (self.defeat if defeat else self.typical).setChecked(True)

    def follow(self, forecast: Forecast | None, why_not: str) -> None:
        """A fight that is being read stays until the encounter or the seed changes."""
        self._forecast = forecast
        told = self._told_from
        if forecast is None:
            self._clear(why_not)
        elif told is None or (told.setup, told.seed) != (forecast.setup, forecast.seed):
            self._tell()

    def restyle(self) -> None:
        """For another theme or size of text."""
        self._write(self.telling)

    def _clear(self, words: str) -> None:
        if self._job:
            self._job.stop.set()
        self._polling.stop()
        self._job = self._told_from = None
        self._write(None)
        self.result.clear()
        self.log.setPlaceholderText(words)

    def _tell(self) -> None:
        forecast = self._forecast
        if forecast is None:
            return
        number = forecast.typical(defeat=self.defeat.isChecked())
        if forecast.tally.fights < _ENOUGH_FIGHTS and forecast.progress < 1:
            self._clear(f"It takes {_ENOUGH_FIGHTS} fights to tell what is typical.")
        elif number is None:
            self._clear(words.nothing_to_tell(forecast))
        else:
            self._clear("Playing it again…")
            self._told_from = forecast
            self._job = job = with_own_workers(lambda workers, stop: workers.tell(forecast, number, stop))
            self.destroyed.connect(job.stop.set)
            self._polling.start()

    def _poll(self) -> None:
        job, forecast = self._job, self._told_from
        assert job
        assert forecast
        if job.is_alive():
            return
        self._polling.stop()
        if isinstance(job.error, Refusal):
            self._clear(str(job.error))
        elif job.error:
            raise job.error
        elif job.latest:
            self.result.setText(words.result(forecast, job.latest.ending))
            self.log.setPlaceholderText("The fight is over already.")
            self._write(job.latest)

    def _write(self, telling: Telling | None) -> None:
        self.telling = telling
        self.log.clear()
        self._unwritten = deque(telling.entries if telling else ())
        self._writing.start()

    def _write_some(self) -> None:
        """A page at a time, since a long fight would hold up the window."""
        document = self.log.document()
        is_first = document.isEmpty()
        cursor = QTextCursor(document)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for _ in range(min(PAGE, len(self._unwritten))):
            if not cursor.atStart():
                cursor.insertBlock()
            write_entry(cursor, self._unwritten.popleft(), self.session.game.phrases)
        cursor.endEditBlock()
        if is_first:
            self.log.moveCursor(QTextCursor.MoveOperation.Start)
        if not self._unwritten:
            self._writing.stop()
