"""Rules data, sample campaigns, icons and themes."""
