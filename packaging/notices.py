"""The licences that must go with the one-folder app, worked out from the files that are in it.

Each file has to be accounted for: as ours, Python's, an installed package's, or a library's that licences.toml names.
"""

import importlib.metadata
import json
import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
TEXTS = PACKAGING / "licences"
INDEX = tomllib.loads((PACKAGING / "licences.toml").read_text("utf-8"))

_OURS = [ROOT / name for name in ("gm_companion", "resources", "docs")]
# Some of Qt's wheels carry a note on its commercial licence, which is not the one that we use it under.
_LICENCE_FILE = re.compile("LICEN[CS]E(?!Ref-Qt-Commercial)|COPYING|NOTICE", re.IGNORECASE)
_COMPILED = re.compile(r"\.(so|dll|pyd|dylib)\b", re.IGNORECASE)
_PYTHON_ITSELF = re.compile(r"(lib)?python(3[\d.]*)?(\.|$)|base_library\.zip", re.IGNORECASE)

Notice = tuple[str, Path]
"""The title of something in the app, and one of the texts that it needs."""


class Unlicensed(Exception):
    pass


@cache
def _packages_by_file() -> dict[Path, importlib.metadata.Distribution]:
    packages = importlib.metadata.distributions()
    return {Path(str(file.locate())).resolve(): package for package in packages for file in package.files or ()}


def _name(package: importlib.metadata.Distribution) -> str:
    return package.name.lower().replace("_", "-")


@cache
def _title(package: importlib.metadata.Distribution) -> str:
    return f"{_name(package)} {package.version}"


def _matching(patterns: Iterable[str], file: Path) -> list[str]:
    return [pattern for pattern in patterns if re.match(pattern, file.name, re.IGNORECASE)]


def _is_compiled(file: Path) -> bool:
    in_a_framework = f"{file.name}.framework" in file.parts  # where, on macOS, a library has no suffix
    return in_a_framework or bool(_COMPILED.search(file.name))


def crate_text(name: str, licence: str) -> Path:
    """Apache-2.0 asks for no copyright line, so its one text serves every crate that may be used under it alone."""
    if (own := TEXTS / "rust" / f"{name}.txt").is_file():
        return own
    if "AND" not in licence and "Apache-2.0" in re.split(r"\s+OR\s+", licence):
        return TEXTS / "Apache-2.0.txt"
    raise Unlicensed(f"the Rust crate {name} ({licence}) has no text in {own.parent}")


def _crates(package: importlib.metadata.Distribution) -> Iterator[Notice]:
    """From the bill of materials that a Rust wheel carries."""
    bills = [file for file in package.files or () if file.name.endswith(".cyclonedx.json")]
    if not bills and "maturin" in (package.read_text("WHEEL") or ""):
        raise Unlicensed(f"{_title(package)} does not list its Rust crates")
    for bill in bills:
        for crate in json.loads(bill.read_text("utf-8"))["components"]:
            if crate["purl"].startswith("pkg:cargo/") and crate.get("scope") != "excluded":  # excluded: a build tool
                licence = " AND ".join(each.get("expression", "unknown") for each in crate["licenses"])
                yield f"{crate['name']} {crate['version']}, in {_name(package)}", crate_text(crate["name"], licence)


@cache
def _of_package(package: importlib.metadata.Distribution) -> list[Notice]:
    files = (file for file in package.files or () if file.parts[0].endswith(".dist-info"))
    texts = [Path(str(file.locate())) for file in files if _LICENCE_FILE.match(file.name)]
    texts += [TEXTS / name for name in INDEX["packages"].get(_name(package), ())]
    if not texts:
        raise Unlicensed(f"{_title(package)} brings no licence text")
    return [*((_title(package), text) for text in texts), *_crates(package)]


def _within_qt(file: Path, package: importlib.metadata.Distribution) -> list[Notice]:
    if not package.version.startswith(f"{INDEX['qt']['release']}."):
        raise Unlicensed(f"the texts in {TEXTS / 'qt'} are for Qt {INDEX['qt']['release']}, not {package.version}")
    if not (patterns := _matching(INDEX["qt"]["files"], file)):
        raise Unlicensed(f"{file} is a part of Qt that licences.toml does not list")
    return [(_title(package), TEXTS / name) for pattern in patterns for name in INDEX["qt"]["files"][pattern]]


def _is_pythons(file: Path) -> bool:
    home = Path(sys.base_prefix).resolve()
    folders = (Path(sysconfig.get_path("stdlib")).resolve(), home / "DLLs")
    if file.suffix.lower() != ".dll" and "site-packages" not in file.parts and any(map(file.is_relative_to, folders)):
        return True
    return bool(_PYTHON_ITSELF.match(file.name)) or file == home / "Resources" / "Info.plist"


@cache
def _of_python() -> list[Notice]:
    stdlib, home = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    for text in (stdlib / "LICENSE.txt", home / "LICENSE.txt", home / "LICENSE_PYTHON.txt"):
        if text.is_file():
            return [(f"Python {platform.python_version()}", each) for each in (text, TEXTS / "within" / "python.txt")]
    raise Unlicensed(f"this Python has no LICENSE.txt, in {stdlib} or in {home}")


def notices_for(file: Path) -> list[Notice]:
    """Raises Unlicensed unless the file is accounted for."""
    real = file.resolve()
    if any(map(real.is_relative_to, _OURS)):
        return []
    names = [INDEX["libraries"][pattern] for pattern in _matching(INDEX["libraries"], file) if _is_compiled(file)]
    libraries = [(name, TEXTS / "libraries" / f"{name}.txt") for name in names]
    if package := _packages_by_file().get(real):
        if libraries or not _is_compiled(real):
            return [*_of_package(package), *libraries]
        if _name(package) not in INDEX["packages"] or real.parent.name.endswith((".libs", ".dylibs")):
            raise Unlicensed(f"{file} is compiled, and licences.toml does not say what is in it")
        within = _within_qt(real, package) if _name(package) == "pyside6-essentials" else []
        return [*_of_package(package), *within]
    if _is_pythons(real):
        return [*_of_python(), *libraries]
    if not libraries:
        raise Unlicensed(f"{file} belongs to no package, and licences.toml does not list it")
    return libraries


def _place(title: str, text: Path) -> Path:
    """In the app's folder of licences."""
    if text.is_relative_to(TEXTS):
        return text.relative_to(TEXTS)
    return Path(title.split()[0], text.name)


def gather(files: Iterable[Path], folder: Path) -> None:
    """Fills the folder with the texts for those files, or raises Unlicensed with all that is lacking."""
    notices, lacking = set[Notice](), set[str]()
    for file in files:
        try:
            notices.update(notices_for(file))
        except Unlicensed as reason:
            lacking.add(str(reason))
    if lacking:
        raise Unlicensed("\n  ".join(["The app cannot be passed on without these licences:", *sorted(lacking)]))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in ("LICENSE", "NOTICE.md"):
        shutil.copyfile(ROOT / name, folder / name)
    places: dict[str, list[str]] = {}
    for title, text in sorted(notices):
        place = _place(title, text)
        (folder / place).parent.mkdir(exist_ok=True)
        shutil.copyfile(text, folder / place)
        places.setdefault(title, []).append(place.as_posix())
    lines = (f"{title}: {', '.join(sorted(texts))}\n" for title, texts in places.items())
    (folder / "CONTENTS.txt").write_text("".join(lines), "utf-8")
