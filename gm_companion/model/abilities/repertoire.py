"""All that one sheet gives its unit: abilities, traits that are always on, counters and tags."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Condition, Counter, Play
from gm_companion.model.names import fold
from gm_companion.model.records import Gear, Unit


class Known(Struct, frozen=True):
    """An ability as one unit has it."""

    ability: Ability  # under a name that is distinct among that unit's
    gear: Gear | None = None  # None for one that everybody has, or that comes from a condition
    learned: bool = True  # False while the unit lacks the stage or the level that it needs
    carrier: Condition | None = None  # the condition, hazard, stance or trait that it comes from

    @property
    def name(self) -> str:
        return self.ability.name

    def played_by(self, unit: Unit, targets: tuple[int, ...] = (), kinds: tuple[str, ...] = ()) -> Play:
        return Play(
            self.ability,
            user=unit.id,
            side=unit.side,
            targets=targets,
            gear=self.gear.name if self.gear else "",
            family=self.gear.family_name if self.gear else "",
            carrier=self.carrier.name if self.carrier else "",
            kinds=kinds,
        )


def named(ability: Ability, name: str) -> Ability:
    return ability if ability.name == name else replace(ability, name=name)


class Repertoire:
    def __init__(self, known: Iterable[Known], counters: Iterable[Counter], tags: Iterable[str]) -> None:
        """Of two counters with one name, the later counts."""
        self.known: Mapping[str, Known] = {each.name: each for each in known}
        learned = [each for each in self.known.values() if each.learned]
        self.traits = tuple(each.ability.as_condition for each in learned if each.ability.when == "always")
        self.triggers = tuple(each for each in learned if each.ability.is_trigger)
        self.counters: Mapping[str, Counter] = {fold(counter.name): counter for counter in counters}
        self.tags = frozenset(map(fold, tags))

    @property
    def by_any_name(self) -> dict[str, Known]:
        """An ability's own name comes before another's other name."""
        others = {name: each for each in self.known.values() for name in each.ability.other_names}
        return {**self.known, **{name: each for name, each in others.items() if name not in self.known}}

    def amount(self, what: str) -> int:
        """What its traits add to a number of the sheet itself."""
        return sum(trait.amount(what) for trait in self.traits)
