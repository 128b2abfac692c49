"""Ctrl+K: finds any action, unit, encounter, note or rule."""
