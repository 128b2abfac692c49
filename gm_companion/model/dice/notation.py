"""Reading free dice, such as `2D10+3>=11 climb the wall`."""

import re
from functools import lru_cache
from string import ascii_uppercase

from gm_companion.model.dice.expression import OPERATIONS, Expression, Formula, Operation, Pool
from gm_companion.model.refusal import Refusal

__all__ = ["MAX_DICE", "MAX_LENGTH", "MAX_SIDES", "Expression", "NotationError", "parse"]

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_LENGTH = 500

# One character for one, unlike NFKC, so a position in the folded text is a position in the typed one.
_FOLD = {
    **{code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)},  # full-width forms
    **{ord(letter): letter.lower() for letter in ascii_uppercase},
    **dict(zip(map(ord, "×÷−–ー≧≦"), "*/---≥≤", strict=True)),  # a Japanese keyboard's minus key gives ー
}
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<="}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_PARENTHESIS, _SIGN = 0, 3

_NO_WORD = r"(?![^\W\d])"  # no letter follows, as it does in `dodge` and `khan`
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<pool>(?:(?P<dice>[0-9]+)\s*)?d{_NO_WORD}(?:\s*(?P<sides>[0-9]+|%))?
            (?:\s*(?P<rule>[kd][hl]){_NO_WORD}(?:\s*(?P<amount>[0-9]+))?)?)
      | (?P<number>[0-9]+)
      | (?P<operator>[-+*/])
      | (?P<open>\() | (?P<close>\))
      | (?P<comparison>[<>=!]=|<>|[<>=≥≤≠])
      | (?P<other>)
    )""",
    re.VERBOSE,
)
_TAG = re.compile(r"\s+</?(?!d[0-9%])[a-z][^<>]*>")  # the label `<b>Oni</b>` is no comparison
# Taken for a label, these would silently give a total that the GM did not mean.
_STRAY_NOTATION = re.compile(r"[-+*/(\s0-9]*d\s*[0-9%]|[kd][hl][0-9]*\b|[-+*/()<>=≥≤≠!%^.,\s0-9]+$")


class NotationError(Refusal):
    """Text that is not a roll. `position` is the index of the fault in the text as typed."""

    def __init__(self, cause: str, text: str, position: int) -> None:
        start, end = max(position - 24, 0), position + 16
        quote = f"{'…' * (start > 0)}{text[start:position]}▸{text[position:end]}{'…' * (end < len(text))}"
        quote = "".join(character if character.isprintable() else " " for character in quote)
        super().__init__(f"{cause} (character {position + 1}): {quote}")
        self.position = position


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll has at most {MAX_LENGTH} characters", text, MAX_LENGTH)
    return _Reader(text).expression()


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.folded = typed.translate(_FOLD)
        self.canonical = ""
        self.dice = 0
        self.end = 0  # of what has been read
        self.look()

    def look(self) -> None:
        token = _TOKEN.match(self.folded, self.end)
        assert token and token.lastgroup  # `other` matches anywhere
        self.token, self.kind = token, token.lastgroup

    def take(self, canonical: str) -> None:
        self.canonical += canonical
        self.end = self.token.end()
        self.look()

    def error(self, cause: str, position: int | None = None) -> NotationError:
        return NotationError(cause, self.typed, self.token.start(self.kind) if position is None else position)

    def expression(self) -> Expression:
        formula = self.formula()
        comparison, target = "", None
        if self.at_comparison():
            comparison = _SPELLINGS.get(self.token["comparison"], self.token["comparison"])
            self.take(comparison)
            target = self.formula()
        label = self.label()
        # Spelling out `d6` as `1d6` must not make a text that is too long to be read back.
        text = self.canonical if len(self.canonical) <= MAX_LENGTH else self.folded[: self.end].strip()
        return Expression(text, label, formula, comparison, target)

    def at_comparison(self) -> bool:
        return self.kind == "comparison" and not _TAG.match(self.folded, self.end)

    def formula(self) -> Formula:
        """The shunting-yard algorithm, which needs no recursion."""
        steps: list[int | Pool | Operation] = []
        parts: list[str | Pool] = []
        waiting: list[tuple[int, str, int]] = []  # precedence, symbol, position

        def release(precedence: int) -> None:
            while waiting and waiting[-1][0] >= precedence:
                steps.append(OPERATIONS[waiting.pop()[1]])

        while True:
            while (symbol := self.token[self.kind]) in ("(", "-", "+"):
                if symbol != "(":
                    steps.append(0)  # -x is 0-x, bound tightly
                waiting.append((_PARENTHESIS if symbol == "(" else _SIGN, symbol, self.token.end() - 1))
                parts.append(symbol)
                self.take(symbol)
            operand = self.operand()
            steps.append(operand)
            parts.append(operand if isinstance(operand, Pool) else str(operand))
            while self.kind == "close":
                release(_PARENTHESIS + 1)
                if not waiting:
                    raise self.error("This ) has no ( before it")
                waiting.pop()
                parts.append(")")
                self.take(")")
            if self.kind != "operator":
                break
            symbol = self.token["operator"]
            release(_PRECEDENCE[symbol])
            waiting.append((_PRECEDENCE[symbol], symbol, self.token.end() - 1))
            parts.append(f" {symbol} ")
            self.take(symbol)
        release(_PARENTHESIS + 1)
        if waiting and ")" in self.folded[self.end :]:
            raise self.error("Expected an operator or )")
        if waiting:
            raise self.error("This ( is never closed", waiting[-1][2])
        return Formula(tuple(steps), tuple(parts))

    def operand(self) -> int | Pool:
        if self.kind == "pool":
            return self.pool()
        if self.kind != "number":
            raise self.error("Expected a number or dice, such as 3 or 2d6")
        number = int(self.token["number"])
        self.take(str(number))
        return number

    def pool(self) -> Pool:
        token = self.token
        if not token["sides"]:
            raise self.error("Expected the number of sides", self.folded.index("d", self.end) + 1)
        dice = int(token["dice"] or 1)
        sides = 100 if token["sides"] == "%" else int(token["sides"])
        self.dice += dice
        if not dice:
            raise self.error("Roll at least one die")
        if self.dice > MAX_DICE:
            raise self.error(f"A roll has at most {MAX_DICE:,} dice")
        if not 1 <= sides <= MAX_SIDES:
            raise self.error(f"A die has from 1 to {MAX_SIDES:,} sides", token.start("sides"))
        rule = token["rule"]
        if not rule:
            self.take(f"{dice}d{sides}")
            return Pool(dice, sides, dice, True)
        amount = int(token["amount"] or 1)
        self.take(f"{dice}d{sides}{rule}{amount}")
        keep = min(amount, dice) if rule in ("kh", "kl") else max(dice - amount, 0)
        return Pool(dice, sides, keep, rule in ("kh", "dl"))

    def label(self) -> str:
        start = self.token.start(self.kind)
        if start == len(self.typed):
            return ""
        if self.at_comparison():
            raise self.error("A roll has only one comparison")
        if start == self.end and self.folded[start] == ".":
            raise self.error("Only whole numbers are allowed")
        if start == self.end:
            raise self.error("Expected an operator, or a space before the label")
        if _STRAY_NOTATION.match(self.folded, start):
            raise self.error("Expected an operator, or a label in words")
        return self.typed[start:].rstrip()
