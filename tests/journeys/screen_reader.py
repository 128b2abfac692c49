"""Reads a running app as a screen reader does, over Linux's accessibility bus (AT-SPI). It never acts on it."""

from dataclasses import dataclass

from jeepney import DBusAddress, DBusErrorResponse, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

_ROOT = "/org/a11y/atspi/accessible/root"
_STATES = {"active": 1, "enabled": 8, "focused": 12, "showing": 25}
_ON_SCREEN = 0  # the kind of coordinates
_PATIENCE = 60  # seconds


@dataclass(frozen=True)
class Control:
    path: str
    role: str
    name: str
    states: frozenset
    within: tuple  # the controls around it, outermost first


class ScreenReader:
    """A control that has gone since it was listed raises `DBusErrorResponse`."""

    def __init__(self, address):
        self._bus = open_dbus_connection(address)
        self._app = None

    def close(self):
        self._bus.close()

    def _ask(self, message):
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_PATIENCE))[0]

    def _address(self, path, interface):
        return DBusAddress(path, self._app, f"org.a11y.atspi.{interface}")

    def _call(self, path, interface, method, signature=None, *arguments):
        return self._ask(new_method_call(self._address(path, interface), method, signature, arguments))

    def _property(self, path, interface, name):
        return self._ask(Properties(self._address(path, interface)).get(name))[1]

    def attach(self, process_id):
        """Whether that process is on the bus yet, with a window."""
        for name in self._ask(message_bus.ListNames()):
            if name.startswith(":") and self._ask(message_bus.GetConnectionUnixProcessID(name)) == process_id:
                self._app = name
                try:
                    if self._call(_ROOT, "Accessible", "GetChildren"):
                        return True
                except DBusErrorResponse:  # it has several connections, and only one tells of its windows
                    continue
        return False

    def wait_until_heard(self):
        """The app answers from its event loop, so this returns once that has come round."""
        self._call(_ROOT, "Accessible", "GetRoleName")

    def controls(self, inside=None):
        """All that are showing, in the whole app or inside one, whether or not they are scrolled into view."""
        within = (*inside.within, inside) if inside else ()
        for _, path in self._call(inside.path if inside else _ROOT, "Accessible", "GetChildren"):
            if "showing" in (states := self._states(path)):
                role = self._call(path, "Accessible", "GetRoleName")
                control = Control(path, role, self._property(path, "Accessible", "Name"), states, within)
                if not self._is_parked(control):
                    yield control
                    yield from self.controls(control)

    def _is_parked(self, control):
        """Qt keeps a dock that is behind a tab above and to the left of the screen."""
        return control.role in ("panel", "page tab list") and max(self.rectangle(control)[:2]) < 0

    def _states(self, path):
        bits = self._call(path, "Accessible", "GetState")[0]
        return frozenset(state for state, bit in _STATES.items() if bits >> bit & 1)

    def rectangle(self, control):
        """Left, top, width and height."""
        return self._call(control.path, "Component", "GetExtents", "u", _ON_SCREEN)

    def text(self, control):
        return self._call(control.path, "Text", "GetText", "ii", 0, -1)
