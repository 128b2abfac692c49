"""Replies set out for a person at a terminal."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from gm_companion.model.command import Reply
from gm_companion.model.dice.percent import percent
from gm_companion.model.game import Game
from gm_companion.model.scene import SceneT
from gm_companion.model.secrecy.players import PlayersView

_LOG_LINES = 12
_CHOICES = {
    "fate": "`fate 1+` (or 1-, 2+, 2-), `accept` or `cancel`",
    "defence": "`defend MANEUVER`, `accept` or `cancel`",
    "answer-fate": "`fate 1+` (or 1-, 2+, 2-) on the answering roll, `accept` or `cancel`",
}


def _is_blank(value: object) -> bool:
    return value is None or value is False or value in ("", [], (), {})


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return "–" if value is None else str(value)


def _label(key: str) -> str:
    if key in ("hp", "mp"):
        return key.upper()
    return key[:1].upper() + key[1:].replace("_", " ")


def _width(text: str) -> int:
    """In terminal cells, where Korean and Japanese letters take two."""
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def _grid(rows: Sequence[Mapping[str, object]]) -> Iterator[str]:
    """Aligned columns under their heads, without those that are blank all the way down."""
    if not rows:
        return
    every_head = dict.fromkeys(head for row in rows for head in row)
    heads = [head for head in every_head if not all(_is_blank(row.get(head)) for row in rows)]
    cells = [list(map(_label, heads))]
    cells += [["" if _is_blank(row.get(head)) else _cell(row[head]) for head in heads] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        padded = (text + " " * (width - _width(text)) for text, width in zip(line, widths, strict=True))
        yield "  " + "  ".join(padded).rstrip()


def _paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def describe(reply: Reply) -> str:
    lines: list[str] = []
    for key, value in reply.items():
        if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            lines += [f"{_label(key)}:", *_grid(value)]
        elif value not in ([], ()):
            lines.append(f"{_label(key)}: {_cell(value)}")
    return "\n".join(lines)


def describe_calls(calls: Sequence[Reply]) -> list[str]:
    """The dice that are waited for, and how to give them."""
    lines = []
    for call in calls:
        modifier = f"{call['modifier']:+}" if call["modifier"] else ""
        faces = f" {call['called']} was called, and Fate could turn it: give the faces." if "called" in call else ""
        lines.append(f"{call['unit']} is to roll {call['dice']}{modifier} for {call['what']}.{faces}")
    return [*lines, "Play waits for `dice FACES`, `dice total=N`, `dice roll` or `dice withdraw`."]


def _given(reply: Reply) -> list[str]:
    return [f"{each['unit']} has rolled {each['dice']} for {each['what']}." for each in reply["given"]]


def describe_held(reply: Reply) -> str:
    if "calls" in reply:
        return "\n".join([*describe_calls(reply["calls"]), *_given(reply)])
    roll = describe({key: value for key, value in reply.items() if key not in ("held", "waiting_for")})
    choices = _CHOICES.get(reply.get("waiting_for", ""), "`accept` or `cancel`")
    return f"{roll}\nThe roll waits for {choices}."


_OPTION_TITLES = {"defence": "Reserve", "counter": "Reserve", "move": "Move to", "leave": "Leave", "clear": "Clear"}


def _option_lines(option: Reply) -> Iterator[str]:
    facts = [f"{option['cost']} Energy" if option["cost"] else "free"]
    if option["uses_left"] is not None:
        facts.append("1 use left" if option["uses_left"] == 1 else f"{option['uses_left']} uses left")
    facts += [f"{left} {counter} left" for counter, left in option["counter"].items()]
    if option["each"]:
        facts += [f"{percent(Fraction(chance))} on {name}" for name, chance in option["each"].items()]
    elif option["chance"]:
        facts.append(percent(Fraction(option["chance"])))
    if option["rolls"] > 1:
        facts.append(f"all {option['rolls']} rolls {percent(Fraction(option['chance_of_all']))}")
    title = f"{_OPTION_TITLES.get(option['kind'], '')} {option['name']}".strip()
    yield f"{title}: {', '.join(facts)}"
    if option["obstacle"]:
        yield f"    Not now: {option['obstacle']}"
    if option["law"]:
        yield f"    {option['law']}"


def describe_options(reply: Reply) -> str:
    """The reply to `options`, with what can be used first."""
    options = sorted(reply["maneuvers"], key=lambda option: bool(option["obstacle"]))
    lines = [line for option in options for line in _option_lines(option)]
    return "\n".join(lines) or f"{reply['unit']} has nothing to use just now."


def _position(round: int, phase: str | None, active: str | None) -> str:
    if phase == "setup":
        return "not started"
    if phase == "lull":
        return f"round {round}, the Lull"
    if active:
        return f"round {round}, {active} is acting"
    return f"round {round}"


def _without_empty_purses(units: Sequence[Reply]) -> list[Reply]:
    """A counter that everyone has, as Gold is, is left out wherever it stands at 0."""
    had_by = Counter(name for unit in units for name in unit["counters"])

    def worth_showing(counters: Mapping[str, int]) -> dict[str, int]:
        return {name: number for name, number in counters.items() if number or had_by[name] < len(units)}

    return [unit | {"counters": worth_showing(unit["counters"])} for unit in units]


def _waiting(shown: Reply) -> list[str]:
    if shown["calls"]:
        return [*describe_calls(shown["calls"]), *_given(shown)]
    return ["A roll is waiting."] if shown["held"] else []


def describe_encounter(shown: Reply, game: Game[SceneT]) -> str:
    """The reply to `show`."""
    heads = {"name": game.zone_word}
    zones = [{heads.get(key, key): value for key, value in zone.items()} for zone in shown[f"{game.zone_word}s"]]
    return _paragraphs(
        [f"{shown['encounter']}: {_position(shown['round'], shown['phase'], shown['active'])}"],
        list(_grid(_without_empty_purses(shown["units"]))) or ["  Nobody is here yet. Type `add NAME`."],
        list(_grid(zones)),
        [f"The party has: {_cell(shown['party_counters'])}"] if shown["party_counters"] else [],
        list(_unfolding(shown)),
        _waiting(shown),
        [f"Question {number}. {text}" for number, text in enumerate(shown["questions"], 1)],
    )


def _objective_seen(view: PlayersView) -> list[str]:
    if view.objective is None:
        return []
    progress = f" ({view.objective.progress})" if view.objective.progress else ""
    return [f"Objective: {view.objective.text}{progress}"]


def _unfolding(shown: Reply) -> Iterator[str]:
    if aim := shown["objective"]:
        yield f"Objective: {aim['text']}{' (met)' if aim['met'] else ''}"
    for clock in shown["clocks"]:
        yield f"{clock['name']}: {clock['filled']} of {clock['steps']}"
    for event in shown["events"]:
        yield f"{event['name']} ({event['stage']}). {event['text']}"


def describe_view(view: PlayersView, game: Game[SceneT]) -> str:
    """The reply to `show players`: those who take turns in their order, then the rest, and the end of the log."""
    units = [view.units[index] for index in dict.fromkeys((*view.order, *range(len(view.units))))]
    rows = [
        {"name": unit.name, "side": unit.side, game.zone_word: unit.zone, game.place_word: unit.place}
        | {"members": unit.members or None}
        | unit.facts
        | {"conditions": unit.conditions}
        for unit in units
    ]
    zones = [{game.zone_word: zone.name} | (zone.control or {}) | {"hazards": zone.conditions} for zone in view.zones]
    position = _position(view.round, view.phase, view.active) if view.phase else "no encounter is on display"
    return _paragraphs(
        [f"The players see: {position}"],
        list(_grid(rows)),
        list(_grid(zones)),
        [*_objective_seen(view), *(f"{clock.name}: {clock.filled} of {clock.steps}" for clock in view.clocks)],
        [str(line) for line in view.log[-_LOG_LINES:]],
    )
