"""Adding CCFOLIA characters to the encounter."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.exchange.ccfolia.exporting import dice_lines
from gm_companion.exchange.joining import distinct_names, party_by_name, put_with_room
from gm_companion.exchange.reading import JOINING, Joins
from gm_companion.exchange.replies import arrived
from gm_companion.exchange.roster.columns import maximums
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.counters import SaveCounter, is_editable
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.messages import Message, message
from gm_companion.model.names import fold
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


class Param(Struct, frozen=True, kw_only=True):
    label: str
    field: str  # empty if this game has none for it
    text: str
    pool: str = ""  # if it is a status's maximum, the field of what is left


class Bar(Struct, frozen=True, kw_only=True):
    """A status that is none of this game's pools, and so a counter."""

    label: str
    value: int
    most: int  # 0 if it has no maximum


class Piece(Struct, frozen=True, kw_only=True):
    name: str
    params: tuple[Param, ...]
    dice_lines: tuple[str, ...] = ()
    bars: tuple[Bar, ...] = ()

    def gives(self, field: str) -> bool:
        return any(param.field == field for param in self.params)


class ImportCharacters(Command, frozen=True):
    """The values may be another game's, so one that does not fit is listed and left out."""

    backstage: ClassVar[bool] = True
    pieces: tuple[Piece, ...]
    ignored: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    joins: Joins = "enemy"

    def run(self, scene: Scene) -> Reply:
        party.need_room(scene, len(self.pieces))
        return _PieceAdder(scene, self).run()


class _PieceAdder:
    def __init__(self, scene: Scene, command: ImportCharacters) -> None:
        self.scene = scene
        self.command = command
        self.recruiter = Recruiter(scene)
        self.maximums = maximums(self.recruiter.fields)
        self.members = party_by_name(scene)
        gear_first = dict.fromkeys(("gear", *self.recruiter.fields))  # other fields may depend on it
        self.order = {name: index for index, name in enumerate(gear_first)}
        self.ignored = list(command.ignored)
        self.notes = list(command.notes)
        self.reasons: dict[str, Refusal] = {}  # by note, and for the reply alone, since the log keeps no sentences
        self.unread_lines = 0

    def run(self) -> Reply:
        pieces = self.command.pieces
        names = distinct_names(self.recruiter, [(piece.name, 1) for piece in pieces])
        added = [self._add(piece, name) for piece, (name,) in zip(pieces, names, strict=True)]
        if self.unread_lines:
            noun = "dice line" if self.unread_lines == 1 else "dice lines"
            self.ignored.insert(0, f"{self.unread_lines:,} {noun}")
        self.recruiter.announce(added)
        reply = arrived(self.scene, added, self.notes, tuple(dict.fromkeys(self.ignored)))
        return reply | {"notes": [self._with_reason(note) for note in reply["notes"]]}

    def _with_reason(self, note: str) -> str:
        return f"{note}: {self.reasons[note]}" if note in self.reasons else note

    def _side_values(self, piece: Piece) -> dict[str, str]:
        if piece.gives("side") or self.scene.encounter.id == PARTY:
            return {}
        values = dict(JOINING[self.command.joins])
        if "party" in values and fold(piece.name) in self.members:
            del values["party"]
            self.notes.append(message("party-has", name=piece.name))
        return values

    def _add(self, piece: Piece, name: str) -> Unit:
        scene = self.scene
        character = scene.game.character_type(name=name)
        id = self.recruiter.add(character, scene.game.unit_type(), self._side_values(piece)).id
        for param in sorted(piece.params, key=lambda param: self.order[param.field]):
            with self._or_left_out(name, param.label):
                self._apply(id, param, piece)
        for bar in piece.bars:
            with self._or_left_out(name, bar.label):
                self._count(id, bar)
        if piece.dice_lines:  # nothing is lost with a line that the sheet gives anyway
            self.unread_lines += len(set(piece.dice_lines) - set(dice_lines(scene, scene.units[id])))
        return scene.units[id]

    @contextmanager
    def _or_left_out(self, name: str, label: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            note = message("field-left-out", name=name, field=label)
            self.ignored.append(label)
            self.notes.append(note)
            self.reasons[str(note)] = refusal

    def _count(self, id: int, bar: Bar) -> None:
        """A counter that its sheet has brought is changed only as far as it must be to show the same bar."""
        scene = self.scene
        unit = scene.units[id]
        own = scene.repertoire(unit).counters.get(fold(bar.label))
        if own and not is_editable(scene, unit, own):
            counters.set_value(scene, scene.characters[unit.character], own, bar.value)
            return
        counter = own or Counter(bar.label, bar.value, capped=False)
        if bar.most:
            counter = replace(counter, full=bar.most, capped=True)
        if bar.value > counter.full:
            counter = replace(counter, capped=False)
        SaveCounter(id, counter, replacing=own.name if own else "", value=bar.value).save(scene, unit)

    def _rules_maximum(self, id: int, pool: str) -> int | None:
        game = self.scene.game
        meters = game.card(self.scene, self.scene.units[id]).meters
        return next(
            (meter.most for column, meter in zip(game.columns, meters, strict=True) if column.field == pool), None
        )

    def _apply(self, id: int, param: Param, piece: Piece) -> None:
        fields = self.recruiter.fields
        field = fields[param.field]
        value = field.form.read(param.text, param.label, self.scene)
        # A maximum overrides the rules only where they give another.
        if param.pool and value is not None and value == self._rules_maximum(id, param.pool):
            return
        maximum = self.maximums.get(param.field) if field.group == "left" else None
        unsaid_maximum = fields[maximum] if maximum and not piece.gives(maximum) else None
        put_with_room(self.scene, id, field, value, maximum=unsaid_maximum, notes=self.notes)
