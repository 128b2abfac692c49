"""Loads resources/ into the rules data that the model is handed."""

import pkgutil
import random
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from gm_companion.model.command import Command
from gm_companion.model.game import Game
from gm_companion.model.records import ConditionKind, Record, RollTable
from gm_companion.model.state import State

GAMES = {
    "konsei": "gm_companion.model.konsei.game:Konsei",
    "exigency": "gm_companion.model.exigency.game:Exigency",
}
"""Named and not imported, so that a campaign loads its own game alone."""

_SHARED_COMMANDS = ("gm_companion.model.commands", "gm_companion.exchange")


def resource(path: str) -> bytes:
    return pkgutil.get_data("gm_companion.resources", path) or b""


def toml(path: str) -> dict[str, Any]:
    return tomllib.loads(resource(path).decode())


@cache
def game(key: str) -> Game[Any]:
    game_type = pkgutil.resolve_name(GAMES[key])
    loaded: Game[Any] = game_type(msgspec.convert(toml(f"{key}/rules.toml"), game_type.rules_type))
    return loaded


@cache
def command_types(key: str) -> Mapping[str, type[Command]]:
    """Every command that a campaign of this game can store, by its class's name, wherever the class is kept."""
    own_package = GAMES[key].rpartition(".")[0]
    found: dict[str, type[Command]] = {}
    for package in (*_SHARED_COMMANDS, own_package):
        for module in pkgutil.walk_packages(pkgutil.resolve_name(package).__path__, f"{package}."):
            for name, kind in vars(pkgutil.resolve_name(module.name)).items():
                is_command = isinstance(kind, type) and issubclass(kind, Command) and kind.__module__ == module.name
                if is_command and found.setdefault(name, kind) is not kind:
                    raise RuntimeError(f"Two commands are called {name}, so the file could not tell them apart.")
    return found


def stock(key: str) -> list[Record]:
    """The library, tables and conditions that a new campaign starts with."""
    found = toml(f"{key}/library.toml") | toml(f"{key}/tables.toml")
    gear = {entry["name"]: entry["gear"] | {"name": entry["name"]} for entry in found["entries"] if "gear" in entry}
    for entry in found["entries"]:
        if sheet := entry.get("character", {}).get("sheet"):  # it may name gear instead of spelling it out
            sheet["gear"] = [gear[item] if isinstance(item, str) else item for item in sheet.get("gear", ())]
    kinds = {"entries": game(key).template_type, "tables": RollTable, "conditions": ConditionKind}
    return [msgspec.convert(item, kind) for name, kind in kinds.items() for item in found.get(name, ())]


def new_campaign(key: str, name: str, *, sample: bool = False) -> State:
    from gm_companion.new_campaign import found

    script = toml(f"{key}/sample.toml") if sample else {}
    return found(game(key), script.get("name", name), stock(key), script.get("lines", ()), random.random)
