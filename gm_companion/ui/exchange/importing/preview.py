"""Shows what was read from a file or a paste, and lets the GM correct it, before anything is changed."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QRadioButton, QWidget

from gm_companion.exchange import files, incoming
from gm_companion.exchange.incoming import Source
from gm_companion.exchange.reading import NO_HEADER, BadCells, Choices, Joins, Place, Reading
from gm_companion.exchange.spreadsheets.cells import glimpse
from gm_companion.exchange.text import ENCODINGS
from gm_companion.model.command import Reply
from gm_companion.model.names import brief, listing
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.exchange.importing import titles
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
_LEAST_WIDTH = 860
_MOST_WIDTH = 1500
_MARGINS = 50
_CORRECTABLE = ("roster", "ccfolia")
"""The kinds of reading that the GM's choices change, and that can go to the library."""
_ONLY_PLACE = {"library": "Into the library", "table": "Into the roll tables", "encounter": "As a new encounter"}
_UNSAVED = "Your changes here are not imported yet. Import keeps them, and Cancel drops them."
_JOINS: dict[Joins, str] = {"enemy": "Enemies", "ally": "Allies", "party": "Party members"}


def choose_and_import(session: Session) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in incoming.SUFFIXES)
    kinds = f"Rosters, tables and encounters ({patterns});;All files (*)"
    choose_file(session.host.window(), "Import", kinds, lambda path: preview_file(session, path))


def preview_file(session: Session, path: Path) -> None:
    preview(session, path.name, lambda encoding: files.parse_file(path, encoding), is_file=True)


def preview_text(session: Session, text: str, source: str) -> None:
    preview(session, source, lambda encoding: incoming.parse_text(text), is_file=False)


