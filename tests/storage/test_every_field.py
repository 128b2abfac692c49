"""Each field of each kind of record can be brought back, unless it is named here as no writing of the GM's.

The fields are read from the record types, so a new type or field fails until it is recovered or named.
"""

import random
from functools import reduce
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.abilities.records import Counter
from gm_companion.model.aftermath.records import Reward
from gm_companion.model.command import Command, execute
from gm_companion.model.commands.recovery import BringBack
from gm_companion.model.commands.saving import DeleteRecord
from gm_companion.model.commands.zones import set_links
from gm_companion.model.events.records import Clock, Event, Objective
from gm_companion.model.records import PARTY, Note, Record, Zone
from gm_companion.storage.recovery import lost_things

BOOKKEEPING = {"id", "home"}
OF_PLAY = {
    "campaign": {
        "game",
        "next_id",
        "open",
        "shown",
        "night",
        "spent",
        "stock_edition",
        "passed_over",
        "party_rolls_at_table",
    },
    "encounter": {
        *("phase", "round", "active", "seen_active", "seen_round", "retired", "fought", "prompts", "unseen"),
        *("introduced", "counted", "spent", "ordered", "began", "seen_began", "held", "group", "known_began"),
        *("awaited", "falling", "has_begun", "looted", "deeds", "result"),
    },
    "character": {
        "fallen",
        "wounds_taken",
        "members_lost",
        "lot",
        "unprepared",
        "lost",
        "injuries",
        "spent",
        "used",
        "rolls_at_table",
    },
    "unit": {
        *("character", "met", "energy_spent", "energy_owed", "fate_spent", "cohesion_shift", "has_breathed"),
        "is_mustered",
        *("stance", "reserved", "initiative", "done", "known_initiative", "precedence", "summoned", "harmed_by"),
        *("known_cohesion_shift", "acted_in", "felled_by", "hangs_on", "post"),
        *("waits", "form_of", "left_as"),  # which hang together with others: see tests/model/events/test_bookkeeping.py
    },
    "zone": {"ally_swing", "enemy_swing"},
    "table": {"role"},  # only the rules give one
    "note": {"shared"},  # a note that comes back is never shown to the players unasked
}
PLACING = {
    "unit": {"side", "zone", "hidden", "commander", "arrives", "lurks"},
    "zone": {"x", "y", "links"},
    "note": {"night"},
    "encounter": {"clocks", "objective"},
}
"""Where a thing stood and how it was set come back with it, but its earlier places and settings are not listed."""

ALWAYS_THERE = {"campaign"}


class Put(Command, frozen=True):
    """Writes any field, whichever command or form will come to write it."""

    record: Record

    def run(self, scene):
        scene.put(self.record)
        if isinstance(self.record, Zone):  # a link has two ends
            set_links(scene, self.record, self.record.links)


class Drop(Command, frozen=True):
    records: tuple[Record, ...]

    def run(self, scene):
        for record in self.records:
            scene.drop(record)


def bare(annotation):
    """Without its limits, and without None."""
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return bare(next(each for each in get_args(annotation) if each is not NoneType))
    return annotation


def is_struct(kind):
    return isinstance(kind, type) and issubclass(kind, Struct)


def made_up(annotation, number, default=None, within=()):
    """A value with every field filled in, short of holding its own kind. The numbers 0 and 1 give different ones."""
    kind = bare(annotation)
    origin, members = get_origin(kind), get_args(kind)
    if is_struct(kind):
        hints, skipped = get_type_hints(kind), {"id", "home", "links", "anchor", "giver", "portrait", "waits", "save"}
        return kind(
            **{
                name: made_up(hints[name], number, within=(*within, kind))
                for name in kind.__struct_fields__
                if name not in skipped
            }
        )
    if origin is Literal:
        return [*(each for each in members if each != default), default][number]
    if origin is tuple:
        return () if members[0] in within else (made_up(members[0], number, within=within),)
    if origin is dict:
        return {made_up(members[0], 0): made_up(members[1], number)}
    return {str: ("Abbot", "Monk"), int: (7, 8), bool: (True, False)}[kind][number]


def paths_in(kind):
    """Its fields, with each field of a struct that it always has, such as a sheet, on its own."""
    for name, annotation in get_type_hints(kind).items():
        if name in kind.__struct_fields__ and is_struct(annotation):
            yield from (((name, *path), inner) for path, inner in paths_in(annotation))
        elif name in kind.__struct_fields__:
            yield (name,), annotation


def at(record, path):
    return reduce(getattr, path, record)


def with_value(record, path, value):
    return replace(record, **{path[0]: with_value(getattr(record, path[0]), path[1:], value) if path[1:] else value})


