"""Offering an older campaign the library entries, tables and conditions that a new one starts with."""
