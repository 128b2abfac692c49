"""The import preview's menu of what a column can be, and its memory of what the GM chose from it."""

from collections.abc import Callable, Mapping

import msgspec
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.exchange.roster.columns import COPIES, SKILLS, VISIBLE
from gm_companion.model.fields import Field
from gm_companion.ui.core.settings import Settings
from gm_companion.ui.exchange.importing.cells import OTHER_LABELS
from gm_companion.ui.widgets.text import literal

_MOST_REMEMBERED = 500
_FIRST = ("name", COPIES, "alias", "side", "gear", SKILLS, "scent", "law")
_GROUPS = {
    "who": "Place and Secrecy",
    "rank": "Rank and Class",
    "squad": "Rank and Class",
    "class": "Rank and Class",
    "attributes": "Attributes",
    "derived": "Pools and Defences",
    "armour": "Pools and Defences",
    "skills": "One Skill",
    "specialities": "One Speciality",
    "saves": "One Speciality",
    "left": "What Is Left",
}


def column_menu(
    parent: QWidget, fields: Mapping[str, Field], current: str | None, choose: Callable[[str], object]
) -> QMenu:
    """`current` is the field to tick: empty for a skipped column, and None if the GM has yet to say."""
    menu = QMenu(parent)

    def add(to: QMenu, label: str, name: str) -> None:
        entry = to.addAction(literal(label))
        entry.setCheckable(True)
        entry.setChecked(name == current)
        entry.triggered.connect(lambda: choose(name))

    add(menu, "Skip This Column", "")
    menu.addSeparator()
    for name in _FIRST:
        add(menu, OTHER_LABELS.get(name) or fields[name].label, name)
    menu.addSeparator()
    groups: dict[str, QMenu] = {}
    own = [field for name, field in fields.items() if name == field.name and name not in _FIRST]
    for field in sorted(own, key=lambda field: field.group not in _GROUPS):  # the others last
        title = _GROUPS.get(field.group, "Others")
        if title not in groups:
            groups[title] = QMenu(title, menu)
            menu.addMenu(groups[title])
        add(groups[title], field.label, field.name)
        if field.name == "hidden":
            add(groups[title], OTHER_LABELS[VISIBLE], VISIBLE)
    return menu


def remembered_columns(settings: Settings, game: str) -> dict[str, str]:
    """A field, or nothing for a column that was skipped, by heading."""
    try:
        return msgspec.json.decode(settings.text(f"import-columns/{game}", "{}"), type=dict[str, str])
    except msgspec.DecodeError:  # the settings were edited by hand
        return {}


def remember_columns(settings: Settings, game: str, fields: dict[str, str]) -> None:
    """The last of them are the latest, and are kept longest."""
    latest = dict(list(fields.items())[-_MOST_REMEMBERED:])
    settings.set(f"import-columns/{game}", msgspec.json.encode(latest).decode())
