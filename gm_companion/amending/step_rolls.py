"""The rolls of a changed step as they now fall, and what the GM types over them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.amending.renumbering import renumbered
from gm_companion.model.abilities.words.grammar import capitalised
from gm_companion.model.command import Command, Outcome
from gm_companion.model.dice import answers
from gm_companion.model.dice.calls import ONLY_SHOT, Call, Rolled, Shot, Slot
from gm_companion.model.dice.faces import read_typed
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.names import possessive
from gm_companion.model.scene import Scene


class RollKey(Struct, frozen=True):
    """Which roll of a step it is. That stays the same when someone else rolls in that unit's place."""

    slot: Slot
    earlier: int = 0  # how many rolls before it have the same


TypedOver = Mapping[RollKey, str]
"""Faces or a total, as they are typed in the tray. For an empty text the app rolls again."""


class StepRoll(Struct, frozen=True, kw_only=True):
    key: RollKey
    call: Call
    rolled: Rolled
    behind: Rolled | None = None  # the faces of a called total, if they were asked for
    is_set_aside: bool = False  # it was given early, for a roll that a later command of the step makes
    is_fresh: bool = False  # the app has rolled it for this amendment
    problem: str = ""  # why what was typed over it cannot be used

    @property
    def text(self) -> str:
        """Its faces, or else the total that was called."""
        faces = (self.behind or self.rolled).faces
        return " ".join(map(str, faces)) or str(self.rolled.pips + self.call.modifier)

    def label(self, scene: Scene) -> str:
        purpose = self.call.purpose
        what = {"": "roll", "order": self.call.what, "table": "roll on the table"}.get(purpose, purpose)
        whose = f"{possessive(roller_name(scene, self.call))} {what}" if self.call.unit else what.capitalize()
        return f"{whose} ({self.call.notation})"

    @property
    def victim(self) -> int:
        """The unit whose lot it decides."""
        call = self.call
        return call.unit if call.purpose in ("defence", "save") else call.other

    def read(self, text: str) -> Rolled | None:
        faces, total = read_typed(text)
        if total:
            rolled = answers.from_total(self.call, total)
            if self.is_set_aside and not self.call.can_show(rolled.pips):  # or the command that comes to it falls away
                raise answers.impossible(self.call, total.total)
            return rolled
        return answers.from_faces(self.call, faces) if faces else None


def grouped(rolls: Sequence[StepRoll], scene: Scene) -> list[tuple[str, list[StepRoll]]]:
    """Under a heading for each target and each attack on it. A step with only one has no headings."""
    groups: dict[tuple[int, Shot], list[StepRoll]] = {}
    victim = 0
    for roll in rolls:
        victim = roll.victim or victim  # a double's d100 goes with the roll before it
        groups.setdefault((victim, roll.call.shot or ONLY_SHOT), []).append(roll)
    if all(len(each) == 1 and each[0].call.unit == victim for (victim, _), each in groups.items()) or len(groups) == 1:
        return [("", list(rolls))]  # each label already says whose it is
    return [(_heading(scene, *key), each) for key, each in groups.items()]


def _heading(scene: Scene, victim: int, shot: Shot) -> str:
    unit = scene.units.get(victim)
    words = " ".join(filter(None, (shot.in_words, f"on {scene.name(unit)}" if unit else "")))
    return capitalised(words)


def _uncalled(rolled: Rolled) -> Call:
    """For dice that were rolled with no call, whose modifier is thus not known."""
    count, sides = rolled.count, rolled.sides
    call = Call(unit=rolled.unit, purpose=rolled.purpose, what="This roll", count=count, sides=sides, needs_faces=True)
    return replace(call, other=rolled.other, shot=Shot(rolled.shot))


def rolls_after(before: Sequence[StepRoll], outcome: Outcome, places: Mapping[int, int]) -> list[StepRoll]:
    """The step's rolls so far, with those of one more command. `places` says in whose place a unit rolls."""
    found = list(before)
    counts = {replace(each.key, earlier=0): each.key.earlier + 1 for each in before}
    aside = {each.rolled: at for at, each in enumerate(before) if each.is_set_aside}
    for at, rolled in enumerate(outcome.rolls):
        call = outcome.calls.get(at)
        if rolled.purpose == "faces":
            _add_faces(found, rolled)
        elif (place := aside.pop(rolled, None)) is not None:
            found[place] = replace(found[place], call=call or found[place].call, is_set_aside=call is None)
        else:
            kind = RollKey(renumbered(rolled, places).slot)
            key = replace(kind, earlier=counts.get(kind, 0))
            counts[kind] = key.earlier + 1
            is_set_aside = call is None and rolled.unit != 0 and not came_with_it(rolled)
            found.append(StepRoll(key=key, call=call or _uncalled(rolled), rolled=rolled, is_set_aside=is_set_aside))
    return found


def _add_faces(found: list[StepRoll], faces: Rolled) -> None:
    for at, each in reversed(list(enumerate(found))):
        if each.rolled.called and (each.rolled.unit, each.rolled.pips) == (faces.unit, faces.pips):
            found[at] = replace(each, behind=faces)
            return


def came_with_it(rolled: Rolled) -> bool:
    """Whether it is among the command's own `dice`, or is its `called` total."""
    return rolled.typed and not rolled.asked


def without_dice(command: Command) -> Command:
    return replace(command, dice=(), called=None)


def reads_the_same(had: Sequence[Rolled], now: Sequence[Rolled]) -> bool:
    """Whether the dice that came with a command still go to the rolls that `had` them, and show the same pips."""
    old, new = ([each for each in rolls if came_with_it(each)] for rolls in (had, now))
    left_over = {each.slot for each in old[len(new) :]}
    is_passed_over = any(each.slot in left_over for each in now if not came_with_it(each))
    return not is_passed_over and all(one == other for one, other in zip(old, new, strict=False))


def bound_to_their_slots(rolls: Sequence[Rolled]) -> list[Rolled]:
    """For a command that is to come without the dice that it came with."""
    return [replace(each, asked=each.typed) for each in rolls]


def with_other_dice(
    command: Command, rolls: Sequence[Rolled], old: StepRoll, new: Rolled
) -> tuple[Command, list[Rolled]]:
    """The command and the `rolls` that it made, with `new` in place of `old`."""
    rolls = [each for each in rolls if each is not old.behind]
    at = next(at for at, each in enumerate(rolls) if each is old.rolled)
    if came_with_it(old.rolled) and command.dice and not command.called and new.typed and new.faces:
        start = sum(each.count for each in rolls[:at] if came_with_it(each))
        rolls[at] = replace(new, asked=False)
        return replace(command, dice=(*command.dice[:start], *new.faces, *command.dice[start + new.count :])), rolls
    rolls[at] = new
    return (without_dice(command), bound_to_their_slots(rolls)) if came_with_it(old.rolled) else (command, rolls)
