"""What the editors of an event, a clock and the objective share."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QEvent

from gm_companion.model.abilities.faults import Fault
from gm_companion.model.command import Command, look
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.records import Encounter, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Saved
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.likely import Likely
from gm_companion.ui.forms.abilities.keys import find_in, find_on_keys
from gm_companion.ui.forms.abilities.parts_form import PartsForm
from gm_companion.ui.forms.abilities.reading import Reading
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.widgets.controls import button

P = TypeVar("P", bound=Saved)


class PlanForm(PartsForm[P]):
    """It stays with the encounter for which it was opened, whichever is open meanwhile."""

    def __init__(self, session: Session, paths: Mapping[str, str]) -> None:
        """`paths` has the part beside which a refusal belongs, where that is not named as the refusal's field is."""
        need_encounter(session.scene)
        super().__init__(session)
        self._paths = paths
        self.at = session.scene.encounter.id
        self.reading = Reading()  # for its dialog to place
        self.likely = Likely.of(session)
        self._stage = look(session.campaign.state, self.at, backstage=True)

    @property
    def stage(self) -> Scene:
        """Its encounter with those who wait or, if that has been deleted, as it last stood."""
        state = self.session.campaign.state
        if state is not self._stage.state and self.at in state.of(Encounter):
            self._stage = look(state, self.at, backstage=True)
        return self._stage

    def units(self, wanted: Callable[[Unit], object], chosen: int) -> dict[int, str]:
        stage = self.stage
        names = {id: stage.name(unit) for id, unit in stage.units.items() if wanted(unit) or id == chosen}
        return with_blank(names, chosen)

    def zones(self, chosen: int) -> dict[int, str]:
        return with_blank({id: zone.name for id, zone in self.stage.zones.items()}, chosen)

    def command(self, value: P) -> Command:
        raise NotImplementedError

    def in_words(self, value: P) -> str:
        raise NotImplementedError

    def refresh(self, value: P) -> None:
        super().refresh(value)
        self.reading.say(self.in_words(value))

    def faults(self, value: P) -> list[Fault]:
        """The command is tried on a scene that is thrown away, so the form refuses just what saving would."""
        if not self._insists and value == self.record:
            return []
        try:
            self.command(value).run(look(self.stage.state, self.at, silent=True, backstage=True))
        except Refusal as refusal:
            return [Fault(tuple(self._paths.get(refusal.field, refusal.field).split(".")), str(refusal))]
        return []


def with_blank(names: dict[int, str], chosen: int) -> dict[int, str]:
    """With an entry for a choice that is yet to be made, or whose subject has gone."""
    return names if chosen in names else {chosen: "Choose…", **names}


class PlanDialog(DraftDialog[P]):
    def __init__(self, form: PlanForm[P], record: P, *, title: str, remove: Command | None, width: int) -> None:
        """`remove` deletes the record, which is new if there is none."""
        self._plan = form
        find_on_keys(form, otherwise=lambda: find_in(form, form))
        super().__init__(form.session.host.window(), title, form, record, self._save, new=remove is None)
        form.session.changed.connect(self._follow)
        extra = (button("Delete", lambda: self._delete(remove)),) if remove else ()
        self._footer.insertWidget(0, form.reading)  # where it stays in sight while a long form scrolls
        self.present(form, None, go="Save", width=width, extra=(self._undo, self._redo, *extra))
        form.take_focus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._grow()  # the sentence under the form may have taken another line
        return super().event(event)

    def _follow(self) -> None:
        self._plan.follow()

    def _attempt(self, command: Command) -> Refusal | None:
        done = self._plan.session.attempt(replace(command, at=self._plan.at))
        return done if isinstance(done, Refusal) else None

    def _save(self, value: P) -> Refusal | None:
        refusal = self._attempt(self._plan.command(value))
        if refusal:
            self._plan.insist()
        return refusal

    def _delete(self, remove: Command) -> None:
        if refusal := self._attempt(remove):
            self.refuse(str(refusal))
        else:
            self.accept()


def open_editor(form: PlanForm[P], record: P, *, title: str, remove: Command | None, width: int) -> None:
    """One that is open on the same record comes forward instead, since two would save over each other."""
    key = f"{remove} in {form.at}" if remove else ""
    for dialog in form.session.host.window().findChildren(PlanDialog, key) if key else ():
        if dialog.isVisible():
            dialog.raise_()
            dialog.activateWindow()
            form.deleteLater()
            return
    PlanDialog(form, record, title=title, remove=remove, width=width).setObjectName(key)
