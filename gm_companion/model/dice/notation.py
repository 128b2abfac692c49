"""Reading free dice, such as `2D10+3>=11 climb the wall`."""

import re
from functools import lru_cache
from string import ascii_uppercase

from msgspec import Struct

from gm_companion.model.dice import labels
from gm_companion.model.dice.expression import OPERATIONS, Digits, Expression, Formula, Operation, Pool
from gm_companion.model.refusal import Refusal

__all__ = ["MAX_DICE", "MAX_LENGTH", "MAX_REPEATS", "MAX_SIDES", "Expression", "NotationError", "parse"]

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_LENGTH = 500
MAX_REPEATS = 100

# One character for one, unlike NFKC, so a position in the folded text is a position in the typed one.
_FOLD = {
    **{code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)},  # full-width forms
    **{ord(letter): letter.lower() for letter in ascii_uppercase},
    **dict.fromkeys(map(ord, "×✕✖⨯∗⋅"), "*"),
    **dict.fromkeys(map(ord, "−–‐‑‒"), "-"),
    **dict(zip(map(ord, "÷≧≦【】"), "/≥≤[]", strict=True)),
}
# A Japanese keyboard's minus key gives ー, which after kana is a long vowel.
_JAPANESE_MINUS = re.compile(r"(?<![ぁ-ー])ー")
_SPELLINGS = {"==": "=", "=>": ">=", "=<": "<=", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<="}
_DIGIT_ORDERS: dict[str, Digits] = {"": "as rolled", "a": "low first", "d": "high first"}
_ORDER_SPELLINGS = {"n": "", "s": "a"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_PARENTHESIS, _SIGN = 0, 3

_NO_WORD = r"(?![^\W\d])"  # no letter follows, as it does in `dodge` and `khan`
_OPERAND = r"[-+(\s]*(?:[0-9]|d[0-9%])"
_TIMES = r"x(?=[(\s]*(?:[0-9]|d[0-9%]))"
_COMPARISON = r"[<>=!]=|<>|=[<>]|[<>=≥≤≠]"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<pool>(?:(?P<dice>[0-9]+)\s*)?d{_NO_WORD}(?:\s*(?P<sides>[0-9]+|%))?
            (?:\s*(?P<rule>[kd][hl]){_NO_WORD}(?:\s*(?P<amount>[0-9]+))?)?)
      | (?P<number>[0-9]+)
      | (?P<operator>[-+*/]|{_TIMES})
      | (?P<open>\() | (?P<close>\))
      | (?P<comparison>{_COMPARISON})
      | (?P<end>\Z) | (?P<other>)
    )""",
    re.VERBOSE,
)
_NOTATION = {"operator", "close", "end"}  # the kinds of token that never begin a label
_DIGIT_ORDER = re.compile(r"(?:[adns](?![a-z0-9]))?")
_REPEAT = re.compile(r"\s*(?:x|\*|rep|repeat)\s*([0-9]+)\s+(?=\S)")
_TAG = re.compile(r"\s+</?(?!d[0-9%])[a-z][^<>]*>")  # the label `<b>Oni</b>` is no comparison
_RESUMES = re.compile(rf"(?P<sign>[-+*/]|(?<![a-z]){_TIMES}|{_COMPARISON})(?={_OPERAND})|[()]")
# `2d6 x3` is three rolls to some and a triple to others. Nobody means ten rolls by `1d6 x10`.
_TIMES_OR_REPEAT = re.compile(r"(?<=\s)x[2-9](?![0-9d])|(?:(?<=^[2-9])|(?<=^[2-9]\s))x\s*[0-9]*d")
_ROLLING_UNDER = "Say which die counts: 2d20kl1 keeps the lower, and 2d20kh1 the higher"
_LAST_BONUS = re.compile(r"\+[0-9]+\s*$")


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


class _Placed(Struct, frozen=True):
    """A pool, and where it stands in all that has been read, so that later words can change it."""

    pool: Pool
    steps: list[int | Pool | Operation]
    step: int
    parts: list[str | Pool]
    part: int
    piece: int  # of the canonical text
    end: int


def _with_rule(dice: int, sides: int, rule: str, amount: int) -> Pool:
    keep = min(amount, dice) if rule in ("kh", "kl") else max(dice - amount, 0)
    return Pool(dice, sides, keep, highest=rule in ("kh", "dl"))


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.folded = typed.lower() if typed.isascii() else _JAPANESE_MINUS.sub("-", typed.translate(_FOLD))
        self.canonical: list[str] = []
        self.labels: list[str] = []
        self.pools: list[_Placed] = []
        self.comparison = ""
        self.has_advantage = False
        self.dice = 0
        self.end = 0  # of what has been read
        self.repeats = self.repeat()
        self.look()

    def repeat(self) -> int:
        found = _REPEAT.match(self.folded)
        if not found:
            return 1
        if not 1 <= int(found[1]) <= MAX_REPEATS:
            raise self.error(f"A roll is repeated from 1 to {MAX_REPEATS} times", found.start(1))
        self.end = found.end()
        return int(found[1])

    def look(self) -> None:
        token = _TOKEN.match(self.folded, self.end)
        assert token and token.lastgroup  # `other` matches anywhere
        self.token, self.kind = token, token.lastgroup

    def take(self, canonical: str) -> None:
        self.canonical.append(canonical)
        self.end = self.token.end()
        self.look()

    def skip_to(self, end: int) -> None:
        self.end = end
        self.look()

    def error(self, cause: str, position: int | None = None) -> NotationError:
        return NotationError(cause, self.typed, self.token.start(self.kind) if position is None else position)

    def expression(self) -> Expression:
        steps, parts = self.formula()
        target = None
        if self.at_comparison():
            self.comparison = _SPELLINGS.get(self.token["comparison"], self.token["comparison"])
            if self.has_advantage and self.comparison in ("<", "<="):
                raise self.error(_ROLLING_UNDER)
            self.take(self.comparison)
            target_steps, target_parts = self.formula()
            target = Formula(tuple(target_steps), tuple(target_parts))
        if self.at_comparison():
            raise self.error("A roll has only one comparison")
        text = "".join(self.canonical)
        if len(text) > MAX_LENGTH:  # spelling out `d6` as `1d6` must not make a text too long to be read back
            text = re.sub(r"(?<![0-9])1d", "d", text)
        formula = Formula(tuple(steps), tuple(parts))
        return Expression(
            text=text,
            label=", ".join(self.labels),
            formula=formula,
            comparison=self.comparison,
            target=target,
            repeats=self.repeats,
        )

    def at_comparison(self) -> bool:
        return self.kind == "comparison" and not _TAG.match(self.folded, self.end)

    def formula(self) -> tuple[list[int | Pool | Operation], list[str | Pool]]:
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
            if isinstance(operand, Pool):
                piece = len(self.canonical) - 1
                self.pools.append(
                    _Placed(
                        pool=operand,
                        steps=steps,
                        step=len(steps),
                        parts=parts,
                        part=len(parts),
                        piece=piece,
                        end=self.end,
                    )
                )
                parts.append(operand)
            else:
                parts.append(str(operand))
            steps.append(operand)
            if self.kind not in _NOTATION:
                self.words(waiting, steps)
            while self.kind == "close":
                release(_PARENTHESIS + 1)
                if not waiting:
                    raise self.error("This ) has no ( before it")
                waiting.pop()
                parts.append(")")
                self.take(")")
                if self.kind not in _NOTATION:
                    self.words(waiting, steps)
            if self.kind != "operator":
                break
            symbol = self.token["operator"]
            if symbol == "x":
                self.check_times(waiting)
                symbol = "*"
            release(_PRECEDENCE[symbol])
            waiting.append((_PRECEDENCE[symbol], symbol, self.token.end() - 1))
            parts.append(f" {symbol} ")
            self.take(symbol)
        release(_PARENTHESIS + 1)
        if waiting:
            raise self.error("This ( is never closed", waiting[-1][2])
        return steps, parts

    def check_times(self, waiting: list[tuple[int, str, int]]) -> None:
        """An `x` multiplies, unless it could mean something else here."""
        if waiting and waiting[-1][0] == _PRECEDENCE["+"]:  # a book's 2d4+1 x 10 multiplies the sum
            raise self.error("To multiply the sum write (2d4+1)*10, and the last term alone 2d4+1*10")
        if _TIMES_OR_REPEAT.match(self.folded, self.token.start("operator")):
            raise self.error("To multiply write 2d6*3, and to roll three times write x3 2d6")
        if self.pools and self.pools[-1].end == self.end:
            last = self.pools[-1].pool
            if re.match(rf"x{last.sides}(?![0-9])", self.folded[self.end :]):  # Foundry's exploding dice
                raise self.error(f"To multiply write *{last.sides}. Dice do not explode here")

    def operand(self) -> int | Pool:
        if self.kind == "pool":
            return self.pool()
        if self.kind != "number":
            raise self.error(
                labels.in_place_of_a_term(self.folded, self.end) or "Expected a number or dice, such as 3 or 2d6"
            )
        number = int(self.token["number"])
        self.take(str(number))
        return number

    def count(self, dice: int) -> None:
        self.dice += dice * self.repeats
        if self.dice > MAX_DICE:
            raise self.error(f"A roll has at most {MAX_DICE:,} dice")

    def pool(self) -> Pool:
        token = self.token
        if not token["sides"]:
            raise self.error("Expected the number of sides", self.folded.index("d", self.end) + 1)
        dice = int(token["dice"] or 1)
        sides = 100 if token["sides"] == "%" else int(token["sides"])
        if not dice:
            raise self.error("Roll at least one die")
        if dice == 1 and token["sides"] in ("66", "666"):
            return self.digits()
        self.count(dice)
        if not 1 <= sides <= MAX_SIDES:
            raise self.error(f"A die has from 1 to {MAX_SIDES:,} sides", token.start("sides"))
        written = f"{dice}d{sides}"
        if written in ("1d66", "1d666"):  # which would be read back as digits
            written = f"1d0{sides}"
        rule = token["rule"]
        if not rule:
            self.take(written)
            return Pool(dice, sides, dice, highest=True)
        amount = int(token["amount"] or 1)
        self.take(f"{written}{rule}{amount}")
        return _with_rule(dice, sides, rule, amount)

    def digits(self) -> Pool:
        """A d66: one six-sided die for each digit."""
        sixes, suffix = self.token["sides"], _DIGIT_ORDER.match(self.folded, self.token.end())
        assert suffix  # it may be empty
        if self.token["rule"]:
            raise self.error(f"Write d{sixes}a to read the lowest die first, or d{sixes}d the highest")
        self.count(len(sixes))
        order = _ORDER_SPELLINGS.get(suffix[0], suffix[0])
        self.canonical.append(f"d{sixes}{order}")
        self.skip_to(suffix.end())
        return Pool(len(sixes), 6, len(sixes), highest=True, digits=_DIGIT_ORDERS[order])

    def at_notation(self) -> bool:
        """Whether the roll goes on, or ends, with no words first."""
        return self.kind in _NOTATION or self.at_comparison()

    def words(self, waiting: list[tuple[int, str, int]], steps: list[int | Pool | Operation]) -> None:
        """Reads what may follow a term: a rule in words, and then a label."""
        if self.at_comparison():
            return
        if worded := labels.worded_rule(self.folded, self.end):
            self.apply(worded)
        if not self.at_notation():
            in_parentheses = any(symbol == "(" for _, symbol, _ in waiting)
            self.label(in_parentheses=in_parentheses, has_bonus=any(isinstance(step, int) for step in steps))

    def apply(self, worded: labels.WordedRule) -> None:
        """`adv` is for the one d20. `drop lowest` is for the dice just before it, or else the only dice."""
        if worded.is_advantage:
            meant = [each for each in self.pools if each.pool.sides == 20 and each.pool.dice <= 2]
        else:
            meant = [each for each in self.pools if each.end == self.end] or self.pools
        if len(meant) != 1 or not re.fullmatch("[0-9]+d[1-9][0-9]*", self.canonical[meant[0].piece]):
            raise self.error(f"{worded.notation}. {labels.IN_BRACKETS}")
        placed = meant[0]
        dice, sides = 2 if worded.is_advantage else placed.pool.dice, placed.pool.sides
        if not 0 < worded.amount < dice:
            raise self.error(f"{worded.notation}. {labels.IN_BRACKETS}")
        if worded.is_advantage and self.comparison in ("<", "<="):
            raise self.error(_ROLLING_UNDER)
        self.has_advantage |= worded.is_advantage
        self.count(dice - placed.pool.dice)
        placed.steps[placed.step] = placed.parts[placed.part] = _with_rule(dice, sides, worded.rule, worded.amount)
        self.canonical[placed.piece] = f"{dice}d{sides}{worded.rule}{worded.amount}"
        self.skip_to(worded.end)
        if self.comparison and self.kind == "operator":  # it would change the target
            raise self.error("Put this arithmetic before the comparison")

    def label(self, *, in_parentheses: bool, has_bonus: bool) -> None:
        start = self.token.start(self.kind)
        if advice := labels.foreign_opening(self.folded):
            raise self.error(advice)
        if advice := labels.foreign_notation(self.folded, start):
            raise self.error(advice if start == self.end else f"{advice}. {labels.IN_BRACKETS}")
        if start == self.end and self.folded[start] in ".," and self.folded[start + 1 : start + 2].isdigit():
            raise self.error("Only whole numbers are allowed, with nothing between their digits")
        if start == self.end and self.folded[start] != "[":
            raise self.error(f"Expected an operator{' or )' if in_parentheses else ', or a space before the label'}")
        end = self.end_of_label(start, in_parentheses=in_parentheses)
        folded = self.folded[start:end].rstrip()
        if fault := labels.fault_in(folded):
            raise self.error(fault[0], start + fault[1])
        if end < len(self.folded) and self.folded[end] != ")":
            self.check_sign_after(folded, end, has_bonus=has_bonus)
        typed = self.typed[start : start + len(folded)]
        self.labels.append(typed[1:-1] if re.fullmatch(r"\[[^\[\]]*\]", folded) else typed)
        self.skip_to(start + len(folded))

    def end_of_label(self, start: int, *, in_parentheses: bool) -> int:
        """A label runs up to the next arithmetic, or to the ) that closes the term."""
        depth = 0
        for found in _RESUMES.finditer(labels.masked(self.folded), start):
            if found["sign"] and depth:
                raise self.error(f"Put this arithmetic straight after the dice. {labels.IN_BRACKETS}", found.start())
            if found["sign"] or (found[0] == ")" and not depth and in_parentheses):
                return found.start()
            depth = max(0, depth + (1 if found[0] == "(" else -1))
        return len(self.folded)

    def check_sign_after(self, label: str, sign: int, *, has_bonus: bool) -> None:
        """`cut + 2d6` is arithmetic, but `Gaki-2`, `rooms 1 - 3` and `1d8+3 sword +1` could be labels throughout."""
        is_comparison = self.folded[sign] not in "+-*/x"
        stands_apart = self.folded[sign - 1].isspace() or label.endswith(("]", ")"))
        adds_dice = re.match(r"[-+]\s*[0-9]*d[0-9%]", self.folded[sign:])
        in_doubt = (
            not stands_apart
            or self.comparison  # it would change the target
            or self.folded[sign] == "="  # as in `DC = 15`
            or (label[-1].isdigit() and not is_comparison)
            or (has_bonus and not label.endswith("]") and _LAST_BONUS.match(self.folded, sign))
        )
        if in_doubt and (self.comparison or not adds_dice):
            raise self.error(f"Put this arithmetic before the label. {labels.IN_BRACKETS}", sign)
