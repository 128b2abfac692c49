"""The end of a fight: how it went, what is owed, and its rewards."""
