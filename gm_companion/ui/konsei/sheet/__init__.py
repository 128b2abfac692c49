"""Konsei's character sheet."""
