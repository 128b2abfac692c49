"""The lists and fields by which the GM changes a step. What one offers may depend on those before it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from gm_companion.model.refusal import Refusal

T = TypeVar("T")

Settings = Mapping[str, Any]
"""What the GM has picked or typed, by each dial's label."""

MOST_IN_A_LIST = 6  # of targets. A larger step is changed by a typed line


class Dial(Struct, frozen=True):
    """With `options` it is picked from them, and otherwise it is typed."""

    label: str
    value: Any
    options: Sequence[tuple[str, Any]] = ()
    command: int = 0  # the place of the one that it belongs to, among the step's


class Dials:
    """Asking for a value lists its dial, and gives what that is set to."""

    def __init__(self, settings: Settings) -> None:
        self.shown: list[Dial] = []
        self.problem = ""  # what is wrong with the first text that cannot be read
        self.prefix = ""  # of the labels that are asked for next
        self.command = 0  # likewise their `command`
        self._settings = settings

    def _label(self, label: str) -> str:
        """No two are alike."""
        label = f"{self.prefix}: {label.lower()}" if self.prefix else label
        taken = {dial.label for dial in self.shown}
        numbered = (label, *(f"{label} {number}" for number in range(2, len(taken) + 2)))
        return next(each for each in numbered if each not in taken)

    def pick(self, label: str, options: Sequence[tuple[str, T]], value: T) -> T:
        """A setting that is no longer among the options is passed over."""
        label = self._label(label)
        setting = self._settings.get(label, value)
        value = next((each for _, each in options if each == setting), value)
        self.shown.append(Dial(label, value, options, self.command))
        return value

    def pick_name(self, label: str, names: Iterable[str], name: str) -> str:
        return self.pick(label, [(each, each) for each in dict.fromkeys((*names, name))], name)

    def pick_one(self, label: str, names: Mapping[int, str], id: int) -> int:
        return self.pick(label, [(name, each) for each, name in names.items()], id) if id in names else id

    def pick_some(self, label: str, names: Mapping[int, str], ids: Sequence[int], most: int) -> tuple[int, ...]:
        """One list for each, and an empty one while there is room for more. All but the first can be emptied."""
        if not 0 < len(ids) <= MOST_IN_A_LIST or not all(id in names for id in ids):
            return tuple(ids)
        room = max(len(ids), min(most, MOST_IN_A_LIST))
        picked = [self.pick_one(label, names, ids[0])]
        while len(picked) < len(ids) or (picked[-1] and len(picked) < room):
            had = ids[len(picked)] if len(picked) < len(ids) else 0
            picked.append(self.pick_one(label, {0: "None", **names}, had))
        return tuple(filter(None, picked))

    def typed(self, label: str, text: str, read: Callable[[str], T], value: T) -> T:
        """`text` is how `value` is written."""
        label = self._label(label)
        setting = self._settings.get(label, text)
        self.shown.append(Dial(label, setting, command=self.command))
        try:
            return value if setting == text else read(setting)
        except Refusal as refusal:
            words = str(refusal)
            self.problem = self.problem or (words if words.startswith(label) else f"{label}: {words}")
            return value
