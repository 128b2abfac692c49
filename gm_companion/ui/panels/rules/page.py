"""One entry of the reference, set like a page of a book."""

from collections.abc import Iterator, Sequence
from html import escape
from re import Match
from typing import Literal

from PySide6.QtGui import QResizeEvent

from gm_companion.model.names import brief
from gm_companion.reference import LINK, Block, Book, Entry
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.markdown import MarkdownView

HOUSE_RULES = "panel:house-rules"
"""The one link that leads out of the book."""
_LONGEST_UNBROKEN = 16  # characters; a shorter first cell of a row is kept on one line
_WIDEST = 680  # pixels: the longest line that reads easily
_LONGEST = 4000  # characters of the GM's own text in one paragraph or cell

_STYLE = """
p, li {{ font-family: {serif}; font-size: {body}px; margin-top: 0; margin-bottom: {gap}px; }}
li {{ margin-bottom: {tight}px; }}
ul {{ margin-top: 0; margin-bottom: {gap}px; -qt-list-indent: 1; }}
a {{ color: {ally}; text-decoration: none; }}
table {{ border-collapse: collapse; margin-top: {tight}px; margin-bottom: {wide}px; }}
td, th {{ font-size: {small}px; padding: {tight}px {wide}px {tight}px 0; border-bottom: 1px solid {line}; }}
th {{ color: {dim}; font-weight: 400; border-bottom: 1px solid {dim}; }}
td.first {{ font-weight: 600; }}
td.ours, td.house {{ border-bottom: 0; padding: {tight}px {gap}px; background-color: {raised}; }}
td.ours {{ border-left: 3px solid {gold_fill}; font-family: {serif}; font-size: {aside}px; }}
td.house {{ border-left: 3px solid {ally}; }}
.title {{ font-size: {title}px; font-weight: 600; margin-bottom: {tight}px; }}
.formula {{ font-size: {large}px; font-weight: 600; margin-top: {tight}px; margin-bottom: {wide}px; }}
.scent {{ font-style: italic; font-size: {large}px; }}
.tag {{ font-family: {sans}; font-size: {tiny}px; font-weight: 600; font-style: normal; color: {gold}; }}
.whence {{ font-family: {sans}; font-size: {small}px; font-weight: 600; color: {dim}; margin-bottom: {tight}px; }}
.quiet {{ font-family: {sans}; font-size: {tiny}px; font-weight: 400; color: {dim}; }}
"""
_SIZES = {"title": 22, "large": 15, "body": 14, "aside": 13, "small": 12, "tiny": 11, "wide": 11, "gap": 8, "tight": 3}


def _families(weight: Literal["serif", "plain"]) -> str:
    return ", ".join(f"'{name}'" for name in theme.now.font(13, weight).font.families())


def _style() -> str:
    sizes = {name: theme.now.px(size) for name, size in _SIZES.items()}
    return _STYLE.format(serif=_families("serif"), sans=_families("plain"), **theme.now.colours, **sizes)


def _plain(text: object) -> str:
    return escape(brief(str(text), _LONGEST)).replace("\n", "<br>")


def _anchor(link: Match[str]) -> str:
    """Of `[term]` or `[words|term]`."""
    words, term = link.groups()
    return f'<a href="{term or words}">{words}</a>'


def _linked(text: str) -> str:
    return LINK.sub(_anchor, escape(text))


def _tag(words: str) -> str:
    return f'<span class="tag">{words.upper()}</span>&nbsp; '


def _aside(kind: str, words: str) -> str:
    return f'<table width="100%"><tr><td class="{kind}">{words}</td></tr></table>'


def _row(cells: Sequence[object]) -> str:
    first, *rest = cells
    attributes = ' class="first"' if rest else ""
    if len(str(first)) < _LONGEST_UNBROKEN:
        attributes += ' style="white-space: nowrap"'
    others = "".join(f"<td>{_plain(cell)}</td>" for cell in rest)
    return f"<tr><td{attributes}>{_plain(first)}</td>{others}</tr>"


def _html_table(rows: Sequence[Sequence[object]]) -> str:
    """The first row is its heads. With nothing under them, it is left out."""
    if len(rows) < 2:
        return ""
    heads = "".join(f'<th align="left">{_plain(head)}</th>' for head in rows[0])
    body = "".join(map(_row, rows[1:]))
    return f"<table><tr>{heads}</tr>{body}</table>"


def _block(block: Block) -> str:
    match block.kind:
        case "table":
            return _html_table(block.rows)
        case "plain":
            return f"<p>{_plain(block.text)}</p>" if block.text else ""
        case "heading":
            return f'<p class="whence">{_plain(block.text)}</p>' if block.text else ""
        case "ours":
            return _aside("ours", _tag("Our ruling") + _linked(block.text))
        case "formula":
            return f'<p class="formula" align="center">{_linked(block.text)}</p>'
        case "item":
            return f"<ul><li>{_linked(block.text)}</li></ul>"
    return f"<p>{_linked(block.text)}</p>"


def _whose(entry: Entry) -> str:
    return "" if entry.own or entry.ours else "Whatever is not marked as ours is the author's rule, in our words."


def _paragraphs(book: Book, entry: Entry, *, scent: bool) -> Iterator[str]:
    text_name, scent_name = book.source.layers or ("", "")
    where = f"{entry.chapter} · {text_name}" if text_name else entry.chapter
    yield f'<p class="title">{_plain(entry.term)} &nbsp;<span class="quiet">{where}</span></p>'
    if entry.ours:
        yield _aside("ours", _tag("Our ruling") + "All of this page is how the app plays, and is not the author's.")
    yield from map(_block, book.blocks(entry))
    for rule in book.house_rules(entry):
        setting = f"<b>{_plain(rule.label)}: {book.setting(rule)}</b> in this campaign. {_plain(rule.help)}"
        yield _aside("house", f'{_tag("House rule")}{setting} <a href="{HOUSE_RULES}">Change</a>')
    if scent and scent_name and entry.scent:
        yield f'<p class="scent"><a name="scent">{_tag(scent_name)}</a>{_plain(entry.scent)}</p>'
    yield f'<p class="quiet">{_plain(book.game.credit)} This app is unofficial. {_whose(entry)}</p>'


class Page(MarkdownView):
    def __init__(self) -> None:
        super().__init__("The rule")
        self._term = ""
        self._shown: tuple[object, ...] = ()  # the HTML, and the theme that it was styled with

    def show_entry(self, book: Book, entry: Entry, *, scent: bool) -> None:
        """The same entry again keeps its scroll."""
        html = "".join(_paragraphs(book, entry, scent=scent))
        html = html.replace("</ul><ul>", "")  # items that follow one another make one list
        if self._shown == (html, theme.now):
            return
        scroll = self.verticalScrollBar().value() if entry.term == self._term else 0
        self._term = entry.term
        self._shown = (html, theme.now)
        self.document().setDefaultStyleSheet(_style())
        self.document().setIndentWidth(theme.now.px(20))
        self.setHtml(html)
        self.verticalScrollBar().setValue(scroll)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setViewportMargins(0, 0, max(0, self.width() - theme.now.px(_WIDEST)), 0)
        super().resizeEvent(event)
