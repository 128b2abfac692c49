"""The bar across the top: the round, who acts, and the buttons that move the fight on."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolBar, QWidget

from gm_companion.model.log import explain
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY
from gm_companion.model.views import Card
from gm_companion.ui import theme
from gm_companion.ui.game_parts import Turn
from gm_companion.ui.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.controls import action_button, button
from gm_companion.ui.widgets.text import literal, tip


class Status(Struct, frozen=True):
    encounter: str
    round: str
    turn: Turn
    acting: Card | None = None
    aside: str = ""


class StatusView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.status = Status("", "", Turn("", "", ""))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, theme.now.px(42))

    def show_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            limit = f"{status.turn.spent} spent of a limit of {explain(status.turn.limit)}" if status.turn.limit else ""
            self.setToolTip(tip(limit))
            self.setAccessibleName(f"{status.round}. {status.turn.headline}. {limit} {status.aside}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, status, px, height = theme.now, self.status, theme.now.px, self.height()
        turn, left, roomy = status.turn, 0, self.width() > px(600)
        with paint.smooth(self) as painter:
            left += self._seal(painter) if roomy else 0
            width = px(250 if roomy else 200) - left
            paint.text(painter, QRect(left, 0, width, px(17)), status.encounter, colours.font(12), colours.dim)
            clock = " · ".join(filter(None, (status.round, turn.clock)))
            paint.text(
                painter, QRect(left, px(15), width, height - px(15)), clock, colours.font(18, "serif"), colours.text
            )
            left = px(256 if roomy else 206)
            if status.acting:
                paint.token(
                    painter,
                    QRect(left, (height - px(38)) // 2, px(38), px(38)),
                    status.acting,
                    self.session.portrait,
                    "acting",
                )
                left += px(46)
            font, limit = colours.font(19, "serif"), sum(value for _, value in turn.limit)
            budget = px(15) * min(12, max(limit, turn.spent)) + px(60) if turn.limit else 0
            width = min(font.width(turn.headline) + 2, self.width() - left - budget)
            paint.text(painter, QRect(left, 0, width, height), turn.headline, font, colours.gold)
            left += width + px(14)
            if turn.limit:
                left = self._budget(painter, left, turn.spent, limit)
            paint.text(painter, QRect(left, 0, self.width() - left, height), status.aside, colours.font(), colours.dim)

    def _seal(self, painter: QPainter) -> int:
        """The game's kanji as a red seal, where a font has it."""
        ornament, px = self.session.parts.ornament, theme.now.px
        font = QFont(theme.now.font(21, "bold").font)
        if not ornament or not QFontMetrics(font).inFontUcs4(ord(ornament)):
            return 0
        seal = QRect(0, (self.height() - px(34)) // 2, px(34), px(34))
        paint.box(painter, seal, theme.now.enemy_fill, radius=5)
        paint.text(painter, seal, ornament, theme.now.font(21, "bold"), theme.now.on_fill, paint.CENTRE)
        return px(44)

    def _budget(self, painter: QPainter, left: int, spent: int, limit: int) -> int:
        colours, px = theme.now, theme.now.px
        for index in range(min(12, max(limit, spent))):
            colour = colours.enemy if index >= limit else colours.gold
            paint.pip(painter, left + px(6), self.height() / 2, px(5), colour, filled=index < spent)
            left += px(15)
        words = f"{spent}/{limit}"
        paint.text(
            painter, QRect(left + px(3), 0, px(60), self.height()), words, colours.font(13, "bold"), colours.text
        )
        return left + colours.font(13, "bold").width(words) + px(20)


class TurnBar(QToolBar):
    def __init__(self, session: Session) -> None:
        super().__init__("Turn bar", movable=False)
        self.setObjectName("turn-bar")
        self.session = session
        self.view = StatusView(session)
        self.advance = button("", session.actions["next"].trigger, primary=True)
        self.advance.setToolTip(session.actions["next"].toolTip())
        self.extras = {id: action_button(session.actions[id]) for id in (*session.parts.turn_actions, "finish")}
        self.undo = action_button(session.actions["undo"])
        body = QWidget()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for widget in (self.view, *self.extras.values(), self.advance, self.undo):
            row.addWidget(widget)
        self.addWidget(body)

    def refresh(self) -> None:
        session, px = self.session, theme.now.px
        scene = session.scene
        encounter = scene.encounter
        if encounter.id == PARTY:
            status = Status(
                scene.campaign.name, "Between encounters", Turn("", "The party", ""), None, "Open an encounter to fight"
            )
        elif encounter.phase == "setup":
            aside = "" if scene.units else "Add units, or drag them from the Library"
            status = Status(
                encounter.name,
                "Fought" if encounter.fought else "Setting up",
                Turn("", "Ready" if scene.units else "", "Start the fight"),
                None,
                aside,
            )
        else:
            cards = session.cards()
            upcoming = cards.get(session.upcoming())
            aside = f"next: {upcoming.name}" if upcoming else ""
            status = Status(
                encounter.name,
                f"Round {encounter.round}",
                session.parts.turn(scene),
                cards.get(encounter.active),
                aside,
            )
        self.view.show_status(status)
        self.advance.setFixedSize(px(140), px(32))
        self.advance.setText(status.turn.advance)
        self.advance.setVisible(bool(status.turn.advance))
        for id, extra in self.extras.items():
            extra.setVisible(id in status.turn.actions or (id == "finish" and encounter.phase != "setup"))
        self._name_history()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_history()

    def _name_history(self) -> None:
        table, px = self.session.table, theme.now.px
        width = min(px(196), self.window().width() // 7)
        for id, title in (("undo", table.undo_title()), ("redo", table.redo_title())):
            action, text = self.session.actions[id], f"{id.title()} {brief(title or '')}".strip()
            if id == "undo":
                short = theme.now.font().metrics.elidedText(f"↶ {text}", Qt.TextElideMode.ElideRight, width - px(26))
                action.setIconText(literal(short))
            action.setText(literal(text))
            action.setEnabled(title is not None)
        self.undo.setFixedWidth(width)
