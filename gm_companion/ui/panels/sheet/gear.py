"""The sheet's list of what a unit carries."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from gm_companion.model.abilities.records import Ability
from gm_companion.model.commands.library import Equip, SaveTemplate
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.names import brief, fold
from gm_companion.model.records import Gear, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.sheet.labels import small
from gm_companion.ui.panels.sheet.page import FightT, SheetPage, UnitT
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, column, scrolling, tool_button
from gm_companion.ui.widgets.scaling import fix_height
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.wrapping import Wrapping

GearT = TypeVar("GearT", bound=Gear)
Cells = tuple[tuple[str, str], ...]
"""One line of the list: each column's text, and for its tooltip how that is worked out."""
_LONGEST_LAW = 2000  # characters
_LAW_HEIGHT = 44  # three lines
_LIST_STYLE = (
    "QTreeView::item {{ padding: 2px 3px; }}"
    "QTreeView::item:selected, QTreeView::branch:selected {{ background: {hover}; color: {text}; }}"
)


class Line(NamedTuple):
    cells: Cells
    ability: Ability | None = None  # that it shows, as its gear holds it
    law: str = ""  # in full, for when it is chosen: a column has room for the start alone


def show_ability(editor: QWidget, ability: Ability) -> None:
    """Turns either game's editor of gear to one of that gear's abilities."""
    from gm_companion.ui.forms.abilities.gear_tabs import GearTabs  # which a sheet has no need of until now

    for tabs in editor.findChildren(GearTabs):
        tabs.show_ability(ability)


