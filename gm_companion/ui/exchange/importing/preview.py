"""Shows what was read from a file or a paste, and lets the GM correct it, before anything is changed."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QRadioButton, QWidget

from gm_companion.exchange import files, incoming
from gm_companion.exchange.incoming import Source
from gm_companion.exchange.reading import MOST_FAULTS, NO_HEADER, BadCells, Choices, Joins, Place, Reading
from gm_companion.exchange.text import ENCODINGS
from gm_companion.model.command import Reply
from gm_companion.model.names import brief, listing
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.exchange.importing.choices import remember_columns, remembered_columns
from gm_companion.ui.exchange.importing.mending import Mending
from gm_companion.ui.exchange.importing.remarks import Remarks
from gm_companion.ui.forms.choosing_files import choose_file
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, restyle, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import caption, label, literal

Load = Callable[[str], Source]
"""Reads the file afresh, in the encoding that is named or else the one that is detected."""

_SETTLED_MS = 400
_READ_WITHIN_A_FRAME = 100  # rows; more are read again when the GM pauses
_LEAST_WIDTH, _MOST_WIDTH = 860, 1500
_UNSAVED = "Your changes here are not imported yet. Import keeps them, and Cancel drops them."
_JOINS: dict[Joins, str] = {"enemy": "Enemies", "ally": "Allies", "party": "Party members"}


def choose_and_import(session: Session) -> None:
    kinds = f"Rosters, tables and encounters ({' '.join(f'*{each}' for each in incoming.SUFFIXES)});;All files (*)"
    choose_file(session.host.window(), "Import", kinds, lambda path: preview_file(session, path))


def preview_file(session: Session, path: Path) -> None:
    preview(session, path.name, lambda encoding: files.parse_file(path, encoding), again=True)


def preview_text(session: Session, text: str, source: str) -> None:
    preview(session, source, lambda encoding: incoming.parse_text(text), again=False)


def preview(session: Session, name: str, load: Load, *, again: bool) -> None:
    def show() -> None:
        choices = Choices(attended=True, remembered=remembered_columns(session.settings, session.game.id))
        try:
            source = load("")
            reading = incoming.read(session.scene, source, choices)
        except (Refusal, Trouble) as reason:  # trouble with this file is none of the campaign's
            raise Refusal(f"Nothing is imported from {brief(name)}. {reason}") from None
        session.noticed.emit(None)
        ImportDialog(
            session=session, name=name, source=source, choices=choices, reading=reading, load=load if again else None
        )

    session.guarded(show)


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _glimpse(cells: Sequence[str]) -> str:
    filled = [" ".join(brief(cell).split()) for cell in cells[:30] if cell]
    return brief(", ".join(filled), 50)


class _Setting(QWidget):
    """A picker with its caption."""

    def __init__(self, name: str, picked: Callable[[], object]) -> None:
        super().__init__()
        self.picker = Picker(name)
        self.picker.activated.connect(lambda: picked())
        self.caption = caption(name, self.picker)
        row(self.caption, self.picker, on=self)


class ImportDialog(Dialog):
    """Mending can be long work, so only Cancel drops it at once: Escape and the title bar's cross warn first."""

    usual_height = 580

    def __init__(
        self, session: Session, name: str, source: Source, choices: Choices, reading: Reading, load: Load | None
    ) -> None:
        super().__init__(session.host.window(), "Import")
        self.session, self.name = session, brief(name)
        self.source, self.reading, self._load = source, reading, load
        self._encoding = ""  # as the GM named it
        self._unreadable: Refusal | Trouble | None = None  # why the file could not be read again
        self._warned_of: Choices | None = None  # the work that the GM knows would be lost
        self.heading = label(role="heading", wrap=True)
        self.encoding = _Setting("Text read as", self._pick_encoding)
        self.sheet = _Setting("Sheet", self._pick_sheet)
        self.header = _Setting("Headings", self._pick_header)
        self.mending = Mending(self.session, choices)
        self.mending.columns_changed.connect(self._reread)
        self.mending.cells_changed.connect(self._follow_cells)
        self.view, self.cells = self.mending.view, self.mending.cells
        self.view.mending_begun.connect(self._offer_import)
        self.remarks = Remarks()
        self.remarks.pointed.connect(lambda place: self.view.go_to(self.cells.index_of(place)))
        self.remarks.opened.connect(self.view.setFocus)
        # Play goes on behind this, and a rehearsal of many rows is too slow to follow each action.
        self._later = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._later.timeout.connect(self._reread)
        self.session.changed.connect(self._follow)
        self.with_tables = QCheckBox()
        self.with_tables.setChecked(choices.with_tables)
        self.with_tables.toggled.connect(self._pick_tables)
        settings = row(self.encoding, self.sheet, self.header, self.with_tables, spacing=14)
        extra = (button("Read Again", self._read_again),) if load else ()
        items = (
            self.heading,
            settings,
            self.mending,
            self.remarks,
            row(*self._places(), None, self._sides(), spacing=14),
        )
        self.mending.show_reading(reading, {})
        self.present(*items, go="Import", width=self._width_wanted(), extra=extra)
        self._items.setStretchFactor(self.mending, 1)
        # The reason comes and goes as cells are mended, which must move nothing under the pointer.
        policy = self.error.sizePolicy()
        policy.setRetainSizeWhenHidden(reading.spreadsheet is not None)
        self.error.setSizePolicy(policy)
        self._check()
        (self.go if self.go.isEnabled() else self.view).setFocus()

    def _width_wanted(self) -> int:
        """At 100% text, enough for every column if the screen has room."""
        columns = self.view.top.length() + self.view.side.sizeHint().width()
        return min(max(_LEAST_WIDTH, columns * 100 // theme.now.size + 50), _MOST_WIDTH)

    def _rivals(self, buttons: Sequence[QAbstractButton], picked: Callable[[], object]) -> None:
        group = QButtonGroup(self)
        for each in buttons:
            group.addButton(each)
        group.buttonToggled.connect(lambda _, on: picked() if on else None)

    def _places(self) -> tuple[QWidget, ...]:
        self.as_new, self.as_part = QRadioButton("As a new encounter"), QRadioButton()
        self.to_library, self.where = QRadioButton("Into the library"), label(role="dim")
        (self.as_new if self.reading.as_new else self.as_part).setChecked(True)
        self._rivals((self.as_new, self.as_part, self.to_library), self._pick_place)
        return self.as_new, self.as_part, self.to_library, self.where

    def _sides(self) -> QWidget:
        self.sides, self.sideless = QWidget(), label(role="dim")
        self.joins = {joins: QRadioButton(text) for joins, text in _JOINS.items()}
        self.joins["enemy"].setChecked(True)
        self._rivals(list(self.joins.values()), self._check)
        row(self.sideless, *self.joins.values(), on=self.sides, spacing=14)
        return self.sides

    def _pick_place(self) -> None:
        self.mending.choices = replace(self.mending.choices, to_library=self.to_library.isChecked())
        if self.to_library.isChecked() and self.joins["party"].isChecked():
            self.joins["ally"].setChecked(True)
        self._reread()

    def _pick_tables(self, wanted: bool) -> None:
        self.mending.choices = replace(self.mending.choices, with_tables=wanted)
        self._reread()

    def _pick_encoding(self) -> None:
        self._encoding = self.encoding.picker.value()
        self._read_again()

    def _pick_sheet(self) -> None:
        if self.reading.spreadsheet and self.sheet.picker.value() != self.reading.spreadsheet.sheet:
            self.mending.start_afresh(replace(self.mending.choices, sheet=self.sheet.picker.value(), header=None))
            self._reread()

    def _pick_header(self) -> None:
        self.mending.choices = replace(self.mending.choices, header=self.header.picker.value())
        self._reread()

    def _read_again(self) -> None:
        assert self._load
        try:
            source, self._unreadable = self._load(self._encoding), None
        except (Refusal, Trouble) as reason:
            self._unreadable = reason
        else:
            if source.digest != self.source.digest:
                self._outdate_choices()
            self.source = source
        self._reread(afresh=True)

    def _outdate_choices(self) -> None:
        """Rows and columns may have moved in a file that was edited, so only what was said of a heading holds."""
        remembered = self.mending.fields_by_heading()
        self.mending.start_afresh(replace(self.mending.choices, sheet=None, header=None, remembered=remembered))

    def _follow(self) -> None:
        self._say_where()
        self._later.start()

    def _follow_cells(self) -> None:
        if len(self.cells.rows) <= _READ_WITHIN_A_FRAME:
            self._reread()
        else:
            self._later.start()

    def _reread(self, *, afresh: bool = False) -> None:
        self._later.stop()
        refusal = self._unreadable
        try:
            if afresh or self.reading.kind in ("roster", "ccfolia"):
                self.reading = incoming.read(self.session.scene, self.source, self.mending.choices)
        except Refusal as reason:
            refusal = refusal or reason
        if refusal:
            self._judge(refusal)
        else:
            self._check()

    def _joins(self) -> Joins:
        if self._is_for_party():  # which takes all as its own
            return "enemy"
        return next(joins for joins, choice in self.joins.items() if choice.isChecked())

    def _is_for_party(self) -> bool:
        return self.session.scene.encounter.id == PARTY and not self.to_library.isChecked()

    def _check(self) -> None:
        if self._unreadable:
            return
        try:
            command = self.reading.chosen(as_new=self.as_new.isChecked(), joins=self._joins())
            reply = incoming.rehearse(self.session.campaign, command)
        except Refusal as refusal:
            self._judge(refusal)
        else:
            self._judge(None, reply)

    def _judge(self, refusal: Refusal | Trouble | None, reply: Reply | None = None) -> None:
        """Shows the reading, with the reply that importing it would give or else why it cannot be imported."""
        reading = self.reading
        bad: Mapping[Place, str] = refusal.faults if isinstance(refusal, BadCells) else {}
        self.refuse(self._advice(bad) if bad else brief(str(refusal or ""), 400))
        self.go.setEnabled(bool(reply and (reply["added"] or reply.get("tables"))))
        restyle(self.go, primary=self.go.isEnabled())
        self.heading.setText(self._title(reply))
        ignored = reply.get("ignored", ()) if reply else reading.ignored
        notes = [*(reply.get("notes", ()) if reply else reading.notes)]
        if ignored:
            notes.insert(0, f"Ignored: {listing(ignored, 12)}")
        self.remarks.offer(bad, notes, reading.noted)
        self.remarks.setVisible(bool(reading.spreadsheet or notes))
        self._offer_settings()
        self._say_where()
        self.mending.show_reading(reading, bad)

    @staticmethod
    def _advice(bad: Mapping[Place, str]) -> str:
        if len(bad) == 1:
            return "One cell cannot be read. Mend it, or skip its row or column."
        amount = f"At least {len(bad)}" if len(bad) >= MOST_FAULTS else str(len(bad))
        return f"{amount} cells cannot be read. Mend them, or skip their rows or columns."

    def _amount(self, count: int) -> str:
        if self.reading.kind == "table":
            return _counted(count, "roll table", "roll tables")
        if self.reading.kind == "library" or self.to_library.isChecked():
            return _counted(count, "library entry", "library entries")
        return _counted(count, "unit", "units")

    def _arrivals(self, reply: Reply) -> str:
        amount = self._amount(len(reply["added"]))
        if self.reading.kind == "roster" and reply.get("tables"):
            return f"{amount} and {_counted(len(reply['tables']), 'roll table', 'roll tables')}"
        return amount

    def _title(self, reply: Reply | None) -> str:
        reading = self.reading
        rows = reading.count if reading.spreadsheet else len(reading.rows)
        if reply and not reply["added"] and reply.get("skipped") and not reply.get("tables"):
            return f"The {self._amount(rows)} from {self.name} {'is' if rows == 1 else 'are all'} here already"
        amount = self._arrivals(reply) if reply else _counted(rows, "row", "rows")
        return f"{brief(reading.title)}: {amount} from {self.name}" if reading.title else f"{amount} from {self.name}"

    def _offer_settings(self) -> None:
        decoded, sheet = self.source.decoded, self.reading.spreadsheet
        self.encoding.setVisible(bool(self._encoding or (decoded and decoded.guessed)))
        if decoded:
            self.encoding.picker.offer(
                [(name, key) for key, name in ENCODINGS.items()], self._encoding or decoded.encoding
            )
            self.encoding.caption.setText("Names look wrong? Text guessed as" if decoded.guessed else "Text read as")
        self.sheet.setVisible(bool(sheet and len(sheet.sheets) > 1))
        self.header.setVisible(sheet is not None)
        self.with_tables.setText(f"Also {_counted(self.reading.tables, 'roll table', 'roll tables')}")
        self.with_tables.setVisible(bool(self.reading.tables))
        if sheet:
            asked = self.mending.choices
            sheets = [(brief(name), index) for index, name in sheet.sheets.items()]
            self.sheet.picker.offer(sheets, sheet.sheet if asked.sheet is None else asked.sheet)
            rows = [(f"Row {number}: {_glimpse(cells)}", number) for number, cells in sheet.top]
            self.header.picker.offer([("None: every row is someone", NO_HEADER), *rows], sheet.header)

    def _say_where(self) -> None:
        reading, encounter = self.reading, self.session.scene.encounter
        into = "the party" if encounter.id == PARTY else f"“{brief(encounter.name, 22)}”"
        self.as_part.setText(literal(f"Into {into}"))
        can_be_new = reading.as_new is not None and encounter.id != PARTY
        can_be_shelved = reading.kind in ("roster", "ccfolia")
        self.as_new.setVisible(can_be_new)
        self.to_library.setVisible(can_be_shelved)
        self.as_part.setVisible(can_be_new or can_be_shelved)
        only_place = {"library": "Into the library", "table": "Into the roll tables", "encounter": "As a new encounter"}
        self.where.setText(only_place.get(reading.kind, ""))
        self.where.setVisible(not (can_be_new or can_be_shelved))
        all_rows = reading.count if reading.spreadsheet else len(reading.rows)
        self.sideless.setText("Add as" if reading.sideless == all_rows else "With no side, add as")
        self.joins["party"].setEnabled(not self.to_library.isChecked())
        self.sides.setVisible(bool(reading.sideless) and not self._is_for_party())

    def cancel(self) -> None:
        super().reject()

    def reject(self) -> None:
        choices = self.mending.choices
        if choices == self._warned_of or not (choices.columns or choices.rows or choices.mended):
            self.cancel()
            return
        if self._later.isActive():  # it would wipe the warning
            self._reread()
        self._warned_of = choices
        self.refuse(_UNSAVED)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() or not self.isVisible():  # the title bar's cross comes from the system
            super().closeEvent(event)
        else:  # the campaign is closing
            self.cancel()

    def _offer_import(self) -> None:
        """A greyed button would not take the click that ends the mending of the last bad cell."""
        self.go.setEnabled(True)

    def submit(self) -> None:
        self.session.host.flush()
        if self._later.isActive():
            self._reread()
        if not self.go.isEnabled():
            return
        if self.reading.kind == "table":
            self.session.host.open_panel("tables")  # which then shows the table that arrives
        try:
            as_new, joins = self.as_new.isChecked(), self._joins()
            reply = incoming.bring_in(self.session.campaign, self.reading, as_new=as_new, joins=joins).reply
        except Refusal as refusal:
            self._judge(refusal)
        except Trouble as trouble:
            self.session.troubled.emit(trouble)
        else:
            remember_columns(self.session.settings, self.session.game.id, self.mending.fields_by_heading())
            self.accept()
            self.session.say(f"Imported {self._arrivals(reply)} from {self.name}.")
