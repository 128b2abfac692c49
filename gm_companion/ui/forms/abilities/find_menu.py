"""A menu that narrows to what is typed in it, submenus and all."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gm_companion.model.names import brief, fold_for_search
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import popup
from gm_companion.ui.widgets.dialog import room_for
from gm_companion.ui.widgets.text import literal

_MOST_FOUND = 14
_SYNONYMS = {"less": ("lower", "reduce", "lose", "drain"), "more": ("raise", "gain")}


class Entry(NamedTuple):
    path: tuple[str, ...]  # the submenus that it lies in, and last its own title
    run: Callable[[], object]
    is_near: bool = False  # it belongs to the row that the cursor is in


def under(title: str, entries: Iterable[Entry], *, is_near: bool = False) -> list[Entry]:
    return [Entry((title, *entry.path), entry.run, is_near) for entry in entries]


def matching(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """Each typed word must begin a word of the path.

    A near entry that has the very word comes first, then the title itself, and then titles that begin so.
    """
    query = fold_for_search(typed).strip()

    def has_every_word(entry: Entry) -> bool:
        words = fold_for_search(" ".join(entry.path)).replace("(", " ").split()
        words += [word.removesuffix("ies") + "y" for word in words if word.endswith("ies")]  # ally finds allies
        words += [synonym for word in words for synonym in _SYNONYMS.get(word, ())]
        return all(any(word.startswith(piece) for word in words) for piece in query.split())

    def rank(entry: Entry) -> tuple[bool, bool, bool]:
        title = fold_for_search(entry.path[-1])
        return not (entry.is_near and query in title.split()), title != query, not title.startswith(query)

    return sorted(filter(has_every_word, entries), key=rank)


class FindMenu(QMenu):
    def __init__(self, owner: QWidget, session: Session, entries: Iterable[Entry]) -> None:
        super().__init__(owner)
        self._session = session
        self._entries = list(entries)
        self._typed = ""
        self._where = QPoint()
        self._fill()

    def open_under(self, widget: QWidget) -> None:
        while open_already := QApplication.activePopupWidget():  # such as a list of completions
            open_already.close()
        self._where = widget.mapToGlobal(widget.rect().bottomLeft())
        popup(self, self._where)

    def _add(self, menu: QMenu, title: str, entry: Entry) -> None:
        menu.addAction(literal(title), partial(self._session.guarded, entry.run))

    def _fill_tree(self, menu: QMenu, entries: Iterable[Entry]) -> None:
        """A submenu is filled as it opens, since there may be hundreds of entries in all."""
        groups: dict[str, list[Entry]] = {}
        for entry in entries:
            title, *rest = entry.path
            if not rest:
                self._add(menu, brief(title), entry)
                continue
            if title not in groups:
                groups[title] = []
                submenu = menu.addMenu(literal(brief(title)))
                submenu.aboutToShow.connect(partial(self._fill_once, submenu, groups[title]))
            groups[title].append(Entry(tuple(rest), entry.run))

    def _fill_once(self, menu: QMenu, entries: Iterable[Entry]) -> None:
        if menu.isEmpty():
            self._fill_tree(menu, entries)

    def _fill(self) -> None:
        self.clear()
        if self._typed:
            found = matching(self._entries, self._typed)
            for entry in found[:_MOST_FOUND]:
                self._add(self, " › ".join(brief(title, 40) for title in entry.path), entry)
            hint = f"“{brief(self._typed)}”" if found else f"Nothing matches “{brief(self._typed)}”"
            if found:
                self.setActiveAction(self.actions()[0])
        else:
            self._fill_tree(self, self._entries)
            hint = "Type to find"
        self.addSeparator()
        self.addAction(literal(hint)).setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if event.key() == Qt.Key.Key_Backspace:
            self._typed = self._typed[:-1]
        elif text.isprintable() and (self._typed + text).strip() and text:
            self._typed += text
        else:
            super().keyPressEvent(event)
            return
        self._fill()
        self._keep_on_screen()

    def _keep_on_screen(self) -> None:
        """Qt resizes an open menu, but leaves it where its first size put it."""
        room, size = room_for(self), self.sizeHint()
        left = min(self._where.x(), room.right() - size.width())
        top = min(self._where.y(), room.bottom() - size.height())
        self.move(max(room.left(), left), max(room.top(), top))
