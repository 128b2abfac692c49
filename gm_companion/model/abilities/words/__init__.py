"""An ability in words. Its Law line is written from its data, so the two cannot disagree."""

from typing import TYPE_CHECKING, Any

from gm_companion.model.abilities.records import (
    Ability,
    Amount,
    Clause,
    Condition,
    Counter,
    Effect,
    Effects,
    Modifier,
    Outcome,
    Scope,
    Who,
)
from gm_companion.model.abilities.words import (
    brief,
    conditions,
    effects,
    heading,
    law,
    modifiers,
    moments,
    rolls,
    scopes,
    targets,
)
from gm_companion.model.abilities.words.grammar import capitalised, sentence, spaced
from gm_companion.model.abilities.words.lexicon import Lexicon

if TYPE_CHECKING:
    from gm_companion.model.game import Game


class Words:
    """For one game. It words a half-made or impossible ability too, so that an editor can read back any draft."""

    def __init__(self, game: "Game[Any]") -> None:
        self._lexicon = Lexicon(game)

    # A whole ability

    def law(self, ability: Ability) -> str:
        """All that the data says, in sentences. The ability's own `law` text is not part of it."""
        return spaced(sentence(self.heading(ability)), self.does(ability))

    def in_full(self, ability: Ability) -> str:
        """The Law line, and then whatever the ability's own text adds."""
        return spaced(self.law(ability), ability.law)

    def beside_cost(self, ability: Ability) -> str:
        """The Law line for a sheet, whose unit has the ability and whose own column gives the Energy."""
        return spaced(sentence(heading.short_heading(self._lexicon, ability)), self.does(ability))

    def does(self, ability: Ability) -> str:
        """What it does, without its kind and its cost."""
        return law.does(self._lexicon, ability)

    def brief(self, ability: Ability) -> str:
        """Its gist, for a button or a cell: `2 Wounds · Pierce 2`. Empty if its data does nothing."""
        return brief.gist(self._lexicon, ability)

    def heading(self, ability: Ability) -> str:
        """Such as `Kata, 4 Energy, once a round`."""
        return heading.heading(self._lexicon, ability)

    def sort_of(self, ability: Ability) -> str:
        """Such as `Kata` or `Stance`."""
        return heading.sort_of(self._lexicon, ability)

    def cost(self, ability: Ability) -> str:
        return heading.cost(self._lexicon, ability)

    def needs(self, ability: Ability) -> str:
        return heading.needs(self._lexicon, ability)

    def moment(self, ability: Ability) -> str:
        """Such as `when it hits`."""
        return moments.moment(self._lexicon, ability, moments.Carrier("it"))

    def outcome(self, ability: Ability, outcome: Outcome) -> str:
        """How this ability's test comes out that way."""
        return rolls.outcome(self._lexicon, ability, outcome)

    def carried(self, trigger: Ability) -> str:
        """A trigger that comes with a stance, a trait or a condition."""
        return " ".join(law.triggers_of(self._lexicon, Condition(abilities=(trigger,))))

    # Its parts

    def period(self, period: str) -> str:
        return heading.period(self._lexicon, period)

    def who(self, who: Who, *, single: bool = False) -> str:
        """With `single`, any one of them."""
        if single:
            return targets.anyone(self._lexicon, who)
        return targets.picked(self._lexicon, who, user="itself" if who.pick == "self" else "it", target="the target")

    def scope(self, scope: Scope) -> str:
        occasion = scopes.of_occasion(scope)
        return spaced(
            f"for {scopes.rolls(self._lexicon, occasion)}" if occasion else "",
            scopes.rounds(scope),
            scopes.provisos(self._lexicon, scope, user="it", other="the other"),
        )

    def clause(self, clause: Clause) -> str:
        return self.scope((clause,))

    def modifier(self, modifier: Modifier) -> str:
        return capitalised(modifiers.phrase(self._lexicon, modifier))

    def amount(self, amount: Amount, *, with_sign: bool = False) -> str:
        return self._lexicon.signed(amount) if with_sign else self._lexicon.amount(amount)

    def effect(self, effect: Effect) -> str:
        """Such as `the target takes 1 Wound`."""
        return effects.told(self._lexicon, (effect,), effects.Voice())

    def effects(
        self, all_of_them: Effects, *, user: str = "the roller", target: str = "the target", zone: str = ""
    ) -> str:
        """In sentences, for those that belong to no ability, as a table row's do."""
        told = effects.told(self._lexicon, all_of_them, effects.Voice(user=user, target=target, zones=zone))
        return spaced(sentence(told), *law.glosses_of(self._lexicon, all_of_them))

    # Conditions and counters

    def condition(self, condition: Condition, *, terrain: bool = False) -> str:
        """What it does while it lasts, with no full stop at the end. With `terrain`, as a hazard."""
        changes = "; ".join(modifiers.phrases(self._lexicon, condition.modifiers))
        return spaced(sentence(changes), *law.triggers_of(self._lexicon, condition, is_hazard=terrain)).removesuffix(
            "."
        )

    def condition_in_full(self, condition: Condition, *, terrain: bool = False) -> str:
        """Its Law line, and then whatever its own text adds."""
        return spaced(sentence(self.condition(condition, terrain=terrain)), condition.law)

    def duration(self, condition: Condition, anchor: str = "bearer") -> str:
        return conditions.duration(self._lexicon, condition, "the user" if anchor == "user" else "it")

    def counter(self, counter: Counter) -> str:
        """Such as `Sorcery slots: 2, refilled on a Rest`."""
        return heading.counter(self._lexicon, counter)

    def refill(self, counter: Counter) -> str:
        """Such as `refilled on a Rest`, or nothing."""
        return heading.refill(self._lexicon, counter)
