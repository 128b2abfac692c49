"""Shows what was read from a file or a paste, before anything is changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QButtonGroup, QHeaderView, QRadioButton, QTableView, QWidget

from gm_companion.exchange import files, incoming
from gm_companion.exchange.reading import BadCells, Joins, Reading
from gm_companion.model.names import brief, listing
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui import theme
from gm_companion.ui.dialogs.base import Dialog
from gm_companion.ui.dialogs.campaigns import choose_file
from gm_companion.ui.widgets.controls import button, restyle, row
from gm_companion.ui.widgets.scaling import follow_theme
from gm_companion.ui.widgets.text import label, literal, tip

if TYPE_CHECKING:
    from gm_companion.ui.window import Window

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_TOP = QModelIndex()
_NOTES_SHOWN = 3
_LINES_SHOWN = 4
_ROWS_MEASURED = 50
_SETTLED_MS = 400
_JOINS: dict[Joins, str] = {"enemy": "Enemies", "ally": "Allies", "party": "Party members"}


def choose_and_import(window: "Window") -> None:
    kinds = f"Rosters, encounters and libraries ({' '.join(f'*{each}' for each in incoming.SUFFIXES)});;All files (*)"
    choose_file(window, "Import", kinds, lambda path: preview_file(window, path))


def preview_file(window: "Window", path: Path) -> None:
    _preview(window, path.name, lambda: files.read_file(window.session.table, path), again=True)


def preview_text(window: "Window", text: str, source: str) -> None:
    _preview(window, source, lambda: incoming.read_pasted(window.session.scene, text), again=False)


def _preview(window: "Window", source: str, read: Callable[[], Reading], *, again: bool) -> None:
    def show() -> None:
        try:
            reading = read()
        except (Refusal, Trouble) as reason:  # trouble with this file is none of the campaign's
            raise Refusal(f"Nothing is imported from {brief(source)}. {reason}") from None
        window.session.noticed.emit(None)
        ImportDialog(window, source, reading, read if again else None)

    window.session.guarded(show)


def _counted(count: int, reading: Reading) -> str:
    one, many = ("library entry", "library entries") if reading.kind == "library" else ("unit", "units")
    return f"{count:,} {one if count == 1 else many}"


class Cells(QAbstractTableModel):
    def __init__(self, reading: Reading, parent: QTableView) -> None:
        super().__init__(parent)
        self.reading = reading
        self.bad: dict[tuple[int, int], str] = {}  # the reason, by row and column. A column of -1 is the whole row

    def mark(self, refusal: Refusal | Trouble | None) -> None:
        rows = {number: index for index, number in enumerate(self.reading.numbers)}
        columns = {key: index for index, key in enumerate(self.reading.keys)}
        faults = refusal.faults if isinstance(refusal, BadCells) else {}
        self.bad = {(rows[number], columns.get(key, -1)): reason for (number, key), reason in faults.items()}
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.reading.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.reading.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return brief(self.reading.columns[section])
        return str(self.reading.numbers[section] if self.reading.numbers else section + 1)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        text = self.reading.rows[index.row()][index.column()]
        bad = self.bad.get((index.row(), index.column())) or self.bad.get((index.row(), -1), "")
        if role == Role.DisplayRole:
            line = " ".join(brief(text, 200).splitlines())
            return f"✕ {line}" if bad else line
        if role == Role.ToolTipRole:
            return tip(text, bad)
        if bad and role in (Role.BackgroundRole, Role.ForegroundRole):
            return theme.now.enemy_fill if role == Role.BackgroundRole else theme.now.on_fill
        return None


class ImportDialog(Dialog):
    usual_height = 440

    def __init__(self, window: "Window", source: str, reading: Reading, read: Callable[[], Reading] | None) -> None:
        super().__init__(window, "Import")
        self.main, self.session, self.source = window, window.session, brief(source)
        self.heading = label(role="heading", wrap=True)
        self.remarks, self.where = label(role="dim", wrap=True), label(role="dim")
        self.as_new, self.as_part = QRadioButton("As a new encounter"), QRadioButton()
        self.as_new.setChecked(True)
        self.as_new.toggled.connect(self._check)
        self.view = self._table()
        self.sides, self.sideless = QWidget(), label(role="dim")
        self.joins = {joins: QRadioButton(text) for joins, text in _JOINS.items()}
        self.joins["enemy"].setChecked(True)
        group = QButtonGroup(self)  # or Qt takes them for rivals of the two above
        for choice in self.joins.values():
            group.addButton(choice)
            choice.toggled.connect(lambda on: self._check() if on else None)
        row(self.sideless, *self.joins.values(), None, on=self.sides, spacing=14)
        # Play goes on behind this, and a rehearsal of many rows is too slow to follow each action.
        self._later = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._later.timeout.connect(self._check)
        self.session.changed.connect(self._follow)
        extra = (button("Read Again", lambda: self._read_again(read)),) if read else ()
        places = row(self.as_new, self.as_part, self.where, None, spacing=14)
        items = self.heading, self.view, self.remarks, self.sides, places
        self.present(*items, go="Import", width=760, extra=extra)
        self._show(reading)
        follow_theme(self.view, self._size_cells)
        (self.go if self.go.isEnabled() else self.view).setFocus()

    def _table(self) -> QTableView:
        view = QTableView(wordWrap=False, cornerButtonEnabled=False, showGrid=False)
        view.setStyleSheet("QTableCornerButton::section { background: transparent; border: 0; }")
        view.setTabKeyNavigation(False)
        view.setAccessibleName("What was read")
        view.setAlternatingRowColors(True)
        view.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)  # a selection would cover the mark
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        view.horizontalHeader().setStretchLastSection(True)
        return view

    def _show(self, reading: Reading) -> None:
        self.reading, self.cells = reading, Cells(reading, self.view)
        self.view.setModel(self.cells)
        self._size_cells()
        self._check()

    def _size_cells(self) -> None:
        reading, font, px = self.reading, theme.now.font(), theme.now.px
        self.view.verticalHeader().setDefaultSectionSize(px(24))
        for index, texts in enumerate(zip(reading.columns, *reading.rows[:_ROWS_MEASURED], strict=True)):
            self.view.setColumnWidth(index, min(px(240), max(font.width(brief(text)) for text in texts) + px(30)))

    def _read_again(self, read: Callable[[], Reading]) -> None:
        try:
            self._show(read())
        except (Refusal, Trouble) as reason:
            self._later.stop()
            self._judge(reason)

    def _follow(self) -> None:
        self._say_where()
        self._later.start()

    def _say_where(self) -> None:
        reading, encounter = self.reading, self.session.scene.encounter
        choice = reading.as_new is not None and encounter.id != PARTY
        into = "the party" if encounter.id == PARTY else f"“{brief(encounter.name, 40)}”"
        into = "the library" if reading.kind == "library" else into
        self.as_part.setText(literal(f"Into {into}"))
        self.where.setText("As a new encounter" if reading.as_new else f"Into {into}")
        self.as_new.setVisible(choice)
        self.as_part.setVisible(choice)
        self.where.setVisible(not choice)
        self.sideless.setText("Add as" if reading.sideless == len(reading.rows) else "Add those with no side as")
        self.sides.setVisible(bool(reading.sideless) and encounter.id != PARTY)

    def _joins(self) -> Joins:
        chosen = next(joins for joins, choice in self.joins.items() if choice.isChecked())
        return "enemy" if self.session.scene.encounter.id == PARTY else chosen  # the party takes all as its own

    def _check(self) -> None:
        reading, refusal = self.reading, None
        try:
            command = reading.chosen(as_new=self.as_new.isChecked(), joins=self._joins())
            reply = incoming.rehearse(self.session.table, command)
        except Refusal as reason:
            reply, refusal = {"ignored": reading.ignored, "notes": []}, reason
        amount = (
            f"{len(reading.rows):,} row{'s' * (len(reading.rows) != 1)}"
            if refusal
            else _counted(len(reply["added"]), reading)
        )
        self.heading.setText(f"{brief(reading.title) + ': ' if reading.title else ''}{amount} from {self.source}")
        if stale := reading.kind == "library" and not refusal and not reply["added"]:
            are = "is" if len(reading.rows) == 1 else "are all"
            self.heading.setText(f"The {_counted(len(reading.rows), reading)} from {self.source} {are} here already")
            reply["notes"] = ["There is nothing to import"]
        notes = [f"{brief(note, 200).rstrip('.')}." for note in reply["notes"]]
        remarks = [f"Ignored: {listing(reply['ignored'], 12)}."] if reply["ignored"] else []
        remarks += notes[:_NOTES_SHOWN]
        if len(notes) > _NOTES_SHOWN:
            remarks.append(f"The log will have {len(notes) - _NOTES_SHOWN} more such notes.")
        self.remarks.setText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        self._say_where()
        self._judge(refusal, stale=stale)

    def _judge(self, refusal: Refusal | Trouble | None, *, stale: bool = False) -> None:
        lines = str(refusal or "").splitlines()[:_LINES_SHOWN]
        self.refuse("\n".join(brief(line, 400 if len(lines) == 1 else 200) for line in lines))
        self.go.setEnabled(refusal is None and not stale)
        restyle(self.go, primary=self.go.isEnabled())
        before = next(iter(self.cells.bad), None)
        self.cells.mark(refusal)
        if (bad := next(iter(self.cells.bad), None)) and bad != before:
            index = self.cells.index(bad[0], max(0, bad[1]))
            self.view.setCurrentIndex(index)
            centre = partial(self.view.scrollTo, index, QAbstractItemView.ScrollHint.PositionAtCenter)
            QTimer.singleShot(0, self, centre)  # once the error has taken its room

    def submit(self) -> None:
        self.main.flush()
        try:
            as_new, joins = self.as_new.isChecked(), self._joins()
            reply = incoming.bring_in(self.session.table, self.reading, as_new=as_new, joins=joins).reply
        except Refusal as refusal:
            self._judge(refusal)
        except Trouble as trouble:
            self.session.troubled.emit(trouble)
        else:
            self.accept()
            self.session.say(f"Imported {_counted(len(reply['added']), self.reading)} from {self.source}.")
