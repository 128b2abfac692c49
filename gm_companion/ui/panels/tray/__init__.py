"""The dice tray, to which each game adds its own pages."""
