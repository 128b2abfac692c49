"""Commands as data. Reading one back builds a known class from validated values, and runs nothing."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from gm_companion.model.command import Command, Outcome
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.game import Game
from gm_companion.model.records import Gear, Record, Sheet
from gm_companion.model.saved import Saved
from gm_companion.model.state import State
from gm_companion.storage.errors import BadRow
from gm_companion.storage.patches import Fields, difference, patched, record_of
from gm_companion.storage.rows import as_json

_LONG = 200  # characters of JSON
_DEPTH = 2  # as far as a character's sheet's gear

Kinds = Mapping[str, type[Command]]


class Edit(Struct, frozen=True, array_like=True):
    """A long value, as its difference from the value in a record that the command replaced with it."""

    shelf: str
    home: int
    id: int
    path: tuple[str, ...]
    patch: Fields


class Move(Struct, frozen=True, array_like=True):
    """One of a step's commands, with the dice that it used."""

    name: str
    fields: Fields = {}
    rolls: tuple[Rolled, ...] = ()
    edits: dict[str, Edit] = {}


read_moves = msgspec.json.Decoder(list[Move]).decode


@cache
def _defaults(kind: type[Struct]) -> Mapping[str, object]:
    # Not `msgspec.structs.fields`, which evaluates every annotation and would slow a command's first use.
    defaults = zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False)
    return dict(defaults)


def _fields(value: Struct) -> Fields:
    defaults = _defaults(type(value))
    given = {name: getattr(value, name) for name in value.__struct_fields__}
    return {name: _plain(item) for name, item in given.items() if item != defaults.get(name, msgspec.NODEFAULT)}


def _plain(value: object) -> Any:
    match value:
        case None | str() | int():
            return value
        case Record():
            return {"shelf": value.shelf, **msgspec.json.decode(msgspec.json.encode(value))}
        case Command():
            return {"command": type(value).__name__, **_fields(value)}
        case Struct() if not isinstance(value, Saved):
            return _fields(value)
        case dict():
            return {str(key): item if isinstance(item, str) else _plain(item) for key, item in value.items()}
        case tuple() | list():
            return [_plain(item) for item in value]
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))


def _places(within: Any, value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The paths at which `value` is found."""
    if within == value:
        yield path
    elif isinstance(within, dict) and len(path) < _DEPTH:
        for key, inner in within.items():
            yield from _places(inner, value, (*path, key))


def _value_at(record: Record, path: tuple[str, ...]) -> Fields:
    """Wrapped, since only an object can be patched."""
    found = _plain(record)
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return {"value": found}


def _as_edit(value: Any, outcome: Outcome) -> Edit | None:
    for change in outcome.changes:
        old = change.before
        if old and change.after:
            for path in _places(_plain(change.after), value):
                patch = difference(_value_at(old, path), {"value": value}) or {}
                return Edit(shelf=old.shelf, home=old.home, id=old.id, path=path, patch=patch)
    return None


def move_of(command: Command, outcome: Outcome) -> Move:
    """A note, table or sheet is saved whole at each edit, so only what differs is stored."""
    fields = _fields(command)
    edits = {}
    for name, value in fields.items():
        if len(msgspec.json.encode(value)) > _LONG and (edit := _as_edit(value, outcome)):
            edits[name] = edit
    plain = {name: value for name, value in fields.items() if name not in edits}
    return Move(type(command).__name__, plain, outcome.rolls, edits)


def whole_move(command: Command) -> Move:
    """For one that has not been run."""
    return Move(type(command).__name__, _fields(command))


def with_move(commands: str, move: Move) -> str:
    """A step's `commands` with one more, without reading those that are there."""
    if not commands:  # the step was begun in format 1, so they can never be complete
        return ""
    return f"[{as_json(move)}]" if commands == "[]" else f"{commands[:-1]},{as_json(move)}]"


def command_of(move: Move, state: State, kinds: Kinds) -> Command:
    """`state` is the campaign as it stood when the command was first run."""
    fields = dict(move.fields)
    for name, edit in move.edits.items():
        kind = state.game.record_types.get(edit.shelf)
        if kind is None or (record := state.of(kind, edit.home).get(edit.id)) is None:
            raise BadRow(f"a stored command does not fit {edit.shelf} {edit.id}")
        fields[name] = (patched(_value_at(record, edit.path), edit.patch) or {}).get("value")
    try:
        command: Command = _Builder(state.game, kinds).value({**fields, "command": move.name}, Command)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise BadRow(f"a stored command, {move.name!r:.40}, cannot be read") from error
    return command


@cache
def _hints(kind: type) -> Mapping[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _holds_structs(annotation: Any) -> bool:
    is_struct = isinstance(annotation, type) and issubclass(annotation, Struct)
    return is_struct or any(map(_holds_structs, get_args(annotation)))


def _holds_commands(members: tuple[Any, ...]) -> bool:
    return any(isinstance(member, type) and issubclass(member, Command | Record) for member in members)


class _Builder:
    """msgspec alone would build the shared class that a field names, where the game's own is wanted."""

    def __init__(self, game: Game[Any], kinds: Kinds) -> None:
        self._records = game.record_types
        self._commands = kinds
        sheet = _hints(game.character_type)["sheet"]
        gear = next(kind for kind in get_args(_hints(game.template_type)["gear"]) if kind is not NoneType)
        self._games_own = {Sheet: sheet, Gear: gear}

    def value(self, data: Any, annotation: Any) -> Any:
        if not _holds_structs(annotation):
            return msgspec.convert(data, annotation, str_keys=True)
        origin, members = get_origin(annotation), get_args(annotation)
        if origin is None:
            return self._struct(data, annotation)
        if origin is Annotated:
            return self.value(data, members[0])
        if origin in (Union, UnionType) and len(set(members) - {NoneType}) > 1 and not _holds_commands(members):
            return msgspec.convert(data, annotation)  # an amount, or an effect
        if origin in (Union, UnionType):  # records and commands name their own kind, so any member will do
            return None if data is None and NoneType in members else self.value(data, members[0])
        if origin is dict:
            return {self.value(key, members[0]): self.value(item, members[1]) for key, item in data.items()}
        if origin is tuple and members[-1] is not Ellipsis:
            return tuple(self.value(item, member) for item, member in zip(data, members, strict=True))
        return origin(self.value(item, members[0]) for item in data)

    def _struct(self, data: Any, kind: type[Struct]) -> Any:
        if issubclass(kind, Record):
            fields = dict(data)
            return record_of(fields, self._records[fields.pop("shelf")])
        if issubclass(kind, Saved):
            return msgspec.convert(data, self._games_own.get(kind, kind), str_keys=True)
        fields = dict(data)
        if issubclass(kind, Command):
            kind = self._commands[fields.pop("command")]
        return kind(**{name: self.value(item, _hints(kind)[name]) for name, item in fields.items()})
