"""The encounter's units as rows of cells."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from gm_companion.exchange import declarations, needs
from gm_companion.exchange.bundle.exporting import between_fights
from gm_companion.exchange.roster.app_data import AppData, write_app_data
from gm_companion.exchange.roster.columns import APP_DATA, own_fields, stock_gear
from gm_companion.exchange.roster.scratch import naming_fields, stand_in
from gm_companion.exchange.spreadsheets.cells import guard
from gm_companion.model import conditions
from gm_companion.model.commands.unit_fields import gear_by_name
from gm_companion.model.fields import Choice, Field, Whole
from gm_companion.model.records import Character, Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Saved
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.players import PlayersView

_ALWAYS_FILLED = ("who", "rank", "attributes")
"""The groups of fields that read best with a value in every row."""
_PLACING = ("name", "side", "zone", "party")


class Description(NamedTuple):
    values: dict[str, str]  # by field, as each would be typed
    app_data: AppData


def _differences(own: Saved, remade: Saved, *, apart_from: tuple[str, ...] = ()) -> dict[str, Any]:
    others = asdict(remade)
    return {name: value for name, value in asdict(own).items() if name not in apart_from and value != others[name]}


def _listed_first(gear: tuple[Gear, ...]) -> list[Gear]:
    return sorted(gear, key=lambda item: item.name if item.has_own_field else "")


class Describer:
    """Finds the fewest fields that make a blank unit into a given one, by trying them on a stand-in."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.fields = own_fields(scene)
        self._scratch, self._blank = stand_in(scene)
        self._blank_character = self._scratch.characters[self._blank.character]
        self._unit_names: dict[str, dict[int, str]] = {}  # for each field that names a unit, the names by id
        for name, form in naming_fields(scene).items():
            self._unit_names[name] = {id: unit_name for unit_name, id in form.options(scene).items()}
        self._tried = [field for name, field in self.fields.items() if name not in _PLACING]
        self._base_zones = {zone.name: zone for zone in scene.game.base_zones()}
        self._library_gear = gear_by_name(scene)
        self._left = [field for field in self._tried if field.group == "left"]
        self._described: dict[bytes, Description] = {}

    def text(self, field: Field, unit: Unit) -> str:
        if field.name in self._unit_names:
            return self._unit_names[field.name].get(field.get(self.scene, unit), "")
        if field.name == "gear":  # its form would search every unit's gear
            return ", ".join(item.name for item in field.get(self.scene, unit) if not item.has_own_field)
        return field.text(self.scene, unit)

    def describe(self, unit: Unit) -> Description:
        """Copies are alike but for their names, so the fields are tried once for all of them."""
        character = replace(self.scene.characters[unit.character], id=0, name="")
        left = [field.get(self.scene, unit) for field in self._left]
        likeness = msgspec.json.encode((character, replace(unit, id=0, character=0), left))
        if likeness not in self._described:
            self._described[likeness] = self._try_fields(unit)
        values, app_data = self._described[likeness]
        return Description(self._placing(unit) | values, app_data)

    def _try_fields(self, unit: Unit) -> Description:
        scratch = self._scratch
        id = self._blank.id
        scratch.put(self._blank_character)
        scratch.put(self._blank)
        values = {}
        for field in self._tried:
            value = field.get(self.scene, unit)
            if value == field.get(scratch, scratch.units[id]):
                continue
            with suppress(Refusal):  # the app data holds it instead, unless it belongs to this one fight
                field.put(scratch, scratch.units[id], value)
                values[field.name] = self.text(field, unit)
                if not values[field.name] and isinstance(field.form, Choice):
                    values[field.name] = "none"
        return Description(values, self._app_data(unit, remade=scratch.characters[self._blank_character.id]))

    def _placing(self, unit: Unit) -> dict[str, str]:
        scene = self.scene
        values = {"name": scene.name(unit)}
        if scene.in_party(unit):
            values["party"] = "yes"
        if scene.in_party(unit) or unit.side == "ally":
            values["side"] = unit.side
        if unit.zone and not self._is_where_its_side_starts(unit):
            values["zone"] = scene.zones[unit.zone].name
        return values

    def _is_where_its_side_starts(self, unit: Unit) -> bool:
        """On this map and on a new one alike."""
        base_zone = self._base_zones.get(self.scene.zones[unit.zone].name)
        if base_zone is None or base_zone.side != unit.side:
            return False
        return unit.zone == self.scene.game.starting_zone(self.scene, unit.side)

    def _is_stock(self, item: Gear) -> bool:
        """Whether its name alone brings it back, in this campaign and in a new one."""
        return item == stock_gear(self.scene.game.id).get(item.name) and item == self._library_gear[item.name]

    def _app_data(self, unit: Unit, remade: Character) -> AppData:
        """Whatever the `remade` character, which has been given every field, still lacks."""
        scene = self.scene
        character = scene.characters[unit.character]
        records = [character, unit, *filter(None, (scene.zones.get(unit.zone),))]
        summoned = [
            replace(entry, character=replace(entry.character, portrait=""))
            for entry in needs.creatures(scene, records)
            if entry.character
        ]
        sheets = [character.sheet, *(entry.character.sheet for entry in summoned if entry.character)]
        # Where a class stands among the gear means nothing, so that alone is no difference.
        has_its_gear = _listed_first(character.sheet.gear) == _listed_first(remade.sheet.gear)
        data = AppData(
            summoned=tuple(map(msgspec.to_builtins, summoned)),
            counters=needs.counters(scene, [*records, *summoned]),
            gear=tuple(msgspec.to_builtins(item) for item in character.sheet.gear if not self._is_stock(item)),
            conditions=tuple(replace(each, anchor=0, giver=0) for each in conditions.borne(scene, unit)),
            declares=declarations.of(scene, sheets),
            character=_differences(
                between_fights(character), remade, apart_from=("id", "home", "name", "portrait", "conditions", "sheet")
            ),
            sheet=_differences(character.sheet, remade.sheet, apart_from=("gear",) if has_its_gear else ()),
        )
        zone = scene.zones.get(unit.zone)
        if zone is None or zone.name in self._base_zones:
            return data
        return replace(
            data,
            zone=msgspec.to_builtins(replace(zone.fresh(), id=0, home=0, x=0, y=0, links=())),
            touches=tuple(scene.zones[link].name for link in zone.links),
        )


