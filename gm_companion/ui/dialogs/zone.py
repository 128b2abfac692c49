"""Edits one zone. Each field is saved as it is left."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import look
from gm_companion.model.commands.zones import WAYS, SetZone, shift_zone, zone_fields
from gm_companion.model.fields import Field
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.inputs import Input, LineInput, input_for, input_grid
from gm_companion.ui.widgets.controls import button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label


class ZoneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, zone: int) -> None:
        super().__init__(parent, f"Edit {session.game.zone_word.title()}")
        self.session = session
        self.zone = zone
        # Its place is set by the Move buttons, since the map's coordinates mean nothing to a GM.
        self.inputs = {
            field.name: input_for(field) for field in zone_fields(session.scene).values() if field.group != "place"
        }
        for input in self.inputs.values():
            input.edited.connect(partial(self._save, input))
            input.save_as_typed(session, partial(self._destination, input.field))
            if isinstance(input, LineInput):  # what leaving it empty means
                input.line.setPlaceholderText(input.field.form.show(None, session.scene))
        moves = [button(name, partial(self._move, way)) for name, way in WAYS.items()]
        for move in moves:
            move.setAccessibleName(f"Move {move.text().lower()}")
        session.changed.connect(self._refresh)
        session.flushing.connect(self._flush)
        self._refresh()
        self.present(input_grid(self.inputs.values()), row(label("Move on the map", "dim"), None, *moves))

    def _refresh(self) -> None:
        scene = self.session.scene
        if self.zone not in scene.zones:
            super().done(0)
            return
        for input in self.inputs.values():
            input.show_value(input.field.text(scene, scene.zones[self.zone]), scene)

    def _destination(self, field: Field) -> Destination:
        session, zone, at = self.session, self.zone, self.session.scene.encounter.id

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
        done = self.session.attempt(SetZone(self.zone, {input.field.name: input.text()}))
        if isinstance(done, Refusal):
            input.refuse(str(done))

    def _move(self, way: tuple[int, int]) -> None:
        self.session.run(shift_zone(self.session.scene, self.zone, way))

    def _flush(self) -> None:
        for input in self.inputs.values():
            input.finish()

    def done(self, result: int) -> None:
        self._flush()
        super().done(result)
