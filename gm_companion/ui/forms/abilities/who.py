"""The parts that say whom something reaches."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from gm_companion.model.abilities.records import Pick, Who
from gm_companion.model.fields import Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.part import Lens, Part, Test, always, never, put_at, value_at
from gm_companion.ui.forms.abilities.parts_form import Lines
from gm_companion.ui.forms.abilities.scopes import narrowing_part

_Side = tuple[str, bool]
"""A `Who`'s side, and whether it leaves the user out."""
_ENEMIES: _Side = ("enemies", False)
_SIDES: Mapping[_Side, str] = {
    _ENEMIES: "Enemies",
    ("allies", False): "Allies",
    ("allies", True): "Other allies",
    ("any", False): "Anyone",
    ("any", True): "Anyone else",
}


def pick_names(session: Session) -> dict[Pick, str]:
    return {
        "self": "The user",
        "target": "The other unit",
        "one": "One",
        "several": "Several",
        "zones": f"A chosen {session.game.zone_word}",
        "all": "All in reach",
        "second": "A second target",
    }


def _side_of(who: Who | None) -> _Side | None:
    return None if who is None else (who.side, who.not_self and who.side != "enemies")


def _on_side(who: Who, side: _Side) -> Who:
    return replace(who, side=side[0], not_self=side[1])


def _reach_part(session: Session, path: str, title: str, applies: Test) -> Part:
    reaches = session.game.mechanics.vocabulary.reaches

    def options(record: Any) -> Mapping[Any, str]:
        if value_at(record, f"{path}.reach") == "melee" and "melee" not in reaches:  # where it is the same thing
            return {"melee" if reach == "zone" else reach: name for reach, name in reaches.items()}
        return reaches

    return Part(f"{path}.reach", title, options=options, applies=applies)


def target_parts(
    session: Session,
    title: str,
    picks: Callable[[Any], Mapping[Any, str]],
    *,
    applies: Test = always,
    usual: Test = always,
    blank: Pick | None,
) -> Lines:
    """For a record's `who`: a line of inputs, and a line for its narrowing."""

    def pick_of(record: Any) -> Pick | None:
        return record.who.pick if record.who else None

    def with_pick(record: Any, pick: Pick | None) -> Any:
        if pick is None:
            return replace(record, who=None)
        who = record.who or Who()
        count = {"several": max(2, who.count), "zones": who.count}.get(pick, 1)
        return replace(record, who=replace(who, pick=pick, count=count))

    def looks_around(record: Any) -> bool:
        return pick_of(record) not in (None, "self", "target")

    side = Lens(
        lambda record: _side_of(record.who),
        lambda record, side: replace(record, who=_on_side(record.who, side)),
        _ENEMIES,
    )
    inputs = [
        Part(
            "who",
            title,
            options=picks,
            lens=Lens(pick_of, with_pick, blank),
            applies=applies,
            usual=usual,
            offer="On whom: the user, an ally or others",
        ),
        Part("who.count", "Up to", Whole(1), width=48, applies=lambda record: pick_of(record) in ("several", "zones")),
        Part("who.side", "Among", options=lambda record: _SIDES, lens=side, applies=looks_around),
        _reach_part(session, "who", "Reach", looks_around),
        Part(
            "who.around",
            "Measured from",
            options=lambda record: {"user": "The user", "target": "The target"},
            applies=looks_around,
            usual=never,
            offer="Reach measured from the target",
            start="target",
        ),
    ]
    return inputs, [narrowing_part(session, "who", "Only on one that", "target limit", looks_around)]


def group_parts(
    session: Session, path: str, *, title: str, nobody: str, offer: str, offered: Test, applies: Test = always
) -> Lines:
    """For a `Who` that is everyone in reach or else None, as an aura is: a line of inputs, then its narrowing."""

    def with_side(record: Any, side: _Side | None) -> Any:
        who = value_at(record, path) or Who("all", reach="zone")
        return put_at(record, path, None if side is None else _on_side(who, side))

    def is_there(record: Any) -> bool:
        return value_at(record, path) is not None

    inputs = [
        Part(
            path,
            title,
            options=lambda record: {None: nobody, **_SIDES},
            lens=Lens(lambda record: _side_of(value_at(record, path)), with_side),
            applies=applies,
            usual=never,
            offered=offered,
            offer=offer,
            start=("allies", False),
        ),
        _reach_part(session, path, "Within", is_there),
    ]
    return inputs, [narrowing_part(session, path, "Only for one that", f"{path} limit", is_there)]
