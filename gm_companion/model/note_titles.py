"""What a note is called in a list."""

import re

_FRONT_MATTER = re.compile(r"\A\s*---+[ \t]*\n.*?\n---+[ \t]*\n(?=\s*\S)", re.DOTALL)  # with some text after it
_MARKS = re.compile(r"^[\s#>*+-]+|[*`]")  # of a heading, quotation or list item, and of emphasis or code

# In characters. Only the top of a note is read, since a list shows many and each may be very long.
_ROOM_FOR_FRONT_MATTER = 3000
_ROOM_FOR_TWO_LINES = 600


def opening(text: str) -> tuple[str, str]:
    """A note's first two lines below any front matter, without their Markdown."""
    body = _FRONT_MATTER.sub("", text[:_ROOM_FOR_FRONT_MATTER])
    plain = [_MARKS.sub("", line).strip() for line in body[:_ROOM_FOR_TWO_LINES].splitlines()]
    lines = filter(None, plain)
    return next(lines, "Empty note"), next(lines, "")
