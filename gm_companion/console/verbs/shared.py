"""The typed lines of every campaign."""

from collections.abc import Callable
from itertools import takewhile

from gm_companion.console.bare_dice import begins_with_dice
from gm_companion.console.line import CURSOR, Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.console.verbs import conditions, counters, dice
from gm_companion.model import limits
from gm_companion.model.abilities.records import Amount
from gm_companion.model.command import Command
from gm_companion.model.commands import (
    encounters,
    fight,
    free_dice,
    house_rules,
    journal,
    library,
    party,
    rolls,
    saving,
    tables,
    units,
    zones,
)
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.several import UnitCommand, for_each
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.dates import read_date
from gm_companion.model.fields import Field, Flag, Whole, setting
from gm_companion.model.names import brief, match, spelt_as
from gm_companion.model.records import Favourite, Night, RollTable
from gm_companion.model.scene import Scene


def _copies(args: Args) -> Amount:
    return read_number_or_dice(args.values.pop("copies", "1"), args.scene, "copies", limits.UNITS)


def _set(args: Args) -> Command:
    whom = args.units(last=True)
    return for_each(units.SetUnit(0, args.fields()), whom)


def _place(args: Args) -> Command:
    whom = args.units()
    return for_each(units.Place(0, args.zone(last=True)), whom)


def _for_each(command: UnitCommand) -> Callable[[Args], Command]:
    return lambda args: for_each(command, args.units(last=True))


def _add(args: Args) -> Command:
    return units.AddUnit(args.word("name", last=True), copies=_copies(args), values=args.fields())


def _summon(args: Args) -> Command:
    template = args.pick("creature", library.templates_by_name(args.scene, "character"), last=True)
    return units.AddUnit(template=template, copies=_copies(args), values=args.fields())


def _rule_fields(scene: Scene) -> dict[str, Field]:
    return {
        rule.id: setting(rule.id, rule.label, Flag() if rule.is_switch else Whole(rule.least, rule.most))
        for rule in scene.game.house_rules
    }


def _rule(args: Args) -> Command:
    fields = _rule_fields(args.scene)
    return house_rules.SetRules(
        {id: int(fields[id].form.read(text, id, args.scene)) for id, text in args.fields().items()}
    )


def _roll(args: Args) -> Command:
    favourites = {saved.name: saved.expression for saved in args.scene.state.of(Favourite).values()}
    if favourites and (spelt_as(args.text, favourites) or _is_a_name(args.text)):
        return free_dice.RollDice(match(args.text, favourites, "favourite"))
    return free_dice.RollDice(args.text)


def _is_a_name(text: str) -> bool:
    """Whether this could be a favourite's name, and is no roll with a label such as `Stealth 2d6`."""
    if text == CURSOR:
        return True
    return text[:1].isalpha() and not any(map(begins_with_dice, (text, *brief(text).split())))


def _favourite(args: Args) -> Command:
    """The name runs up to the first word that is dice."""
    further = list(takewhile(lambda word: _is_a_name(word.text), args.words[1:-1]))
    name = args.word("name", count=1 + len(further))
    return saving.SaveRecord(Favourite(name=name, expression=args.word("expression", last=True)))


def _table(args: Args) -> Command:
    by_name = {table.name: id for id, table in args.scene.of(RollTable).items()}
    table = args.pick("table", by_name, last=True)
    present = units_by_name(args.scene)
    return tables.RollOnTable(table, unit=args.option("by", present, 0), target=args.option("on", present, 0))


def _d100(args: Args) -> Command:
    return _table(args) if args.words else rolls.RollD100(args.option("by", units_by_name(args.scene), 0))


def _prompt(args: Args) -> int:
    """The index of the question, which is typed counting from 1. With none typed it is -1, the latest."""
    return args.number("question", 0, low=1) - 1


def _apply(args: Args) -> Command:
    index = _prompt(args)
    choices = args.scene.game.question(args.scene, fight.prompt_at(args.scene, index)).choices
    by_name = {choice: position for position, choice in enumerate(choices)}
    choice = args.pick("choice", by_name, last=True) if args.words or len(choices) > 1 else 0
    return fight.Answer(index, choice, hold=args.in_window, called=dice.called_out(args))


def _join(args: Args) -> Command:
    absent = {member.name: member.id for member in party.absent(args.scene)}
    return party.Join(args.pick("party member", absent, last=True) if args.words else 0)


def _encounter(args: Args) -> int:
    return args.pick("encounter", encounters.encounters_by_name(args.scene), last=True)


def _new_encounter(args: Args) -> Command:
    name = args.word("name", last=True)
    maps = library.templates_by_name(args.scene, "zones") if "map" in args.values else {}
    return encounters.NewEncounter(name, args.option("map", maps, 0), with_party=args.flag("party", default=True))


def _set_encounter(args: Args) -> Command:
    return encounters.SetEncounter(
        args.scene.encounter.id, name=args.values.pop("name", None), notes=args.values.pop("notes", None)
    )


def _night(args: Args) -> Command:
    date = args.string("date")
    return saving.SaveRecord(Night(name=args.word("name", last=True), date=read_date(date) if date else ""))


