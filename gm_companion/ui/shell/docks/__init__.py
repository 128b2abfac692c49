"""The docks that hold the panels, and their arrangement."""
