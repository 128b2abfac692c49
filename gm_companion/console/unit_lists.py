"""Finding where a list of units ends, in a line that goes on after it: `condition Oni, Gaki 2 Prone`."""

import re
from collections.abc import Collection, Iterator

from gm_companion.console.matching import COMMAS
from gm_companion.console.words import QUOTED, unquote
from gm_companion.model import limits
from gm_companion.model.names import begins, brief, plain_slug

_COMMA_OR_QUOTED = re.compile(f"{QUOTED}|(?P<comma>[{COMMAS}])")
_NEXT_WORD = re.compile(rf'\s*(?:{QUOTED}|[^\s"＂{COMMAS}]*)')


def _slug(typed: str) -> str:
    return plain_slug(brief(unquote(typed.strip()), 2 * limits.NAME_LENGTH))


def _begins_any(slugs: Collection[str], typed: str) -> bool:
    wanted = _slug(typed)
    return bool(wanted) and (wanted in slugs or any(begins(slug, wanted) for slug in slugs))


def separators(text: str, names: Collection[str]) -> Iterator[int]:
    """Where the commas are that part one unit from the next.

    Such a comma is outside quotes, is no part of a name, and has a unit's name on one side of it or the other.
    The first that is not, as in `Oni Cold, wet`, belongs to whatever follows the list.
    """
    slugs = set(map(plain_slug, names))
    with_commas = {plain_slug(name) for name in names if any(comma in name for comma in COMMAS)}
    start = 0
    for found in _COMMA_OR_QUOTED.finditer(text):
        if not found["comma"]:
            continue
        following = _NEXT_WORD.match(text, found.end())
        assert following
        before = text[start : found.start()]
        is_quoted = before.rstrip().endswith(('"', "＂"))
        if not is_quoted and _begins_any(with_commas, text[start : following.end()]):
            continue
        if not (_begins_any(slugs, before) or _begins_any(slugs, following[0])):
            return
        yield found.start()
        start = found.end()
