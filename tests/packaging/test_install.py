"""Getting the app onto a machine: the wheel, Linux's libraries and the desktop's file type."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from gm_companion.ui.shell import system_libraries

ROOT = Path(__file__).parents[2]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="is about X11, or Linux's packages or desktop")

# Runs the installed command, and reports on its window once that is on the screen.
WATCH = """
import importlib.metadata, json, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from gm_companion.ui.shell import startup

def look():
    try:
        for path in sys.argv[1:]:
            qApp.sendEvent(qApp, QFileOpenEvent(path))
        window = startup.OPEN[-1]
        print(json.dumps({
            "shown": QTest.qWaitForWindowExposed(window, 60_000), "platform": qApp.platformName(),
            "title": window.windowTitle(), "encounter": window.session.scene.encounter.name, "code": startup.__file__,
            "arguments": qApp.arguments(),
        }))
    finally:
        qApp.quit()

first_window = startup.first_window
startup.first_window = lambda path: (first_window(path), QTimer.singleShot(0, look))
sys.exit(importlib.metadata.entry_points(group="console_scripts")["gm-companion"].load()([]))
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


class Installed:
    """A wheel in an environment of its own, which borrows this one's libraries so that nothing is downloaded."""

    def __init__(self, folder):
        self.folder, self.source, home = folder, folder / "source", folder / "venv"
        for name in SETUPTOOLS["package-dir"].values():
            shutil.copytree(ROOT / name, self.source / name)
        for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md"):
            shutil.copy(ROOT / name, self.source)
        pip, offline = (sys.executable, "-m", "pip"), ("--no-deps", "--no-index")
        call(*pip, "wheel", *offline, "--no-build-isolation", "--wheel-dir", folder, self.source)
        venv.create(home, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
        self.scripts, self.site = Path(paths["scripts"]), Path(paths["purelib"])
        call(*pip, "--python", home, "install", *offline, "--no-compile", *folder.glob("*.whl"))
        (self.site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def window(self, *sent, **environment):
        seen = call(self.scripts / "python", "-I", "-c", WATCH, *sent, env=os.environ | environment, cwd=self.folder)
        return json.loads(seen)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("installed"))


def test_the_list_of_packages_is_whole():
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "gm_companion").rglob("*.py")}
    assert set(SETUPTOOLS["packages"]) == found | set(SETUPTOOLS["package-dir"])


def test_a_wheel_holds_every_module_and_resource(installed):
    expected = {
        Path(*package.split(".")[1:], path)
        for package, folder in SETUPTOOLS["package-dir"].items()
        for path in files(installed.source / folder)
    }
    assert files(installed.site / "gm_companion") == expected


def test_an_installed_wheel_opens_the_sample_fight(installed):
    seen = installed.window()
    assert (seen["shown"], seen["encounter"]) == (True, "The shrine gate")
    assert Path(seen["code"]).is_relative_to(installed.site)


def test_a_file_that_macos_hands_over_is_opened(installed, tmp_path):
    call(installed.scripts / "gm-companion", "new", tmp_path / "other.gmc", "--game=exigency", "--sample")
    assert "Halcyon" in installed.window(tmp_path / "other.gmc")["title"]


def test_qt_is_given_every_argument_so_that_macos_does_not_hand_them_over_as_files(installed, tmp_path):
    assert installed.window(tmp_path / "a.gmc")["arguments"][1:] == ["-I", "-c", WATCH, str(tmp_path / "a.gmc")]


def test_an_argument_that_is_not_valid_text_does_not_crash_qt():
    start = "from gm_companion.ui.shell import startup; print(len(startup._application().arguments()))"
    assert call(sys.executable, "-c", start, "\udcff.gmc").strip() == "4"


@linux
@needs("Xvfb")
def test_the_real_window_opens_on_an_x_server(installed):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = int(server.stdout.readline())
            seen = installed.window(DISPLAY=f":{display}", QT_QPA_PLATFORM="xcb")
        finally:
            server.terminate()
    assert (seen["shown"], seen["platform"], seen["encounter"]) == (True, "xcb", "The shrine gate")


