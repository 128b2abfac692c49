"""Every decision on what the players may see."""
