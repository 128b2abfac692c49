"""Rosters: a unit to a row, in and out."""
