"""What an amendment would make different: how the fight would stand, what could not happen, and the log."""

from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gm_companion.amending import comparison
from gm_companion.amending.comparison import StepDifference
from gm_companion.amending.retelling import Retelling
from gm_companion.campaign import OpenCampaign
from gm_companion.model.abilities.words.grammar import capitalised
from gm_companion.model.log import tell
from gm_companion.model.names import brief
from gm_companion.storage import story
from gm_companion.storage.rows import Step
from gm_companion.ui.widgets import theme

_MOST_LINES = 150  # in each of its three lists, which are laid out again at every change
_LONGEST_LINE = 500  # characters
_SIGNS = {"same": "", "gone": "− ", "new": "+ "}


class AmendPreview(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("What would come out differently")
        self.setMinimumHeight(theme.now.px(230))
        self._cursor = QTextCursor(self.document())

    def show_as_it_is(self, campaign: OpenCampaign, step: Step | None, why: str, *, is_a_fault: bool) -> None:
        """With no amendment to show, it says why, and what the step logged."""
        self.clear()
        self._line(why, theme.now.enemy if is_a_fault else theme.now.text, weight="bold" if is_a_fault else "plain")
        with campaign.file.reading():
            entries = story.entries_of(campaign.file, step) if step else []
        if entries:
            self._heading("As it stands in the log")
        for entry in entries[:_MOST_LINES]:
            self._line(str(tell(entry, campaign.game.phrases)), theme.now.dim, indent=1)
        self._more(len(entries))
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def show_retelling(self, campaign: OpenCampaign, retelling: Retelling) -> None:
        colours = theme.now
        ending = comparison.in_the_end(campaign, retelling)
        steps = comparison.in_the_log(campaign, retelling)
        self.clear()
        if not (ending or steps):
            self._line("Nothing would come out differently.", colours.text)
            return
        self._cursor.beginEditBlock()
        if retelling.dropped:
            self._heading("Could no longer happen")
            for verdict in retelling.dropped[:_MOST_LINES]:
                self._line(f"✕ {capitalised(verdict.step.title)}. {verdict.impossible}", colours.enemy, indent=1)
            self._more(len(retelling.dropped))
        self._heading("How the fight would stand")
        for text in [str(each) for each in ending[:_MOST_LINES]] or ["Just as it does now."]:
            self._line(text, colours.text, indent=1)
        self._more(len(ending))
        self._heading("In the log")
        for step in steps[:_MOST_LINES]:
            self._step(step)
        self._more(len(steps))
        self._cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _step(self, step: StepDifference) -> None:
        colours, verdict = theme.now, step.verdict
        title = capitalised(verdict.now.title if verdict.now else verdict.step.title)
        self._line(f"{verdict.step.id}. {title}", colours.text, indent=1, weight="bold", gap=5, struck=not verdict.now)
        for mark, text in step.lines[:_MOST_LINES]:
            colour = {"same": colours.dim, "gone": colours.enemy, "new": colours.good}[mark]
            self._line(_SIGNS[mark] + text, colour, indent=2)
        self._more(len(step.lines))
        for note in verdict.notes:
            self._line(note, colours.gold, indent=2)

    def _heading(self, text: str) -> None:
        self._line(text, theme.now.gold, weight="serif", gap=10)

    def _more(self, count: int) -> None:
        if count > _MOST_LINES:
            self._line(f"And {count - _MOST_LINES:,} more.", theme.now.dim, indent=1)

    def _line(
        self,
        text: str,
        colour: QColor,
        *,
        indent: int = 0,
        weight: theme.Weight = "plain",
        gap: int = 1,
        struck: bool = False,
    ) -> None:
        block = QTextBlockFormat()
        block.setLeftMargin(theme.now.px(10 * indent))
        block.setTopMargin(theme.now.px(gap))
        style = QTextCharFormat()
        style.setFont(theme.now.font(14 if weight == "serif" else 13, weight).font)
        style.setForeground(colour)
        style.setFontStrikeOut(struck)
        if self._cursor.position():
            self._cursor.insertBlock()
        self._cursor.setBlockFormat(block)
        self._cursor.insertText(brief(text, _LONGEST_LINE).replace("\n", "\N{LINE SEPARATOR}"), style)
