"""The sheet's portrait, and turning the GM's picture into one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage, QImageReader, QImageWriter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu

from gm_companion.model.commands.units import SetSheet
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import Card
from gm_companion.ui import theme
from gm_companion.ui.dialogs.campaigns import choose_file
from gm_companion.ui.session import Session
from gm_companion.ui.sheet_page import Subject
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.controls import popup
from gm_companion.ui.widgets.text import take_as_copy, tip

MOST_BYTES, MOST_PIXELS = 30_000_000, 50_000_000
SIDE = 512
"""The longer side of a stored portrait, at most."""
_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp);;All files (*)"


def read_picture(path: Path) -> QImage:
    name = brief(path.name)
    try:
        if not path.is_file():
            raise Refusal(f"{name} is not a file.")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{name} is over {MOST_BYTES // 10**6} MB. Choose a smaller picture.")
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise Refusal(f"{name} is over {MOST_PIXELS // 10**6} megapixels. Choose a smaller picture.")
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} cannot be read as a picture. Choose a PNG or JPEG file.")
    return image


def portrait_bytes(image: QImage) -> bytes:
    if max(image.width(), image.height()) > SIDE:
        image = image.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(88)
    if not writer.write(image):
        raise Refusal("That picture cannot be made into a portrait. Choose a PNG or JPEG file.")
    return bytes(buffer.data().data())


class Portrait(QAbstractButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.subject = Subject(0, 0)
        self.card: Card | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip(tip("Portrait: click to choose a picture, or drop one here."))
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
        menu, remove = QMenu(self), SetSheet(self.subject.unit, portrait="", at=self.subject.at)
        menu.addAction("Choose Another Picture…", choose)
        menu.addAction("Remove the Portrait", partial(self.session.run, remove))
        popup(menu, self.mapToGlobal(self.rect().center()))

    def _choose(self, subject: Subject) -> None:
        choose_file(
            self.window(), "Choose a Portrait", _PICTURES, lambda path: self._take(subject, lambda: read_picture(path))
        )

    def _take(self, subject: Subject, read: Callable[[], QImage]) -> None:
        session = self.session
        if digest := session.guarded(lambda: session.table.file.store_picture(portrait_bytes(read()))):
            session.run(SetSheet(subject.unit, portrait=digest, at=subject.at))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasImage() or event.mimeData().hasUrls():
            take_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        take_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData()

        def read() -> QImage:
            if files := [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]:
                return read_picture(Path(files[0]))
            if not dropped.hasImage():
                raise Refusal("That is a link. Save the picture as a file, then drop the file here.")
            return QImage(dropped.imageData())

        take_as_copy(event)
        self._take(self.subject, read)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.card:
            return
        colours, side = theme.now, self.height()
        with paint.smooth(self) as painter:
            paint.token(painter, QRect((self.width() - side) // 2, 0, side, side), self.card, self.session.portrait)
            if self.hasFocus() or self.underMouse() or not self.card.portrait:
                font, words = colours.font(11), "Change" if self.card.portrait else "+ Portrait"
                width, lit = font.width(words) + 14, self.hasFocus() or self.underMouse()
                tag = QRect((self.width() - width) // 2, side - font.height - 3, width, font.height + 3)
                paint.box(painter, tag, colours.raised, colours.gold if lit else colours.line, tag.height() / 2)
                paint.text(painter, tag, words, font, colours.text if lit else colours.dim, paint.CENTRE)
