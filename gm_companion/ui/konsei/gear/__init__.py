"""Konsei's kits and maneuvers: their editors, and their words."""
