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
    naming_fields,
    own_fields,
    stand_in,
    stock_gear,
    write_app_data,
)
from gm_companion.exchange.spreadsheets.cells import guard
from gm_companion.model import conditions
from gm_companion.model.commands.unit_fields import gear_by_name
from gm_companion.model.fields import Choice, Field, Whole
from gm_companion.model.records import Character, Saved, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.players import PlayersView

FILLED = ("who", "rank", "attributes")
"""The groups of keys that read best with a value in every row."""


def _unlike(own: Saved, remade: Saved, *apart: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(own).items() if name not in apart and value != getattr(remade, name)}


class Describer:
    """Finds the fewest keys that make a blank unit into a given one, by trying them on a stand-in."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.fields = own_fields(scene)
        self._scratch, self._blank = stand_in(scene)
        self._nobody = self._scratch.characters[self._blank.character]
        self._names = {
            key: {value: name for name, value in form.options(scene).items()}
            for key, form in naming_fields(scene).items()
        }
        self._tried = [field for name, field in self.fields.items() if name not in ("name", "side", "zone", "party")]
        self._base = {zone.name: zone for zone in scene.game.base_zones()}
        self._gear = gear_by_name(scene)
        self._left = [field for field in self._tried if field.group == "left"]
        self._described: dict[bytes, tuple[dict[str, str], AppData]] = {}

    def text(self, field: Field, unit: Unit) -> str:
        if field.name in self._names:
            return self._names[field.name].get(field.get(self.scene, unit), "")
        if field.name == "gear":  # its form would search every unit's gear
            return ", ".join(item.name for item in field.get(self.scene, unit))
        return field.text(self.scene, unit)

    def describe(self, unit: Unit) -> tuple[dict[str, str], AppData]:
        """Copies are alike but for their names, so the keys are tried once for all of them."""
        character = replace(self.scene.characters[unit.character], id=0, name="")
        left = [field.get(self.scene, unit) for field in self._left]
        likeness = msgspec.json.encode((character, replace(unit, id=0, character=0), left))
        if likeness not in self._described:
            self._described[likeness] = self._try_fields(unit)
        said, rest = self._described[likeness]
        return self._placing(unit) | said, rest

    def _try_fields(self, unit: Unit) -> tuple[dict[str, str], AppData]:
        scene, scratch, id = self.scene, self._scratch, self._blank.id
        scratch.put(self._nobody)
        scratch.put(self._blank)
        said = {}
        for field in self._tried:
            value = field.get(scene, unit)
            if value != field.get(scratch, scratch.units[id]):
                with suppress(Refusal):  # the app data holds it instead, unless it belongs to this one fight
                    field.put(scratch, scratch.units[id], value)
                    said[field.name] = self.text(field, unit) or ("none" if isinstance(field.form, Choice) else "")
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
                if not item == stock_gear(scene.game.id).get(item.name) == self._gear[item.name]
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
    fields = [field for name, field in describer.fields.items() if name in used]
    rows = [["Name" if field.name == "name" else scene.game.word(field.name) for field in fields]]
    for unit, said, _ in described:
        cells = (describer.text(field, unit) if field.group in FILLED else said.get(field.name, "") for field in fields)
        rows.append(
            [cell if isinstance(field.form, Whole) else guard(cell) for field, cell in zip(fields, cells, strict=True)]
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
