"""The words for terms, remarks and edits, which are stored as ids."""

from collections.abc import Mapping
from typing import Literal

from gm_companion.model.saved import Saved
from gm_companion.model.terms import Source, Term

RemarkId = Literal[
    # Verdicts.
    "success",
    "failure",
    "wins",
    "loses",
    "hit",
    "miss",
    "survives",
    "fails",
    "hit-stopped",
    "hit-lands",
    "karma",
    "fumble",
    "critical",
    "mandate",
    "critical-success",
    "critical-failure",
    "critical-hit",
    "despite-critical",
    "resisted",
    "not-resisted",
    # On a throw.
    "d100",
    "dice",
    "fate-moved",
    "called",
    "no-roll",
    "upgraded",
    "maximum",
    "roller",
    # On an entry.
    "secret",
    "energy",
    "reserved",
    "improvised",
    "cause",
    "opposed-by",
    "damage",
    "armour",
    "armour-pierced",
    "psi-defence",
    "psi-defence-pierced",
    "weakness",
    "reduction",
    "saved",
    "least",
    "pool",
    "change",
    "passed",
    "failed",
    "written",
]


class Remark(Saved, frozen=True, array_like=True):
    """A verdict, or an aside on a throw or an entry."""

    id: RemarkId
    numbers: tuple[int, ...] = ()
    name: str = ""


Remarks = tuple[Remark, ...]


class Edit(Saved, frozen=True):
    """One field that the GM changed, with its values as they would be typed. A long text's are left out."""

    field: str
    values: tuple[str, str] | None = None  # before and after
    label: str = ""  # only for a field that the GM named, such as a speciality of their own


Edits = tuple[Edit, ...]

_LABELS: Mapping[Source, str] = {
    "condition": "{name}",
    "gear": "{name}",
    "attribute": "{name}",
    "armour": "{name} armour",
    "situation": "situation",
    "modifier": "modifier",
    "set": "set by the GM",
    "cap": "held to {number:+}",
    "floor": "never below {number}",
    "written": "{name}",  # format 1 stored the words themselves
    "skill": "{of} {name}",
    "maneuver": "{name}",
    "careful": "Careful Preparation",
    "weapon-ground": "{name} in the {of}",
    "opponent": "opponent",
    "base": "base",
    "unit-rank": "{name}",
    "unarmoured": "unarmoured",
    "shield": "shield",
    "borne-armour": "Physique bears the armour",
    "pierce": "Pierce",
    "direct": "Direct",
    "incorporeal": "against an Incorporeal attack",
    "ground": "the ground",
    "swing": "the turn of fate",
    "multiplied": "{name} {number}",
    "multiplied-rank": "{name} rank {number}",
    "rank": "{name} rank",
    "save": "{name}",
    "critical": "critical",
    "difficulty": "difficulty",
    "hopeless": "with {name} at 0, which always fails",
    "damage": "damage",
    "bonus": "bonus",
    "psi-defence": "Psi Defence",
    "injured": "injured",
    "half": "half of {name} {number}",
    "twice": "twice {name}",
    "best-of-body": "best of the body, {name}",
    "best-of-mind": "best of the mind, {name}",
}

_REMARKS: Mapping[RemarkId, str] = {
    "success": "success",
    "failure": "failure",
    "wins": "wins",
    "loses": "loses",
    "hit": "a hit",
    "miss": "a miss",
    "survives": "survives",
    "fails": "fails",
    "hit-stopped": "the hit is stopped",
    "hit-lands": "the hit lands",
    "karma": "Karmic Retribution",
    "fumble": "Fumble",
    "critical": "Critical Hit",
    "mandate": "Heavenly Mandate",
    "critical-success": "critical success",
    "critical-failure": "critical failure",
    "critical-hit": "a critical hit",
    "despite-critical": "despite the critical",
    "resisted": "resisted",
    "not-resisted": "not resisted",
    "d100": "d100",
    "dice": "{name}",
    "fate-moved": "Fate moved {0}-{1}",
    "called": "{0} on the dice, as called",
    "no-roll": "no roll",
    "upgraded": "upgraded",
    "maximum": "maximum",
    "roller": "{name}",
    "secret": "secret",
    "energy": "{0} Energy",
    "reserved": "reserved",
    "improvised": "improvised for {0} Energy",
    "cause": "{name}",
    "opposed-by": "opposed by {name}",
    "damage": "{0} damage",
    "armour": "{0} armour",
    "armour-pierced": "{0} armour less {1} piercing",
    "psi-defence": "{0} Psi Defence",
    "psi-defence-pierced": "{0} Psi Defence less {1} piercing",
    "weakness": "{0} more for {name}",
    "reduction": "{0} off for {name}",
    "saved": "{0} off for the save",
    "least": "never less than {0}",
    "pool": "{name} {0} → {1}",
    "change": "{0} → {1}",
    "passed": "passed: {name}",
    "failed": "failed: {name}",
    "written": "{name}",
}


def label(term: Term) -> str:
    return _LABELS[term.source].format(name=term.name, of=term.of, number=term.number).strip()


def in_words(remarks: Remarks) -> str:
    text = ""
    for remark in remarks:
        if text:
            text += "; " if remark.id in ("pool", "failed") else ", "  # each of these follows a list
        # A damaged file may hold too few numbers, and its log must still be readable.
        text += _REMARKS[remark.id].format(*remark.numbers, "?", "?", name=remark.name)
    return text


def edit_in_words(edit: Edit, labels: Mapping[str, str]) -> str:
    """`Wounds left 4 → 2`."""
    name = edit.label or labels.get(edit.field, edit.field)
    return "{} {} → {}".format(name, *edit.values) if edit.values else name
