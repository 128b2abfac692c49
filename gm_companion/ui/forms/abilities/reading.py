"""Where an editor reads back what has been entered."""

from PySide6.QtWidgets import QWidget

from gm_companion.model.names import brief
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import label, tip

_LONGEST = 420  # characters. The rest is in its tooltip, so that the form keeps its room


class Reading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        box = QWidget()
        box.setObjectName("prompt")
        self.words = label(wrap=True)
        column(self.words, on=box, margin=7)
        column(box, on=self)

    def say(self, text: str) -> None:
        self.words.setText(brief(text, _LONGEST))
        self.words.setToolTip(tip(text) if len(text) > _LONGEST else "")
        if self.parentWidget():
            self.setVisible(bool(text))
