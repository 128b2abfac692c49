"""What the app has to say in the log beyond an event: stored as an id and values, and put into words when shown."""

from collections.abc import Sequence
from functools import cache

from gm_companion.model.names import brief, with_possessives
from gm_companion.model.saved import Saved


class Message(Saved, frozen=True):
    """`str` gives its words. Those of each id are in `objections.py` or `import_notes.py`."""

    id: str
    values: "tuple[tuple[str, Value], ...]" = ()

    def __str__(self) -> str:
        values = {name: _shown(value) for name, value in self.values}
        return with_possessives(sentences()[self.id], values).format_map(values)


Value = str | int | Message | tuple[str | Message, ...]

_JOINING = {
    "list": "{items}",
    "list-and-more": "{items} and {more} more",
    "quoted": '"{text}"',
    "both": "{first}; {second}",
    "about": "{subject}: {note}",
}


@cache
def sentences() -> dict[str, str]:
    """By id. An id and the names of its values belong to the file format, and its words are not."""
    from gm_companion.model.import_notes import IMPORT_NOTES  # neither is needed at launch
    from gm_companion.model.objections import OBJECTIONS

    return _JOINING | OBJECTIONS | IMPORT_NOTES


def _shown(value: Value) -> str | int:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return value if isinstance(value, int) else str(value)


def message(id: str, /, **values: Value) -> Message:
    return Message(id, tuple(values.items()))


def listed(items: Sequence[str | Message], most: int = 60) -> Message:
    """`Oni, Gaki and 3 more`."""
    first = tuple(brief(item) if isinstance(item, str) else item for item in items[:most])
    if len(items) > most:
        return message("list-and-more", items=first, more=len(items) - most)
    return message("list", items=first)


def in_sentences(messages: Sequence[Message]) -> str:
    """For messages that are each a sentence with its full stop, as objections are."""
    return " ".join(map(str, messages))
