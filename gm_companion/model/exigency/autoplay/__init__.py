"""Playing an Exigency fight with no GM and no players, for the forecast."""
