"""Shows Markdown that may be someone else's. It loads nothing and follows no link."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextBrowser

_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False, tabChangesFocus=True)
        self.setAccessibleName(name)

    def show_markdown(self, text: str) -> None:
        self.document().setMarkdown(text, _FEATURES)

    def loadResource(self, type: int, name: QUrl | str) -> bytes:
        return b""
