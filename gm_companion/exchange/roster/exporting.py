"""The encounter's units as rows of cells."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from gm_companion.exchange import declarations
from gm_companion.exchange.roster.columns import (
    APP_DATA,
    AppData,
    naming_keys,
    own_keys,
    stand_in,
    stock_gear,
    write_app_data,
)
from gm_companion.exchange.spreadsheets.cells import guard
from gm_companion.model import conditions
from gm_companion.model.commands.unit_fields import gear_by_name
from gm_companion.model.fields import Choice, Key, Whole
from gm_companion.model.records import Character, Part, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.players import PlayersView

FILLED = ("who", "rank", "attributes")
"""The groups of keys that read best with a value in every row."""


def _unlike(own: Part, remade: Part, *apart: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(own).items() if name not in apart and value != getattr(remade, name)}


class Describer:
    """Finds the fewest keys that make a blank unit into a given one, by trying them on a stand-in."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.keys = own_keys(scene)
        self._scratch, self._blank = stand_in(scene)
        self._nobody = self._scratch.characters[self._blank.character]
        self._names = {
            key: {value: name for name, value in form.options(scene).items()}
            for key, form in naming_keys(scene).items()
        }
        self._tried = [key for name, key in self.keys.items() if name not in ("name", "side", "zone", "party")]
        self._base = {zone.name: zone for zone in scene.game.base_zones()}
        self._gear = gear_by_name(scene)
        self._left = [key for key in self._tried if key.group == "left"]
        self._described: dict[bytes, tuple[dict[str, str], AppData]] = {}

    def text(self, key: Key, unit: Unit) -> str:
        if key.name in self._names:
            return self._names[key.name].get(key.get(self.scene, unit), "")
        if key.name == "gear":  # its form would search every unit's gear
            return ", ".join(item.name for item in key.get(self.scene, unit))
        return key.text(self.scene, unit)

    def describe(self, unit: Unit) -> tuple[dict[str, str], AppData]:
        """Copies are alike but for their names, so the keys are tried once for all of them."""
        character = replace(self.scene.characters[unit.character], id=0, name="")
        left = [key.get(self.scene, unit) for key in self._left]
        likeness = msgspec.json.encode((character, replace(unit, id=0, character=0), left))
        if likeness not in self._described:
            self._described[likeness] = self._try_keys(unit)
        said, rest = self._described[likeness]
        return self._placing(unit) | said, rest

    def _try_keys(self, unit: Unit) -> tuple[dict[str, str], AppData]:
        scene, scratch, id = self.scene, self._scratch, self._blank.id
        scratch.put(self._nobody)
        scratch.put(self._blank)
        said = {}
        for key in self._tried:
            value = key.get(scene, unit)
            if value != key.get(scratch, scratch.units[id]):
                with suppress(Refusal):  # the app data holds it instead, unless it belongs to this one fight
                    key.put(scratch, scratch.units[id], value)
                    said[key.name] = self.text(key, unit) or ("none" if isinstance(key.form, Choice) else "")
        return said, self._rest(unit, scratch.characters[self._nobody.id])

    def _placing(self, unit: Unit) -> dict[str, str]:
        scene = self.scene
        said = {"name": scene.name(unit)}
        if scene.in_party(unit):
            said["party"] = "yes"
        if scene.in_party(unit) or unit.side == "ally":
            said["side"] = unit.side
        if unit.zone:
            name = scene.zones[unit.zone].name
            base = self._base.get(name)
            if not (base and base.side == unit.side and unit.zone == scene.game.starting_zone(scene, unit.side)):
                said["zone"] = name
        return said

    def _rest(self, unit: Unit, remade: Character) -> AppData:
        scene = self.scene
        character, zone = scene.characters[unit.character], scene.zones.get(unit.zone)
        if zone and zone.name in self._base:
            zone = None
        return AppData(
            gear=tuple(
                msgspec.to_builtins(item)
                for item in character.sheet.gear
                if not item == stock_gear(scene.game.key).get(item.name) == self._gear[item.name]
            ),
            zone=msgspec.to_builtins(replace(zone.fresh(), id=0, home=0, x=0, y=0, links=())) if zone else None,
            touches=tuple(scene.zones[link].name for link in zone.links) if zone else (),
            conditions=tuple(replace(each, anchor=0) for each in conditions.borne(scene, unit)),
            declares=declarations.of(scene, [character.sheet]),
            character=_unlike(character, remade, "id", "home", "name", "portrait", "conditions", "sheet"),
            sheet=_unlike(character.sheet, remade.sheet),
        )


def roster_rows(scene: Scene) -> list[list[str]]:
    describer = Describer(scene)
    described = [(unit, *describer.describe(unit)) for unit in scene.units.values()]
    used = {"name"}.union(*(said for _, said, _ in described))
    keys = [key for name, key in describer.keys.items() if name in used]
    rows = [["Name" if key.name == "name" else scene.game.word(key.name) for key in keys]]
    for unit, said, _ in described:
        cells = (describer.text(key, unit) if key.group in FILLED else said.get(key.name, "") for key in keys)
        rows.append(
            [cell if isinstance(key.form, Whole) else guard(cell) for key, cell in zip(keys, cells, strict=True)]
        )
    extra = [write_app_data(scene.game, data) for *_, data in described]
    if any(extra):
        for row, cell in zip(rows, (APP_DATA, *extra), strict=True):
            row.append(cell)
    return rows


def players_rows(view: PlayersView) -> Iterable[list[str]]:
    seen = [
        {
            "Name": unit.name,
            "Side": unit.side,
            "Position": unit.zone or "",
            "Members": str(unit.members or ""),
            **unit.facts,
            "Conditions": ", ".join(unit.conditions),
        }
        for unit in view.units
    ]
    heads = list(dict.fromkeys(("Name", *(head for unit in seen for head, cell in unit.items() if cell))))
    yield heads
    for unit in seen:
        cells = [(head, unit.get(head, "")) for head in heads]
        yield [cell if cell.isdecimal() and head not in ("Name", "Position") else guard(cell) for head, cell in cells]
