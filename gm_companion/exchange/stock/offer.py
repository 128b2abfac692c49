"""What today's stock has that a campaign lacks. Whatever the GM has changed, renamed or deleted is left out of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange.stock import editions
from gm_companion.exchange.stock.editions import Stocked, fingerprint, fingerprint_of, key_of, name_of
from gm_companion.model.abilities.contents import summoned_by
from gm_companion.model.commands.library import named
from gm_companion.model.names import fold
from gm_companion.model.records import Character, ConditionKind, Encounter, RollTable, Template
from gm_companion.model.state import State

Group = Literal["new", "corrected", "superseded", "sheets"]


class Item(Struct, frozen=True, kw_only=True):
    """One thing that the GM may take or leave."""

    group: Group
    key: str
    record: Stocked  # as it would be; or, for one that is superseded, as it is
    rows: tuple[str, ...] = ()  # the titles of those corrected, in a table whose other rows the GM has changed
    copies: tuple[Character, ...] = ()  # those whose sheets have an untouched copy

    @property
    def name(self) -> str:
        return name_of(self.record)


class Offer(Struct, frozen=True, kw_only=True):
    items: Sequence[Item]
    left_alone: Sequence[str]  # the names of the GM's own, where the stock has something newer
    unclaimed: frozenset[str]  # the keys of all that is new to this campaign, be its name free or not


def _todays(game_id: str) -> dict[str, Stocked]:
    stock = (
        named(record, record.name) if isinstance(record, Template) else record for record in content.stock(game_id)
    )
    return {key_of(record): record for record in stock if isinstance(record, Template | RollTable | ConditionKind)}


def _place(record: Stocked) -> tuple[str, str]:
    """No two records may share one."""
    return record.shelf, fold(name_of(record))


class _Comparison:
    def __init__(self, state: State) -> None:
        self._state = state
        self._released = editions.released(state.game.id)
        self._todays = _todays(state.game.id)
        self._records = editions.stocked_in(state)
        self._own = {key_of(record): record for record in self._records}

    def _shipped(self, key: str) -> set[str]:
        return {edition.records[key] for edition in self._released.values() if key in edition.records}

    def _is_untouched(self, record: Stocked) -> bool:
        return fingerprint_of(record) in self._shipped(key_of(record))

    def _unclaimed(self) -> set[str]:
        """Anything else that is missing was there once, so the GM has deleted or renamed it."""
        campaign = self._state.campaign
        unclaimed = set(campaign.passed_over)
        if content.has_newer_stock(self._state):
            had = (edition for number, edition in self._released.items() if number <= campaign.stock_edition)
            unclaimed |= self._todays.keys() - {key for edition in had for key in edition.records}
        return unclaimed & self._todays.keys()

    def offer(self) -> Offer:
        unclaimed = self._unclaimed()
        taken = set(map(_place, self._records))
        items = []
        left_alone = []
        for key, todays in self._todays.items():
            own = self._own.get(key)
            if own is None:
                if key in unclaimed and _place(todays) in taken:
                    left_alone.append(name_of(todays))
                elif key in unclaimed:
                    items.append(Item(group="new", key=key, record=todays))
            elif replace(todays, id=own.id) == own:
                unclaimed.discard(key)
            elif item := self._correction(own, todays):
                items.append(item)
            elif key in unclaimed or (
                content.has_newer_stock(self._state) and fingerprint_of(todays) not in self._shipped(key)
            ):
                left_alone.append(name_of(own))
        items += [*self._superseded(), *self._on_sheets()]
        return Offer(items=items, left_alone=left_alone, unclaimed=frozenset(unclaimed))

    def _correction(self, own: Stocked, todays: Stocked) -> Item | None:
        key = key_of(own)
        if self._is_untouched(own):
            return Item(group="corrected", key=key, record=replace(todays, id=own.id))
        if not (isinstance(own, RollTable) and isinstance(todays, RollTable) and own.dice == todays.dice):
            return None
        shipped = {found for edition in self._released.values() for found in edition.rows.get(key, ())}
        by_range = {(row.low, row.high): row for row in todays.rows}
        rows = tuple(by_range.get((row.low, row.high), row) if fingerprint(row) in shipped else row for row in own.rows)
        corrected = tuple(new.title for old, new in zip(own.rows, rows, strict=True) if new != old)
        return Item(group="corrected", key=key, record=replace(own, rows=rows), rows=corrected) if corrected else None

    def _characters(self) -> Iterator[Character]:
        for home in self._state.of(Encounter):
            yield from self._state.of(Character, home).values()

    def _superseded(self) -> Iterator[Item]:
        """A creature stays if one of the GM's abilities summons it."""
        dropped = {key: own for key, own in self._own.items() if key not in self._todays and self._is_untouched(own)}
        has_creatures = any(isinstance(own, Template) and own.character for own in dropped.values())
        needed = summoned_by([*self._records, *self._characters()]) if has_creatures else set()
        for key, own in dropped.items():
            if fold(name_of(own)) not in needed:
                yield Item(group="superseded", key=key, record=own)

    def _on_sheets(self) -> Iterator[Item]:
        copies: dict[str, list[Character]] = {}
        for character in self._characters():
            for key in outdated_on(character, self._state.game.id, self._todays):
                copies.setdefault(key, []).append(character)
        for key, characters in copies.items():
            yield Item(group="sheets", key=key, record=self._todays[key], copies=tuple(characters))


def outdated_on(character: Character, game_id: str, todays: Mapping[str, Stocked]) -> set[str]:
    """The keys of the entries of which its whole sheet, or a piece of its gear, is an untouched copy that is behind."""
    released = editions.released(game_id).values()
    found = set()
    whole = fingerprint(character.sheet)
    for key in (edition.sheets.get(whole, "") for edition in released):
        entry = todays.get(key)
        if isinstance(entry, Template) and entry.character and entry.character.sheet != character.sheet:
            return {key}
    for item in character.sheet.gear:
        piece = fingerprint(item)
        for key in (edition.gear.get(piece, "") for edition in released):
            entry = todays.get(key)
            if isinstance(entry, Template) and entry.gear and entry.gear != item:
                found.add(key)
    return found


def offer_to(state: State) -> Offer:
    return _Comparison(state).offer()