@linux
@pytest.mark.parametrize("platform", ["", "xcb", "wayland", "no-such-plugin"])
def test_with_no_display_it_says_so_and_does_not_abort(platform):
    environment = {"QT_QPA_PLATFORM": platform, "DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": ""}
    command = [sys.executable, "-m", "gm_companion"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr.startswith("GM Companion has no display")


def test_the_check_comes_before_qt_is_imported():
    assert "PySide6" not in call(sys.executable, "-c", "import sys, gm_companion.ui.shell.app; print(*sys.modules)")


@pytest.fixture
def lacking(tmp_path, monkeypatch):
    """An X11 desktop without libxcb-cursor, until its one package manager, a stand-in, has been run."""
    asked = tmp_path / "asked"

    def make(manager, answer=None, status=0):
        (tmp_path / manager).write_text(f'#!/bin/sh\necho "$@" >>"{asked}"; exit {status}')
        (tmp_path / manager).chmod(0o755)
        for name, value in {"PATH": tmp_path, "QT_QPA_PLATFORM": "", "DISPLAY": "unused"}.items():
            monkeypatch.setenv(name, str(value))
        for name in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setattr(system_libraries, "_loads", lambda name: name != "libxcb-cursor.so.0" or asked.exists())
        monkeypatch.setattr(os, "geteuid", lambda: 0)
        monkeypatch.setattr(os, "isatty", lambda descriptor: answer is not None)
        monkeypatch.setattr("builtins.input", lambda: answer)
        return asked

    return make


@linux
@pytest.mark.parametrize(
    ("manager", "package"),
    [
        ("apt-get", "libxcb-cursor0"),
        ("dnf", "xcb-util-cursor"),
        ("pacman", "xcb-util-cursor"),
        ("zypper", "libxcb-cursor0"),
    ],
)
def test_a_missing_library_is_installed_when_the_gm_agrees(lacking, manager, package):
    asked = lacking(manager, "y")
    assert system_libraries.ready_for_window()
    assert asked.read_text().endswith(f" {package}\n")


@linux
@pytest.mark.parametrize("answer", [None, "", "n"])
def test_without_a_yes_the_package_is_only_named(lacking, capsys, answer):
    asked = lacking("apt-get", answer)
    assert not system_libraries.ready_for_window()
    assert "libxcb-cursor0" in capsys.readouterr().err
    assert not asked.exists()


@linux
def test_a_failed_installation_does_not_start_qt(lacking, capsys):
    lacking("dnf", "y", status=1)
    assert not system_libraries.ready_for_window()
    assert "still not all installed" in capsys.readouterr().err


@linux
def test_wayland_does_without_the_libraries_of_x11(lacking, monkeypatch):
    lacking("apt-get")
    monkeypatch.setenv("WAYLAND_DISPLAY", "unused")
    assert system_libraries.ready_for_window()


@linux
@needs("update-mime-database", "desktop-file-validate", "xdg-mime", "gio")
def test_a_registered_campaign_is_known_by_name_and_by_content(tmp_path, play):
    app, data = tmp_path / 'the "GM\'s" $app', tmp_path / "data"
    shutil.copytree(ROOT / "packaging/linux", app / "desktop")
    for name in ("gm-companion", "desktop/gm-companion.svg", "desktop/gm-companion.png"):
        (app / name).touch(0o755)
    (app / "gm-companion").write_text('#!/bin/sh\necho "opened $1"')
    home = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_DATA_HOME": str(data), "GIO_USE_VFS": "local"}
    entry, kind = data / "applications/gm-companion.desktop", "application/x-gm-companion"
    play.campaign.file.save_copy(tmp_path / "renamed")

    call("sh", app / "desktop/register.sh", env=home)
    assert call("desktop-file-validate", entry) == ""
    assert call("xdg-mime", "query", "default", kind, env=home).strip() == entry.name
    for path in (play.path, tmp_path / "renamed"):
        assert kind in call("gio", "info", "--attributes=standard::content-type", path, env=home)
    assert call("gio", "launch", entry, play.path, env=home) == f"opened {play.path}\n"

    call("sh", app / "desktop/register.sh", "--remove", env=home)
    assert not entry.exists()
    assert kind not in call("gio", "info", play.path, env=home)
