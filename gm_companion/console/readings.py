"""From a whole line to what it means. Where its words can be read in several ways, this chooses or refuses."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from gm_companion.console.line import Args, Missing, Verb, begins_with_dice, verb_named
from gm_companion.model import limits
from gm_companion.model.names import Ambiguous, fold_text
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

T = TypeVar("T")

_BOT_ROLL = re.compile(r"[/!.／！](?:r|roll)\s+", re.IGNORECASE)  # as it is typed for a dice bot
_D100_VERB = re.compile(r"d100(?:$|\s+(?![-+*/×÷−<>=≥≤≠!]|x\s*[0-9]))")  # it takes a table, and no arithmetic
_MOST_READINGS = 64


class Reading(NamedTuple):
    args: Args
    built: Any = None
    refusal: Refusal | None = None


def readings(scene: Scene, verb: Verb[Any], rest: str, *, in_window: bool = False) -> list[Reading]:
    """Every way to divide the words into names, the longest names first."""
    found: list[Reading] = []
    waiting: list[tuple[int, ...]] = [()]
    while waiting:
        if len(found) == _MOST_READINGS:
            raise Refusal("This line can be read in too many ways. Put its names in double quotes.")
        args = Args(scene, verb, rest, in_window=in_window, sizes=waiting.pop())
        try:
            found.append(Reading(args, built=args.build()))
        except Refusal as refusal:
            found.append(Reading(args, refusal=refusal))
        waiting += args.others
    return found


def _what_was_meant(found: Sequence[Reading]) -> Any:
    """The longest name wins, unless the line makes as much sense with a shorter one."""
    sound = [each for each in found if not each.refusal]
    if len(found) == len(sound) == 1:
        return sound[0].built
    if not sound:
        args, _, refusal = next(each for each in found if not each.args.clipped)
        assert refusal
        if args.absent:
            raise Refusal(f"There is no {args.absent}. {refusal}", field=refusal.field)
        raise refusal
    if not all(each.args.invented for each in sound):
        sound = [each for each in sound if not (each.args.invented and each.args.clipped)]
    best, *rivals = sound
    # `wound Gaki 2` is sound for Gaki, but may as well be a line about Gaki 2 that was never finished.
    for longer in takewhile(lambda each: each is not best, found):
        if longer.args.clipped:
            continue
        if isinstance(longer.refusal, Missing):
            raise _two_ways(f"{longer.args.spelt_out()} {longer.refusal.noun.upper()}", best.args.spelt_out())
        if isinstance(longer.refusal, Ambiguous):
            raise Refusal(f"{longer.refusal} If that was not meant, write `{best.args.spelt_out()}`.")
    is_a_guess = best.args.invented and best.args.clipped
    for rival in rivals:
        if rival.built != best.built and (is_a_guess or not rival.args.invented):
            raise _two_ways(best.args.spelt_out(), rival.args.spelt_out())
    return best.built


def _two_ways(first: str, second: str) -> Refusal:
    return Refusal(f"This can be read two ways. Write `{first}` or `{second}`.")


def parse(line: str, scene: Scene, verbs: Mapping[str, Verb[T]], *, in_window: bool = False) -> T:
    if len(line) > limits.TEXT_LENGTH:
        raise Refusal(f"A line holds at most {limits.TEXT_LENGTH:,} characters.")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("The line is not valid UTF-8 text.") from None
    line = line.strip()
    if for_a_bot := _BOT_ROLL.match(line):
        line = f"roll {line[for_a_bot.end() :]}"
    elif begins_with_dice(line) and not _D100_VERB.match(fold_text(line[:100])):
        line = f"roll {line}"
    name, *rest = line.split(maxsplit=1) or [""]
    built: T = _what_was_meant(readings(scene, verb_named(name, verbs), "".join(rest), in_window=in_window))
    return built
