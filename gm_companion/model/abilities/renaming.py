"""Giving a counter another name wherever it is named, so that what spent it still does."""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.model.abilities.records import Clause, Cost, Counter, Tally
from gm_companion.model.names import fold
from gm_companion.model.records import Gear

S = TypeVar("S", bound=Struct)
G = TypeVar("G", bound=Gear)


def with_counter_renamed(record: S, old: str, new: str) -> S:
    """However deep in the record: in its counters, and in each cost, effect and scope."""

    def name(before: str) -> str:
        return new if fold(before) == fold(old) else before

    def renamed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        if not isinstance(value, Struct):
            return value
        fields = {field: renamed(each) for field, each in asdict(value).items()}
        match value:
            case Counter():
                fields["name"] = name(value.name)
            case Cost() | Tally():
                fields["counter"] = name(value.counter)
            case Clause(fact="has"):
                fields["names"] = tuple(map(name, value.names))
            case Gear():
                fields |= {field: name(fields[field]) for field in value.counter_fields}
        return replace(value, **fields)

    return cast(S, renamed(record))


def called(gear: G, name: str) -> G:
    """Under another name. What is used up is a counter of its own name, so its costs follow."""
    if gear.supply and gear.name and gear.name != name:
        gear = with_counter_renamed(gear, gear.name, name)
    return replace(gear, name=name)


def counters_renamed(before: Gear, after: Gear) -> dict[str, str]:
    """The new name of each counter, by its old one, that an edit of this gear has renamed."""
    old_names, new_names = ({fold(each.name) for each in gear.counters} for gear in (before, after))
    renamed = {
        old.name: new.name
        for old, new in zip(before.counters, after.counters, strict=False)
        if fold(old.name) not in new_names and fold(new.name) not in old_names and replace(old, name=new.name) == new
    }
    if before.supply and after.supply and before.name != after.name:
        renamed[before.name] = after.name
    return renamed


def abilities_renamed(before: Gear, after: Gear) -> dict[str, str]:
    """The same for its abilities. One is taken to be the same while it keeps its place and its limit of uses."""
    old_names, new_names = ([each.name or gear.name for each in gear.abilities] for gear in (before, after))
    return {
        old_name: new_name
        for old_name, new_name, old, new in zip(old_names, new_names, before.abilities, after.abilities, strict=False)
        if old_name not in new_names
        and new_name not in old_names
        and (old.cost.uses, old.cost.per) == (new.cost.uses, new.cost.per)
    }


def as_edited(before: Gear, after: G) -> G:
    """With its costs following the counters that the edit has renamed."""
    for old, new in counters_renamed(before, after).items():
        after = with_counter_renamed(after, old, new)
    return after
