"""Files, pictures and text that are dropped on the window, or pasted into it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint

from gm_companion.model.refusal import Refusal
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.core.game_ui import lazy
from gm_companion.ui.forms import portraits
from gm_companion.ui.panels.map.board import Board
from gm_companion.ui.panels.units.unit_list import UnitList
from gm_companion.ui.widgets.text import files_in, is_bare_picture

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def accepts(mime: QMimeData) -> bool:
    """A link is never followed."""
    if is_bare_picture(mime):
        return True
    if urls := mime.urls():
        return len(files_in(mime)) == len(urls)
    return bool(mime.text())


def _is_picture(mime: QMimeData) -> bool:
    urls = mime.urls()
    return is_bare_picture(mime) or (len(urls) == 1 and portraits.is_picture(Path(urls[0].toLocalFile())))


def take(window: "Window", mime: QMimeData, source: str) -> None:
    if _is_picture(mime):
        portraits.give_to_selected(window.session, mime)
        return
    paths = [Path(url.toLocalFile()) for url in mime.urls()]
    if len(paths) > 1:
        raise Refusal(f"That is {len(paths)} files. Bring them in one at a time.")
    if not paths:
        lazy("exchange.importing.preview:preview_text")(window, mime.text(), source)
    elif paths[0].suffix.lower() == SUFFIX:
        window.open(paths[0])
    else:
        lazy("exchange.importing.preview:preview_file")(window, paths[0])


def _unit_at(window: "Window", point: QPoint) -> int:
    """The unit whose token or row is there, or 0."""
    widget = window.childAt(point)
    if widget is None:
        return 0
    point, units = widget.mapFrom(window, point), widget.parent()
    if isinstance(widget, Board) and (card := widget.card_at(point)):
        return card.id
    if isinstance(units, UnitList) and widget is units.viewport() and (index := units.indexAt(point)).isValid():
        return units.card_of(units.rows.rows[index.row()]).id
    return 0


def dropped(window: "Window", mime: QMimeData, point: QPoint) -> None:
    """A picture that lands on a unit is for that one, and otherwise for the selected one."""
    if not accepts(mime):
        return
    if _is_picture(mime) and (unit := _unit_at(window, point)):
        window.session.select(unit)
    window.session.guarded(partial(take, window, mime, "the dropped text"))
