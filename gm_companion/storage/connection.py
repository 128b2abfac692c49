"""A connection to SQLite that has let go of its file by the time it is closed."""

import sqlite3
from collections.abc import Iterable
from typing import Any
from weakref import WeakSet


class Connection(sqlite3.Connection):
    """SQLite puts off closing a file, and keeps its lock on it, for as long as any cursor is part of the way through.

    An error leaves one so, and its traceback keeps it alive. This closes its cursors first.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def cursor(self, factory: Any = sqlite3.Cursor) -> Any:
        cursor = super().cursor(factory)
        self._cursors.add(cursor)
        return cursor

    # The inherited shortcuts make their cursors without calling `cursor`.

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor: sqlite3.Cursor = self.cursor()
        return cursor.execute(sql, parameters)

    def executemany(self, sql: str, parameters: Iterable[Any], /) -> sqlite3.Cursor:
        cursor: sqlite3.Cursor = self.cursor()
        return cursor.executemany(sql, parameters)

    def close(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        self._cursors.clear()  # it may be closed again, and a cursor then may not
        super().close()
