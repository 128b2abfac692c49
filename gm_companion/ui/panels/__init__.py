"""The dockable panels that every game shares."""
