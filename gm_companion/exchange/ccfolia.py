"""Characters as CCFOLIA's clipboard holds them: read leniently, written strictly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.exchange.joining import distinct_names, party_by_name, put_with_room
from gm_companion.exchange.reading import JOINING, Joins, Reading, arrived
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.columns import maximums
from gm_companion.exchange.roster.exporting import Describer
from gm_companion.exchange.roster.headings import Headings, Sureness, heading
from gm_companion.exchange.roster.hiding import HIDING, HidingColumn
from gm_companion.exchange.spreadsheets.cells import is_blank
from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.fields import Field, Whole
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold, read_name, read_text, split_number
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.handouts import PlayersPiece, pieces

_KEPT_BACK = ("law", "zone", "party", "commander")


def _dice_lines(scene: Scene, unit: Unit) -> list[str]:
    """CCFOLIA would put a value in the place of a name in braces."""
    return [line.replace("{", "(").replace("}", ")") for line in scene.game.dice_lines(scene, unit)]


def _character(describer: Describer, piece: PlayersPiece) -> dict[str, Any]:
    scene, unit = describer.scene, piece.unit
    character, card = scene.characters[unit.character], scene.game.card(scene, unit)
    pools = [
        (column, meter)
        for column, meter in zip(scene.game.columns, card.meters, strict=True)
        if meter.value is not None and meter.most is not None
    ]
    # Everyone at the table can read a piece's name and memo, so what is secret goes among the params.
    said = {"side", *describer.describe(unit)[0]} - {*_KEPT_BACK, *(column.field for column, _ in pools)}
    if piece.name == character.name:
        said.discard("name")
    if not piece.secret:
        said.discard("scent")
    return {
        "kind": "character",
        "data": {
            "name": piece.name,
            "memo": piece.memo,
            "initiative": card.place.value or 0,
            "status": [{"label": column.label, "value": meter.value, "max": meter.most} for column, meter in pools],
            "params": [
                {"label": field.label, "value": describer.text(field, unit) or "none"}
                for field in describer.fields.values()
                if field.name in said or field.group == "attributes"
            ],
            "commands": "\n".join(_dice_lines(scene, unit)),
            "secret": piece.secret,
            "hideStatus": piece.unlisted,
        },
    }


def _characters(scene: Scene, units: list[int]) -> list[dict[str, Any]]:
    known, found = pieces(scene, units)
    describer = Describer(known)
    return [_character(describer, piece) for piece in found]


def character_text(scene: Scene, unit: int) -> str:
    """For the clipboard."""
    return msgspec.json.encode(_characters(scene, [unit])[0]).decode()


def characters_json(scene: Scene) -> bytes:
    """A list with one line for each unit, since CCFOLIA takes one at a time."""
    return b"[\n" + b",\n".join(map(msgspec.json.encode, _characters(scene, list(scene.units)))) + b"\n]\n"


class Param(Struct, frozen=True):
    label: str
    field: str
    text: str
    pool: str = ""  # set for that column's maximum, which overrides the rules only where they give another


class Piece(Struct, frozen=True):
    name: str
    fields: tuple[Param, ...]
    dice_lines: tuple[str, ...] = ()

    @property
    def sideless(self) -> bool:
        return all(field.field != "side" for field in self.fields)


class ImportCharacters(Command, frozen=True):
    """The values may be another game's, so one that does not fit is listed and left out."""

    pieces: tuple[Piece, ...]
    ignored: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    joins: Joins = "enemy"

    def run(self, scene: Scene) -> Reply:
        party.need_room(scene, len(self.pieces))
        recruiter, added, ignored = Recruiter(scene), [], list(self.ignored)
        # Gear first, since other keys may depend on it.
        order = {name: index for index, name in enumerate(dict.fromkeys(("gear", *recruiter.fields)))}
        notes, members, unread = list(self.notes), party_by_name(scene), 0
        reasons: dict[str, Refusal] = {}  # for the reply alone, since the log keeps no sentences
        given = distinct_names(recruiter, [(piece.name, 1) for piece in self.pieces])
        for piece, (name,) in zip(self.pieces, given, strict=True):
            values = dict(JOINING[self.joins]) if piece.sideless and scene.encounter.id != PARTY else {}
            if fold(piece.name) in members and values.pop("party", ""):
                notes.append(message("party-has", name=piece.name))
            id = recruiter.add(scene.game.character_type(name=name), scene.game.unit_type(), values).id
            for field in sorted(piece.fields, key=lambda field: order[field.field]):
                try:
                    _apply(scene, id, recruiter.fields, field, piece, notes)
                except Refusal as refusal:
                    ignored.append(field.label)
                    notes.append(message("field-left-out", name=name, field=field.label))
                    reasons[str(notes[-1])] = refusal
            added.append(scene.units[id])
            if piece.dice_lines:  # nothing is lost with a line that the sheet gives anyway
                unread += len(set(piece.dice_lines) - set(_dice_lines(scene, scene.units[id])))
        if unread:
            ignored.insert(0, f"{unread:,} dice line{'s' * (unread != 1)}")
        recruiter.announce(added)
        reply = arrived(scene, added, notes, tuple(dict.fromkeys(ignored)))
        return reply | {"notes": [f"{note}: {reasons[note]}" if note in reasons else note for note in reply["notes"]]}


