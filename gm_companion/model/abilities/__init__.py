"""Abilities as data, and the one engine that plays them in any game."""
