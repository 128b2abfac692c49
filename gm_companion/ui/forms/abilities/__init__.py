"""The one editor of abilities, for any game, and the editors of all that an ability holds."""
