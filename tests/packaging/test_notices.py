"""The build's check that it carries a licence for each file in it."""

import importlib.metadata
import json
import sys
from pathlib import Path

import pytest
from PySide6 import QtCore, QtGui, QtNetwork

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def notices(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module("notices")


@pytest.fixture
def gathered(notices, tmp_path):
    """The folder's list of contents, and then every text in it."""

    def gather(*files):
        folder = tmp_path / "licences"
        notices.gather(map(Path, files), folder)
        texts = [path.read_text("utf-8") for path in folder.rglob("*") if path.is_file() and path.name != "NOTICE.md"]
        return (folder / "CONTENTS.txt").read_text("utf-8"), "\n".join(texts)

    return gather


def files_of(package):
    return [file.locate() for file in importlib.metadata.files(package) if file.suffix in (".py", ".so", ".pyd")]


def test_every_text_that_the_index_names_is_there_and_none_is_left_over(notices):
    index = notices.INDEX
    named = {name for names in (*index["packages"].values(), *index["qt"]["files"].values()) for name in names}
    named |= {f"libraries/{name}.txt" for name in index["libraries"].values()} | {"within/python.txt"}
    there = {path.relative_to(notices.TEXTS).as_posix() for path in notices.TEXTS.rglob("*.txt")}
    assert named <= there
    assert {name.partition("/")[0] for name in there - named} == {"rust"}  # which are found by a crate's name


@pytest.mark.parametrize(
    ("package", "holders"),
    [
        ("msgspec", ["Jim Crist-Harif", "Ulf Adams", "YaoYuan", "Rich Felker"]),
        ("rapidfuzz", ["Max Bachmann", "Adam Cohen"]),
        ("chardet", ["Dan Blanchard", "Jukka Lehtosalo", "Apache License"]),
        ("markdown-it-py", ["ExecutableBookProject", "Vitaly Puzrin"]),
        ("mdurl", ["Taneli Hukkinen", "Joyent"]),
        ("python-calamine", ["Johann Tuffe", "WHATWG", "Apache License"]),
    ],
)
def test_a_package_brings_its_own_notice_and_those_of_the_code_within_it(gathered, package, holders):
    contents, texts = gathered(*files_of(package))
    listed = dict(line.split(": ") for line in contents.splitlines())
    assert f"{package}/LICENSE" in listed[f"{package} {importlib.metadata.version(package)}"]
    assert [holder for holder in holders if holder not in texts] == []


def test_each_crate_in_the_spreadsheet_reader_is_listed(gathered):
    (bill,) = [file for file in importlib.metadata.files("python-calamine") if "sboms" in file.parts]
    crates = [part for part in json.loads(bill.read_text("utf-8"))["components"] if part["scope"] == "required"]
    contents, _ = gathered(*files_of("python-calamine"))
    assert crates and all(f"{crate['name']} {crate['version']}, in python-calamine: " in contents for crate in crates)


@pytest.mark.parametrize("licence", ["MIT", "(MIT OR Apache-2.0) AND Zlib", "Apache-2.0 WITH LLVM-exception"])
def test_a_new_crate_that_needs_a_text_of_its_own_is_refused(notices, licence):
    with pytest.raises(notices.Unlicensed, match="newcomer"):
        notices.crate_text("newcomer", licence)


def test_qt_brings_the_lgpl_and_the_notices_of_the_code_within_it(gathered):
    _, texts = gathered(QtCore.__file__, QtGui.__file__)
    for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "PCRE2", "HarfBuzz", "FreeType", "Independent JPEG Group"):
        assert words in texts


def test_python_and_the_libraries_beside_it_bring_theirs(gathered, tmp_path):
    contents, texts = gathered(json.__file__, tmp_path / "libcrypto-3-x64.dll", tmp_path / "libffi.8.dylib")
    assert [line.split(":")[0] for line in contents.splitlines()] == [
        f"Python {sys.version.split()[0]}",
        "libffi",
        "openssl",
    ]
    assert all(words in texts for words in ("PYTHON SOFTWARE FOUNDATION", "Mersenne Twister", "Anthony Green"))


def test_files_that_nobody_accounts_for_stop_the_build_and_are_all_named(notices, gathered, tmp_path):
    with pytest.raises(notices.Unlicensed) as refusal:
        gathered(json.__file__, tmp_path / "libreadline.so.8", QtNetwork.__file__)
    assert "libreadline.so.8 belongs to no package" in str(refusal.value)
    assert f"{Path(QtNetwork.__file__).name} is a part of Qt that licences.toml does not list" in str(refusal.value)
    assert not (tmp_path / "licences").exists()


def test_a_compiled_package_that_nobody_has_looked_into_stops_the_build(notices, gathered, monkeypatch):
    monkeypatch.delitem(notices.INDEX["packages"], "msgspec")
    with pytest.raises(notices.Unlicensed, match="does not say what is in it"):
        gathered(*(file for file in files_of("msgspec") if file.suffix != ".py"))


def test_another_release_of_qt_stops_the_build(notices, gathered, monkeypatch):
    monkeypatch.setitem(notices.INDEX["qt"], "release", "6.1")
    with pytest.raises(notices.Unlicensed, match=r"are for Qt 6\.1, not"):
        gathered(QtCore.__file__)
