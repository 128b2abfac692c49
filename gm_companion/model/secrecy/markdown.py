"""Which spans of the GM's Markdown are secret.

`find_secrets` alone decides. The players get the text with those spans cut out, and the GM's view draws that same
text with the spans set back in and marked, so the two cannot disagree. Where a text can be read in two ways, the
reading that hides more is taken.

The parser is slow to import, so import this module where it is used and never at launch.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gm_companion.model.names import fold_text
from gm_companion.model.secrecy.spoilers import spoilers


def _parser() -> MarkdownIt:
    # HTML stays text. So does `[Goro]: drowned`, which as a link's definition would be handed over but never drawn.
    return MarkdownIt("js-default", {"breaks": True, "maxNesting": 24}).disable("reference")


PARSER = _parser()
_BLOCKS_ONLY = _parser().disable("inline")

Kind = Literal["comment", "unclosed", "callout", "front matter"]


class Secret(NamedTuple):
    """`text[start:end]`, with its marks and with any space that would show where it had been."""

    start: int
    end: int
    kind: Kind


_MOST_PASSES = 4
_CODE_BLOCKS = ("fence", "code_block")
_LINE_END = re.compile(r"\r\n?|\n")
# Word processors turn the hyphens into a dash, and a Japanese keyboard gives ％.
_COMMENT_MARK = re.compile(
    r"(?P<percent>[%％]{2}(?:[%％](?![%％]))?)|(?P<opens><!(?:--|[–—]))|(?P<closes>(?:--|[–—])>)"
)
# What may stand before a line's words: spaces, and the marks of quotes, lists and headings.
_CONTAINERS = r"(?:[^\S\r\n]|[>＞\ufeff]|(?:[-*+]|[0-9]{1,9}[.)]|\#{1,6})(?=\s))*+"
_NO_WORDS = re.compile(_CONTAINERS + r"(?:\[[ xX]\][ \t]*)?")  # and perhaps a tick box
_LINE_MARK = re.compile(  # a callout's `> [!name] title`, or `[//]: # (comment)`
    rf"""(?<![^\r\n]) {_CONTAINERS}
    (?: [\[［] [ ]? [!！] (?P<name>[^\]］\r\n]{{1,100}}) [\]］] (?=(?P<title>[^\r\n]*))
      | \[ [^\]\r\n]{{0,100}} \]: [ \t]* (?:\#|<>) (?=[\s("]) )  # a comment written as a link to nowhere
    """,
    re.VERBOSE,
)
# Obsidian shows only "the widow" of `[[Lady Sen|the widow]]`, and a picture in place of `![[sen.png]]`.
_UNSHOWN_NAME = re.compile(r"!\[\[[^\[\]\r\n]{1,500}+\]\]|(?<=\[\[)[^\[\]|\r\n]{1,500}+\|(?=[^\[\]\r\n]{1,500}+\]\])")
_SECRET_SECTION = re.compile(  # Foundry's
    r"""<(?P<tag>[a-z][a-z0-9]{0,20}+)\b[^<>]{0,200}?\bclass=(?:["'][^"'<>]{0,100}?)?\bsecret\b[^<>]{0,200}>"""
)
# The `> [!secret]` that opens a callout, and the `>` of each later line.
_CALLOUT_MARKS = re.compile(rf"\A{_CONTAINERS}\[![^\]\r\n]*\][-+]?|(?<=[\r\n])[ \t]*+> ?")
_SECRET_WORD = re.compile(
    r"(?:secret|spoiler|hidden|private|confidential|keeper|referee|gamemaster|dungeonmaster)s?|hide"
    r"|(?:gm|dm|kp)(?:s|only|notes?|info|secrets?|用|専用|向け|情報|メモ|용|전용)?"
    r"|秘密|秘匿|非公開|ネタバレ|シークレット|비밀|비공개|스포일러"
)
# Words that leave a title's meaning as it is, as in "For the GM's eyes only".
_FILLER = frozenset(("only", "note", "notes", "info", "eyes", "for", "the", "s", "alert"))
_FRONT_MATTER = re.compile(r"[\s\ufeff]*+(?P<fence>-{3,}+|\+{3,}+)[ \t]*+(?=[\r\n])")
_PROPERTY = re.compile(r"\s*+[\w\"'][\w \"'-]{0,100}+[:=]")  # a line of front matter, such as `tags:`
_SPACES = re.compile(r"[ \t\u3000]*+")
_BLANK_LINES = re.compile(r"(?:[ \t]*+(?:\r\n?|\n))*+")
_TAG_OPENS, _TAG_CLOSES = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
TAG = re.compile(f"{_TAG_OPENS}([0-9]+){_TAG_CLOSES}")


def tag(number: int) -> str:
    """A word to put in a text and look for after parsing, since the parser gives no positions within a line."""
    return f"{_TAG_OPENS}{number}{_TAG_CLOSES}"


def without_tags(text: str) -> str:
    """Of the same length, with nothing that could pass for a tag."""
    return text.replace(_TAG_OPENS, "\ufffd")


def _skip(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start


class Lines:
    """A text's lines, numbered as the parser numbers them."""

    def __init__(self, text: str) -> None:
        self.text = text
        breaks = list(_LINE_END.finditer(text))
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(text)]
        self._words_start: dict[int, int] = {}

    def number(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def start(self, number: int) -> int:
        return self._starts[number] if number < len(self._starts) else len(self.text)

    def end(self, number: int) -> int:
        """Before the line break."""
        return self._ends[number]

    def begins_line(self, position: int) -> bool:
        """No words stand before it on its line, though a bullet or a quote's marks may."""
        number = self.number(position)
        if number not in self._words_start:
            self._words_start[number] = _skip(_NO_WORDS, self.text, self.start(number), self.end(number))
        return position <= self._words_start[number]

    def ends_line(self, position: int) -> bool:
        return self.after_spaces(position) >= self.end(self.number(position))

    def after_spaces(self, position: int) -> int:
        return _skip(_SPACES, self.text, position, len(self.text))


def blocks(text: str) -> list[Token]:
    """Paragraphs, quotes and the like with their line numbers, without the work of parsing inside them."""
    return _BLOCKS_ONLY.parse(text)


def in_code(text: str, positions: Sequence[int]) -> set[int]:
    """Which of these ascending positions are in code. A tag is put at each, so none may split Markdown's syntax."""
    if not positions:
        return set()
    text = without_tags(text)
    pieces = [text[start:end] + tag(end) for start, end in zip([0, *positions], positions, strict=False)]
    code = []
    for token in blocks("".join(pieces) + text[positions[-1] :]):
        if token.type in _CODE_BLOCKS:
            code.append(token.content)
        elif token.type == "inline" and "`" in token.content and _TAG_OPENS in token.content:
            children = PARSER.parseInline(token.content)[0].children or ()
            code += [child.content for child in children if child.type == "code_inline"]
    return {int(position) for position in TAG.findall("".join(code))}


def _comment_end(opener: re.Match[str], later: Iterator[re.Match[str]], code: set[int]) -> int | None:
    """None if it is never closed, or if the mark that would close it is in code and so may not be meant to."""
    depth = 1
    for mark in later:
        if (mark.lastgroup == "percent") != (opener.lastgroup == "percent"):
            continue
        depth += 1 if mark.lastgroup == "opens" else -1
        if mark.end() in code:
            return None
        if not depth:
            return mark.end()
    return None


def _stray_mark(lines: Lines, unpaired: re.Match[str], pairs: Sequence[Secret]) -> int:
    """Where the doubt begins when a `%%` is left over.

    In `%% one … %% two %%` it is the first comment that was left open, and pairing in order would give "two" away.
    """
    if lines.begins_line(unpaired.start()) and not lines.ends_line(unpaired.end()):
        return unpaired.start()
    last_line = lines.number(unpaired.start())
    for pair in pairs:
        line = lines.number(pair.start)
        if line == last_line or line != lines.number(pair.end):
            return pair.start
    return unpaired.start()


def _comments(lines: Lines, marks: Sequence[re.Match[str]], code: set[int]) -> Iterator[Secret]:
    left = iter(marks)  # `_comment_end` takes from it too
    percent_pairs: list[Secret] = []
    for mark in left:
        if mark.end() in code or mark.lastgroup == "closes":
            continue
        end = _comment_end(mark, left, code)
        if end is None:
            start = _stray_mark(lines, mark, percent_pairs) if mark.lastgroup == "percent" else mark.start()
            yield Secret(start, len(lines.text), "unclosed")
            return
        comment = Secret(mark.start(), end, "comment")
        if mark.lastgroup == "percent":
            percent_pairs.append(comment)
        yield comment


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold_text(text))


def _says_secret(mark: re.Match[str]) -> bool:
    """`[!gm-note]` does, and so does `[!warning] GM only`, but not `[!info] The hidden valley`."""
    if mark["name"] is None:
        return True
    name = _words(mark["name"])
    if any(map(_SECRET_WORD.fullmatch, [*name, "".join(name)])):
        return True
    title = [word for word in _words(mark["title"]) if word not in _FILLER]
    return bool(title) and all(map(_SECRET_WORD.fullmatch, title))


def _callouts(lines: Lines, marks: Sequence[re.Match[str]]) -> Iterator[Secret]:
    """Each runs from its mark's line to the end of the innermost quote or, outside any, of the paragraph."""
    if not marks:
        return
    quote_ends: dict[int, int] = {}
    paragraph_ends: dict[int, int] = {}
    for token in blocks(lines.text):
        if token.map and token.type in ("blockquote_open", "paragraph_open"):
            ends = quote_ends if token.type == "blockquote_open" else paragraph_ends
            ends.update(dict.fromkeys(range(*token.map), token.map[1]))
    for mark in marks:
        first = lines.number(mark.start())
        after = quote_ends.get(first) or paragraph_ends.get(first) or first + 1
        yield Secret(mark.start(), lines.end(after - 1), "callout" if mark["name"] else "comment")


def _spoilers(lines: Lines) -> Iterator[Secret]:
    if "||" not in lines.text:
        return
    code_blocks = [token.map for token in blocks(lines.text) if token.map and token.type in _CODE_BLOCKS]
    code_lines = {number for first, after in code_blocks for number in range(first, after)}
    for start, end in spoilers(lines.text, lambda position: lines.number(position) in code_lines):
        yield Secret(start, end, "comment")


def _section_end(text: str, opener: re.Match[str]) -> int | None:
    depth = 1
    for mark in re.compile(rf"<(?P<closes>/?){opener['tag']}\b[^<>]{{0,500}}>").finditer(text, opener.end()):
        depth += -1 if mark["closes"] else 1
        if not depth:
            return mark.end()
    return None


def _in_other_apps_marks(lines: Lines, marks: Sequence[re.Match[str]]) -> Iterator[Secret]:
    """The `marks` of each pattern are in order."""
    text = lines.text
    reached = 0  # the end of the last section, within which no other counts
    for mark in marks:
        if mark.re is not _SECRET_SECTION:
            yield Secret(mark.start(), mark.end(), "comment")
        elif mark.start() >= reached:
            end = _section_end(text, mark)
            reached = end or len(text)
            yield Secret(mark.start(), reached, "comment" if end else "unclosed")
    yield from _spoilers(lines)


def _front_matter(text: str, *, at_top: bool) -> Iterator[Secret]:
    """Below another secret, or with no second line of dashes, it may be a plain rule: then a `name:` must follow."""
    opening = _FRONT_MATTER.match(text)
    if not opening:
        return
    closer = re.compile(rf"(?<=[\r\n])(?:[{opening['fence'][0]}]{{3,}}+)[ \t]*+(?![^\r\n])")
    closing = closer.search(text, opening.end())
    has_property = _PROPERTY.match(text, opening.end())
    if closing and (at_top or has_property):
        yield Secret(0, closing.end(), "front matter")
    elif has_property:
        yield Secret(0, len(text), "unclosed")


def _merged(secrets: Sequence[Secret], reach: Callable[[int], int] = lambda end: end - 1) -> list[Secret]:
    """Those that overlap become one. `reach` gives, for one's end, the last place at which another joins it."""
    merged: list[Secret] = []
    for secret in sorted(secrets):
        if not merged or secret.start > reach(merged[-1].end):
            merged.append(secret)
        elif secret.end > merged[-1].end:
            kind = "unclosed" if secret.kind == "unclosed" else merged[-1].kind
            merged[-1] = Secret(merged[-1].start, secret.end, kind)
    return merged


def _with_its_space(lines: Lines, secret: Secret, *, blank_above: bool) -> Secret:
    """Widened so that no empty bullet, doubled space or extra blank line tells the players that something was cut."""
    text = lines.text
    start, end, kind = secret
    if lines.begins_line(start) and lines.ends_line(end):
        start, end = lines.start(lines.number(start)), lines.start(lines.number(end) + 1)
        if blank_above:
            end = _skip(_BLANK_LINES, text, end, len(text))
    elif lines.begins_line(start):
        end = lines.after_spaces(end)
    elif lines.ends_line(end) or text[end] in " \t.,;:!?)":
        while text[start - 1] in " \t":
            start -= 1
    return Secret(start, end, kind)


def _one_pass(text: str, *, at_top: bool) -> list[Secret]:
    comment_marks = list(_COMMENT_MARK.finditer(text))
    line_marks = list(filter(_says_secret, _LINE_MARK.finditer(text)))
    lines = Lines(text)
    other_marks = [*_UNSHOWN_NAME.finditer(text), *_SECRET_SECTION.finditer(text)]
    code = in_code(text, sorted({mark.end() for mark in (*comment_marks, *line_marks, *other_marks)}))
    callouts = _callouts(lines, [mark for mark in line_marks if mark.end() not in code])
    found = [*_front_matter(text, at_top=at_top), *_comments(lines, comment_marks, code), *callouts]
    found += _in_other_apps_marks(lines, [mark for mark in other_marks if mark.end() not in code])
    widened: list[Secret] = []
    blank_above = True
    # Secrets with only spaces between them are one, or the line that they share would be left behind empty.
    for secret in _merged(found, lines.after_spaces):
        line = lines.number(secret.start)
        follows_secret = bool(widened) and widened[-1].end == lines.start(line)
        if line and not follows_secret:
            blank_above = lines.ends_line(lines.start(line - 1))
        widened.append(_with_its_space(lines, secret, blank_above=blank_above))
    return _merged(widened)


def inside(text: str, secret: Secret) -> str:
    """What the secret says, without the marks that make it one."""
    written = text[secret.start : secret.end]
    if secret.kind == "callout":
        return _CALLOUT_MARKS.sub("", written).strip()
    if secret.kind == "front matter":
        return "\n".join(_LINE_END.split(written.strip().lstrip("\ufeff").strip())[1:-1])
    return _COMMENT_MARK.sub("", written).strip()


def public_pieces(text: str, secrets: Sequence[Secret]) -> list[str]:
    """What lies before, between and after them: one more piece than there are secrets."""
    starts = [0, *(secret.end for secret in secrets)]
    ends = [*(secret.start for secret in secrets), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def find_secrets(text: str) -> list[Secret]:
    """In order, and never overlapping.

    Cutting one out can bring another to light, as in `> %% to do %% [!secret]`, so what is left is read again.
    """
    secrets: list[Secret] = []
    for passes in range(1, _MOST_PASSES + 1):
        pieces = public_pieces(text, secrets)
        found = _one_pass("".join(pieces), at_top=not secrets)
        if not found:
            break
        # Their positions are in the text that was left. Each moves on by all that had been cut out before it.
        cuts = list(accumulate(map(len, pieces[:-1])))
        cut_before = [0, *accumulate(secret.end - secret.start for secret in secrets)]
        found = [
            Secret(start + cut_before[bisect_right(cuts, start)], end + cut_before[bisect_right(cuts, end - 1)], kind)
            for start, end, kind in found
        ]
        if passes == _MOST_PASSES:
            found = [Secret(found[0].start, len(text), "unclosed")]
        secrets = _merged([*secrets, *found])
    return secrets


def for_players(text: str) -> str:
    """The text as it was written, less its secrets. Empty if it holds nothing else."""
    return "".join(public_pieces(text, find_secrets(text))).rstrip().lstrip("\r\n")
