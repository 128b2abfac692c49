"""A dialog whose edits are saved together, as one undo step."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal
from gm_companion.ui import theme
from gm_companion.ui.dialogs.base import Dialog
from gm_companion.ui.widgets.editors import P, RecordForm, reveal
from gm_companion.ui.widgets.fields import Field
from gm_companion.ui.widgets.text import label


class DraftDialog(Dialog, Generic[P]):
    """Closing it, or the campaign, saves too. Edits are dropped by Discard, or once the GM is told why they must be."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        form: RecordForm[P],
        record: P,
        save: Callable[[P], Refusal | None],
        *,
        new: bool = False,
    ) -> None:
        super().__init__(parent, title)
        self.form, self.record, self.save, self.new = form, record, save, new
        self.error = label(role="error", wrap=True)
        self._told = ""
        form.show_value(record)
        form.edited.connect(self._forget_refusal)
        if window := form.session.parent():
            window.installEventFilter(self)

    def open_with(self, body: QWidget, width: int, height: int) -> None:
        self.present(body, self.error, go="Save", width=width)
        self.error.hide()
        self.close_button.setText("Discard")
        self.close_button.clicked.disconnect()
        self.close_button.clicked.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        room = self.screen().availableSize() - QSize(20, 60)
        self.resize(QSize(theme.now.px(width), theme.now.px(height)).boundedTo(room))
        frame = self.frameGeometry()
        frame.moveCenter(self.parentWidget().screen().availableGeometry().center())  # type: ignore[union-attr]
        self.move(frame.topLeft())
        self.form.take_focus()

    def _store(self, *, closing: bool) -> bool:
        QGuiApplication.inputMethod().commit()
        try:
            record = self.form.read()
            wanted = record != self.record or (self.new and not closing)
            if wanted and (refusal := self.save(record)):
                if refusal.key in self.form.fields:
                    self.form.fields[refusal.key].refuse(str(refusal))
                raise refusal
        except Refusal as refusal:
            if closing and str(refusal) == self._told:
                return True
            self._tell(str(refusal))
            return False
        return True

    def _tell(self, reason: str) -> None:
        self.activateWindow()
        for field in self.findChildren(Field):
            if field.error.isVisible():
                field.setFocus()
                reveal(field)
        self._told = reason
        self.error.setText(f"Not saved. {brief(reason, 300)} Closing now discards your edits.")
        self.error.show()

    def _forget_refusal(self) -> None:
        if self._told:
            with suppress(Refusal):
                self.form.read()
                self._told = ""
                self.error.hide()

    def submit(self) -> None:
        if self._store(closing=False):
            self.accept()

    def reject(self) -> None:
        if self._store(closing=True):
            super().reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.form.session.parent() and self.isVisible():
            self.reject()
            if self.isVisible():
                event.ignore()
                return True
        return False
