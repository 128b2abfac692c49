"""The character sheet, to which each game adds its own pages."""
