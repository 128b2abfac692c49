"""The fields of a command, a question or a roll that hold ids. A test fails for a new one that is left out."""

CHOSEN_UNITS = {
    "target": "Target",
    "targets": "Target",
    "unit": "Unit",
    "units": "Target",
    "who": "Unit",
    "other": "Opponent",
}
"""Those that the GM may change, each with its label."""

ZONES = ("area", "areas", "zone", "zones")
_OTHER_UNITS = ("anchor", "arrivals", "changes_form", "giver", "others", "payer", "revealed", "squad", "user")
_CHARACTERS = ("character", "characters", "to")
_PREPARATION = ("at", "battlefield", "encounter", "entries", "entry", "night", "note", "over", "table", "template")
ID_FIELDS = frozenset((*CHOSEN_UNITS, *ZONES, *_OTHER_UNITS, *_CHARACTERS, *_PREPARATION))
