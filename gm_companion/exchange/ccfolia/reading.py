"""Reading CCFOLIA characters, whose params may be for any game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from gm_companion.exchange.ccfolia.exporting import COUNT, KEPT_BACK
from gm_companion.exchange.ccfolia.importing import Bar, ImportCharacters, Param, Piece
from gm_companion.exchange.reading import Reading
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.columns import HIDING, maximums
from gm_companion.exchange.roster.headings import Headings
from gm_companion.exchange.roster.hiding import HidingColumn
from gm_companion.exchange.roster.hiding_headings import hiding_field
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import is_blank
from gm_companion.model import limits
from gm_companion.model.fields import Whole
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold, read_name, read_number, read_text, split_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

JsonObject = Mapping[str, object]
_COUNTERS = "Counters"  # the preview's column for them all


def _text(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _labelled(items: object) -> Iterator[tuple[str, JsonObject]]:
    if not isinstance(items, list):
        return
    if len(items) > limits.LIST_LENGTH:
        raise Refusal(f"A CCFOLIA character holds at most {limits.LIST_LENGTH:,} params, and as many of status.")
    for item in items:
        if isinstance(item, dict) and (label := _text(item.get("label")).strip()):
            yield brief(label, limits.NAME_LENGTH + len(COUNT)), item


def _as_bar(label: str, status: JsonObject) -> Bar | None:
    """None unless it holds numbers that a counter can."""
    try:
        value, most = _text(status.get("value")), _text(status.get("max")) or "0"
        name = brief(label.removesuffix(COUNT), limits.NAME_LENGTH)
        return Bar(label=name, value=read_number(value, label, 0), most=read_number(most, label, 0))
    except Refusal:
        return None


def _hides(param: Param) -> bool:
    return param.field == "hidden" and param.text == "yes"


def _unnumbered(name: str) -> str:
    stem, _ = split_number(read_name(name))
    return fold(stem)


def _needs_alias(name: str, seen_as: str, params: Sequence[Param]) -> bool:
    """Whether the players know the piece by another name, and nothing yet keeps `name` from them."""
    if not seen_as or any(param.field == "alias" or _hides(param) for param in params):
        return False
    return _unnumbered(seen_as) != _unnumbered(name)


class _PieceReader:
    def __init__(self, scene: Scene) -> None:
        self.headings = Headings(scene)
        self.cells = CellReader(scene)
        self.maximums = maximums(self.cells.fields)
        self.pools = {folded(column.label): column.field for column in scene.game.columns}
        self.ignored: dict[str, None] = {}  # a set that keeps its order
        self.notes: list[Message] = []

    def piece(self, data: object) -> Piece:
        if not isinstance(data, dict):
            raise Refusal('The CCFOLIA character has no "data".')
        params = [param for param in self._params(data) if param.text.strip()]
        pools, bars = self._status(data, given={param.field for param in params})
        params += [param for param in pools if param.text.strip()]
        self.ignored |= dict.fromkeys(param.label for param in params if not param.field)
        # A param may hold a truer name than the piece's, which is the one that the players have seen.
        seen_as = _text(data.get("name")).strip()
        true_name = next((param.text.strip() for param in params if folded(param.label) == "name"), "")
        name = read_name(true_name or seen_as or "Unnamed")
        params = [self._as_hidden(name, param) for param in params]
        if true_name and _needs_alias(name, seen_as, params):
            params.append(Param(label="Alias", field="alias", text=seen_as))
        kept = self._without_rivals(name, [param for param in params if param.field not in ("", "name")])
        lines = read_text(_text(data.get("commands")), "commands").splitlines()
        return Piece(
            name=name,
            params=tuple(each for param in kept for each in self._understood(name, param)),
            dice_lines=tuple(dict.fromkeys(line.strip() for line in lines if line.strip())),
            bars=tuple(bars),
        )

    def _field_for(self, label: str) -> str:
        """Empty if this game has none. Nobody can correct a guess here, so a likely heading is not enough."""
        guess = self.headings.guess(label)
        if guess is None or not guess.is_sure or guess.field in KEPT_BACK:
            return ""
        return guess.field if guess.field in self.cells.fields or guess.field in HIDING else ""

    def _hiding_field(self, label: str, text: str) -> str:
        """As for a column. A number is left alone, since a game's Hide skill may well be 1."""
        guess = self.headings.guess(label)
        if guess:
            return guess.field if guess.field in HIDING else ""
        return "" if text.strip().isdigit() else hiding_field(label, [text], self.cells)

    def _params(self, data: JsonObject) -> Iterator[Param]:
        yield Param(label="memo", field="scent", text=_text(data.get("memo")))
        for label, item in _labelled(data.get("params")):
            text = _text(item.get("value"))
            yield Param(label=label, field=self._field_for(label) or self._hiding_field(label, text), text=text)

    def _status(self, data: JsonObject, given: set[str]) -> tuple[list[Param], list[Bar]]:
        """Those that are fields, and the counters. A label that only resembles a field given elsewhere is a counter."""
        status = list(_labelled(data.get("status")))
        pools = {self.pools[folded(label)] for label, _ in status if folded(label) in self.pools}
        taken = {"", *given, *pools, *(self.maximums.get(pool, "") for pool in pools)}
        params, bars = [], []
        for label, item in status:
            pool = self.pools.get(folded(label))
            field = "" if label.endswith(COUNT) else pool or self._field_for(label)
            is_counter = not pool and field in taken
            if is_counter and (bar := _as_bar(label, item)):
                bars.append(bar)
                continue
            most = _text(item.get("max"))
            if field in self.maximums and most not in ("", "0"):  # CCFOLIA writes 0 for a status with no maximum
                params.append(Param(label=label, field=self.maximums[field], text=most, pool=field))
            params.append(Param(label=label, field=field, text=_text(item.get("value"))))
        return params, bars

    def _note(self, name: str, param: Param, note: Message | None) -> None:
        if note:
            self.notes.append(message("on-field", name=name, field=param.label, note=note))

    def _as_hidden(self, name: str, param: Param) -> Param:
        """A Hidden or Visible param as a plain yes or no to being hidden. Any other is left as it is."""
        if param.field not in HIDING:
            return param
        if is_blank(param.text):
            return replace(param, field="hidden")
        meaning = HidingColumn(self.cells, param.field, [param.text], heading=param.label).read(param.text)
        self._note(name, param, meaning.note)
        if not self._field_for(param.label):
            self._note(name, param, message("as-hidden" if param.field == "hidden" else "as-visible"))
        label = param.label if param.field == "hidden" else self.cells.label("hidden")
        return Param(label=label, field="hidden", text=meaning.values["hidden"])

    def _without_rivals(self, name: str, params: Sequence[Param]) -> Iterable[Param]:
        """Of two for one field the later counts, unless the earlier hides the unit. Descriptions are joined."""
        kept: dict[tuple[str, str], Param] = {}
        for param in params:
            slot = (param.field, param.pool)
            earlier = kept.setdefault(slot, param)
            if earlier.text == param.text or is_blank(param.text):
                continue
            if param.field == "scent":
                kept[slot] = replace(earlier, text=f"{earlier.text}\n{param.text}")
                continue
            winner, loser = (earlier, param) if _hides(earlier) else (param, earlier)
            kept[slot] = winner
            self.notes.append(
                message("field-contradicted", name=name, field=loser.label, text=brief(loser.text), other=winner.label)
            )
        return kept.values()

    def _understood(self, name: str, param: Param) -> list[Param]:
        """Numbers and choices are read as a roster's cells are, and `7/12` gives two params."""
        is_number_or_choice = isinstance(self.cells.form(param.field), Whole) or self.cells.is_choice(param.field)
        if param.field == "gear" or not is_number_or_choice:
            return [param]
        if is_blank(param.text):
            return []
        meaning = self.cells.read(param.field, param.text)
        self._note(name, param, meaning.note)
        return [replace(param, field=field, text=text) for field, text in meaning.values.items()]


