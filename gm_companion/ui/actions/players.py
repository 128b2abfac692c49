"""The Players menu."""

from gm_companion.ui.action import Action

ACTIONS: tuple[Action, ...] = ()
