"""Exigency's own parts of the window."""
