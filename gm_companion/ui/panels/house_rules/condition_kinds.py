"""The conditions, or the hazards, that the GM keeps ready. Each edit is saved as it is made."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.abilities.records import Condition
from gm_companion.model.command import look
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.fields import Field
from gm_companion.model.names import Namer, brief
from gm_companion.model.records import ConditionKind
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.condition_form import ConditionForm, listed_condition
from gm_companion.ui.forms.editors import scrolling_form
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, column, row, tool_button
from gm_companion.ui.widgets.text import label

_ROOM_FOR_THE_LIST = 560  # at 100% text; any narrower, and a drop-down list stands in for it


class ConditionKinds(QWidget):
    def __init__(self, session: Session, *, terrain: bool) -> None:
        super().__init__()
        self.session = session
        self.terrain = terrain
        if terrain:
            noun = "hazard"
            how_to_use = f"Add it to any {session.game.zone_word} on the map"
        else:
            noun = "condition"
            how_to_use = "Give it from the Roster's Conditions"
        self.noun = noun
        self.kinds: dict[int, ConditionKind] = {}
        self.kind: ConditionKind | None = None  # the one in the form
        self.list = Listing(session, f"{noun.title()}s", self._listed, f"No {noun}s yet. Choose + New.")
        self.form = ConditionForm(session, terrain=terrain)
        self.delete = tool_button("Delete", self._delete, f"Delete {noun}")
        self.hint = label(f"{how_to_use}. Where it is already in play, it stays as it was.", "dim", wrap=True)
        self.picker = Picker(f"{noun.title()} to edit")
        tools = row(self.picker, tool_button("+ New", self._new, f"New {noun}"), self.delete, spacing=4)
        tools.addStretch(0)
        tools.setStretchFactor(self.picker, 1)
        page = QWidget()
        column(self.form, self.hint, on=page)
        scrolled = scrolling_form(page)
        body = row(self.list, scrolled, spacing=12)
        body.setStretchFactor(self.list, 1)
        body.setStretchFactor(scrolled, 2)
        column(tools, body, on=self, spacing=4)
        self.list.hide()  # until there is known to be room
        self.picker.activated.connect(lambda: self._open(self.picker.value()))
        self.list.picked.connect(lambda: self._open(self.list.current() or 0))
        self.list.used.connect(self.form.take_focus)
        self.list.deleted.connect(self._delete)
        self.form.edited.connect(self._save)
        for input in self.form.inputs.values():
            input.save_as_typed(session, partial(self._destination, input.field))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_list_if_it_fits()

    def _show_list_if_it_fits(self) -> None:
        fits = self.width() >= theme.now.px(_ROOM_FOR_THE_LIST)
        self.list.setVisible(fits)
        self.picker.setVisible(not fits)

    def show_kinds(self, kinds: Mapping[int, ConditionKind], changed: int = 0) -> None:
        """The form turns to the one that changed, or else stays where it is, or else takes the first."""
        self.kinds = {id: kind for id, kind in kinds.items() if kind.terrain == self.terrain}
        self.list.show_ids(list(self.kinds))
        self._show_list_if_it_fits()
        wanted = (changed, self.kind.id if self.kind else 0, *self.kinds)
        self._open(next((id for id in wanted if id in self.kinds), 0))

    def _listed(self, id: int) -> Listed:
        return listed_condition(self.session.game, self.kinds[id].condition)

    def _open(self, id: int) -> None:
        before = self.kind
        self.kind = self.kinds.get(id)
        if self.kind and self.kind != before:
            self.form.show_value(self.kind.condition)
        self.list.choose(id)
        names = [(brief(kind.condition.name), kind.id) for kind in self.kinds.values()]
        self.picker.offer(names or [(self.list.empty, 0)], id)
        for widget in (self.form, self.hint, self.delete):
            widget.setHidden(self.kind is None)

    def flush(self) -> None:
        QGuiApplication.inputMethod().commit()
        for input in self.form.inputs.values():
            if input.autosave:
                input.finish()
        self._save()

    def _destination(self, field: Field) -> Destination | None:
        if self.kind is None:
            return None
        session = self.session
        id = self.kind.id

        def kind_now() -> ConditionKind:
            found: ConditionKind = look(session.campaign.state).get(ConditionKind, id)
            return found

        def command_for(text: str) -> SaveRecord:
            value = field.form.read(text, field.label, session.scene)
            kind = kind_now()
            condition = replace(kind.condition, **{field.name: value})
            return SaveRecord(replace(kind, condition=condition))

        return Destination(
            place=(id, field.name),
            title=f"{field.label} of {self.kind.condition.name}",
            read=lambda: field.text(session.scene, kind_now().condition),
            command_for=command_for,
        )

    def _save(self) -> None:
        if self.kind is None:
            return
        try:
            condition = self.form.read()
        except Refusal:  # the form shows it
            return
        if condition == self.kind.condition:
            return
        done = self.session.attempt(SaveRecord(replace(self.kind, condition=condition)))
        if isinstance(done, Refusal):
            self.form.inputs["name"].refuse(str(done))

    def _new(self) -> None:
        self.flush()
        taken = (kind.condition.name for kind in self.session.campaign.state.of(ConditionKind).values())
        blank = Condition(Namer(taken).exact(f"New {self.noun}"))
        self.session.run(SaveRecord(ConditionKind(condition=blank, terrain=self.terrain)), then=self.form.take_focus)

    def _delete(self) -> None:
        chooser = self.list if self.list.isVisible() else self.picker
        chooser.setFocus()  # the form and the Delete button may be about to be hidden
        if self.kind:
            self.session.run(DeleteRecord(self.kind))
