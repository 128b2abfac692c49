"""Cutting a typed line into words, and quoting a name so that it stays one."""

import re
from collections.abc import Iterable

from msgspec import Struct

from gm_companion.model import limits
from gm_companion.model.refusal import Refusal

QUOTED = r'["＂]((?:[^"＂]|""|＂＂)*+)["＂]'
"""A text in double quotes, in which a doubled quote stands for one."""
_KEY = r'([^\s"＂=＝]++)(?<![<>!＜＞！])[=＝]'  # `mod=`, but not the `2d6>=` of a comparison
_TOKEN = re.compile(rf'(?:{_KEY})?((?:[^\s"＂]++|{QUOTED})*+)')


class Word(Struct, frozen=True, kw_only=True):
    option: str  # empty for a plain word
    text: str
    start: int
    end: int
    quoted: bool


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def in_quotes(name: str) -> str:
    return '"' + re.sub(r'["＂]', r"\g<0>\g<0>", name) + '"'


def quote(name: str) -> str:
    """A name as one word of a line."""
    return name if name and not re.search(r'[\s"＂=＝]', name) else in_quotes(name)


def unquote(text: str) -> str:
    if '"' not in text and "＂" not in text:
        return text
    return re.sub(QUOTED, lambda quoted: quoted[1].replace('""', '"').replace("＂＂", "＂"), text)


def tokens(text: str) -> list[Word]:
    found = []
    end = 0
    for token in _TOKEN.finditer(text):
        if text[end : token.start()].strip():
            break
        if token[0]:
            option, as_typed = token[1] or "", token[2]
            bare = unquote(as_typed)
            found.append(Word(option=option, text=bare, start=token.start(), end=token.end(), quoted=bare != as_typed))
        end = token.end()
        if len(found) > limits.LIST_LENGTH:
            raise Refusal(f"A line holds at most {limits.LIST_LENGTH:,} words. Put a long text in double quotes.")
    if text[end:].strip():
        raise Refusal("A double quote is opened and never closed.")
    return found
