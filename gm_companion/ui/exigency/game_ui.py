"""Exigency's part of the window."""

from functools import partial
from typing import TYPE_CHECKING

from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.exigency.commands import Move
from gm_companion.model.exigency.records import OUT
from gm_companion.model.scene import Scene
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.game_ui import Drop, GameParts, Turn, lazy
from gm_companion.ui.core.panel import PanelSpec
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray.panel import tab_action

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def _turn(scene: Scene) -> Turn:
    unit = scene.units.get(scene.encounter.active)
    return Turn("", f"{scene.name(unit)}'s turn", "End turn") if unit else Turn("", "Nobody can act", "Next round")


def _drop(session: Session, unit: int, area: int) -> Drop | None:
    if unit != session.scene.encounter.active:
        return None
    return Drop([f"Move to {session.scene.zones[area].name}"], "", partial(session.run, Move(area)))


def _toggle_out(window: "Window") -> None:
    scene, unit = window.session.selection()
    window.session.run(SetCondition(unit.id, OUT, on=scene.standing(unit), at=window.session.selected_at))


PARTS = GameParts(
    panels=(
        PanelSpec("count", "Order", "left", lazy("panels.units.count:CountPanel"), "Ctrl+1"),
        PanelSpec("dice", "Dice", "right", lazy("exigency.tray.panel:ExigencyTray"), "Ctrl+4"),
        PanelSpec("sheet", "Sheet", "main", lazy("exigency.sheet.panel:SheetPanel"), "Ctrl+8", 1),
    ),
    actions=(
        tab_action(0, "Attack", "Alt+A"),
        tab_action(1, "Check", "Alt+C"),
        tab_action(2, "Opposed Check", "Alt+O"),
        tab_action(3, "Harm and Healing", "Alt+W"),
        Action("out", "Unit", "Out of the Fight, or Back In", _toggle_out, "Alt+X", 2),
    ),
    turn_actions=(),
    turn=_turn,
    starting="Reactions, a d10 for each unit",
    drop=_drop,
    in_reach=lambda fight, unit, other: other.zone == unit.zone,
    edit_gear=lazy("exigency.gear.dialog:GearDialog"),
    gear_facts=lazy("exigency.gear.words:gear_facts"),
    print_facts=lazy("exigency.printing:facts"),
    quick_keys=("vit", "str", "agi", "foc", "wil", "int", "hp", "mp", "armour", "melee", "ranged", "evasion"),
    zone_presets=(("Area", {}),),
)
