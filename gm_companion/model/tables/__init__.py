"""Roll tables: their dice, ranges and rows."""
