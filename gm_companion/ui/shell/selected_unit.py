"""Names the units that the Unit menu and its shortcuts would act on, whichever panels are in sight."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.names import listing
from gm_companion.model.records import PARTY
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip

_NOBODY = "Nobody is selected"
_PURPOSE = "The Unit menu and its shortcuts act on whoever is selected."
_MOST_NAMED = 20


class SelectedUnit(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.card: Card | None = None
        self.words = _NOBODY
        self.setAccessibleName(_NOBODY)
        self.setToolTip(tip(_PURPOSE))
        session.changed.connect(self._follow)
        session.selection_changed.connect(self._follow)
        self._follow()

    def _selected(self) -> tuple[Card | None, str]:
        session = self.session
        if not session.selected:
            return None, _NOBODY
        if len(session.selected_units) > 1:
            scene, units = session.whole_selection()
            names = listing([scene.name(unit) for unit in units], _MOST_NAMED)
            return session.game.card(scene, scene.units[session.selected]), f"{len(units)} units: {names}"
        if not session.selected_at and (card := session.card(session.selected)):
            return card, card.name
        scene, unit = session.selection()
        card = session.game.card(scene, unit)
        where = "of the party" if session.selected_at == PARTY else f"in {scene.encounter.name}"
        return card, f"{card.name}, {where}"

    def _follow(self) -> None:
        card, words = self._selected()
        if (card, words) != (self.card, self.words):
            self.card, self.words = card, words
            self.setAccessibleName(f"Selected: {words}" if card else words)
            self.setToolTip(tip(words, _PURPOSE))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        height = self.height()
        with paint.smooth(self) as painter:
            if self.card is None:
                paint.text(painter, self.rect(), self.words, colours.font(12), colours.dim)
                return
            paint.box(painter, self.rect(), colours.hover, colours.text, radius=px(5))
            paint.token(painter, QRect(px(4), 1, height - 2, height - 2), self.card, self.session.portrait)
            words = self.rect().adjusted(height + px(7), 0, -px(6), 0)
            count = len(self.session.selected_units)
            paint.text(
                painter,
                words,
                f"{count} units selected" if count > 1 else self.words,
                colours.font(13, "bold"),
                colours.text,
            )
