"""The editors of an encounter's events, clocks, objective and forms."""
