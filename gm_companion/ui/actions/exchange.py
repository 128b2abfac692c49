"""Importing and exporting."""

from gm_companion.ui.action import Action

ACTIONS: tuple[Action, ...] = ()
