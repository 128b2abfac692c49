"""All that an encounter has in store, as the rows of a list."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from gm_companion.model.abilities.words.grammar import capitalised, spaced
from gm_companion.model.events import wings, words
from gm_companion.model.events.records import ON_CALL, Clock, Event, Objective
from gm_companion.model.names import listing, possessive
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

_STAGES = {"coming": "", "due": "due", "put-off": "put off", "done": "happened", "dropped": "dropped"}
_MOST_NAMED = 4


class Key(NamedTuple):
    """It outlasts any change to what its row says."""

    kind: Literal["objective", "clock", "event", "round", "call", "form"]
    id: int = 0  # a clock's, an event's, the round, or the first of its units


class Item(Struct, frozen=True, kw_only=True):
    key: Key
    title: str
    cue: str  # when it comes, or how it stands
    more: str = ""  # for where there is room
    state: str = ""
    units: tuple[int, ...] = ()  # those in the wings whom it concerns
    record: Objective | Clock | Event | None = None

    @property
    def is_over(self) -> bool:
        return isinstance(self.record, Event) and self.record.is_over


def _seen(*, shown: bool) -> str:
    return "The players see it." if shown else "Only you see it."


def _standing(objective: Objective) -> str:
    """With the players' count, where a hidden unit or a secret condition makes that another."""
    own, theirs = words.progress(objective), words.progress(objective.as_known())
    if objective.shown and theirs != own:
        return f"{own} · players see {objective.as_known().lasted}"
    return spaced("Objective", own, by=" · ")


def _of_objective(scene: Scene, objective: Objective) -> Item:
    return Item(
        key=Key("objective"),
        title=words.objective(scene, objective),
        cue=_standing(objective),
        more=_seen(shown=objective.shown),
        record=objective,
    )


def _of_clock(clock: Clock) -> Item:
    return Item(
        key=Key("clock", clock.id),
        title=clock.name,
        cue=spaced(f"{clock.filled} of {clock.steps}", "one a round" if clock.each_round else "", by=" · "),
        more=_seen(shown=clock.shown),
        state="full" if clock.is_full else "",
        record=clock,
    )


def _of_events(scene: Scene) -> Iterator[Item]:
    """Each that is to change a unit's form has the first form that no earlier one has."""
    forms: dict[int, list[Unit]] = {}
    for event in scene.encounter.events:
        units = [] if event.is_over else [id for id in event.arrivals if id in scene.wings]
        if event.changes_form and not event.is_over:
            left = forms.setdefault(event.changes_form, wings.forms_of(scene, event.changes_form))
            units += [left.pop(0).id] if left else []
        has_changed = event.changes_form and event.stage == "done"  # so its words would name the new form
        yield Item(
            key=Key("event", event.id),
            title=event.name,
            cue="A change of form" if has_changed else capitalised(words.cue(scene, event.cue)),
            more=event.note if has_changed else spaced(words.deeds(scene, event), event.note),
            state=_STAGES[event.stage],
            units=tuple(units),
            record=event,
        )


def _of_wave(scene: Scene, key: Key, ids: list[int]) -> Item:
    units = [scene.wings[id] for id in ids]
    zones = dict.fromkeys(scene.zones[unit.zone].name for unit in units if unit.zone in scene.zones)
    return Item(
        key=key,
        title=listing(words.crowds(scene, ids), _MOST_NAMED),
        cue=spaced(capitalised(words.arrival(scene, units[0])), listing(zones, _MOST_NAMED), by=" · "),
        units=tuple(ids),
    )


def _of_wings(scene: Scene, brought: set[int]) -> Iterator[Item]:
    """`brought` have an event's row already."""
    by_round: dict[int, list[int]] = {}
    for id, unit in scene.wings.items():
        if not unit.form_of and (unit.arrives != ON_CALL or id not in brought):
            by_round.setdefault(unit.arrives, []).append(id)
    on_call = by_round.pop(ON_CALL, [])
    for round, ids in by_round.items():
        yield _of_wave(scene, Key("round", round), ids)
    for crowd in words.crowds(scene, on_call).values():
        yield _of_wave(scene, Key("call", crowd[0]), list(crowd))
    for id, unit in scene.wings.items():
        if unit.form_of and not unit.is_past and id not in brought:
            cue = f"{possessive(scene.name(scene.units.get(unit.form_of) or scene.wings[unit.form_of]))} next form"
            yield Item(key=Key("form", id), title=scene.name(unit), cue=f"{cue}, on your call", units=(id,))


def _place(item: Item) -> tuple[int, int]:
    """What is due leads, then what has a round, then the rest. What is over comes last."""
    event = item.record if isinstance(item.record, Event) else None
    if event and event.stage != "coming":
        return (3 if event.is_over else 0), 0
    if event and event.cue.when == "round":
        return 1, event.cue.round
    return (1, item.key.id) if item.key.kind == "round" else (2, 0)


def items_of(scene: Scene) -> list[Item]:
    encounter = scene.encounter
    events = list(_of_events(scene))
    waves = _of_wings(scene, {id for item in events for id in item.units})
    objective = [_of_objective(scene, encounter.objective)] if encounter.objective else []
    return [*objective, *map(_of_clock, encounter.clocks), *sorted((*events, *waves), key=_place)]
