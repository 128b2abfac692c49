"""Reading what a player says of a roll: its faces, or its total."""

from gm_companion.model.dice.calls import Call, Called, CalledOut, Rolled
from gm_companion.model.dice.source import read_face
from gm_companion.model.refusal import Refusal


def _typed(call: Call, faces: tuple[int, ...], called: Called | None = None) -> Rolled:
    return Rolled.for_slot(call.slot, faces, typed=True, asked=True, called=called)


def from_faces(call: Call, given: tuple[int, ...]) -> Rolled:
    if call.is_percentile and len(given) == 1:
        tens, ones = divmod(read_face(given[0], 100) % 100, 10)
        return _typed(call, (tens or 10, ones or 10))
    if len(given) != call.count:
        wanted = "one face" if call.count == 1 else f"{call.count} faces"
        raise Refusal(f"{call.what} is rolled on {call.dice}, so it takes {wanted}, not {len(given)}.", field="dice")
    faces = tuple(read_face(face, call.sides) for face in given)
    total = sum(faces) + call.modifier
    if call.called not in (None, total):
        raise Refusal(f"Those faces make {total}, not the {call.called} that was called.", field="dice")
    return _typed(call, faces)


def can_only_be_a_total(call: Call, number: int) -> bool:
    """On one die: it is too high for a face, and the modifier accounts for that."""
    most_added = max((call.modifier, *(modifier for _, _, modifier in call.criticals)))
    return call.count == 1 and call.sides < number <= call.sides + most_added


def is_a_total(call: Call, said: CalledOut) -> bool:
    """A number by itself is the face of one die if it can be, and the total of several."""
    return not said.or_face or (call.count > 1 and not call.is_percentile) or can_only_be_a_total(call, said.total)


def is_impossible_double(call: Call, said: CalledOut) -> bool:
    pips = said.total - call.modifier
    return said.double and call.has_doubles and (pips % 2 == 1 or not call.can_show(pips))


def overridden_double(call: Call, said: CalledOut) -> Rolled:
    return _typed(call, (), Called(call.count, said.total - call.modifier, double=True))


def from_total(call: Call, said: CalledOut) -> Rolled:
    """An ordinary total that a check's 2d10 cannot give is let by here, since the GM may override that."""
    if not is_a_total(call, said) or call.is_percentile:
        return from_faces(call, (said.total,))
    if call.called not in (None, said.total):
        raise Refusal(f"{call.called} was called. Give its faces, or let it stand.", field="total")
    if call.needs_faces and call.count > 1:
        raise Refusal(f"{call.what} needs the face of each die, and not a total.", field="total")
    pips = said.total - call.modifier
    if said.double and not call.has_doubles:
        raise Refusal(f"A double counts for nothing in {call.what}. Give the total alone.", field="double")
    if is_impossible_double(call, said):
        raise Refusal(f"A double with a modifier of {call.modifier:+} cannot total {said.total}.", field="total")
    if call.count == 1:
        return _typed(call, (_only_face(call, said.total),))
    if said.double or pips in (call.count, call.count * call.sides):  # the total tells the faces
        return _typed(call, (pips // call.count,) * call.count)
    if not (call.can_show(pips) or call.has_doubles):
        raise impossible(call, said.total)
    return _typed(call, (), Called(call.count, pips))


def _only_face(call: Call, total: int) -> int:
    """A player may or may not have counted in what a critical does to the modifier, so both are tried."""
    ways = [(1, call.sides, call.modifier), *call.criticals]
    faces = sorted({total - modifier for low, high, modifier in ways if low <= total - modifier <= high})
    if not faces:
        raise impossible(call, total)
    if len(faces) > 1:
        either = " or ".join(map(str, faces))
        raise Refusal(f"A total of {total} could be a face of {either}. Ask for the face.", field="total")
    return faces[0]


def impossible(call: Call, total: int) -> Refusal:
    return Refusal(f"{call.dice} with a modifier of {call.modifier:+} cannot total {total}.", field="total")
