"""One entry of the reference, set like a page of a book, and the chart that goes with some."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.model.names import brief
from gm_companion.reference import LINK, Block, Book, Chart, Entry
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.chart import Bar, BarChart
from gm_companion.ui.widgets.choices import percent
from gm_companion.ui.widgets.controls import Stepper, column, row
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.markdown import MarkdownView
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

HOUSE_RULES = "panel:house-rules"
"""The one link that leads out of the book."""
_MEASURE = 680  # the longest line that reads easily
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
.quiet {{ font-family: {sans}; font-size: {tiny}px; font-weight: 400; color: {dim}; }}
"""
_SIZES = {"title": 22, "large": 15, "body": 14, "aside": 13, "small": 12, "tiny": 11, "wide": 11, "gap": 8, "tight": 3}


def _style() -> str:
    now = theme.now
    serif, sans = (", ".join(f"'{name}'" for name in now.font(13, each).font.families()) for each in ("serif", "plain"))
    return _STYLE.format(serif=serif, sans=sans, **now.colours, **{name: now.px(n) for name, n in _SIZES.items()})


def _plain(text: object) -> str:
    return escape(brief(str(text), _LONGEST)).replace("\n", "<br>")


def _linked(text: str) -> str:
    return LINK.sub(lambda link: f'<a href="{link[2] or link[1]}">{link[1]}</a>', escape(text))


def _tag(words: str) -> str:
    return f'<span class="tag">{words.upper()}</span>&nbsp; '


def _aside(kind: str, words: str) -> str:
    return f'<table width="100%"><tr><td class="{kind}">{words}</td></tr></table>'


def _table(rows: Sequence[Sequence[object]]) -> str:
    if len(rows) < 2:
        return ""
    lines = ["".join(f'<th align="left">{_plain(head)}</th>' for head in rows[0])]
    for first, *rest in rows[1:]:
        lead = ' class="first"' if rest else ""
        if len(str(first)) < 24:
            lead += ' style="white-space: nowrap"'
        lines.append(f"<td{lead}>{_plain(first)}</td>" + "".join(f"<td>{_plain(cell)}</td>" for cell in rest))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _block(block: Block) -> str:
    match block.kind:
        case "table":
            return _table(block.rows)
        case "plain":
            return f"<p>{_plain(block.text)}</p>" if block.text else ""
        case "ours":
            return _aside("ours", _tag("Our ruling") + _linked(block.text))
        case "formula":
            return f'<p class="formula" align="center">{_linked(block.text)}</p>'
        case "item":
            return f"<ul><li>{_linked(block.text)}</li></ul>"
    return f"<p>{_linked(block.text)}</p>"


def _parts(book: Book, entry: Entry, scent: bool) -> Iterator[str]:
    layers = book.source.layers
    where = " · ".join((entry.chapter, *(layers[:1] if layers else ())))
    yield f'<p class="title">{_plain(entry.term)} &nbsp;<span class="quiet">{where}</span></p>'
    yield from map(_block, book.blocks(entry))
    for rule in book.house_rules(entry):
        setting = f"<b>{_plain(rule.label)}: {book.setting(rule)}</b> in this campaign. {_plain(rule.help)}"
        yield _aside("house", f'{_tag("House rule")}{setting} <a href="{HOUSE_RULES}">Change</a>')
    if scent and layers and entry.scent:
        yield f'<p class="scent"><a name="scent">{_tag(layers[1])}</a>{_plain(entry.scent)}</p>'
    whose = "" if entry.own else ", and the wording is ours"
    yield f'<p class="quiet">{_plain(book.game.credit)} This app is unofficial{whose}.</p>'


class Page(MarkdownView):
    def __init__(self) -> None:
        super().__init__("The rule")
        self._shown: tuple[str, str, object] = ("", "", None)

    def show_entry(self, book: Book, entry: Entry, *, scent: bool) -> None:
        """The same entry again keeps its scroll."""
        shown = (entry.term, "".join(_parts(book, entry, scent=scent)).replace("</ul><ul>", ""), theme.now)
        if shown != self._shown:
            scroll = self.verticalScrollBar().value() if entry.term == self._shown[0] else 0
            self._shown = shown
            self.document().setDefaultStyleSheet(_style())
            self.document().setIndentWidth(theme.now.px(20))
            self.setHtml(shown[1])
            self.verticalScrollBar().setValue(scroll)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setViewportMargins(0, 0, max(0, self.width() - theme.now.px(_MEASURE)), 0)
        super().resizeEvent(event)


class OddsChart(Reflowing):
    """The chance against each named number, for the modifier that the GM sets."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._book: Book | None = None
        self.bars = BarChart(chart.legend)
        self.dials = [Stepper(dial.name, dial.low, dial.high, dial.value) for dial in chart.dials]
        controls = []
        for dial in self.dials:
            dial.valueChanged.connect(self._draw)
            controls.append(QWidget())
            row(label(dial.accessibleName()), dial, None, on=controls[-1])
        self.legend = Elided("dim")
        self.legend.setText(chart.legend)
        column(Wrapping(*controls), self.bars, self.legend, on=self, spacing=1).setStretchFactor(self.bars, 1)

    def show_odds(self, book: Book) -> None:
        self._book = book
        self.setMaximumHeight(theme.now.px(220))
        self.reflow()
        self._draw()

    def _draw(self) -> None:
        assert self._book
        bars = []
        for name, number, chance, bent in self._book.chances(*(dial.value() for dial in self.dials)):
            best, figure = chance if bent is None else bent, "" if bent is None else percent(bent)
            about = f"{name} ({number}): {percent(chance)}"
            if figure:
                about += f", or {figure} at best"
            gain = float(best - chance)
            bars.append(
                Bar(
                    str(number), float(best), percent(chance), tip=about, caption=name, lit_part=gain, lit_figure=figure
                )
            )
        self.bars.show_bars(bars, top=1)
