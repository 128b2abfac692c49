"""The Tables panel's Import, which takes a file for roll tables even where it is not plainly one."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gm_companion.exchange import files
from gm_companion.exchange.incoming import Source
from gm_companion.exchange.spreadsheets import workbooks
from gm_companion.exchange.tables import finding
from gm_companion.exchange.text import decode
from gm_companion.ui.core.session import Session
from gm_companion.ui.exchange.importing import preview
from gm_companion.ui.forms.choosing_files import choose_file

_KINDS = "Roll tables (*.txt *.md *.csv *.tsv *.xlsx *.ods);;All files (*)"


def _tables_in(path: Path, encoding: str) -> Source:
    data = files.read_data(path)
    if workbooks.is_workbook(data):
        found = finding.in_sheets(workbooks.from_workbook(data))
        reading = finding.reading_of(found, path.stem)
        return Source(as_tables=lambda: reading, digest=hash(data))
    decoded = decode(data, encoding)
    reading = finding.reading_of(finding.in_text(decoded.text), path.stem)
    return Source(as_tables=lambda: reading, decoded=replace(decoded, text=""), digest=hash(data))


def choose_and_import(session: Session) -> None:
    def show(path: Path) -> None:
        preview.preview(session, path.name, partial(_tables_in, path), is_file=True)

    choose_file(session.host.window(), "Import Tables", _KINDS, show)
