"""What a command took for granted: whose turn it was, who was there, and which question it answered."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import asdict, replace

from gm_companion.amending.renumbering import ids_in, name_of, renumbered
from gm_companion.amending.uses import uses_of
from gm_companion.model.command import Command, Interrupted, look
from gm_companion.model.commands.fight import Answer, Next
from gm_companion.model.events.adding import Part
from gm_companion.model.events.records import Clock, Event
from gm_companion.model.names import possessive
from gm_companion.model.records import Encounter, Prompt, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change, State
from gm_companion.model.views import Meaning, Question
from gm_companion.storage.replay import Given, run_again


def _encounter(given: Given) -> Encounter:
    found = given.state.of(Encounter).get(given.command.at or given.state.campaign.open)
    if found is None:
        raise Refusal("Its encounter is no longer here.")
    return found


def _can_run(given: Given) -> bool:
    try:
        run_again(given, lambda: 0.5)
    except Refusal:
        return False
    except Interrupted:
        pass
    return True


def _is_of_whoever_acts(given: Given) -> bool:
    """Whether it fails with nobody acting. Trying that needs no list of commands, which a new one could be left off.

    One that names the acting unit, and would do as well without, is that unit's turn all the same.
    """
    if isinstance(given.command, Next):
        return True
    encounter = _encounter(given)
    if encounter.active and getattr(given.command, "unit", 0) == encounter.active:
        unnamed = given._replace(command=replace(given.command, unit=0))
        given = unnamed if _can_run(unnamed) else given
    nobody_acts = given.state.after([Change(encounter, replace(encounter, active=0))])
    return not _can_run(given._replace(state=nobody_acts))


def _whose_turn(state: State, encounter: Encounter) -> str:
    if not encounter.active:
        return "nobody's turn"
    scene = look(state, encounter.id)
    return f"{possessive(scene.name(scene.units[encounter.active]))} {state.game.turn_word}"


def need_same_turn(old: Given, new: Given, ids: Mapping[int, int]) -> None:
    """So that Aoi's attack never becomes the Oni's."""
    was, now = _encounter(old), _encounter(new)
    if ids.get(was.id, was.id) != now.id:
        raise Refusal("Its encounter is no longer the open one.")
    if ids.get(was.active, was.active) == now.active and was.phase == now.phase:
        return
    if now.phase == "setup" != was.phase:
        if _is_of_whoever_acts(old):
            raise Refusal("The fight has not started.")
    elif _is_of_whoever_acts(old) or (was.phase != now.phase and _is_of_whoever_acts(new)):
        raise Refusal(f"It was {_whose_turn(old.state, was)}, and would now be {_whose_turn(new.state, now)}.")


def need_same_cast(old: Given, new: Given, ids: Mapping[int, int]) -> None:
    """Every unit and zone that it names must still be there."""
    was, now = _encounter(old).id, _encounter(new).id
    for id in ids_in(old.command):
        for kind in (Unit, Zone):
            record = old.state.of(kind, was).get(id)
            if record and ids.get(id, id) not in new.state.of(kind, now):
                raise Refusal(f"{name_of(record, old.state)} would not be there.")


def _namesake(id: int, was: Sequence[Event | Clock], now: Sequence[Event | Clock]) -> int:
    name = next((each.name for each in was if each.id == id), None)
    if name is None:
        return id
    same = next((each.id for each in now if each.name == name), None)
    if same is None:
        raise Refusal(f"{name} would not be there.")
    return same


def _as_edited(saved: Part, was: Sequence[Part], now: Sequence[Part]) -> Part:
    """Only what the GM changed is changed again. It is new if there is no longer one of its name."""
    before = next((each for each in was if each.id == saved.id), None)
    same = next((each for each in now if each.name == (before or saved).name), None)
    if same is None:
        return replace(saved, id=0)
    untouched = asdict(before or type(saved)())
    return replace(same, **{name: value for name, value in asdict(saved).items() if value != untouched[name]})


def on_same_event(old: Given, new: Given) -> Command:
    """Events and clocks are numbered within their encounter, so to strike one out may give its id to another."""
    command: Any = new.command
    event, clock = getattr(command, "event", None), getattr(command, "clock", None)
    if event is None and clock is None:
        return new.command
    was, now = _encounter(old), _encounter(new)
    match event, clock:
        case int(), _:
            command = replace(command, event=_namesake(event, was.events, now.events))
        case Event(), _:
            cue = replace(event.cue, clock=_namesake(event.cue.clock, was.clocks, now.clocks))
            command = replace(command, event=_as_edited(replace(event, cue=cue), was.events, now.events))
        case _, int():
            command = replace(command, clock=_namesake(clock, was.clocks, now.clocks))
        case _, Clock():
            command = replace(command, clock=_as_edited(clock, was.clocks, now.clocks))
    same: Command = command
    return same


@contextmanager
def naming_what_is_missing(old: Given, new: Given, ids: Mapping[int, int]) -> Iterator[None]:
    """If a weapon or an ability has gone, that is said in place of the refusal of a name that is not known."""
    try:
        yield
    except Refusal:
        uses, now = uses_of(old.state.game.id), look(new.state, new.command.at)
        usage = uses.read(look(old.state, old.command.at), old.command)
        unit = now.units.get(ids.get(usage.unit, usage.unit)) if usage else None
        if usage and unit and usage.means not in uses.means_of(now, unit.id):
            raise Refusal(f"{now.name(unit)} would not have {usage.means.name}.") from None
        raise


def answers_a_question(command: Command) -> bool:
    return "prompt" in command.__struct_fields__


def _gist(prompt: Prompt, question: Question) -> object:
    """What makes it the same question, though its place in the list or its numbers have changed."""
    return prompt.kind, prompt.unit, prompt.target, prompt.what, question.title


def _meanings(question: Question) -> tuple[Meaning, ...]:
    return question.meanings or tuple(Meaning(what=label) for label in question.choices)


def for_same_question(old: Given, new: Given, ids: Mapping[int, int]) -> Command | None:
    """The answer, with the places that its question and its choice now have. None if that is no longer asked."""
    answer: Any = new.command
    was, now = look(old.state, old.command.at), look(new.state, answer.at)
    asked = was.encounter.prompts[answer.prompt]
    moved = renumbered(asked, ids)
    question = was.game.question(was, asked)
    prompts = now.encounter.prompts
    alike = [
        at
        for at, prompt in enumerate(prompts)
        if _gist(prompt, now.game.question(now, prompt)) == _gist(moved, question)
    ]
    if not alike:
        return None
    at = next((at for at in alike if prompts[at] == moved), alike[0])
    command: Command = replace(answer, prompt=at)
    if not isinstance(command, Answer) or command.choice is None:
        return command
    chosen = renumbered(_meanings(question)[command.choice], ids)
    choices = _meanings(now.game.question(now, prompts[at]))
    if chosen in choices:
        return replace(command, choice=choices.index(chosen))
    if command.targets or command.zones:  # it has its own aim, and the choice only says yes
        return replace(command, choice=0)
    raise Refusal(f"{question.choices[command.choice]} is no longer one of its choices.")
