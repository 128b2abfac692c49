"""What makes a sheet look like one: tiles for the big numbers, and rows of pips for training."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.fields import Field
from gm_companion.model.scene import Scene
from gm_companion.model.views import Meter, Style
from gm_companion.ui.forms.inputs import Input, LineInput
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import Item, column, row
from gm_companion.ui.widgets.text import label, put_cursor_in, tip

OVERRIDE = "Type a number to set it yourself. Clear it to go back to the rules."
PIPS = 5


def style_sheet() -> str:
    """A bare field is just its text until it is pointed at. A number that the GM has overridden is gold."""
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
    """A field that reads as print."""

    def __init__(self, field: Field, pixels: int = 20, weight: theme.Weight = "serif", kind: str = "number") -> None:
        super().__init__(field)
        font = theme.now.font(pixels, weight)
        self.line.setProperty("bare", True)
        self.line.setProperty(
            "kind", "override" if kind == "number" and getattr(field.form, "optional", False) else kind
        )
        self.line.setFont(font.font)
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line.setMinimumWidth(font.width("00") + 4)
        self.line.setFixedHeight(font.height + 2)
        self._sizes = [size for size in (pixels, 17, 14, 12, 10, 8) if size <= pixels] if kind == "number" else []
        self._weight: theme.Weight = weight

    def fit_digits(self) -> None:
        """A number is made smaller and never cut, since −10 without its sign is another number."""
        if not self._sizes:
            return
        digits, room = self.line.text() or self.line.placeholderText(), self.line.width() - 8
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
    """What an override shows while it is empty."""
    assert isinstance(input, LineInput)
    input.line.setPlaceholderText(str(value))
    if isinstance(input, Bare):
        input.fit_digits()


class Tile(QWidget):
    """A titled number, or what is left and its maximum. `foot` takes the place of the caption."""

    def __init__(self, title: str, *inputs: Input, ornament: str = "", foot: Item = None) -> None:
        super().__init__()
        px = theme.now.px
        self.title, self.fields, self.caption, self.urgent = title, inputs, "", False
        self.ornament = ornament if ornament and theme.now.font().metrics.inFontUcs4(ord(ornament)) else ""
        self.altered = False
        self.meter: tuple[Meter, Style] | None = None
        self.stroke = label("/", "dim")
        self.setProperty("term", title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        numbers = row(*((inputs[0], self.stroke, inputs[1]) if len(inputs) > 1 else inputs), spacing=0)
        if len(inputs) > 1:
            self.stroke.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
            for input, side in zip(inputs, (Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignLeft), strict=True):
                input.editor.setProperty("alignment", side | Qt.AlignmentFlag.AlignVCenter)
        box = column(numbers, *([foot] if foot else []), on=self, spacing=0)
        box.setContentsMargins(px(3), px(19), px(3), px(4 if foot else 18))
        if ornament and isinstance(inputs[0], LineInput):
            inputs[0].line.textChanged.connect(lambda: self.update())
        least = 84 if ornament else 66 if foot or len(inputs) > 1 else 40
        self.setMinimumWidth(max(px(least), theme.now.font(11, "bold").width(title) + px(4)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """All of the tile stands for its number."""
        shown = [input for input in self.fields if input.isVisible()]
        input = shown[0] if event.position().x() < self.width() / 2 else shown[-1]
        put_cursor_in(input)

    def shows_ornament(self) -> bool:
        """It gives way to a number that would reach it."""
        input = self.fields[0]
        if not (self.ornament and isinstance(input, LineInput)):
            return False
        digits = input.line.fontMetrics().horizontalAdvance(input.line.text())
        return theme.now.px(6) + theme.now.font(18, "serif").width(self.ornament) <= (self.width() - digits) // 2

    def show_left(self, shown: bool) -> None:
        """Without what is left, the maximum stands alone in the middle."""
        self.fields[0].setVisible(shown)
        self.stroke.setVisible(shown)
        side = Qt.AlignmentFlag.AlignLeft if shown else Qt.AlignmentFlag.AlignHCenter
        self.fields[1].editor.setProperty("alignment", side | Qt.AlignmentFlag.AlignVCenter)

    def retitle(self, title: str, now: int | None) -> None:
        """For a tile with a foot, and so with no caption in which to say that its number is not the one in play."""
        self.title, self.altered = title if now is None else f"{title}: now {now}", now is not None
        self.update()

    def tell(
        self, caption: str, *explanation: str, urgent: bool = False, meter: tuple[Meter, Style] | None = None
    ) -> None:
        self.setToolTip(tip(*explanation))
        for input in self.fields:
            input.editor.setAccessibleDescription(" ".join(explanation))
        if (caption, urgent, meter) != (self.caption, self.urgent, self.meter):
            self.caption, self.urgent, self.meter = caption, urgent, meter
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, width = theme.now, theme.now.px, self.width()
        foot = QRect(px(3), self.height() - px(19), width - px(6), px(16))
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), colours.raised, colours.line)
            title = QRect(0, px(4), width, px(16))
            paint.text(
                painter,
                title,
                self.title,
                colours.font(11, "bold"),
                colours.gold if self.altered else colours.dim,
                paint.CENTRE,
            )
            seal = theme.mix(colours.raised, colours.gold, 0.8)
            corner = QRect(px(5), px(18), width, px(30))
            if self.shows_ornament():
                paint.text(painter, corner, self.ornament, colours.font(18, "serif"), seal)
            if self.meter and not self.caption:
                self._paint_meter(painter, foot, *self.meter)
            ink = colours.gold if self.urgent else colours.dim
            paint.text(painter, foot, self.caption, colours.font(11), ink, paint.CENTRE)

    def _paint_meter(self, painter: QPainter, foot: QRect, shown: Meter, style: Style) -> None:
        px = theme.now.px
        colour = theme.now.gold if style == "diamonds" else theme.now.good
        if count := paint.pip_count(shown, style, foot.width(), px(12)):
            paint.meter(painter, foot.adjusted((foot.width() - count * px(12)) // 2, 0, 0, 0), shown, style, colour)
        elif shown.most:
            track = QRect(foot.x() + px(8), foot.center().y() - 1, foot.width() - px(16), px(4))
            paint.bar(painter, track, (shown.value or 0) / shown.most, colour)


class Training(Struct, frozen=True):
    level: int = 0
    figure: str = ""  # the modifier that results
    marked: bool = False
    spoken: str = ""
    tip: str = ""


class PipRow(QWidget):
    """A click on a pip trains up to it, or takes the last one back. So do ← and →, or the digits."""

    HOW = "Click a pip, or press ← → or 0 to 5."

    def __init__(self, name: str, choose: Callable[[int], object], *, figures: int = 22, titled: bool = True) -> None:
        super().__init__()
        px = theme.now.px
        self.name, self.choose, self.titled = name, choose, titled
        self.training = Training()
        self.neighbours: Sequence[PipRow] = (self,)
        self._figures, self._step = px(figures), px(11 if titled else 14)
        self.setProperty("term", name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(PIPS * self._step + self._figures + px(70 if titled else 0), px(18))

    def show_training(self, training: Training) -> None:
        if training != self.training:
            self.training = training
            self.setAccessibleName(f"{self.name}, {training.spoken}")
            self.setToolTip(tip(training.tip, self.HOW))
            self.update()

    def pip(self, level: int) -> QPoint:
        spare = self.width() - PIPS * self._step - self._figures
        left = spare - 3 if self.titled else spare // 2
        return QPoint(left + self._step * level - self._step // 2, self.height() // 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        level = round((event.position().x() - self.pip(0).x()) / self._step)
        if event.button() == Qt.MouseButton.LeftButton and 1 <= level <= PIPS:
            self.choose(level - (level == self.training.level))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would take back the first."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typed, level = Qt.Key(event.key()), event.text(), self.training.level
        if move := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key):
            self.neighbours[(self.neighbours.index(self) + move) % len(self.neighbours)].setFocus()
        elif step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key) or {"-": -1, "+": 1, "=": 1}.get(typed):
            if level + step >= 0:
                self.choose(level + step)
        elif typed.isdecimal():
            if int(typed) != level:
                self.choose(int(typed))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, training, rect = theme.now, theme.now.px, self.training, self.rect()
        ink = colours.text if training.level else colours.dim
        with paint.smooth(self) as painter:
            if self.hasFocus() or self.underMouse():
                paint.box(painter, rect, colours.hover, colours.gold if self.hasFocus() else None, 4)
            if self.titled:
                words = QRect(px(9), 0, self.pip(1).x() - px(15), rect.height())
                fits = colours.font(12).width(self.name) < words.width()
                paint.text(painter, words, self.name, colours.font(12 if fits else 11), ink)
            if training.marked:
                paint.pip(painter, px(4), rect.height() / 2, px(2), colours.gold, filled=True, diamond=True)
            if training.level > PIPS:
                pips = QRect(self.pip(1).x() - px(5), 0, PIPS * self._step, rect.height())
                paint.text(painter, pips, f"rank {training.level}", colours.font(12), colours.gold, paint.CENTRE)
            for level in range(1, PIPS + 1) if training.level <= PIPS else ():
                filled = level <= training.level
                colour = colours.gold if filled else theme.mix(colours.line, colours.dim, 0.45)
                paint.pip(painter, self.pip(level).x(), rect.height() / 2, px(4), colour, filled=filled)
            font = colours.font(12, "bold" if training.level else "plain")
            paint.text(painter, rect.adjusted(0, 0, -px(4), 0), training.figure, font, ink, paint.RIGHT)
