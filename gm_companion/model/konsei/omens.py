"""Heavenly Mandate and Karmic Retribution: the d100, and the row's effect when the GM applies it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.command import Reply
from gm_companion.model.commands.rolls import d100_throw, roll_d100
from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.checks import OUTCOME_NAMES, Outcome
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Unit
from gm_companion.model.records import Condition, Effect, Prompt, RollTable, Row
from gm_companion.model.secrecy import steps
from gm_companion.model.secrecy.sight import aimed_at
from gm_companion.model.tables.rows import row_for
from gm_companion.model.views import Question

OUTCOMES: tuple[Outcome, ...] = ("mandate", "karma")
_LONGEST_BROKEN_NAME = 200  # of a condition that is named for a weapon, such as "Broken: Katana"


class _Group(Struct, frozen=True, kw_only=True):
    """Those whom an effect befalls together, as seen from the one who rolled."""

    words: str  # as in "There are no enemies here"
    enemies: bool  # or else the roller's own side
    within: Literal["zone", "touching", "anywhere"] = "zone"
    only: Callable[[Profile], bool] = lambda profile: True


# An effect's `do` and `who` are ids that campaigns store. They read as words, but nothing may look inside them.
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
_SECOND_ENEMY = "second enemy"
_ENEMIES_HERE = _Group(words="enemies here", enemies=True)
_GROUPS = {
    "own squads here": _Group(words="own squads here", enemies=False, only=lambda profile: profile.is_squad),
    "own squads near": _Group(
        words="own squads near", enemies=False, within="touching", only=lambda profile: profile.is_squad
    ),
    "own leaders": _Group(
        words="own leaders", enemies=False, within="anywhere", only=lambda profile: profile.is_leader
    ),
    "enemies here": _ENEMIES_HERE,
    "enemy squads here": _Group(words="enemy squads here", enemies=True, only=lambda profile: profile.is_squad),
    "enemy mobs here": _Group(words="enemy mobs here", enemies=True, only=lambda profile: profile.rank == "mob"),
}
TARGETS = ("target", "roller", _SECOND_ENEMY, *_GROUPS)


def is_omen(prompt: Prompt) -> bool:
    return prompt.kind in OUTCOMES


def outcome_of(prompt: Prompt) -> Outcome:
    return "mandate" if prompt.kind == "mandate" else "karma"


def _row(fight: Fight, role: str, number: int) -> Row:
    table = next((table for table in fight.of(RollTable).values() if table.role == role), RollTable())
    return row_for(table, number)


def roll(fight: Fight, result: Outcome, unit: int, *, target: int, weapon: str) -> Reply:
    """Shows the row. Nothing more happens until the GM applies it."""
    given_as_one_number = len(fight.dice.spare) == 1
    throw = d100_throw(roll_d100(fight.dice) if given_as_one_number else fight.dice.follow_up(2, 10))
    row = _row(fight, result, throw.total)
    fight.say(result, fight.units.get(unit), fight.units.get(target), what=row.title, throws=(throw,), detail=row.text)
    if unit:
        prompt = Prompt(kind=result, unit=unit, target=target, number=throw.total, what=weapon)
        fight.ask(steps.about_last_entry(fight, prompt))
    return {"d100": throw.total, "row": row.title}


def _here(fight: Fight, prompt: Prompt, *, for_enemies: bool) -> int:
    """The zone that a row calls "here": the roller's, but for the enemy in a Mandate, where the blow landed."""
    target = fight.units.get(prompt.target)
    if target and for_enemies and prompt.kind == "mandate":
        return target.zone
    return fight.units[prompt.unit].zone


def _members(fight: Fight, prompt: Prompt, group: _Group) -> list[Unit]:
    own_side = fight.units[prompt.unit].side
    here = _here(fight, prompt, for_enemies=group.enemies)

    def is_within(unit: Unit) -> bool:
        if unit.zone == here or group.within == "anywhere":
            return True
        return group.within == "touching" and here in fight.zones[unit.zone].links

    on_that_side = [unit for unit in fight.units.values() if (unit.side != own_side) == group.enemies]
    return [
        unit for unit in on_that_side if fight.standing(unit) and group.only(fight.profile(unit)) and is_within(unit)
    ]


def _choices(fight: Fight, prompt: Prompt, row: Row) -> dict[str, int]:
    """The zones or second enemies among which the row has the GM choose: each one's id, by its name."""
    zone = fight.units[prompt.unit].zone
    if zone and any(effect.do == "shift" for effect in row.effects):
        return {fight.zones[link].name: link for link in fight.zones[zone].links}
    if any(effect.who == _SECOND_ENEMY for effect in row.effects):
        enemies = _members(fight, prompt, _ENEMIES_HERE)
        return {fight.name(unit): unit.id for unit in enemies if unit.id != prompt.target}
    return {}


