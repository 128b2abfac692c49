"""Telling a label from words and signs that were meant to change the roll. Patterns read the folded text."""

import re
from typing import Literal, NamedTuple

IN_BRACKETS = "If it is part of the label, put it in [brackets]"
_KEEP_OR_DROP = "To keep or drop dice, write 4d6kh3, 2d20kl1 or 4d6dl1"
_ADVANTAGE = "For advantage write 2d20kh1, and for disadvantage 2d20kl1"
_EXPLODE = "Dice do not explode here: roll the extra dice yourself"
_REROLL = "Dice are not rerolled here: roll again yourself"
_COUNT = "Successes are not counted here: write x5 d10>=8 to judge each die"
_REPEAT = "To repeat a roll, begin with the count, as in x3 2d6"
_SECRET = "To keep a roll from the players, add secret=yes, or press Secret in Free dice"
_NO_BOUNDS = "A roll has no minimum or maximum here"
_ARITHMETIC = "Write arithmetic in signs, as in 2d6*2+1 or 8d6/2"

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_AMOUNT = rf"(?:[0-9]+|{'|'.join(_COUNTS)})"
# Such as `drop lowest`, `, keep the best two`, `keep 3` and `(with advantage)`.
_WORDED_RULE = re.compile(
    rf"""\s*(?:,\s*)?(?P<parenthesis>\(\s*)?(?:
        (?P<verb>keep|drop)\s+(?:the\s+)?
        (?: (?:(?P<before>{_AMOUNT})\s+)?(?:(?P<high>highest|best)|lowest|worst)(?:\s+(?P<after>{_AMOUNT}))?
          | (?P<alone>[0-9]+)(?!\s+[^\W\d]) )  # but not `drop 2 coins`
      | (?:with\s+|at\s+|w/\s*)?(?:(?P<advantage>advantage|adv)|disadvantage|disadv|dis)
    )(?![\w'’]|-[^\W\d]|\s+(?:of|table)\b)(?(parenthesis)\s*\))(?:[,.:;](?!\S))?""",
    re.VERBOSE,
)

Rule = Literal["kh", "kl", "dh", "dl"]
"""Keep or drop, the highest or the lowest."""


class WordedRule(NamedTuple):
    """`drop lowest` or `adv`, as the notation would say it."""

    rule: Rule
    amount: int
    is_advantage: bool  # or disadvantage: the die is rolled twice
    end: int

    @property
    def notation(self) -> str:
        return _ADVANTAGE if self.is_advantage else _KEEP_OR_DROP


def worded_rule(folded: str, start: int) -> WordedRule | None:
    found = _WORDED_RULE.match(folded, start)
    if not found:
        return None
    if not found["verb"]:
        return WordedRule("kh" if found["advantage"] else "kl", 1, is_advantage=True, end=found.end())
    typed = found["before"] or found["after"] or found["alone"] or "1"
    amount = _COUNTS.get(typed) or int(typed)
    rule: Rule
    if found["verb"] == "keep":
        rule = "kh" if found["high"] or found["alone"] else "kl"
    else:
        rule = "dh" if found["high"] else "dl"
    return WordedRule(rule, amount, is_advantage=False, end=found.end())


_THRESHOLD = r"[<>=]*[0-9]+"
_WORD_ENDS = r"(?![^\W\d])"

# Each list pairs a pattern with advice on what to write instead. The first two are compiled only when they are used,
# since most rolls have no label.

