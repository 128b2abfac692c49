"""Setting a note, which is Markdown already, inside a recap."""

import re

from markdown_it.token import Token

from gm_companion.model.secrecy.markdown import blocks, in_code

_LEVELS_DOWN, _LOWEST_HEADING = 2, 6
_HTML_OR_PICTURE = re.compile(r"\\.|(?P<mark><|!(?=\[))")


def _inert(text: str) -> str:
    """HTML stays text and no picture is loaded, whatever the recap is opened in."""
    marks = [found.end() for found in _HTML_OR_PICTURE.finditer(text) if found["mark"]]
    code = in_code(text, marks)
    return _HTML_OR_PICTURE.sub(
        lambda found: f"\\{found[0]}" if found["mark"] and found.end() not in code else found[0], text
    )


def _lowered(lines: list[str], heading: Token, title: str) -> str:
    """The one line that takes the place of a heading's `lines`, so that it stands under the recap's own."""
    marks = "#" * min(_LOWEST_HEADING, int(heading.tag[1]) + _LEVELS_DOWN)
    if heading.markup.startswith("#"):
        return lines[0].replace(heading.markup, marks, 1)
    title_lines = title.split("\n")
    containers = lines[0].rstrip().removesuffix(title_lines[0].strip())
    return f"{containers}{marks} {' '.join(title_lines)}"


def _is_open_fence(token: Token) -> bool:
    """All its lines but the first are code, so none closes it."""
    if token.type != "fence" or not token.map:
        return False
    return token.content.count("\n") == token.map[1] - token.map[0] - 1


def set_in_recap(note: str) -> str:
    text = _inert(re.sub(r"\r\n?", "\n", note).rstrip().lstrip("\n"))
    lines, tokens = text.split("\n"), blocks(text + "\n")
    # A fence that is left open would turn the rest of the recap into code.
    if tokens and _is_open_fence(tokens[-1]):
        lines.append(tokens[-1].markup)
    for index, token in reversed(list(enumerate(tokens))):
        if token.type == "heading_open" and token.map:
            first, after = token.map
            lines[first:after] = [_lowered(lines[first:after], token, tokens[index + 1].content)]
    return "\n".join(lines)
