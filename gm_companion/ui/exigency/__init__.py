"""Exigency in the window: its tray, sheet, weapon editor and printing."""
