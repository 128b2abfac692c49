"""Stands between the GM and closing a campaign, while something that they typed is saved nowhere."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer

from gm_companion.exchange.files import write_file
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.campaigns import save_copy
from gm_companion.ui.forms.choosing_files import choose_file
from gm_companion.ui.widgets.controls import button
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import TextArea
from gm_companion.ui.widgets.wrapping import Wrapping


class UnsavedDialog(Dialog):
    usual_height = 400

    def __init__(self, session: Session, leave: Callable[[], object]) -> None:
        """`leave` quits, or opens the other campaign."""
        super().__init__(session.host.window(), "Your Text Is Not Saved")
        self.session = session
        self._leave = leave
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
        unsaved = list(self.session.unsaved.by_place.values())
        self.reason.setText(f"Leaving now would lose what you typed below. {unsaved[-1].reason}")
        self.texts.setPlainText(self._as_text())

    def _as_text(self) -> str:
        return "\n\n".join(f"{each.title}:\n{each.text}" for each in self.session.unsaved.by_place.values())

    def submit(self) -> None:
        self.session.host.flush()
        if self.session.unsaved.by_place:
            self._show_texts()
            self.refuse("It still cannot be saved.")
        else:
            self._go()

    def _choose_file(self) -> None:
        name = f"{self.session.campaign.file.path.stem} unsaved.txt"
        choose_file(self, "Save the Text", "Text (*.txt)", self._write, save_as=name, replace=True)

    def _write(self, path: Path) -> None:
        self.session.host.flush()  # the GM may have typed on behind this dialog
        try:
            write_file(path, f"{self._as_text()}\n".encode(errors="replace"), force=True)
        except (Refusal, Trouble) as reason:
            self.refuse(str(reason))
        else:
            self._go()

    def _carry_on(self) -> None:
        self.accept()
        save_copy(self.session, switch=True)

    def _go(self) -> None:
        self.session.unsaved.give_up()
        self.session.campaign.file.drop_typing()  # even what an earlier crash left, which may be of the same field
        self.accept()
        QTimer.singleShot(0, self.session, self._leave)  # once the file dialog that it may be called from has closed


def ask(session: Session, leave: Callable[[], object]) -> None:
    for earlier in session.host.window().findChildren(UnsavedDialog):
        earlier.close()
    UnsavedDialog(session, leave)
