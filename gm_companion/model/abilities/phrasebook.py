"""How one game's terms read in the middle of a sentence. `words/` writes the Law lines with it."""

from collections.abc import Mapping

from msgspec import Struct, field


class Noun(Struct, frozen=True):
    one: str
    irregular: str = ""  # its plural, unless that just adds an s
    short: str = ""  # as it stands before another noun, if not as `one`

    @property
    def many(self) -> str:
        return self.irregular or f"{self.one}s"


class Phrasebook(Struct, frozen=True, kw_only=True):
    """A modifier's phrase is a template, whose slots are:

    - `{amount}` and `{signed}`;
    - `{more}`: `2 more` or `2 less`; `{less}` is the other way round, for a discount;
    - `{suffers}`: `takes 2 Wounds` or, below 0, `heals 2 Wounds`;
    - `{things:attack}`: `attacks`, narrowed by the scope, as in `ranged Kata attacks`;
    - `{kinds:roll}`: the same, but a kind in the scope replaces the noun, as in `Physique saves`;
    - `{s}` and `{are}`, for a verb whose subject is one of those two;
    - `{against:attack}`, or any other preposition: ` against ranged attacks`, or nothing if there is no scope.
    """

    ability: Noun = Noun("ability", "abilities")
    kinds: Mapping[str, Noun] = field(default_factory=dict)  # and occasions, unless they read as their labels do
    modifiers: Mapping[str, str] = field(default_factory=dict)  # one that is not here reads as its label and its sign
    # How a running number goes up and down, with {amount} and {label}, unless it is simply gained and lost.
    adjustments: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    moments: Mapping[str, str] = field(default_factory=dict)  # of the triggers whose usual words do not suit the game
    harm: str = ""  # what harm is counted in, if not in the pool's own name
    critical_hit: str = "critical hit"
    fumble: str = "critical failure"
