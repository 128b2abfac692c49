"""Adding a roster's rows to the encounter."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange import declarations
from gm_companion.exchange.columns import APP_DATA, COPIES, AppData, naming_keys, stock_gear
from gm_companion.exchange.joining import distinct_names, graft, party_by_name, zone_called
from gm_companion.exchange.reading import BadCell, arrived
from gm_companion.model import conditions, limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.unit_keys import gear_by_name
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.keys import Several, apply_keys
from gm_companion.model.names import fold, match, read_flag, read_name, read_number
from gm_companion.model.records import PARTY, Character, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_PLACING = ("side", "hidden", "zone")


class RosterRow(Struct, frozen=True):
    number: int
    values: dict[str, str]  # without its empty cells
    unreadable: str = ""  # the key of a cell that holds neither text nor a number


class _Arrival(Struct):
    """A row on its way in."""

    number: int
    name: str
    copies: int
    values: dict[str, str]
    data: AppData
    member: Character | None = None  # the party's own character, who joins in place of a new one
    units: list[int] = field(default_factory=list)


class ImportRoster(Command, frozen=True):
    rows: tuple[RosterRow, ...]
    places: dict[str, str]
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    declares: tuple[declarations.Declaration, ...] = ()

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        return _Muster(scene, self).run()


class _Muster:
    def __init__(self, scene: Scene, roster: ImportRoster) -> None:
        self.scene = scene
        self.roster = roster
        self.notes = list(roster.notes)
        self.recruiter = Recruiter(scene)
        self.naming = naming_keys(scene)
        self.gear = gear_by_name(scene)
        self.party = party_by_name(scene)
        here = {fold(scene.name(unit)) for unit in scene.units.values()}
        self.absent = {name: member for name, member in self.party.items() if name not in here}

    @contextmanager
    def _at(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            place = self.roster.places.get(refusal.key)
            message = f"Row {number}{f', column {place}' if place else ''}: {refusal}"
            raise BadCell(message, number, refusal.key) from None
        except (msgspec.DecodeError, RecursionError) as error:
            place = self.roster.places[APP_DATA]
            message = f"Row {number}, column {place}: it was altered ({error}). Empty the cell."
            raise BadCell(message, number, APP_DATA) from None

    def run(self) -> Reply:
        scene, arrivals = self.scene, []
        for row in self.roster.rows:
            with self._at(row.number):
                arrivals.append(self._arrival(row))
        party.need_room(scene, sum(arrival.copies for arrival in arrivals))
        # The party's own keep their names, so they are served first.
        served = sorted(arrivals, key=lambda arrival: arrival.member is None)
        given = distinct_names(self.recruiter, [(arrival.name, arrival.copies) for arrival in served])
        names = {arrival.number: names for arrival, names in zip(served, given, strict=True)}
        for arrival in arrivals:
            with self._at(arrival.number):
                self._add(arrival, names[arrival.number])
        self._link(arrivals)
        added = [scene.units[id] for arrival in arrivals for id in arrival.units]
        self.recruiter.announce(added)
        return arrived(scene, added, self.notes, self.roster.ignored)

    def _arrival(self, row: RosterRow) -> _Arrival:
        values = dict(row.values)
        if key := row.unreadable:
            raise Refusal(f"the cell holds {values[key]}. Type it as text or a number.", key=key)
        name = read_name(values.pop("name", ""))
        copies = read_number(values.pop(COPIES, "1"), COPIES, 1, limits.UNITS)
        data = msgspec.json.decode(values.pop(APP_DATA, "{}"), type=AppData)
        member = None
        if read_flag(values.get("party", "no"), "party"):
            values.setdefault("side", "ally")
            member = self.absent.pop(fold(name), None) if copies == 1 else None
            if member:
                self.notes.append(f"{member.name} joins from the party, with the sheet that the party has")
            elif fold(name) in self.party and self.scene.encounter.id != PARTY:
                del values["party"]
                self.notes.append(f"The party already has {name}, so the copy is an ordinary unit")
        return _Arrival(row.number, name, copies, values, data, member)

    def _add(self, arrival: _Arrival, names: list[str]) -> None:
        scene = self.scene
        values = {key: text for key, text in arrival.values.items() if key not in self.naming}
        self._find_zone(arrival, values)
        if arrival.member:
            id = party.bring(scene, arrival.member).id
            placing = {key: values[key] for key in _PLACING if key in values}
            apply_keys(scene, self.recruiter.keys, lambda: scene.units[id], placing)
            arrival.units.append(id)
            return
        character = self._equipped(arrival, values.pop("gear", ""))
        for name in names:
            unit = self.recruiter.add(replace(character, name=name), scene.game.unit_type(), values)
            self._restore(unit, arrival.data)
            arrival.units.append(unit.id)

    def _find_zone(self, arrival: _Arrival, values: dict[str, str]) -> None:
        """A zone that the map lacks is added if the row describes it. Any other unknown name is a slip."""
        scene, name = self.scene, values.get("zone", "").strip()
        if not name or zone_called(scene, name):
            return
        if arrival.data.zone and scene.encounter.id != PARTY:
            zone = msgspec.convert(arrival.data.zone, scene.game.zone_type)
            if fold(zone.name) == fold(name):
                graft(scene, zone, arrival.data.touches, self.notes)
                return
        if scene.encounter.id == PARTY or any(fold(zone.name) == fold(name) for zone in scene.game.base_zones()):
            del values["zone"]
            self.notes.append(f"There is no {name} here, so those listed there start with their side")

    def _equipped(self, arrival: _Arrival, names: str) -> Character:
        """Gear goes on first, since other keys, such as a stance, may depend on it."""
        blank: Character = self.scene.game.character_type()
        if not names:
            return blank
        own = msgspec.convert({"gear": arrival.data.gear}, type(blank.sheet)).gear
        options = self.gear | {item.name: item for item in own}
        try:
            gear = Several(lambda scene: options).read(names, "gear", self.scene)
        except Refusal:  # the GM may have deleted from the library what every campaign starts with
            options = {**stock_gear(self.scene.game.key), **options}
            gear = Several(lambda scene: options).read(names, "gear", self.scene)
        return replace(blank, sheet=replace(blank.sheet, gear=gear))

    def _restore(self, unit: Unit, data: AppData) -> None:
        scene = self.scene
        if data.character or data.sheet:
            own = scene.characters[unit.character]
            sheet = msgspec.to_builtins(own.sheet) | data.sheet
            merged = msgspec.convert(msgspec.to_builtins(own) | data.character | {"sheet": sheet}, type(own))
            scene.put(replace(merged, id=own.id, home=own.home, name=own.name, portrait=""))
        for condition in data.conditions:
            conditions.give(scene, unit, replace(condition, anchor=0))

    def _link(self, arrivals: list[_Arrival]) -> None:
        """Once all are in. A name means the row of that name, whatever number its unit was given."""
        scene = self.scene
        for key, form in self.naming.items():
            options: Mapping[str, Any] = form.options(scene)
            allowed = set(options.values())
            listed = {each.name: each.units[0] for each in reversed(arrivals) if each.units[0] in allowed}
            shadowed = set(map(fold, listed))
            options = {name: id for name, id in options.items() if fold(name) not in shadowed} | listed
            for arrival in arrivals:
                if key in arrival.values:
                    with self._at(arrival.number):
                        value = match(arrival.values[key], options, key, key)
                        for id in arrival.units:
                            self.recruiter.keys[key].put(scene, scene.units[id], value)
