"""Konsei's part of the window."""

from functools import partial
from typing import TYPE_CHECKING

from gm_companion.model.konsei import count, plans, wounds
from gm_companion.model.konsei.commands import Heal, Move, Pass, Spend, Wound
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import TROOPS
from gm_companion.ui.actions.units import on_selected
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.game_ui import Drop, GameParts, Turn, lazy
from gm_companion.ui.core.panel import PanelSpec
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.tray.act import move_words
from gm_companion.ui.konsei.tray.rolling import planning, preview, throw
from gm_companion.ui.panels.tray.panel import tab_action, tray_of

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def _turn(fight: Fight) -> Turn:
    encounter = fight.encounter
    dying = [fight.name(unit) for unit in wounds.between_life_and_death(fight)]
    finishing = f"Life or death, two faces each for {', '.join(dying)}" if dying else ""
    if encounter.phase == "lull":
        return Turn("Lull", "The Lull", f"Begin round {encounter.round + 1}", finishing=finishing)
    unit = fight.units[encounter.active]
    clock = f"Count {encounter.began.place}" if encounter.began else ""
    passes = ("spend", "pass", "pass-scraps") if count.with_scraps(fight) else ("spend", "pass")
    advance = "End breath" if encounter.spent or not fight.energy(unit) else "Wait (1 Energy)"
    return Turn(
        clock,
        f"{fight.name(unit)}'s breath",
        advance,
        encounter.spent,
        count.breath_terms(fight, unit),
        passes,
        finishing,
    )


def _drop(session: Session, unit: int, zone: int) -> Drop | None:
    """The acting unit moves, and its side's squads are ordered to. Anyone else is just placed."""
    fight = planning(session)
    mover, leader = fight.units[unit], fight.units.get(fight.encounter.active)
    if leader is None or not fight.standing(mover):
        return None
    ordered = mover.side == leader.side and fight.profile(mover).rank in TROOPS and fight.profile(leader).is_leader
    if mover is not leader and not ordered:
        return None
    command = Move(zone, 0 if mover is leader else unit)
    seen, name = preview(fight, command), fight.zones[zone].name
    lines = [f"Move to {name}" if mover is leader else f"{fight.name(leader)} orders it to {name}", move_words(seen)]
    if seen.odds:
        lines.append(", ".join(filter(None, (f"{seen.odds} to get through", seen.with_fate))))
    ask = f"Into {name}" if seen.odds else ""
    return Drop(lines, seen.objection, lambda: throw(tray_of(session), command, ask, seen.objection))


def _amounts(window: "Window") -> Entries:
    return [(f"{amount} Energy", partial(window.session.run, Spend(amount))) for amount in range(1, 8)]


PARTS = GameParts(
    panels=(
        PanelSpec("dice", "Dice", "right", lazy("konsei.tray.panel:KonseiTray"), "Ctrl+4"),
        PanelSpec("sheet", "Sheet", "main", lazy("konsei.sheet.panel:SheetPanel"), "Ctrl+8", 1),
        PanelSpec("forecast", "Forecast", "below", lazy("panels.forecast.panel:ForecastPanel"), "Ctrl+Shift+F", 2),
    ),
    actions=(
        Action("spend", "Fight", "Spend Energy", group=1, short="Spend", entries=_amounts),
        Action("pass", "Fight", "Pass", lambda window: window.session.run(Pass()), "Shift+F5", 1),
        Action(
            "pass-scraps",
            "Fight",
            "Pass for All with Scraps of Energy",
            lambda window: window.session.run(Pass("scraps")),
            "Ctrl+P",
            1,
            "Pass scraps",
        ),
        Action(
            "pass-all", "Fight", "Pass for Everyone", lambda window: window.session.run(Pass("all")), "Ctrl+Shift+P", 1
        ),
        tab_action(0, "Act", "Alt+A"),
        tab_action(1, "Check or Save", "Alt+C"),
        tab_action(2, "Opposed Check", "Alt+O"),
        Action("wound", "Unit", "Deal 1 Wound", on_selected(lambda unit: Wound(unit.id)), "Alt+W", 2),
        Action("heal", "Unit", "Heal 1 Wound", on_selected(lambda unit: Heal(unit.id)), "Alt+Shift+W", 2),
    ),
    turn_actions=("pass-scraps", "spend", "pass"),  # the one that comes and goes is first, so that it moves no other
    turn=_turn,
    drop=_drop,
    in_reach=lambda fight, unit, other: plans.reaches(fight, unit.zone, other.zone, "melee"),
    edit_gear=lazy("konsei.gear.dialog:GearDialog"),
    gear_facts=lazy("konsei.gear.words:gear_facts"),
    print_facts=lazy("konsei.printing:facts"),
    quick_keys=(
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
    ),
    zone_presets=(
        ("Zone", {}),
        ("Core", {"kind": "core"}),
        ("Flank", {"kind": "flank"}),
        ("Outside", {"kind": "outside"}),
        ("Narrow Path", {"narrow": "4"}),
    ),
    effects_editor=lazy("konsei.gear.effects:effects_editor"),
    ornament="妖",
)
