"""Raising the party's level: who goes up, what each gains, and what each has left to choose."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from gm_companion.model.aftermath.rules import Promotion
from gm_companion.model.names import brief, listing
from gm_companion.model.records import PARTY, Unit
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.aftermath.rows import Row, Rows
from gm_companion.ui.widgets.controls import button, column, row, tool_button
from gm_companion.ui.widgets.text import label, literal, tip

_LONGEST_NAME = 16
Standing = tuple[Promotion, bool]
"""With whether it has been raised since the fight."""


class PromotionRow(Row[Standing]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.box = QCheckBox()
        self.gains = label(role="dim", wrap=True)
        self.to_choose = label(wrap=True)
        self.sheet = tool_button("Sheet", self._open_sheet)
        self._ticked_for: tuple[object, ...] = ()
        column(row(self.box, None, self.sheet), self.gains, self.to_choose, on=self, spacing=0)

    def show_value(self, value: Standing) -> None:
        promotion, is_raised = value
        self.promotion = promotion
        word, level = self.session.game.aftermath.level_word, promotion.level
        name = brief(promotion.name, _LONGEST_NAME)
        if is_raised:
            self.box.setText(literal(f"{name} is now {word} {level}"))
        else:
            self.box.setText(literal(f"{name}, {word} {level}"))
        self.box.setToolTip(tip(promotion.name))
        self.box.setEnabled(not promotion.obstacle)
        situation = (promotion.character, level, is_raised, promotion.obstacle)
        if situation != self._ticked_for:  # the GM's own tick stays until then
            self._ticked_for = situation
            self.box.setChecked(not (is_raised or promotion.obstacle))
        gains = f"{word} {level + 1} brings {', '.join(promotion.gains) or 'nothing new'}."
        self.gains.setText(promotion.obstacle or gains)
        self.to_choose.setText(f"To choose: {', '.join(promotion.to_choose)}.")
        self.to_choose.setVisible(bool(promotion.to_choose))
        self.sheet.setAccessibleName(f"Sheet of {promotion.name}")

    def _open_sheet(self) -> None:
        session = self.session
        units = (*session.scene.units.values(), *session.campaign.state.of(Unit, PARTY).values())
        unit = next(unit for unit in units if unit.character == self.promotion.character)
        session.select(unit.id, at=unit.home)
        session.host.focus_panel("sheet")


class Promotions(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        word = session.game.aftermath.level_word
        self.go = button(f"Raise {word}", self._raise)  # which the panel places
        self.go.setToolTip(tip(f"By one, for those who are ticked under {word}"))
        self.list: Rows[Standing] = Rows(word, partial(PromotionRow, session))
        column(self.list, on=self)

    def show_promotions(self, promotions: Sequence[Promotion], raised: Collection[int]) -> None:
        self.list.show_values([(each, each.character in raised) for each in promotions])
        self.setVisible(bool(promotions))
        self.go.setVisible(bool(promotions))

    def _raise(self) -> None:
        rows = [each for each in self.list.rows if isinstance(each, PromotionRow) and not each.isHidden()]
        aftermath = self.session.game.aftermath
        ticked = [each.promotion for each in rows if each.box.isChecked()]
        if not ticked:
            self.session.say(f"Tick those who are to go up, under {aftermath.level_word}.")
        elif self.session.run(aftermath.promote(tuple(each.character for each in ticked))):
            risen = listing([f"{brief(each.name, _LONGEST_NAME)} to {each.level + 1}" for each in ticked])
            self.session.say(f"{aftermath.level_word} raised: {risen}.")
