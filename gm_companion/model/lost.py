"""Something that the GM wrote and the campaign no longer holds, and the words for it."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Ability, Counter, Effects, Modifier
from gm_companion.model.abilities.words import Words
from gm_companion.model.game import Game
from gm_companion.model.names import brief, listing
from gm_companion.model.note_titles import opening
from gm_companion.model.records import (
    Campaign,
    Character,
    ConditionKind,
    Encounter,
    Note,
    Record,
    RollTable,
    Template,
    Zone,
)
from gm_companion.model.views import HouseRule

Kind = Literal[
    "note",
    "sheet",
    "gear",
    "unit",
    "encounter",
    "zone",
    "table",
    "template",
    "condition",
    "favourite",
    "night",
    "name",
    "alias",
    "rule",
    "speciality",
    "settings",
    "counter",
    "event",
]

NOT_SETTINGS = frozenset(("id", "home", "name", "x", "y", "links", "scent", "law", "conditions"))
"""All else that a zone has before a fight is its settings, whatever a game adds."""

_NOT_SHOWN = frozenset(
    ("id", "home", "x", "y", "links", "anchor", "portrait", "role", "unseen", "introduced", "counted")
) | {"arrivals", "changes_form", "cue", "holder", "objective", "stage", "zone"}  # of how an encounter unfolds
_OF_ABILITIES = ("abilities", "modifiers", "counters", "effects")
_WRAPPERS = ("sheet", "character", "condition")


class Thing(Struct, frozen=True):
    """`records` holds the lost record alone, except for these kinds:

    - unit: its character, then the unit
    - gear: a character who carries only that piece
    - encounter: the encounter, then its zones, characters and units
    - name, alias: whatever bore it, as that is now called, then a record whose `name` is the earlier words
    - rule: a campaign with only that house rule
    - counter: a campaign with only that one of the party's counters, and what was spent of it
    - speciality: an encounter that declares only that one
    - event: its encounter, with only that event
    - night: the night, then the notes that were filed under it

    A record has its old id, or 0 where new play may have given that id to another.
    """

    kind: Kind
    records: tuple[Record, ...]


def kind_in_words(thing: Thing, game: Game[Any]) -> str:
    words = {
        "template": "library entry",
        "zone": game.zone_word,
        "settings": f"{game.zone_word} settings",
        "night": "game night",
        "rule": "house rule",
        "counter": "party's counter",
    }
    return words.get(thing.kind, thing.kind)


def specialities_of(encounter: Record) -> tuple[Any, ...]:
    """Those that the GM has declared, in a game that has any."""
    return getattr(encounter, "specialities", ())


def _house_rule(campaign: Campaign, game: Game[Any]) -> tuple[HouseRule, str]:
    """The one that it has, and its value in words."""
    ((id, setting),) = campaign.rules.items()
    rule = next(rule for rule in game.house_rules if rule.id == id)
    return rule, rule.in_words(setting)


def bearer_of(thing: Thing) -> str:
    """What is now called by another name or alias than this one."""
    return getattr(thing.records[0], "name", "")


def name_of(thing: Thing, game: Game[Any]) -> str:
    named = thing.records[1] if thing.kind in ("name", "alias") else thing.records[0]
    match named:
        case Note(text=text):
            title, _ = opening(text)
            return brief(" ".join(title.split()))
        case Character(sheet=sheet) if thing.kind == "gear":
            return sheet.gear[0].name
        case ConditionKind(condition=condition):
            return condition.name
        case Campaign() as campaign if thing.kind == "rule":
            rule, value = _house_rule(campaign, game)
            return f"{rule.label}: {value}"
        case Campaign(counters=(counter,)):
            return counter.name
        case Encounter(events=(event,)) if thing.kind == "event":
            return event.name
        case record if thing.kind == "speciality":
            return str(specialities_of(record)[0].name)
        case record:
            return getattr(record, "name", "")


def _unwrapped(fields: dict[str, Any]) -> dict[str, Any]:
    """To the GM a character and its sheet are one thing."""
    flat: dict[str, Any] = {}
    for name, item in fields.items():
        if name in _WRAPPERS and isinstance(item, dict):
            flat |= _unwrapped(item)
        else:
            flat[name] = item
    return flat


def _in_words(name: str, items: Sequence[Any], game: Game[Any]) -> list[str]:
    """A line for each ability, modifier or counter of a list, as the Library would give it."""
    words = Words(game)
    match name:
        case "abilities":
            return [f"{each.name}: {words.in_full(each)}" for each in msgspec.convert(items, list[Ability])]
        case "modifiers":
            return [words.modifier(each) for each in msgspec.convert(items, list[Modifier])]
        case "counters":
            return [words.counter(each) for each in msgspec.convert(items, list[Counter])]
    return [words.effects(msgspec.convert(items, Effects), user="its user")]


def _outline(fields: dict[str, Any], game: Game[Any], indent: str = "") -> Iterator[str]:
    """Each field that is not at its default on a line of its own, and the lists last."""
    for name, item in sorted(_unwrapped(fields).items(), key=lambda field: isinstance(field[1], list | tuple)):
        if name in _NOT_SHOWN or item in ("", [], (), {}):
            continue
        label = game.word(name).replace("_", " ")
        label = f"{indent}{label[:1].upper()}{label[1:]}"
        if name in _OF_ABILITIES:
            yield f"{label}:"
            yield from (f"{indent}    • {line}" for line in _in_words(name, item, game))
        elif isinstance(item, dict):
            yield f"{label}:"
            yield from _outline(item, game, f"{indent}    ")
        elif isinstance(item, list | tuple) and isinstance(item[0], dict):
            yield f"{label}: {listing((each.get('name', '') for each in item), 12)}"
            for each in item:
                yield f"{indent}    • {each.get('name', '')}"
                yield from _outline(each | {"name": ""}, game, f"{indent}        ")
        elif isinstance(item, list | tuple):
            yield f"{label}: {', '.join(map(str, item))}"
        elif isinstance(item, bool):
            yield f"{label}: {'yes' if item else 'no'}"
        else:
            yield f"{label}: {item}"


def _table(table: RollTable) -> Iterator[str]:
    yield f"{table.name} ({table.dice})"
    for row in table.rows:
        span = str(row.low) if row.low == row.high else f"{row.low}–{row.high}"
        yield f"{span}  {': '.join(filter(None, (row.title, row.text)))}"


def preview(thing: Thing, game: Game[Any]) -> str:
    """All that it says, as plain text. It is also what a search looks through."""
    first = thing.records[0]
    if thing.kind in ("name", "alias"):
        return f"{name_of(thing, game)}\n\nAn earlier {thing.kind} of {bearer_of(thing)}."
    if isinstance(first, Campaign) and thing.kind == "counter":
        (counter,) = first.counters
        return f"{counter.name}\n\nA counter of the party's, which stood at {counters.value(first, counter):,}."
    if isinstance(first, Campaign):
        rule, _ = _house_rule(first, game)
        return f"{name_of(thing, game)}\n\n{rule.help}\n\nIts key is {rule.id}."
    if isinstance(first, Note):
        return first.text
    if isinstance(first, RollTable):
        return "\n".join(_table(first))
    return "\n".join(_outline(_fields_shown(thing), game))


def _fields_of(value: Struct) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(value)
    return fields


def _fields_shown(thing: Thing) -> dict[str, Any]:
    first = thing.records[0]
    if isinstance(first, Character) and thing.kind == "gear":
        return _fields_of(first.sheet.gear[0]) | {"carried_by": first.name}
    if thing.kind == "speciality":
        return _fields_of(specialities_of(first)[0])
    if isinstance(first, Encounter) and thing.kind == "event":
        return _fields_of(first.events[0]) | {"encounter": first.name}
    if isinstance(first, Template) and first.gear:
        return _fields_of(first.gear)
    fields = _fields_of(first)
    if thing.kind == "encounter":
        fields["units"] = [_fields_of(each) for each in thing.records if isinstance(each, Character)]
        fields["map"] = [_fields_of(each) for each in thing.records if isinstance(each, Zone)]
    return fields
