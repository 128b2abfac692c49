"""Exigency's weapons: their editor, and their words."""