def _template(args: Args, noun: str, holding: library.Holding) -> int:
    return args.pick(noun, library.templates_by_name(args.scene, holding), last=True)


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb("add", "NAME [copies=N] [dice=] [KEY=VALUE ...]", "Add a unit", _add, fields=unit_fields),
    Verb(
        "summon", "ENTRY [copies=N] [dice=] [KEY=VALUE ...]", "Add a unit from the library", _summon, fields=unit_fields
    ),
    Verb("set", "UNIT,… KEY=VALUE ...", "Edit a unit", _set, fields=unit_fields),
    Verb(
        "copy",
        "UNIT [copies=N] [dice=]",
        "Add another of the same",
        lambda args: units.CopyUnit(args.unit(last=True), _copies(args)),
    ),
    Verb("remove", "UNIT,…", "Take a unit out", _for_each(units.RemoveUnit(0))),
    Verb("hide", "UNIT,…", "Hide a unit from the players", _for_each(units.Hide(0))),
    Verb("reveal", "UNIT,…", "Show a unit to the players", _for_each(units.Hide(0, hidden=False))),
    Verb("place", "UNIT,… WHERE", "Put a unit somewhere, at no cost", _place),
    conditions.CONDITION,
    *counters.VERBS,
    *dice.VERBS,
    Verb("start", "[dice=]", "Start the fight", lambda args: fight.Start(), short="st"),
    Verb("next", "", "Go on to whoever is next", lambda args: fight.Next()),
    Verb("act", "UNIT", "Correct who is acting", lambda args: fight.Act(args.unit(last=True))),
    Verb("finish", "[dice=] [secret=yes]", "End the fight", lambda args: fight.Finish(hold=args.in_window), rolls=True),
    Verb(
        "apply",
        "[CHOICE] [question=N] [dice=] [total=N] [double=yes] [secret=yes]",
        "Apply what waits for the GM's word",
        _apply,
        rolls=True,
    ),
    Verb("dismiss", "[question=N]", "Let it pass instead", lambda args: fight.Answer(_prompt(args), None)),
    Verb("roll", "EXPRESSION [dice=] [secret=yes]", "Roll any dice, or a favourite", _roll, raw=True, rolls=True),
    Verb(
        "d100",
        "[TABLE] [on=UNIT] [by=UNIT] [dice=] [secret=yes]",
        "Roll d100, or on a table if one is named",
        _d100,
        rolls=True,
    ),
    Verb(
        "table",
        "TABLE [on=UNIT] [by=UNIT] [dice=] [secret=yes]",
        "Roll on a table, with its own dice",
        _table,
        rolls=True,
    ),
    Verb("favourite", "NAME EXPRESSION", "Save a roll", _favourite),
    Verb(
        "note",
        "TEXT",
        "Write in the journal, for the GM alone",
        lambda args: journal.WriteNote(args.text),
        raw=True,
    ),
    Verb("night", "NAME [date=YYYY-MM-DD]", "Begin a game night", _night),
    Verb("rule", "RULE=VALUE ...", "Set a house rule", _rule, fields=_rule_fields),
    Verb("join", "[MEMBER] [dice=]", "Bring the party, or one of it, into the encounter", _join),
    Verb("rest", "", "Rest the party", lambda args: party.Rest()),
    Verb(
        "add-zone",
        "NAME [KEY=VALUE ...]",
        "Add to the map",
        lambda args: zones.AddZone(args.word("name", last=True), args.fields()),
        fields=zones.zone_fields,
    ),
    Verb(
        "set-zone",
        "WHERE KEY=VALUE ...",
        "Edit a part of the map",
        lambda args: zones.SetZone(args.zone(last=True), args.fields()),
        fields=zones.zone_fields,
    ),
    conditions.HAZARD,
    Verb("remove-zone", "WHERE", "Delete a part of the map", lambda args: zones.RemoveZone(args.zone(last=True))),
    Verb(
        "link",
        "WHERE WHERE",
        "Make two parts of the map touch",
        lambda args: zones.Link(args.zone(), args.zone(last=True)),
        short="l",
    ),
    Verb(
        "unlink", "WHERE WHERE", "Part them", lambda args: zones.Link(args.zone(), args.zone(last=True), linked=False)
    ),
    Verb(
        "use-map",
        "ENTRY",
        "Lay out a battlefield from the library",
        lambda args: library.UseMap(_template(args, "battlefield", "zones")),
    ),
    Verb("save-map", "[as=NAME]", "Save the map to the library", lambda args: library.SaveMap(args.string("as"))),
    Verb(
        "save-unit",
        "UNIT [as=NAME]",
        "Save a unit to the library",
        lambda args: library.SaveUnit(args.unit(last=True), args.string("as")),
    ),
    Verb("new-encounter", "NAME [map=ENTRY] [party=no]", "Prepare and open an encounter", _new_encounter),
    Verb("set-encounter", "[name=] [notes=]", "Edit the open encounter", _set_encounter),
    Verb(
        "copy-encounter",
        "ENCOUNTER",
        "Duplicate an encounter",
        lambda args: encounters.CopyEncounter(_encounter(args)),
    ),
    Verb(
        "remove-encounter",
        "ENCOUNTER",
        "Delete an encounter",
        lambda args: encounters.RemoveEncounter(_encounter(args)),
    ),
    Verb(
        "open",
        "ENCOUNTER",
        "Open an encounter, pausing this one",
        lambda args: encounters.OpenEncounter(_encounter(args)),
    ),
    Verb("close", "", "Pause the encounter and return to the party", lambda args: encounters.OpenEncounter()),
    Verb(
        "display",
        "on|off",
        "Put the open encounter on the players' display, or clear it",
        lambda args: encounters.Display(shown=args.among("switch", "on", "off") == "on"),
    ),
)
