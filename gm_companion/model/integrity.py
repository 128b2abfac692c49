"""Whether a campaign's records hang together. Field types are checked as each is read."""

from collections.abc import Container, Iterable, Iterator, Mapping, Set

from gm_companion.model import limits
from gm_companion.model.events.cues import EVENT
from gm_companion.model.events.records import ON_CALL, Event
from gm_companion.model.records import CAMPAIGN, PARTY, Campaign, Character, Encounter, Night, Template, Unit, Zone
from gm_companion.model.state import State


def campaign_faults(state: State) -> Iterator[str]:
    if list(state.of(Campaign)) != [CAMPAIGN]:
        yield "the campaign's own record is missing"
        return
    campaign = state.campaign
    encounters = state.of(Encounter)
    if PARTY not in encounters:
        yield "the party is missing"
    if campaign.open not in encounters or (campaign.shown and campaign.shown not in encounters):
        yield "the open encounter is missing"
    if campaign.night and campaign.night not in state.of(Night):
        yield "the current game night is missing"
    for rule in state.game.house_rules:
        if not rule.least <= campaign.rules.get(rule.id, rule.default) <= rule.most:
            yield f"the house rule {rule.id} is out of range"


def map_faults(zones: Iterable[Zone]) -> Iterator[str]:
    by_id = {zone.id: zone for zone in zones}
    for zone in by_id.values():
        if any(link == zone.id or link not in by_id or zone.id not in by_id[link].links for link in zone.links):
            yield f"{zone.name} has a link that leads nowhere"


def cast_faults(
    units: Mapping[int, Unit], characters: Mapping[int, Character], zones: Mapping[int, Zone]
) -> Iterator[str]:
    if len(units) > limits.UNITS or len(zones) > limits.ZONES:
        yield f"it holds more than {limits.UNITS:,} units or {limits.ZONES} zones"
    if len({unit.character for unit in units.values()}) != len(units):
        yield "two units are the same character"
    for unit in units.values():
        if unit.character not in characters:
            yield f"unit {unit.id} has no character"
        if unit.zone not in zones and (unit.zone or zones):
            yield f"unit {unit.id} stands in a zone that is missing"
        if unit.waits and not (unit.hidden and unit.arrives):
            yield f"unit {unit.id} waits in the wings, and so must be hidden and say when it arrives"
        if unit.form_of:
            owner = units.get(unit.form_of)
            if owner is None or owner.form_of or not unit.waits or unit.arrives != ON_CALL:
                yield f"unit {unit.id} is a form, and so must wait on call for a unit that is no form itself"
        elif unit.is_past:
            yield f"unit {unit.id} is a past form of nobody"
    yield from map_faults(zones.values())


def _event_faults(event: Event, cast: Set[int], zones: Container[int], clocks: Container[int]) -> Iterator[str]:
    cue = event.cue
    changed = {event.changes_form, *event.arrivals} - {0}
    if not changed <= cast or (cue.is_about_harm and cue.unit not in cast):
        yield f'the event "{event.name}" concerns a unit that is missing'
    if (event.zone and event.zone not in zones) or (cue.when == "zone" and cue.zone not in zones):
        yield f'the event "{event.name}" concerns a zone that is missing'
    if cue.when == "clock" and cue.clock not in clocks:
        yield f'the event "{event.name}" waits on a clock that is missing'


def unfolding_faults(encounter: Encounter, units: Mapping[int, Unit], zones: Container[int]) -> Iterator[str]:
    """Of its events, clocks and objective."""
    for noun, parts in (("event", encounter.events), ("clock", encounter.clocks)):
        if len({each.id for each in parts} - {0}) != len(parts):
            yield f"each {noun} needs an id of its own"
    cast = {id for id, unit in units.items() if not unit.form_of}
    clocks = {clock.id for clock in encounter.clocks}
    for clock in encounter.clocks:
        if clock.filled > clock.steps:
            yield f'the clock "{clock.name}" is more than full'
    for event in encounter.events:
        yield from _event_faults(event, cast, zones, clocks)
    if aim := encounter.objective:
        if aim.goal == "fell" and aim.unit not in cast:
            yield "the objective's unit is missing"
        if aim.goal in ("hold", "reach") and aim.zone not in zones:
            yield "the objective's zone is missing"


def encounter_faults(state: State, encounter: Encounter) -> Iterator[str]:
    units = state.of(Unit, encounter.id)
    characters = {**state.of(Character, PARTY), **state.of(Character, encounter.id)}
    zones = state.of(Zone, encounter.id)
    faults = [*cast_faults(units, characters, zones), *unfolding_faults(encounter, units, zones)]
    events = {event.id for event in encounter.events}
    if any(prompt.kind == EVENT and prompt.number not in events for prompt in encounter.prompts):
        faults.append("a question concerns an event that is missing")
    units = {id: unit for id, unit in units.items() if not unit.waits}
    if encounter.active and encounter.active not in units:
        faults.append("the acting unit is missing")
    if any(prompt.unit and prompt.unit not in units for prompt in encounter.prompts):
        faults.append("a question concerns a unit that is missing")
    if any(id not in units for id in encounter.participants()):
        faults.append("a waiting roll concerns a unit that is missing")
    yield from (f'in "{encounter.name}", {fault}' for fault in faults)


def template_faults(template: Template) -> Iterator[str]:
    contents = [each for each in (template.character, template.gear, template.zones) if each]
    if len(contents) != 1:
        yield f'the library entry "{template.name}" is not exactly one of a unit, gear or a battlefield'
    yield from map_faults(template.zones)
