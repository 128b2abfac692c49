"""Whose sheet is being shown."""

from typing import NamedTuple

from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session


class Subject(NamedTuple):
    """The unit's encounter is named outright, since another may be open by the time of a save."""

    unit: int
    at: int

    def find(self, session: Session) -> tuple[Scene, Unit]:
        scene = session.scene_of((self.unit,), self.at)
        return scene, scene.unit(self.unit)