class _LibraryPicker(Picker):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key opens the list. While it is closed, Qt would choose, and so equip, each entry that the keys pass."""
        if event.text().strip() or Qt.Key.Key_Home <= event.key() <= Qt.Key.Key_PageDown:
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)


class GearPage(SheetPage[FightT, UnitT], Generic[FightT, UnitT, GearT]):
    heads: Sequence[str]  # the columns' titles
    empty: str  # shown to one who carries nothing

    def lines(self, scene: FightT, unit: UnitT, gear: GearT) -> list[Line]:
        """The item's own line, then any beneath it."""
        raise NotImplementedError

    def __init__(self, session: Session[FightT]) -> None:
        super().__init__(session)
        self.gear: tuple[Gear, ...] = ()
        self._lines: list[list[Line]] = []
        self._stock: list[Template] | None = None  # the library's gear, as last offered
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setItemsExpandable(False)
        self.list.setAccessibleName("Gear")
        self.list.setHeaderLabels(list(self.heads))
        self.list.setIndentation(theme.now.px(10))
        self.list.setStyleSheet(_LIST_STYLE.format_map(theme.now.colours))
        self.list.header().setMaximumSectionSize(theme.now.px(600))
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemActivated.connect(lambda: self._on_chosen(self._edit_chosen))
        self.list.setMinimumHeight(theme.now.px(90))
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # it scrolls, not the page
        self.list.currentItemChanged.connect(self._show_law)
        self.law = small(pixels=12, role="", wrap=True)
        self.law.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Its height is fixed, or the first click of a double-click could move the list from under the second.
        self._law_area = scrolling(self.law)
        fix_height(self._law_area, _LAW_HEIGHT)
        self.hint = label(self.empty, "dim", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.library = _LibraryPicker("Add from the library")
        self.library.setMinimumWidth(theme.now.px(120))
        self.library.activated.connect(self._equip)
        acts = (
            ("Edit…", self._edit_chosen),
            ("Put first", self._put_first),
            ("To library", self._save_to_library),
            ("Remove", self._remove),
        )
        self.buttons = [tool_button(text, partial(self._on_chosen, act)) for text, act in acts]
        tools = Wrapping(self.library, button("New…", lambda: self._edit(None)), *self.buttons, spacing=4)
        box = column(tools, self.list, self.hint, self._law_area, on=self)
        box.setStretch(1, 1)
        box.setStretch(2, 1)

    def _offer_library(self, scene: Scene) -> None:
        stock = [entry for entry in scene.state.of(Template).values() if entry.gear]
        if stock != self._stock:
            self._stock = stock
            in_order = sorted(stock, key=lambda entry: brief(entry.name).casefold())
            entries = [(brief(entry.name), entry.id) for entry in in_order]
            self.library.offer([("Add from the library…", 0), *entries], 0)

    def draw(self, scene: FightT, unit: UnitT) -> None:
        self._offer_library(scene)
        before = self.gear
        chosen = self._chosen()
        place, line = self._chosen_place()
        self.gear = scene.characters[unit.character].sheet.gear
        self.list.setVisible(bool(self.gear))
        self._law_area.setVisible(bool(self.gear))
        self.hint.setVisible(not self.gear)
        for each in self.buttons:
            each.setEnabled(bool(self.gear))
        lines = [self.lines(scene, unit, cast(GearT, item)) for item in self.gear]
        if lines != self._lines:
            self._lines = lines
            added = [item for item in self.gear if item not in before]
            self._fill()
            wanted = added[0] if len(added) == 1 else chosen
            index = self.gear.index(wanted) if wanted in self.gear else 0
            was_edited = index == place and len(before) == len(self.gear) and wanted in added
            self._choose(index, line if wanted == chosen or was_edited else 0)

    def _fill(self) -> None:
        scroll = self.list.verticalScrollBar().value()
        self.list.clear()
        for own, *beneath in self._lines:
            item = _item(own)
            item.setFont(0, theme.now.font(13, "bold").font)
            item.setForeground(0, theme.now.gold)
            item.addChildren([_item(line) for line in beneath])
            self.list.addTopLevelItem(item)
            item.setFirstColumnSpanned(len(own.cells) == 1)
        self.list.expandAll()
        self.list.verticalScrollBar().setValue(scroll)

    def _choose(self, place: int, line: int) -> None:
        if own := self.list.topLevelItem(place):
            self.list.setCurrentItem(own.child(line - 1) or own)

    def _chosen_place(self) -> tuple[int, int]:
        """Which piece of gear is chosen, and which of its lines."""
        index = self.list.currentIndex()
        if index.parent().isValid():
            return index.parent().row(), index.row() + 1
        return index.row(), 0

    def _chosen(self) -> Gear | None:
        place, _ = self._chosen_place()
        return self.gear[place] if place >= 0 else None

    def _show_law(self, item: QTreeWidgetItem | None) -> None:
        """Under its name, since its row may have been scrolled out of sight."""
        law = item.data(0, Qt.ItemDataRole.UserRole) if item else ""
        self.law.setText(brief(f"{item.text(0)}: {law}", _LONGEST_LAW) if item and law else "")
        self._law_area.verticalScrollBar().setValue(0)

    def _on_chosen(self, act: Callable[[Gear], object]) -> None:
        if gear := self._chosen():
            act(gear)

    def _equip(self) -> None:
        template = self.library.value()
        self.library.setCurrentIndex(0)
        if template and self.subject:
            self.session.run(Equip(self.subject.unit, template, at=self.subject.at))

    def _edit_chosen(self, gear: Gear) -> None:
        place, line = self._chosen_place()
        self._edit(gear, self._lines[place][line].ability)

    def _edit(self, gear: Gear | None, ability: Ability | None = None) -> None:
        if self.subject:
            save = partial(_save_edited, self.session, self.subject, gear)
            editor = self.session.ui.edit_gear_once(self, self.session, gear, save, holder=self.subject.unit)
            if ability:
                show_ability(editor, ability)

    def _without(self, gear: Gear) -> tuple[Gear, ...]:
        index = self.gear.index(gear)
        return self.gear[:index] + self.gear[index + 1 :]

    def _carry(self, gear: tuple[Gear, ...]) -> None:
        if self.subject and gear != self.gear:
            self.session.run(SetSheet(self.subject.unit, gear, at=self.subject.at))

    def _put_first(self, gear: Gear) -> None:
        self._carry((gear, *self._without(gear)))

    def _remove(self, gear: Gear) -> None:
        self._carry(self._without(gear))

    def _save_to_library(self, gear: Gear) -> None:
        session = self.session
        if update := session.run(SaveTemplate(session.game.template_type(name=gear.name, gear=gear))):
            saved = next(change.after for change in update.changes if isinstance(change.after, Template))
            session.say(f"{saved.name} is in the library.")


def _item(line: Line) -> QTreeWidgetItem:
    item = QTreeWidgetItem([brief(text, 120) for text, _ in line.cells])
    item.setData(0, Qt.ItemDataRole.UserRole, " ".join(line.law.split()))
    for index, (text, why) in enumerate(line.cells):
        item.setToolTip(index, tip(why or text))
    return item


def _save_edited(session: Session, subject: Subject, old: Gear | None, new: Gear) -> Refusal | None:
    """The editor may stay open while play goes on, so its unit's gear is looked up again."""
    try:
        scene, unit = subject.find(session)
    except Refusal as refusal:
        return refusal
    carried = scene.characters[unit.character].sheet.gear
    names = [item.name for item in carried]
    place = names.index(old.name) if old and old.name in names else len(carried)
    before, after = carried[:place], carried[place + 1 :]
    if any(fold(item.name) == fold(new.name) for item in (*before, *after)):
        return Refusal(f"{scene.name(unit)} already has {new.name}. Give this one another name.", field="name")
    done = session.attempt(SetSheet(subject.unit, (*before, new, *after), at=subject.at))
    return done if isinstance(done, Refusal) else None
