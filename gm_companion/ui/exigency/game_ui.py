"""What Exigency supplies to the window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.unit_conditions import SetCondition
from gm_companion.model.exigency import records
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import move_option
from gm_companion.model.exigency.records import OUT
from gm_companion.model.names import possessive
from gm_companion.model.records import Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.actions.units import do_to
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.game_ui import Drop, GameUi, SaveGear, Turn
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency import reordering
from gm_companion.ui.exigency.tray.panel import ExigencyTray
from gm_companion.ui.panels.tray.actions import tab_action
from gm_companion.ui.panels.tray.group import GROUP_CHECK
from gm_companion.ui.panels.tray.panel import tray_of

if TYPE_CHECKING:
    from gm_companion.ui.core.print_facts import Facts


_HARM_TAB = 3


def _toggle_out(session: Session) -> None:
    """They come back in only if all of them are out."""
    scene, units = session.whole_selection()
    standing = [unit for unit in units if scene.standing(unit)]
    do_to(session, standing or units, SetCondition(0, OUT, on=bool(standing)))


def _harm_selected(session: Session) -> None:
    if not session.selected_in_play():
        raise Refusal("Select units that take part in the open encounter first.")
    tray_of(session).show_tab(_HARM_TAB)


class ExigencyUi(GameUi[Fight]):
    order_title = "Order"
    actions = (
        tab_action(0, "Attack or Ability", "Alt+A"),
        tab_action(1, "Check", "Alt+C"),
        tab_action(2, "Opposed Check", "Alt+O"),
        tab_action(_HARM_TAB, "Harm and Healing", "Alt+W"),
        Action("out", "Unit", "Out of the Fight, or Back In", run=_toggle_out, keys="Alt+X", group=2, for_several=True),
        Action("harm", "Unit", "Harm or Heal", run=_harm_selected, group=2, short="Harm", for_several=True),
        GROUP_CHECK,
        *reordering.ACTIONS,
    )
    harming = "harm"
    order_is_movable = True
    rolls_to_start = True
    quick_fields = ("vit", "str", "agi", "foc", "wil", "int", "hp", "mp", "armour", "melee", "ranged", "evasion")
    zone_presets = (("Area", {}),)

    def tray(self, session: Session[Fight]) -> Panel:
        return ExigencyTray(session)

    def sheet(self, session: Session[Fight]) -> Panel:
        from gm_companion.ui.exigency.sheet.panel import SheetPanel

        return SheetPanel(session)

    def turn(self, session: Session[Fight]) -> Turn:
        fight = session.scene
        unit = fight.units.get(fight.encounter.active)
        if unit is None:
            return Turn(clock="", headline="Nobody can act", advance="Next round")
        return Turn(clock="", headline=f"{possessive(fight.name(unit))} turn", advance="End turn")

    def drop(self, session: Session[Fight], unit: int, zone: int) -> Drop | None:
        fight = session.scene
        move = move_option(fight, fight.units[unit], fight.zones[zone])
        if move is None:
            return None
        return Drop(lines=[f"Move to {move.name}"], run=partial(session.run, move.command))

    def reorder(self, session: Session[Fight], unit: int, other: int, *, after: bool) -> None:
        reordering.reorder(session, unit, other, after=after)

    def edit_gear(self, parent: QWidget, session: Session[Fight], gear: Gear | None, save: SaveGear) -> QWidget:
        from gm_companion.ui.exigency.gear.dialog import GearDialog

        assert isinstance(gear, records.Gear | None)
        return GearDialog(parent, session, gear, save)

    def gear_facts(self, gear: Gear) -> tuple[str, list[tuple[str, str]]]:
        from gm_companion.ui.exigency.gear.words import gear_facts

        assert isinstance(gear, records.Gear)
        return gear_facts(gear)

    def print_facts(self, scene: Scene, unit: Unit) -> "Facts":
        from gm_companion.ui.exigency.printing import facts

        assert isinstance(scene, Fight) and isinstance(unit, records.Unit)
        return facts(scene, unit)
