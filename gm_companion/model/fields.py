"""The `key=value` fields of units and zones. Typed lines, forms and rosters all go through them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.names import brief, fold, match, read_flag, read_name, read_number, read_text
from gm_companion.model.records import Record, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.wording import Edit, Edits

# A field is declared with its types, as `Field[Fight, Unit]`, so that mypy checks its lambdas. Code that only passes
# fields along, whatever they are fields of, writes plain `Field`.
if TYPE_CHECKING:
    import typing_extensions

    S = typing_extensions.TypeVar("S", bound=Scene, default=Any, contravariant=True)
    R = typing_extensions.TypeVar("R", default=Any, contravariant=True)
else:
    S = TypeVar("S")  # Python 3.11's own takes no default
    R = TypeVar("R")

NOTHING = ("", "auto", "none", "-")
_COMMAS = re.compile("[,，、]")


def _is_nothing(text: str) -> bool:
    return fold(brief(text.strip())) in NOTHING


class Form(Struct, Generic[S], frozen=True):
    """How a value is typed. This one is free text. `name` is what a refusal calls the field."""

    def read(self, text: str, name: str, scene: S) -> Any:
        return read_text(text, name)

    def show(self, value: Any, scene: S) -> str:
        return "" if value is None else str(value)

    def choices(self, scene: S) -> Sequence[str]:
        return ()


class Label(Form, frozen=True):
    optional: bool = False

    def read(self, text: str, name: str, scene: Scene) -> str:
        return "" if self.optional and not text.strip() else read_name(text, name)


class Tags(Label, frozen=True):
    """Any words of the GM's, with commas between. One that is typed twice counts once."""

    def read(self, text: str, name: str, scene: Scene) -> Any:
        pieces = [] if _is_nothing(text) else _COMMAS.split(text, limits.LIST_LENGTH)
        if len(pieces) > limits.LIST_LENGTH:
            raise Refusal(f"{name} holds at most {limits.LIST_LENGTH:,} words.", field=name)
        tags: dict[str, str] = {}
        for tag in [read_name(piece, name) for piece in pieces if piece.strip()]:
            tags.setdefault(fold(tag), tag)
        return tuple(tags.values())

    def show(self, value: Any, scene: Scene) -> str:
        return ", ".join(value)


class Whole(Form, frozen=True):
    low: int = -999
    high: int = 999
    optional: bool = False  # an override: left empty, the rules derive it

    def read(self, text: str, name: str, scene: Scene) -> int | None:
        if self.optional and _is_nothing(text):
            return None
        return read_number(text, name, self.low, self.high)


class Flag(Form, frozen=True):
    def read(self, text: str, name: str, scene: Scene) -> bool:
        return read_flag(text, name)

    def show(self, value: Any, scene: Scene) -> str:
        return "yes" if value else "no"

    def choices(self, scene: Scene) -> Sequence[str]:
        return ("yes", "no")


class Choice(Form[S], frozen=True):
    """One of several names. `options` maps each to the value that is stored."""

    options: Callable[[S], Mapping[str, Any]]

    def read(self, text: str, name: str, scene: S) -> Any:
        return match(text if text.strip() else "none", self.options(scene), scene.game.word(name), name)

    def show(self, value: Any, scene: S) -> str:
        return next((name for name, option in self.options(scene).items() if option == value), "")

    def choices(self, scene: S) -> Sequence[str]:
        return list(self.options(scene))


class Several(Choice[S], frozen=True):
    """Any number of names, with commas between."""

    def read(self, text: str, name: str, scene: S) -> tuple[Any, ...]:
        options = self.options(scene)
        if _is_nothing(text):
            return ()
        pieces = text.replace("，", ",").split(",", limits.LIST_LENGTH)
        if len(pieces) > limits.LIST_LENGTH:
            raise Refusal(f"{name} holds at most {limits.LIST_LENGTH:,} names.", field=name)
        chosen = []
        typed = ""
        for piece in pieces:
            typed += piece
            if any(option.startswith(typed.lstrip() + ",") for option in options) and typed.strip() not in options:
                typed += ","  # the comma belongs to a name, as in "Sword, long"
            else:
                chosen.append(self._one(typed, options, name, scene))
                typed = ""
        if typed:
            chosen.append(self._one(typed, options, name, scene))
        return tuple(chosen)

    def _one(self, typed: str, options: Mapping[str, Any], name: str, scene: S) -> Any:
        return match(typed, options, name, name)

    def show(self, value: Any, scene: S) -> str:
        # Gear and conditions go by their own names, since one that was edited is no longer among the options.
        return ", ".join(getattr(item, "name", None) or Choice.show(self, item, scene) for item in value)


