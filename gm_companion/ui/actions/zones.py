"""The Map menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.commands.library import SaveMap
from gm_companion.model.commands.zones import AddZone, RemoveZone
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session


def edit_zone(session: Session, zone: int, over: QWidget | None = None) -> None:
    """It opens `over` the map, which may be floating on another monitor, or else over the window."""
    from gm_companion.ui.dialogs.zone import ZoneDialog

    ZoneDialog(session, zone, over or session.host.window())


def new_zones(session: Session, place: dict[str, str] | None = None) -> Entries:
    for name, values in session.ui.zone_presets:
        yield name, partial(session.run, AddZone(name, values | (place or {})))


def _each_zone(run: Callable[[Session, int], object]) -> Callable[[Session], Entries]:
    def entries(session: Session) -> Entries:
        return [(zone.name, partial(run, session, id)) for id, zone in session.scene.zones.items()]

    return entries


def actions(session: Session) -> list[Action]:
    word = session.game.zone_word.title()
    return [
        Action("add-zone", "Map", f"Add {word}", short=f"+ {word}", entries=new_zones),
        Action(
            "edit-zone",
            "Map",
            f"Edit {word}",
            entries=_each_zone(edit_zone),
        ),
        Action(
            "remove-zone",
            "Map",
            f"Delete {word}",
            entries=_each_zone(lambda session, id: session.run(RemoveZone(id))),
        ),
        Action("save-map", "Map", "Save the Map to the Library", run=lambda session: session.run(SaveMap()), group=1),
    ]
