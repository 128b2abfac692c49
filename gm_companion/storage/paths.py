"""The several names that one file can go by."""

import os
from contextlib import suppress
from pathlib import Path, PurePath
from urllib.parse import quote

# Windows reaches a path of 260 characters or more only through its prefix. This leaves room for a draft's name.
_LONGEST_PLAIN = 230


def without_prefix(name: str) -> str:
    r"""`\\?\C:\a` as `C:\a`, and `\\?\UNC\nas\a` as `\\nas\a`, unless the name is too long to do without."""
    if len(name) > _LONGEST_PLAIN or not name.startswith("\\\\?\\"):
        return name
    rest = name[4:]
    if rest.upper().startswith("UNC\\"):
        return "\\" + rest[3:]
    if rest[1:3] == ":\\":
        return rest
    return name  # a volume that has no letter


def real_path(path: Path) -> Path:
    """The name by which a campaign is shown, remembered and matched with its backups."""
    try:
        name = os.path.realpath(path)
    except OSError:  # as Windows does for a share that wants a password. Opening the file will say so.
        name = str(path.absolute())
    return Path(without_prefix(name))


def same_file(one: Path, other: Path) -> bool:
    """Either may be gone. macOS takes names that differ in case, or in how Hangul and kana are composed, for one."""
    with suppress(OSError):
        if one.samefile(other):
            return True
    return real_path(one) == real_path(other)


def sqlite_uri(path: PurePath, mode: str) -> str:
    """With every separator escaped. `Path.as_uri` would make a share's server the URI's host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
