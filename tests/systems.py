"""What a system cannot do, and ways to bring about the same trouble on each."""

import errno
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
moves_an_open_file = pytest.mark.skipif(WINDOWS, reason="Windows lets nobody move, delete or replace an open file")


def symlink(target, link):
    """Windows makes one only for an administrator or in Developer Mode. Wine reports success and makes none."""
    try:
        Path(link).symlink_to(target)
    except OSError:
        if not WINDOWS:
            raise
    if WINDOWS and not Path(link).is_symlink():
        pytest.skip("this account cannot make symbolic links")


@contextmanager
def forbidden(path):
    """Meanwhile a folder takes no new file, and a file cannot be read."""
    folder, mode = path.is_dir(), path.stat().st_mode
    everyone = "*S-1-1-0"
    if WINDOWS:
        subprocess.run(["icacls", path, "/deny", f"{everyone}:({'WD,AD' if folder else 'RD'})"], check=True)
    else:
        path.chmod(0o500 if folder else 0)
    try:
        if WINDOWS and _opens(path / "probe" if folder else path, "x" if folder else "r"):
            pytest.skip("this system does not enforce access control lists")
        yield
    finally:
        if WINDOWS:
            subprocess.run(["icacls", path, "/remove:d", everyone], check=True)
        else:
            path.chmod(mode)


def _opens(path, mode):
    try:
        path.open(mode).close()
    except PermissionError:
        return False
    return True


class OtherProgram:
    """Holds files open so that they cannot be renamed, replaced or deleted.

    On Windows, opening one does that. Elsewhere only a share can refuse, so its answer is imitated.
    """

    def __init__(self, monkeypatch):
        self._files, self._timers = {}, []
        if not WINDOWS:
            for name in ("replace", "unlink"):
                monkeypatch.setattr(os, name, self._refusing(getattr(os, name)))

    def _refusing(self, operation):
        def attempt(*paths, **options):
            for path in paths:
                if (file := self._files.get(Path(path).absolute())) and not file.closed:
                    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            return operation(*paths, **options)

        return attempt

    def hold(self, path, seconds=None):
        file = self._files[Path(path).absolute()] = Path(path).open("rb")  # noqa: SIM115  until `let_go`
        if seconds is not None:
            self._timers.append(threading.Timer(seconds, file.close))
            self._timers[-1].start()

    def let_go(self):
        for timer in self._timers:
            timer.join()
        for file in self._files.values():
            file.close()
