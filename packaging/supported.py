"""The systems and Pythons that Qt is published for. On any other, pip says only that it found no matching version.

The limits are those of PySide6-Essentials 6.12's wheels: their tags, and their Requires-Python.
A test holds them against the wheel that is installed.
"""

import platform
import struct
import subprocess
import sys
import sysconfig
from typing import NamedTuple

Version = tuple[int, ...]

NEWEST_PYTHON = (3, 15)
OLDEST_MACOS = (14,)
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
OLDEST_WINDOWS = (10, 0, 17763)  # version 1809. A wheel's tag does not say, so this is from Qt's documentation.
WINDOWS_BUILDS = ("win-amd64", "win-arm64")

_LINUXES = {"x86_64": "Debian 12, Ubuntu 22.04 or Fedora 35", "aarch64": "Debian 13, Ubuntu 24.04 or Fedora 40"}
_ANOTHER_PYTHON = "Get one from python.org or your package manager, and run the same command with it."


class Computer(NamedTuple):
    system: str  # as sys.platform has it
    version: Version  # of Windows, macOS or glibc. It is empty on a Linux that has another C library.
    processor: str
    python: Version
    implementation: str
    build: str  # the platform that this Python was built for
    bits: int
    free_threaded: bool


def _numbers(text: str) -> Version:
    return tuple(int(piece) for piece in text.strip().split(".") if piece.isdigit())


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _system_version() -> Version:
    if sys.platform == "win32":
        return tuple(sys.getwindowsversion()[:3])
    if sys.platform == "darwin":  # a Python built with old tools is itself told 10.16, whatever the truth
        return _numbers(subprocess.check_output(["/usr/bin/sw_vers", "-productVersion"], text=True))
    library, version = platform.libc_ver()
    return _numbers(version) if library == "glibc" else ()


def this_computer() -> Computer:
    return Computer(
        system=sys.platform,
        version=_system_version(),
        processor=platform.machine(),
        python=sys.version_info[:2],
        implementation=platform.python_implementation(),
        build=sysconfig.get_platform(),
        bits=8 * struct.calcsize("P"),
        free_threaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    )


def _linux_lacks(computer: Computer) -> str | None:
    if computer.processor not in OLDEST_GLIBC:
        return f"a 64-bit x86 or ARM system, and this is {computer.processor}."
    oldest = OLDEST_GLIBC[computer.processor]
    if computer.version >= oldest:
        return None
    found = f"glibc {_dotted(computer.version)}" if computer.version else "another C library, such as musl"
    return (
        f"glibc {_dotted(oldest)} or newer, and this system has {found}. "
        f"It runs on {_LINUXES[computer.processor]}, and on later releases."
    )


def _system_lacks(computer: Computer) -> str | None:
    version = _dotted(computer.version)
    if computer.system == "linux":
        return _linux_lacks(computer)
    if computer.system not in ("darwin", "win32"):
        return f"Windows, macOS or Linux, and this Python is for {computer.system}."
    if computer.system == "darwin" and computer.version < OLDEST_MACOS:
        return f"macOS {_dotted(OLDEST_MACOS)} or newer, and this is macOS {version}."
    if computer.system == "win32" and computer.version < OLDEST_WINDOWS:
        return f"Windows 10 version 1809 (build {OLDEST_WINDOWS[2]}) or newer, and this is Windows {version}."
    if computer.system == "win32" and computer.processor == "x86":
        return "64-bit Windows, and this is 32-bit."
    return None


def _python_lacks(computer: Computer) -> str | None:
    if computer.implementation != "CPython":
        return f"the standard Python, CPython, and this is {computer.implementation}."
    if computer.python > NEWEST_PYTHON:
        return f"Python {_dotted(NEWEST_PYTHON)} or older, and this is {_dotted(computer.python)}."
    if computer.free_threaded:
        return "an ordinary build of Python, and this one is free-threaded."
    if computer.bits != 64:
        return f"a 64-bit Python, and this one is {computer.bits}-bit."
    if computer.system == "win32" and computer.build not in WINDOWS_BUILDS:
        return f"a Python built for Windows itself, and this one is built for {computer.build}."
    return None


def obstacle(computer: Computer) -> str | None:
    """Why Qt cannot be installed there. The system comes first, since no other Python would help with that."""
    start = "GM Companion cannot be installed here. Qt, which draws its window, needs"
    if lack := _system_lacks(computer):
        return f"{start} {lack}"
    if lack := _python_lacks(computer):
        return f"{start} {lack} {_ANOTHER_PYTHON}"
    return None
