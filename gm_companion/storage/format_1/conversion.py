"""The migration from format 1 to format 2, with the whole undo and redo history."""

import sqlite3
from collections.abc import Iterator

import msgspec

from gm_companion.model.names import fold_for_search
from gm_companion.model.records import CAMPAIGN
from gm_companion.storage import rows, schema
from gm_companion.storage.format_1.abilities import with_abilities
from gm_companion.storage.format_1.cohesion import with_cohesion_kept
from gm_companion.storage.format_1.favourites import favourite_expression
from gm_companion.storage.format_1.secret_entries import upgrade_entry, upgrade_record
from gm_companion.storage.patches import Fields, Patch, difference, patched, read_patches
from gm_companion.storage.rows import BEFORE_THE_LOG, LogRow, Position, RecordRow, as_json

_REBUILT = ("position", "records", "steps", "log")

Bodies = dict[int, Fields]


def _upgraded(shelf: str, id: int, old: Bodies) -> Fields | None:
    if id not in old:
        return None
    body = old[id]
    if shelf == "favourite" and "expression" in body:
        body = body | {"expression": favourite_expression(body["expression"])}
    if shelf == "unit":
        body = with_cohesion_kept(body, old)
    return with_abilities(shelf, upgrade_record(shelf, body, old[CAMPAIGN]["game"], old), old)


def _put(bodies: Bodies, id: int, body: Fields | None) -> None:
    if body is None:
        bodies.pop(id, None)
    else:
        bodies[id] = body


def _convert_steps(db: sqlite3.Connection, old: Bodies, new: Bodies, step: int, *, forward: bool) -> None:
    """Undoes or redoes every step, keeping the records in both formats. Where those differ, the patch is remade."""
    old, new = dict(old), dict(new)
    which = "id > ? ORDER BY id" if forward else "id <= ? ORDER BY id DESC"
    for id, packed in db.execute(f"SELECT id, patches FROM temp.old_steps WHERE {which}", (step,)).fetchall():
        patches = read_patches(packed)
        converted = []
        alike = {patch.id for patch in patches if new.get(patch.id) is old.get(patch.id)}
        for patch in patches:
            there, back = (patch.redo, patch.undo) if forward else (patch.undo, patch.redo)
            if (patch.id in old) != (back is not None):
                raise ValueError(f"an undo step does not fit {patch.shelf} {patch.id}")
            _put(old, patch.id, patched(old.get(patch.id), there))
        for patch in patches:
            near = new.get(patch.id)  # on the present's side of the step
            far = _upgraded(patch.shelf, patch.id, old)
            _put(new, patch.id, far)
            if patch.id in alike and far is old.get(patch.id):  # as nearly all are, on both sides of the step
                converted.append(patch)
                continue
            before, after = (near, far) if forward else (far, near)
            converted.append(Patch(patch.id, patch.shelf, difference(after, before), difference(before, after)))
        if converted != patches:
            db.execute("UPDATE temp.old_steps SET patches = ? WHERE id = ?", (as_json(converted), id))


def _log(db: sqlite3.Connection) -> Iterator[LogRow]:
    row = BEFORE_THE_LOG
    for id, night, public, words, body in db.execute("SELECT * FROM temp.old_log ORDER BY id"):
        entry = as_json(upgrade_entry(msgspec.json.decode(body))) if '"throws"' in body else body
        row = row.followed_by(night, public=public, words=fold_for_search(words), body=entry)
        if row.id != id:
            raise ValueError("rows are missing from its log")
        yield row


def upgrade(db: sqlite3.Connection) -> None:
    # The old tables wait outside the file, so that the new ones take their pages and the file does not double.
    for table in _REBUILT:
        db.execute(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}")
        db.execute(f"DROP TABLE {table}")
    db.execute("CREATE INDEX temp.old_steps_by_id ON old_steps (id)")
    for statement in schema.TABLES:
        if not statement.startswith("CREATE TABLE pictures"):
            db.execute(statement)

    ((identity, revision, step, log_end),) = db.execute("SELECT * FROM temp.old_position").fetchall()
    (last_step,) = db.execute("SELECT count(*) FROM temp.old_steps").fetchone()
    ancestry = dict.fromkeys(("revision", "parent", "sitting", "played"), revision)
    rows.insert(
        db, Position, [Position(identity=identity, step=step, log_end=log_end, last_step=last_step, **ancestry)]
    )

    records = db.execute("SELECT * FROM temp.old_records ORDER BY id").fetchall()
    old: Bodies = {id: msgspec.json.decode(body) for id, _, _, body in records}
    new: Bodies = {}
    for id, shelf, _, _ in records:
        _put(new, id, _upgraded(shelf, id, old))
    rows.insert(db, RecordRow, (RecordRow(id, shelf, home, as_json(new[id])) for id, shelf, home, _ in records))

    _convert_steps(db, old, new, step, forward=False)
    _convert_steps(db, old, new, step, forward=True)
    db.create_function("checksum_of", -1, rows.checksum, deterministic=True)
    columns = "id, title, thread, log_start, log_end, patches, '', ''"
    db.execute(f"INSERT INTO steps SELECT {columns}, checksum_of({columns}) FROM temp.old_steps ORDER BY id")
    rows.insert(db, LogRow, _log(db))
    for table in _REBUILT:
        db.execute(f"DROP TABLE temp.old_{table}")
