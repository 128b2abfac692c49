"""Any dice at all: an expression, its exact odds, its result, and favourites."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPaintEvent, QPolygon
from PySide6.QtWidgets import QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.free_dice import RollDice
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.dice.notation import MAX_REPEATS, NotationError, parse
from gm_companion.model.log import Throw
from gm_companion.model.names import brief
from gm_companion.model.records import Favourite
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.secret_switch import secret_switch
from gm_companion.ui.panels.free_dice.favourites import Favourites
from gm_companion.ui.panels.free_dice.odds import OddsView
from gm_companion.ui.panels.free_dice.result import FreeRollView
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import button, column, restyle, row, scrolling, tool_button
from gm_companion.ui.widgets.text import Line, label, tip

_LOOK_BACK = 40 + MAX_REPEATS
_MOST_TOTALS = 12
_MARKS = {"good": "\N{NO-BREAK SPACE}✓", "bad": "\N{NO-BREAK SPACE}✗"}
_EMPTY = "Type a roll to see its odds:\nd20+5, 4d6kh3, d%, or\n3d6+2>=12 climb the wall"
_NOTATION = (
    "Dice: 3d6, d20, d%, d66",
    "Keep or drop the highest or lowest: 4d6kh3, 2d20kl, 4d6dl, 4d6 drop lowest, d20+5 adv",
    "Arithmetic: + - * / and parentheses. A half rounds up",
    "Then a comparison, if you like: >= <= > < = !=",
    "A label may follow any term: 1d8 cut + 2d6 fire. Nothing in [brackets] is calculated",
    "Several rolls at once: x3 2d6",
)


class ExpressionLine(Line):
    """It can put its cursor at a fault, with a mark underneath."""

    def __init__(self) -> None:
        super().__init__("Dice to roll", "3d6+2>=12 climb the wall")
        self.fault: int | None = None
        self.setToolTip(tip(*_NOTATION))

    def point_at(self, position: int | None) -> None:
        # Qt counts UTF-16 units.
        self.fault = None if position is None else len(self.text()[:position].encode("utf-16-le", "replace")) // 2
        if self.fault is not None:
            self.setCursorPosition(self.fault)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault == self.cursorPosition():
            foot, size = QPoint(self.cursorRect().center().x() + 1, self.height()), theme.now.px(6)
            with paint.smooth(self) as painter:
                painter.setPen(paint.NO_PEN)
                painter.setBrush(theme.now.enemy)
                painter.drawPolygon(QPolygon([foot - QPoint(size, 0), foot - QPoint(0, size), foot + QPoint(size, 0)]))


class FreeDicePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.expression = ExpressionLine()
        go = button("Roll", self.roll, primary=True)
        self.faces = Line("Real dice", "Real dice: 4 5")
        self.faces.setToolTip(tip("The faces of real dice, from left to right. Left empty, the app rolls."))
        self.secret = secret_switch(session)
        save = tool_button("☆ Save", self.save, "Save this roll as a favourite")
        self.error = label(role="error", wrap=True)
        self.result = FreeRollView()
        self.totals = label(role="heading", wrap=True)
        self.totals.hide()
        self.odds = OddsView()
        self.favourites = Favourites(session, self._roll_favourite)
        self._used = ""  # what was last rolled or saved, which a favourite may replace in the field

        body = QWidget()
        entry = (row(self.expression, go, spacing=4), row(self.faces, self.secret, save, spacing=3), self.error)
        layout = column(*entry, self.result, self.totals, self.odds, self.favourites, on=body, margin=8, spacing=5)
        layout.setStretchFactor(self.odds, 1)
        column(scrolling(body), on=self)
        self.setFocusProxy(self.expression)
        self.expression.textChanged.connect(self._typed)
        self.faces.textEdited.connect(lambda: self._refuse(None))
        for field in (self.expression, self.faces):
            field.returnPressed.connect(self.roll)
        self._typed()

    def refresh(self, update: Update | None) -> None:
        if touches(update, "favourite"):
            self.favourites.refresh()
        fresh = update is not None and update.kind == "do"
        entries = [
            each.entry for each in (update.logged if update and fresh else self.session.campaign.file.log(_LOOK_BACK))
        ]
        rolls = [entry for entry in entries if entry.event == "roll" and entry.throws and entry.throws[0].working]
        if rolls or not fresh:
            self.result.show_entry(rolls[-1] if rolls else None)
            # A free roll's amount is its place among the repeats.
            self._show_totals([entry.throws[0] for entry in rolls[-max(1, rolls[-1].amount) :]] if rolls else ())

    def _show_totals(self, throws: Sequence[Throw]) -> None:
        """Of a repeated roll, whose last alone is drawn."""
        heading = f"{len(throws)} rolls"
        if any(throw.tone in _MARKS for throw in throws):
            heading += f", {sum(throw.tone == 'good' for throw in throws)} successful"
        totals = [f"{throw.total:,}{_MARKS.get(throw.tone, '')}" for throw in throws[:_MOST_TOTALS]]
        if len(throws) > _MOST_TOTALS:
            totals.append("the rest are in the log")
        self.totals.setText(f"{heading}: {' · '.join(totals)}")
        self.totals.setVisible(len(throws) > 1)

    def _typed(self) -> None:
        """What is half typed is no error yet, so its fault is only mentioned where the odds would be."""
        self._refuse(None)
        text = self.expression.text()
        try:
            self.odds.ask(parse(text))
        except NotationError as error:
            self.odds.say(str(error) if text.strip() else _EMPTY)

    def _refuse(self, refusal: Refusal | None) -> None:
        field = None
        if refusal:
            field = self.faces if refusal.field == "dice" else self.expression
        self.error.setText(brief(str(refusal or ""), 200))
        self.error.setVisible(refusal is not None)
        for each in (self.expression, self.faces):
            restyle(each, refused=each is field)
        if field:
            field.setFocus()
        self.expression.point_at(refusal.position if isinstance(refusal, NotationError) else None)
        if isinstance(refusal, NotationError):
            self.odds.say(_EMPTY)

    def roll(self) -> None:
        self._roll(self.expression.typed())

    def _roll(self, text: str) -> None:
        try:
            faces = read_dice(typed) if (typed := self.faces.typed().strip()) else ()
            result = self.session.attempt(self.session.as_secret_as_set(RollDice(text, dice=faces)))
        except Refusal as refusal:
            result = refusal
        self._refuse(result if isinstance(result, Refusal) else None)
        if not isinstance(result, Refusal):
            self.faces.setText("")
            self._use(text)

    def _use(self, text: str) -> None:
        if text == self.expression.text():
            self._used = text
            self.expression.setText(text)  # which empties the field's own undo, so that Undo is the campaign's

    def _roll_favourite(self, favourite: Favourite) -> None:
        if self.expression.typed() in ("", self._used):
            self._used = favourite.expression
            self.expression.setText(favourite.expression)
        self._roll(favourite.expression)

    def save(self) -> None:
        text = self.expression.typed()
        try:
            expression = parse(text)
        except NotationError as error:
            self._refuse(error)
            return
        self._use(text)
        self.favourites.keep(Favourite(name=expression.label or expression.with_repeats, expression=text.strip()))
