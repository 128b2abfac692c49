"""Scopes in words: what must be so of a unit, of the fight, or of the roll at hand."""

from collections.abc import Iterable, Sequence

from gm_companion.model.abilities.phrasebook import Noun
from gm_companion.model.abilities.records import UNIT_FACTS, Clause, Scope
from gm_companion.model.abilities.words.grammar import listed, number, spaced, with_article
from gm_companion.model.abilities.words.lexicon import Lexicon

_ADJECTIVE_ORDER = ("critical", "tag", "attribute", "skill")
_TAGS_THAT_NEED_A_NOUN = frozenset(("melee", "ranged"))
_PLAIN_FACTS = {  # as each is said, and as it is denied
    "holds-zone": ("stands where its side holds the {zone}", "stands where its side does not hold the {zone}"),
    "hurt": ("is down to half its {health}", "has over half its {health}"),
    "hidden": ("is hidden", "is not hidden"),
    "acted": ("has acted this round", "has yet to act this round"),
    "accompanied": ("has an ally in its {zone}", "has no ally in its {zone}"),
    "same-zone": ("is in the same {zone}", "is in another {zone}"),
    "source": ("gave this condition", "did not give this condition"),
}
UNNAMED = "…"
"""Stands for a name that the GM has yet to give, while the editor reads back a draft."""


def of_occasion(scope: Scope) -> list[Clause]:
    return [clause for clause in scope if clause.fact not in UNIT_FACTS and clause.fact != "round"]


def of_unit(scope: Scope, whose: str) -> list[Clause]:
    return [clause for clause in scope if clause.fact in UNIT_FACTS and clause.of == whose]


def _names(names: Iterable[str], last: str = "or") -> str:
    return listed(names, last) or UNNAMED


def predicate(lexicon: Lexicon, clause: Clause) -> str:
    """What is said of a unit, such as `is a Minion or a Mob`."""
    if plain := _PLAIN_FACTS.get(clause.fact):
        so, not_so = plain
        return (not_so if clause.negated else so).format(zone=lexicon.zone, health=lexicon.health)
    names, least = _names(clause.names), number(clause.number)
    match clause.fact:
        case "rank":
            ranks = _names(with_article(lexicon.rank(name)) for name in clause.names)
            so, not_so = f"is {ranks}", f"is not {ranks}"
        case "bears":
            so, not_so = f"has {names}", f"does not have {names}"
        case "stands-in":
            places = _names(map(lexicon.place, clause.names))
            so, not_so = f"stands in {places}", f"does not stand in {places}"
        case "left":
            left = lexicon.of_pool(clause.number)
            so, not_so = f"has at most {left} left", f"has over {left} left"
        case "has" if clause.number == 1:
            so, not_so = f"has any {names}", f"has no {names}"
        case "has":
            so, not_so = f"has at least {least} {names}", f"has under {least} {names}"
        case _:
            so, not_so = f"is {names}", f"is not {names}"
    return not_so if clause.negated else so


def predicates(lexicon: Lexicon, clauses: Iterable[Clause]) -> str:
    return " and ".join(predicate(lexicon, clause) for clause in clauses)


def rounds(scope: Scope) -> str:
    """Such as `from round 3`."""
    clauses = [clause for clause in scope if clause.fact == "round"]
    return " and ".join(f"{'before' if each.negated else 'from'} round {number(each.number)}" for each in clauses)


def provisos(lexicon: Lexicon, scope: Scope, *, user: str, other: str) -> str:
    """Such as `if it has Wings and the target is yoma`. It leaves out what `things` and `rounds` say."""
    said = [
        f"{subject} {predicates(lexicon, clauses)}"
        for subject, clauses in ((user, of_unit(scope, "self")), (other, of_unit(scope, "other")))
        if clauses
    ]
    return f"if {' and '.join(said)}" if said else ""


