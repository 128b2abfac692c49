"""Setting a note, which is Markdown already, inside a recap."""

import re

from markdown_it.token import Token

from gm_companion.model.secrecy.markdown import blocks, in_code

_LEVELS_DOWN = 2
_LOWEST_HEADING = 6
# An escaped character is matched only to be passed over.
_HTML_OR_PICTURE = re.compile(r"\\.|(?P<mark><|!(?=\[))")


def _inert(text: str) -> str:
    """HTML stays text and no picture is loaded, whatever the recap is opened in."""
    marks = [found.end() for found in _HTML_OR_PICTURE.finditer(text) if found["mark"]]
    ends_in_code = in_code(text, marks)

    def escaped(found: re.Match[str]) -> str:
        needs_escape = found["mark"] and found.end() not in ends_in_code
        return f"\\{found[0]}" if needs_escape else found[0]

    return _HTML_OR_PICTURE.sub(escaped, text)


def _lowered(lines: list[str], heading: Token, title: str) -> str:
    """The one line that takes the place of a heading's `lines`, so that it stands under the recap's own."""
    level = int(heading.tag.removeprefix("h"))
    marks = "#" * min(_LOWEST_HEADING, level + _LEVELS_DOWN)
    if heading.markup.startswith("#"):
        return lines[0].replace(heading.markup, marks, 1)
    # It is underlined, and may stand in a quote or a list, whose signs are kept.
    title_lines = title.split("\n")
    containers = lines[0].rstrip().removesuffix(title_lines[0].strip())
    return f"{containers}{marks} {' '.join(title_lines)}"


def _is_open_fence(token: Token) -> bool:
    """All its lines but the first are code, so none closes it."""
    if token.type != "fence" or not token.map:
        return False
    first, after = token.map
    return token.content.count("\n") == after - first - 1


def set_in_recap(note: str) -> str:
    text = _inert(re.sub(r"\r\n?", "\n", note).rstrip().lstrip("\n"))
    lines = text.split("\n")
    tokens = blocks(text + "\n")
    # A fence that is left open would turn the rest of the recap into code.
    if tokens and _is_open_fence(tokens[-1]):
        lines.append(tokens[-1].markup)
    for index, token in reversed(list(enumerate(tokens))):
        if token.type == "heading_open" and token.map:
            first, after = token.map
            lines[first:after] = [_lowered(lines[first:after], token, tokens[index + 1].content)]
    return "\n".join(lines)
