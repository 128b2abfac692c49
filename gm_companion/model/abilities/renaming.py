"""Giving a counter another name wherever it is named, so that what spent it still does."""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.model.abilities.records import Clause, Cost, Counter, Tally
from gm_companion.model.names import fold
from gm_companion.model.records import Gear

S = TypeVar("S", bound=Struct)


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
