"""The acting unit's moves, as choices of the tray."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gm_companion.model.exigency import options, plans
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Unit
from gm_companion.model.messages import in_sentences
from gm_companion.ui.core.action import fill
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.widgets.choices import Choice, Look
from gm_companion.ui.widgets.controls import popup

_MOST_BUTTONS = 4


def moves(page: TrayPage[Fight], unit: Unit) -> list[Choice]:
    """The areas that touch its own come first. Those that there is no room for are in a menu."""
    fight = page.session.scene
    touching = fight.zones[unit.zone].links if unit.zone in fight.zones else ()
    areas = sorted(
        (area for area in fight.zones.values() if area.id != unit.zone), key=lambda area: area.id not in touching
    )
    obstacle = in_sentences(tuple(plans.objections_to_acting(fight, unit)))
    choices: list[Choice] = []
    for area in areas:
        if move := options.move_option(fight, unit, area):
            look = Look(
                id=("move", area.id),
                title=f"To {move.name}",
                detail="Move · next to here" if area.id in touching else "Move · further off",
                brief="Move",
                reason=obstacle,
            )
            choices.append((look, partial(page.session.run, move.command)))
    if len(choices) <= _MOST_BUTTONS:
        return choices
    rest = choices[_MOST_BUTTONS - 1 :]
    elsewhere = Look(id="move-elsewhere", title="Move elsewhere…", detail=f"{len(rest)} more areas", reason=obstacle)
    return [*choices[: _MOST_BUTTONS - 1], (elsewhere, partial(_choose_among, page, rest))]


def _choose_among(page: TrayPage[Fight], choices: list[Choice]) -> None:
    menu = QMenu(page)
    fill(menu, page.session, [(look.title, run) for look, run in choices])
    popup(menu, page.mapToGlobal(page.choices.geometry().center()))
