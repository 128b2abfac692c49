"""Works the real process with a real mouse and keyboard, finding each control by the name that a screen reader gives.

A place is a row of names, each inside the one before: `"Library", "Add"`. A name may hold the wildcards `*` and `?`,
and may begin with a role: `"text: Name"`.
"""

import subprocess
import sys
from contextlib import contextmanager
from fnmatch import fnmatchcase
from itertools import cycle, takewhile
from pathlib import Path

from jeepney import DBusErrorResponse

from tests.journeys.desktop import PATIENCE, running, wait_for
from tests.journeys.screen_reader import ScreenReader

_ROOT = Path(__file__).parents[2]
_WHEEL_UP, _WHEEL_DOWN = 4, 5


def _is_called(control, name):
    return fnmatchcase(control.name, name) or fnmatchcase(f"{control.role}: {control.name}", name)


def _is_at(control, place):
    *outer_names, name = place
    around = iter(control.within)
    return _is_called(control, name) and all(any(_is_called(each, outer) for each in around) for outer in outer_names)


def _middle(rectangle):
    left, top, width, height = rectangle
    return left + width // 2, top + height // 2


def _holds(rectangle, point):
    left, top, width, height = rectangle
    return left <= point[0] < left + width and top <= point[1] < top + height


def _clipping(control):
    """What it must lie inside to be seen, nearest first. A menu or a drop-down list reaches beyond its owner."""
    return takewhile(lambda outer: outer.role not in ("menu item", "combo box"), reversed(control.within))


class GameMaster:
    def __init__(self, environment, output):
        """What the app prints goes to the file `output`."""
        self._environment = environment
        self._output = output
        self._reader = ScreenReader(environment["AT_SPI_BUS_ADDRESS"])
        self._app = None
        self._wobble = cycle((-4, 4))  # pixels, so that two clicks in one place are never a double click

    def start_app(self):
        with self._output.open("a") as output:
            command = [sys.executable, "-m", "gm_companion"]
            self._app = subprocess.Popen(command, cwd=_ROOT, env=self._environment, stdout=output, stderr=output)
        self._wait(lambda: self._reader.attach(self._app.pid), "the app to start")
        self.see("frame: *GM Companion", state="active")

    def wait_for_exit(self):
        return self._app.wait(PATIENCE)

    def leave(self):
        if self._app:
            self._app.kill()
            self._app.wait()
        self._reader.close()

    def _wait(self, look, what):
        def steady_look():
            assert self._app.poll() is None, f"The app has ended:\n{self._output.read_text()}"
            try:
                return look()
            except DBusErrorResponse:  # the window changed while it was being read
                return None

        try:
            return wait_for(steady_look, what)
        except TimeoutError as error:
            raise AssertionError(f"{error} The app shows:\n{self._all_in_sight()}") from None

    def _all_in_sight(self):
        named = (control for control in self._reader.controls() if control.name)
        return "\n".join(f"{' ' * len(control.within)}{control.role}: {control.name}" for control in named)

    def _find(self, place, state=None):
        found = (control for control in self._reader.controls() if _is_at(control, place))
        return next((control for control in found if state is None or state in control.states), None)

    def see(self, *place, state=None):
        """Waits until it is on the screen."""
        return self._wait(lambda: self._find(place, state), f"{place} to be {state or 'shown'}")

    def see_text(self, *place, like):
        """Waits until a field or a page reads so."""

        def reads_so():
            control = self._find(place)
            return control and fnmatchcase(self._reader.text(control), like)

        self._wait(reads_so, f"{place} to read {like!r}")

    def read(self, *place):
        """Its whole name."""
        return self.see(*place).name

    def _xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._environment, check=True, timeout=PATIENCE)

    def _aim(self, place):
        """Its middle, once it is enabled, has been scrolled into view and has stopped moving."""

        def at_rest():
            control = self._find(place, "enabled")
            if control is None:
                return None
            point = _middle(self._reader.rectangle(control))
            for outer in _clipping(control):
                if not _holds(frame := self._reader.rectangle(outer), point):
                    self._scroll_towards(point, frame)
                    return None
            return point if point == _middle(self._reader.rectangle(control)) else None

        return self._wait(at_rest, f"{place} to come within reach")

    def _scroll_towards(self, point, frame):
        self._xdotool("mousemove", *_middle(frame), "click", _WHEEL_UP if point[1] < frame[1] else _WHEEL_DOWN)

    def click(self, *place):
        x, y = self._aim(place)
        self._xdotool("mousemove", x + next(self._wobble), y, "mousedown", 1, "mouseup", 1)

    def drag(self, source, target):
        self._drag(self._aim(source), self._aim(target))

    @contextmanager
    def shift_drag_file(self, path, *place):
        """From a window of another program. Gives what that program is told was done, such as "CopyAction".

        The program runs until the block ends, since the app asks it for the file only after the drop.
        """
        end = self._aim(place)
        script = Path(__file__).with_name("file_manager.py")
        with running(sys.executable, script, path, env=self._environment, stdout=subprocess.PIPE) as source:
            start = tuple(map(int, source.stdout.readline().split()))
            self._xdotool("keydown", "Shift_L")
            self._drag(start, end, pause=0.05)
            self._xdotool("keyup", "Shift_L")
            yield source.stdout.readline().strip()

    def _drag(self, start, end, pause=0):
        x, y = start
        self._xdotool("mousemove", x, y, "mousedown", 1)
        # Qt begins a drag after a few moves, and its target learns of it only from the moves that follow.
        for step in range(1, 9):
            self._xdotool("mousemove", x + (end[0] - x) * step // 8, y + (end[1] - y) * step // 8, "sleep", pause)
            self._reader.wait_until_heard()
        self._xdotool("mouseup", 1)

    def keys(self, *keys):
        """In xdotool's words, such as "ctrl+z"."""
        self._xdotool("key", *keys)

    def use_keyboard(self, layout, variant="", option=""):
        """In setxkbmap's words."""
        command = ["setxkbmap", "-layout", layout, "-variant", variant, "-option", "", "-option", option]
        subprocess.run(command, env=self._environment, check=True, timeout=PATIENCE)

    def type(self, text):
        self._xdotool("type", "--", text)

    def fill(self, *place, text):
        """Clicks a field, and types over what it holds."""
        self.click(*place)
        self.see(*place, state="focused")
        self.keys("ctrl+a")
        self.type(text)

    def from_menu(self, menu, entry):
        self.click("menu bar: *", f"menu item: {menu}")
        self.click(f"menu item: {menu}", "popup menu: *", entry)
