"""Encounters and library entries as JSON, to take to another campaign."""
