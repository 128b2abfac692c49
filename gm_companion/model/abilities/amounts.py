"""What an amount comes to when an ability is played."""

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Amount, Formula, Play
from gm_companion.model.abilities.vocabulary import HARM_DEALT, HARM_TAKEN
from gm_companion.model.dice.calls import Call
from gm_companion.model.log import Throw
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Term, Terms, nonzero, total
from gm_companion.model.wording import Remark, Remarks


def terms_of(scene: Scene, formula: Formula, user: Unit | None) -> Terms:
    """What it adds to its dice."""
    terms = nonzero(Term("bonus", formula.bonus))
    if formula.attribute and user:
        mechanics = scene.game.mechanics
        label = mechanics.vocabulary.attributes.get(formula.attribute, formula.attribute)
        terms += (Term("attribute", mechanics.attribute(scene, user, formula.attribute), label),)
    return terms


def roll(scene: Scene, amount: Amount, play: Play | None, on: Unit | None = None) -> int:
    """`on` is the unit that it befalls, where each has a roll of its own."""
    if isinstance(amount, int):
        return amount
    user = scene.units.get(play.user) if play else None
    terms = terms_of(scene, amount, user)
    if not amount.dice:
        return total(terms)
    what = play.ability.name if play else ""
    call = Call(
        unit=user.id if user else 0,
        purpose="amount",
        what=what,
        count=amount.dice,
        sides=amount.sides,
        modifier=total(terms),
        other=on.id if on else 0,
        about=f"on {scene.name(on)}" if on else "",
    )
    (dice,) = scene.throw(call, main=False)
    result = dice.pips + total(terms)
    scene.say("amount", what=what, throws=(Throw(faces=dice.faces, terms=terms, total=result, typed=dice.typed),))
    return result


def added_by_dealer(scene: Scene, unit: Unit, blow: Occasion) -> Terms:
    """`blow` is the occasion as `unit`, who takes it, sees it. Nobody deals what its own condition does to it."""
    dealer = scene.units.get(blow.other)
    if dealer is None or dealer.id == unit.id or blow.play is None:
        return ()
    own = blow.play.ability.for_one_use
    return passives.bonuses(scene, dealer, HARM_DEALT, replace(blow, other=unit.id, this_once=own))


def in_remarks(weaknesses: Terms) -> Remarks:
    """For the GM's log. Below 0 each is a reduction."""
    return tuple(
        Remark("weakness" if term.value > 0 else "reduction", (abs(term.value),), term.name) for term in weaknesses
    )


def adjusted_harm(scene: Scene, unit: Unit, amount: int, blow: Occasion) -> int:
    """With what its dealer adds, and the unit's weakness or reduction. Harm is never brought below 1 by them."""
    if amount <= 0:
        return 0
    change = total(added_by_dealer(scene, unit, blow)) + passives.bonus(scene, unit, HARM_TAKEN, blow)
    return max(1, amount + change)
