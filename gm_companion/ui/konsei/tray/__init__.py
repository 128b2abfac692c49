"""Konsei's dice tray."""
