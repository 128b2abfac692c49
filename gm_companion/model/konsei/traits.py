"""A character's traits: those that its class and background offer by Dan, and the slots that hold them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability
from gm_companion.model.konsei.records import Kit, Sheet, Slot
from gm_companion.model.konsei.rules import Rules, TraitSlot

SLOT_NAMES: dict[Slot, str] = {
    "class": "class",
    "advanced": "advanced class",
    "background": "background",
    "growth": "background growth",
    "general": "general",
    "renown": "Renown Title",
}


class Trait(Struct, frozen=True):
    """What fills one slot."""

    name: str
    slot: Slot
    kit: Kit
    maneuvers: Sequence[Ability]
    dan: int = 1

    @property
    def is_innate(self) -> bool:
        """It goes only with its class or background."""
        return self.dan == 1 and slot_of(self.kit) is None


class Slots(Struct, frozen=True):
    reached: tuple[tuple[TraitSlot, Trait | None], ...]  # each slot up to the sheet's Dan, with what fills it
    overfull: tuple[Trait, ...]  # those for which no slot is left

    @property
    def open(self) -> list[TraitSlot]:
        return [slot for slot, trait in self.reached if trait is None]


def offered(kit: Kit) -> list[Ability]:
    """The traits that a class or a background offers after Dan 1. Each takes a slot, and can be done without."""
    return [each for each in kit.abilities if each.level > 1] if kit.kind in ("class", "background") else []


def comes_by_itself(kit: Kit, trait: Ability) -> bool:
    """Where there are several at one Dan, the player picks."""
    return sum(each.level == trait.level for each in offered(kit)) == 1


def is_taken(sheet: Sheet, kit: Kit, trait: Ability) -> bool:
    """For one that the kit offers, whether or not the sheet has the Dan for it yet."""
    return trait.name in sheet.taken or (comes_by_itself(kit, trait) and trait.name not in sheet.declined)


def passed_over(sheet: Sheet, kit: Kit) -> list[Ability]:
    return [each for each in offered(kit) if not is_taken(sheet, kit, each)]


def slot_of(kit: Kit) -> Slot | None:
    """The one that a kit takes as a whole."""
    if kit.kind == "school":
        return "general"
    return kit.slot if kit.kind in ("traits", "spells") else None


def first_traits(kit: Kit) -> list[Ability]:
    """All that a class or a background brings at Dan 1, which is one trait however many maneuvers it takes."""
    return [each for each in kit.abilities if each.level <= 1]


def as_trait(kit: Kit, offer: Ability, rules: Rules) -> Trait:
    of_class: Slot = "advanced" if offer.level >= rules.first_dan_for("advanced") else "class"
    return Trait(offer.name, of_class if kit.kind == "class" else "growth", kit, (offer,), offer.level)


def picking(sheet: Sheet, name: str, *, held: bool) -> Sheet:
    """With one of the traits that its class or background offers taken, or done without."""
    taken = tuple(each for each in sheet.taken if each != name)
    declined = tuple(each for each in sheet.declined if each != name)
    if held:
        return replace(sheet, taken=(*taken, name), declined=declined)
    return replace(sheet, taken=taken, declined=(*declined, name))


def held_by_itself(sheet: Sheet) -> list[tuple[str, str]]:
    """Each trait after Dan 1 that it has without having picked it, after the name of its kit."""
    return [
        (kit.name, each.name)
        for kit in sheet.gear
        for each in offered(kit)
        if each.level <= sheet.dan and is_taken(sheet, kit, each) and each.name not in sheet.taken
    ]


def _traits_of(kit: Kit, sheet: Sheet, rules: Rules) -> Iterator[Trait]:
    if slot := slot_of(kit):
        yield Trait(kit.name, slot, kit, kit.abilities)
    if kit.kind not in ("class", "background"):
        return
    if first := first_traits(kit):
        names = ", ".join(each.name or kit.name for each in first)
        yield Trait(names, "class" if kit.kind == "class" else "background", kit, first)
    for each in offered(kit):
        if each.level <= sheet.dan and is_taken(sheet, kit, each):
            yield as_trait(kit, each, rules)


def slots(sheet: Sheet, rules: Rules) -> Slots:
    """General traits are placed last, since they share slots with background growth and have more to go to."""
    reached = [slot for slot in rules.trait_slots if slot.dan <= sheet.dan]
    held = [trait for kit in sheet.gear for trait in _traits_of(kit, sheet, rules)]
    filled: dict[int, Trait] = {}
    overfull = []
    for trait in sorted(held, key=lambda each: (each.slot == "general", slot_of(each.kit) is not None, each.dan)):
        free = [index for index, slot in enumerate(reached) if index not in filled and trait.slot in slot.takes]
        if free:
            filled[next((index for index in free if reached[index].dan >= trait.dan), free[0])] = trait
        else:
            overfull.append(trait)
    return Slots(tuple((slot, filled.get(index)) for index, slot in enumerate(reached)), tuple(overfull))


def slot_name(slot: TraitSlot) -> str:
    return " or ".join(SLOT_NAMES[each] for each in slot.takes)
