"""Inputs that read as print: the sheet's big numbers, and its names."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gm_companion.model.fields import Field, Whole
from gm_companion.model.scene import Scene
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.widgets import theme

OVERRIDE = "Type a number to set it yourself. Clear it to go back to the rules."
_SMALLER_SIZES = (17, 14, 12, 10, 8)


def style_sheet() -> str:
    """A bare input is just its text until it is pointed at. A number that the GM has overridden is gold."""
    colours = theme.now.colours
    return f"""
        QLineEdit[bare="true"] {{ background: transparent; border-color: transparent; padding: 0; }}
        QLineEdit[kind="number"], QLineEdit[kind="override"] {{ placeholder-text-color: {colours["text"]}; }}
        QLineEdit[kind="override"] {{ color: {colours["gold"]}; }}
        QLineEdit[bare="true"]:hover {{ border-color: {colours["line"]}; }}
        QLineEdit[bare="true"]:focus {{ border-color: {colours["gold"]}; placeholder-text-color: {colours["dim"]}; }}
        QLineEdit[bare="true"][refused="true"] {{ border-color: {colours["enemy"]}; }}
    """


class Bare(LineInput):
    def __init__(
        self,
        field: Field,
        pixels: int = 20,
        weight: theme.Weight = "serif",
        kind: Literal["number", "words"] = "number",
    ) -> None:
        super().__init__(field)
        font = theme.now.font(pixels, weight)
        is_override = kind == "number" and isinstance(field.form, Whole) and field.form.optional
        self.line.setProperty("bare", "true")
        self.line.setProperty("kind", "override" if is_override else kind)
        self.line.setFont(font.font)
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line.setMinimumWidth(font.width("00") + 4)
        self.line.setFixedHeight(font.height + 2)
        self._sizes: list[int] = []  # those to try for a number, largest first
        if kind == "number":
            self._sizes = [pixels, *(size for size in _SMALLER_SIZES if size < pixels)]
        self._weight: theme.Weight = weight

    def fit_digits(self) -> None:
        """A number is made smaller and never cut, since −10 without its sign is another number."""
        if not self._sizes:
            return
        digits = self.line.text() or self.line.placeholderText()
        room = self.line.width() - 8
        fonts = [theme.now.font(size, self._weight) for size in self._sizes]
        fitting = next((font for font in fonts if font.width(digits) <= room), fonts[-1])
        if fitting.font != self.line.font():
            self.line.setFont(fitting.font)

    def _display(self, text: str, scene: Scene) -> None:
        super()._display(text, scene)
        self.fit_digits()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_digits()


class Words(Bare):
    """A name. One that is too long ends in an ellipsis, until it is edited."""

    def __init__(self, field: Field, pixels: int, weight: theme.Weight) -> None:
        super().__init__(field, pixels, weight, "words")
        self.line.installEventFilter(self)

    def printed(self) -> str:
        line = self.line
        room = line.width() - theme.now.px(6)
        return line.fontMetrics().elidedText(line.text(), Qt.TextElideMode.ElideRight, room)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Paint or self.line.hasFocus() or self.printed() == self.text():
            return False
        with QPainter(self.line) as painter:
            painter.setPen(theme.now.text)
            painter.drawText(self.line.rect(), Qt.AlignmentFlag.AlignCenter, self.printed())
        return True


def derive(input: Input, value: object) -> None:
    """Gives an override the number that the rules derive, which it shows while it is empty."""
    assert isinstance(input, LineInput)
    input.line.setPlaceholderText(str(value))
    if isinstance(input, Bare):
        input.fit_digits()
