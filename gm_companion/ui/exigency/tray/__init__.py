"""Exigency's dice tray."""