def one_of(*names: str) -> Choice:
    options = {name: name for name in names}
    return Choice(lambda scene: options)


class Field(Struct, Generic[S, R], frozen=True):
    """One value of a record of type `R`, such as a unit's Wounds, as it is read and set on a scene of type `S`."""

    name: str
    label: str
    form: Form[S]
    get: Callable[[S, R], Any]
    put: Callable[[S, R, Any], object]  # takes what `form.read` gives
    group: str = ""  # those that belong together; "left" marks what play uses up

    def text(self, scene: S, record: R) -> str:
        return self.form.show(self.get(scene, record), scene)


def setting(name: str, label: str, form: Form) -> Field:
    """An option that is read from a line or a form but belongs to no record."""
    return Field[Scene, None](
        name=name, label=label, form=form, get=lambda scene, record: None, put=lambda scene, record, value: None
    )


def _attribute(name: str) -> str:
    return name.replace("-", "_")


def record_field(name: str, label: str, form: Form[S], group: str = "") -> Field[S, Record]:
    """A field of the unit or zone itself."""
    return Field(
        name=name,
        label=label,
        form=form,
        get=lambda scene, record: getattr(record, _attribute(name)),
        put=lambda scene, record, value: scene.edit(record, **{_attribute(name): value}),
        group=group,
    )


def character_field(name: str, label: str, form: Form[S], group: str = "") -> Field[S, Unit]:
    return Field(
        name=name,
        label=label,
        form=form,
        get=lambda scene, unit: getattr(scene.characters[unit.character], name),
        put=lambda scene, unit, value: scene.edit(scene.characters[unit.character], **{name: value}),
        group=group,
    )


def edit_sheet(scene: Scene, unit: Unit, **fields: object) -> None:
    character = scene.characters[unit.character]
    scene.edit(character, sheet=replace(character.sheet, **fields))


def sheet_field(name: str, label: str, form: Form[S], group: str = "") -> Field[S, Unit]:
    return Field(
        name=name,
        label=label,
        form=form,
        get=lambda scene, unit: getattr(scene.characters[unit.character].sheet, _attribute(name)),
        put=lambda scene, unit, value: edit_sheet(scene, unit, **{_attribute(name): value}),
        group=group,
    )


def apply_fields(
    scene: S, fields: Mapping[str, Field[S, R]], latest: Callable[[], R], values: Mapping[str, str]
) -> None:
    """Sets each value, in the order of `fields`, so that a maximum is in place before what is left of it.

    `latest` gives the record as it now is, since setting one field may change it.
    """
    chosen = {match(name, fields, "key", name).name: text for name, text in values.items()}
    for name, field in fields.items():
        is_alias = name != field.name
        if name in chosen and not is_alias:
            field.put(scene, latest(), field.form.read(chosen[name], name, scene))


def _as_typed(field: Field[S, R], scene: S, record: R) -> str:
    blank = "auto" if isinstance(field.form, Whole) and field.form.optional else "none"
    return field.text(scene, record) or blank


def edit_by_fields(
    scene: S, fields: Mapping[str, Field[S, R]], latest: Callable[[], R], values: Mapping[str, str], *, event: str
) -> Edits:
    """As `apply_fields`, and returns what changed, to be logged with `event`."""
    edited = [match(name, fields, "key", name) for name in values]
    before = [_as_typed(field, scene, latest()) for field in edited]
    apply_fields(scene, fields, latest, values)
    known_labels = scene.game.phrases[event].labels
    edits = []
    for field, old in zip(edited, before, strict=True):
        is_free_text = type(field.form) is Form  # too long to be quoted in the log
        edits.append(
            Edit(
                field.name,
                values=None if is_free_text else (old, _as_typed(field, scene, latest())),
                label="" if field.name in known_labels else field.label,
            )
        )
    return tuple(edits)
