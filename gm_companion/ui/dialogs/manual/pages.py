"""The manual's pages, which are the project's docs, and the search through them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument

import gm_companion
from gm_companion.model.names import fold_for_search
from gm_companion.ui.widgets.markdown import FEATURES

_READING_ORDER = (
    *("playing", "amending", "aftermath", "preparing", "events", "characters", "abilities", "konsei", "exigency"),
    *("display", "forecast", "dice", "commands", "exchange", "safety", "install", "format", "speed", "architecture"),
)


class Section(Struct, frozen=True, kw_only=True):
    page: str  # its file's name
    anchor: str
    title: str
    text: str


class Page(Struct, frozen=True):
    markdown: str
    sections: tuple[Section, ...]  # the first is under the page's own title


def folder() -> Path:
    """A wheel and the built app hold the docs inside the package. In a checkout they lie beside it."""
    package = Path(gm_companion.__file__).parent
    return package / "docs" if (package / "docs").is_dir() else package.parent / "docs"


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def headings(document: QTextDocument) -> dict[str, QTextBlock]:
    """By the anchors that GitHub gives them, so that one link serves there and here."""
    found: dict[str, QTextBlock] = {}
    for block in blocks(document):
        if block.blockFormat().headingLevel():
            words = "".join(letter for letter in block.text().lower() if letter.isalnum() or letter in " -_")
            anchor = plain = words.replace(" ", "-")
            twins = 0
            while anchor in found:
                twins += 1
                anchor = f"{plain}-{twins}"
            found[anchor] = block
    return found


def parse(markdown: str, document: QTextDocument) -> None:
    document.setMarkdown(markdown, FEATURES)
    # In a table, GitHub drops the backslash before a bar even within code. Qt keeps it there.
    cursor = QTextCursor(document)
    while not (cursor := document.find("\\|", cursor)).isNull():
        if cursor.currentTable():
            cursor.insertText("|")


def _read(path: Path) -> Page:
    markdown = path.read_text("utf-8")
    document = QTextDocument()
    parse(markdown, document)
    anchors = {block.blockNumber(): anchor for anchor, block in headings(document).items()}
    anchor = ""
    lines: dict[str, list[str]] = {}  # by their section's anchor; the first of each is its heading
    for block in blocks(document):
        anchor = anchors.get(block.blockNumber(), anchor)
        lines.setdefault(anchor, []).append(block.text())
    sections = [
        Section(page=path.name, anchor=anchor, title=own[0], text="\n".join(own)) for anchor, own in lines.items()
    ]
    return Page(markdown, tuple(sections))


@cache
def pages() -> dict[str, Page]:
    """By file name. One that has no place in the reading order comes last."""
    places = {stem: place for place, stem in enumerate(_READING_ORDER)}
    paths = sorted(folder().glob("*.md"), key=lambda path: (places.get(path.stem, len(places)), path.name))
    return {path.name: _read(path) for path in paths}


def search(words: list[str]) -> list[Section]:
    """The sections that hold every word. Those with more of them in their heading lead."""
    words = [fold_for_search(word) for word in words]
    every = (section for page in pages().values() for section in page.sections)
    found = [section for section in every if all(word in fold_for_search(section.text) for word in words)]
    return sorted(found, key=lambda section: -sum(word in fold_for_search(section.title) for word in words))
