"""Any dice at all: an expression, its exact odds, its result, and favourites."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.free_dice import RollDice
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.dice.notation import MAX_REPEATS, NotationError, parse
from gm_companion.model.log import Entry, Throw
from gm_companion.model.names import brief
from gm_companion.model.records import Favourite
from gm_companion.model.refusal import Refusal
from gm_companion.storage.campaign_file import Logged
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.secret_switch import secret_switch
from gm_companion.ui.panels.free_dice.expression_line import ExpressionLine
from gm_companion.ui.panels.free_dice.favourites import Favourites
from gm_companion.ui.panels.free_dice.odds import OddsView
from gm_companion.ui.panels.free_dice.result import FreeRollView
from gm_companion.ui.widgets.controls import button, column, restyle, row, scrolling, tool_button
from gm_companion.ui.widgets.text import label, tip
from gm_companion.ui.widgets.text_fields import Line

_LOOK_BACK = 40 + MAX_REPEATS  # entries of the log in which the last free roll is sought
_MOST_TOTALS = 12
_MARKS = {"good": "\N{NO-BREAK SPACE}✓", "bad": "\N{NO-BREAK SPACE}✗"}
_EMPTY = "Type a roll to see its odds:\nd20+5, 4d6kh3, d%, or\n3d6+2>=12 climb the wall"


def _free_rolls(logged: Iterable[Logged]) -> list[Entry]:
    entries = (each.entry for each in logged)
    return [entry for entry in entries if entry.event == "roll" and entry.throws and entry.throws[0].working]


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
        self._used = ""  # what was last rolled or saved, which a favourite may replace in the box

        body = QWidget()
        entry = (row(self.expression, go, spacing=4), row(self.faces, self.secret, save, spacing=3), self.error)
        layout = column(*entry, self.result, self.totals, self.odds, self.favourites, on=body, margin=8, spacing=5)
        layout.setStretchFactor(self.odds, 1)
        column(scrolling(body), on=self)
        self.setFocusProxy(self.expression)
        self.expression.textChanged.connect(self._typed)
        self.faces.textEdited.connect(lambda: self._refuse(None))
        for line in (self.expression, self.faces):
            line.returnPressed.connect(self.roll)
        self._typed()

    def refresh(self, update: Update | None) -> None:
        if touches(update, "favourite"):
            self.favourites.refresh()
        if update and update.kind == "do":
            if rolls := _free_rolls(update.logged):
                self._show_last_of(rolls)
        else:
            self._show_last_of(_free_rolls(self.session.campaign.file.log(_LOOK_BACK)))

    def _show_last_of(self, rolls: Sequence[Entry]) -> None:
        if not rolls:
            self.result.show_entry(None)
            self._show_totals(())
            return
        self.result.show_entry(rolls[-1])
        repeats = max(1, rolls[-1].amount)  # `x3 2d6` logs three entries, whose amounts are 1, 2 and 3
        self._show_totals([entry.throws[0] for entry in rolls[-repeats:]])

    def _show_totals(self, throws: Sequence[Throw]) -> None:
        """A repeated roll lists all its totals, since only the dice of the last are drawn."""
        heading = f"{len(throws)} rolls"
        if any(throw.tone in _MARKS for throw in throws):
            successes = [throw for throw in throws if throw.tone == "good"]
            heading += f", {len(successes)} successful"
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
        """Shows a refusal, or with None takes it away."""
        at_fault = None
        if refusal:
            at_fault = self.faces if refusal.field == "dice" else self.expression
        self.error.setText(brief(str(refusal or ""), 200))
        self.error.setVisible(refusal is not None)
        for each in (self.expression, self.faces):
            restyle(each, refused=each is at_fault)
        if at_fault:
            at_fault.setFocus()
        self.expression.point_at(refusal.position if isinstance(refusal, NotationError) else None)
        if isinstance(refusal, NotationError):
            self.odds.say(_EMPTY)

    def roll(self) -> None:
        self._roll(self.expression.typed())

    def _roll(self, text: str) -> None:
        typed_faces = self.faces.typed().strip()
        try:
            faces = read_dice(typed_faces) if typed_faces else ()
            result = self.session.attempt(self.session.as_secret_as_set(RollDice(text, dice=faces)))
        except Refusal as refusal:
            result = refusal
        if isinstance(result, Refusal):
            self._refuse(result)
            return
        self._refuse(None)
        self.faces.setText("")
        self._mark_as_used(text)

    def _mark_as_used(self, text: str) -> None:
        if text == self.expression.text():
            self._used = text
            self.expression.setText(text)  # this empties the box's own undo, so that Ctrl+Z takes back the roll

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
        self._mark_as_used(text)
        self.favourites.save(Favourite(name=expression.label or expression.with_repeats, expression=text.strip()))
