"""Shows Markdown that may be someone else's. It loads nothing and follows no link."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gm_companion.ui.widgets import theme

FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)

    def show_markdown(self, text: str) -> None:
        """Its secrets are shown too, and marked as such."""
        from gm_companion.ui.widgets.note_html import note_html, style_sheet

        self.document().setDefaultStyleSheet(style_sheet())
        self.document().setIndentWidth(theme.now.px(20))
        self.setHtml(note_html(text))

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Given anything but a picture, Qt would read the file itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank
