"""Heavenly Mandate and Karmic Retribution: the d100, and the row's effect when the GM applies it."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.command import Reply
from gm_companion.model.commands.rolls import d100_throw, roll_d100
from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.checks import OUTCOME_NAMES, Outcome
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.records import Effect, Prompt, RollTable, Row
from gm_companion.model.secrecy import steps
from gm_companion.model.secrecy.sight import aimed_at
from gm_companion.model.tables.rows import row_for
from gm_companion.model.views import Question

EFFECTS = (
    "wounds",
    "heal",
    "condition",
    "break weapon",
    "cohesion",
    "energy",
    "enemy domination",
    "own domination",
    "fell minions",
    "flee",
    "shift",
)
SECOND_ENEMY = "second enemy"
_GROUPS: dict[str, Callable[[Fight, Unit, Unit], bool]] = {
    "own squads here": lambda fight, roller, unit: _with(roller, unit) and fight.profile(unit).is_squad,
    "own squads near": lambda fight, roller, unit: (
        unit.side == roller.side
        and fight.profile(unit).is_squad
        and (unit.zone == roller.zone or roller.zone in fight.zones[unit.zone].links)
    ),
    "own leaders": lambda fight, roller, unit: unit.side == roller.side and fight.profile(unit).is_leader,
    "enemies here": lambda fight, roller, unit: _against(roller, unit),
    "enemy squads here": lambda fight, roller, unit: _against(roller, unit) and fight.profile(unit).is_squad,
    "enemy mobs here": lambda fight, roller, unit: _against(roller, unit) and fight.profile(unit).rank == "mob",
}
TARGETS = ("target", "roller", SECOND_ENEMY, *_GROUPS)
_OF_THE_ENEMY = ("enemies here", "enemy squads here", "enemy mobs here", "enemy domination")


def _with(here: Unit, unit: Unit) -> bool:
    return unit.side == here.side and unit.zone == here.zone


def _against(here: Unit, unit: Unit) -> bool:
    return unit.side != here.side and unit.zone == here.zone


def is_omen(prompt: Prompt) -> bool:
    return prompt.kind in ("mandate", "karma")


def _row(fight: Fight, role: str, number: int) -> Row:
    return row_for(next((table for table in fight.of(RollTable).values() if table.role == role), RollTable()), number)


def roll(fight: Fight, result: Outcome, unit: int, target: int = 0, weapon: str = "") -> Reply:
    """Shows the row. Nothing more happens until the GM applies it."""
    throw = d100_throw(fight.dice.follow_up(2, 10) if len(fight.dice.spare) != 1 else roll_d100(fight.dice))
    row = _row(fight, result, throw.total)
    fight.say(result, fight.units.get(unit), fight.units.get(target), what=row.title, throws=(throw,), detail=row.text)
    if unit:
        fight.ask(steps.about_last_entry(fight, Prompt(result, unit, target, throw.total, weapon)))
    return {"d100": throw.total, "row": row.title}


def _vantage(fight: Fight, prompt: Prompt, who: str) -> Unit:
    """The roller as seen from "here". For what befalls the enemy in a Mandate, here is where the blow landed."""
    roller, target = fight.units[prompt.unit], fight.units.get(prompt.target)
    if target and prompt.kind == "mandate" and who in _OF_THE_ENEMY:
        return replace(roller, zone=target.zone)
    return roller


def _options(fight: Fight, prompt: Prompt, row: Row) -> dict[str, int]:
    """The zones or second enemies among which the row has the GM choose."""
    if any(effect.do == "shift" for effect in row.effects) and (zone := fight.units[prompt.unit].zone):
        return {fight.zones[link].name: link for link in fight.zones[zone].links}
    if any(effect.who == SECOND_ENEMY for effect in row.effects):
        return {fight.name(unit): unit.id for unit in _group(fight, prompt, "enemies here") if unit.id != prompt.target}
    return {}


def _group(fight: Fight, prompt: Prompt, who: str) -> list[Unit]:
    here = _vantage(fight, prompt, who)
    return [unit for unit in fight.units.values() if fight.standing(unit) and _GROUPS[who](fight, here, unit)]


def question(fight: Fight, prompt: Prompt) -> Question:
    row = _row(fight, prompt.kind, prompt.number)
    name = OUTCOME_NAMES["mandate" if prompt.kind == "mandate" else "karma"]
    choices = tuple(_options(fight, prompt, row)) or (("Apply",) if row.effects else ())
    return Question(
        row.title, f"{name} {prompt.number} for {fight.name(fight.units[prompt.unit])}. {row.text}", choices
    )


def apply(fight: Fight, prompt: Prompt, choice: int) -> None:
    row = _row(fight, prompt.kind, prompt.number)
    chosen = [*_options(fight, prompt, row).values(), 0][choice]
    fight.say("apply", fight.units[prompt.unit], what=row.title)
    for effect in row.effects:
        if effect.do.endswith("domination"):
            _swing(fight, prompt, effect)
        elif effect.do == "fell minions":
            left = effect.amount
            for unit in _group(fight, prompt, "enemies here"):
                if left > 0 and fight.profile(unit).rank == "minion":
                    left -= wounds.wound(fight, unit, left, row.title)
        elif effect.who in _GROUPS:
            if not (group := _group(fight, prompt, effect.who)):
                fight.say("nobody", what=effect.who)
            for unit in group:
                _befall(fight, prompt, unit, effect, chosen)
        else:
            second = chosen if effect.who == SECOND_ENEMY and chosen in fight.units else 0
            if one := fight.units.get(prompt.unit if effect.who == "roller" else second or prompt.target):
                _befall(fight, prompt, one, effect, chosen)


def _swing(fight: Fight, prompt: Prompt, effect: Effect) -> None:
    here = _vantage(fight, prompt, effect.do)
    if zone := fight.zones.get(here.zone):
        if (here.side == "ally") == (effect.do == "own domination"):
            fight.edit(zone, ally_swing=zone.ally_swing + effect.amount)
        else:
            fight.edit(zone, enemy_swing=zone.enemy_swing + effect.amount)


def _befall(fight: Fight, prompt: Prompt, unit: Unit, effect: Effect, chosen: int) -> None:
    unit, condition = fight.units[unit.id], effect.condition
    if not fight.standing(unit) and effect.do != "heal":
        return
    match effect.do:
        case "wounds":
            wounds.wound(fight, unit, max(0, effect.amount))
        case "heal" if effect.amount > 0:
            wounds.heal(fight, unit, effect.amount)
        case "condition" if condition and "opening" in condition.modifiers:
            conditions.afflict(fight, unit, aimed_at(condition, fight.units[prompt.unit]), prompt.unit)
        case "condition" if condition:
            conditions.afflict(fight, unit, condition)
        case "break weapon" if condition:
            weapons = [kit.name for kit in fight.profile(unit).sheet.gear if kit.kind == "weapon"]
            weapon = prompt.what if prompt.what in weapons else next(iter(weapons), "")
            name = f"{condition.name}: {weapon}"[:200] if weapon else condition.name
            conditions.afflict(fight, unit, replace(condition, name=name, subject=weapon))
        case "cohesion":
            wounds.shift_cohesion(fight, unit, effect.amount)
        case "energy" if fight.profile(unit).energy is not None:
            count.set_energy(fight, unit, fight.energy(unit) + effect.amount)
            fight.say("energy", unit, amount=fight.energy(fight.units[unit.id]))
        case "flee":
            wounds.flee(fight, unit)
        case "shift" if chosen in fight.zones:
            fight.say("move", fight.edit(unit, zone=chosen), what=fight.zones[chosen].name)
