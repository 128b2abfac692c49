"""Format 2's changes to how secrets and the log are stored, as conversions of plain JSON.

Format 1 stored a roll in words. They are kept as "written" terms and remarks, so an old log reads as it always did.
"""

import re
from collections.abc import Mapping
from typing import Any

from gm_companion.storage.format_1.free_rolls import upgrade_working

Body = dict[str, Any]

_KEPT_FIELDS = ("faces", "total", "against", "tone")
_NOTES_THAT_NAME_DICE = ("d100", "maximum")
_CAP = re.compile(r"held to \+(\d+)")


def upgrade_entry(body: Body) -> Body:
    """Return a log entry of format 1 as format 2 stores it."""
    if not body.get("throws"):
        return body
    return body | {"throws": [_throw(throw, body.get("what", "")) for throw in body["throws"]]}


def _written(text: str) -> list[list[Any]]:
    return [["written", [], text]] if text else []


def _written_term(label: str, value: int) -> Body:
    return {"source": "written", "value": value, "name": label}


def _filled(body: Body) -> Body:
    return {key: value for key, value in body.items() if value not in ([], {}, None)}


def _throw(old: Body, what: str) -> Body:
    note = old.get("note", "")
    terms = old.get("parts", [])  # each a label and a value
    secret = old.get("secret_parts", [])
    notes = [[note]] if note in _NOTES_THAT_NAME_DICE else _written(note)
    seen: Body = {"notes": notes}
    if old.get("open_parts"):
        # This is how format 1 made the players' sum, and so what they read at the time.
        seen["terms"] = [_written_term(label, value) for label, value in terms if label not in secret]
        seen["total"] = old.get("total", 0) - sum(value for label, value in terms if label in secret)
    if old.get("open_against"):
        seen["against"] = old.get("against")
    return _filled(
        {key: old[key] for key in _KEPT_FIELDS if key in old}
        | {
            "terms": [_written_term(label, value) for label, value in terms],
            "notes": notes,
            "outcome": _written(old.get("verdict", "")),
            "opposing": True if old.get("whose") else None,
            "working": upgrade_working(old["working"], what) if old.get("working") else None,
            "seen": _filled(seen),
        }
    )


def upgrade_record(shelf: str, body: Body, game: str, records: Mapping[int, Body]) -> Body:
    """Return a record of format 1 as format 2 stores it.

    `records` are all the bodies of format 1 at the same moment of the campaign's history.
    """
    if game != "konsei" or shelf != "encounter" or not body.get("held"):
        return body
    return body | {"held": [_attempt(attempt, records) for attempt in body["held"]]}


def _conditions_on(unit_id: int, records: Mapping[int, Body]) -> list[Body]:
    """Those of a unit, its character and its ground."""
    unit = records.get(unit_id, {})
    bearers = (unit, records.get(unit.get("character", 0), {}), records.get(unit.get("zone", 0), {}))
    return [condition for bearer in bearers for condition in bearer.get("conditions", ())]


def _attempt(old: Body, records: Mapping[int, Body]) -> Body:
    attempt = old | {side: _roll(old[side], records) for side in ("roll", "answer") if old.get(side)}
    if old.get("kind") == "attack" and old.get("roll", {}).get("saint"):
        on_target = _conditions_on(old.get("target", 0), records)
        if any(each.get("secret") and each.get("modifiers", {}).get("surrounded") for each in on_target):
            attempt["roll"] |= {"saint_in_secret": True}
    return attempt


def _roll(old: Body, records: Mapping[int, Body]) -> Body:
    """A waiting roll is yet to be logged, so its secret terms are marked. Their labels are all that can tell them."""
    secret = {each.get("name", "") for each in _conditions_on(old.get("unit", 0), records) if each.get("secret")}
    terms = []
    for label, value in old.get("parts", ()):
        if label in secret:
            terms.append({"source": "condition", "value": value, "name": label, "secret": True})
        elif cap := _CAP.fullmatch(label):
            terms.append({"source": "cap", "value": value, "number": int(cap[1])})
        else:
            terms.append(_written_term(label, value))
    return _filled({key: value for key, value in old.items() if key != "parts"} | {"terms": terms})
