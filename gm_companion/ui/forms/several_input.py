"""The input for any number of names, such as a zone's hazards: a button with a menu of ticks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
)

from gm_companion.model.fields import Field
from gm_companion.model.names import listing
from gm_companion.model.scene import Scene
from gm_companion.ui.forms.input import Input
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import is_enter
from gm_companion.ui.widgets.text import literal, tip

_MOST_NAMED = 8  # on the button


class _Checklist(QMenu):
    """A menu that stays open while entries are ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        entry = self.actionAt(event.position().toPoint())
        if entry and entry.isCheckable():
            entry.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entry = self.activeAction()
        if entry and entry.isCheckable() and (event.key() == Qt.Key.Key_Space or is_enter(event)):
            entry.trigger()
        else:
            super().keyPressEvent(event)


class SeveralInput(Input):
    def __init__(self, field: Field) -> None:
        self.button = QPushButton(autoDefault=False)
        super().__init__(field, self.button)
        self._text = ""
        self._scene: Scene | None = None
        self.menu = _Checklist(self)
        self.menu.aboutToShow.connect(self._fill)
        self.button.setMenu(self.menu)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def _chosen(self) -> list[str]:
        scene, form = self._scene, self.field.form
        assert scene
        return [form.show((value,), scene) for value in form.read(self._text, self.field.name, scene)]

    def _display(self, text: str, scene: Scene) -> None:
        self._text = text
        self._scene = scene
        self.button.setToolTip(tip(text))
        self._fit_words()
        if self.menu.isVisible():
            self._tick()

    def _fit_words(self) -> None:
        self.button.setText(literal(self._words_that_fit()))

    def _words_that_fit(self) -> str:
        """As many whole names as fit, and a count of the rest."""
        if not self._text:
            return "None"
        names = self._text.split(", ")
        room = self.button.width() - theme.now.px(36)
        for most in range(min(len(names), _MOST_NAMED), 0, -1):
            words = listing(names, most)
            if self.button.fontMetrics().horizontalAdvance(words) <= room:
                return words
        return f"{len(names)} chosen"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fill(self) -> None:
        assert self._scene
        self.menu.clear()
        self.menu.addAction("Done")
        self.menu.addSeparator()
        for name in self.field.form.choices(self._scene):
            entry = self.menu.addAction(literal(name), partial(self._toggle, name))
            entry.setCheckable(True)
            entry.setData(name)
        self._tick()

    def _tick(self) -> None:
        chosen = self._chosen()
        for entry in self.menu.actions():
            entry.setChecked(entry.data() in chosen)

    def _toggle(self, name: str) -> None:
        assert self._scene
        chosen = self._chosen()
        if name in chosen:
            chosen = [other for other in chosen if other != name]
        else:
            chosen.append(name)
        self._display(", ".join(chosen), self._scene)
        self.finish()
