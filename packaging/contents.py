"""What goes into the one-folder app."""

import importlib.metadata
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
WORK = ROOT / "build" / "app"

Entry = tuple[str, str, str]
"""A file as PyInstaller lists it: its place in the app, its source and its kind."""

# GNU readline is under the GPL. The rest is bulk that nothing in the app reaches.
UNUSED_MODULES = ["readline", "curses", "tkinter", "ssl", "unittest", "pydoc", "setuptools", "PySide6.QtNetwork"]
_GPL_ONLY_QT = "VirtualKeyboard|Lottie|Timeline|Wayland.*Compositor|integration-server"
_UNUSED_QT = (
    "Qml|Quick|Network|Pdf|EglFS|linuxfb|minimal|vkkhr|vnc|opengl32sw|direct2d|qtga|qwbmp|qicns"
    r"|[/\\](translations|generic|tls|egldeviceintegrations)[/\\]"
)
_LEFT_OUT = re.compile(f"{_GPL_ONLY_QT}|{_UNUSED_QT}", re.IGNORECASE)
_OFTEN_LACKING = re.compile(r"libpython|libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_UNIVERSAL_RUNTIME = re.compile(r"api-ms-win-|ucrtbase\.", re.IGNORECASE)
_ALWAYS_THERE = re.compile(r"lib(stdc\+\+|gcc_s|z)\.")


def our_modules() -> list[str]:
    """All of them, since stored commands are found by walking their packages, which PyInstaller cannot follow."""
    files = (path.relative_to(ROOT) for path in (ROOT / "gm_companion").rglob("*.py") if path.stem != "__main__")
    return sorted(".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files)


def modules_of(package: str) -> list[str]:
    """All that it installs. PyInstaller cannot see what a compiled module imports, such as mypyc's runtime."""
    files = [file for file in importlib.metadata.files(package) or () if file.suffix in (".py", ".so", ".pyd")]
    names = {".".join((*file.parent.parts, file.name.partition(".")[0])).removesuffix(".__init__") for file in files}
    return sorted(name for name in names if not name.endswith("__main__"))


def without_unused_qt(entries: list[Entry]) -> list[Entry]:
    def left_out(place: str, source: str, kind: str) -> bool:
        path = source if kind == "SYMLINK" else place
        return "PySide6" in path and bool(_LEFT_OUT.search(path))

    return [entry for entry in entries if not left_out(*entry)]


def _from_linux(entry: Entry) -> bool:
    _, source, kind = entry
    return sys.platform == "linux" and kind == "BINARY" and "site-packages" not in Path(source).parts


def without_the_desktops_libraries(binaries: list[Entry]) -> list[Entry]:
    """Our older copies of GTK, fontconfig or libstdc++ would clash with a newer Linux's themes and drivers."""
    extensions = [source for place, source, kind in binaries if kind == "EXTENSION" and "lib-dynload" in place]
    pythons = [*extensions, *(source for place, source, _ in binaries if place.startswith("libpython"))]
    needed = {name for source in pythons for name, _ in get_imports(source) if not _ALWAYS_THERE.match(name)}
    return [
        entry for entry in binaries if not _from_linux(entry) or entry[0] in needed or _OFTEN_LACKING.match(entry[0])
    ]


def without_windows_own_runtime(binaries: list[Entry]) -> list[Entry]:
    """Windows 10 and later use their own Universal C Runtime, whatever an app brings."""
    return [entry for entry in binaries if not _UNIVERSAL_RUNTIME.match(entry[0])]


def sources(*lists: list[Entry]) -> list[Path]:
    """The files that those entries are made from. A link has none, and nor has a namespace package."""
    entries = (entry for entries in lists for entry in entries)
    return [Path(source) for _, source, kind in entries if kind != "SYMLINK" and source not in (None, "-")]