def _apply(
    scene: Scene, id: int, fields: Mapping[str, Field], field: Param, piece: Piece, notes: list[Message]
) -> None:
    key = fields[field.field]
    value = key.form.read(field.text, field.label, scene)
    if field.pool:
        meters = zip(scene.game.columns, scene.game.card(scene, scene.units[id]).meters, strict=True)
        if any(column.field == field.pool and meter.most == value for column, meter in meters):
            return
    maximum = maximums(fields).get(field.field) if key.group == "left" else None
    unsaid = fields[maximum] if maximum and all(other.field != maximum for other in piece.fields) else None
    put_with_room(scene, id, key, value, unsaid, notes)


def _text(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _labelled(items: object) -> Iterator[tuple[str, dict[str, Any]]]:
    if not isinstance(items, list):
        return
    if len(items) > limits.LIST_LENGTH:
        raise Refusal(f"A CCFOLIA character holds at most {limits.LIST_LENGTH:,} params, and as many of status.")
    for item in items:
        if isinstance(item, dict) and (label := _text(item.get("label")).strip()):
            yield brief(label), item


class _PieceReader:
    def __init__(self, scene: Scene) -> None:
        self.headings, self.cells = Headings(scene), CellReader(scene)
        self.maximums = maximums(self.cells.fields)
        self.pools = {heading(column.label): column.field for column in scene.game.columns}
        self.ignored: dict[str, None] = {}
        self.notes: list[Message] = []

    def _key(self, label: str) -> str:
        """None for one that is not this game's. Nobody can correct a guess here, so a likely heading is not enough."""
        guess = self.headings.guess(label)
        if (
            guess
            and guess.sureness < Sureness.LIKELY
            and (guess.field in self.cells.fields or guess.field in HIDING)
            and guess.field not in _KEPT_BACK
        ):
            return guess.field
        return ""

    def _fields(self, data: dict[str, Any]) -> Iterator[Param]:
        yield Param("memo", "scent", _text(data.get("memo")))
        for label, item in _labelled(data.get("params")):
            yield Param(label, self._key(label), _text(item.get("value")))
        for label, item in _labelled(data.get("status")):
            key = self.pools.get(heading(label)) or self._key(label)
            # CCFOLIA writes a maximum of 0 for a status that has none.
            most = _text(item.get("max"))
            if key in self.maximums and most not in ("", "0"):
                yield Param(label, self.maximums[key], most, pool=key)
            yield Param(label, key, _text(item.get("value")))

    def _as_hidden(self, name: str, param: Param) -> Param:
        """A Hidden or Visible param as a plain yes or no to being hidden. Any other is left as it is."""
        if param.field not in HIDING:
            return param
        if is_blank(param.text):
            return replace(param, field="hidden")
        meaning = HidingColumn(self.cells, param.field, [param.text]).read(param.text)
        if meaning.note:
            self.notes.append(message("on-field", name=name, field=param.label, note=meaning.note))
        label = param.label if param.field == "hidden" else self.cells.label("hidden")
        return Param(label, "hidden", meaning.values["hidden"])

    def _understood(self, name: str, field: Param) -> Iterator[Param]:
        """Numbers and choices, as a roster's cells are read."""
        if (
            not (isinstance(self.cells.form(field.field), Whole) or self.cells.is_choice(field.field))
            or field.field == "gear"
        ):
            yield field
        elif not is_blank(field.text):
            meaning = self.cells.read(field.field, field.text)
            if meaning.note:
                self.notes.append(message("on-field", name=name, field=field.label, note=meaning.note))
            yield from (replace(field, field=key, text=text) for key, text in meaning.values.items())

    def _without_rivals(self, name: str, fields: Sequence[Param]) -> Iterable[Param]:
        """Of two for one key the later counts, unless the earlier hides the unit. Descriptions are joined."""
        kept: dict[tuple[str, str], Param] = {}
        for field in fields:
            earlier = kept.setdefault((field.field, field.pool), field)
            if earlier.text == field.text or is_blank(field.text):
                continue
            if field.field == "scent":
                kept[field.field, field.pool] = replace(earlier, text=f"{earlier.text}\n{field.text}")
                continue
            is_hidden = field.field == "hidden" and earlier.text == "yes"
            winner, loser = (earlier, field) if is_hidden else (field, earlier)
            kept[field.field, field.pool] = winner
            self.notes.append(
                message("field-contradicted", name=name, field=loser.label, text=brief(loser.text), other=winner.label)
            )
        return kept.values()

    def piece(self, data: object) -> Piece:
        if not isinstance(data, dict):
            raise Refusal('The CCFOLIA character has no "data".')
        fields = [field for field in self._fields(data) if field.text.strip()]
        self.ignored |= dict.fromkeys(field.label for field in fields if not field.field)
        # A param may hold a truer name than the piece's, which is the one that the table has seen.
        seen = _text(data.get("name")).strip()
        named = [field.text for field in fields if heading(field.label) == "name"]
        name = read_name([*named, seen][0].strip() or "Unnamed")
        fields = [self._as_hidden(name, field) for field in fields]
        is_kept_back = any(
            field.field == "alias" or (field.field == "hidden" and field.text == "yes") for field in fields
        )
        if (
            named
            and seen
            and not is_kept_back
            and fold(split_number(read_name(seen))[0]) != fold(split_number(name)[0])
        ):
            fields.append(Param("Alias", "alias", seen))
        kept = self._without_rivals(name, [field for field in fields if field.field not in ("", "name")])
        lines = read_text(_text(data.get("commands")), "commands").splitlines()
        understood = (each for field in kept for each in self._understood(name, field))
        return Piece(name, tuple(understood), tuple(dict.fromkeys(filter(None, map(str.strip, lines)))))


def is_character(document: object) -> bool:
    if isinstance(document, list):
        return bool(document) and all(isinstance(item, dict) and is_character(item) for item in document)
    return isinstance(document, dict) and document.get("kind") == "character"


def read_characters(scene: Scene, documents: Sequence[dict[str, Any]]) -> Reading:
    if len(documents) > limits.UNITS:
        raise Refusal(f"An import holds at most {limits.UNITS:,} characters.")
    reader = _PieceReader(scene)
    pieces = tuple(reader.piece(document.get("data")) for document in documents)
    # By key, since labels can be spelt in more ways than a table has room for.
    shown = [{field.pool or field.field: field for field in piece.fields} for piece in pieces]
    labels = {key: field.label for row in shown for key, field in row.items()}
    rows = tuple(
        (piece.name, *(row[key].text if key in row else "" for key in labels))
        for piece, row in zip(pieces, shown, strict=True)
    )
    ignored, sideless = tuple(reader.ignored), sum(piece.sideless for piece in pieces)
    command = ImportCharacters(pieces, ignored, tuple(reader.notes))
    return Reading("ccfolia", command, ("Name", *labels.values()), rows, ignored, sideless=sideless)
