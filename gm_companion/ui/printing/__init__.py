"""Character sheets and stat cards as PDF."""
