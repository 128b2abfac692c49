"""Opening a campaign to read it, with the file and whatever lies beside it left as they are."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gm_companion.storage import database, migrations
from gm_companion.storage.errors import News
from gm_companion.storage.reader import Reader

Tell = Callable[[News], object]


def to_nobody(news: News) -> None:
    pass


def open_untouched(path: Path, tell: Tell = to_nobody) -> sqlite3.Connection:
    """What a crash left half-written is rolled back in a copy, and not in the file."""
    database.need_campaign_header(path)
    if database.has_hot_journal(path):
        from gm_companion.storage import journals

        with journals.tried(path) as (verdict, copy), closing(database.connect(copy)) as db:
            if verdict is journals.Verdict.STALE:
                tell(journals.ignored(path))
            return database.private_copy(db)
    db = database.connect(path, "ro", patience=database.READER_SECONDS)
    try:
        database.need_full_length(path, db)
    except BaseException:
        db.close()
        raise
    return db


def open_to_read(path: Path, tell: Tell = to_nobody, *, private: bool = False) -> sqlite3.Connection:
    """In the current format. A `private` copy neither sees a writer nor holds one up."""
    db = open_untouched(path, tell)
    try:
        if not (migrations.outdated(path, db) or private):
            return db
    except BaseException:
        db.close()
        raise
    with closing(db):
        return migrations.in_current_format(path, db)


@contextmanager
def read(path: Path, tell: Tell = to_nobody, *, private: bool = False) -> Iterator[Reader]:
    with database.plain_errors(path), closing(open_to_read(path, tell, private=private)) as db:
        yield Reader(path, db)
