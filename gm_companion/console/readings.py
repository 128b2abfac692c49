"""From a whole line to what it means. Where its words can be read in several ways, this chooses or refuses."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

from msgspec import Struct

from gm_companion.console.bare_dice import begins_with_dice
from gm_companion.console.line import Args, Missing
from gm_companion.console.verb import Verb, verb_named
from gm_companion.model import limits
from gm_companion.model.names import Ambiguous, fold_text
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

T = TypeVar("T")

_BOT_ROLL = re.compile(r"[/!.／！](?:r|roll)\s+", re.IGNORECASE)  # `/r ` or `!roll `, as typed for a dice bot
# `d100` and `d100 Omens` begin with the verb. `d100 + 5` and `d100 x3` are dice.
_D100_VERB = re.compile(r"d100(?:$|\s+(?![-+*/×÷−<>=≥≤≠!]|x\s*[0-9]))")
_D100_VERB_WITHIN = 100  # characters
_MOST_READINGS = 64


class Sound(Struct, Generic[T], frozen=True):
    """A reading that makes sense."""

    args: Args[Scene]
    built: T


class Refused(Struct, frozen=True):
    """A reading that does not."""

    args: Args[Scene]
    refusal: Refusal


def readings(scene: Scene, verb: Verb[T, Scene], rest: str, *, in_window: bool = False) -> list[Sound[T] | Refused]:
    """Every way to divide the words into names, the longest names first."""
    found: list[Sound[T] | Refused] = []
    untried: list[tuple[int, ...]] = [()]
    while untried:
        if len(found) == _MOST_READINGS:
            raise Refusal("This line can be read in too many ways. Put its names in double quotes.")
        args = Args(scene, verb, rest, in_window=in_window, sizes=untried.pop())
        try:
            found.append(Sound(args, args.finish(verb.build(args))))
        except Refusal as refusal:
            found.append(Refused(args, refusal))
        untried += args.others
    return found


def _what_was_meant(found: Sequence[Sound[T] | Refused]) -> T:
    """The longest name wins, unless the line makes as much sense with a shorter one."""
    sound = [reading for reading in found if isinstance(reading, Sound)]
    if not sound:
        raise _likeliest_refusal([reading for reading in found if isinstance(reading, Refused)])
    if not all(reading.args.invented for reading in sound):
        sound = [reading for reading in sound if not _is_a_guess(reading.args)]
    best, *rivals = sound
    for longer in takewhile(lambda reading: reading is not best, found):
        if isinstance(longer, Refused) and not longer.args.clipped:
            _refuse_if_unfinished(longer, best.args)
    for rival in rivals:
        if rival.built != best.built and (_is_a_guess(best.args) or not rival.args.invented):
            raise _two_ways(best.args.spelt_out(), rival.args.spelt_out())
    return best.built


def _is_a_guess(args: Args[Scene]) -> bool:
    """Whether it both stops one name in the middle of a word and takes another for a new one."""
    return args.invented and args.clipped


def _likeliest_refusal(refused: Sequence[Refused]) -> Refusal:
    likeliest = next(reading for reading in refused if not reading.args.clipped)
    if likeliest.args.absent:
        return Refusal(f"There is no {likeliest.args.absent}. {likeliest.refusal}", field=likeliest.refusal.field)
    return likeliest.refusal


def _refuse_if_unfinished(longer: Refused, best: Args[Scene]) -> None:
    """`wound Gaki 2` is sound for Gaki, but may as well be a line about Gaki 2 that was never finished."""
    if isinstance(longer.refusal, Missing):
        raise _two_ways(f"{longer.args.spelt_out()} {longer.refusal.noun.upper()}", best.spelt_out())
    if isinstance(longer.refusal, Ambiguous):
        raise Refusal(f"{longer.refusal} If that was not meant, write `{best.spelt_out()}`.")


def _two_ways(first: str, second: str) -> Refusal:
    return Refusal(f"This can be read two ways. Write `{first}` or `{second}`.")


def verb_and_rest(line: str, verbs: Mapping[str, Verb[T, Scene]]) -> tuple[Verb[T, Scene], str]:
    """A line of bare dice, or one typed as for a dice bot, has the verb `roll`."""
    line = line.strip()
    if for_a_bot := _BOT_ROLL.match(line):
        line = f"roll {line[for_a_bot.end() :]}"
    elif begins_with_dice(line) and not _D100_VERB.match(fold_text(line[:_D100_VERB_WITHIN])):
        line = f"roll {line}"
    name, *rest = line.split(maxsplit=1) or [""]
    return verb_named(name, verbs), "".join(rest)


def parse(line: str, scene: Scene, verbs: Mapping[str, Verb[T, Scene]], *, in_window: bool = False) -> T:
    if len(line) > limits.TEXT_LENGTH:
        raise Refusal(f"A line holds at most {limits.TEXT_LENGTH:,} characters.")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("The line is not valid UTF-8 text.") from None
    verb, rest = verb_and_rest(line, verbs)
    return _what_was_meant(readings(scene, verb, rest, in_window=in_window))
