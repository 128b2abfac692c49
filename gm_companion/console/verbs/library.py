"""The typed lines that edit the library and bring it up to date."""

from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.model.command import Command
from gm_companion.model.commands import library
from gm_companion.model.commands.entry_editing import BENCH_UNIT, EditEntry, bench_zones
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.unit_fields import entries_by_ability, unit_fields
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.commands.zones import SetZone, zone_fields
from gm_companion.model.records import Template
from gm_companion.model.scene import Scene


def _edit_entry(args: Args) -> Command:
    entry = args.pick("creature", library.templates_by_name(args.scene, "character"), last=True)
    return EditEntry(entry, SetUnit(BENCH_UNIT, args.fields()))


def _edit_map(args: Args) -> Command:
    entry = args.pick("battlefield", library.templates_by_name(args.scene, "zones"))
    zone = args.pick(args.scene.game.zone_word, bench_zones(args.scene.get(Template, entry)), last=True)
    return EditEntry(entry, SetZone(zone, args.fields()))


def _equip(args: Args) -> Command:
    """An ability's name, typed in full, stands for the entry that has it."""
    units = args.units()
    entries = library.templates_by_name(args.scene, "gear")
    typed = " ".join(word.text for word in args.words)
    entries |= entries_by_ability(args.scene, typed, entries)
    return for_each(library.Equip(0, args.pick("gear", entries, last=True)), units)


def _take_new(args: Args) -> Command:
    from gm_companion.exchange.stock import offer, taking  # which launch has no need of

    wanted = {"sheets": args.flag("sheets"), "superseded": args.flag("superseded", default=True)}
    if args.switch("list"):
        return taking.ShowStock()
    found = offer.offer_to(args.scene.state)
    return taking.take(found, [item for item in found.items if wanted.get(item.group, True)], args.scene.game.id)


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb("equip", "UNIT,… ENTRY", "Give a unit gear from the library", _equip),
    Verb("edit-entry", "ENTRY KEY=VALUE ...", "Edit a creature in the library", _edit_entry, fields=unit_fields),
    Verb("edit-map", "ENTRY WHERE KEY=VALUE ...", "Edit a battlefield in the library", _edit_map, fields=zone_fields),
    Verb(
        "take-new",
        "[list] [sheets=yes] [superseded=no]",
        "Take this version's new and corrected entries, or list them",
        _take_new,
    ),
)
