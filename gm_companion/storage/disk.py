"""Flushing, replacing and deleting files, on systems where another program can stand in the way."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 1.5
_PAUSE_SECONDS = 0.02


class Held(OSError):
    """Another program kept a file open for longer than we wait."""


def _may_be_held(error: OSError) -> bool:
    # Windows mostly reports a file that is open elsewhere just as it does a lack of rights.
    return error.errno == errno.EBUSY or (sys.platform == "win32" and isinstance(error, PermissionError))


def patiently(operation: Callable[[], T]) -> T:
    """Waits out a virus scanner, an indexer or a sync client, which each hold a new file for a moment."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return operation()
        except OSError as error:
            if not _may_be_held(error):
                raise
            if time.monotonic() >= deadline:
                raise Held(errno.EBUSY, "another program has it open, or permission is denied") from error
        time.sleep(_PAUSE_SECONDS)


def discard(path: Path) -> None:
    """For a file of our own that has served its purpose. If it has to stay, the work is no less done."""
    with suppress(OSError):
        patiently(path.unlink)


def flush_descriptor(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):  # as shares and some sticks answer
                raise
    os.fsync(descriptor)


def _flush_and_close(descriptor: int) -> None:
    try:
        flush_descriptor(descriptor)
    finally:
        os.close(descriptor)


def flush(path: Path) -> None:
    _flush_and_close(patiently(lambda: os.open(path, os.O_RDWR)))


def flush_folder(folder: Path) -> None:
    """Makes a new name in it last."""
    with suppress(OSError):  # not every system can flush a folder
        _flush_and_close(os.open(folder, os.O_RDONLY))
