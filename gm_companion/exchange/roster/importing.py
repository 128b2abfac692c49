"""Adding a roster's rows to the encounter."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange import declarations, needs
from gm_companion.exchange.intake import take_in
from gm_companion.exchange.joining import (
    distinct_names,
    find_or_add_zone,
    names_here,
    party_by_name,
    put_with_room,
    zone_called,
)
from gm_companion.exchange.reading import JOINING, MOST_FAULTS, WHOLE_ROW, BadCells, Column, Joins, Place
from gm_companion.exchange.replies import arrived
from gm_companion.exchange.roster.app_data import AppData, read_app_data
from gm_companion.exchange.roster.columns import APP_DATA, COPIES, FORM_OF, maximums, stock_gear
from gm_companion.exchange.roster.scratch import naming_fields
from gm_companion.model import limits
from gm_companion.model.abilities.admission import need_playable_records
from gm_companion.model.abilities.contents import summoning
from gm_companion.model.abilities.records import ANCHORED, Condition
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.tables import AddTables
from gm_companion.model.commands.unit_fields import gear_by_name
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.events.records import ON_CALL
from gm_companion.model.fields import Several
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold, listing, match, read_flag, read_name, read_number
from gm_companion.model.records import PARTY, Character, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_PLACING = ("side", "hidden", "zone")
"""All that a row can say of a party member, who keeps the party's sheet."""


class RosterRow(Struct, frozen=True):
    number: int
    values: dict[str, str]  # without its empty cells
    faults: dict[int, str] = field(default_factory=dict)  # by column, why a cell could not be made a value

    @property
    def sideless(self) -> bool:
        return "side" not in self.values and "party" not in self.values


class _Arrival(Struct, kw_only=True):
    """A row on its way in."""

    number: int
    values: dict[str, str]
    name: str = "Unnamed"
    copies: int = 1
    data: AppData = field(default_factory=AppData)
    member: Character | None = None  # the party's own character, who joins in place of a new one
    units: list[int] = field(default_factory=list)

    @property
    def first_unit(self) -> int:
        """0 if a bad cell kept it out."""
        return self.units[0] if self.units else 0


class ImportRoster(Command, frozen=True):
    backstage: ClassVar[bool] = True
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
        title = scene.step.title  # adding the tables sets another
        tables = self.tables.run(scene)
        scene.step.set_title(f"{title} and {listing(tables['added'], 2)}")
        return reply | {"tables": tables["tables"], "notes": [*reply["notes"], *tables["notes"]]}

    def add_rows(self, scene: Scene) -> Reply:
        return _RowAdder(scene, self).run()


