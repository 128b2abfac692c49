"""The button for each thing that a unit can do."""

from collections.abc import Hashable

from msgspec.structs import replace

from gm_companion.model.abilities.words import Words
from gm_companion.model.dice.percent import percent
from gm_companion.model.konsei.commands import Move
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import MANEUVERS, Option, meets_only_immunity, whole_odds
from gm_companion.model.konsei.records import Unit
from gm_companion.model.log import signed
from gm_companion.ui.konsei.gear.words import energy_text, lines
from gm_companion.ui.konsei.tray import words
from gm_companion.ui.panels.tray.abilities import badge_of, card_of, limits_in_words
from gm_companion.ui.widgets.choices import Look


def _id_of(option: Option, unit: Unit) -> Hashable:
    """An attack or a move stays the same choice when another unit is picked to make it.

    The rest name their unit, since the Lull offers those of all units at once.
    """
    if isinstance(option.command, Move):
        return option.kind, option.command.zone
    if option.kind in ("attack", "answer"):
        return option.kind, option.name
    return option.kind, option.name, unit.id


def _joined(*words: str) -> str:
    return " · ".join(filter(None, words))


def _led_by(verb: str, look: Look) -> Look:
    return replace(look, title=f"{verb} {look.title}", verb=verb)


def _price(fight: Fight, option: Option) -> str:
    return "" if fight.encounter.phase == "setup" or option.cost is None else f"{option.cost} Energy"


def _short_price(fight: Fight, option: Option) -> str:
    """For a line that it shares with a verb or a badge."""
    return f"{option.cost} En" if _price(fight, option) else "Free"


def _whom(fight: Fight, unit: Unit, option: Option) -> str:
    """Whose it is, where the tray shows several units' at once, and whom it is for."""
    owner = fight.name(unit) if fight.encounter.phase == "lull" else ""
    if option.targets in ((), (unit.id,)):
        return owner
    first, *others = option.targets
    whom = f"{len(option.targets)} units" if others else fight.name(fight.units[first])
    return f"{owner} → {whom}".strip()


def _card(fight: Fight, unit: Unit, option: Option) -> Look:
    """What every maneuver's button has."""
    maneuver = option.maneuver
    law = Words(fight.game).law(maneuver)
    badge = badge_of(fight, unit, maneuver)
    price = _price(fight, option)
    return Look(
        id=_id_of(option, unit),
        title=option.name,
        brief=price if price and not badge else _short_price(fight, option),
        reason=option.obstacle,
        card=card_of(maneuver),
        badge=badge,
        tip=lines(limits_in_words(fight, unit, maneuver), law, maneuver.law, maneuver.scent),
    )


def _reserving(fight: Fight, unit: Unit, option: Option) -> Look:
    held = unit.reserved.count(option.name)
    ready = "one is ready" if held == 1 else f"{held} are ready"
    detail = _joined(_price(fight, option), ready if held else "")
    look = _card(fight, unit, option)
    return _led_by("Reserve", replace(look, detail=detail, brief=_short_price(fight, option)))


def _used(fight: Fight, unit: Unit, option: Option) -> Look:
    look = _card(fight, unit, option)
    if option.begins:
        detail = f"{_price(fight, option)}, then {option.maneuver.cost.later}"
        return _led_by("Begin", replace(look, detail=detail, brief=energy_text(option.cost or 0, option.maneuver)))
    if option.finishes:
        look = replace(look, title=f"Finish {look.title}")  # its verb stays put, since the line below has the cost
    elif option.held:  # it keeps its place, or the buttons after it would move up
        return replace(look, reason="In this stance")
    odds = whole_odds(fight, option)
    if odds is None:
        about = _whom(fight, unit, option) or Words(fight.game).sort_of(option.maneuver).lower()
        return replace(look, detail=_joined(_price(fight, option), about))
    owner = fight.name(unit) if fight.encounter.phase == "lull" else ""
    return replace(
        look,
        detail=_joined(_price(fight, option), words.roll_in_brief(option, odds), owner),
        figure="immune" if meets_only_immunity(fight, option) else percent(odds.at_least_one),
        each=words.odds_in_full(fight, option, odds),
        tip=lines(words.working(fight, option), look.tip),
    )


def _answer(fight: Fight, unit: Unit, option: Option) -> Look:
    look = _card(fight, unit, option)
    price = "Reserved" if option.held else _price(fight, option)
    test = option.maneuver.test
    if option.roll:
        return replace(look, detail=_joined(price, signed(option.roll.modifier)), figure=words.chance(option))
    if test:
        return replace(look, detail=_joined(price, "d100"), figure=words.chance(option))
    return replace(look, detail=_joined(price, "no roll"))


def look_of(fight: Fight, unit: Unit, option: Option) -> Look:
    if option.kind == "answer":
        return _answer(fight, unit, option)
    if option.kind in ("defence", "counter"):
        return _reserving(fight, unit, option)
    if option.kind in MANEUVERS:
        return _used(fight, unit, option)
    id = _id_of(option, unit)
    if option.kind == "move":
        return Look(
            id=id,
            title=f"Fly to {option.name}" if option.flies else f"To {option.name}",
            detail=words.cost_and_roll(option),
            brief=_price(fight, option),
            figure=words.chance(option),
            reason=option.obstacle,
            tip=lines(f"Move: {words.cost_and_barrier(option)}", words.working(fight, option)),
        )
    if option.kind == "leave" and option.finishes:
        return Look(id=id, title=f"Give up {option.name}", detail="Free")
    if option.kind == "leave":
        return _led_by("Leave", Look(id=id, title=option.name, detail="Free"))
    price = _price(fight, option)
    detail = _joined(price, fight.name(unit))
    look = Look(id=id, title=option.name, detail=detail, brief=_short_price(fight, option), reason=option.obstacle)
    return _led_by("Clear", look)
