"""How an encounter unfolds: units that wait in the wings, later forms, events, clocks and an objective."""
