"""The words that belong to the other game."""

import re

KONSEI = re.compile(
    r"[\w-]*\b(?:breaths?|lulls?|wounds?|energy|fate|domination|scents?|laws?|defense(?:less)?|zones?|count|cohesion"
    r"|squads?|maneuvers?|fumbles?|mandate|karma|breakthrough|overload|konsei)\b",
    re.IGNORECASE,
)
