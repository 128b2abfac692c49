"""Reads a game's shapes."""

from functools import cache

import msgspec

from gm_companion import content
from gm_companion.model.abilities.shapes import StartingPoints


@cache
def starting_points(game_id: str) -> StartingPoints:
    return msgspec.convert(content.toml(f"{game_id}/shapes.toml"), StartingPoints)
