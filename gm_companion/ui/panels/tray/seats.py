"""Where each roll of a group is listed. It keeps its place as the others are answered."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from gm_companion.model.dice.calls import Awaited, Call


class Seat(Struct, frozen=True, kw_only=True):
    id: tuple[int, int]  # the unit, and how many of its rolls came before
    call: Call
    answer: int | None  # its place among the answers, once it has one


def seats_of(awaited: Awaited, units: Sequence[int], before: Sequence[Seat]) -> list[Seat]:
    """Those that were listed `before` stay as they were. The rest follow, in the order of the `units`."""
    rolls: list[tuple[Call, int | None]] = [(each.call, place) for place, each in enumerate(awaited.answered)]
    rolls += [(call, None) for call in awaited.calls]
    counts: Counter[int] = Counter()
    seats = []
    for call, answer in rolls:
        seats.append(Seat(id=(call.unit, counts[call.unit]), call=call, answer=answer))
        counts[call.unit] += 1
    places = {seat.id: place for place, seat in enumerate(before)}
    ranks = {unit: rank for rank, unit in enumerate(units)}
    return sorted(seats, key=lambda seat: (places.get(seat.id, len(places)), seat.id[1], ranks.get(seat.call.unit, 0)))
