"""What a summons brings: a creature of the library, a few plain numbers, or the one changed by the other."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import Summon
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.fields import Choice, Field, Flag, Label, Several
from gm_companion.model.names import fold
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.inputs import Amounts
from gm_companion.ui.forms.abilities.part import Lens, Part, never
from gm_companion.ui.forms.abilities.parts_form import Lines, PartsForm, heading
from gm_companion.ui.forms.abilities.rows import Offer, Rows

_DECIDED_BY_PLAY = ("who", "left", "notes")
"""The groups of unit fields that a summons has no use for."""


class Value(Struct, frozen=True):
    field: str
    text: str  # as it would be typed


class ValueForm(PartsForm[Value]):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.name = name
        field = unit_fields(session.scene).get(name)
        title = field.label if field else name
        choices = field.form.choices(session.scene) if field else ()
        part = Part("text", title, Label(optional=True), width=64, captioned=False)
        if field and isinstance(field.form, Several):
            part = replace(part, width=130, grows=True, completes=lambda: choices)
        elif choices:
            options = {choice: choice for choice in choices}
            part = Part("text", title, options=lambda value: options, captioned=False)
        self.lay_out([[part, heading(title, "")]])

    def suits(self, value: Value) -> bool:
        return value.field == self.name


class Values(Rows[Value]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Its numbers", "number")

    def make(self, value: Value) -> ValueForm:
        return ValueForm(self.session, value.field)

    def _first_text(self, field: Field) -> str:
        if isinstance(field.form, Choice | Flag):
            return next(iter(field.form.choices(self.session.scene)), "")
        return "1"

    def offers(self) -> Iterator[Offer[Value]]:
        taken = {value.field for value in self.draft()}
        for name, field in unit_fields(self.session.scene).items():
            if name == field.name and name not in taken and field.group not in _DECIDED_BY_PLAY:
                yield (field.group.capitalize() or "Other", field.label), Value(name, self._first_text(field))


def zone_part(form: PartsForm[Any], title: str) -> Part:
    help = "By its name or its kind."
    return Part("zone", title, Label(optional=True), help, width=120, completes=lambda: form.suggestions.zones)


def summons_parts(form: PartsForm[Any]) -> Lines:
    """A line of inputs, and a line for its numbers."""
    session = form.session
    creatures = {name: name for name in sorted(templates_by_name(session.scene, "character"), key=fold)}

    def with_values(summon: Summon, values: tuple[Value, ...]) -> Summon:
        return replace(summon, values={value.field: value.text for value in values})

    values = Lens(lambda summon: tuple(Value(*each) for each in summon.values.items()), with_values, ())
    inputs = [
        Part("name", "Called", Label(optional=True), width=110, grows=True),
        Part("entry", "From the library", options=lambda summon: {"": "None", **creatures}, width=150),
        Part("copies", "How many", Amounts(), "A number, or dice such as 1d10.", width=60),
        Part(
            "side",
            "Fights for",
            options=lambda summon: {"allies": "The user's side", "enemies": "The other side"},
            usual=never,
            offer="Fights for the other side",
            start="enemies",
        ),
        replace(zone_part(form, "Arrives in"), usual=never),
    ]
    numbers = Part(
        "values", "Number", editor=lambda: Values(session), lens=values, usual=lambda summon: not summon.entry
    )
    return inputs, [numbers]
