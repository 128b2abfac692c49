"""What a printed sheet or card says of a Konsei unit."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei import advancement, belongings, count, domination, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import skill_roll
from gm_companion.model.konsei.options import MANEUVERS, Option, options_of
from gm_companion.model.konsei.profile import GOLD
from gm_companion.model.konsei.records import Kit, Sheet, Unit, Zone
from gm_companion.model.log import signed
from gm_companion.model.names import fold
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.konsei.gear.words import energy_text
from gm_companion.ui.printing.facts import ability_move, working


def _move(words: Words, option: Option) -> Move:
    maneuver = option.maneuver
    cost = option.cost
    if cost is None and maneuver.cost.energy:  # a trigger, which is paid for at its moment
        cost = maneuver.cost.energy
    price = "" if cost is None else energy_text(cost, maneuver)
    numbers = price, signed(option.roll.modifier) if option.roll else ""
    return ability_move(words, maneuver, numbers)


def _not_yet(words: Words, options: Sequence[Option]) -> str:
    """Those that the unit has still to learn are only named, since a spell list alone would fill a page."""
    named = ", ".join(f"{option.name} ({words.needs(option.maneuver)})" for option in options)
    return f"Not yet learned: {named}." if named else ""


def _gear(fight: Fight, unit: Unit) -> tuple[Item, ...]:
    words = Words(fight.game)
    options = options_of(fight, unit, MANEUVERS)

    def options_from(kit: Kit | None) -> list[Option]:
        return [option for option in options if option.known and option.known.gear is kit]

    gear = []
    for kit in fight.profile(unit).sheet.gear:
        own = options_from(kit)
        moves = tuple(_move(words, option) for option in own if option.learned)
        is_stock = kit in fight.game.stock_kits()  # whose text only says what is published and what is ours
        law, scent = ("", "") if is_stock else (kit.law, kit.scent)
        if moves or law or kit.is_weapon:
            note = _not_yet(words, [option for option in own if not option.learned])
            gear.append(Item(name=kit.name, caption="", moves=moves, law=law, scent=scent, note=note))
    if common := tuple(replace(_move(words, option), law="") for option in options_from(None)):
        gear.append(Item(name="Common", caption="", moves=common, common=True))
    return tuple(gear)


def _details(sheet: Sheet) -> tuple[Figure, ...]:
    details = {"Player": sheet.player, "Title": sheet.title, "Way": sheet.way, "Heart": sheet.heart}
    return tuple(Figure(label, value) for label, value in details.items() if value)


def _trait_slots(fight: Fight, unit: Unit) -> tuple[Figure, ...]:
    if not advancement.is_person(fight, unit):
        return ()
    slots = traits.slots(fight.profile(unit).sheet, fight.game.rules)
    return (
        *(
            Figure(f"Dan {slot.dan}, {traits.slot_name(slot)}", held.name if held else "")
            for slot, held in slots.reached
        ),
        *(Figure("no slot", held.name) for held in slots.overfull),
    )


def _belongings(fight: Fight, unit: Unit) -> tuple[Figure, ...]:
    """An item that a maneuver uses up is left to the counters, where it has boxes."""
    maneuvers = fight.profile(unit).maneuvers.values()
    used_up = {fold(known.ability.cost.counter) for known in maneuvers}
    items = [(name, left) for name, left in belongings.items(fight, unit) if fold(name) not in used_up]
    gold = belongings.left(fight, unit, GOLD)
    purse = Figure(GOLD, str(gold)) if gold or advancement.is_person(fight, unit) else None
    return (*filter(None, (purse,)), *(Figure(name, "" if left == 1 else f"×{left}") for name, left in items))


def _figures(fight: Fight, unit: Unit) -> tuple[Figure, ...]:
    figures = []
    if fight.profile(unit).energy is not None:
        limit = count.breath_limit(fight, unit)
        figures.append(Figure("Breath limit", str(limit), working(count.breath_terms(fight, unit))))
    share = domination.share(fight, unit, Zone())
    to_two_places = f"{share.own + total(share.extras):.2f}"
    figures.append(Figure("Domination", to_two_places.rstrip("0").rstrip(".")))
    return tuple(figures)


def _skill(fight: Fight, unit: Unit, skill: str) -> Figure:
    profile = fight.profile(unit)
    note = f"{profile.stage(skill).title()}, {fight.attribute_for(unit, skill).title()}"
    return Figure(skill, signed(skill_roll(fight, unit, skill).modifier), note)


def facts(fight: Fight, unit: Unit) -> Facts:
    profile = fight.profile(unit)
    sheet = profile.sheet
    rank = profile.rank.title()
    return Facts(
        traits=(
            sheet.character_class.name,
            sheet.background.name,
            f"{rank} squad of {profile.size}" if profile.is_squad else rank,
            f"Dan {sheet.dan}" if profile.rank == "lord" else "",
            "" if sheet.armour == "none" else f"{sheet.armour} armour",
            "shield" if sheet.shield else "",
            "enters the Core freely" if sheet.character_class.free_entry else "",
        ),
        figures=_figures(fight, unit),
        skills_word="Skills",
        skills=tuple(_skill(fight, unit, skill) for skill in profile.learned_skills()),
        move_columns=("Cost", "Roll"),
        gear=_gear(fight, unit),
        details=_details(sheet),
        trait_slots=_trait_slots(fight, unit),
        belongings=_belongings(fight, unit),
    )
