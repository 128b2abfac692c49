"""A unit's options as the tray's choices: what each button shows, and what pressing it does."""

from functools import partial

from msgspec.structs import replace

from gm_companion.model.abilities.targets import Aim
from gm_companion.model.konsei.commands import Rolling
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import USED, Option, option_aimed
from gm_companion.model.konsei.records import Unit
from gm_companion.ui.core.picking import Picking
from gm_companion.ui.konsei.tray.looks import look_of
from gm_companion.ui.konsei.tray.rolling import rolls_dice, take
from gm_companion.ui.panels.tray.abilities import needs_picking
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import Choice


def choice_of(tray: Tray[Fight], unit: Unit, option: Option, *, payer: Unit) -> Choice:
    fight = tray.session.scene
    if not _is_picked_for(fight, unit, option):
        return _as_aimed(tray, unit, option)
    assert option.known
    play = option.known.played_by(unit)
    start = _likeliest(Picking.begin(fight, play), option, tray.session.selected)
    choice_for = partial(_on_picks, tray, unit, option, payer)
    look = choice_for(start)[0] if start.units or start.zones else look_of(fight, unit, option)
    return look, partial(tray.pick, play, choice_for, start)


def _is_picked_for(fight: Fight, unit: Unit, option: Option) -> bool:
    if option.kind not in USED or option.begins:
        return False
    who = option.maneuver.who
    if who.pick != "one":
        return needs_picking(fight, who)
    if fight.encounter.phase != "count":
        return fight.encounter.phase == "setup"  # where the selected unit is its user. In the Lull it is the patient
    is_for_selected_friend = who.side == "allies" and option.targets not in ((), (unit.id,))
    return needs_picking(fight, who) and not is_for_selected_friend


def _likeliest(picking: Picking, option: Option, selected: int) -> Aim:
    """Everyone in reach, if it can take them all. Otherwise the tray's target, or else the first in reach."""
    candidates = picking.candidates
    if not picking.of_zones and len(candidates) <= picking.most:
        return replace(picking, picked=candidates).aim
    aimed_at = option.zones if picking.of_zones else (*option.targets, selected)
    first = next((id for id in (*aimed_at, *candidates) if id in candidates), None)
    return replace(picking, picked=(first,) if first else ()).aim


def _on_picks(tray: Tray[Fight], unit: Unit, option: Option, payer: Unit, aim: Aim) -> Choice:
    assert option.known
    aimed = option_aimed(tray.session.scene, unit, option.known, aim, payer=payer, mod=tray.entry.mod.value())
    return _as_aimed(tray, unit, aimed)


def _as_aimed(tray: Tray[Fight], unit: Unit, option: Option) -> Choice:
    session = tray.session
    fight = session.scene
    look = look_of(fight, unit, option)
    if option.command is None:
        why_not = f"{option.name} needs a target."
        return replace(look, reason=why_not), partial(session.say, why_not)
    if option.kind == "stance" and option.held and not option.finishes:
        return look, partial(session.say, f"{fight.name(unit)} is in this stance already.")
    may_roll = option.kind in ("attack", "move") or rolls_dice(option)
    if may_roll and isinstance(option.command, Rolling):
        return look, partial(take, tray, option)
    return look, partial(session.run, option.command)
