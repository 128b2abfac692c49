"""An ability in a few words, for a button or a cell. It gives the gist, and leaves the rest to the Law line."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.model.abilities import records
from gm_companion.model.abilities.records import Ability, Amount, Effect
from gm_companion.model.abilities.words import modifiers, moments
from gm_companion.model.abilities.words.grammar import capitalised, spaced
from gm_companion.model.abilities.words.lexicon import Lexicon
from gm_companion.model.names import brief

LONGEST = 48
"""In characters."""


def _change(lexicon: Lexicon, what: str, amount: Amount) -> str:
    return f"{what} {lexicon.signed(amount)}"


def _effect(lexicon: Lexicon, effect: Effect) -> str:
    match effect:
        case records.Harm():
            words = lexicon.harm(effect.amount, effect.pool)
            return f"takes {words}" if effect.who == records.SELF else words
        case records.Heal():
            return f"heals {lexicon.of_pool(effect.amount, effect.pool)}"
        case records.Give() | records.Hazard():
            return effect.condition.name
        case records.Lift():
            return f"ends {effect.name or 'it'}"
        case records.Adjust():
            return _change(lexicon, lexicon.vocabulary.adjustable.get(effect.what, effect.what), effect.amount)
        case records.Tally():
            return _change(lexicon, effect.counter, effect.amount)
        case records.Conceal():
            return "hides" if effect.hidden else "reveals"
    return _other_effect(lexicon, effect)


def _other_effect(lexicon: Lexicon, effect: Effect) -> str:
    match effect:
        case records.Swing():
            return _change(lexicon, "Domination" if effect.side == "allies" else "enemy Domination", effect.amount)
        case records.Summon():
            copies = "" if effect.copies == 1 else f"{lexicon.amount(effect.copies)} ×"
            return spaced("summons", copies, effect.name or effect.entry)
        case records.FollowUp():
            return "a free attack" if effect.free or effect.by_it else "an attack"
        case records.Avoid():
            return "takes the hit instead" if effect.instead else "avoids the hit"
        case records.Move():
            return "a move"
        case records.LoseTurn():
            return "a round lost"
        case records.Flee():
            return "flees"
    return "a reminder"


def _effect_of(lexicon: Lexicon, ability: Ability, effect: Effect) -> str:
    """Beside what befalls the target, "takes 2 damage" would not say who does."""
    if ability.when == "used" and isinstance(effect, records.Harm) and effect.who == records.SELF:
        return f"costs {lexicon.of_pool(effect.amount, effect.pool)}"
    return _effect(lexicon, effect)


def _spread(lexicon: Lexicon, ability: Ability) -> str:
    who = ability.who
    if who.pick == "zones":
        return f"{who.count} {lexicon.zone}s" if who.count > 1 else f"one {lexicon.zone}"
    if who.pick == "several":
        return f"{who.count} targets" if who.count > 1 else ""
    return "all in reach" if who.pick == "all" else ""


def _pieces(lexicon: Lexicon, ability: Ability) -> Iterator[str]:
    """What follows only from a rare outcome is left out, unless there is nothing else."""
    usual = [each for each in ability.effects if each.on in ("success", "always") and not each.only]
    told = [_effect_of(lexicon, ability, effect) for effect in usual or ability.effects]
    test = ability.test
    if told and ability.is_attack and test and test.rolls > 1:
        told[0] = f"{test.rolls} × {told[0]}"
    if ability.when == "defence" and test and test.kind == "check":
        told.insert(0, "stops a hit")
    changes = modifiers.phrases(lexicon, ability.modifiers, this_use=not ability.lasts)
    yield from (*changes, *told) if ability.lasts else (*told, _spread(lexicon, ability), *changes)
    for trigger in ability.abilities:
        yield _with_moment(lexicon, trigger)


def _with_moment(lexicon: Lexicon, trigger: Ability) -> str:
    first = next(filter(None, _pieces(lexicon, trigger)), "a reminder")
    watched = trigger.watch and replace(trigger.watch, reach="far", only=())
    return spaced(
        first, moments.moment(lexicon, replace(trigger, watch=watched), moments.Carrier("it")).replace(" anywhere", "")
    )


def gist(lexicon: Lexicon, ability: Ability) -> str:
    """Such as `2 Wounds · Pierce 2`. An ellipsis stands for what there is no room for."""
    pieces = [_with_moment(lexicon, ability)] if ability.is_trigger else list(filter(None, _pieces(lexicon, ability)))
    kept = pieces[:1]
    for piece in pieces[1:]:
        if len(" · ".join((*kept, piece, "…"))) > LONGEST:
            kept.append("…")
            break
        kept.append(piece)
    return capitalised(brief(" · ".join(kept), LONGEST))
