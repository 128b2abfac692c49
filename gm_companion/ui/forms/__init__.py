"""Inputs, editors and lists that read and save through a session."""
