"""Adding a roster's rows to the encounter."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange import declarations
from gm_companion.exchange.joining import distinct_names, graft, party_by_name, put_with_room, zone_called
from gm_companion.exchange.reading import JOINING, MOST_FAULTS, WHOLE_ROW, BadCells, Column, Joins, Place, arrived
from gm_companion.exchange.roster.columns import (
    APP_DATA,
    COPIES,
    AppData,
    maximums,
    naming_fields,
    read_app_data,
    stock_gear,
)
from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.tables import AddTables
from gm_companion.model.commands.unit_fields import gear_by_name
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.fields import Several
from gm_companion.model.messages import Message, message
from gm_companion.model.names import fold, listing, match, read_flag, read_name, read_number
from gm_companion.model.records import PARTY, Character, Condition, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_PLACING = ("side", "hidden", "zone")


class RosterRow(Struct, frozen=True):
    number: int
    values: dict[str, str]  # without its empty cells
    faults: dict[int, str] = field(default_factory=dict)  # by column, why a cell could not be made a value

    @property
    def sideless(self) -> bool:
        return "side" not in self.values and "party" not in self.values


class _Arrival(Struct):
    """A row on its way in."""

    number: int
    name: str
    copies: int
    values: dict[str, str]
    data: AppData
    member: Character | None = None  # the party's own character, who joins in place of a new one
    units: list[int] = field(default_factory=list)

    @property
    def first_unit(self) -> int:
        """0 if a bad cell kept it out."""
        return self.units[0] if self.units else 0


class ImportRoster(Command, frozen=True):
    rows: tuple[RosterRow, ...]
    columns: tuple[Column, ...]
    ignored: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    declares: tuple[declarations.Declaration, ...] = ()
    joins: Joins = "enemy"
    tables: AddTables | None = None  # the roll tables of the same file

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        reply = self.add_rows(scene)
        if self.tables is None:
            return reply
        title, tables = scene.step.title, self.tables.run(scene)
        scene.step.set_title(f"{title} and {listing(tables['added'], 2)}")
        return reply | {"tables": tables["tables"], "notes": [*reply["notes"], *tables["notes"]]}

    def add_rows(self, scene: Scene) -> Reply:
        return _Muster(scene, self).run()


class _Muster:
    def __init__(self, scene: Scene, roster: ImportRoster) -> None:
        self.scene = scene
        self.roster = roster
        self.notes = list(roster.notes)
        self.recruiter = Recruiter(scene)
        self.naming = naming_fields(scene)
        self.gear = gear_by_name(scene)
        self.party = party_by_name(scene)
        here = {fold(scene.name(unit)) for unit in scene.units.values()}
        self.absent = {name: member for name, member in self.party.items() if name not in here}
        self.order = {name: index for index, name in enumerate(self.recruiter.fields)}
        self.maximums = maximums(self.recruiter.fields)
        self.columns = {column.index: column for column in roster.columns}
        self.column_of = {column.field: column.index for column in reversed(roster.columns) if column.field}
        self.faults: dict[Place, str] = {}
        self.bad_rows: set[int] = set()
        self.made: dict[tuple[tuple[str, str], ...], tuple[Character, Unit]] = {}

    def _fault(self, number: int, key: str, reason: str) -> None:
        # What is left and its maximum may come from one cell, as in 7/12.
        column = self.column_of.get(key, self.column_of.get(self.maximums.get(key, ""), WHOLE_ROW))
        self._bad_cell(number, column, reason)

    def _bad_cell(self, number: int, column: int, reason: str) -> None:
        place = f"Row {number}" if column == WHOLE_ROW else f"Row {number}, column {self.columns[column].place}"
        self.faults.setdefault((number, column), f"{place}: {reason}")
        self.bad_rows.add(number)
        if len(self.faults) >= MOST_FAULTS:
            raise self._bad_cells()

    def _bad_cells(self) -> BadCells:
        first = self.columns.get(min(self.faults)[1])
        return BadCells(dict(sorted(self.faults.items())), first.field if first else "")

    @contextmanager
    def _at(self, number: int) -> Iterator[None]:
        """Notes a bad cell and goes on, so that the GM learns of them all at once."""
        try:
            yield
        except BadCells:
            raise
        except Refusal as refusal:
            self._fault(number, refusal.field, str(refusal))
        except (msgspec.DecodeError, RecursionError) as error:
            self._fault(number, APP_DATA, f"it was altered ({error}). Empty the cell.")

    def run(self) -> Reply:
        scene, arrivals = self.scene, [self._arrival(row) for row in self.roster.rows]
        party.need_room(scene, sum(arrival.copies for arrival in arrivals))
        # The party's own keep their names, so they are served first.
        served = sorted(arrivals, key=lambda arrival: arrival.member is None)
        given = distinct_names(self.recruiter, [(arrival.name, arrival.copies) for arrival in served])
        names = {arrival.number: names for arrival, names in zip(served, given, strict=True)}
        for arrival in arrivals:
            with self._at(arrival.number):
                self._add(arrival, names[arrival.number])
        self._link(arrivals)
        if self.faults:
            raise self._bad_cells()
        added = [scene.units[id] for arrival in arrivals for id in arrival.units]
        self.recruiter.announce(added)
        return arrived(scene, added, self.notes, self.roster.ignored)

    def _arrival(self, row: RosterRow) -> _Arrival:
        values = row.values | (JOINING[self.roster.joins] if row.sideless else {})
        for column, reason in row.faults.items():
            self._bad_cell(row.number, column, reason)
        arrival = _Arrival(row.number, "Unnamed", 1, values, AppData())
        with self._at(row.number):
            if "alias" in values and "name" not in values:  # often only the villain has two names
                arrival.name = read_name(values.pop("alias"), "alias")
            else:
                arrival.name = read_name(values.pop("name", ""))
        if COPIES in values:
            with self._at(row.number):
                arrival.copies = read_number(values.pop(COPIES), COPIES, 1, limits.UNITS)
        if APP_DATA in values:
            with self._at(row.number):
                arrival.data = read_app_data(self.scene.game, values.pop(APP_DATA))
        if "party" in values:
            with self._at(row.number):
                self._seek_in_party(arrival)
        return arrival

    def _seek_in_party(self, arrival: _Arrival) -> None:
        name, values = arrival.name, arrival.values
        if not read_flag(values["party"], "party"):
            return
        values.setdefault("side", "ally")
        arrival.member = self.absent.pop(fold(name), None) if arrival.copies == 1 else None
        if arrival.member:
            self.notes.append(message("joins-from-party", name=arrival.member.name))
        elif fold(name) in self.party and self.scene.encounter.id != PARTY:
            del values["party"]
            self.notes.append(message("party-has", name=name))

    def _add(self, arrival: _Arrival, names: list[str]) -> None:
        scene = self.scene
        values = {key: text for key, text in arrival.values.items() if key not in self.naming}
        if "zone" in values:
            with self._at(arrival.number):
                self._find_zone(arrival, values)
        if arrival.member:
            arrival.units.append(id := party.bring(scene, arrival.member).id)
            self._apply(arrival.number, id, {key: values[key] for key in _PLACING if key in values})
            return
        for name in names:
            arrival.units.append(id := self._recruit(arrival, name, values))
            self._restore(scene.units[id], arrival.data)
            if arrival.number in self.bad_rows:
                return

    def _recruit(self, arrival: _Arrival, name: str, values: dict[str, str]) -> int:
        scene, recruiter, likeness = self.scene, self.recruiter, tuple(values.items())
        if likeness in self.made and not arrival.data.gear:
            character, unit = self.made[likeness]
            return recruiter.add(replace(character, name=name), unit, {}).id
        character, rest = scene.game.character_type(), dict(values)
        with self._at(arrival.number):
            character = self._equipped(arrival, rest.pop("gear", ""))
            if "alias" in rest:  # the recruiter numbers one that is taken
                character = replace(character, alias=read_name(rest.pop("alias"), "alias"))
        id = recruiter.add(replace(character, name=name), scene.game.unit_type(), {}).id
        self._apply(arrival.number, id, rest)
        # A row like this one can be copied from it, unless its keys reach beyond the unit itself.
        reaches = any(key in ("alias", "party") or recruiter.fields[key].group == "left" for key in values)
        if not (reaches or arrival.data.gear or arrival.number in self.bad_rows):
            self.made[likeness] = scene.characters[scene.units[id].character], scene.units[id]
        return id

    def _apply(self, number: int, id: int, values: Mapping[str, str]) -> None:
        """After a bad cell the rest are only read, since a value may fit nothing but the one that was meant."""
        scene = self.scene
        for name in sorted(values, key=self.order.__getitem__):
            field = self.recruiter.fields[name]
            try:
                value = field.form.read(values[name], name, scene)
                if number not in self.bad_rows:
                    maximum = self.maximums.get(name)
                    unsaid = self.recruiter.fields[maximum] if maximum and maximum not in values else None
                    put_with_room(scene, id, field, value, unsaid, self.notes)
            except Refusal as refusal:
                self._fault(number, refusal.field or name, str(refusal))

    def _find_zone(self, arrival: _Arrival, values: dict[str, str]) -> None:
        """A zone that the map lacks is added if the row describes it, and passed over if it is of the base map."""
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
            self.notes.append(message("no-usual-zone", zone=name))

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
            options = {**stock_gear(self.scene.game.id), **options}
            gear = Several(lambda scene: options).read(names, "gear", self.scene)
        return replace(blank, sheet=replace(blank.sheet, gear=gear))

    def _restore(self, unit: Unit, data: AppData) -> None:
        scene = self.scene
        if data.character or data.sheet:
            own = scene.characters[unit.character]
            sheet = msgspec.to_builtins(own.sheet) | data.sheet
            merged = msgspec.convert(msgspec.to_builtins(own) | data.character | {"sheet": sheet}, type(own))
            scene.put(replace(merged, id=own.id, home=own.home, name=own.name, portrait=""))
        if data.conditions:
            self._bear(unit, data.conditions)

    def _bear(self, unit: Unit, listed: tuple[Condition, ...]) -> None:
        """As `conditions.give` would leave them, in one edit for each bearer."""
        scene, own = self.scene, self.scene.characters[unit.character]
        lull = scene.encounter.phase == "lull"
        borne = {
            fold(each.name): replace(
                each,
                anchor=unit.id if each.ends == "breath" else 0,
                waits=each.waits or (lull and each.ends == "rounds"),
            )
            for each in (*own.conditions, *listed)
        }.values()
        scene.edit(own, conditions=tuple(each for each in borne if each.ends == "lifted"))
        scene.edit(unit, conditions=tuple(each for each in borne if each.ends != "lifted"))

    def _link(self, arrivals: list[_Arrival]) -> None:
        """Once all are in. A name means the row of that name, whatever number its unit was given."""
        scene = self.scene
        for key, form in self.naming.items():
            linked = [arrival for arrival in arrivals if key in arrival.values]
            if not linked:
                continue
            options = dict(form.options(scene))
            allowed = set(options.values())
            # Naming a bad row is no second fault. Of two rows with one name, the earlier is meant.
            rows = [each for each in reversed(arrivals) if each.number in self.bad_rows or each.units[0] in allowed]
            listed = {each.name: each.first_unit for each in rows}
            shadowed = set(map(fold, listed))
            options = {name: id for name, id in options.items() if fold(name) not in shadowed} | listed
            taken = set(map(fold, options))
            aliases = {each.values["alias"].strip(): each.first_unit for each in rows if "alias" in each.values}
            options |= {alias: id for alias, id in aliases.items() if fold(alias) not in taken}
            for arrival in linked:
                with self._at(arrival.number):
                    value = match(arrival.values[key], options, key, key)
                    for id in arrival.units:
                        self.recruiter.fields[key].put(scene, scene.units[id], value)
