"""What the dialogs share. None is modal, so play goes on behind them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from gm_companion.ui import theme
from gm_companion.ui.widgets.controls import Item, button, column, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # A window's shortcuts do not reach its dialogs, and F1 should.
        self.addActions([action for action in parent.window().actions() if action.objectName() == "explain"])

    def present(self, *items: Item, go: str = "", width: int = 420, extra: tuple[Item, ...] = ()) -> None:
        """Lays it out and shows it. With `go`, that button and Enter call `submit`."""
        self.close_button = button("Cancel" if go else "Close", self.reject)
        buttons: list[Item] = [*extra, None, self.close_button]
        if go:
            self.go = button(go, self.submit, primary=True)
            self.go.setDefault(True)
            buttons.append(self.go)
        body = column(*items, row(*buttons), on=self, margin=14, spacing=10)
        body.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.resize(
            theme.now.px(width), body.totalHeightForWidth(theme.now.px(width)) if body.hasHeightForWidth() else 0
        )
        self.show()

    def submit(self) -> None:
        self.accept()
