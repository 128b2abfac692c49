"""The tables of a campaign file. docs/format.md describes them."""

APPLICATION_ID = 0x474D436F  # "GMCo"
VERSION = 1
SUFFIX = ".gmc"

TABLES = (
    "CREATE TABLE position (identity INTEGER NOT NULL, revision INTEGER NOT NULL,"
    " step INTEGER NOT NULL, log_end INTEGER NOT NULL)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, home INTEGER NOT NULL, body TEXT NOT NULL)",
    "CREATE INDEX records_by_shelf ON records (shelf, home)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, title TEXT NOT NULL, thread TEXT NOT NULL,"
    " log_start INTEGER NOT NULL, log_end INTEGER NOT NULL, patches TEXT NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, night INTEGER NOT NULL, public INTEGER NOT NULL,"
    " words TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE INDEX log_by_night ON log (night)",
    "CREATE INDEX public_log ON log (id) WHERE public",
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
)
