"""Fonts for the tests on Windows, where offscreen Qt sees only those in the one folder that it is told of."""

import atexit
import os
import re
import shutil
import tempfile
import winreg
from pathlib import Path

from PySide6.QtGui import QFont

# Windows' own come first, then their stand-ins under Wine.
PLAIN = ("Segoe UI", "DejaVu Sans")
OTHERS = ("Segoe UI Symbol", "Palatino Linotype", "Malgun Gothic", "Yu Gothic", "DejaVu Serif", "Noto Sans CJK KR")
STYLES = r"( (Regular|Semibold|Bold|Italic|Oblique))*( & .*)? \(TrueType\)"


def installed():
    """Each font's file, by a title such as "Segoe UI Bold (TrueType)"."""
    with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Microsoft\Windows NT\CurrentVersion\Fonts") as key:
        values = [winreg.EnumValue(key, index) for index in range(winreg.QueryInfoKey(key)[1])]
    return {title: Path(os.environ["WINDIR"], "Fonts", file) for title, file, _ in values}


def files_of(family, fonts):
    return [path for title, path in fonts.items() if re.fullmatch(family + STYLES, title)]


def lend_to_qt():
    fonts = installed()
    # Offscreen Qt asks for this family, and would otherwise take whichever comes first in the alphabet.
    QFont.insertSubstitutions("Sans Serif", [family for family in PLAIN if files_of(family, fonts)])
    if "QT_QPA_FONTDIR" in os.environ:  # as in each of xdist's workers
        return
    folder = os.environ["QT_QPA_FONTDIR"] = tempfile.mkdtemp(prefix="fonts-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for family in (*PLAIN, *OTHERS):
        for path in files_of(family, fonts):
            shutil.copyfile(path, Path(folder, f"{path.stem}.ttf"))  # Qt can read a .ttc, but does not look for one
