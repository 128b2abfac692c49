"""Exigency's part of the window."""

from gm_companion.model.scene import Scene
from gm_companion.ui.game_parts import GameParts, Turn, lazy
from gm_companion.ui.panel import PanelSpec


def _turn(scene: Scene) -> Turn:
    unit = scene.units.get(scene.encounter.active)
    return Turn("", f"{scene.name(unit)}'s turn", "End turn") if unit else Turn("", "Nobody can act", "Next round")


PARTS = GameParts(
    panels=(
        PanelSpec("count", "Order", "left", lazy("panels.count:CountPanel"), "Ctrl+1"),
        PanelSpec("dice", "Dice", "right", lazy("exigency.tray:ExigencyTray"), "Ctrl+4"),
        PanelSpec("sheet", "Sheet", "main", lazy("exigency.sheet:SheetPanel"), "Ctrl+8", 1),
    ),
    actions=(),
    turn_actions=(),
    turn=_turn,
    drop=lambda session, unit, zone: None,
    edit_gear=lazy("exigency.gear:GearDialog"),
    quick_keys=("vit", "str", "agi", "foc", "wil", "int", "hp", "mp", "armour", "melee", "ranged", "evasion"),
    zone_presets=(("Area", {}),),
)
