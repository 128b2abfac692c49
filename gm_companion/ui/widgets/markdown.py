"""Shows Markdown that may be someone else's. It loads nothing and follows no link."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser

FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class MarkdownView(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)

    def show_markdown(self, text: str) -> None:
        # Qt looks on disk for an image's larger versions before it asks `loadResource`, so there must be no image.
        # An invisible word joiner makes each one a link, which shows its description.
        text = text.replace("![", "!\u2060[")
        # Two spaces end a line in Markdown, which would otherwise join it to the next.
        self.document().setMarkdown(text.replace("\n", "  \n"), FEATURES)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Given anything but a picture, Qt would read the file itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank
