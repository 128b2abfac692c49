"""Reads a campaign's pictures."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader

from gm_companion.campaign import OpenCampaign


def stored_picture(campaign: OpenCampaign, digest: str) -> QImage:
    """Null if there is none. A campaign may be someone else's, so it is read as PNG or JPEG and nothing else."""
    data = campaign.file.picture(digest) if digest else b""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, b"png" if data.startswith(b"\x89PNG") else b"jpeg")
    reader.setAutoDetectImageFormat(False)
    return reader.read()
