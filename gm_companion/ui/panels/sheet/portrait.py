"""The sheet's portrait."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu

from gm_companion.model.commands.units import SetSheet
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms import portraits
from gm_companion.ui.forms.choosing_files import choose_file
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import popup
from gm_companion.ui.widgets.drag_and_drop import take_as_copy
from gm_companion.ui.widgets.text import tip


class Portrait(QAbstractButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.subject = Subject(0, 0)
        self.card: Card | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip(tip("Portrait: click to choose a picture, or drop or paste one."))
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._offer)

    def show_card(self, subject: Subject, card: Card) -> None:
        self.subject, self.card = subject, card
        self.update()

    def _offer(self) -> None:
        choose = partial(self._choose, self.subject)
        if not (self.card and self.card.portrait):
            choose()
            return
        remove = SetSheet(self.subject.unit, portrait="", at=self.subject.at)
        menu = QMenu(self)
        menu.addAction("Choose Another Picture…", choose)
        menu.addAction("Remove the Portrait", partial(self.session.run, remove))
        popup(menu, self.mapToGlobal(self.rect().center()))

    def _choose(self, subject: Subject) -> None:
        def take(path: Path) -> None:
            portraits.give_portrait(self.session, subject.unit, subject.at, lambda: portraits.read_picture(path))

        kinds = " ".join(f"*{suffix}" for suffix in portraits.SUFFIXES)
        choose_file(self.window(), "Choose a Portrait", f"Pictures ({kinds});;All files (*)", take)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasImage() or event.mimeData().hasUrls():
            take_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        take_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        take_as_copy(event)
        read = partial(portraits.picture_in, event.mimeData())
        portraits.give_portrait(self.session, self.subject.unit, self.subject.at, read)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.card:
            return
        side = self.height()
        lit = self.hasFocus() or self.underMouse()
        with paint.smooth(self) as painter:
            paint.token(painter, QRect((self.width() - side) // 2, 0, side, side), self.card, self.session.portrait)
            if not self.card.portrait:
                self._paint_tag(painter, "+ Portrait", lit=lit)
            elif lit:
                self._paint_tag(painter, "Change", lit=lit)

    def _paint_tag(self, painter: QPainter, words: str, *, lit: bool) -> None:
        colours = theme.now
        font = colours.font(11)
        width, height = font.width(words) + 14, font.height + 3
        tag = QRect((self.width() - width) // 2, self.height() - height, width, height)
        paint.box(painter, tag, colours.raised, colours.gold if lit else colours.line, radius=height / 2)
        paint.text(painter, tag, words, font, colours.text if lit else colours.dim, align=paint.CENTRE)
