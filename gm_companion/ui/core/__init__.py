"""What every panel, dialog and action stands on: the session, and the way to reach the window."""
