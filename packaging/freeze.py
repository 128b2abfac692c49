"""Makes the one-folder app in dist/. `python packaging/run.py --build` sets up for it."""

import os
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from contents import PACKAGING, ROOT, WORK
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ICON = ROOT / "resources" / "icons" / "app.svg"


def _draw_icon(path: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not image.save(str(path)):
        sys.exit(f"Cannot write {path}.")


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication([])
    for name, size in (("app.png", 256), ("app.ico", 256), ("app.icns", 1024)):
        _draw_icon(WORK / name, size)
    spec = PACKAGING / "gm-companion.spec"
    PyInstaller.__main__.run(
        [str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={ROOT / 'dist'}"]
    )
    app = ROOT / "dist" / "gm-companion"
    shutil.copytree(WORK / "licences", app / "licences")
    if sys.platform == "linux":
        shutil.copytree(PACKAGING / "linux", app / "desktop")
        shutil.copy(ICON, app / "desktop" / "gm-companion.svg")
        shutil.copy(WORK / "app.png", app / "desktop" / "gm-companion.png")
    print(f"The app is in {app.parent}.")


if __name__ == "__main__":
    main()
