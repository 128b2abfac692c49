"""The House Rules panel."""
