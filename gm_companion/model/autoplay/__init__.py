"""Playing a fight of any game with no GM and no players, for the forecast."""