def others(lexicon: Lexicon, clauses: Sequence[Clause]) -> str:
    """Those whom the clauses describe: `yoma`, `Minions and Mobs` or `anyone who has Burning`."""
    first = clauses[0]
    if len(clauses) == 1 and not first.negated and first.fact == "is":
        return _names(first.names, "and")
    if len(clauses) == 1 and not first.negated and first.fact == "rank":
        return _names((f"{lexicon.rank(name)}s" for name in first.names), "and")
    if len(clauses) == 1 and first.fact == "source":
        return "anyone but whoever gave it" if first.negated else "whoever gave it"
    return f"anyone who {predicates(lexicon, clauses)}"


def _adjective(lexicon: Lexicon, clause: Clause, last: str) -> str:
    match clause.fact:
        case "critical":
            return "critical"
        case "attribute":
            return _names(map(lexicon.attribute, clause.names), last)
        case "kind":
            return _names((noun.short or noun.one for noun in map(lexicon.kind, clause.names)), last)
    return _names(clause.names, last)


def _exception(lexicon: Lexicon, clause: Clause, *, single: bool) -> str:
    if clause.fact in ("skill", "attribute"):
        return f"{'does' if single else 'do'} not use {_adjective(lexicon, clause, 'or')}"
    words = _adjective(lexicon, clause, "or")
    if clause.fact == "kind":
        words = _names(with_article(each.one) if single else each.many for each in map(lexicon.kind, clause.names))
    return f"{'is' if single else 'are'} not {words}"


def _kind_clauses(lexicon: Lexicon, clauses: Iterable[Clause]) -> list[Clause]:
    """In the vocabulary's order, which reads well: `Kata attacks`, `defence reservations`."""
    places = {name: place for place, name in enumerate(lexicon.kind_labels)}
    kinds = [clause for clause in clauses if clause.fact == "kind"]
    return sorted(kinds, key=lambda clause: min((places.get(name, -1) for name in clause.names), default=-1))


def things(
    lexicon: Lexicon, clauses: Sequence[Clause], noun: Noun | None, *, any_kind: bool = False, single: bool = False
) -> str:
    """The rolls or blows that the clauses describe, such as `ranged Kata attacks`.

    With `any_kind`, a kind that they name replaces the noun. With no noun a tag can stand alone, as `fire` does.
    """
    last = "or" if single else "and"
    wanted = [clause for clause in clauses if not clause.negated]
    words = [_adjective(lexicon, each, last) for fact in _ADJECTIVE_ORDER for each in wanted if each.fact == fact]
    kinds = _kind_clauses(lexicon, wanted)
    heads = [noun] if noun else []
    if kinds and kinds[-1].names:
        named = [lexicon.kind(name) for name in kinds[-1].names]
        if any_kind or not noun or noun in named:
            heads = named
            kinds.pop()
    if not heads and not _stands_alone(clauses):
        heads = [Noun("hit")]
    words += [_adjective(lexicon, clause, last) for clause in kinds]
    words.append(listed((head.one if single else head.many for head in heads), last))
    exceptions = " and ".join(_exception(lexicon, clause, single=single) for clause in clauses if clause.negated)
    return spaced(*words, f"that {exceptions}" if exceptions else "")


def _stands_alone(clauses: Sequence[Clause]) -> bool:
    if len(clauses) != 1 or clauses[0].fact != "tag" or clauses[0].negated:
        return False
    return _TAGS_THAT_NEED_A_NOUN.isdisjoint(clauses[0].names)


def rolls(lexicon: Lexicon, clauses: Sequence[Clause]) -> str:
    """Such as `Stealth rolls` or `saves`, where nothing says what sort of roll is meant."""
    return things(lexicon, clauses, Noun("roll"), any_kind=True)


def one_thing(lexicon: Lexicon, clauses: Sequence[Clause], noun: Noun | None) -> str:
    """Such as `a ranged attack`, or `fire`."""
    words = things(lexicon, clauses, noun, any_kind=True, single=True)
    return words if noun is None and _stands_alone(clauses) else with_article(words)
