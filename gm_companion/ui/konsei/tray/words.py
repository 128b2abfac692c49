"""An option's cost and odds in words, for the tray and for a token that is dragged."""

from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option
from gm_companion.model.log import signed, signed_terms
from gm_companion.ui.konsei.gear.words import lines
from gm_companion.ui.widgets.choices import percent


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


def cost_and_barrier(move: Option) -> str:
    """Such as `3 Energy · Breakthrough v 13`."""
    attempt = move.attempt
    if attempt is None:
        return ""
    if not attempt.barrier:
        return f"{attempt.cost} Energy"
    name = "Entering the Core" if attempt.barrier == "core" else "Breakthrough"
    return f"{attempt.cost} Energy · {name} v {attempt.tn}"
