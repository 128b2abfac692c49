"""The top floor of the window: startup, the main window, its docks, its two bars, the palette and notices."""
