"""The Count and the Roster."""
