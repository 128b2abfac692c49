"""What the window needs of Konsei: its tray, sheet, actions and editors."""

from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gm_companion.model.konsei import count, records
from gm_companion.model.konsei.commands import Heal, Pass, Spend, Wound
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import move_option, payer_for
from gm_companion.model.konsei.records import Kit
from gm_companion.model.names import possessive
from gm_companion.model.records import Gear, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.actions.units import on_all_selected
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.game_ui import Drop, GameUi, SaveGear, Turn
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.gear.words import gear_facts
from gm_companion.ui.konsei.tray import words
from gm_companion.ui.konsei.tray.panel import KonseiTray
from gm_companion.ui.konsei.tray.rolling import take
from gm_companion.ui.panels.tray.actions import tab_action
from gm_companion.ui.panels.tray.group import GROUP_CHECK

if TYPE_CHECKING:
    from gm_companion.ui.core.print_facts import Facts


_MOST_TO_SPEND = 7  # in the Spend menu; a typed line takes any amount


def _turn(fight: Fight) -> Turn:
    encounter = fight.encounter
    if encounter.phase == "lull":
        return Turn(clock="Lull", headline="The Lull", advance=f"Begin round {encounter.round + 1}")
    unit = fight.units[encounter.active]
    clock = f"Count {encounter.began.place}" if encounter.began else ""
    actions = ("spend", "pass", "pass-scraps") if count.with_scraps(fight) else ("spend", "pass")
    advance = "Wait (1 Energy)" if count.would_wait(fight) else "End breath"
    return Turn(
        clock=clock,
        headline=f"{possessive(fight.name(unit))} breath",
        advance=advance,
        spent=encounter.spent,
        limit=count.breath_terms(fight, unit),
        actions=actions,
    )


def _drop(session: Session[Fight], unit: int, zone: int) -> Drop | None:
    """The acting unit moves, and its side's squads are ordered to. Anyone else is just placed."""
    fight = session.scene
    mover = fight.units[unit]
    payer = payer_for(fight, mover)
    if payer is None:
        return None
    move = move_option(fight, mover, fight.zones[zone], payer=payer)
    headline = f"Move to {move.name}" if payer.id == mover.id else f"{fight.name(payer)} orders it to {move.name}"
    lines = [headline, words.cost_and_barrier(move)]
    if move.odds:
        chances = (f"{words.chance(move)} to get through", words.chance_with_fate(fight, move))
        lines.append(", ".join(filter(None, chances)))
    return Drop(lines=lines, objection=move.obstacle, run=lambda: take(session.open_panel_as("dice", KonseiTray), move))


def _amounts(session: Session) -> Entries:
    return [(f"{amount} Energy", partial(session.run, Spend(amount))) for amount in range(1, _MOST_TO_SPEND + 1)]


def _wounds(session: Session) -> None:
    from gm_companion.ui.konsei.wounds_dialog import WoundsDialog

    WoundsDialog(session)


class KonseiUi(GameUi[Fight]):
    order_title = "Count"
    actions = (
        Action("spend", "Fight", "Spend Energy", group=1, short="Spend", entries=_amounts),
        Action("pass", "Fight", "Pass", run=lambda session: session.run(Pass()), keys="Shift+F5", group=1),
        Action(
            "pass-scraps",
            "Fight",
            "Pass for All with Scraps of Energy",
            run=lambda session: session.run(Pass("scraps")),
            keys="Ctrl+P",
            group=1,
            short="Pass scraps",
        ),
        Action(
            "pass-all",
            "Fight",
            "Pass for Everyone",
            run=lambda session: session.run(Pass("all")),
            keys="Ctrl+Shift+P",
            group=1,
        ),
        tab_action(0, "Act", "Alt+A"),
        tab_action(1, "Check or Save", "Alt+C"),
        tab_action(2, "Opposed Check", "Alt+O"),
        GROUP_CHECK,
        Action("wound", "Unit", "Deal 1 Wound", run=on_all_selected(Wound(0)), keys="Alt+W", group=2, for_several=True),
        Action(
            "heal", "Unit", "Heal 1 Wound", run=on_all_selected(Heal(0)), keys="Alt+Shift+W", group=2, for_several=True
        ),
        Action(
            "wounds",
            "Unit",
            "Deal or Heal Wounds…",
            run=_wounds,
            keys="Ctrl+Shift+W",
            group=2,
            short="Wounds",
            for_several=True,
        ),
    )
    harming = "wounds"
    turn_actions = ("pass-scraps", "spend", "pass")  # the one that comes and goes is first, so that it moves no other
    rank_and_file = MappingProxyType({"rank": "Elite"})  # the lowest whose blank sheet acts without orders
    quick_fields = (
        "rank",
        "members",
        "courage",
        "finesse",
        "physique",
        "wisdom",
        "presence",
        "fate",
        "wounds",
        "defense",
        "energy",
    )
    zone_presets = (
        ("Zone", {}),
        ("Core", {"kind": "core"}),
        ("Flank", {"kind": "flank"}),
        ("Outside", {"kind": "outside"}),
        ("Narrow Path", {"narrow": "4"}),
    )
    ornament = "妖"

    def tray(self, session: Session[Fight]) -> Panel:
        return KonseiTray(session)

    def sheet(self, session: Session[Fight]) -> Panel:
        from gm_companion.ui.konsei.sheet.panel import SheetPanel

        return SheetPanel(session)

    def turn(self, session: Session[Fight]) -> Turn:
        return _turn(session.scene)

    def drop(self, session: Session[Fight], unit: int, zone: int) -> Drop | None:
        return _drop(session, unit, zone)

    def edit_gear(self, parent: QWidget, session: Session[Fight], gear: Gear | None, save: SaveGear) -> QWidget:
        from gm_companion.ui.konsei.gear.dialog import GearDialog

        assert isinstance(gear, Kit | None)
        return GearDialog(parent, session, gear, save)

    def guide_new_character(self, parent: QWidget, session: Session[Fight], at: int) -> bool:
        from gm_companion.ui.konsei.sheet.making import MakingDialog

        MakingDialog(parent, session, at)
        return True

    def gear_facts(self, gear: Gear) -> tuple[str, list[tuple[str, str]]]:
        assert isinstance(gear, Kit)
        return gear_facts(gear)

    def print_facts(self, scene: Scene, unit: Unit) -> "Facts":
        from gm_companion.ui.konsei.printing import facts

        assert isinstance(scene, Fight) and isinstance(unit, records.Unit)
        return facts(scene, unit)