def preview(session: Session, name: str, load: Load, *, is_file: bool) -> None:
    def show() -> None:
        choices = Choices(attended=True, remembered=remembered_columns(session.settings, session.game.id))
        try:
            source = load("")
            reading = incoming.read(session.scene, source, choices)
        except (Refusal, Trouble) as reason:  # the campaign is not at fault, so both are shown as refusals
            raise Refusal(f"Nothing is imported from {brief(name)}. {reason}") from None
        session.noticed.emit(None)
        ImportDialog(
            session=session, name=name, source=source, choices=choices, reading=reading, load=load if is_file else None
        )

    session.guarded(show)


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
        self, *, session: Session, name: str, source: Source, choices: Choices, reading: Reading, load: Load | None
    ) -> None:
        super().__init__(session.host.window(), "Import")
        self.session = session
        self.name = brief(name)
        self.source = source
        self.reading = reading
        self._load = load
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
        self._rehearse()
        if self.go.isEnabled():
            self.go.setFocus()
        else:
            self.view.setFocus()

    def _width_wanted(self) -> int:
        """At 100% text, enough for every column if the screen has room."""
        columns = self.view.top.length() + self.view.side.sizeHint().width()
        return min(max(_LEAST_WIDTH, columns * 100 // theme.now.size + _MARGINS), _MOST_WIDTH)

    def _one_of(self, buttons: Sequence[QAbstractButton], picked: Callable[[], object]) -> None:
        group = QButtonGroup(self)
        for each in buttons:
            group.addButton(each)

        def toggled(button: QAbstractButton) -> None:
            if button.isChecked():  # and not also for the one that it replaces
                picked()

        group.buttonToggled.connect(toggled)

    def _places(self) -> tuple[QWidget, ...]:
        self.as_new = QRadioButton("As a new encounter")
        self.into_open = QRadioButton()
        self.to_library = QRadioButton("Into the library")
        self.where = label(role="dim")  # in place of those, when there is no choice
        if self.reading.as_new:
            self.as_new.setChecked(True)
        else:
            self.into_open.setChecked(True)
        self._one_of((self.as_new, self.into_open, self.to_library), self._pick_place)
        return self.as_new, self.into_open, self.to_library, self.where

    def _sides(self) -> QWidget:
        self.sides = QWidget()
        self.sideless = label(role="dim")
        self.joins = {joins: QRadioButton(text) for joins, text in _JOINS.items()}
        self.joins["enemy"].setChecked(True)
        self._one_of(list(self.joins.values()), self._rehearse)
        row(self.sideless, *self.joins.values(), on=self.sides, spacing=14)
        return self.sides

    def _pick_place(self) -> None:
        self.mending.choices = replace(self.mending.choices, to_library=self.to_library.isChecked())
        if self.to_library.isChecked() and self.joins["party"].isChecked():
            self.joins["ally"].setChecked(True)
        self._reread()

    def _pick_tables(self) -> None:
        self.mending.choices = replace(self.mending.choices, with_tables=self.with_tables.isChecked())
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
            source = self._load(self._encoding)
        except (Refusal, Trouble) as reason:
            self._unreadable = reason
        else:
            self._unreadable = None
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
            if afresh or self.reading.kind in _CORRECTABLE:
                self.reading = incoming.read(self.session.scene, self.source, self.mending.choices)
        except Refusal as reason:
            refusal = refusal or reason
        if refusal:
            self._show_outcome(refusal)
        else:
            self._rehearse()

    def _joins(self) -> Joins:
        if self._is_for_party():  # which takes all as its own
            return "enemy"
        return next(joins for joins, choice in self.joins.items() if choice.isChecked())

    def _is_for_party(self) -> bool:
        return self.session.scene.encounter.id == PARTY and not self.to_library.isChecked()

    def _rehearse(self) -> None:
        if self._unreadable:
            return
        try:
            command = self.reading.chosen(as_new=self.as_new.isChecked(), joins=self._joins())
            reply = incoming.rehearse(self.session.campaign, command)
        except Refusal as refusal:
            self._show_outcome(refusal)
        else:
            self._show_outcome(None, reply)

    def _show_outcome(self, refusal: Refusal | Trouble | None, reply: Reply | None = None) -> None:
        """Shows the reading, with the reply that importing it would give or else why it cannot be imported."""
        reading = self.reading
        bad: Mapping[Place, str] = refusal.faults if isinstance(refusal, BadCells) else {}
        self.refuse(titles.bad_cells(len(bad)) if bad else brief(str(refusal or ""), 400))
        self.go.setEnabled(bool(reply and (reply["added"] or reply.get("tables"))))
        restyle(self.go, primary=self.go.isEnabled())
        self.heading.setText(titles.heading(reading, reply, self.name, to_library=self.to_library.isChecked()))
        ignored = reply.get("ignored", ()) if reply else reading.ignored
        notes = list(reply.get("notes", ()) if reply else reading.notes)
        if ignored:
            notes.insert(0, f"Ignored: {listing(ignored, 12)}")
        self.remarks.offer(bad, notes, reading.noted)
        self.remarks.setVisible(bool(reading.spreadsheet or notes))
        self._offer_settings()
        self._say_where()
        self.mending.show_reading(reading, bad)

    def _offer_settings(self) -> None:
        decoded = self.source.decoded
        sheet = self.reading.spreadsheet
        self.encoding.setVisible(bool(self._encoding or (decoded and decoded.guessed)))
        if decoded:
            self.encoding.picker.offer(
                [(title, name) for name, title in ENCODINGS.items()], self._encoding or decoded.encoding
            )
            self.encoding.caption.setText("Names look wrong? Text guessed as" if decoded.guessed else "Text read as")
        self.sheet.setVisible(bool(sheet and len(sheet.sheets) > 1))
        self.header.setVisible(sheet is not None)
        self.with_tables.setText(f"Also {titles.roll_tables(self.reading.tables)}")
        self.with_tables.setVisible(bool(self.reading.tables))
        if sheet:
            asked = self.mending.choices
            sheets = [(brief(name), index) for index, name in sheet.sheets.items()]
            self.sheet.picker.offer(sheets, sheet.sheet if asked.sheet is None else asked.sheet)
            rows = [(f"Row {number}: {brief(glimpse(cells), 50)}", number) for number, cells in sheet.top]
            self.header.picker.offer([("None: every row is someone", NO_HEADER), *rows], sheet.header)

    def _say_where(self) -> None:
        reading = self.reading
        encounter = self.session.scene.encounter
        into = "the party" if encounter.id == PARTY else f"“{brief(encounter.name, 22)}”"
        self.into_open.setText(literal(f"Into {into}"))
        can_be_new = reading.as_new is not None and encounter.id != PARTY
        can_be_shelved = reading.kind in _CORRECTABLE
        self.as_new.setVisible(can_be_new)
        self.to_library.setVisible(can_be_shelved)
        self.into_open.setVisible(can_be_new or can_be_shelved)
        self.where.setText(_ONLY_PLACE.get(reading.kind, ""))
        self.where.setVisible(not (can_be_new or can_be_shelved))
        self.sideless.setText("Add as" if reading.sideless == reading.row_count else "With no side, add as")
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
            update = incoming.bring_in(
                self.session.campaign, self.reading, as_new=self.as_new.isChecked(), joins=self._joins()
            )
        except Refusal as refusal:
            self._show_outcome(refusal)
        except Trouble as trouble:
            self.session.troubled.emit(trouble)
        else:
            remember_columns(self.session.settings, self.session.game.id, self.mending.fields_by_heading())
            self.accept()
            arrivals = titles.arrivals(self.reading, update.reply, to_library=self.to_library.isChecked())
            self.session.say(f"Imported {arrivals} from {self.name}.")
