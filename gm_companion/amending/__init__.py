"""Amending the past: a step of the open fight is changed or struck out, and the later ones are played again."""
