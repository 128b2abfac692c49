"""What a note is called in a list."""

import re

_FRONT_MATTER = re.compile(r"\A\s*---+[ \t]*\n.*?\n---+[ \t]*\n(?=\s*\S)", re.DOTALL)
_MARKS = re.compile(r"^[\s#>*+-]+|[*`]")


def opening(text: str) -> tuple[str, str]:
    """A note's first two lines below any front matter, without their Markdown."""
    body = _FRONT_MATTER.sub("", text[:3000])
    lines = [plain for line in body[:600].splitlines() if (plain := _MARKS.sub("", line).strip())]
    title, more, *_ = [*(lines or ["Empty note"]), ""]
    return title, more
