"""The lines for arrivals, forms, events, clocks and the objective."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.console.verb import Verb
from gm_companion.model import conditions, limits
from gm_companion.model.abilities.records import Effects, Hazard
from gm_companion.model.command import Command
from gm_companion.model.commands import events
from gm_companion.model.commands.forms import GiveForm
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.events.records import Clock, Cue, Event, Goal, Objective
from gm_companion.model.names import read_number, read_text, spelt_as
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

_CUES = ("round", "down", "falling", "taken", "clock", "call")
_SIDES: Mapping[str, Side | None] = {"ally": "ally", "enemy": "enemy", "either": None}
_GOALS: Mapping[str, Goal | None] = {
    "hold": "hold",
    "fell": "fell",
    "reach": "reach",
    "survive": "survive",
    "off": None,
}


def _events(scene: Scene) -> dict[str, int]:
    return {event.name: event.id for event in scene.encounter.events}


def _clocks(scene: Scene) -> dict[str, int]:
    return {clock.name: clock.id for clock in scene.encounter.clocks}


def _an_event(args: Args) -> int:
    return args.pick("event", _events(args.scene), last=True)


def _cue(args: Args, old: Cue) -> Cue:
    scene = args.scene
    given = [key for key in _CUES if key in args.values]
    if len(given) > 1:
        raise Refusal(f"An event has one cue. Give {given[0]}= or {given[1]}=, and not both.", field=given[1])
    match given:
        case ["round"]:
            return Cue("round", round=args.number("round", low=1, high=limits.ROUNDS))
        case ["down"]:
            return Cue("down", unit=args.option("down", units_by_name(scene), 0), left=args.number("to"))
        case ["falling"]:
            return Cue("falling", unit=args.option("falling", units_by_name(scene), 0))
        case ["taken"]:
            return Cue("zone", zone=args.option("taken", zones_by_name(scene), 0), side=args.option("by", _SIDES, None))
        case ["clock"]:
            return Cue("clock", clock=args.option("clock", _clocks(scene), 0))
        case ["call"] if args.flag("call"):
            return Cue()
    return replace(old, left=args.number("to", old.left)) if old.when == "down" else old


def _effects(args: Args, old: Effects) -> Effects:
    if "hazard" not in args.values:
        return old
    others = tuple(effect for effect in old if not isinstance(effect, Hazard))
    chosen = args.option("hazard", {"none": None, **conditions.known(args.scene, terrain=True)}, None)
    return (*others, Hazard(chosen)) if chosen else others


def _event(args: Args) -> Command:
    """What a line leaves out stays as it was."""
    scene, units = args.scene, units_by_name(args.scene)
    by_name = {each.name: each for each in scene.encounter.events}
    name = args.word("name", last=True)
    event = next((by_name[each] for each in spelt_as(name, by_name)), Event(name=name))
    event = replace(event, cue=_cue(args, event.cue), effects=_effects(args, event.effects))
    if "arrive" in args.values:
        event = replace(
            event, arrivals=tuple(filter(None, dict.fromkeys(args.several_in("arrive", {"none": 0} | units))))
        )
    return events.SaveEvent(
        replace(
            event,
            name=args.string("rename") or event.name,
            changes_form=args.option("form", {"none": 0} | units, event.changes_form),
            zone=args.option("in", {"none": 0} | zones_by_name(scene), event.zone),
            note=read_text(args.string("remind"), "remind") if "remind" in args.values else event.note,
        )
    )


def _next_form(args: Args) -> Command:
    return GiveForm(
        args.unit(last=True),
        template=args.option("from", templates_by_name(args.scene, "character"), 0),
        name=args.string("name"),
        as_it_falls=args.flag("falling", default=True),
    )


def _clock(args: Args) -> Command:
    by_name = {each.name: each for each in args.scene.encounter.clocks}
    name = args.word("name", last=True)
    clock = next((by_name[each] for each in spelt_as(name, by_name)), Clock(name=name))
    steps = args.number("steps", clock.steps, low=1, high=limits.CLOCK_STEPS)
    return events.SaveClock(
        replace(
            clock,
            name=args.string("rename") or clock.name,
            steps=steps,
            filled=args.number("filled", clock.filled, low=0, high=steps),
            each_round=args.flag("each-round", default=clock.each_round),
            shown=args.flag("shown", default=clock.shown),
        )
    )


def _tick(args: Args) -> Command:
    clock = args.pick("clock", _clocks(args.scene))
    most = limits.CLOCK_STEPS
    return events.Tick(clock, read_number(args.word("steps"), "steps", -most, most) if args.words else 1)


def _objective(args: Args) -> Command:
    goal = args.pick("goal", _GOALS)
    if goal is None:
        return events.SetObjective(None)
    objective = Objective(goal, shown=args.flag("shown"))
    if goal == "fell":
        objective = replace(objective, unit=args.unit(last=True))
    elif goal != "survive":
        objective = replace(objective, zone=args.zone(last=True))
    if goal == "reach":
        objective = replace(objective, everyone=args.flag("everyone"))
    elif goal != "fell":
        objective = replace(objective, rounds=args.number("rounds", low=1, high=limits.ROUNDS))
    return events.SetObjective(objective)


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb(
        "arrive", "UNIT,…", "Bring in a unit that waits", lambda args: for_each(events.Arrive(0), args.units(last=True))
    ),
    Verb("give-form", "UNIT [from=CREATURE] [name=] [falling=no]", "Give a unit its next form", _next_form),
    Verb("transform", "UNIT", "Have a unit take its next form", lambda args: events.ChangeForm(args.unit(last=True))),
    Verb(
        "event",
        "NAME [round=N] [down=UNIT to=N] [falling=UNIT] [taken=WHERE by=ally|enemy] [clock=] [call=yes]"
        " [arrive=UNIT,…] [form=UNIT] [hazard= in=WHERE] [remind=] [rename=]",
        "Add or edit an event",
        _event,
    ),
    Verb("happen", "EVENT", "Play an event now", lambda args: events.Happen(_an_event(args))),
    Verb("postpone", "EVENT", "Put off an event until the next round", lambda args: events.PutOff(_an_event(args))),
    Verb(
        "skip-event",
        "EVENT [again=yes]",
        "Drop an event from this fight, or have it wait for its cue again",
        lambda args: events.DropEvent(_an_event(args), again=args.flag("again")),
    ),
    Verb("remove-event", "EVENT", "Delete an event", lambda args: events.RemoveEvent(_an_event(args))),
    Verb("clock", "NAME [steps=N] [filled=N] [each-round=yes] [shown=yes] [rename=]", "Add or edit a clock", _clock),
    Verb("tick", "CLOCK [STEPS]", "Fill a step of a clock", _tick),
    Verb(
        "remove-clock",
        "CLOCK",
        "Delete a clock",
        lambda args: events.RemoveClock(args.pick("clock", _clocks(args.scene), last=True)),
    ),
    Verb(
        "objective",
        "hold|fell|reach|survive|off [WHERE|UNIT] [rounds=N] [everyone=yes] [shown=yes]",
        "Set what wins the fight",
        _objective,
    ),
)
