"""The lines for counters and limited uses. WHO is a unit, or `party`."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.console import unit_lists
from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.model.abilities.records import PERIODS, Counter, Period
from gm_companion.model.command import Command
from gm_companion.model.commands import counters
from gm_companion.model.commands.several import for_each
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_REFILLS: Mapping[str, Period | None] = {"never": None, **{period: period for period in PERIODS}}
_OPTIONS = "[full=N] [value=N] [refill=turn|round|fight|rest|never] [capped=no]"


def _who(args: Args) -> int:
    return args.pick("unit or party", {"party": 0, **units_by_name(args.scene)})


def _counter(args: Args, who: int, *, last: bool) -> Counter:
    own = counters.own(args.scene, args.scene.anyone(who))
    return args.pick("counter", {counter.name: counter for counter in own.values()}, last=last)


def _as_stated(args: Args, counter: Counter) -> Counter:
    """One that is first given a `full` is capped at it, unless the line says otherwise."""
    full = args.number("full", counter.full, low=0)
    usually_capped = bool(full) and (counter.capped or not counter.full)
    return replace(
        counter,
        full=full,
        capped=args.flag("capped", default=usually_capped),
        refill=args.option("refill", _REFILLS, counter.refill),
    )


def _add(args: Args) -> Command:
    who = _who(args)
    if (
        len(args.words) > 1
        and args.words[-1].text.isdecimal()
        and not args.words[-1].quoted
        and "full" not in args.values
    ):
        raise Refusal(
            f"Write its size as full={args.words[-1].text}. If the number is part of its name, put the name in quotes."
        )
    counter = _as_stated(args, Counter(args.any_name("counter", ())))
    return counters.SaveCounter(who, counter, value=args.maybe_number("value", low=0))


def _change(args: Args) -> Command:
    who = _who(args)
    old = _counter(args, who, last=True)
    if not args.values.keys() - {"force"}:
        raise Refusal("Nothing to set: give a key and a value, such as full=6.")
    new = _as_stated(args, replace(old, name=args.values.pop("name", old.name)))
    value = args.maybe_number("value", low=0)
    if new == old and value is not None:  # which even a counter that the rules give allows
        return counters.SetCounter(who, old.name, str(value))
    return counters.SaveCounter(who, new, old.name, value)


def _set(args: Args) -> Command:
    who = _who(args)
    return counters.SetCounter(who, _counter(args, who, last=False).name, args.word("amount"))


def _remove(args: Args) -> Command:
    who = _who(args)
    return counters.RemoveCounter(who, _counter(args, who, last=True).name)


def _refill(args: Args) -> Command:
    if any(unit_lists.separators(args.text, units_by_name(args.scene))):
        return for_each(counters.Refill(0), args.units(last=True))
    who = _who(args)
    if not (who and args.words):
        return counters.Refill(who)
    names = {name: name for name in counters.limited_abilities(args.scene, args.scene.everyone[who])}
    return counters.SetUses(who, args.pick("ability", names, last=True), args.string("left"))


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb("counter", "WHO COUNTER N|+N|-N", "Set a unit's or the party's counter, add to it or spend it", _set),
    Verb("add-counter", f"WHO NAME {_OPTIONS}", "Give a unit or the party a counter", _add),
    Verb("set-counter", f"WHO COUNTER [name=] {_OPTIONS}", "Rename or change a counter", _change),
    Verb("remove-counter", "WHO COUNTER", "Delete a counter", _remove),
    Verb("refill", "WHO,… [ABILITY] [left=N]", "Give back one ability's uses, or all that a Rest would", _refill),
)
