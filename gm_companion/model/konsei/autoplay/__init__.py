"""Playing a Konsei fight with no GM and no players, for the forecast."""
