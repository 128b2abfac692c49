"""A group check in the tray: choosing who makes it, and each one's odds."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model import limits
from gm_companion.model.group_checks import Crowd, Group
from gm_companion.model.records import Unit
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray.controls import UnitPicker
from gm_companion.ui.panels.tray.page import TrayPage
from gm_companion.ui.panels.tray.panel import tray_of
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line

SELECTED: Literal["selected"] = "selected"
CROWDS: tuple[tuple[str, Crowd], ...] = (("The party", "party"), ("All allies", "ally"), ("All enemies", "enemy"))
_CHECK_TAB = 1
_MOST_TOLD = 24
_ACROSS = 2
_LINE = 17


class GroupPicker(UnitPicker):
    """One unit or a group. While several units are selected they are on offer, and are chosen as they change."""

    def __init__(self, page: TrayPage, name: str, others: Sequence[tuple[str, int | str]] = ()) -> None:
        super().__init__(page, name, others)
        self._always = others
        self._wants_group = False

    def follow_selection(self, rival: UnitPicker | None = None) -> None:
        super().follow_selection(rival)
        self._wants_group = len(self.session.selected_in_play()) > 1

    def want_group(self) -> None:
        """The selected units if there are several, and else the party or the allies."""
        self._wants_group = True

    def chosen(self) -> Unit | None:
        count = len(self.session.selected_in_play())
        self.others = [*([(f"The {count} selected", SELECTED)] if count > 1 else []), *self._always]
        unit = super().chosen()
        if not self._wants_group:
            return unit
        self._wants_group = False
        self.offer(self.options, SELECTED if count > 1 else self._own_side())
        return None

    def _own_side(self) -> Crowd:
        scene = self.session.scene
        return "party" if any(map(scene.in_party, scene.units.values())) else "ally"


def group_of(picker: UnitPicker) -> Group | None:
    """None unless a group is chosen."""
    if picker.value() == SELECTED:
        return picker.session.selected_in_play()
    return next((crowd for _, crowd in CROWDS if crowd == picker.value()), None)


class EachOnesOdds(QWidget):
    """A name and a figure for each of a group. Those past the first two dozen are counted."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[tuple[str, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_odds(self, session: Session, units: Sequence[Unit], figure_of: Callable[[Unit], str]) -> None:
        told = units if len(units) <= _MOST_TOLD else units[: _MOST_TOLD - 1]
        self.cells = [(session.scene.name(unit), figure_of(unit)) for unit in told]
        if more := len(units) - len(told):
            self.cells.append((f"and {more} more", ""))
        lines = [f"{name} {figure}".strip() for name, figure in self.cells]
        self.setAccessibleName(f"Each one's odds: {', '.join(lines)}")
        self.setToolTip(tip(*lines))
        self.setVisible(bool(units))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, theme.now.px(_LINE) * -(-len(self.cells) // _ACROSS))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        width, figures = self.width() // _ACROSS, colours.font(12, "bold")
        with paint.smooth(self) as painter:
            for index, (name, figure) in enumerate(self.cells):
                down, across = divmod(index, _ACROSS)
                cell = QRect(across * width, down * px(_LINE), width, px(_LINE)).adjusted(px(4), 0, -px(8), 0)
                paint.text(painter, cell, figure, figures, colours.gold, align=paint.RIGHT)
                cell.setWidth(cell.width() - figures.width(figure) - px(4))
                paint.text(painter, cell, name, colours.font(12), colours.text)


class ReasonLine(Line):
    """What the next check is for. Enter in it rolls, and it is emptied once that roll is made."""

    def __init__(self, page: TrayPage) -> None:
        super().__init__("What the check is for", "What it is for", passing=True)
        self.setMaxLength(limits.NAME_LENGTH)
        self.setToolTip(
            tip(
                "The log repeats it.",
                "The players read it when their side rolls in the open, less any %%secret text%%.",
            )
        )
        self.returnPressed.connect(page.tray.roll)
        self.textEdited.connect(page.refresh)
        page.for_one_roll.append(self)


def _open_group_check(session: Session) -> None:
    tray = tray_of(session)
    tray.show_tab(_CHECK_TAB)
    if picker := tray.page.findChild(GroupPicker):  # a waiting roll may have the tray
        picker.want_group()
        tray.page.refresh()


GROUP_CHECK = Action(
    "group-check", "Unit", "Group Check", run=_open_group_check, keys="Alt+G", group=2, short="Check", for_several=True
)
