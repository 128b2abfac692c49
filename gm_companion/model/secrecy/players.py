"""All that the players are shown. It is built from an allow-list, so a new field is secret until it is added here."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from gm_companion.model import conditions
from gm_companion.model.command import look
from gm_companion.model.log import Entry, Line, RolledPool, Throw, Tone, verdict
from gm_companion.model.records import Phase, Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.entries import given_to_players, rounds_held_back, tell_players, throws_seen
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.secrecy.sight import as_known
from gm_companion.model.secrecy.sums import knows_numbers_of
from gm_companion.model.state import State
from gm_companion.model.tallies import Tally
from gm_companion.model.views import Control


class SeenUnit(Struct, frozen=True):
    name: str
    side: Side
    zone: str | None
    standing: bool
    members: int
    place: int | None
    facts: dict[str, str]
    facts_need_labels: bool  # "Defense 14" does, but "well guarded" and "fallen" do not
    conditions: tuple[str, ...]
    portrait: str


class SeenZone(Struct, frozen=True):
    name: str
    caption: str
    x: int
    y: int
    links: tuple[str, ...]
    conditions: tuple[str, ...]
    control: dict[str, Any] | None


class SeenRoll(Struct, frozen=True):
    text: str
    faces: tuple[int, ...]
    total: int | None
    verdict: str
    tone: Tone
    free: bool  # dice of any kind, and not the game's own
    pools: tuple[RolledPool, ...]  # a free roll's `faces` with their sizes. Empty if it had more dice than those
    lists: tuple[str, ...] = ()  # of a group check, in place of dice: who passed, and who failed


class SeenClock(Struct, frozen=True):
    name: str
    steps: int
    filled: int


class SeenObjective(Struct, frozen=True):
    text: str
    progress: str
    is_met: bool


class PlayersView(Struct, frozen=True):
    """It holds no ids, since a gap in them would betray a hidden unit. `order` and `acting` index `units`."""

    game: str
    round: int = 0
    phase: Phase | None = None  # None while no encounter is on display
    active: str | None = None
    acting: int | None = None
    order: tuple[int, ...] = ()
    units: tuple[SeenUnit, ...] = ()
    zones: tuple[SeenZone, ...] = ()
    last_roll: SeenRoll | None = None
    log: tuple[Line, ...] = ()
    clocks: tuple[SeenClock, ...] = ()
    objective: SeenObjective | None = None


def players_log(state: State, entries: Sequence[Entry]) -> tuple[Line, ...]:
    return tuple(tell_players(entry, state.game.phrases) for entry in given_to_players(state, entries))


def players_view(state: State, entries: Sequence[Entry]) -> PlayersView:
    """`entries` are the latest of the log, oldest first."""
    if not state.campaign.shown:
        return PlayersView(state.game.title, last_roll=_last_roll(state, entries), log=players_log(state, entries))
    truth: Scene = look(state, state.campaign.shown)
    truth.game.log_waiting(truth)
    names = known_names(truth)
    scene = as_known(truth)
    if unseen := rounds_held_back(scene.encounter):
        scene.edit(scene.encounter, round=unseen.start - 1)
        scene.game.rewind(scene)
    encounter = scene.encounter
    visible = scene.units.values()
    index = {unit.id: position for position, unit in enumerate(visible)}
    order = scene.game.order(scene)
    # The head of the players' order stands in for a hidden unit, so that no gap shows.
    acting = order[0] if order and encounter.phase == "count" else None
    return PlayersView(
        game=state.game.title,
        round=encounter.round,
        phase=encounter.phase,
        active=names[acting] if acting else None,
        acting=index[acting] if acting else None,
        order=tuple(index[id] for id in order),
        units=tuple(_unit(scene, unit, names[unit.id]) for unit in visible),
        zones=_zones(scene),
        last_roll=_last_roll(state, [*entries, *truth.log.entries]),
        log=players_log(state, entries),
        clocks=tuple(SeenClock(clock.name, clock.steps, clock.filled) for clock in encounter.clocks if clock.shown),
        objective=_objective(truth, names),
    )


def _objective(scene: Scene, names: Mapping[int, str]) -> SeenObjective | None:
    objective = scene.encounter.objective
    if objective is None or not objective.shown:
        return None
    from gm_companion.model.events import words  # which launch has no need of

    text = words.objective(scene, objective, leader=names.get(objective.unit, "their leader"))
    return SeenObjective(text, words.progress(objective.as_known()), objective.is_met)


def _unit(scene: Scene, unit: Unit, name: str) -> SeenUnit:
    card = scene.game.card(scene, unit)
    character = scene.characters[unit.character]
    in_numbers = knows_numbers_of(unit)
    facts = scene.game.facts_in_numbers if in_numbers else scene.game.facts_in_words
    return SeenUnit(
        name=name,
        side=unit.side,
        zone=scene.zones[unit.zone].name if unit.zone else None,
        standing=card.standing,
        members=card.members,
        place=card.place.value,
        facts=facts(scene, unit),
        facts_need_labels=card.standing and (in_numbers or scene.game.facts_share_words),
        conditions=tuple(borne.name for borne in conditions.borne(scene, unit)),
        portrait="" if character.alias else character.portrait,
    )


def _control(control: Control) -> dict[str, Any]:
    return {"allies": control.allies, "enemies": control.enemies, "holder": control.holder, "verdict": control.verdict}


def _zones(scene: Scene) -> tuple[SeenZone, ...]:
    held = scene.game.control(scene)
    return tuple(
        SeenZone(
            name=zone.name,
            caption=scene.game.zone_caption(zone),
            x=zone.x,
            y=zone.y,
            links=tuple(scene.zones[link].name for link in zone.links),
            conditions=tuple(hazard.name for hazard in zone.conditions),
            control=_control(held[zone.id]) if held else None,
        )
        for zone in scene.zones.values()
    )


def _last_roll(state: State, entries: Sequence[Entry]) -> SeenRoll | None:
    phrases = state.game.phrases
    rolls = (each for each in reversed(entries) if each.public and (each.throws or each.seen))
    entry = next((each for each in rolls if not phrases[each.event].minor), None)
    if entry is None:
        return None
    if entry.seen:
        return _of_group(tell_players(entry, phrases), entry.seen)
    throw = throws_seen(entry)[0]
    return SeenRoll(
        text=tell_players(entry, phrases).text,
        faces=throw.faces,
        total=throw.seen.total,
        verdict=verdict(throw, throw.seen),
        tone=throw.tone,
        free=bool(throw.working),
        pools=_pools_to_draw(throw),
    )


def _of_group(told: Line, seen: Tally) -> SeenRoll:
    passed = f"{len(seen.passed)} of {seen.count} pass"
    return SeenRoll(told.text, (), total=None, verdict=passed, tone="plain", free=False, pools=(), lists=told.rolls)


def _pools_to_draw(throw: Throw) -> tuple[RolledPool, ...]:
    dice = sum(len(pool.faces) for pool in throw.pools)
    return throw.pools if dice == len(throw.faces) else ()
