"""Makes or edits one hazard where it lies. The ready one of that name is left as it is."""

from msgspec.structs import replace

from gm_companion.model.abilities.records import ANCHORED, Condition
from gm_companion.model.commands.hazards import LayHazard
from gm_companion.model.names import Namer, brief
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.condition import anchors
from gm_companion.ui.forms.condition_form import ConditionForm
from gm_companion.ui.forms.draft_dialog import DraftDialog


class _HazardForm(ConditionForm):
    def read(self) -> Condition:
        hazard = super().read()
        return replace(hazard, anchor=(self.anchor.value() or 0) if hazard.ends in ANCHORED else 0)


class HazardDialog(DraftDialog[Condition]):
    def __init__(self, session: Session, zone: Zone, hazard: Condition | None) -> None:
        scene = session.scene
        form = _HazardForm(session, terrain=True, anchored=True)
        draft = hazard or Condition(Namer(each.name for each in zone.conditions).exact("New hazard"))
        form.anchor.offer(anchors(scene), draft.anchor or scene.encounter.active)

        def save(edited: Condition) -> Refusal | None:
            replacing = hazard.name if hazard else ""
            done = session.attempt(LayHazard(zone.id, edited, replacing, secret=edited.secret, at=zone.home))
            return done if isinstance(done, Refusal) else None

        super().__init__(session.host.window(), f"Hazard in {brief(zone.name)}", form, draft, save, new=hazard is None)
        self.open_with(width=640, height=0)
