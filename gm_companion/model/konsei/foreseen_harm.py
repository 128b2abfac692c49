"""The Wounds that one effect would deal, without playing it. The tray's odds and the forecast's choices rest on it."""

from gm_companion.model.abilities import amounts, passives, scopes
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Amount, Harm, Play
from gm_companion.model.abilities.vocabulary import IMMUNE
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.mechanics import wounds_dealt
from gm_companion.model.konsei.records import Unit
from gm_companion.model.terms import total


def _usual(fight: Fight, amount: Amount, user: Unit) -> int:
    if isinstance(amount, int):
        return amount
    return amount.dice * (amount.sides + 1) // 2 + total(amounts.terms_of(fight, amount, user))


def foreseen_wounds(fight: Fight, play: Play, effect: Harm, target: Unit, *, critical: bool) -> int:
    """`critical` is whether the roll is a Critical Hit. Dice count as their mean, rounded down."""
    user = fight.units[play.user]
    if not scopes.holds(fight, effect.only, user, Occasion(other=target.id, play=play, critical=critical)):
        return 0
    is_critical = critical and effect.who is None and effect.on == "success"
    blow = Occasion(other=user.id, play=play, tags=effect.tags, critical=is_critical)
    if not effect.sure and passives.switching_on(fight, target, IMMUNE, blow):
        return 0
    return max(0, wounds_dealt(fight, target, effect, _usual(fight, effect.amount, user), blow))
