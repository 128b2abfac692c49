"""Importing, and the clipboard."""

from functools import partial

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session


def _import(session: Session) -> None:
    from gm_companion.ui.exchange.importing.preview import choose_and_import

    choose_and_import(session)


def _import_tables(session: Session) -> None:
    from gm_companion.ui.exchange.importing.roll_tables import choose_and_import

    choose_and_import(session)


def _paste(session: Session) -> None:
    from gm_companion.ui.exchange.clipboard import paste

    paste(session)


def _copy_last_roll(form: str, session: Session) -> None:
    from gm_companion.ui.exchange.clipboard import copy_last_roll

    copy_last_roll(session, form)


def _copy_character(session: Session) -> None:
    from gm_companion.ui.exchange.clipboard import copy_character

    copy_character(session)


ACTIONS = (
    Action("import", "File", "Import…", run=_import, keys="Ctrl+I", group=3),
    Action("import-tables", "File", "Import Roll Tables…", run=_import_tables, group=3),
    # A text field with the focus claims Ctrl+V before this sees it, unless it is for a picture.
    Action("paste", "Edit", "Paste to Import…", run=_paste, keys="Ctrl+V", group=2),
    Action("copy-bbcode", "Edit", "Copy Last Roll as BBCode", run=partial(_copy_last_roll, "BBCode"), group=2),
    Action("copy-markdown", "Edit", "Copy Last Roll as Markdown", run=partial(_copy_last_roll, "Markdown"), group=2),
    Action("copy-ccfolia", "Unit", "Copy for CCFOLIA", run=_copy_character, group=4),
)
