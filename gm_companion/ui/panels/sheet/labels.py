"""The sheet's headings and fine print."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QLabel

from gm_companion.model.names import brief
from gm_companion.model.records import Gear
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.text import label, tip


def heading(text: str) -> QLabel:
    made = label(text, "heading")
    made.setProperty("term", text)
    return made


def small(text: str = "", pixels: int = 11, role: str = "dim", *, wrap: bool = False) -> QLabel:
    """Fine print, which never widens the page."""
    made = label(text, role, wrap=wrap)
    made.setFont(theme.now.font(pixels).font)
    made.setMinimumWidth(1)
    return made


def summarise(words: QLabel, gear: Sequence[Gear], training: Iterable[str], otherwise: str) -> None:
    """What the other pages hold, in a line or two."""
    lists = (", ".join(item.name for item in gear), ", ".join(training))
    whole = "  ·  ".join(filter(None, lists))
    say(words, brief(whole, 160) or otherwise, whole)


def say(words: QLabel, text: str, *explanation: str) -> None:
    """The explanation is its tooltip."""
    words.setText(text)
    words.setToolTip(tip(*explanation))
