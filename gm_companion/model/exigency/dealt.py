"""An ability with the damage that one unit deals by it, for the sheet, the tray and print to put into words."""

from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Effect, Formula, Harm, Play
from gm_companion.model.exigency import damage, weapons
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.terms import total


def _befalls_its_user(ability: Ability, harm: Harm) -> bool:
    who = ability.who if harm.who is None or harm.who.pick == "target" else harm.who
    return who.pick == "self"


def _added_up(fight: Fight, play: Play, effect: Effect) -> Effect:
    if not isinstance(effect, Harm) or effect.sure or _befalls_its_user(play.ability, effect):
        return effect
    strike = weapons.as_strike(effect.amount)
    bonus = total(damage.damage_terms(fight, effect, damage.dealing(play, effect)))
    return replace(effect, amount=Formula(strike.dice, strike.sides, bonus) if strike.dice else max(0, bonus))


def as_dealt(fight: Fight, play: Play) -> Ability:
    """Each harm has its user's attribute, rank and bonuses added in, so it is to be read and never played.

    Of its own changes to damage, one that always counts is added in too, and one with a scope stays to be told.
    """
    ability = play.ability
    if ability.lasts:
        return ability
    counted = tuple(each for each in ability.modifiers if each.what == "damage" and not each.only)
    unscoped = replace(play, ability=replace(ability, modifiers=counted))
    effects = tuple(_added_up(fight, unscoped, effect) for effect in ability.effects)
    if effects == ability.effects:
        return ability
    return replace(ability, effects=effects, modifiers=tuple(each for each in ability.modifiers if each not in counted))


def side_effects(fight: Fight, attack: Play) -> tuple[Effect, ...]:
    """Those of a weapon's attack, whose first effect is its own damage."""
    return as_dealt(fight, attack).effects[1:]
