"""Whom and where something reaches, in words. Each phrase is singular, so that one form of a verb suits them all."""

from gm_companion.model.abilities.records import UNIT_FACTS, Clause, Who
from gm_companion.model.abilities.words import scopes
from gm_companion.model.abilities.words.grammar import aside, listed, possessive, spaced, with_article
from gm_companion.model.abilities.words.lexicon import Lexicon

_SIDES = {"enemies": ("enemy", "enemies"), "allies": ("ally", "allies"), "any": ("unit", "units")}
_SIDE_ADJECTIVES = {"enemies": "enemy", "allies": "allied", "any": ""}


def side_noun(who: Who) -> str:
    return _SIDES[who.side][0]


def _in_noun(who: Who) -> Clause | None:
    """The clause that becomes part of the noun, as in `enemy Minion` or `undead ally`."""
    first = next(iter(who.only), None)
    return first if first and first.fact in ("rank", "is") and first.names and not first.negated else None


def _nouns(lexicon: Lexicon, who: Who) -> tuple[str, str]:
    one, many = _SIDES[who.side]
    clause = _in_noun(who)
    if clause and clause.fact == "is":
        one, many = (f"{listed(clause.names, 'or')} {noun}" for noun in (one, many))
    elif clause:
        ranks = [lexicon.rank(name) for name in clause.names]
        one = spaced(_SIDE_ADJECTIVES[who.side], listed(ranks, "or"))
        many = spaced(_SIDE_ADJECTIVES[who.side], listed((f"{rank}s" for rank in ranks), "or"))
    return (f"other {one}", f"other {many}") if who.not_self and who.side != "enemies" else (one, many)


def reach(lexicon: Lexicon, who: Who, centre: str) -> str:
    """`centre` is the unit from which it is measured. The user need not be named where it is just `it`."""
    zone, whose = lexicon.zone, possessive(centre)
    of_centre = "" if centre == "it" else f"of {centre}"
    return {
        "zone": f"in {whose} {zone}",
        "melee": spaced("in melee reach", of_centre),
        "near": f"in or next to {whose} {zone}",
        "two": spaced(f"within two {zone}s", of_centre),
        "far": "anywhere",
    }[who.reach]


def _narrowing(lexicon: Lexicon, who: Who) -> str:
    """Only facts about a unit, and the round, can narrow units down. Any other is still read back."""
    clauses = who.only[1:] if _in_noun(who) else who.only
    about = scopes.predicates(lexicon, (clause for clause in clauses if clause.fact in UNIT_FACTS))
    occasion = scopes.of_occasion(who.only)
    rest = aside(scopes.rounds(who.only), f"for {scopes.rolls(lexicon, occasion)}" if occasion else "")
    return spaced(f"that {about}" if about else "", rest)


def picked(lexicon: Lexicon, who: Who, *, user: str, target: str) -> str:
    """Such as `one enemy in melee reach`. `user` and `target` are what those two are called here."""
    if who.pick in ("self", "target"):
        return user if who.pick == "self" else target
    one, many = _nouns(lexicon, who)
    where = reach(lexicon, who, target if who.around == "target" else user)
    narrowing = _narrowing(lexicon, who)
    if who.pick == "zones":
        return spaced(f"each {one}", narrowing, f"in {picked_zones(lexicon, who, user=user, target=target)}")
    if who.pick == "all":
        return spaced(f"every {one}" if who.reach == "far" else f"each {one} {where}", narrowing)
    if who.pick == "second":
        return spaced(f"a second {one}", where, narrowing, f"(or else {target})")
    if who.pick == "several" and who.count > 1:
        return spaced(f"each of up to {who.count} {many}", where, narrowing)
    return spaced(f"one {one}", where, narrowing)


def picked_zones(lexicon: Lexicon, who: Who, *, user: str, target: str) -> str:
    """Such as `one zone up to 2 away`."""
    centre = target if who.around == "target" else user
    where = reach(lexicon, who, centre)
    if who.reach in ("near", "two"):
        where = spaced(f"up to {1 if who.reach == 'near' else 2} away", "" if centre == "it" else f"from {centre}")
    elif who.reach == "zone":
        where = f"({possessive(centre)} own)"
    return spaced(f"one {lexicon.zone}" if who.count == 1 else f"up to {who.count} {lexicon.zone}s", where)


def anyone(lexicon: Lexicon, who: Who) -> str:
    """For a trigger that watches others: `an ally in its zone`."""
    one, _ = _nouns(lexicon, who)
    noun = one.replace("other", "another", 1) if one.startswith("other") else with_article(one)
    return spaced(noun, reach(lexicon, who, "it"), _narrowing(lexicon, who))


def everyone(lexicon: Lexicon, who: Who) -> str:
    """For an aura, which is always round its bearer. It avoids `for each`, which reads as a multiple."""
    one, many = _nouns(lexicon, who)
    where = "" if who.reach == "far" else reach(lexicon, who, "it")
    narrowing = _narrowing(lexicon, who)
    return spaced(f"any {one}" if narrowing else f"all {many}", where, narrowing)


def zones(lexicon: Lexicon, who: Who, *, user: str, target: str) -> str:
    """All those in reach, for an effect on a place."""
    centre = target if who.around == "target" else user
    zone, whose = lexicon.zone, possessive(centre)
    if who.reach == "zone":
        return f"{whose} {zone}"
    return f"every {zone}" if who.reach == "far" else f"each {zone} {reach(lexicon, who, centre)}"
