"""Importing, exporting and the clipboard, from the window."""
