"""What goes into the one-folder app, and the licences that must go with it."""

import importlib.metadata
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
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
_ALWAYS_THERE = re.compile(r"lib(stdc\+\+|gcc_s|z)\.")


def our_modules() -> list[str]:
    """All of them, since many are imported by name, where PyInstaller cannot follow."""
    files = (path.relative_to(ROOT) for path in (ROOT / "gm_companion").rglob("*.py") if path.stem != "__main__")
    return sorted(".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files)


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


def _system_licences(library: Path) -> list[Path]:
    def ask(*command: str) -> str:
        return subprocess.run(command, capture_output=True, text=True).stdout if shutil.which(command[0]) else ""

    if package := ask("dpkg", "--search", f"*/{library.resolve().name}").partition(":")[0]:
        return [Path("/usr/share/doc", package, "copyright")]
    return [Path(line) for line in ask("rpm", "--query", "--licensefiles", "--file", str(library)).splitlines()]


def gather_licences(binaries: list[Entry]) -> Path:
    """Fills a folder with them. CONTENTS.txt says what is bundled, and in which version."""
    folder = WORK / "licences"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(PACKAGING / "licences", folder)
    for name in ("LICENSE", "NOTICE.md"):
        shutil.copy(ROOT / name, folder)
    python = [Path(home, "LICENSE.txt") for home in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    found = {f"Python {platform.python_version()}": python}
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for name in [*(re.split("[<>=~]", line)[0] for line in requirements), "PyInstaller"]:
        files = importlib.metadata.files(name) or ()
        texts = [Path(file.locate()) for file in files if re.match("LICEN[CS]E|COPYING", file.name)]
        found[f"{name} {importlib.metadata.version(name)}"] = texts or [folder / "LGPL-3.0.txt"] * ("PySide" in name)
    for place, source, _ in filter(_from_linux, binaries):
        if not place.startswith("libpython"):
            found[place] = _system_licences(Path(source))
    for title, paths in found.items():
        if text := b"\n\n".join(path.read_bytes() for path in paths if path.is_file()):
            (folder / f"{title.split()[0]}.txt").write_bytes(text)
        else:
            print(f"No licence text was found for {title}. Add it before you pass this build on.", file=sys.stderr)
    (folder / "CONTENTS.txt").write_text("".join(f"{title}\n" for title in found), "utf-8")
    return folder
