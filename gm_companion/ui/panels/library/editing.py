"""Opening the editor that suits an entry, or a new entry of any kind."""

from functools import partial

from gm_companion.model.commands.library import SaveTemplate, blank_gear
from gm_companion.model.records import Template
from gm_companion.model.saved import Side
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.forms.library_entries import gear_kind_words
from gm_companion.ui.panels.library.operations import edit_gear


def edit(parent: Panel, entry: Template, *, naming: bool = False) -> None:
    if entry.gear:
        edit_gear(parent, entry.gear, over=entry)
        return
    from gm_companion.ui.panels.library.entry_dialog import EntryDialog  # which brings the sheet with it

    for dialog in parent.window().findChildren(EntryDialog):
        if dialog.entry.id == entry.id and dialog.isVisible():
            dialog.raise_()
            dialog.activateWindow()
            return
    EntryDialog(parent, parent.session, entry, naming=naming)


def _begin(parent: Panel, blank: Template) -> None:
    if update := parent.session.run(SaveTemplate(blank)):
        edit(parent, next(each.after for each in update.changes if isinstance(each.after, Template)), naming=True)


def new_entries(parent: Panel) -> Entries:
    game = parent.session.game
    sides: dict[str, Side] = {"Creature": "enemy", "Ready Character": "ally"}
    for noun, side in sides.items():
        blank = game.template_type(name=f"New {noun.lower()}", side=side, character=game.character_type())
        yield f"New {noun}…", partial(_begin, parent, blank)
    for kind, gear in blank_gear(game).items():
        yield f"New {gear_kind_words(kind).one}…", partial(edit_gear, parent, gear, over=None)
    field = game.template_type(name="New battlefield", zones=tuple(game.base_zones()))
    yield "New Battlefield…", partial(_begin, parent, field)
