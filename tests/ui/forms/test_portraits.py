"""Pictures that become portraits: photos, the clipboard and drops."""

import struct

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QImageReader, QPainter

from gm_companion.model.refusal import Refusal
from gm_companion.ui.forms import portraits
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.hands import mime_of


def picture(width=64, height=48, form=QImage.Format.Format_RGB32):
    """Black, with its left half white."""
    image = QImage(width, height, form)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width // 2, height, Qt.GlobalColor.white)
    return image


def with_portraits(desk):
    return [each.name for each in desk.session.scene.characters.values() if each.portrait]


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


def test_a_phone_photo_is_scaled_down_and_stood_upright_without_being_held_whole(qapp, tmp_path):
    assert picture(8160, 6144, QImage.Format.Format_Grayscale8).save(str(tmp_path / "photo.jpg"))
    on_its_side = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = (tmp_path / "photo.jpg").read_bytes()
    (tmp_path / "turned.jpg").write_bytes(
        data[:2] + b"\xff\xe1" + struct.pack(">H", len(on_its_side) + 2) + on_its_side + data[2:]
    )
    limit = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(16)  # megabytes
    try:
        image = portraits.read_picture(tmp_path / "turned.jpg")
    finally:
        QImageReader.setAllocationLimit(limit)
    assert (image.width(), image.height()) == (385, 512)
    assert image.pixelColor(190, 10).lightness() > 240 and image.pixelColor(190, 500).lightness() < 15


def test_a_photo_past_the_limit_is_refused_from_its_header(qapp, tmp_path):
    assert picture().save(str(tmp_path / "photo.jpg"))
    data = (tmp_path / "photo.jpg").read_bytes()
    (tmp_path / "photo.jpg").write_bytes(data.replace(struct.pack(">HH", 48, 64), struct.pack(">HH", 20_000, 20_000)))
    with pytest.raises(Refusal, match="over 210 megapixels"):
        portraits.read_picture(tmp_path / "photo.jpg")


def test_a_thin_strip_keeps_a_pixel_of_width(qapp):
    assert QImage.fromData(portraits.portrait_bytes(picture(2, 4000))).size().toTuple() == (1, 512)


def test_a_pasted_picture_is_the_selected_units_portrait_and_undo_takes_it_back(sample, clipboard):
    clipboard.setImage(picture(1600, 1200))
    sample.select("Kenji")
    sample.keys("Ctrl+V")
    assert (with_portraits(sample), sample.notice) == (["Kenji"], "Kenji has a new portrait.")
    sample.keys("Ctrl+Z")
    assert not with_portraits(sample)


def test_a_picture_is_pasted_even_while_the_cursor_is_in_the_sheet(sample, clipboard):
    clipboard.setImage(picture())
    sample.select("Aoi")
    sample.click(sample.panel("sheet").field("courage").editor)
    sample.keys("Ctrl+V")
    assert with_portraits(sample) == ["Aoi"]


def test_a_picture_with_nobody_selected_says_what_to_do(desk, clipboard):
    clipboard.setImage(picture())
    desk.keys("Ctrl+V")
    assert "Select a unit first" in desk.notice


def test_copied_cells_are_not_taken_for_the_picture_that_comes_with_them(sample):
    mime = QMimeData()
    mime.setText("Name\tSide\nKappa\tenemy")
    mime.setImageData(picture())
    sample.select("Aoi")
    sample.drop(mime, sample.panel("log"))
    assert not with_portraits(sample)
    assert sample.dialog(Dialog).isVisible()


def test_a_dropped_picture_goes_to_the_unit_under_it_or_else_to_the_selected_one(sample, tmp_path):
    assert picture().save(str(tmp_path / "face.png"))
    sample.select("Aoi")
    sample.drop(mime_of(tmp_path / "face.png"), sample.panel("log"))
    assert with_portraits(sample) == ["Aoi"]
    from_a_browser = QMimeData()
    from_a_browser.setImageData(picture())
    from_a_browser.setUrls([QUrl("https://example.invalid/face.png")])
    roster = sample.panel("roster").list
    row = [each.card.name for each in roster.rows.rows].index("Kenji")
    sample.drop(from_a_browser, roster.viewport(), roster.visualRect(roster.rows.index(row, 0)).center())
    assert with_portraits(sample) == ["Aoi", "Kenji"]
