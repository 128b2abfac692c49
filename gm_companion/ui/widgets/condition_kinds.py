"""The conditions, or the hazards, that the GM keeps ready. Each field is saved as it is left."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.keeping import Discard, Keep
from gm_companion.model.names import Namer
from gm_companion.model.records import Condition, ConditionKind
from gm_companion.model.refusal import Refusal
from gm_companion.ui import theme
from gm_companion.ui.session import Session
from gm_companion.ui.widgets.condition_form import ConditionForm
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.editors import scrolling_form
from gm_companion.ui.widgets.listing import Listed, Listing
from gm_companion.ui.widgets.text import label


class ConditionKinds(QWidget):
    def __init__(self, session: Session, *, terrain: bool) -> None:
        super().__init__()
        self.session, self.terrain = session, terrain
        self.noun = noun = "hazard" if terrain else "condition"
        self.kinds: dict[int, ConditionKind] = {}
        self.kind: ConditionKind | None = None
        self.list = Listing(session, f"{noun.title()}s", self._listed, f"No {noun}s yet. Choose + New.")
        self.form = ConditionForm(session, terrain=terrain)
        self.remover = tool_button("Delete", self._delete, f"Delete {noun}")
        where = (
            f"Add it to any {session.game.zone_word} on the map" if terrain else "Give it from the Roster's Conditions"
        )
        self.hint = label(f"{where}. Where it is already in play, it stays as it was.", "dim", wrap=True)
        tools = row(tool_button("+ New", self._new, f"New {noun}"), self.remover, None, spacing=0)
        body = row(column(self.list, tools), column(scrolling_form(self.form), self.hint), on=self, spacing=12)
        body.setStretch(1, 1)
        self.list.picked.connect(lambda: self._open(self.list.current() or 0))
        self.list.used.connect(self.form.take_focus)
        self.list.deleted.connect(self._delete)
        self.form.edited.connect(self.flush)

    def show_kinds(self, kinds: Mapping[int, ConditionKind], changed: int = 0) -> None:
        self.list.setFixedWidth(theme.now.px(200))
        self.kinds = {id: kind for id, kind in kinds.items() if kind.terrain == self.terrain}
        self.list.show_keys(list(self.kinds))
        wanted = (changed, self.kind.id if self.kind else 0, *self.kinds)
        self._open(next((id for id in wanted if id in self.kinds), 0))

    def _listed(self, id: int) -> Listed:
        condition, game = self.kinds[id].condition, self.session.game
        changes = ", ".join(
            game.modifiers.get(key, key) + f" {amount:+}" * (key not in game.switches)
            for key, amount in condition.modifiers.items()
        )
        return Listed(condition.name, changes or condition.law[:100], "secret" * condition.secret, tip=condition.law)

    def _open(self, id: int) -> None:
        shown, self.kind = self.kind, self.kinds.get(id)
        if self.kind and self.kind != shown:
            self.form.show_value(self.kind.condition)
        self.list.choose(id)
        for widget in (self.form, self.hint, self.remover):
            widget.setHidden(self.kind is None)

    def flush(self) -> None:
        if self.kind is None:
            return
        QGuiApplication.inputMethod().commit()
        try:
            condition = self.form.read()
        except Refusal:
            return
        if condition == self.kind.condition:
            return
        if isinstance(done := self.session.attempt(Keep(replace(self.kind, condition=condition))), Refusal):
            self.form.fields["name"].refuse(str(done))

    def _new(self) -> None:
        self.flush()
        taken = (kind.condition.name for kind in self.session.table.state.of(ConditionKind).values())
        blank = Condition(Namer(taken).exact(f"New {self.noun}"))
        self.session.run(Keep(ConditionKind(condition=blank, terrain=self.terrain)), then=self.form.take_focus)

    def _delete(self) -> None:
        self.list.setFocus()
        if self.kind:
            self.session.run(Discard(self.kind))
