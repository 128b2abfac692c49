"""What the map offers and explains about a zone."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.zones import WAYS, Link, RemoveZone, is_free, shift_zone
from gm_companion.model.saved import Side
from gm_companion.model.views import Control
from gm_companion.ui.actions.zones import edit_zone, new_zones
from gm_companion.ui.core.action import fill
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.text import literal, tip

_MOST_WORKING = 20  # lines


def zone_menu(parent: QWidget, session: Session, zone: int) -> QMenu:
    menu = QMenu(parent)
    scene = session.scene
    menu.addAction("Rename or Edit…", lambda: edit_zone(session, zone, over=parent))
    if present := [id for id, unit in scene.units.items() if unit.zone == zone]:
        menu.addAction("Select All Here", partial(session.select_several, present))
    touching = menu.addMenu("Touches")
    for other in scene.zones.values():
        if other.id != zone:
            link = Link(zone, other.id, linked=other.id not in scene.zones[zone].links)
            entry = touching.addAction(literal(other.name), partial(session.run, link))
            entry.setCheckable(True)
            entry.setChecked(not link.linked)
    moving = menu.addMenu("Move")
    for name, way in WAYS.items():
        moving.addAction(f"{name}\tShift+{name}", partial(session.run, shift_zone(scene, zone, way)))
    menu.addAction("Delete", lambda: session.run(RemoveZone(zone)))
    return menu


def ground_menu(parent: QWidget, session: Session, spot: tuple[int, int]) -> QMenu:
    """For a spot between the zones."""
    menu = QMenu(parent)
    x, y = spot
    place = {"x": str(x), "y": str(y)} if is_free(session.scene, x, y) else None
    fill(menu, session, [(f"Add {name} Here", run) for name, run in new_zones(session, place)])
    return menu


def zone_tip(session: Session, id: int, control: Control | None) -> str:
    scene = session.scene
    zone = scene.zones[id]
    lines = []
    if control:
        totals: dict[Side, str] = {"ally": f"Allies {control.allies}", "enemy": f"Enemies {control.enemies}"}
        for side, total in totals.items():
            working = scene.game.control_working(scene, id, side)
            lines += [total, *(f"\u2003{line}" for line in working[-_MOST_WORKING:])]
    hazards = [
        f"{hazard.name}: {Words(scene.game).condition_in_full(hazard, terrain=True)}" for hazard in zone.conditions
    ]
    lines.append("Touches " + (", ".join(scene.zones[link].name for link in zone.links) or "nothing"))
    how = "Double-click to edit. Drag it by its title to move it, or onto another to link them."
    return tip(zone.name, zone.scent, *lines, *hazards, zone.law, how)
