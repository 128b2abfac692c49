"""The Free dice panel."""
