"""A laptop's desktop that belongs to one test: an X server, a window manager and an accessibility bus."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PROGRAMS = ("Xvfb", "openbox", "xdotool", "setxkbmap", "dbus-daemon")
_SCREEN = "1366x768x24"
PATIENCE = 60  # seconds, all of which are used only by a test that fails
_BETWEEN_LOOKS = 0.02


def wait_for(look, what):
    """The first answer of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(_BETWEEN_LOOKS)
    return answer


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop(folder):
    """Gives the environment in which a program appears on it."""
    with ExitStack() as programs:

        def first_line_of(*command):
            line = programs.enter_context(running(*command, stdout=subprocess.PIPE)).stdout.readline().strip()
            assert line, f"{command[0]} did not start."
            return line

        display = first_line_of("Xvfb", "-displayfd", "1", "-screen", "0", _SCREEN, "-nolisten", "tcp", "-noreset")
        rules = Path(__file__).with_name("bus.conf")
        bus = first_line_of("dbus-daemon", f"--config-file={rules}", "--nofork", "--print-address")
        environment = os.environ | {
            "DISPLAY": f":{display}",
            "LC_ALL": "C.UTF-8",  # which chooses the table of dead keys
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_CACHE_HOME": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "AT_SPI_BUS_ADDRESS": bus,
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
            "QT_QPA_PLATFORM": "xcb",
            "QT_QPA_PLATFORMTHEME": "",
            "QT_IM_MODULE": "",
            "QT_SCALE_FACTOR": "1",
        }
        ready = folder / "window-manager-ready"
        programs.enter_context(running("openbox", "--startup", f"touch '{ready}'", env=environment))
        wait_for(ready.exists, "the window manager")
        yield environment
