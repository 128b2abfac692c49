"""Notes and preparation that were done during a fight. They are carried over as they were, and never run again."""

from msgspec.structs import replace

from gm_companion.model.records import PARTY, Campaign, Encounter, Record
from gm_companion.model.state import Change, State
from gm_companion.storage.faults import CAST, faults_after
from gm_companion.storage.replay import Lived

_OF_PLAY = frozenset(("rules", "counters", "spent"))
"""The fields of the campaign's own record that a fight plays by."""


def _is_in_play(lived: Lived, home: int, fight: int) -> bool:
    """The party may be in two fights at once, so what befalls it in one can change the other."""
    versions = (state.of(Encounter).get(home) for state in (lived.before, lived.after))
    return home in (fight, PARTY) or any(each and each.phase != "setup" for each in versions)


def _on_the_campaign(lived: Lived, now: Campaign, fight: int) -> Change | None:
    before, after = lived.before.campaign, lived.after.campaign
    changed = {name: getattr(after, name) for name in after.__struct_fields__}
    changed = {name: value for name, value in changed.items() if value != getattr(before, name)}
    if _OF_PLAY & changed.keys() or ("open" in changed and _is_in_play(lived, after.open, fight)):
        return None
    return Change(now, replace(now, **changed | {"next_id": max(now.next_id, after.next_id)}))


def _home(record: Record) -> int:
    return record.id if isinstance(record, Encounter) else record.home


def as_it_was_done(lived: Lived, state: State, fight: int) -> list[Change] | None:
    """The step's changes, to be made on `state`. None if it is part of play, or what it worked on is now different."""
    changes = []
    for change in lived.changes:
        before = change.before
        if isinstance(before, Campaign):
            if not (own := _on_the_campaign(lived, state.campaign, fight)):
                return None
            changes.append(own)
            continue
        if any(_is_in_play(lived, _home(record), fight) for record in (before, change.after) if record):
            return None
        if before and state.of(type(before), before.home).get(before.id) != before:
            return None
        changes.append(change)
    # An encounter may have been prepared for a party member who is now never added.
    if any(isinstance(change.record, CAST) for change in changes) and any(faults_after(state, changes)):
        return None
    return changes or None
