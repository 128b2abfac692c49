"""Telling play from notes and preparation. A step that was done during a fight is one of three kinds.

- A move in the fight (`is_move`) is listed, can be amended, and is struck out by Undo to Here.
- Preparation that touches nothing in play (`as_it_was_done`) is carried over as it was, and never run again.
- The rest, such as a house rule or a note on a unit, is not listed, but is run again, since play may bear on it.
"""

from msgspec.structs import replace

from gm_companion.model.records import CAMPAIGN, PARTY, Campaign, Encounter
from gm_companion.model.state import Change, State
from gm_companion.storage.faults import CAST, encounter_of, faults_after
from gm_companion.storage.patches import Fields, difference
from gm_companion.storage.replay import Lived, PastStep, Touch

_OF_PLAY = frozenset(("rules", "counters", "spent"))
"""The fields of the campaign's own record that a fight plays by."""

_NO_MOVE = {
    "encounter": {"name", "notes", "rewards"},
    "character": {"scent", "law", "portrait", "rolls_at_table"},
    "zone": {"scent", "law", "x", "y"},
}
"""To change only these is to write a note or arrange the table, and no move in the fight."""


def _fields_changed(touch: Touch) -> set[str]:
    return set(difference(touch.before or {}, touch.after or {}) or ())


def _progress(touch: Touch, side: Fields | None) -> tuple[object, ...]:
    """How far the events and clocks have come that are there both before and after it."""

    def of(field: str, measure: str) -> dict[int, object]:
        before, after = ({each["id"] for each in (body or {}).get(field, ())} for body in (touch.before, touch.after))
        return {each["id"]: each.get(measure) for each in (side or {}).get(field, ()) if each["id"] in before & after}

    return of("events", "stage"), of("clocks", "filled")


def _fields_played(touch: Touch) -> set[str]:
    """To write an event, a clock or the objective is preparation. To play an event or fill a clock is not."""
    fields = _fields_changed(touch) - _NO_MOVE.get(touch.shelf, set())
    if touch.shelf == "encounter" and _progress(touch, touch.before) == _progress(touch, touch.after):
        fields -= {"events", "clocks", "objective"}
    return fields


def _opens_or_edits_the_library(touch: Touch) -> bool:
    """Opening an encounter or editing the library is no move, though it may settle a roll or change a sheet here."""
    if touch.id == CAMPAIGN:
        return "open" in _fields_changed(touch)
    return touch.shelf == "template"


def _home_of_touch(touch: Touch) -> int:
    home: int = (touch.before or touch.after or {}).get("home", 0)
    return touch.id if touch.shelf == "encounter" else home


def is_move(past: PastStep, fight: int, cast: set[int], *, was_open: bool) -> bool:
    """`cast` are the fight's characters, and `was_open` is whether it was the open encounter then."""
    if past.step.commands == "[]":  # it only began to wait for dice, and a later step has the roll
        return False
    if not past.touches:  # as when a check is only logged
        return was_open
    if any(map(_opens_or_edits_the_library, past.touches)):
        return False
    for touch in past.touches:
        if touch.id == CAMPAIGN and was_open and "spent" in _fields_changed(touch):
            return True
        is_in_fight = _home_of_touch(touch) == fight or (was_open and touch.id in cast)
        if is_in_fight and _fields_played(touch):
            return True
    return False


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
        if any(_is_in_play(lived, encounter_of(record), fight) for record in (before, change.after) if record):
            return None
        if before and state.of(type(before), before.home).get(before.id) != before:
            return None
        changes.append(change)
    # An encounter may have been prepared for a party member who is now never added.
    if any(isinstance(change.record, CAST) for change in changes) and any(faults_after(state, changes)):
        return None
    return changes or None
