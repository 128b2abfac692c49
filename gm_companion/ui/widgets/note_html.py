"""A note as Qt's rich text: what the players get, with each secret set back in its place and marked."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it.token import Token

from gm_companion.model.secrecy.markdown import (
    PARSER,
    TAG,
    Kind,
    Secret,
    find_secrets,
    inside,
    public_pieces,
    tag,
    without_tags,
)
from gm_companion.ui.widgets import theme

_LABELS: dict[Kind, str] = {
    "comment": "Secret",
    "callout": "Secret",
    "front matter": "Secret: front matter",
    "unclosed": "Secret from here on: a mark is not closed",
}
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_BOX_LENGTH = 4
_PLACE = re.compile(rf"<h6>{TAG.pattern}</h6>|<[^<>]*>|{TAG.pattern}")
"""In the HTML: the place of a secret block, or an HTML tag (where no secret may go), or the place of one in a line."""


def style_sheet() -> str:
    colours = theme.now
    wash = theme.mix(colours.raised, colours.enemy_fill, 0.16).name()
    return f"""
        p, ul, ol, pre, table {{ margin-top: 0; margin-bottom: {colours.px(7)}px; }}
        blockquote {{ margin-left: {colours.px(16)}px; margin-right: 0; font-style: italic; }}
        pre, .typed {{ white-space: pre-wrap; }}
        table {{ border-collapse: collapse; margin-top: {colours.px(4)}px; }}
        th, td {{ border: 1px solid {colours.line.name()}; padding: 2px 6px; }}
        .secret {{ background-color: {wash}; }}
        td.secret {{ border: none; border-left: 3px solid {colours.enemy.name()}; padding: 4px 8px; }}
        .label {{ color: {colours.enemy.name()}; font-size: {colours.px(11)}px; font-weight: 600; font-style: normal; }}
    """


def _describe_pictures(tokens: Sequence[Token]) -> None:
    """Qt looks on disk for a picture before it asks anyone, so there must be none: its description stands for it."""
    for token in tokens:
        if token.type == "image":
            token.type, token.content = "text", f"[{token.content or 'picture'}]"


def _draw_check_box(first: Token) -> None:
    """Given the beginning of a list's item."""
    box = _BOXES.get(first.content[:_BOX_LENGTH])
    if box and first.type == "text":
        first.content = box + first.content[_BOX_LENGTH:]


def _html(markdown: str) -> str:
    tokens = PARSER.parse(markdown)
    for index, token in enumerate(tokens):
        if token.children:
            _describe_pictures(token.children)
            if tokens[index - 2].type == "list_item_open":  # the token between opens the item's paragraph
                _draw_check_box(token.children[0])
    html: str = PARSER.renderer.render(tokens, PARSER.options, {})
    return html.replace("<br>\n", "<br>").replace("\n</code></pre>", "</code></pre>")


def _as_typed(text: str) -> str:
    return "<br>".join(map(escape, text.splitlines()))


def _block(text: str, secret: Secret) -> str:
    words = inside(text, secret)
    # Only a callout is sure to hold whole Markdown. Drawing a fragment could lose some of its words.
    body = _html(words) if secret.kind == "callout" else f'<div class="typed">{_as_typed(words)}</div>'
    label = f'<div class="label">{_LABELS[secret.kind]}</div>'
    return f'<table width="100%"><tr><td class="secret">{label}{body}</td></tr></table>'


def _in_line(text: str, secret: Secret) -> str:
    """Brackets as well as colour show where it begins and ends."""
    written = text[secret.start : secret.end]
    before = " " if written[0].isspace() else ""
    after = " " if written[-1].isspace() else ""
    opens = f'<span class="label">[{_LABELS[secret.kind]}: </span>'
    closes = '<span class="label">]</span>'
    return f'{before}<span class="secret">{opens}{_as_typed(inside(text, secret))}{closes}</span>{after}'


def _stands_alone(text: str, secret: Secret) -> bool:
    begins_line = secret.start == 0 or text[secret.start - 1] in "\r\n"
    return begins_line and (secret.end == len(text) or text[secret.end - 1] in "\r\n")


def _place(text: str, secret: Secret, number: int) -> str:
    """What holds the secret's place while the rest is parsed. A heading can stand between any two lines."""
    if _stands_alone(text, secret):
        return f"###### {tag(number)}\n"
    return f"\n###### {tag(number)}" if secret.kind == "unclosed" else tag(number)


def note_html(text: str) -> str:
    text = without_tags(text)
    secrets = find_secrets(text)
    *pieces, last = public_pieces(text, secrets)
    public = "".join(piece + _place(text, secrets[number], number) for number, piece in enumerate(pieces)) + last
    unplaced = dict(enumerate(secrets))

    def set_in(found: re.Match[str]) -> str:
        of_block, in_line = found.groups()
        number = of_block or in_line
        if number is None or int(number) not in unplaced:
            return TAG.sub("", found[0])
        draw = _block if of_block else _in_line
        return draw(text, unplaced.pop(int(number)))

    html = _PLACE.sub(set_in, _html(public))
    # One that stood where nothing is drawn, such as in a link's address, comes last.
    return html + "".join(_block(text, secret) for secret in unplaced.values())
