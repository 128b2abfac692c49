"""One game's names for things, and amounts in its units."""

from typing import TYPE_CHECKING, Any

from gm_companion.model.abilities.phrasebook import Noun
from gm_companion.model.abilities.records import Amount
from gm_companion.model.abilities.words.grammar import number, spaced, with_article

if TYPE_CHECKING:
    from gm_companion.model.game import Game


class Lexicon:
    """A name that the game does not know is the GM's own, and stays as it was written."""

    def __init__(self, game: "Game[Any]") -> None:
        self.game = game
        self.vocabulary = game.mechanics.vocabulary
        self.phrasebook = self.vocabulary.phrasebook
        self.zone = game.zone_word
        self.turn = game.turn_word
        self.health = next(iter(self.vocabulary.pools.values()))
        self.kind_labels = {**self.vocabulary.kinds, **self.vocabulary.occasions}

    def attribute(self, name: str) -> str:
        return self.vocabulary.attributes.get(name, name)

    def rank(self, name: str) -> str:
        return self.vocabulary.ranks.get(name, name)

    def kind(self, name: str) -> Noun:
        return self.phrasebook.kinds.get(name) or Noun(self.kind_labels.get(name, name).lower())

    def place(self, name: str) -> str:
        """A kind of zone, as in `a Core zone`, or else a name."""
        kind = self.vocabulary.zone_kinds.get(name)
        return with_article(f"{kind} {self.zone}") if kind else name

    def amount(self, amount: Amount) -> str:
        """Such as `2`, `2d6−1` or `1 + Wisdom`."""
        if isinstance(amount, int):
            return number(amount)
        fixed = number(amount.bonus) if amount.bonus else ""
        if amount.dice:
            fixed = f"{amount.dice}d{amount.sides}" + (f"+{fixed}" if amount.bonus > 0 else fixed)
        return spaced(fixed, self.attribute(amount.attribute), by=" + ") or "0"

    def signed(self, amount: Amount) -> str:
        """Such as `−2` or `+Wisdom`."""
        words = self.amount(amount)
        return words if words.startswith("−") else f"+{words}"

    def of_pool(self, amount: Amount, pool: str = "", between: str = "") -> str:
        """Such as `1 Wound` or `2d6 HP`. `between` is a word such as `more`."""
        label = self.vocabulary.pools.get(pool, self.health)
        return spaced(self.amount(amount), between, label.removesuffix("s") if amount == 1 else label)

    def harm(self, amount: Amount, pool: str = "", between: str = "") -> str:
        """Such as `2 Wounds`, `2d6 damage` or `1d4 damage to MP`."""
        if not self.phrasebook.harm:
            return self.of_pool(amount, pool, between)
        label = self.vocabulary.pools.get(pool, self.health)
        return spaced(self.amount(amount), between, self.phrasebook.harm, "" if label == self.health else f"to {label}")
