"""Whether a campaign's records hang together. Field types are checked as each is read."""

from collections.abc import Iterable, Iterator, Mapping

from gm_companion.model import limits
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
    yield from map_faults(zones.values())


def encounter_faults(state: State, encounter: Encounter) -> Iterator[str]:
    units = state.of(Unit, encounter.id)
    characters = {**state.of(Character, PARTY), **state.of(Character, encounter.id)}
    faults = list(cast_faults(units, characters, state.of(Zone, encounter.id)))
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
