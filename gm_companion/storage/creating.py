"""Making a new campaign file."""

from collections.abc import Iterable
from pathlib import Path

from gm_companion.model.records import Record
from gm_companion.storage import database, rows, schema
from gm_companion.storage.rows import Position, RecordRow, token


def create(path: Path, records: Iterable[Record]) -> None:
    with database.new_file(path) as db, database.transaction(db):
        db.execute(f"PRAGMA application_id={schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={schema.VERSION}")
        for statement in schema.TABLES:
            db.execute(statement)
        first = token()
        rows.insert(
            db, Position, [Position(identity=token(), revision=first, parent=first, sitting=first, played=first)]
        )
        rows.insert(db, RecordRow, map(RecordRow.of, records))
        rows.seal(db)
