"""Cohesion is stored as a shift from what a squad starts with, and Veterans started with 1 less in format 1."""

from collections.abc import Mapping

from gm_companion.storage.patches import Fields


def with_cohesion_kept(unit: Fields, records: Mapping[int, Fields]) -> Fields:
    """Veterans keep what they had once their fight has begun, or if the GM set it. The others gain by the new rule."""
    sheet = records.get(unit.get("character", 0), {}).get("sheet", {})
    if sheet.get("rank") != "veteran" or sheet.get("members", 1) < 2:
        return unit
    shift = unit.get("cohesion_shift", 0)
    if not shift and records.get(unit.get("home", 0), {}).get("phase", "setup") == "setup":
        return unit
    rest = {name: value for name, value in unit.items() if name != "cohesion_shift"}
    return rest if shift == 1 else rest | {"cohesion_shift": shift - 1}  # a record leaves out what is at its default
