"""Characters as CCFOLIA's clipboard holds them: read leniently, written strictly."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from gm_companion.exchange.columns import heading, keys_by_heading
from gm_companion.exchange.joining import distinct_names, party_by_name
from gm_companion.exchange.reading import JOINING, ROWS, Joins, Reading, arrived
from gm_companion.exchange.roster_out import Describer
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.keys import Key
from gm_companion.model.names import brief, fold, read_name
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import known_names

_KEPT_BACK = ("law", "zone", "party", "commander")
_LEFT = "-left"
_MOST_FIELDS = 1_000


def _dice_lines(scene: Scene, unit: Unit) -> list[str]:
    """CCFOLIA would put a value in the place of a name in braces."""
    return [line.replace("{", "(").replace("}", ")") for line in scene.game.dice_lines(scene, unit)]


def _character(describer: Describer, unit: Unit, name: str) -> dict[str, Any]:
    scene = describer.scene
    character, card = scene.characters[unit.character], scene.game.card(scene, unit)
    secret = unit.hidden or unit.side == "enemy" or bool(character.alias)
    pools = [
        (column, meter)
        for column, meter in zip(scene.game.columns, card.meters, strict=True)
        if meter.value is not None and meter.most is not None
    ]
    # Everyone at the table can read a piece's name and memo, so what is secret goes among the params.
    said = {"side", *describer.describe(unit)[0]} - {*_KEPT_BACK, *(column.key for column, _ in pools)}
    said -= {"name"} if name == character.name else set()
    said -= set() if secret else {"scent"}
    return {
        "kind": "character",
        "data": {
            "name": name,
            "memo": "" if secret else character.scent,
            "initiative": card.place.value or 0,
            "status": [{"label": column.label, "value": meter.value, "max": meter.most} for column, meter in pools],
            "params": [
                {"label": key.label, "value": describer.text(key, unit) or "none"}
                for key in describer.keys.values()
                if key.name in said or key.group == "attributes"
            ],
            "commands": "\n".join(_dice_lines(scene, unit)),
            "secret": secret,
            "hideStatus": unit.hidden,
        },
    }


def _characters(scene: Scene, units: list[Unit]) -> list[dict[str, Any]]:
    describer = Describer(scene)
    names = known_names(scene, [unit for unit in units if not unit.hidden])
    return [
        _character(describer, unit, names.get(unit.id) or scene.characters[unit.character].alias or scene.name(unit))
        for unit in units
    ]


def character_text(scene: Scene, unit: int) -> str:
    """For the clipboard."""
    return msgspec.json.encode(_characters(scene, [scene.unit(unit)])[0]).decode()


def characters_json(scene: Scene) -> bytes:
    """A list with one line for each unit, since CCFOLIA takes one at a time."""
    return b"[\n" + b",\n".join(map(msgspec.json.encode, _characters(scene, list(scene.units.values())))) + b"\n]\n"


class Field(Struct, frozen=True):
    label: str
    key: str
    text: str
    pool: str = ""  # set for that column's maximum, which overrides the rules only where they give another


class Piece(Struct, frozen=True):
    name: str
    fields: tuple[Field, ...]
    dice_lines: tuple[str, ...] = ()

    @property
    def sideless(self) -> bool:
        return all(field.key != "side" for field in self.fields)


class ImportCharacters(Command, frozen=True):
    """The values may be another game's, so one that does not fit is listed and left out."""

    pieces: tuple[Piece, ...]
    ignored: tuple[str, ...] = ()
    joins: Joins = "enemy"

    def run(self, scene: Scene) -> Reply:
        party.need_room(scene, len(self.pieces))
        recruiter, added, ignored = Recruiter(scene), [], list(self.ignored)
        # Gear first, since other keys may depend on it.
        order = {name: index for index, name in enumerate(dict.fromkeys(("gear", *recruiter.keys)))}
        notes, members, unread = [], party_by_name(scene), 0
        given = distinct_names(recruiter, [(piece.name, 1) for piece in self.pieces])
        for piece, (name,) in zip(self.pieces, given, strict=True):
            values = dict(JOINING[self.joins]) if piece.sideless and scene.encounter.id != PARTY else {}
            if fold(piece.name) in members and values.pop("party", ""):
                notes.append(f"The party already has {piece.name}, so the copy is an ordinary unit")
            id = recruiter.add(scene.game.character_type(name=name), scene.game.unit_type(), values).id
            for field in sorted(piece.fields, key=lambda field: order[field.key]):
                try:
                    _apply(scene, id, recruiter.keys[field.key], field)
                except Refusal as refusal:
                    ignored.append(field.label)
                    notes.append(f"{name}'s {field.label} is left out: {refusal}")
            added.append(scene.units[id])
            if piece.dice_lines:  # nothing is lost with a line that the sheet gives anyway
                unread += len(set(piece.dice_lines) - set(_dice_lines(scene, scene.units[id])))
        if unread:
            ignored.insert(0, f"{unread:,} dice line{'s' * (unread != 1)}")
        recruiter.announce(added)
        return arrived(scene, added, notes, tuple(dict.fromkeys(ignored)))


