"""The verbs that a line can begin with."""
