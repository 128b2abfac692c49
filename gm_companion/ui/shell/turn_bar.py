"""The bar across the top: the round, who acts, and the buttons that move the fight on."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from gm_companion.model.aftermath.ending import OBJECTIVE_MET, beaten_sides, headline_of, may_yet_fight
from gm_companion.model.commands.awaited import why_play_waits
from gm_companion.model.log import explain
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY
from gm_companion.model.saved import Side
from gm_companion.model.terms import total
from gm_companion.model.views import Card
from gm_companion.ui.core.game_ui import Turn
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import action_button, play_button, restyle, row
from gm_companion.ui.widgets.keyboard import as_shown
from gm_companion.ui.widgets.text import literal, tip

_CLOCK_WIDTH = 250
_MOST_PIPS = 12
_ROOMY = 1200
"""In a window narrower than this, at the usual text size, the seal goes and Undo does not name its step."""
_DECIDED: dict[tuple[Side, ...], str] = {
    ("enemy",): "No enemy stands",
    ("ally",): "No ally stands",
    ("ally", "enemy"): "Nobody stands",
}


class Status(Struct, frozen=True, kw_only=True):
    encounter: str = ""
    round: str = ""
    turn: Turn = Turn(clock="", headline="", advance="")
    acting: Card | None = None
    aside: str = ""  # after the headline, such as who is next
    is_decided: bool = False  # a side has nobody left standing


def _status_of(session: Session) -> Status:
    status = _status_of_play(session)
    return replace(status, aside=why_play_waits(session.scene) or status.aside)


def _status_of_play(session: Session) -> Status:
    scene = session.scene
    encounter = scene.encounter
    if encounter.id == PARTY:
        return Status(
            encounter=scene.campaign.name,
            round="Between encounters",
            turn=Turn(clock="", headline="The party", advance=""),
            aside="Open an encounter to fight",
        )
    if encounter.result:
        turn = Turn(clock="", headline=headline_of(encounter.result), advance="Start the fight")
        return Status(encounter=encounter.name, round="Fought", turn=turn)
    if encounter.phase == "setup":
        return Status(
            encounter=encounter.name,
            round="Fought" if encounter.fought else "Setting up",
            turn=Turn(clock="", headline="Ready" if scene.units else "", advance="Start the fight"),
            aside="" if scene.units else "Add units, or drag them from the Library",
        )
    cards = session.cards()
    upcoming = cards.get(session.upcoming())
    status = Status(
        encounter=encounter.name,
        round=f"Round {encounter.round}",
        turn=session.ui.turn(session),
        acting=cards.get(encounter.active),
        aside=f"next: {upcoming.name}" if upcoming else "",
    )
    if encounter.objective and encounter.objective.is_met:
        return replace(status, aside=OBJECTIVE_MET, is_decided=True)
    decided = _DECIDED.get(tuple(side for side in beaten_sides(scene) if not may_yet_fight(scene, side)))
    return replace(status, aside=decided, is_decided=True) if decided else status


class ClockView(QWidget):
    """The encounter's name and the round."""

    def __init__(self, ornament: str) -> None:
        super().__init__()
        self.ornament = ornament
        self.encounter = self.clock = ""

    def show_status(self, status: Status) -> None:
        shown = status.encounter, " · ".join(filter(None, (status.round, status.turn.clock)))
        if shown != (self.encounter, self.clock):
            self.encounter, self.clock = shown
            self.setAccessibleName(f"{self.encounter}. {self.clock}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        with paint.smooth(self) as painter:
            roomy = self.width() >= px(_CLOCK_WIDTH)
            left = self._seal(painter) if roomy else 0
            width = self.width() - left
            paint.text(painter, QRect(left, 0, width, px(17)), self.encounter, colours.font(12), colours.dim)
            line = QRect(left, px(15), width, self.height() - px(15))
            paint.text(painter, line, self.clock, colours.font(18 if roomy else 15, "serif"), colours.text)

    def _seal(self, painter: QPainter) -> int:
        """The game's kanji as a red seal, where a font has it. Returns the width that it takes."""
        px, font = theme.now.px, theme.now.font(21, "bold")
        if not self.ornament or not font.metrics.inFontUcs4(ord(self.ornament)):
            return 0
        seal = QRect(0, (self.height() - px(34)) // 2, px(34), px(34))
        paint.box(painter, seal, theme.now.enemy_fill, radius=5)
        paint.text(painter, seal, self.ornament, font, theme.now.on_fill, align=paint.CENTRE)
        return px(44)


class StatusView(QWidget):
    """Who acts, what they have spent, and who is next."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.status = Status()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            turn = status.turn
            limit = f"{turn.spent} spent of a limit of {explain(turn.limit)}" if turn.limit else ""
            self.setToolTip(tip(limit))
            self.setAccessibleName(f"{turn.headline}. {limit} {status.aside}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        status = self.status
        turn = status.turn
        height = self.height()
        left = px(10)
        limit = total(turn.limit)
        budget = px(15) * min(_MOST_PIPS, max(limit, turn.spent)) + px(48) if turn.limit else 0
        with paint.smooth(self) as painter:
            if status.acting:
                disc = QRect(left, (height - px(38)) // 2, px(38), px(38))
                paint.token(painter, disc, status.acting, self.session.portrait, "acting")
                left += px(46)
            font = colours.font(19, "serif")
            room = self.width() - left
            width = font.width(turn.headline) + px(14)
            headline = QRect(left, 0, width, height)
            rest = QRect(left + width, 0, room - width, height)
            if width + budget + colours.font().width(status.aside) > room:  # on two lines, then
                font = colours.font(16, "serif")
                headline = QRect(left, 0, room, px(24))
                rest = QRect(left, px(23), room, height - px(23))
            paint.text(painter, headline, turn.headline, font, colours.gold)
            if turn.limit:
                self._paint_budget(painter, rest, turn.spent, limit)
            paint.text(painter, rest.adjusted(budget, 0, 0, 0), status.aside, colours.font(), colours.dim)

    def _paint_budget(self, painter: QPainter, line: QRect, spent: int, limit: int) -> None:
        colours, px = theme.now, theme.now.px
        left = line.x()
        for index in range(min(_MOST_PIPS, max(limit, spent))):
            colour = colours.enemy if index >= limit else colours.gold
            paint.pip(painter, left + px(6), line.y() + line.height() / 2, px(5), colour, filled=index < spent)
            left += px(15)
        figures = QRect(left + px(3), line.y(), px(48), line.height())
        paint.text(painter, figures, f"{spent}/{limit}", colours.font(13, "bold"), colours.text)


class TurnBar(QToolBar):
    """Finish stands by the round, far from the button that is pressed all evening.

    Once a side is beaten, Finish is the gold one. The other stays where it is and does what it did, so that a press
    which was already on its way does not end the fight.
    """

    def __init__(self, session: Session) -> None:
        super().__init__("Turn bar", movable=False)
        self.setObjectName("turn-bar")
        self.session = session
        self.clock = ClockView(session.ui.ornament)
        self.view = StatusView(session)
        self.finish = action_button(session.actions["finish"])
        self.finish_now = play_button("Finish", session.actions["finish"].trigger, primary=True)
        self.aftermath = play_button("Aftermath", session.actions["show-aftermath"].trigger)
        self.advance = play_button("", session.actions["next"].trigger, primary=True)
        self.extras = {id: action_button(session.actions[id]) for id in session.ui.turn_actions}
        self.undo = action_button(session.actions["undo"])
        body = QWidget()
        ending = (self.finish, self.finish_now, self.aftermath)
        row(self.clock, *ending, self.view, *self.extras.values(), self.advance, self.undo, on=body, spacing=4)
        self.addWidget(body)

    def refresh(self) -> None:
        session = self.session
        px = theme.now.px
        status = _status_of(session)
        self.clock.show_status(status)
        self.view.show_status(status)
        self.finish.setVisible(session.scene.encounter.phase != "setup" and not status.is_decided)
        self.finish_now.setVisible(status.is_decided)
        self.finish_now.setToolTip(session.actions["finish"].toolTip())
        self.aftermath.setVisible(session.scene.encounter.result is not None)
        self.aftermath.setToolTip(session.actions["show-aftermath"].toolTip())
        restyle(self.advance, primary=not (status.is_decided or session.scene.encounter.result))
        self.advance.setFixedSize(px(144), px(32))
        self.advance.setToolTip(session.actions["next"].toolTip())
        self.advance.setText(status.turn.advance)
        self.advance.setVisible(bool(status.turn.advance))
        for id, extra in self.extras.items():
            extra.setVisible(id in status.turn.actions)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        px = theme.now.px
        roomy = self.width() >= px(_ROOMY)
        self.clock.setFixedSize(px(_CLOCK_WIDTH if roomy else 176), px(42))
        self.undo.setFixedWidth(px(196 if roomy else 76))
        self._name_undo_and_redo()

    def _name_undo_and_redo(self) -> None:
        campaign = self.session.campaign
        undo = self.session.actions["undo"]
        _name_step(self.session.actions["redo"], "Redo", campaign.redo_title())
        text = _name_step(undo, "Undo", campaign.undo_title())
        fits = theme.now.font().width(f"↶ {text}") < self.undo.width() - theme.now.px(20)
        undo.setIconText(literal(f"↶ {text}") if fits else "↶ Undo")
        undo.setToolTip(tip(f"{text}  {as_shown(undo.shortcut())}"))


def _name_step(action: QAction, verb: str, step: str | None) -> str:
    """Names the step that the action would take, and returns its new text. With no such step, it is greyed out."""
    text = f"{verb} {brief(step or '')}".strip()
    action.setText(literal(text))
    action.setEnabled(step is not None)
    return text
