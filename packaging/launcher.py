"""What run.py does. It has the standard library alone, and imports little, since every launch comes through here."""

import os
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
STAMP = os.path.join(VENV, "installed.txt")
"""The extras that are installed, on its first line, then what they were installed from."""
UNFINISHED = "unfinished"

EXTRAS = {"--test": {"test"}, "--build": {"build"}, "--setup": {"test", "lint"}}
HELP = """usage: python packaging/run.py [--yes] [--test | --build | --setup] [ARGUMENT ...]

Sets GM Companion up in .venv, then runs it with the arguments.

  --test   run the tests instead; the arguments go to pytest
  --build  make the one-folder app in dist/
  --setup  install the test and lint tools, and run nothing
  --yes    on Linux, install missing system packages without asking
"""


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:
        return ""


def _stamp(text: str) -> None:
    with open(STAMP, "w", encoding="utf-8") as file:
        file.write(text)


def _make_venv() -> None:
    try:
        import ensurepip  # noqa: F401  Debian packages it apart from Python
        import venv
    except ImportError:
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(f"This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt-get install {package}")
    venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)


def _install(extras: set[str], source: str) -> None:
    import subprocess

    print(f"Setting GM Companion up in {VENV}. This needs the network, and takes about a minute.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    if not os.path.exists(PYTHON) or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        _make_venv()
    before = _read(STAMP)
    options = ["--ignore-installed"] if before == UNFINISHED else []  # a package may be half unpacked
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    _stamp(UNFINISHED)
    command = [*pip, "install", "--quiet", *options, "--editable", target]
    # Our own input and output may be a script's lines and their answers.
    if status := subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        if status > 0:  # pip gave up by itself, as it does offline, so what worked before still works
            _stamp(before)
        sys.exit("The installation failed, for the reason above. Run the same command to try again.")
    _stamp(f"{' '.join(sorted(extras))}\n{source}")


def _need_supported() -> None:
    import supported

    if obstacle := supported.obstacle(supported.this_computer()):
        sys.exit(obstacle)


def _set_up(mode: str, *, yes: bool) -> None:
    source = f"{ROOT!a} {sys.version_info[:2]}\n{_read(os.path.join(ROOT, 'pyproject.toml'))}"
    first_line, _, installed_from = _read(STAMP).partition("\n")
    installed = set(first_line.split()) if installed_from == source else set()
    extras = EXTRAS.get(mode, set())
    up_to_date = installed_from == source and extras <= installed and os.path.exists(PYTHON)
    if not up_to_date:
        _need_supported()
    if not _system_is_ready(mode, yes=yes):
        sys.exit(1)
    if not up_to_date:
        _install(extras | installed, source)


def _system_is_ready(mode: str, *, yes: bool) -> bool:
    if sys.platform != "linux" or mode == "--setup":
        return True
    if not mode and not yes:
        return True  # the app looks for itself, and asks
    import glob
    import shutil

    sys.path.insert(0, ROOT)
    from gm_companion.ui.shell import system_libraries

    if not mode:
        return system_libraries.supply(system_libraries.missing_for_window(), yes=True)
    # A build copies some of xcb's libraries, and one test opens a real window where it finds Xvfb.
    lacking = system_libraries.missing("xcb" if mode == "--build" or shutil.which("Xvfb") else "offscreen")
    if mode == "--test" and not any(glob.iglob("/usr/share/fonts/**/*.[ot]t[fc]", recursive=True)):
        lacking.append(system_libraries.FONT)
    in_a_container = mode == "--test" and os.geteuid() == 0 and not os.isatty(0)
    return system_libraries.supply(lacking, yes=yes or in_a_container)


def _become(*arguments: str) -> int:
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    import signal
    import subprocess  # exec on Windows would hand the prompt back at once

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches both processes, and is for the other to answer
    return subprocess.call([PYTHON, *arguments])


def main(arguments: list[str]) -> int:
    yes = "--yes" in arguments
    arguments = [word for word in arguments if word != "--yes"]
    mode = arguments.pop(0) if arguments and arguments[0] in EXTRAS else ""
    if not mode and arguments in (["-h"], ["--help"]):
        print(HELP, flush=True)
    try:
        _set_up(mode, yes=yes)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
    except OSError as error:
        sys.exit(f"GM Companion cannot be set up in {VENV}: {error}")
    if not mode:
        return _become("-P", "-m", "gm_companion", *arguments)
    os.chdir(ROOT)
    if mode == "--test":
        # The longest tests stand together near the end, and one worker would otherwise be left with them all.
        in_parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        return _become("-m", "pytest", *(arguments or in_parallel))
    if mode == "--build":
        return _become(os.path.join("packaging", "freeze.py"))
    return 0
