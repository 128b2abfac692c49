"""Exigency."""
