"""One value of a record, with all that a form needs to know to show it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.fields import Form
from gm_companion.ui.forms.abilities.branch import Branch

Test = Callable[[Any], object]


def always(record: Any) -> bool:
    return True


def never(record: Any) -> bool:
    return False


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(kind)
    }


def value_at(record: Any, path: str) -> Any:
    """Such as `cost.energy`. None if anything on the way is."""
    for name in filter(None, path.split(".")):
        record = None if record is None else getattr(record, name)
    return record


def put_at(record: Any, path: str, value: Any) -> Any:
    name, _, rest = path.partition(".")
    return replace(record, **{name: put_at(getattr(record, name), rest, value) if rest else value})


class Lens(Struct, frozen=True):
    """For a value that is not simply a field of the record."""

    get: Callable[[Any], Any]
    put: Callable[[Any, Any], Any]  # returns the changed record
    blank: Any = None


class Part(Struct, frozen=True):
    """It is edited by one of `form`, `options` and `editor`, or else is a `widget` that edits nothing."""

    name: str  # its path in the record, which is also where its faults are found
    title: str = ""
    form: Form | None = None
    help: str = ""
    options: Callable[[Any], Mapping[Any, str]] | None = None  # from the record: each value, and its name
    editor: Callable[[], Branch[Any]] | None = None
    widget: Callable[[], QWidget] | None = None
    lens: Lens | None = None

    applies: Test = always  # if not, it is hidden and blank. This may look only at the parts before it
    usual: Test = always  # if not, it is shown only once it has a value or has been asked for
    offered: Test = always  # in the menu, while it is not shown
    offer: str = ""  # its entry there, if that is not its title
    start: Any = None  # what it is given when it is asked for

    width: int = 0  # at 100% text, or 0 for what it needs
    grows: bool = False
    captioned: bool = True
    caption: Callable[[Any], str] | None = None  # if that follows the record
    placeholder: str = ""
    completes: Callable[[], Iterable[str]] | None = None

    def value_in(self, record: Any) -> Any:
        return self.lens.get(record) if self.lens else value_at(record, self.name)

    def put_in(self, record: Any, value: Any) -> Any:
        if value == self.value_in(record):
            return record
        return self.lens.put(record, value) if self.lens else put_at(record, self.name, value)

    def _blank(self, record: Any) -> Any:
        if self.lens:
            return self.lens.blank
        path, _, name = self.name.rpartition(".")
        holder = value_at(record, path)
        return None if holder is None else _defaults(holder.__class__)[name]

    def is_blank(self, record: Any) -> bool:
        return self.widget is not None or self.value_in(record) in (None, self._blank(record))

    def cleared(self, record: Any) -> Any:
        return record if self.is_blank(record) else self.put_in(record, self._blank(record))


def with_usual(options: Mapping[str, str], chosen: str) -> dict[str, str]:
    """Where nothing stands for the first option, lists that one under whichever of the two is `chosen`."""
    first = next(iter(options))
    return {"" if id == first and chosen != first else id: name for id, name in options.items()}
