"""Stands between the GM and closing a campaign, while something that they typed is saved nowhere."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer

from gm_companion.exchange.files import write_file
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.dialogs.campaigns import choose_file, save_copy
from gm_companion.ui.shell.window import Window
from gm_companion.ui.widgets.controls import button
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import TextArea, label
from gm_companion.ui.widgets.wrapping import Wrapping


class UnsavedDialog(Dialog):
    usual_height = 400

    def __init__(self, window: Window, leave: Callable[[], object]) -> None:
        """`leave` quits, or opens the other campaign."""
        super().__init__(window, "Your Text Is Not Saved")
        self.main, self._leave = window, leave
        self.reason = label(wrap=True)
        self.texts = TextArea("The text that is not saved")
        self.texts.setReadOnly(True)
        ways = Wrapping(
            button("Save it as a text file…", self._choose_file),
            button("Carry on in a copy…", self._carry_on),
            button("Drop it and go", self._go),
            spacing=6,
        )
        self._show_texts()
        self.present(self.reason, self.texts, ways, go="Try again", width=560)

    def _show_texts(self) -> None:
        unsaved = list(self.main.session.unsaved.by_place.values())
        self.reason.setText(f"Leaving now would lose what you typed below. {unsaved[-1].reason}")
        self.texts.setPlainText(self._as_text())

    def _as_text(self) -> str:
        return "\n\n".join(f"{each.title}:\n{each.text}" for each in self.main.session.unsaved.by_place.values())

    def submit(self) -> None:
        self.main.flush()
        if self.main.session.unsaved.by_place:
            self._show_texts()
            self.refuse("It still cannot be saved.")
        else:
            self._go()

    def _choose_file(self) -> None:
        name = f"{self.main.session.table.file.path.stem} unsaved.txt"
        choose_file(self, "Save the Text", "Text (*.txt)", self._write, save_as=name, replace=True)

    def _write(self, path: Path) -> None:
        self.main.flush()  # the GM may have typed on behind this dialog
        try:
            write_file(path, f"{self._as_text()}\n".encode(errors="replace"), force=True)
        except (Refusal, Trouble) as reason:
            self.refuse(str(reason))
        else:
            self._go()

    def _carry_on(self) -> None:
        self.accept()
        save_copy(self.main, switch=True)

    def _go(self) -> None:
        self.main.give_up_unsaved()
        self.main.session.table.file.drop_typing()  # even what an earlier crash left, which may be of the same field
        self.accept()
        QTimer.singleShot(0, self.main, self._leave)  # once the file dialog that it may be called from has closed


def ask(window: Window, leave: Callable[[], object]) -> None:
    for earlier in window.findChildren(UnsavedDialog):
        earlier.close()
    UnsavedDialog(window, leave)
