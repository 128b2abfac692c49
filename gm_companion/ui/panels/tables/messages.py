"""What is said under a roll table: a refusal, the row that was rolled, and any gaps or overlaps."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gm_companion.model.names import brief, listing
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.dice import results_of
from gm_companion.model.tables.rows import table_flaws
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, restyle
from gm_companion.ui.widgets.text import label, tip

_LONGEST = 300  # characters
_FLAWS_IN_LABEL = 3
_FLAWS_IN_TIP = 20


class Messages(QScrollArea):
    """Its height is fixed at two lines, so that no row of the table moves when there is something to say."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.error = label(role="error", wrap=True)
        self.result = label(wrap=True)
        self.flaws = label(wrap=True)
        body = QWidget()
        column(self.error, self.result, self.flaws, None, on=body, spacing=0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(body)
        self.show_error("")

    def size_to_text(self) -> None:
        self.setFixedHeight(2 * theme.now.font().metrics.lineSpacing() + 2)

    def show_error(self, reason: str) -> None:
        self.error.setText(brief(reason, _LONGEST))
        self.error.setVisible(bool(reason))
        self.verticalScrollBar().setValue(0)

    def show_result(self, total: int, row: Row) -> None:
        words = " · ".join(filter(None, (str(total), row.title, row.text)))
        self.result.setText(brief(words, _LONGEST))
        self.result.show()

    def clear_result(self) -> None:
        self.result.clear()
        self.result.hide()

    def show_flaws(self, table: RollTable) -> None:
        flaws = [str(flaw) for flaw in table_flaws(table)]
        if flaws:
            self.flaws.setText(f"⚠ {listing(flaws, _FLAWS_IN_LABEL)}")
            self.flaws.setToolTip(tip(*flaws[:_FLAWS_IN_TIP], "Where rows overlap, the upper one is rolled."))
            restyle(self.flaws, role="error")
        else:
            self.flaws.setText(f"Covers {results_of(table.dice).span}")
            self.flaws.setToolTip("")
            restyle(self.flaws, role="dim")
