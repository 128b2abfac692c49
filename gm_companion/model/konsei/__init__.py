"""Konsei Reiyotan."""
