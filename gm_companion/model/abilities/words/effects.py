"""Effects in words, each with whoever does it or suffers it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from gm_companion.model.abilities import records
from gm_companion.model.abilities.records import ANCHORED, Effect, Who
from gm_companion.model.abilities.words import conditions, scopes, targets
from gm_companion.model.abilities.words.grammar import aside, capitalised, listed, possessive, spaced
from gm_companion.model.abilities.words.lexicon import Lexicon

ON_A_UNIT = (
    records.Harm,
    records.Heal,
    records.Give,
    records.Lift,
    records.Adjust,
    records.Move,
    records.Tally,
    records.LoseTurn,
    records.Conceal,
    records.Flee,
)
"""The effects that are told as something that a unit does or undergoes."""
EACH_TARGET = "each target"


class Voice(Struct, frozen=True, kw_only=True):
    """What those concerned are called in this part of the line."""

    user: str = "the user"
    target: str = "the target"
    zones: str = ""  # those that the GM has picked, if the ability is aimed at zones
    carrier: str = ""  # the condition or stance that the ability comes from
    introduction: str = ""  # for the target at its first mention, such as `one ally in its zone`
    has_harmed: bool = False  # a Harm here comes on top of an earlier one


def is_on_target(effect: Effect) -> bool:
    return effect.who is None or effect.who.pick == "target"


def _whom(lexicon: Lexicon, who: Who | None, voice: Voice) -> str:
    return targets.picked(lexicon, who, user=voice.user, target=voice.target) if who else voice.target


def _adjust(lexicon: Lexicon, effect: records.Adjust) -> str:
    label = lexicon.vocabulary.adjustable.get(effect.what, effect.what)
    up, down = lexicon.phrasebook.adjustments.get(effect.what, ("gains {amount} {label}", "loses {amount} {label}"))
    if isinstance(effect.amount, int) and effect.amount < 0:
        return down.format(amount=-effect.amount, label=label)
    return up.format(amount=lexicon.amount(effect.amount), label=label)


def _tally(lexicon: Lexicon, effect: records.Tally) -> str:
    """A counter's name is the GM's and may be a plural, so no number stands right before it."""
    name = effect.counter or scopes.UNNAMED
    if isinstance(effect.amount, int) and effect.amount < 0:
        return f"loses {-effect.amount} of its {name}"
    return f"adds {lexicon.amount(effect.amount)} to its {name}"


def _harm(lexicon: Lexicon, effect: records.Harm, voice: Voice) -> str:
    more = "more" if voice.has_harmed and is_on_target(effect) else ""
    harm = lexicon.harm(effect.amount, effect.pool, more)
    critical = ""
    if effect.critical is not None:
        figure = "no more" if effect.critical == effect.amount else effect.critical
        critical = f"{figure} on a {lexicon.phrasebook.critical_hit}"
    return spaced(
        f"takes a share of {harm}" if effect.shared else f"takes {harm}",
        f"from {listed(effect.tags)}" if effect.tags else "",
        aside(critical, "nothing lessens it" if effect.sure else "", by="; "),
    )


def _give(lexicon: Lexicon, effect: records.Give, voice: Voice) -> str:
    condition = effect.condition
    user = "the user" if voice.user == "it" and not _is_on_user(effect, voice) else voice.user
    anchor = user if effect.anchor == "user" else "it"
    is_aimed_at_user = effect.anchor == "user" and condition.ends not in ANCHORED
    return spaced(
        f"gains {conditions.described(lexicon, condition)}",
        f"from {user}" if is_aimed_at_user and user != "it" else "",
        "on its weapon" if effect.on_weapon else "",
        conditions.duration(lexicon, condition, anchor),
    )


def _is_on_user(effect: Effect, voice: Voice) -> bool:
    return voice.target == voice.user if is_on_target(effect) else effect.who == records.SELF


def _destination(lexicon: Lexicon, effect: records.Move, voice: Voice) -> str:
    zone = lexicon.zone
    return {
        "touching": f"a touching {zone}",
        "any": f"any {zone}",
        "user": f"{possessive('the user' if voice.user == 'it' else voice.user)} {zone}",
        "target": f"{possessive('the target' if voice.target == 'it' else voice.target)} {zone}",
        "home": f"its side's starting {zone}",
        "named": lexicon.place(effect.zone) or scopes.UNNAMED,
    }[effect.to]


def _lifted(effect: records.Lift, voice: Voice) -> str:
    return effect.name or voice.carrier or "the condition that this comes from"


def _predicates(lexicon: Lexicon, effects: Sequence[Effect], voice: Voice) -> str:
    """Of one subject. A cure for several things says its verb once."""
    lifted = [_lifted(effect, voice) for effect in effects if isinstance(effect, records.Lift)]
    if len(lifted) == len(effects):
        return f"is rid of {listed(lifted)}"
    return listed(_predicate(lexicon, effect, voice) for effect in effects)


def _predicate(lexicon: Lexicon, effect: Effect, voice: Voice) -> str:
    """For an effect on a unit."""
    match effect:
        case records.Harm():
            return _harm(lexicon, effect, voice)
        case records.Heal():
            return f"heals {lexicon.of_pool(effect.amount, effect.pool)}"
        case records.Give():
            return _give(lexicon, effect, voice)
        case records.Lift():
            return f"is rid of {_lifted(effect, voice)}"
        case records.Adjust():
            return _adjust(lexicon, effect)
        case records.Tally():
            return _tally(lexicon, effect)
        case records.Move():
            return f"moves to {_destination(lexicon, effect, voice)}"
        case records.Conceal():
            return "becomes hidden" if effect.hidden else "is revealed"
    return "loses a round" if isinstance(effect, records.LoseTurn) else "flees the fight"


def _where(lexicon: Lexicon, who: Who | None, voice: Voice) -> str:
    """For an effect on a place."""
    if who is None and voice.zones:
        return voice.zones
    if who and who.pick not in ("self", "target"):
        return targets.zones(lexicon, who, user=voice.user, target=voice.target)
    return f"{possessive(_whom(lexicon, who, voice))} {lexicon.zone}"


def _side(side: str, voice: Voice) -> str:
    return f"{possessive(voice.user)} side" if side == "allies" else "the enemy side"


def _summoned_with(field: str, value: str) -> str:
    """Such as `Veteran`, `hidden` or `Wounds 2`."""
    if (field, value) == ("hidden", "yes"):
        return field
    return capitalised(value if field == "rank" else f"{field} {value}")


def _summon(lexicon: Lexicon, effect: records.Summon, voice: Voice) -> str:
    name = effect.name or effect.entry or scopes.UNNAMED
    like = f"as {effect.entry}" if effect.entry not in ("", name) else ""
    details = aside(like, *(_summoned_with(key, value) for key, value in effect.values.items()))
    where = _where(lexicon, effect.who, voice)
    if effect.zone:
        where = f"{lexicon.place(effect.zone)} (or else {where})"
    copies = "" if effect.copies == 1 else f"{lexicon.amount(effect.copies)} ×"
    return spaced(f"{_side(effect.side, voice)} is joined by", copies, name, details, f"in {where}")


def _follow_up(lexicon: Lexicon, effect: records.FollowUp, voice: Voice) -> str:
    whom = _whom(lexicon, effect.who, voice)
    if effect.by_it:
        return f"{whom} may make one free attack on an enemy of its own"
    weapon = "with the weapon of whoever it attacks"
    if is_on_target(effect):
        weapon = f"with {possessive(whom)} weapon"
    return spaced(
        f"{voice.user} may make one {'free attack' if effect.free else 'attack'} on {whom}",
        weapon if effect.borrowed else "",
    )


def _statement(lexicon: Lexicon, effect: Effect, voice: Voice) -> str:
    """For any other effect."""
    match effect:
        case records.Swing():
            change = f"{'rises' if effect.amount >= 0 else 'falls'} by {abs(effect.amount)}"
            return f"Domination in {_where(lexicon, effect.who, voice)} {change} for {_side(effect.side, voice)}"
        case records.Summon():
            return _summon(lexicon, effect, voice)
        case records.Hazard():
            hazard = conditions.described(lexicon, effect.condition)
            lasts = conditions.duration(lexicon, effect.condition)
            return f"{_where(lexicon, effect.who, voice)} gains the hazard {hazard} {lasts}"
        case records.FollowUp():
            return _follow_up(lexicon, effect, voice)
        case records.Avoid():
            return f"{voice.user} takes the hit instead" if effect.instead else "the hit is avoided"
    assert isinstance(effect, records.Remind)
    return reminder(effect.text)


def reminder(text: str) -> str:
    words = " ".join(text.split()).removesuffix(".")
    return f"the GM is reminded: “{words}”" if words else "the GM is reminded"


def _proviso(lexicon: Lexicon, effect: Effect, voice: Voice) -> str:
    other = voice.target if is_on_target(effect) and voice.target != EACH_TARGET else "that unit"
    occasion = scopes.of_occasion(effect.only)
    about_units = scopes.provisos(lexicon, effect.only, user=voice.user, other=other)
    about_roll = f"this is {scopes.one_thing(lexicon, occasion, None)}" if occasion else ""
    if about_roll:
        about_roll = f"and {about_roll}" if about_units else f"if {about_roll}"
    return spaced(about_units, about_roll, scopes.rounds(effect.only))


def _statements(lexicon: Lexicon, effects: Sequence[Effect], voice: Voice) -> Iterator[str]:
    """Effects that follow one another share their subject, unless the GM picks it afresh for each."""

    def subject(numbered: tuple[int, Effect]) -> object:
        place, effect = numbered
        is_picked = effect.who is not None and effect.who.pick in ("one", "several", "second")
        if not isinstance(effect, ON_A_UNIT) or effect.only or is_picked:
            return place
        return _whom(lexicon, effect.who, voice)

    for _, numbered in groupby(enumerate(effects), subject):
        places, group = zip(*numbered, strict=True)
        first = group[0]
        if isinstance(first, ON_A_UNIT):
            whom = (voice.introduction if places[0] == 0 else "") or _whom(lexicon, first.who, voice)
            words = f"{whom} {_predicates(lexicon, group, voice)}"
        else:
            words = _statement(lexicon, first, voice)
        yield spaced(words, _proviso(lexicon, first, voice))


def told(lexicon: Lexicon, effects: Sequence[Effect], voice: Voice) -> str:
    """Such as `the target takes 1 Wound and loses a round; the user gains 1 Energy`."""
    return "; ".join(_statements(lexicon, effects, voice))
