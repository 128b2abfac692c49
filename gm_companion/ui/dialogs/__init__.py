"""Dialogs for preparation and upkeep. Play has none."""
