"""Adds a unit from its few main numbers. The sheet has the rest."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign import Update
from gm_companion.model import limits
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.fields import Label, one_of, record_field
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.likely import next_rounds
from gm_companion.ui.forms.input import show_refusal
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import ChoiceInput, FlagInput, input_for
from gm_companion.ui.forms.library_entries import Describer
from gm_companion.ui.widgets.dialog import Dialog

_COPIES = record_field("copies", "Copies (3, or 1d4)", Label())
_ARRIVES = record_field("arrives", "Arrives", one_of())
_ROUNDS_OFFERED = 12


def _arrivals(scene: Scene) -> list[tuple[str, str]]:
    """Each with what the unit's field is set to."""
    rounds = [(f"In round {round}", str(round)) for round in next_rounds(scene.encounter.round, _ROUNDS_OFFERED)]
    return [("At once", ""), ("On my call", "call"), *rounds]


def new_units(update: Update) -> tuple[int, ...]:
    new = (change.after for change in update.changes if not change.before)
    return tuple(each.id for each in new if isinstance(each, Unit))


class AddUnitDialog(Dialog):
    added = Signal(object)  # the ids of the new units

    def __init__(
        self,
        session: Session,
        *,
        over: QWidget | None = None,
        arrives: str = "",
        presets: Mapping[str, str] | None = None,
    ) -> None:
        """`presets` are what some fields start as, in place of a blank sheet's values."""
        super().__init__(over or session.host.window(), "Add Unit")
        self.session = session
        self._presets = dict(presets or {})
        scene = session.scene
        fields = unit_fields(scene)
        placing = ("party", "side", "zone", "hidden") if scene.encounter.id != PARTY else ()
        asked = ("name", *placing, *session.ui.quick_fields, "gear")
        self.inputs = {name: input_for(fields[name]) for name in asked}
        self.inputs["copies"] = input_for(_COPIES)
        if placing:
            self.inputs["arrives"] = input_for(_ARRIVES)
        describer = Describer(session)
        defaults = {"copies": "1", "side": "enemy", "party": "no", "hidden": "no"}
        defaults |= {name: describer.usual(name) for name in session.ui.quick_fields} | self._presets
        for name, input in self.inputs.items():
            input.show_value(defaults.get(name, ""), scene, afresh=True)
        if isinstance(arrival := self.inputs.get("arrives"), ChoiceInput):
            arrival.picker.offer(_arrivals(scene), arrives)
        party = self.inputs.get("party")
        if isinstance(party, FlagInput):
            party.box.toggled.connect(lambda in_party: self._take_side(in_party=in_party))
        first, *rest = self.inputs.values()
        self.present(input_grid([first]), input_grid(rest, across=2), go="Add", width=480)

    def _take_side(self, *, in_party: bool) -> None:
        side = "ally" if in_party else "enemy"
        self.inputs["side"].show_value(side, self.session.scene, afresh=True)

    def submit(self) -> None:
        values = self._presets | {
            name: input.text() for name, input in self.inputs.items() if input.text() != input.shown
        }
        self.inputs["name"].finish()
        try:
            copies = read_number_or_dice(values.pop("copies", "1"), self.session.scene, "copies", limits.UNITS)
        except Refusal as refusal:
            show_refusal(self.inputs, refusal, self.inputs["name"])
            return
        values.pop("name", "")
        done = self.session.attempt(AddUnit(self.inputs["name"].text(), values, copies=copies))
        if isinstance(done, Refusal):
            show_refusal(self.inputs, done, self.inputs["name"])
        else:
            self.added.emit(new_units(done))
            self.accept()
