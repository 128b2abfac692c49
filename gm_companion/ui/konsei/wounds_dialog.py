"""Dealing or healing any number of Wounds, for all who are selected."""

from PySide6.QtWidgets import QCheckBox

from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.several import for_each, whom_in_words
from gm_companion.model.konsei.commands import Heal, Wound
from gm_companion.model.names import brief, listing
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import caption, label
from gm_companion.ui.widgets.text_fields import Line

_MOST_NAMED = 12


class WoundsDialog(Dialog):
    def __init__(self, session: Session) -> None:
        scene, units = session.whole_selection()
        super().__init__(session.host.window(), f"Wounds of {brief(whom_in_words(scene, units))}")
        self.session = session
        self.units = session.selected_units
        self.at = scene.encounter.id
        self.amount = Line("Wounds", "1, or dice such as 1d4")
        self.each = QCheckBox("Roll the dice for each, and not once for all")
        self.present(
            label(listing(map(scene.name, units), _MOST_NAMED), "heading", wrap=True),
            row(caption("Wounds", self.amount), self.amount),
            *([self.each] if len(units) > 1 else []),
            go="Deal",
            extra=(button("Heal", lambda: self._do(Heal)),),
        )

    def submit(self) -> None:
        self._do(Wound)

    def _do(self, kind: type[Wound | Heal]) -> None:
        try:
            amount = read_number_or_dice(self.amount.typed().strip() or "1", self.session.scene, "Wounds")
        except Refusal as refusal:
            self.refuse(str(refusal))
            return
        done = self.session.attempt(for_each(kind(0, amount, at=self.at), self.units, rolls_each=self.each.isChecked()))
        if isinstance(done, Refusal):
            self.refuse(str(done))
        else:
            self.accept()
