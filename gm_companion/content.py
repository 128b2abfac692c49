"""Loads resources/ into the rules data that the model is handed."""

import pkgutil
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from gm_companion.model.command import Command
from gm_companion.model.game import Game
from gm_companion.model.records import ConditionKind, Record, RollTable
from gm_companion.model.state import State

T = TypeVar("T")


def _konsei() -> Game[Any]:
    from gm_companion.model.konsei.game import Konsei
    from gm_companion.model.konsei.records import Kit
    from gm_companion.model.konsei.rules import Rules

    def read_stock_kits() -> list[Kit]:
        entries = toml("konsei/characters.toml")["entries"]
        return [msgspec.convert(entry["gear"] | {"name": entry["name"]}, Kit) for entry in entries]

    return Konsei(_rules("konsei", Rules), read_stock_kits)


def _exigency() -> Game[Any]:
    from gm_companion.model.exigency.game import Exigency
    from gm_companion.model.exigency.rules import Rules

    return Exigency(_rules("exigency", Rules))


GAMES = {"konsei": _konsei, "exigency": _exigency}
"""Each is imported when it is asked for, so that a campaign loads its own game alone."""

STOCK_EDITIONS = {"konsei": 2, "exigency": 2}
"""Each is raised when a release's library, tables or conditions differ from the last's: see docs/format.md."""

_SHARED_COMMANDS = ("gm_companion.model.commands", "gm_companion.exchange")


def resource(path: str) -> bytes:
    return pkgutil.get_data("gm_companion.resources", path) or b""


def toml(path: str) -> dict[str, Any]:
    return tomllib.loads(resource(path).decode())


def _rules(game_id: str, kind: type[T]) -> T:
    return msgspec.convert(toml(f"{game_id}/rules.toml"), kind)


@cache
def game(game_id: str) -> Game[Any]:
    return GAMES[game_id]()


def _commands_in(module: str) -> Iterator[tuple[str, type[Command]]]:
    """Those that it defines, and not those that it imports."""
    for name, kind in vars(pkgutil.resolve_name(module)).items():
        if isinstance(kind, type) and issubclass(kind, Command) and kind.__module__ == module:
            yield name, kind


@cache
def command_types(game_id: str) -> Mapping[str, type[Command]]:
    """Every command that a campaign of this game can store, by its class's name, wherever the class is kept."""
    own_package = type(game(game_id)).__module__.rpartition(".")[0]
    found: dict[str, type[Command]] = {}
    for package in (*_SHARED_COMMANDS, own_package):
        for module in pkgutil.walk_packages(pkgutil.resolve_name(package).__path__, f"{package}."):
            for name, kind in _commands_in(module.name):
                if found.setdefault(name, kind) is not kind:
                    raise RuntimeError(f"Two commands are called {name}, so the file could not tell them apart.")
    return found


def has_newer_stock(state: State) -> bool:
    """Whether the campaign has yet to take up today's edition."""
    return state.campaign.stock_edition < STOCK_EDITIONS[state.game.id]


@cache
def stock(game_id: str) -> Sequence[Record]:
    """The library, tables and conditions that a new campaign starts with."""
    found = toml(f"{game_id}/tables.toml")
    entries = [entry for name in game(game_id).library_files for entry in toml(f"{game_id}/{name}")["entries"]]
    ready = {each["condition"]["name"]: each["condition"] for each in found.get("conditions", ())}
    _spell_out_conditions(entries, ready)
    _spell_out_gear(entries)
    found["entries"] = entries
    kinds = {"entries": game(game_id).template_type, "tables": RollTable, "conditions": ConditionKind}
    return [msgspec.convert(item, kind) for name, kind in kinds.items() for item in found.get(name, ())]


def _spell_out_conditions(item: Any, ready: Mapping[str, Any]) -> None:
    """An effect or a zone may just name a condition that tables.toml keeps ready."""
    if isinstance(item, list):
        for each in item:
            _spell_out_conditions(each, ready)
    elif isinstance(item, dict):
        _spell_out_conditions(list(item.values()), ready)
        if isinstance(item.get("condition"), str):
            item["condition"] = ready[item["condition"]]
        if "conditions" in item:
            item["conditions"] = [ready[each] if isinstance(each, str) else each for each in item["conditions"]]


def _spell_out_gear(entries: list[dict[str, Any]]) -> None:
    """In a library file a sheet may just name gear that is an entry too."""
    gear = {entry["name"]: entry["gear"] | {"name": entry["name"]} for entry in entries if "gear" in entry}
    for entry in entries:
        if sheet := entry.get("character", {}).get("sheet"):
            sheet["gear"] = [gear[item] if isinstance(item, str) else item for item in sheet.get("gear", ())]