def _cell(describer: Describer, field: Field, unit: Unit, description: Description) -> str:
    text = describer.text(field, unit) if field.group in _ALWAYS_FILLED else description.values.get(field.name, "")
    return text if isinstance(field.form, Whole) else guard(text)


def roster_rows(scene: Scene) -> list[list[str]]:
    """With only the columns that say something."""
    scene = scene.copy()
    scene.set_backstage(backstage=True)
    describer = Describer(scene)
    described = [(unit, describer.describe(unit)) for unit in scene.units.values() if not unit.is_past]
    used = {"name"}
    for _, description in described:
        used.update(description.values)
    fields = [field for name, field in describer.fields.items() if name in used]
    rows = [["Name" if field.name == "name" else scene.game.word(field.name) for field in fields]]
    for unit, description in described:
        rows.append([_cell(describer, field, unit, description) for field in fields])
    app_data = [write_app_data(scene.game, description.app_data) for _, description in described]
    if any(app_data):
        for row, cell in zip(rows, (APP_DATA, *app_data), strict=True):
            row.append(cell)
    return rows


def _players_cell(title: str, text: str) -> str:
    is_number = text.isdecimal() and title not in ("Name", "Position")
    return text if is_number else guard(text)


def players_rows(view: PlayersView) -> Iterable[list[str]]:
    rows = [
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
    filled = [title for row in rows for title, text in row.items() if text]
    titles = list(dict.fromkeys(["Name", *filled]))
    yield titles
    for row in rows:
        yield [_players_cell(title, row.get(title, "")) for title in titles]
