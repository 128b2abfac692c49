"""Finds small edits to the enemy side that bring the party's chance to what the GM wants."""
