"""The box that names the dice of a roll table."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence

from gm_companion.model.names import brief
from gm_companion.ui.panels.tables.saver import TableSaver
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line

_OWN_DICE = "What this table is rolled with. Type any dice, such as d20, 2d6 or d66."
_FIXED_DICE = "The rules roll these dice on this table."
_PADDING = 22  # pixels


class DiceLine(Line):
    """Enter or leaving it saves the dice, and Esc puts the table's own back."""

    def __init__(self, saver: TableSaver) -> None:
        super().__init__("The table's dice")
        self.saver = saver
        self.returnPressed.connect(self.save)
        self.installEventFilter(self)

    def show_dice(self) -> None:
        table = self.saver.table
        self.setText(table.dice)
        self.setReadOnly(bool(table.role))
        self.setToolTip(tip(_FIXED_DICE if table.role else _OWN_DICE))
        restyle(self, refused=False)
        self.fit_width()

    def fit_width(self) -> None:
        font = theme.now.font()
        self.setFixedWidth(max(font.width("d100"), font.width(brief(self.saver.table.dice, 12))) + _PADDING)

    def save(self) -> bool:
        """False if what is typed was refused."""
        typed = self.typed()
        if not self.saver.table.id or typed == self.saver.table.dice:
            return True
        saved = self.saver.save_dice(typed)
        if saved or not self.hasFocus():  # once left, the box must not name dice that Roll would not use
            self.show_dice()
        else:
            restyle(self, refused=True)
        return saved

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.save()
        elif isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self.show_dice()
            self.saver.show_error("")
        return False
