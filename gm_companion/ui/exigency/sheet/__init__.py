"""Exigency's character sheet."""
