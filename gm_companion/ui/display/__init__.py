"""The players' display, for a TV or projector."""
