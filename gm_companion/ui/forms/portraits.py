"""Turning the GM's picture, from a file, the clipboard or a drop, into a unit's portrait."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter

from gm_companion.campaign import Update
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.drag_and_drop import files_in

MOST_BYTES = 100_000_000
MOST_JPEG_PIXELS = 210_000_000
MOST_PIXELS = 60_000_000
"""A JPEG is scaled down as it is read. Any other kind is held whole first, at 4 bytes a pixel."""
SIDE = 512
"""The longer side of a stored portrait, at most."""
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_UNREAD_SUFFIXES = (".heic", ".heif", ".avif")  # Qt cannot read these, but the GM is told so when one is dropped
_JPEG_QUALITY = 88


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + _UNREAD_SUFFIXES


def _within(size: QSize, side: int) -> QSize:
    if max(size.width(), size.height()) <= side:
        return size
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def read_picture(path: Path) -> QImage:
    """Upright, and no larger than a portrait."""
    name = brief(path.name)
    try:
        if not path.is_file():
            raise Refusal(f"{name} is not a file.")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{name} is over {MOST_BYTES // 10**6} MB. Choose a smaller picture.")
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    most = MOST_JPEG_PIXELS if reader.format() == b"jpeg" else MOST_PIXELS
    if size.width() * size.height() > most:
        raise Refusal(f"{name} is over {most // 10**6} megapixels. Choose a smaller picture.")
    reader.setScaledSize(_within(size, SIDE))
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} cannot be read as a picture. Choose a PNG or JPEG file.")
    return image


def picture_in(mime: QMimeData) -> QImage:
    if files := files_in(mime):
        return read_picture(Path(files[0]))
    if not mime.hasImage():
        raise Refusal("That is a link. Save the picture as a file, then drop the file here.")
    image = QImage(mime.imageData() or QImage())
    if image.isNull():
        raise Refusal("That picture cannot be read, or is too large. Save it as a JPEG file, then drop the file here.")
    return image


def portrait_bytes(image: QImage) -> bytes:
    size = _within(image.size(), SIDE)
    image = image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    if image.colorSpace().isValid():  # a phone's wider colours would be drawn washed out
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(_JPEG_QUALITY)
    if not writer.write(image):
        raise Refusal("That picture cannot be made into a portrait. Choose a PNG or JPEG file.")
    return bytes(buffer.data().data())


def give_portrait(session: Session, unit: int, at: int, read: Callable[[], QImage]) -> Update | None:
    digest = session.guarded(lambda: session.campaign.file.store_picture(portrait_bytes(read())))
    return session.run(SetSheet(unit, portrait=digest, at=at)) if digest else None


def give_to_selected(session: Session, mime: QMimeData) -> None:
    if not session.selected:
        raise Refusal("That is a picture. Select a unit first, and it becomes that unit's portrait.")
    scene, unit = session.selection()
    if give_portrait(session, unit.id, session.selected_at, lambda: picture_in(mime)):
        session.say(f"{brief(scene.name(unit))} has a new portrait.")
