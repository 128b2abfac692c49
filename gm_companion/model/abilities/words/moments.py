"""When a trigger goes off, and what must be so for an ability to be played."""

from collections.abc import Mapping

from msgspec import Struct

from gm_companion.model.abilities.phrasebook import Noun
from gm_companion.model.abilities.records import Ability, When
from gm_companion.model.abilities.words import scopes, targets
from gm_companion.model.abilities.words.grammar import possessive, spaced, with_article
from gm_companion.model.abilities.words.lexicon import Lexicon

_ATTACK = Noun("attack")


class Carrier(Struct, frozen=True):
    """The trait, stance, condition or hazard that a trigger comes from."""

    name: str = ""
    is_hazard: bool = False


class _Moment(Struct, frozen=True):
    words: str
    other: str = "the target"  # what the other unit in it is called
    preposition: str = "for"  # before what its scope says of the roll at hand
    noun: Noun | None = None  # for that roll


_MOMENTS: Mapping[When, _Moment] = {
    "hit": _Moment("when {who} hits", preposition="with", noun=_ATTACK),
    "missed": _Moment("when {who} misses", preposition="with", noun=_ATTACK),
    "felled": _Moment("when {who} fells another", "the one felled", "with"),
    "struck": _Moment("when {who} is about to be hit", "the attacker", "by", _ATTACK),
    "defended": _Moment("when {who} stops a hit", "the attacker", "with", Noun("defence")),
    "unscathed": _Moment("when {who} is missed", "the attacker", "by", _ATTACK),
    "wounded": _Moment("when {who} is harmed", "the attacker", "from"),
    "falling": _Moment("when {who} is about to fall", "the attacker", "to"),
    "fallen": _Moment("when {who} falls", "the attacker", "to"),
    "entered": _Moment("when {who} enters {a_zone}"),
    "leaving": _Moment("when {who} leaves {a_zone}"),
    "turn-start": _Moment("at the start of {turn_of}"),
    "turn-end": _Moment("at the end of {turn_of}"),
    "lull": _Moment("in each Lull{for_each}"),
    "round": _Moment("as each round begins{for_each}"),
    "fight": _Moment("as a fight begins{for_each}"),
    "ends": _Moment("when {carrier} ends{for_each}"),
    "defence": _Moment("", "the attacker", "against", _ATTACK),
}
_NO_MOMENT = _Moment("")


def other_in(ability: Ability) -> str:
    """What the other unit in its moment is called."""
    if ability.watch and ability.is_trigger:
        return f"that {targets.side_noun(ability.watch)}"
    return _MOMENTS.get(ability.when, _NO_MOMENT).other


def moment(lexicon: Lexicon, ability: Ability, carrier: Carrier) -> str:
    """Such as `when it hits`. Nothing for what is no trigger."""
    watch, turn = ability.watch, lexicon.turn
    who = targets.anyone(lexicon, watch) if watch else "it"
    is_one_zone = carrier.is_hazard or (watch is not None and watch.reach == "zone")
    template = lexicon.phrasebook.moments.get(ability.when, _MOMENTS.get(ability.when, _NO_MOMENT).words)
    return template.format(
        who=who,
        turn_of=f"the {turn} of {who}" if watch else f"{possessive(who)} {turn}",
        for_each=f", for {targets.everyone(lexicon, watch)}" if watch else "",
        a_zone=f"that {lexicon.zone}" if is_one_zone else with_article(lexicon.zone),
        carrier=carrier.name or "what this comes from",
    )


def opening(lexicon: Lexicon, ability: Ability, carrier: Carrier, other: str) -> str:
    """Its moment and its scope: `when it hits with a ranged attack, if the target is yoma`."""
    found = _MOMENTS.get(ability.when, _NO_MOMENT)
    occasion = scopes.of_occasion(ability.only)
    how = f"{found.preposition} {scopes.one_thing(lexicon, occasion, found.noun)}" if occasion else ""
    when = spaced(moment(lexicon, ability, carrier), how)
    return spaced(
        when, scopes.rounds(ability.only), scopes.provisos(lexicon, ability.only, user="it", other=other), by=", "
    )
