"""Playing a Konsei fight with nobody at the table, for the forecast."""
