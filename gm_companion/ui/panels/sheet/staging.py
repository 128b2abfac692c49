"""The sheet's button that says when its unit arrives, with a menu for the wings and for forms."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from gm_companion.model.abilities.words.grammar import capitalised
from gm_companion.model.events import wings, words
from gm_companion.model.names import possessive
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.action import suited
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import popup
from gm_companion.ui.widgets.text import literal, tip

_ACTIONS = ("bring-in", "wings", "give-form", "take-form")


def _state(scene: Scene, unit: Unit) -> tuple[str, str]:
    """In short, and in full."""
    if boss := scene.anyone(unit.form_of):
        form = "past form" if unit.is_past else "later form"
        return f"A {form}", f"It is {possessive(scene.name(boss))} {form}."
    if unit.waits:
        return capitalised(
            words.arrival(scene, unit)
        ), f"It waits in the wings, and arrives {words.arrival(scene, unit)}."
    if forms := wings.forms_of(scene, unit.id):
        return "Has a next form", f"It can become {scene.name(forms[0])}."
    return "Wings, forms", "Have it arrive later, or give it a next form."


class Staging(QToolButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._offer)

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        short, full = _state(scene, unit)
        self.setText(literal(f"{short} ▾"))
        self.setAccessibleName(f"Wings and forms: {short}")
        self.setToolTip(tip(full))
        self.setVisible(scene.encounter.id != PARTY and scene.encounter.id == self.session.scene.encounter.id)

    def _offer(self) -> None:
        session = self.session
        session.select(session.selected, session.selected_at)  # the sheet is of one unit, however many are selected
        menu = QMenu(self)
        rows = suited(session, (row for row in session.action_list if row.id in _ACTIONS))
        menu.addActions([session.actions[row.id] for row in rows])
        popup(menu, self.mapToGlobal(self.rect().bottomLeft()))
