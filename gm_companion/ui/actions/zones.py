"""The Map menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gm_companion.model.commands.library import SaveMap
from gm_companion.model.commands.zones import AddZone, RemoveZone
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.game_ui import lazy
from gm_companion.ui.core.session import Session

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window

edit_zone = lazy("dialogs.zone:ZoneDialog")


def new_zones(session: Session, place: dict[str, str] | None = None) -> Entries:
    for name, values in session.parts.zone_presets:
        yield name, partial(session.run, AddZone(name, values | (place or {})))


def _each_zone(run: Callable[["Window", int], object]) -> Callable[["Window"], Entries]:
    return lambda window: [(zone.name, partial(run, window, id)) for id, zone in window.session.scene.zones.items()]


def actions(session: Session) -> list[Action]:
    word = session.game.zone_word.title()
    return [
        Action("add-zone", "Map", f"Add {word}", short=f"+ {word}", entries=lambda window: new_zones(window.session)),
        Action(
            "edit-zone",
            "Map",
            f"Edit {word}",
            entries=_each_zone(lambda window, id: edit_zone(window, window.session, id)),
        ),
        Action(
            "remove-zone",
            "Map",
            f"Delete {word}",
            entries=_each_zone(lambda window, id: window.session.run(RemoveZone(id))),
        ),
        Action("save-map", "Map", "Save the Map to the Library", lambda window: window.session.run(SaveMap()), group=1),
    ]