# What other dice rollers put straight after the dice, such as `k3`, `!`, `r1`, `cs>7` and `min2`.
_FOREIGN_NOTATION = (
    (rf"(?:[kdp][hl][0-9]*|[kd][0-9]+){_WORD_ENDS}", f"Expected an operator. {_KEEP_OR_DROP}"),
    (rf"!(?![^\W\d]{{2}})|(?:e|ie|xo|ra){_THRESHOLD}|x[<>=]|xo?\s*(?:$|[-+](?![^\W\d]{{2}}))", _EXPLODE),
    (rf"(?:r|ro|rr){_THRESHOLD}", _REROLL),
    (rf"(?:cs|cf|t|f){_THRESHOLD}|b[0-9]+\b", _COUNT),
    (rf"(?:mi|ma|min|max){_THRESHOLD}", _NO_BOUNDS),
    (r"#\s*[0-9]*d[0-9]", _REPEAT),
    (rf"(?<=[0-9])[hl][0-9]*{_WORD_ENDS}", _KEEP_OR_DROP),
    (rf"df{_WORD_ENDS}", "For four Fate dice, write 4d3-8"),
)
# Words in a label that were meant to change the roll, such as `take the best`, `reroll ones`, `3 times` and `halved`.
_MEANT_AS_NOTATION = (
    (r"(?<![a-z0-9])[0-9]*d[0-9%]", "Expected an operator before these dice, as in 1d8 cut + 2d6 fire"),
    (r"\b(?:adv|dis|disadv?|dadv|(?:dis)?advantaged?)\b|^(?:a|ea|有利|不利|유리|불리)$", _ADVANTAGE),
    (
        r"\b(?:keep|drop|take|pick|use|choose|discard|ignore|remove|minus|less|without)(?:ping|ing)?"
        rf"[-\s]*(?:the\s+)?(?:{_AMOUNT}\s+)?"
        r"(?:(?:high|low)(?:est|er)?|best|better|worst|worse|top|bottom)\b"
        r"|\b(?:keep|drop)\s*[0-9]|\b[kd][hl][0-9]+\b|^(?:and|&)\s+(?:the\s+)?(?:highest|lowest)\b"
        r"|\b(?:highest|lowest)\s+(?:die|dice|dropped|kept|only|counts)\b"
        rf"|^(?:keep|drop|h|l|(?:high|low)(?:est|er)?|best|worst|top|bottom)(?:$|\s+(?:of\s+)?{_AMOUNT}\b)",
        _KEEP_OR_DROP,
    ),
    (r"\bre-?roll", _REROLL),
    (r"^explod|\bexplod(?:e|es|ing)(?:$|\s+(?:on|dice|[0-9]))", _EXPLODE),
    (r"^(?:count\s+)?successes\b", _COUNT),
    (rf"\b(?:{_AMOUNT}|six|ten)\s*times\b|^(?:twice|thrice)\b|^rep(?:eat)?\s*[0-9]|^[0-9]+\s*[x回회]$", _REPEAT),
    (
        r"^(?:half|halved?|doubled?|tripled?|squared)(?:$|\s+(?:damage|dmg)\b)|^[0-9]+\s*[倍배]"
        r"|\b(?:halved|doubled|tripled)$|^(?:半分|半減|절반)$|^[½¼⅓]|^[0-9]+x\s|^(?:x|times)\s|^(?:by|and)\s+[0-9]+$"
        r"|\b(?:plus|minus|times|add|subtract|(?:divided?|multipl(?:y|ied))\s+by)\s+[0-9]"
        rf"|\b(?:plus|minus|times|(?:divided|multiplied)\s+by)\s+(?:{_AMOUNT}|six|ten)$|&\s*[0-9]+$",
        _ARITHMETIC,
    ),
    (r"\bround(?:ed|ing)?\s+(?:down|up)\b", "Each division rounds to the nearest, and a half goes up"),
    (r"\b(?:min|max|minimum|maximum)\.?\s*(?:of\s+)?[0-9]", _NO_BOUNDS),
    (r"^(?:min|max|minimum|maximum|maximi[sz]ed|average|avg)$", "Dice are always rolled: for a fixed total, write it"),
    (r"\bdice\s*:?\s*[0-9]|^dice$", "Give real dice with no spaces, as in dice=3,4"),
    (r"^(?:secret|secretly|hidden|private|blind|[gd]m[- ]only)$|\bsecret\s*[=:]\s*(?:y|true|on)", _SECRET),
    (r"[—➕➖﹢﹣±·]\s*[0-9]+$", _ARITHMETIC),
    (r"\s\+|\s[-*/]$", "Expected a number or dice after this sign"),
    (r"^[^\w\s#\[(\"'“‘「]+\s*[0-9]|^0[0-9]", "Expected an operator, or a label in words"),
)
# No words at all, or dice in brackets such as `[2d6+1]`.
_ONLY_SIGNS = re.compile(r"[-+*/()\[\]<>=≥≤≠!%^.,\s0-9]+|\[[-+*/\s]*[0-9]*d[0-9%]+[-+*/\s0-9]*\]")
BRACKETED = re.compile(r"\[[^\[\]]*\]")
# Other rollers' openings: `s2d6`, `x2 x3 d6` and `3 2d6`.
_BEFORE_A_ROLL = (
    (re.compile(r"\s*s\s*(?:[0-9]*d[0-9%]|(?:x|rep|repeat)[0-9])"), _SECRET),
    (re.compile(r"\s*x?\s*(?:rep|repeat)?\s*[0-9]+\s+(?:x|rep|repeat)[0-9]"), "A roll has only one repeat"),
    (re.compile(r"\s*[0-9]+\s+(?:times\s+)?[0-9]+d[0-9%]"), _REPEAT),
)
# Words where a number or dice should stand: `d20+adv` and `4d6-L`.
_FOR_A_TERM = (
    (re.compile(r"\s*(?:adv|dis|(?:dis)?advantage)\b"), _ADVANTAGE),
    (re.compile(r"\s*(?:the\s+)?(?:[hl]|(?:high|low)(?:est|er)|best|worst)\b"), _KEEP_OR_DROP),
)


def masked(folded: str) -> str:
    """With what is in brackets blanked out, so that nothing there is read as notation."""
    return BRACKETED.sub(lambda found: "[".ljust(len(found[0]) - 1, "_") + "]", folded)


def foreign_notation(folded: str, start: int) -> str:
    """What to write instead, where another roller's notation stands here."""
    return next((advice for pattern, advice in _FOREIGN_NOTATION if re.compile(pattern).match(folded, start)), "")


def foreign_opening(folded: str) -> str:
    """What to write instead, where the roll begins in another roller's way."""
    return next((advice for pattern, advice in _BEFORE_A_ROLL if pattern.match(folded)), "")


def in_place_of_a_term(folded: str, start: int) -> str:
    """What to write instead, where a known word stands for a number or dice, as in `4d6-L`."""
    return foreign_opening(folded) or next((advice for word, advice in _FOR_A_TERM if word.match(folded, start)), "")


class Fault(NamedTuple):
    cause: str
    position: int  # in the label


def fault_in(label: str) -> Fault | None:
    """Why this cannot be just a label."""
    if _ONLY_SIGNS.fullmatch(label):
        return Fault("Expected an operator, or a label in words", 0)
    hidden = masked(label)
    for pattern, advice in _MEANT_AS_NOTATION:
        if found := re.search(pattern, hidden):
            return Fault(f"{advice}. {IN_BRACKETS}", found.start())
    return None
