"""Units as CCFOLIA characters."""

from typing import Any

import msgspec

from gm_companion.exchange.roster.exporting import Describer
from gm_companion.exchange.roster.headings import Headings
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.model.abilities import counters
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.handouts import PlayersPiece, pieces

KEPT_BACK = ("law", "zone", "party", "commander")
"""The fields that are never a param, going out or coming in."""
COUNT = " (count)"
"""Ends the label of a counter that would otherwise be read as a field, as a Shield that is carried would."""


def dice_lines(scene: Scene, unit: Unit) -> list[str]:
    """Without braces, since CCFOLIA would put a value in the place of a name that stands in them."""
    return [line.replace("{", "(").replace("}", ")") for line in scene.game.dice_lines(scene, unit)]


def _bar_label(scene: Scene, headings: Headings, name: str) -> str:
    if name == scene.game.aftermath.purse:  # if that has a field, the field is this very counter
        return name
    is_a_pool = any(folded(column.label) == folded(name) for column in scene.game.columns)
    return f"{name}{COUNT}" if is_a_pool or headings.guess(name) or name.endswith(COUNT) else name


def _counter_bars(scene: Scene, headings: Headings, unit: Unit) -> list[dict[str, Any]]:
    """CCFOLIA reads a maximum of 0 as none. An empty purse, which everyone has, would only take up a bar."""
    character = scene.characters[unit.character]
    bars = []
    for counter in scene.repertoire(unit).counters.values():
        value = counters.value(character, counter)
        if value or counter.full:
            label = _bar_label(scene, headings, counter.name)
            bars.append({"label": label, "value": value, "max": counter.full if counter.capped else 0})
    return bars


def _character(describer: Describer, headings: Headings, piece: PlayersPiece) -> dict[str, object]:
    scene = describer.scene
    unit = piece.unit
    card = scene.game.card(scene, unit)
    pools = [
        (column, meter)
        for column, meter in zip(scene.game.columns, card.meters, strict=True)
        if meter.value is not None and meter.most is not None
    ]
    # Every player can read a piece's name and memo, so what is secret goes among the params.
    params = {"side", *describer.describe(unit).values}
    params -= {*KEPT_BACK, *(column.field for column, _ in pools)}
    if piece.name == scene.characters[unit.character].name:
        params.discard("name")
    if not piece.secret:
        params.discard("scent")
    status = [{"label": column.label, "value": meter.value, "max": meter.most} for column, meter in pools]
    return {
        "kind": "character",
        "data": {
            "name": piece.name,
            "memo": piece.memo,
            "initiative": card.place.value or 0,
            "status": [*status, *_counter_bars(scene, headings, unit)],
            "params": [
                {"label": field.label, "value": describer.text(field, unit) or "none"}
                for field in describer.fields.values()
                if field.name in params or field.group == "attributes"
            ],
            "commands": "\n".join(dice_lines(scene, unit)),
            "secret": piece.secret,
            "hideStatus": piece.unlisted,
        },
    }


def _characters(scene: Scene, units: list[int]) -> list[dict[str, object]]:
    players_scene, players_pieces = pieces(scene, units)
    describer = Describer(players_scene)
    headings = Headings(players_scene)
    return [_character(describer, headings, piece) for piece in players_pieces]


def character_text(scene: Scene, unit: int) -> str:
    """For the clipboard."""
    (character,) = _characters(scene, [unit])
    return msgspec.json.encode(character).decode()


def characters_json(scene: Scene) -> bytes:
    """A list with one line for each unit, since CCFOLIA takes one at a time."""
    scene = scene.copy()
    scene.set_backstage(backstage=True)  # those who wait are there when they are wanted, and unlisted until then
    units = [id for id, unit in scene.units.items() if not unit.is_past]
    lines = map(msgspec.json.encode, _characters(scene, units))
    return b"[\n" + b",\n".join(lines) + b"\n]\n"
