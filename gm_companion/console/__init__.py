"""Typed lines: the parser, every verb, and replies in words."""
