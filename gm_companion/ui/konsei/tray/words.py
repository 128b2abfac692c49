"""An option's cost and odds in words, for the tray and for a token that is dragged."""

from fractions import Fraction

from gm_companion.model.dice.percent import percent
from gm_companion.model.konsei.ability_odds import AbilityOdds, TargetOdds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option
from gm_companion.model.log import signed, signed_terms
from gm_companion.ui.konsei.gear.words import lines

_MOST_TARGETS_TOLD = 30


def chance(option: Option) -> str:
    """Such as `64%`. Empty where no roll is made."""
    odds = option.odds
    return percent(odds.chance) if odds else ""


def chance_with_fate(fight: Fight, option: Option) -> str:
    """Such as `72% with Fate`. Empty unless the one who rolls has Fate left."""
    unit = fight.units.get(option.roll.unit) if option.roll else None
    odds = option.odds if unit and fight.fate(unit) else None
    return f"{percent(odds.with_fate)} with Fate" if odds else ""


def working(fight: Fight, option: Option) -> str:
    """How the modifier is made, for a tooltip. Empty where no roll is made."""
    if option.attempt is None or not option.attempt.is_rolled:
        return ""
    return lines(", ".join(signed_terms(option.attempt.roll.terms)), chance_with_fate(fight, option))


def cost_and_roll(option: Option) -> str:
    """Such as `2 Energy · +3 v 14`."""
    attempt = option.attempt
    if attempt is None:
        return ""
    if attempt.tn is None:
        return f"{attempt.cost} Energy · no roll"
    return f"{attempt.cost} Energy · {signed(attempt.roll.modifier)} v {attempt.tn}"


def roll_in_brief(option: Option, odds: AbilityOdds) -> str:
    """Such as `+3 v 14`, `save 13` or `all 3: 26%`."""
    attempt = option.attempt
    assert attempt
    if odds.rolls > 1:
        return f"all {odds.rolls}: {percent(odds.every_one)}"
    if attempt.kind == "use":
        return "d100"
    if attempt.kind == "save":
        return f"save {attempt.tn}"
    if not attempt.is_rolled:
        return "no roll"
    return f"{signed(attempt.roll.modifier)} v {signed(attempt.answer.modifier) if attempt.answer else attempt.tn}"


def _expected(wounds: Fraction | None) -> str:
    return f", {float(wounds):.1f} Wounds on average" if wounds else ""


def _against(fight: Fight, option: Option, odds: TargetOdds) -> str:
    test = option.maneuver.test
    assert test
    to = {"attack": "to hit", "save": "to fail the save", "opposed": "to be beaten"}.get(test.kind, "")
    told = " ".join(filter(None, (percent(odds.at_least_one), to, "at least once" if odds.rolls > 1 else "")))
    return f"{fight.name(fight.units[odds.target])}: {told}{_expected(odds.wounds)}"


def odds_in_full(fight: Fight, option: Option, odds: AbilityOdds) -> tuple[str, ...]:
    """A line for the whole maneuver, if it takes several rolls, and one for each target."""
    found = [_against(fight, option, each) for each in odds.each[:_MOST_TARGETS_TOLD]]
    if odds.rolls > 1:
        found.insert(
            0, f"Of {odds.rolls} rolls, at least one {percent(odds.at_least_one)}, all {percent(odds.every_one)}"
        )
    return tuple(found)


def cost_and_barrier(move: Option) -> str:
    """Such as `3 Energy · Breakthrough v 13`."""
    attempt = move.attempt
    if attempt is None:
        return ""
    if not attempt.barrier:
        return f"{attempt.cost} Energy · flying" if move.flies else f"{attempt.cost} Energy"
    name = "Entering the Core" if attempt.barrier == "core" else "Breakthrough"
    return f"{attempt.cost} Energy · {name} v {attempt.tn}"