def question(fight: Fight, prompt: Prompt) -> Question:
    row = _row(fight, prompt.kind, prompt.number)
    choices = tuple(_choices(fight, prompt, row))
    if row.effects and not choices:
        choices = ("Apply",)
    roller = fight.name(fight.units[prompt.unit])
    text = f"{OUTCOME_NAMES[outcome_of(prompt)]} {prompt.number} for {roller}. {row.text}"
    return Question(row.title, text, choices)


def apply(fight: Fight, prompt: Prompt, choice: int) -> None:
    row = _row(fight, prompt.kind, prompt.number)
    ids = list(_choices(fight, prompt, row).values())
    chosen = ids[choice] if ids else 0
    fight.say("apply", fight.units[prompt.unit], what=row.title)
    for effect in row.effects:
        match effect.do:
            case "own domination":
                _swing(fight, prompt, effect.amount, for_enemies=False)
            case "enemy domination":
                _swing(fight, prompt, effect.amount, for_enemies=True)
            case "fell minions":
                _fell_minions(fight, prompt, effect.amount, row.title)
            case _:
                for unit in _befallen(fight, prompt, effect.who, chosen):
                    _befall(fight, prompt, fight.units[unit.id], effect, chosen)


def _swing(fight: Fight, prompt: Prompt, amount: int, *, for_enemies: bool) -> None:
    zone = fight.zones.get(_here(fight, prompt, for_enemies=for_enemies))
    if zone is None:
        return
    roller_is_ally = fight.units[prompt.unit].side == "ally"
    for_allies = not roller_is_ally if for_enemies else roller_is_ally
    if for_allies:
        fight.edit(zone, ally_swing=zone.ally_swing + amount)
    else:
        fight.edit(zone, enemy_swing=zone.enemy_swing + amount)


def _fell_minions(fight: Fight, prompt: Prompt, amount: int, cause: str) -> None:
    for unit in _members(fight, prompt, _ENEMIES_HERE):
        if amount > 0 and fight.profile(unit).rank == "minion":
            amount -= wounds.wound(fight, unit, amount, cause)


def _befallen(fight: Fight, prompt: Prompt, who: str, chosen: int) -> list[Unit]:
    """Those whom `who` stands for. With no second enemy to choose, it is the target again."""
    if who in _GROUPS:
        group = _GROUPS[who]
        members = _members(fight, prompt, group)
        if not members:
            fight.say("nobody", what=group.words)
        return members
    if who == "roller":
        id = prompt.unit
    elif who == _SECOND_ENEMY and chosen in fight.units:
        id = chosen
    else:
        id = prompt.target
    return [fight.units[id]] if id in fight.units else []


def _befall(fight: Fight, prompt: Prompt, unit: Unit, effect: Effect, chosen: int) -> None:
    if not fight.standing(unit) and effect.do != "heal":
        return
    match effect.do:
        case "wounds":
            wounds.wound(fight, unit, max(0, effect.amount))
        case "heal" if effect.amount > 0:
            wounds.heal(fight, unit, effect.amount)
        case "condition" if effect.condition:
            _afflict(fight, prompt, unit, effect.condition)
        case "break weapon" if effect.condition:
            _break_weapon(fight, prompt, unit, effect.condition)
        case "cohesion":
            wounds.shift_cohesion(fight, unit, effect.amount)
        case "energy" if fight.profile(unit).energy is not None:
            count.set_energy(fight, unit, fight.energy(unit) + effect.amount)
            fight.say("energy", unit, amount=fight.energy(fight.units[unit.id]))
        case "flee":
            wounds.flee(fight, unit)
        case "shift" if chosen in fight.zones:
            fight.say("move", fight.edit(unit, zone=chosen), what=fight.zones[chosen].name)


def _afflict(fight: Fight, prompt: Prompt, unit: Unit, condition: Condition) -> None:
    if "opening" in condition.modifiers:  # an opening is on the one who rolled
        conditions.afflict(fight, unit, aimed_at(condition, fight.units[prompt.unit]), prompt.unit)
    else:
        conditions.afflict(fight, unit, condition)


def _break_weapon(fight: Fight, prompt: Prompt, unit: Unit, broken: Condition) -> None:
    """The weapon with which the roll was made, or else the unit's first."""
    weapons = [kit.name for kit in fight.profile(unit).sheet.gear if kit.kind == "weapon"]
    weapon = prompt.what if prompt.what in weapons else next(iter(weapons), "")
    name = f"{broken.name}: {weapon}"[:_LONGEST_BROKEN_NAME] if weapon else broken.name
    conditions.afflict(fight, unit, replace(broken, name=name, subject=weapon))