class Campaign:
    """One that has a record of every kind, and in which undo is overwritten after each change."""

    def __init__(self, play):
        self.play, self.campaign = play, play.campaign
        self.campaign.file.db.execute("PRAGMA synchronous=OFF")
        play("night Friday", "note Words", "favourite Luck 2d6", "add Oni", "add Gaki", "save-map")
        play(f"add-{self.campaign.game.zone_word} Tower")

    def record_for(self, shelf, path):
        records = [record for record in self.play.records().values() if record.shelf == shelf]
        if path == ("specialities",):
            return next(record for record in records if record.id == PARTY)
        if shelf == "template" and path[0] in ("character", "gear", "zones"):
            return next(record for record in records if at(record, path))
        return records[-1]

    def two_values(self, record, path, annotation):
        scene = self.campaign.scene
        fixed = {
            ("unit", "zone"): (max(scene.zones), min(scene.zones)),
            ("unit", "commander"): (min(scene.units), 0),
            ("zone", "links"): ((min(scene.zones),), ()),
            ("encounter", "events"): ((Event(1, "Drums", note="Loud"),), (Event(1, "Bells", note="Soft"),)),
            ("encounter", "clocks"): ((Clock(1, "Alarm", steps=4),), ()),
            ("encounter", "objective"): (Objective("survive", rounds=3), None),
            ("note", "night"): (scene.campaign.night, 0),
            ("encounter", "rewards"): ((Reward("Jade seal", prepared=2),), (Reward("Map", prepared=1),)),
        }
        if (record.shelf, *path) in fixed:
            return fixed[record.shelf, *path]
        match record.shelf, path:
            case "campaign", ("rules",):
                rules = self.campaign.game.house_rules
                return {rule.id: rule.most for rule in rules}, {rule.id: rule.least for rule in rules}
            case "campaign", ("counters",):  # one that is only renamed is not lost
                return (Counter("Rice", 7, refill="rest"),), ()
            case "character", ("portrait",):
                return [self.campaign.file.store_picture(data) for data in (b"one", b"other")]
            case "night", ("date",):
                return "2030-01-04", "2031-02-05"
            case "template", ("zones",):
                return [(replace(made_up(annotation, number)[0], id=1),) for number in (0, 1)]
            case "template", ("character" | "gear",):
                return [replace(made_up(annotation, number), name=record.name) for number in (0, 1)]
            case "zone", ("x" | "y",):
                return 7000, 8000
        if bare(annotation) is str:  # words of its own, so that no other field's can pass for them
            return f"Abbot {path[-1]}", f"Monk {path[-1]}"
        return [made_up(annotation, number, at(type(record)(), path)) for number in (0, 1)]

    def play_on(self):
        self.play("roll 1d6", "undo", "roll 1d8")

    def brought_back(self, since):
        """The records that come of bringing back all that was lost since that step, which is not saved."""
        state, records = self.campaign.state, []
        for lost in lost_things(self.campaign.file, state):
            if lost.step >= since:
                changes = execute(state, BringBack(lost.thing), random.Random(1).random).changes
                state = state.after(changes)
                records += [change.after for change in changes if change.after]
        return records


def holds(record, shelf, path, value):
    if isinstance(record, Note) and isinstance(value, str):  # as a description of what is still there comes back
        return value in record.text
    if isinstance(record, Note) and path == ("rewards",):
        return all(f"{reward.name}: {reward.prepared}" in record.text for reward in value)
    if record.shelf == "condition" and path == ("conditions",):
        return (record.condition,) == value
    if record.shelf != shelf:
        return False
    if path == ("sheet", "gear"):  # it joins what is carried
        return set(map(repr, value)) <= set(map(repr, at(record, path)))
    if path == ("events",):  # it joins those that are there
        return (value[0].name, value[0].note) in [(each.name, each.note) for each in record.events]
    if path == ("specialities",):
        return set(value) <= set(at(record, path))
    if shelf == "template" and path[0] in ("character", "gear") and at(record, path):  # numbered with its entry
        return replace(at(record, path), name=value.name) == value
    return at(record, path) == value


def written_over(campaign, first, second):
    campaign.campaign.run(Put(first))
    campaign.campaign.run(Put(second))


def undone(campaign, first, second):
    campaign.campaign.run(Put(second))
    campaign.campaign.run(Put(first))
    campaign.campaign.undo()


def deleted(campaign, first, second):
    campaign.campaign.run(Put(first))
    scene = campaign.campaign.scene
    if first.shelf in ("unit", "character"):
        unit = next(each for each in scene.units.values() if first.id in (each.id, each.character))
        campaign.play(f'remove "{scene.name(unit)}"')
    elif first.shelf == "zone":
        campaign.play(f'remove-{scene.game.zone_word} "{first.name}"')
    elif first.shelf == "encounter":
        campaign.play(f'remove-encounter "{first.name}"')
    elif first.shelf == "night":
        campaign.campaign.run(DeleteRecord(first))
    else:
        campaign.campaign.run(Drop((first,)))


CASES = [
    (game, shelf, lose)
    for game in content.GAMES
    for shelf in content.game(game).record_types
    for lose in (written_over, undone, deleted)
    if not (lose is deleted and shelf in ALWAYS_THERE)
]


@pytest.mark.parametrize(("game", "shelf", "lose"), CASES)
def test_whatever_the_gm_writes_in_a_record_comes_back_after_undo_is_overwritten(new_play, game, shelf, lose):
    campaign = Campaign(new_play(game))
    opened = campaign.campaign
    start, left_out = opened.file.step, BOOKKEEPING | OF_PLAY.get(shelf, set())
    if lose is not deleted:
        left_out |= PLACING.get(shelf, set())
    tried, missing = [], []
    for path, annotation in paths_in(opened.game.record_types[shelf]):
        record = campaign.record_for(shelf, path)
        if path[0] in left_out or path[-1] in ("anchor", "giver") or (lose is deleted and record.id == PARTY):
            continue
        if lose is deleted and path[-1] in ("taken", "declined"):  # a unit arrives with only traits that it is offered
            continue
        first, second = campaign.two_values(record, path, annotation)
        lose(campaign, with_value(record, path, first), with_value(record, path, second))
        campaign.play_on()
        tried.append(path)
        if not any(holds(each, shelf, path, first) for each in campaign.brought_back(start)):
            missing.append(path)
        while opened.file.step > start:
            opened.undo()
    assert tried and missing == []


def test_no_field_is_named_here_that_no_record_has():
    kinds = [kind for game in content.GAMES for kind in content.game(game).record_types.values()]
    fields = {(kind.shelf, name) for kind in kinds for name in kind.__struct_fields__}
    assert {(shelf, name) for named in (OF_PLAY, PLACING) for shelf in named for name in named[shelf]} <= fields
