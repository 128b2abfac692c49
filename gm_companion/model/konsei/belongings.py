"""A character's purse and items. Each is a counter, so that a maneuver can cost gold or use an item up."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.fields import NOTHING, Field, Form, Whole
from gm_companion.model.konsei import outfits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import GOLD
from gm_companion.model.konsei.records import Kit, Unit
from gm_companion.model.names import brief, fold, read_name, read_number, read_text, spelt_as
from gm_companion.model.refusal import Refusal

Stock = tuple[tuple[str, int], ...]
"""Each item's name and quantity."""
_COUNTED = re.compile(r"(.+?)(?: [xX]|×) ?([0-9]+)")  # Rice ball x3
_BETWEEN_ITEMS = re.compile(r"[,，、\n]")


def left(fight: Fight, unit: Unit, name: str) -> int:
    return counters.left(fight, unit, name) or 0


def _settle(fight: Fight, unit: Unit, name: str, amount: int) -> None:
    """Brings the counter to this amount, which takes nothing where the sheet's own number has just been set."""
    if found := counters.find(fight, unit, name):
        counters.set_value(fight, *found, amount)


def _set_gold(fight: Fight, unit: Unit, gold: int) -> None:
    """It goes on the sheet, so that a copy of the character has it too."""
    character = fight.characters[unit.character]
    from_traits = fight.repertoire(unit).amount("starting-gold")
    fight.edit(character, sheet=replace(character.sheet, gold=gold - from_traits))
    _settle(fight, unit, GOLD, gold)


class _Items(Form[Fight], frozen=True):
    """Names with commas between, each with its quantity if that is not 1: `Rope, Rice ball x3`."""

    def read(self, text: str, name: str, scene: Fight) -> Stock:
        if fold(read_text(text, name).strip()) in NOTHING:
            return ()
        pieces = [piece.strip() for piece in _BETWEEN_ITEMS.split(text) if piece.strip()]
        if len(pieces) > limits.LIST_LENGTH:
            raise Refusal(f"{name} holds at most {limits.LIST_LENGTH:,} names.", field=name)
        found: dict[str, tuple[str, int]] = {}
        for piece in pieces:
            counted = _COUNTED.fullmatch(brief(piece, 2 * limits.NAME_LENGTH))
            item = read_name(counted[1] if counted else piece, name)
            quantity = read_number(counted[2], name, 0) if counted else 1
            item, earlier = found.get(fold(item), (item, 0))
            found[fold(item)] = item, earlier + quantity
        return tuple(found.values())

    def show(self, value: Stock, scene: Fight) -> str:
        return ", ".join(
            name if quantity == 1 and not _COUNTED.fullmatch(name) else f"{name} x{quantity}"
            for name, quantity in value
        )


def items(fight: Fight, unit: Unit) -> Stock:
    carried = fight.profile(unit).sheet.gear
    return tuple((kit.name, left(fight, unit, kit.name)) for kit in carried if kit.kind == "item")


def _counted(weapon: Kit, quantity: int) -> Kit:
    """Several of one weapon are counted as an item is, under its name."""
    others = tuple(each for each in weapon.counters if fold(each.name) != fold(weapon.name))
    own = next((each for each in weapon.counters if each not in others), None)
    if quantity == 1 and own is None:
        return weapon
    counter = replace(own or Counter(weapon.name, capped=False), name=weapon.name, full=quantity)
    return replace(weapon, counters=(*others, counter))


def _set_items(fight: Fight, unit: Unit, stock: Stock) -> None:
    """An item that neither the sheet nor the library knows is just a name. A weapon among them joins the weapons."""
    character = fight.characters[unit.character]
    others = {fold(kit.name): kit for kit in character.sheet.gear if kit.kind != "item"}
    known = outfits.catalogue(fight).of("item") | {kit.name: kit for kit in character.sheet.gear if kit.kind == "item"}
    armed: list[Kit] = []
    weapons = outfits.catalogue(fight).of("weapon")
    kits: dict[str, Kit] = {}
    for name, quantity in stock:
        if fold(name) == fold(GOLD):
            raise Refusal("Gold goes in the purse, as in gold=5.", field="items")
        if carried := others.get(fold(name)):
            if not carried.is_weapon:
                raise Refusal(f"{fight.name(unit)} already has {carried.name}, which is not an item.", field="items")
            armed.append(_counted(carried, quantity))
        elif found := spelt_as(name, known):
            kits[found[0]] = replace(known[found[0]], quantity=quantity)
        elif found := spelt_as(name, weapons):
            armed.append(_counted(others.get(fold(found[0]), weapons[found[0]]), quantity))
        else:
            kits[name] = Kit(name, kind="item", quantity=quantity)
    kept = {kit.name: kit for kit in (*character.sheet.gear, *armed) if kit.kind != "item"}
    fight.put(outfits.outfitted(fight, character, (*kept.values(), *kits.values())))
    for kit in (*armed, *kits.values()):
        for counter in (kit.supply, *kit.counters):
            if counter and counter.name == kit.name:
                _settle(fight, unit, kit.name, counter.full)


def fields() -> Iterator[Field[Fight, Unit]]:
    yield Field[Fight, Unit](
        name="gold",
        label="Gold",
        form=Whole(0, limits.NUMBER),
        get=lambda fight, unit: left(fight, unit, GOLD),
        put=_set_gold,
        group="belongings",
    )
    yield Field[Fight, Unit](name="items", label="Items", form=_Items(), get=items, put=_set_items, group="belongings")
