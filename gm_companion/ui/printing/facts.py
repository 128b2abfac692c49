"""Words for what is printed of a unit."""

from collections.abc import Callable, Iterable

from gm_companion.model.abilities.records import Condition
from gm_companion.model.log import explain
from gm_companion.model.terms import Terms


def joined(words: Iterable[object], by: str = " · ") -> str:
    return by.join(str(word) for word in words if word)


def working(terms: Terms) -> str:
    """A number of one term needs no explaining."""
    return explain(terms) if len(terms) > 1 else ""


def condition_text(condition: Condition, modifier_text: Callable[[str, int], str]) -> str:
    rounds = ""
    if condition.ends == "rounds":
        rounds = "1 round" if condition.rounds == 1 else f"{condition.rounds} rounds"
    changes = (modifier_text(each.what, each.amount) for each in condition.modifiers if each.amount)
    details = joined(("secret" if condition.secret else "", rounds, *changes), ", ")
    return f"{condition.name} ({details})" if details else condition.name
