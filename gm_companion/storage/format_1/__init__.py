"""Converting a campaign that was saved in format 1."""
