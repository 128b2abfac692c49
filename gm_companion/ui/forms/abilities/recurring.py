"""The parts for the harm that a condition repeats. A trigger that says anything more is shown in full instead."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gm_companion.model.abilities.records import Abilities, Ability, Amount, Condition, Harm, When
from gm_companion.model.abilities.recurring import Recurring, moments, recurring_of, with_recurring
from gm_companion.model.fields import Flag
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.inputs import Amounts
from gm_companion.ui.forms.abilities.part import Lens, Part, never, with_usual
from gm_companion.ui.forms.abilities.starting import starting_points

_HOW_OFTEN: Mapping[When, str] = {
    "lull": "In each Lull",
    "turn-start": "As its {turn} begins",
    "turn-end": "As its {turn} ends",
    "round": "As each round begins",
}


def _as_triggers(recurring: Recurring | None, *, sure: bool) -> Abilities:
    return with_recurring(Condition(), recurring, sure=sure).abilities


def _is_sure(trigger: Ability) -> bool:
    return any(isinstance(effect, Harm) and effect.sure for effect in trigger.effects)


def _as_plain(trigger: Ability) -> Recurring | None:
    recurring = recurring_of(Condition(abilities=(trigger,)))
    return recurring if _as_triggers(recurring, sure=_is_sure(trigger)) == (trigger,) else None


def _plain(condition: Condition) -> Recurring | None:
    return next(filter(None, map(_as_plain, condition.abilities)), None)


def _plain_is_sure(condition: Condition) -> bool:
    return next((_is_sure(each) for each in condition.abilities if _as_plain(each)), False)


def _with_plain(condition: Condition, recurring: Recurring | None, *, sure: bool | None = None) -> Condition:
    new = _as_triggers(recurring, sure=_plain_is_sure(condition) if sure is None else sure)
    triggers = condition.abilities
    place = next((index for index, each in enumerate(triggers) if _as_plain(each)), len(triggers))
    return replace(condition, abilities=(*triggers[:place], *new, *triggers[place + 1 :]))


def _with_others(condition: Condition, triggers: Abilities) -> Condition:
    """One that has become plain is given the name that it goes by anyway, or it would leave its row."""
    named = [replace(each, name=condition.name) if _as_plain(each) else each for each in triggers]
    return replace(condition, abilities=(*_as_triggers(_plain(condition), sure=_plain_is_sure(condition)), *named))


OTHER_TRIGGERS = Lens(lambda condition: _with_plain(condition, None).abilities, _with_others, ())


def _lens(name: str, blank: Any = None) -> Lens:
    def put(condition: Condition, value: Any) -> Condition:
        recurring = _plain(condition)
        return _with_plain(condition, replace(recurring, **{name: value})) if recurring else condition

    return Lens(lambda condition: getattr(_plain(condition), name, None), put, blank)


def recurring_parts(session: Session) -> list[Part]:
    game = session.game
    pools = game.mechanics.vocabulary.pools
    whens = {when: _HOW_OFTEN[when].format(turn=game.turn_word) for when in moments(game).values()}

    def with_amount(condition: Condition, amount: Amount | None) -> Condition:
        if amount is None:
            return _with_plain(condition, None)
        return _with_plain(condition, replace(_plain(condition) or Recurring(amount, next(iter(whens))), amount=amount))

    def has_none_already(condition: Condition) -> bool:
        return not (recurring_of(condition) or condition.amount(starting_points(game.id).recurring_modifier))

    def is_harm(condition: Condition) -> bool:
        recurring = _plain(condition)
        return recurring is not None and not recurring.heals

    def with_sure(condition: Condition, sure: object) -> Condition:
        return _with_plain(condition, _plain(condition), sure=bool(sure))

    pool = _lens("pool", "")
    return [
        Part(
            "harm",
            "Recurring harm",
            Amounts(optional=True),
            "What its bearer takes each round: a number, or dice such as 1d4.",
            lens=Lens(_lens("amount").get, with_amount),
            usual=has_none_already,
            placeholder="none",
            width=84,
        ),
        Part(
            "harm-pool",
            "Of",
            options=lambda condition: with_usual(pools, pool.get(condition)),
            lens=pool,
            applies=lambda condition: len(pools) > 1 and _plain(condition),
        ),
        Part("harm-each", "How often", options=lambda condition: whens, lens=_lens("each"), applies=_plain),
        Part(
            "heals", "Heals instead", Flag(), lens=_lens("heals", blank=False), applies=_plain, usual=never, start=True
        ),
        Part(
            "harm-sure",
            "Lessened",
            help="Whether what protects its bearer counts, such as armour or a save in a game where those lessen harm.",
            options=lambda condition: {False: "As any harm is", True: "By nothing"},
            lens=Lens(_plain_is_sure, with_sure, blank=False),
            applies=is_harm,
        ),
    ]