class _RowAdder:
    def __init__(self, scene: Scene, roster: ImportRoster) -> None:
        self.scene = scene
        self.roster = roster
        self.notes = list(roster.notes)
        self.recruiter = Recruiter(scene)
        self.naming = naming_fields(scene)
        self.gear = gear_by_name(scene)
        self.party = party_by_name(scene)
        here = names_here(scene)
        self.absent = {name: member for name, member in self.party.items() if name not in here}
        self.order = {name: index for index, name in enumerate(self.recruiter.fields)}
        self.maximums = maximums(self.recruiter.fields)
        self.columns = {column.index: column for column in roster.columns}
        self.column_of = {column.field: column.index for column in reversed(roster.columns) if column.field}
        self.faults: dict[Place, str] = {}
        self.bad_rows: set[int] = set()
        # By a row's values, what was made of it, since copying is faster than applying each field again.
        self.made: dict[tuple[tuple[str, str], ...], tuple[Character, Unit]] = {}

    def _fault(self, number: int, name: str, reason: str) -> None:
        """In the column of the field with that `name`."""
        column = self.column_of.get(name)
        if column is None:  # what is left may have come from its maximum's cell, as in 7/12
            column = self.column_of.get(self.maximums.get(name, ""), WHOLE_ROW)
        self._bad_cell(number, column, reason)

    def _bad_cell(self, number: int, column: int, reason: str) -> None:
        place = f"Row {number}" if column == WHOLE_ROW else f"Row {number}, column {self.columns[column].place}"
        self.faults.setdefault((number, column), f"{place}: {reason}")
        self.bad_rows.add(number)
        if len(self.faults) >= MOST_FAULTS:
            raise self._bad_cells()

    def _bad_cells(self) -> BadCells:
        _, first_column = min(self.faults)
        first = self.columns.get(first_column)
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
        scene = self.scene
        arrivals = [self._arrival(row) for row in self.roster.rows]
        party.need_room(scene, sum(arrival.copies for arrival in arrivals))
        # The party's own keep their names, so they are served first.
        served = sorted(arrivals, key=lambda arrival: arrival.member is None)
        given = distinct_names(self.recruiter, [(arrival.name, arrival.copies) for arrival in served])
        names_by_row = {arrival.number: names for arrival, names in zip(served, given, strict=True)}
        for arrival in arrivals:
            with self._at(arrival.number):
                self._add(arrival, names_by_row[arrival.number])
        self._link(arrivals)
        if self.faults:
            raise self._bad_cells()
        added = [scene.units[id] for arrival in arrivals for id in arrival.units]
        self.recruiter.announce(added)
        return arrived(scene, added, self.notes, self.roster.ignored)

    def _arrival(self, row: RosterRow) -> _Arrival:
        values = dict(row.values)
        if row.sideless:
            values |= JOINING[self.roster.joins]
        for column, reason in row.faults.items():
            self._bad_cell(row.number, column, reason)
        arrival = _Arrival(number=row.number, values=values)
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
                arrival.data = self._app_data(values.pop(APP_DATA))
        if "party" in values:
            with self._at(row.number):
                self._seek_in_party(arrival)
        return arrival

    def _app_data(self, cell: str) -> AppData:
        """Checked, and with what its abilities need brought into the campaign."""
        scene, game = self.scene, self.scene.game
        try:
            data = read_app_data(game, cell)
            summoned = [replace(msgspec.convert(each, game.template_type), id=0, home=0) for each in data.summoned]
            bearer = msgspec.convert({"sheet": {"gear": data.gear}}, game.character_type)
            zone = None if data.zone is None else msgspec.convert(data.zone, game.zone_type)
            if not data.was_converted:
                rest = msgspec.convert(data.character | {"sheet": data.sheet}, game.character_type)
                records = [*summoned, replace(bearer, conditions=data.conditions), rest, *filter(None, (zone,))]
                need_playable_records(scene, records)
            intake = take_in(scene, summoned)
        except Refusal as refusal:
            raise Refusal(str(refusal), field=APP_DATA) from None
        self.notes += needs.add_counters(scene, data.counters)
        if intake.added:
            self.notes.append(intake.gains())
        if not intake.renamed:
            return data
        gear = tuple(map(msgspec.to_builtins, summoning(bearer.sheet.gear, intake.renamed)))
        data = replace(data, gear=gear, zone=msgspec.to_builtins(summoning(zone, intake.renamed)))
        return replace(data, conditions=summoning(data.conditions, intake.renamed))

    def _seek_in_party(self, arrival: _Arrival) -> None:
        name = arrival.name
        values = arrival.values
        if not read_flag(values["party"], "party"):
            return
        values.setdefault("side", "ally")
        if arrival.copies == 1:
            arrival.member = self.absent.pop(fold(name), None)
        if arrival.member:
            self.notes.append(message("joins-from-party", name=arrival.member.name))
        elif fold(name) in self.party and self.scene.encounter.id != PARTY:
            del values["party"]
            self.notes.append(message("party-has", name=name))

    def _add(self, arrival: _Arrival, names: list[str]) -> None:
        scene = self.scene
        values = {name: text for name, text in arrival.values.items() if name not in self.naming}
        if "zone" in values:
            with self._at(arrival.number):
                self._find_zone(arrival, values)
        if arrival.member:
            id = party.bring(scene, arrival.member).id
            arrival.units.append(id)
            self._apply(arrival.number, id, {name: values[name] for name in _PLACING if name in values})
            return
        for name in names:
            id = self._recruit(arrival, name, values)
            arrival.units.append(id)
            self._restore(scene.units[id], arrival.data)
            if arrival.number in self.bad_rows:
                return

    def _recruit(self, arrival: _Arrival, name: str, values: dict[str, str]) -> int:
        scene = self.scene
        recruiter = self.recruiter
        likeness = tuple(values.items())
        if likeness in self.made and not arrival.data.gear:
            character, unit = self.made[likeness]
            return recruiter.add(replace(character, name=name), unit, {}).id
        character = scene.game.character_type()
        rest = dict(values)
        with self._at(arrival.number):
            character = self._equipped(arrival, rest.pop("gear", ""))
            if "alias" in rest:  # the recruiter numbers one that is taken
                character = replace(character, alias=read_name(rest.pop("alias"), "alias"))
        id = recruiter.add(replace(character, name=name), scene.game.unit_type(), {}).id
        self._apply(arrival.number, id, rest)
        if all(map(self._can_be_copied, values)) and not arrival.data.gear and arrival.number not in self.bad_rows:
            unit = scene.units[id]
            self.made[likeness] = scene.characters[unit.character], unit
        return id

    def _can_be_copied(self, name: str) -> bool:
        """Not if setting that field reaches beyond the unit and its character."""
        return name not in ("alias", "party") and self.recruiter.fields[name].group != "left"

    def _apply(self, number: int, id: int, values: Mapping[str, str]) -> None:
        """After a bad cell the rest are read but not set, since one may depend on the value that the bad cell lacks."""
        scene = self.scene
        for name in sorted(values, key=self.order.__getitem__):
            field = self.recruiter.fields[name]
            try:
                value = field.form.read(values[name], name, scene)
                if number not in self.bad_rows:
                    maximum = self.maximums.get(name)
                    unsaid_maximum = self.recruiter.fields[maximum] if maximum and maximum not in values else None
                    put_with_room(scene, id, field, value, maximum=unsaid_maximum, notes=self.notes)
            except Refusal as refusal:
                self._fault(number, refusal.field or name, str(refusal))

    def _find_zone(self, arrival: _Arrival, values: dict[str, str]) -> None:
        """A zone that the map lacks is added if the row describes it, and passed over if it is of the base map."""
        scene = self.scene
        name = values["zone"].strip()
        if not name or zone_called(scene, name):
            return
        if arrival.data.zone and scene.encounter.id != PARTY:
            zone = msgspec.convert(arrival.data.zone, scene.game.zone_type)
            if fold(zone.name) == fold(name):
                find_or_add_zone(scene, zone, arrival.data.touches, self.notes)
                return
        if scene.encounter.id == PARTY or any(fold(zone.name) == fold(name) for zone in scene.game.base_zones()):
            del values["zone"]
            self.notes.append(message("no-usual-zone", zone=name))

    def _equipped(self, arrival: _Arrival, names: str) -> Character:
        """Gear goes on first, since other fields, such as a stance, may depend on it."""
        blank: Character = self.scene.game.character_type()
        if not names and not arrival.data.gear:
            return blank
        own = msgspec.convert({"gear": arrival.data.gear}, type(blank.sheet)).gear
        options = self.gear | {item.name: item for item in own}
        try:
            gear = Several(lambda scene: options).read(names, "gear", self.scene)
        except Refusal:  # the GM may have deleted from the library what every campaign starts with
            options = {**stock_gear(self.scene.game.id), **options}
            gear = Several(lambda scene: options).read(names, "gear", self.scene)
        unlisted = tuple(item for item in own if item.has_own_field and item not in gear)
        return replace(blank, sheet=replace(blank.sheet, gear=(*gear, *unlisted)))

    def _restore(self, unit: Unit, data: AppData) -> None:
        """Puts back what the app data holds of the character and its conditions."""
        scene = self.scene
        if data.character or data.sheet:
            own = scene.characters[unit.character]
            sheet = msgspec.to_builtins(own.sheet) | data.sheet
            merged = msgspec.convert(msgspec.to_builtins(own) | data.character | {"sheet": sheet}, type(own))
            scene.put(replace(merged, id=own.id, home=own.home, name=own.name, portrait=""))
        if data.conditions:
            self._give_conditions(unit, data.conditions)

    def _give_conditions(self, unit: Unit, listed: tuple[Condition, ...]) -> None:
        """As `conditions.give` would leave them, but in one edit of the character and one of the unit."""
        scene = self.scene
        character = scene.characters[unit.character]
        is_lull = scene.encounter.phase == "lull"
        by_name = {}
        for condition in (*character.conditions, *listed):
            by_name[fold(condition.name)] = replace(
                condition,
                anchor=unit.id if condition.ends in ANCHORED else 0,
                waits=condition.waits or (is_lull and condition.ends == "rounds"),
            )
        scene.edit(character, conditions=tuple(each for each in by_name.values() if each.ends == "lifted"))
        scene.edit(unit, conditions=tuple(each for each in by_name.values() if each.ends != "lifted"))

    def _link(self, arrivals: list[_Arrival]) -> None:
        """Sets the fields that name another unit, such as a commander, once all are in."""
        scene = self.scene
        for name, form in self.naming.items():
            linked = [arrival for arrival in arrivals if name in arrival.values]
            if not linked:
                continue
            options = self._units_to_name(form.options(scene), arrivals)
            for arrival in linked:
                with self._at(arrival.number):
                    self._link_one(arrival, name, options)

    def _link_one(self, arrival: _Arrival, name: str, options: Mapping[str, int]) -> None:
        """A form of nobody is kept from the players, as it would be if its boss were removed."""
        try:
            value = match(arrival.values[name], options, name, name)
        except Refusal:
            if name != FORM_OF:
                raise
            self.notes.append(message("form-of-nobody", name=arrival.name, boss=brief(arrival.values[name])))
            name, value = "arrives", ON_CALL
        for id in arrival.units:
            self.recruiter.fields[name].put(self.scene, self.scene.units[id], value)

    def _units_to_name(self, offered: Mapping[str, int], arrivals: list[_Arrival]) -> dict[str, int]:
        """A name means the row of that name, whatever number its unit was given; else a unit here; else an alias."""
        allowed = set(offered.values())
        # Naming a bad row is no second fault. Of two rows with one name, the earlier is meant.
        rows = [each for each in reversed(arrivals) if each.number in self.bad_rows or each.first_unit in allowed]
        by_row_name = {each.name: each.first_unit for each in rows}
        row_names = set(map(fold, by_row_name))
        options = {name: id for name, id in offered.items() if fold(name) not in row_names} | by_row_name
        taken = set(map(fold, options))
        by_alias = {each.values["alias"].strip(): each.first_unit for each in rows if "alias" in each.values}
        return options | {alias: id for alias, id in by_alias.items() if fold(alias) not in taken}
