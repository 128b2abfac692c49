"""`packaging/run.py`: when it installs, and what it says where Qt cannot run."""

import ast
import importlib.metadata
import os
import re
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"

# Stands in for pip, the app and pytest, and notes how it was called.
STAND_IN = """
import os, sys, time
with open(os.environ["CALLS"], "a") as calls:
    print(*sys.orig_argv[1:], file=calls)
if "install" in sys.argv and os.environ["INSTALL"] == "hangs":
    print("hanging", flush=True)
    time.sleep(5)
sys.exit("install" in sys.argv and os.environ["INSTALL"] == "fails")
"""

LINUX = {"system": "linux", "version": (2, 34), "processor": "x86_64", "build": "linux-x86_64"}
ARM_LINUX = LINUX | {"version": (2, 39), "processor": "aarch64", "build": "linux-aarch64"}
MACOS = {"system": "darwin", "version": (14, 0), "processor": "arm64", "build": "macosx-11.0-arm64"}
WINDOWS = {"system": "win32", "version": (10, 0, 17763), "processor": "AMD64", "build": "win-amd64"}
PYTHON = {"python": (3, 11), "implementation": "CPython", "bits": 64, "free_threaded": False}


@pytest.fixture
def supported(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module("supported")


def test_the_launcher_installs_only_when_it_must(tmp_path):
    shutil.copytree(PACKAGING, tmp_path / "packaging")
    venv.create(tmp_path / ".venv", symlinks=os.name != "nt")
    project, calls, stand_ins = tmp_path / "pyproject.toml", tmp_path / "calls", tmp_path / "stand-ins"
    stand_ins.mkdir()
    for name in ("pip", "gm_companion"):
        (stand_ins / f"{name}.py").write_text(STAND_IN)

    def launch(*arguments, install="works"):
        calls.write_text("")
        command = [sys.executable, tmp_path / "packaging/run.py", *arguments]
        environment = os.environ | {"INSTALL": install, "CALLS": str(calls), "PYTHONPATH": str(stand_ins)}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as launcher:
            for line in launcher.stderr:
                if line.startswith(b"hanging"):
                    launcher.kill()
                    break
        return calls.read_text()

    project.write_text("first")
    assert "install" in launch()
    assert launch("verify", "a.gmc") == "-P -m gm_companion verify a.gmc\n"
    assert "gm_companion" not in launch("--setup", install="fails")
    assert "install" not in launch(), "an extra that cannot be had offline must not break the app"
    assert ".[lint,test]" in launch("--setup")
    assert launch("--setup") == ""
    project.write_text("second")
    assert "gm_companion" not in launch(install="hangs")
    assert "--ignore-installed" in launch()
    assert "install" not in launch()


def test_an_old_python_can_parse_it_and_is_told_so(monkeypatch):
    ast.parse((PACKAGING / "run.py").read_text("utf-8"), feature_version=(3, 4))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        runpy.run_path(str(PACKAGING / "run.py"), run_name="__main__")


@pytest.mark.parametrize(
    "facts",
    [
        LINUX,
        ARM_LINUX,
        MACOS,
        MACOS | {"version": (26, 1), "processor": "x86_64", "python": (3, 15)},
        WINDOWS,
        WINDOWS | {"version": (10, 0, 26100), "processor": "ARM64", "build": "win-arm64"},
    ],
)
def test_whatever_qt_is_published_for_is_let_through(supported, facts):
    assert supported.obstacle(supported.Computer(**PYTHON | facts)) is None


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        (MACOS | {"version": (13, 7, 4)}, "macOS 14 or newer, and this is macOS 13.7.4"),
        (MACOS | {"version": (13, 0), "python": (3, 16)}, "macOS 14 or newer"),
        (LINUX | {"version": (2, 31)}, "glibc 2.34 or newer, and this system has glibc 2.31"),
        (ARM_LINUX | {"version": (2, 36)}, "glibc 2.39 or newer, and this system has glibc 2.36"),
        (LINUX | {"version": ()}, "musl"),
        (LINUX | {"processor": "armv7l", "bits": 32}, "this is armv7l"),
        (LINUX | {"system": "freebsd14"}, "freebsd14"),
        (WINDOWS | {"version": (10, 0, 17134)}, "1809 (build 17763) or newer, and this is Windows 10.0.17134"),
        (WINDOWS | {"version": (6, 3, 9600)}, "Windows 10 version 1809"),
        (WINDOWS | {"processor": "x86", "build": "win32", "bits": 32}, "64-bit Windows"),
        (WINDOWS | {"build": "win32", "bits": 32}, "a 64-bit Python, and this one is 32-bit"),
        (WINDOWS | {"build": "mingw_x86_64_ucrt_gnu"}, "mingw"),
        (LINUX | {"python": (3, 16)}, "Python 3.15 or older, and this is 3.16"),
        (LINUX | {"python": (3, 14), "free_threaded": True}, "free-threaded"),
        (LINUX | {"implementation": "PyPy"}, "this is PyPy"),
    ],
)
def test_anything_else_is_told_the_cause(supported, facts, words):
    assert words in supported.obstacle(supported.Computer(**PYTHON | facts))


def test_this_computer_which_runs_qt_is_let_through(supported):
    assert supported.obstacle(supported.this_computer()) is None


@pytest.mark.parametrize("arguments", [[], ["--test"], ["--build", "--yes"]])
def test_the_cause_is_told_before_anything_is_installed(supported, tmp_path, monkeypatch, arguments):
    shutil.copytree(PACKAGING, tmp_path / "packaging")
    monkeypatch.setattr(supported, "NEWEST_PYTHON", (3, 10))
    with pytest.raises(SystemExit, match=r"needs Python 3\.10 or older"):
        runpy.run_path(str(tmp_path / "packaging/launcher.py"))["main"](arguments)
    assert not (tmp_path / ".venv").exists()


def test_the_limits_are_those_of_the_wheel_that_is_installed(supported):
    qt = importlib.metadata.distribution("PySide6-Essentials")
    major, minor = supported.NEWEST_PYTHON
    assert f"<{major}.{minor + 1}" in qt.metadata["Requires-Python"].split(",")
    tags = [f"macosx_{supported.OLDEST_MACOS[0]}_0_universal2"]
    tags += [f"manylinux_2_{glibc[1]}_{processor}" for processor, glibc in supported.OLDEST_GLIBC.items()]
    tags += [build.replace("-", "_") for build in supported.WINDOWS_BUILDS]
    assert re.search(r"Tag: cp\d+-abi3-(\w+)", qt.read_text("WHEEL"))[1] in tags
