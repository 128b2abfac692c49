"""The tables of a campaign file. docs/format.md describes them."""

APPLICATION_ID = 0x474D436F  # "GMCo"
VERSION = 2
SUFFIX = ".gmc"

TABLES = (
    "CREATE TABLE position (identity INTEGER NOT NULL, revision INTEGER NOT NULL, parent INTEGER NOT NULL,"
    " sitting INTEGER NOT NULL, played INTEGER NOT NULL, step INTEGER NOT NULL, log_end INTEGER NOT NULL,"
    " last_step INTEGER NOT NULL, branches INTEGER NOT NULL, total INTEGER NOT NULL, typing TEXT NOT NULL,"
    " checksum INTEGER NOT NULL)",
    "CREATE TABLE sittings (id INTEGER PRIMARY KEY, last INTEGER NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, home INTEGER NOT NULL, body TEXT NOT NULL,"
    " checksum INTEGER NOT NULL)",
    "CREATE INDEX records_by_shelf ON records (shelf, home)",
    "CREATE TABLE shelves (shelf TEXT NOT NULL, home INTEGER NOT NULL, total INTEGER NOT NULL,"
    " PRIMARY KEY (shelf, home)) WITHOUT ROWID",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, title TEXT NOT NULL, thread TEXT NOT NULL,"
    " log_start INTEGER NOT NULL, log_end INTEGER NOT NULL, patches TEXT NOT NULL, commands TEXT NOT NULL,"
    " amends TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, night INTEGER NOT NULL, public INTEGER NOT NULL,"
    " last_public INTEGER NOT NULL, before_night INTEGER NOT NULL, seam INTEGER NOT NULL, words TEXT NOT NULL,"
    " body TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE branches (id INTEGER PRIMARY KEY, step INTEGER NOT NULL, base TEXT NOT NULL, steps TEXT NOT NULL,"
    " checksum INTEGER NOT NULL)",
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
)