def is_character(document: object) -> bool:
    """Or a list of them."""
    if isinstance(document, list):
        return bool(document) and all(isinstance(item, dict) and is_character(item) for item in document)
    return isinstance(document, dict) and document.get("kind") == "character"


def read_characters(scene: Scene, documents: Sequence[JsonObject]) -> Reading:
    if len(documents) > limits.UNITS:
        raise Refusal(f"An import holds at most {limits.UNITS:,} characters.")
    reader = _PieceReader(scene)
    pieces = tuple(reader.piece(document.get("data")) for document in documents)
    # The preview has a column for each field, since labels can be spelt in more ways than it has room for.
    labels: dict[str, str] = {}
    for piece in pieces:
        labels |= {param.pool or param.field: param.label for param in piece.params}
    if any(piece.bars for piece in pieces):
        labels[_COUNTERS] = _COUNTERS
    rows = []
    for piece in pieces:
        texts = {param.pool or param.field: param.text for param in piece.params}
        texts[_COUNTERS] = ", ".join(f"{bar.label} {bar.value}" for bar in piece.bars)
        rows.append((piece.name, *(texts.get(field, "") for field in labels)))
    command = ImportCharacters(pieces=pieces, ignored=tuple(reader.ignored), notes=tuple(reader.notes))
    return Reading(
        kind="ccfolia",
        command=command,
        columns=("Name", *labels.values()),
        rows=tuple(rows),
        ignored=command.ignored,
        sideless=sum(not piece.gives("side") for piece in pieces),
    )
