"""Konsei Reiyotan in the window."""
