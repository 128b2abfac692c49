"""Taking up what the stock offers, as one undo step."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange.stock.editions import fingerprint
from gm_companion.exchange.stock.editions import released as released_editions
from gm_companion.exchange.stock.offer import Group, Item, Offer, offer_to
from gm_companion.model.abilities.contents import all_summoned_by
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.library import shelve
from gm_companion.model.names import Namer
from gm_companion.model.records import Character, Record, Template
from gm_companion.model.scene import Scene


def _names(items: Iterable[Item], group: Group) -> list[str]:
    return [item.name for item in items if item.group == group]


class ShowStock(Command, frozen=True):
    query = True

    def run(self, scene: Scene) -> Reply:
        offer = offer_to(scene.state)
        reply: Reply = {group: _names(offer.items, group) for group in ("new", "corrected", "superseded", "sheets")}
        reply["left_alone"] = list(offer.left_alone)
        return reply if offer.items else reply | {"notes": ["The library is up to date."]}


class TakeStock(Command, frozen=True):
    """It holds the records themselves, so that it does the same when it is run again by a later release."""

    edition: int
    passed_over: tuple[str, ...]
    records: tuple[Record, ...] = ()  # one without an id is new
    superseded: tuple[Record, ...] = ()
    characters: tuple[Character, ...] = ()  # with their sheets as they are to be

    def run(self, scene: Scene) -> Reply:
        for character in self.characters:
            scene.edit(scene.get(Character, character.id, character.home), sheet=character.sheet)
        for record in self.superseded:
            scene.drop(scene.get(type(record), record.id))
        namer = Namer(())  # the offer has only names that are free, or the entry's own
        for record in self.records:
            if isinstance(record, Template):
                shelve(scene, record, namer)
            elif record.id:
                scene.put(record)
            else:
                scene.add(record)
        edition = max(self.edition, scene.campaign.stock_edition)
        scene.edit(scene.campaign, stock_edition=edition, passed_over=self.passed_over)
        scene.step.set_title("update the library")
        added = sum(not record.id for record in self.records)
        counts = {
            "new": added,
            "corrected": len(self.records) - added,
            "superseded": len(self.superseded),
            "sheets": len(self.characters),
        }
        return counts | {"notes": [_summary(counts)]}


def _summary(counts: dict[str, int]) -> str:
    words = {"new": "added", "corrected": "corrected", "superseded": "deleted", "sheets": "refreshed on sheets"}
    done = ", ".join(f"{count} {words[group]}" for group, count in counts.items() if count)
    return f"The library is updated: {done}." if done else "The library is as it was."


def _refreshed(character: Character, entry: Template, game_id: str) -> Character:
    if entry.character:
        return replace(character, sheet=entry.character.sheet)
    assert entry.gear
    copies = {found for edition in released_editions(game_id).values() for found in edition.gear}
    gear = tuple(
        entry.gear if item.name == entry.name and fingerprint(item) in copies else item for item in character.sheet.gear
    )
    return replace(character, sheet=replace(character.sheet, gear=gear))


def _with_what_they_summon(offer: Offer, chosen: Collection[Item]) -> list[Item]:
    new = [item for item in offer.items if item.group == "new" and isinstance(item.record, Template)]
    records = [item.record for item in chosen if item.group != "superseded"]
    needed = all_summoned_by(records, (item.record for item in new if isinstance(item.record, Template)))
    taken = {item.key for item in chosen if item.group == "new"}
    return [*chosen, *(item for item in new if item.key not in taken and item.record in needed)]


def take(offer: Offer, chosen: Collection[Item], game_id: str) -> TakeStock:
    """What is not chosen stays on offer."""
    chosen = _with_what_they_summon(offer, chosen)
    characters: dict[int, Character] = {}
    for item in chosen:
        for character in item.copies:
            assert isinstance(item.record, Template)
            characters[character.id] = _refreshed(characters.get(character.id, character), item.record, game_id)
    return TakeStock(
        edition=content.STOCK_EDITIONS[game_id],
        passed_over=tuple(sorted(offer.unclaimed - {item.key for item in chosen if item.group != "sheets"})),
        records=tuple(item.record for item in chosen if item.group in ("new", "corrected")),
        superseded=tuple(item.record for item in chosen if item.group == "superseded"),
        characters=tuple(characters.values()),
    )
