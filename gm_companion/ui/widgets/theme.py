"""The ink and paper themes, and the text size. Whatever paints itself reads `theme.now`."""

import gc
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from gm_companion import content
from gm_companion.model.log import Tone
from gm_companion.model.saved import Side

NAMES = ("ink", "paper")
SIZES = range(80, 201, 10)
"""Text sizes, per cent."""

Weight = Literal["plain", "bold", "serif"]
_SERIFS = ["Iowan Old Style", "Palatino Linotype", "Noto Serif", "Georgia", "DejaVu Serif"]


class Font:
    def __init__(self, pixels: int, weight: Weight) -> None:
        self.font = QFont(QApplication.font())
        self.font.setPixelSize(max(1, pixels))
        if weight == "serif":
            self.font.setFamilies(_SERIFS)
        self.font.setWeight(QFont.Weight.Normal if weight == "plain" else QFont.Weight.DemiBold)
        self.metrics = QFontMetrics(self.font)
        self.height = self.metrics.height()

    def width(self, text: str) -> int:
        return self.metrics.horizontalAdvance(text)


class Theme:
    """Its colours are those of the same names in `themes/NAME.toml`."""

    desk: QColor
    panel: QColor
    raised: QColor
    hover: QColor
    line: QColor
    text: QColor
    dim: QColor
    ally: QColor
    ally_fill: QColor
    enemy: QColor
    enemy_fill: QColor
    on_fill: QColor
    gold: QColor
    gold_fill: QColor
    on_gold: QColor
    good: QColor
    die: QColor
    on_die: QColor

    def __init__(self, name: str, size: int = 100) -> None:
        self.name = name
        self.size = size
        self.colours: dict[str, str] = content.toml(f"themes/{name}.toml")
        for role, colour in self.colours.items():
            setattr(self, role, QColor(colour))
        self._fonts: dict[tuple[float, Weight], Font] = {}

    def px(self, pixels: float) -> int:
        """A length at the GM's text size."""
        return round(pixels * self.size / 100)

    def font(self, pixels: float = 13, weight: Weight = "plain") -> Font:
        if (pixels, weight) not in self._fonts:
            self._fonts[pixels, weight] = Font(self.px(pixels), weight)
        return self._fonts[pixels, weight]

    def of_side(self, side: Side) -> QColor:
        return self.ally if side == "ally" else self.enemy

    def fill_of(self, side: Side) -> QColor:
        return self.ally_fill if side == "ally" else self.enemy_fill

    def of_tone(self, tone: Tone) -> QColor:
        tones = {"quiet": self.dim, "heading": self.gold, "omen": self.gold, "good": self.good, "bad": self.enemy}
        return tones.get(tone, self.text)

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        colours = {
            role.WindowText: self.text,
            role.Text: self.text,
            role.ButtonText: self.text,
            role.ToolTipText: self.text,
            role.Base: self.raised,
            role.AlternateBase: self.raised,
            role.ToolTipBase: self.raised,
            role.PlaceholderText: self.dim,
            role.Highlight: self.gold_fill,
            role.Accent: self.gold_fill,
            role.HighlightedText: self.on_gold,
            role.Link: self.ally,
            role.LinkVisited: self.ally,
        }
        palette = QPalette(self.raised, self.panel)
        for each, colour in colours.items():
            palette.setColor(each, colour)
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.dim)
        return palette


def mix(base: QColor, tint: QColor, amount: float) -> QColor:
    return QColor(
        round(base.red() + (tint.red() - base.red()) * amount),
        round(base.green() + (tint.green() - base.green()) * amount),
        round(base.blue() + (tint.blue() - base.blue()) * amount),
    )


now = Theme(NAMES[0])


def apply(name: str, size: int = 100) -> None:
    """Restyles the whole app. An unknown name or size, as from edited settings, gives the usual one."""
    global now
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if name not in NAMES:
        name = NAMES[0]
    if size not in SIZES:
        size = 100
    if (name, size) != (now.name, now.size):
        now = Theme(name, size)
    elif app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        # Left to itself, macOS keeps Tab from buttons and lists.
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    # Qt walks a list of every widget, and crashes if the collector frees one meanwhile, on whichever thread.
    collecting = gc.isenabled()
    gc.disable()
    try:
        app.setPalette(now.palette())
        app.setFont(now.font().font)
        app.setStyleSheet(Template(content.resource("themes/widgets.qss").decode()).substitute(now.colours))
    finally:
        if collecting:
            gc.enable()
