"""Draws one page of the manual in the theme, with its tables and pictures."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gm_companion.model.names import fold_for_search
from gm_companion.search import as_written
from gm_companion.ui.dialogs.manual import pages
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.scaling import follow_theme

_HEADING_SIZES = {1: 22, 2: 17}
_TEXT_SIZE = 14
_SETTLED_MS = 150
_BESIDE_A_PICTURE = 24  # the margins and the scroll bar


def _runs(block: QTextBlock) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of one format, selected."""
    for run in block.textFormats():
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
        yield cursor, QTextCharFormat(run.format)


def _style_block(block: QTextBlock) -> None:
    px = theme.now.px
    shape = block.blockFormat()
    level = shape.headingLevel()
    if level:
        shape.setTopMargin(px(14))
        shape.setBottomMargin(px(4))
    if shape.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        shape.setNonBreakableLines(False)  # or one long line would have the whole page scroll sideways
        shape.setBackground(theme.now.raised)
    elif not (level or block.textList() or QTextCursor(block).currentTable()):
        shape.setTopMargin(px(8))
        shape.setBottomMargin(px(8))
    QTextCursor(block).setBlockFormat(shape)
    for cursor, look in list(_runs(block)):
        look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        look.clearProperty(QTextFormat.Property.FontPointSize)
        look.setProperty(QTextFormat.Property.FontPixelSize, px(_HEADING_SIZES.get(level, _TEXT_SIZE)))
        if level:
            look.setForeground(theme.now.gold)
        if look.isAnchor():
            look.setForeground(theme.now.ally)
            look.setFontUnderline(True)
        if look.isImageFormat():
            look = look.toImageFormat()
            look.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        cursor.setCharFormat(look)


def _style_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorder(1)
    shape.setBorderBrush(theme.now.line)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderCollapse(True)
    shape.setCellPadding(theme.now.px(4))
    shape.setTopMargin(theme.now.px(6))
    shape.setBottomMargin(theme.now.px(6))
    table.setFormat(shape)


class ManualView(QTextBrowser):
    """It follows no link itself: its owner hears `anchorClicked`."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.page = ""
        self._words: list[str] = []
        self._marked: list[QTextCursor] = []
        self._pictures_width = 0  # what the page's pictures were scaled for, if it has any
        self._resized = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._resized.timeout.connect(self._redraw)
        follow_theme(self, self._redraw)

    def show_page(self, page: str, anchor: str = "") -> None:
        if page != self.page:
            self.page = page
            self._draw()
        heading = pages.headings(self.document()).get(anchor, self.document().begin())
        self._scroll_to(heading.position())

    def _draw(self) -> None:
        self._pictures_width = 0
        document = QTextDocument(self)
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(theme.now.font(_TEXT_SIZE).font)
        pages.parse(pages.pages()[self.page].markdown, document)
        for block in pages.blocks(document):
            _style_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        old = self.document()
        is_ours = old.parent() is self  # Qt deletes the first document itself
        self.setDocument(document)
        if is_ours:
            old.deleteLater()
        self.mark(self._words)

    def _redraw(self) -> None:
        if self.page:
            position = self.cursorForPosition(self.viewport().rect().topLeft()).position()
            self._draw()
            self._scroll_to(position)

    def _scroll_to(self, position: int) -> None:
        """Puts that place in the text at the top, and the cursor there, from where Tab goes on to the next link."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        self.document().size()  # Qt lays a long page out bit by bit, unless asked for all of it
        self.setTextCursor(cursor)
        bar = self.verticalScrollBar()
        if position == 0:  # the margin above the first line is shown too
            bar.setValue(0)
        else:
            bar.setValue(bar.value() + self.cursorRect(cursor).top())

    def mark(self, words: list[str]) -> None:
        """Lights these words up, on this page and those that follow."""
        self._words = words
        self._marked = []
        marks = []
        for word in words:
            written = as_written(fold_for_search(word), self.toPlainText())
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(written, cursor)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(theme.now.gold_fill)
                mark.format.setForeground(theme.now.on_gold)
                marks.append(mark)
                self._marked.append(cursor)
        self.setExtraSelections(marks)

    def show_next_mark(self) -> None:
        """Scrolls on from the cursor, if the first word that is lit after it is out of sight."""
        here = self.textCursor().position()
        later = [cursor for cursor in self._marked if cursor.position() > here]
        first = min(later, key=QTextCursor.position, default=None)
        if first and not self.viewport().rect().contains(self.cursorRect(first)):
            self._scroll_to(first.block().position())

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Only the manual's own pictures. They are scaled here, since Qt does it too coarsely to read them."""
        picture = QImage(str(pages.folder() / "pictures" / QUrl(name).fileName()))
        self._pictures_width = self.width()
        width = round((self.maximumViewportSize().width() - _BESIDE_A_PICTURE) * self.devicePixelRatio())
        if 0 < width < picture.width():
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(self.devicePixelRatio())
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._pictures_width not in (0, self.width()):
            self._resized.start()
