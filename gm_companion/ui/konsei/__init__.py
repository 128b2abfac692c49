"""Konsei Reiyotan's own parts of the window."""
