"""Adds a unit from its few main numbers. The sheet has the rest."""

from gm_companion.model import limits
from gm_companion.model.commands.unit_fields import unit_keys
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.fields import Whole, record_key
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.inputs import FlagField, field_for, field_grid, show_refusal
from gm_companion.ui.forms.library_entries import Describer
from gm_companion.ui.widgets.dialog import Dialog

_COPIES = record_key("copies", "Copies", Whole(1, limits.UNITS))


class AddUnitDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "Add Unit")
        self.session = session
        scene = session.scene
        keys = unit_keys(scene)
        placing = ("party", "side", "zone", "hidden") if scene.encounter.id != PARTY else ()
        self.fields = {name: field_for(keys[name]) for name in ("name", *placing, *session.ui.quick_keys, "gear")}
        self.fields["copies"] = field_for(_COPIES)
        blank = Describer(session)
        defaults = {"copies": "1", "side": "enemy", "party": "no", "hidden": "no"}
        defaults |= {name: blank.usual(name) for name in session.ui.quick_keys}
        for name, field in self.fields.items():
            field.show_value(defaults.get(name, ""), scene, afresh=True)
        if isinstance(party := self.fields.get("party"), FlagField):
            party.box.toggled.connect(self._take_side)
        name, *rest = self.fields.values()
        self.present(field_grid([name]), field_grid(rest, 2), go="Add", width=480)

    def _take_side(self, member: bool) -> None:
        self.fields["side"].show_value("ally" if member else "enemy", self.session.scene, afresh=True)

    def submit(self) -> None:
        values = {name: field.text() for name, field in self.fields.items() if field.text() != field.shown}
        self.fields["name"].finish()
        try:
            copies = _COPIES.form.read(values.pop("copies", "1"), "copies", self.session.scene)
        except Refusal as refusal:
            show_refusal(self.fields, refusal, self.fields["name"])
            return
        values.pop("name", "")
        done = self.session.attempt(AddUnit(self.fields["name"].text(), values, copies))
        if isinstance(done, Refusal):
            show_refusal(self.fields, done, self.fields["name"])
        else:
            self.accept()
