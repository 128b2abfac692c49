"""Edits one zone. Each field is saved as it is left."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition
from gm_companion.model.abilities.words import Words
from gm_companion.model.command import look
from gm_companion.model.commands.zones import WAYS, SetZone, shift_zone, zone_fields
from gm_companion.model.fields import Field
from gm_companion.model.records import Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.input_layout import input_grid
from gm_companion.ui.forms.inputs import LineInput, input_for
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label


def _public_hazards(scene: Scene, zone: Zone) -> list[Condition]:
    return [hazard for hazard in zone.conditions if not hazard.secret]


def _fields_shown(scene: Scene) -> list[Field]:
    fields = dict(zone_fields(scene))
    # A typed `hazards=` lists the secret ones too. Here that would make them look public.
    fields["hazards"] = replace(fields["hazards"], get=_public_hazards)
    for name in ("hazards", "secret-hazards"):  # last, so that they stand by the buttons that edit each hazard
        fields[name] = fields.pop(name)
    # Its place is set by the Move buttons, since the map's coordinates mean nothing to a GM.
    return [field for field in fields.values() if field.group != "place"]


def _with_public_hazards(scene: Scene, zone: Zone, text: str) -> dict[str, str]:
    """The values that give the zone these public hazards. A secret one is revealed if it is named, and else is kept."""
    form = zone_fields(scene)["hazards"].form
    ticked = {hazard.name: hazard for hazard in form.read(text, "hazards", scene)}
    kept = {hazard.name: hazard for hazard in zone.conditions if hazard.secret or hazard.name in ticked}
    values = {"hazards": form.show((kept | ticked).values(), scene)}
    if any(hazard.secret and hazard.name in ticked for hazard in zone.conditions):
        still_secret = [hazard for hazard in zone.conditions if hazard.secret and hazard.name not in ticked]
        values["secret-hazards"] = form.show(still_secret, scene)
    return values


class ZoneDialog(Dialog):
    def __init__(self, session: Session, zone: int, over: QWidget) -> None:
        super().__init__(over, f"Edit {session.game.zone_word.title()}")
        self.session = session
        self.zone = zone
        self.inputs = {field.name: input_for(field) for field in _fields_shown(session.scene)}
        for input in self.inputs.values():
            input.edited.connect(partial(self._save, input))
            input.save_as_typed(session, partial(self._destination, input.field))
            if isinstance(input, LineInput):  # its placeholder says what leaving it empty means
                input.line.setPlaceholderText(input.field.form.show(None, session.scene))
        moves = []
        for name, way in WAYS.items():
            move = button(name, partial(self._move, way))
            move.setAccessibleName(f"Move {name.lower()}")
            moves.append(move)
        self.hazards = ChoiceButtons(1)
        session.changed.connect(self._refresh)
        session.flushing.connect(self._flush)
        self._refresh()
        moving = row(label("Move on the map", "dim"), None, *moves)
        new_hazard = button("New Hazard…", partial(self._edit_hazard, None))
        self.present(input_grid(self.inputs.values()), self.hazards, moving, extra=(new_hazard,))

    def _refresh(self) -> None:
        scene = self.session.scene
        if self.zone not in scene.zones:
            super().done(Dialog.DialogCode.Rejected)  # not its own `done`, which would save to the zone
            return
        for input in self.inputs.values():
            input.show_value(input.field.text(scene, scene.zones[self.zone]), scene)
        self.hazards.offer([self._hazard_button(scene, hazard) for hazard in scene.zones[self.zone].conditions])

    def _hazard_button(self, scene: Scene, hazard: Condition) -> Choice:
        does = Words(scene.game).condition(hazard)
        lasts = "" if hazard.ends in ("fight", "lifted") else conditions.duration(scene, hazard)
        detail = ", ".join(filter(None, (does, lasts))) or "changes no numbers"
        shown = Look(id=hazard.name, title=f"Edit {hazard.name}…", detail=detail, tip=f"{detail}\n{hazard.law}")
        return shown, partial(self._edit_hazard, hazard)

    def _edit_hazard(self, hazard: Condition | None) -> None:
        from gm_companion.ui.dialogs.hazard import HazardDialog

        self._flush()
        HazardDialog(self.session, self.session.scene.zone(self.zone), hazard)

    def _destination(self, field: Field) -> Destination:
        session = self.session
        zone = self.zone
        at = session.scene.encounter.id

        def read() -> str:
            scene = look(session.campaign.state, at)
            return field.text(scene, scene.zone(zone))

        return Destination(
            place=(zone, field.name),
            title=f"{field.label} of {session.scene.zone(zone).name}",
            read=read,
            command_for=lambda text: SetZone(zone, {field.name: text}, at=at),
        )

    def _save(self, input: Input) -> None:
        try:
            done = self.session.attempt(SetZone(self.zone, self._values_from(input)))
        except Refusal as refusal:
            done = refusal
        if isinstance(done, Refusal):
            input.refuse(str(done))
        elif input.field.name == "hazards":  # one that is secret by its nature has gone to the other list
            scene = self.session.scene
            input.show_value(input.field.text(scene, scene.zone(self.zone)), scene, afresh=True)

    def _values_from(self, input: Input) -> dict[str, str]:
        scene = self.session.scene
        if input.field.name == "hazards":
            return _with_public_hazards(scene, scene.zone(self.zone), input.text())
        return {input.field.name: input.text()}

    def _move(self, way: tuple[int, int]) -> None:
        self.session.run(shift_zone(self.session.scene, self.zone, way))

    def _flush(self) -> None:
        for input in self.inputs.values():
            input.finish()

    def done(self, result: int) -> None:
        self._flush()
        super().done(result)
