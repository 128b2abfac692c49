"""Edits one zone. Each field is saved as it is left."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import look
from gm_companion.model.commands.zones import WAYS, SetZone, shift_zone, zone_keys
from gm_companion.model.fields import Key
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.forms.inputs import Field, LineField, field_for, field_grid
from gm_companion.ui.widgets.controls import button, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label


class ZoneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, zone: int) -> None:
        super().__init__(parent, f"Edit {session.game.zone_word.title()}")
        self.session = session
        self.zone = zone
        # Its place is set by the Move buttons, since the map's coordinates mean nothing to a GM.
        self.fields = {key.name: field_for(key) for key in zone_keys(session.scene).values() if key.group != "place"}
        for field in self.fields.values():
            field.edited.connect(partial(self._save, field))
            field.save_as_typed(session, partial(self._destination, field.key))
            if isinstance(field, LineField):  # what leaving it empty means
                field.line.setPlaceholderText(field.key.form.show(None, session.scene))
        moves = [button(name, partial(self._move, way)) for name, way in WAYS.items()]
        for move in moves:
            move.setAccessibleName(f"Move {move.text().lower()}")
        session.changed.connect(self._refresh)
        session.flushing.connect(self._flush)
        self._refresh()
        self.present(field_grid(self.fields.values()), row(label("Move on the map", "dim"), None, *moves))

    def _refresh(self) -> None:
        scene = self.session.scene
        if self.zone not in scene.zones:
            super().done(0)
            return
        for field in self.fields.values():
            field.show_value(field.key.text(scene, scene.zones[self.zone]), scene)

    def _destination(self, key: Key) -> Destination:
        session, zone, at = self.session, self.zone, self.session.scene.encounter.id

        def read() -> str:
            scene = look(session.table.state, at)
            return key.text(scene, scene.zone(zone))

        return Destination(
            place=(zone, key.name),
            title=f"{key.label} of {session.scene.zone(zone).name}",
            read=read,
            command_for=lambda text: SetZone(zone, {key.name: text}, at=at),
        )

    def _save(self, field: Field) -> None:
        done = self.session.attempt(SetZone(self.zone, {field.key.name: field.text()}))
        if isinstance(done, Refusal):
            field.refuse(str(done))

    def _move(self, way: tuple[int, int]) -> None:
        self.session.run(shift_zone(self.session.scene, self.zone, way))

    def _flush(self) -> None:
        for field in self.fields.values():
            field.finish()

    def done(self, result: int) -> None:
        self._flush()
        super().done(result)