def _apply(scene: Scene, id: int, key: Key, field: Field) -> None:
    value = key.form.read(field.text, field.label, scene)
    if field.pool:
        meters = zip(scene.game.columns, scene.game.card(scene, scene.units[id]).meters, strict=True)
        if any(column.key == field.pool and meter.most == value for column, meter in meters):
            return
    key.put(scene, scene.units[id], value)


def _text(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _labelled(items: object) -> Iterator[tuple[str, dict[str, Any]]]:
    for item in items[:_MOST_FIELDS] if isinstance(items, list) else ():
        if isinstance(item, dict) and (label := _text(item.get("label")).strip()):
            yield brief(label), item


def _fields(scene: Scene, data: dict[str, Any], known: dict[str, str]) -> Iterator[Field]:
    """One with no key is not this game's."""
    yield Field("memo", "scent", _text(data.get("memo")))
    for label, item in _labelled(data.get("params")):
        yield Field(label, known.get(heading(label), ""), _text(item.get("value")))
    pools = {heading(column.label): column.key for column in scene.game.columns}
    for label, item in _labelled(data.get("status")):
        key = pools.get(heading(label)) or known.get(heading(label), "")
        # CCFOLIA writes a maximum of 0 for a status that has none.
        most = _text(item.get("max"))
        if key.endswith(_LEFT) and most not in ("", "0"):
            # Where the bare name is an attribute, as Fate is, the maximum is the number of its uses.
            stem = key.removesuffix(_LEFT)
            if maximum := known.get(f"{stem}-uses") or known.get(stem):
                yield Field(label, maximum, most, pool=key)
        yield Field(label, key, _text(item.get("value")))


def is_character(document: object) -> bool:
    if isinstance(document, list):
        return bool(document) and all(isinstance(item, dict) and is_character(item) for item in document)
    return isinstance(document, dict) and document.get("kind") == "character"


def read_characters(scene: Scene, documents: Iterable[dict[str, Any]]) -> Reading:
    known = {label: key for label, key in keys_by_heading(scene).items() if key not in _KEPT_BACK}
    pieces: list[Piece] = []
    ignored: dict[str, None] = {}
    for document in documents:
        data = document.get("data")
        if not isinstance(data, dict):
            raise Refusal('The CCFOLIA character has no "data".')
        if len(pieces) == ROWS:
            raise Refusal(f"An import holds at most {ROWS:,} characters.")
        fields = [field for field in _fields(scene, data, known) if field.text.strip()]
        ignored |= dict.fromkeys(field.label for field in fields if not field.key)
        name = next((field.text for field in fields if field.key == "name"), _text(data.get("name")))
        latest = {(field.key, field.pool): field for field in fields if field.key not in ("", "name")}
        lines = tuple(filter(None, map(str.strip, _text(data.get("commands")).splitlines())))
        pieces.append(Piece(read_name(name.strip() or "Unnamed"), tuple(latest.values()), lines))
    shown = [{field.label: field.text for field in piece.fields} for piece in pieces]
    columns = tuple(dict.fromkeys(label for row in shown for label in row))
    rows = tuple(
        (piece.name, *(row.get(label, "") for label in columns)) for piece, row in zip(pieces, shown, strict=True)
    )
    command, sideless = ImportCharacters(tuple(pieces), tuple(ignored)), sum(piece.sideless for piece in pieces)
    return Reading("ccfolia", command, ("Name", *columns), rows, tuple(ignored), sideless=sideless)
