"""A number is a list of terms. Each knows its source and whether it is secret, so the number can explain itself."""

from typing import Literal

from gm_companion.model.abilities.records import Condition
from gm_companion.model.saved import MaybeSecret

Source = Literal[
    # In any game.
    "condition",
    "gear",
    "attribute",
    "armour",
    "situation",
    "modifier",
    "set",
    "cap",
    "floor",
    "written",
    # Konsei Reiyotan.
    "skill",
    "maneuver",
    "careful",
    "weapon-ground",
    "opponent",
    "base",
    "unit-rank",
    "unarmoured",
    "shield",
    "borne-armour",
    "pierce",
    "direct",
    "incorporeal",
    "ground",
    "swing",
    # Exigency.
    "multiplied",
    "multiplied-rank",
    "rank",
    "save",
    "critical",
    "difficulty",
    "hopeless",
    "damage",
    "bonus",
    "psi-defence",
    "injured",
    "half",
    "twice",
    "best-of-body",
    "best-of-mind",
]
LIMITS: tuple[Source, ...] = ("cap", "floor")
"""Terms that follow from those before them."""


class Term(MaybeSecret, frozen=True, gc=False):
    """`wording.label` puts it into words."""

    source: Source
    value: int
    name: str = ""  # which condition, attribute, skill and so on
    of: str = ""  # a skill's stage, or the kind of ground that suits a weapon
    number: int = 0  # the limit, or what the value is worked out from


Terms = tuple[Term, ...]


def total(terms: Terms) -> int:
    amount = 0  # a loop is quicker than `sum` on so few, and a forecast adds millions
    for term in terms:
        amount += term.value
    return amount


def nonzero(*terms: Term) -> Terms:
    return tuple([term for term in terms if term.value])


def at_most(terms: Terms, most: int) -> Terms:
    excess = total(terms) - most
    return (*terms, Term("cap", -excess, number=most)) if excess > 0 else terms


def at_least(terms: Terms, least: int) -> Terms:
    shortfall = least - total(terms)
    return (*terms, Term("floor", shortfall, number=least)) if shortfall > 0 else terms


def situation(mod: int) -> Terms:
    return (Term("situation", mod),) if mod else ()


def of_condition(condition: Condition, value: int) -> Term:
    return Term("condition", value, condition.name, secret=condition.secret)
