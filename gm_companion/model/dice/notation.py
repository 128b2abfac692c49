"""Reading free dice, such as `2D10+3>=11 climb the wall`."""

import re
from functools import lru_cache
from string import ascii_uppercase

from msgspec import Struct

from gm_companion.model.dice import labels
from gm_companion.model.dice.expression import Digits, Expression, Pool
from gm_companion.model.dice.formula_builder import FormulaBuilder, Slot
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
# The letter after a d66: ascending or descending, which BCDice also writes as s (sorted), and n for neither.
_DIGIT_ORDERS: dict[str, Digits] = {"": "as rolled", "a": "low first", "d": "high first"}
_ORDER_SPELLINGS = {"n": "", "s": "a"}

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
_DIGIT_ORDER_LETTER = re.compile(r"(?:[adns](?![a-z0-9]))?")
_REPEAT = re.compile(r"\s*(?:x|\*|rep|repeat)\s*([0-9]+)\s+(?=\S)")  # the `x3` of `x3 2d6`
_TAG = re.compile(r"\s+</?(?!d[0-9%])[a-z][^<>]*>")  # the label `<b>Oni</b>` is no comparison
# Where a label may end: at a sign with a number or dice after it, or at a parenthesis.
_RESUMES = re.compile(rf"(?P<sign>[-+*/]|(?<![a-z]){_TIMES}|{_COMPARISON})(?={_OPERAND})|[()]")
# `2d6 x3` is three rolls to some and a triple to others. Nobody means ten rolls by `1d6 x10`.
_TIMES_OR_REPEAT = re.compile(r"(?<=\s)x[2-9](?![0-9d])|(?:(?<=^[2-9])|(?<=^[2-9]\s))x\s*[0-9]*d")
_ROLLING_UNDER = "Say which die counts: 2d20kl1 keeps the lower, and 2d20kh1 the higher"
_PLAIN_POOL = "[0-9]+d[1-9][0-9]*"  # in canonical text: no d66, and no dice already kept or dropped
_LAST_BONUS = re.compile(r"\+[0-9]+\s*$")

_QUOTED_BEFORE, _QUOTED_AFTER = 24, 16  # how many characters an error shows on each side of the fault


class NotationError(Refusal):
    """Text that is not a roll. `position` is the index of the fault in the text as typed."""

    def __init__(self, cause: str, text: str, position: int) -> None:
        start = max(position - _QUOTED_BEFORE, 0)
        end = position + _QUOTED_AFTER
        quote = f"{text[start:position]}▸{text[position:end]}"
        if start > 0:
            quote = f"…{quote}"
        if end < len(text):
            quote = f"{quote}…"
        quote = "".join(character if character.isprintable() else " " for character in quote)
        super().__init__(f"{cause} (character {position + 1}): {quote}")
        self.position = position


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll has at most {MAX_LENGTH} characters", text, MAX_LENGTH)
    return _Reader(text).expression()


class _Placed(Struct, frozen=True, kw_only=True):
    """A pool that has been read, and where it stands, so that later words such as `drop lowest` can change it."""

    pool: Pool
    formula: FormulaBuilder
    slot: Slot
    canonical: int  # its index in `_Reader.canonical`
    end: int  # in the typed text


def _with_rule(dice: int, sides: int, rule: str, amount: int) -> Pool:
    keep = min(amount, dice) if rule in ("kh", "kl") else max(dice - amount, 0)
    return Pool(dice, sides, keep, highest=rule in ("kh", "dl"))


class _Reader:
    """Reads from left to right. `token` is what comes next, and `kind` is the name of its group in `_TOKEN`."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.folded = typed.lower() if typed.isascii() else _JAPANESE_MINUS.sub("-", typed.translate(_FOLD))
        self.canonical: list[str] = []  # the pieces of `Expression.text`
        self.labels: list[str] = []
        self.pools: list[_Placed] = []
        self.comparison = ""
        self.has_advantage = False
        self.dice = 0  # how many so far, in all the repeats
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
        self.token = token
        self.kind = token.lastgroup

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
        formula = self.formula()
        target = None
        if self.at_comparison():
            self.comparison = _SPELLINGS.get(self.token["comparison"], self.token["comparison"])
            if self.has_advantage and self.comparison in ("<", "<="):
                raise self.error(_ROLLING_UNDER)
            self.take(self.comparison)
            target = self.formula()
        if self.at_comparison():
            raise self.error("A roll has only one comparison")
        text = "".join(self.canonical)
        if len(text) > MAX_LENGTH:  # spelling out `d6` as `1d6` must not make a text too long to be read back
            text = re.sub(r"(?<![0-9])1d", "d", text)
        return Expression(
            text=text,
            label=", ".join(self.labels),
            formula=formula.finished(),
            comparison=self.comparison,
            target=target.finished() if target else None,
            repeats=self.repeats,
        )

    def at_comparison(self) -> bool:
        return self.kind == "comparison" and not _TAG.match(self.folded, self.end)

    def formula(self) -> FormulaBuilder:
        """It is left unfinished, since words after the comparison can still change its dice."""
        formula = FormulaBuilder()
        self.term(formula)
        while self.kind == "operator":
            symbol = self.token["operator"]
            if symbol == "x":
                self.refuse_doubtful_times(formula)
                symbol = "*"
            formula.add_operator(symbol, self.token.end() - 1)
            self.take(symbol)
            self.term(formula)
        if formula.open_parenthesis is not None:
            raise self.error("This ( is never closed", formula.open_parenthesis)
        return formula

    def term(self, formula: FormulaBuilder) -> None:
        """A number or dice, with the signs, parentheses and words on each side of it."""
        while (symbol := self.token[self.kind]) in ("(", "-", "+"):
            formula.add_prefix(symbol, self.token.end() - 1)
            self.take(symbol)
        operand = self.operand()
        slot = formula.add_term(operand)
        if isinstance(operand, Pool):
            canonical = len(self.canonical) - 1
            self.pools.append(_Placed(pool=operand, formula=formula, slot=slot, canonical=canonical, end=self.end))
        self.words(formula)
        while self.kind == "close":
            if formula.open_parenthesis is None:
                raise self.error("This ) has no ( before it")
            formula.close_parenthesis()
            self.take(")")
            self.words(formula)

    def refuse_doubtful_times(self, formula: FormulaBuilder) -> None:
        """An `x` multiplies, unless it could mean something else here."""
        if formula.is_adding:  # a book's 2d4+1 x 10 multiplies the sum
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
        sixes = self.token["sides"]
        suffix = _DIGIT_ORDER_LETTER.match(self.folded, self.token.end())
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

    def words(self, formula: FormulaBuilder) -> None:
        """Reads what may follow a term: a rule in words, and then a label."""
        if self.at_notation():
            return
        if worded := labels.worded_rule(self.folded, self.end):
            self.apply(worded)
        if not self.at_notation():
            self.label(in_parentheses=formula.open_parenthesis is not None, has_bonus=formula.has_number)

    def apply(self, worded: labels.WordedRule) -> None:
        """`adv` is for the one d20. `drop lowest` is for the dice just before it, or else the only dice."""
        if worded.is_advantage:
            meant = [each for each in self.pools if each.pool.sides == 20 and each.pool.dice <= 2]
        else:
            meant = [each for each in self.pools if each.end == self.end] or self.pools
        if len(meant) != 1 or not re.fullmatch(_PLAIN_POOL, self.canonical[meant[0].canonical]):
            raise self.error(f"{worded.notation}. {labels.IN_BRACKETS}")
        placed = meant[0]
        dice = 2 if worded.is_advantage else placed.pool.dice
        sides = placed.pool.sides
        if not 0 < worded.amount < dice:
            raise self.error(f"{worded.notation}. {labels.IN_BRACKETS}")
        if worded.is_advantage and self.comparison in ("<", "<="):
            raise self.error(_ROLLING_UNDER)
        self.has_advantage |= worded.is_advantage
        self.count(dice - placed.pool.dice)
        placed.formula.replace_pool(placed.slot, _with_rule(dice, sides, worded.rule, worded.amount))
        self.canonical[placed.canonical] = f"{dice}d{sides}{worded.rule}{worded.amount}"
        self.skip_to(worded.end)
        if self.comparison and self.kind == "operator":  # it would change the target
            raise self.error("Put this arithmetic before the comparison")

    def label(self, *, in_parentheses: bool, has_bonus: bool) -> None:
        start = self.token.start(self.kind)
        touches_the_term = start == self.end
        if advice := labels.foreign_opening(self.folded):
            raise self.error(advice)
        if advice := labels.foreign_notation(self.folded, start):
            raise self.error(advice if touches_the_term else f"{advice}. {labels.IN_BRACKETS}")
        if touches_the_term and self.folded[start] in ".," and self.folded[start + 1 : start + 2].isdigit():
            raise self.error("Only whole numbers are allowed, with nothing between their digits")
        if touches_the_term and self.folded[start] != "[":
            if in_parentheses:
                raise self.error("Expected an operator or )")
            raise self.error("Expected an operator, or a space before the label")
        end = self.end_of_label(start, in_parentheses=in_parentheses)
        folded = self.folded[start:end].rstrip()
        if fault := labels.fault_in(folded):
            raise self.error(fault.cause, start + fault.position)
        if end < len(self.folded) and self.folded[end] != ")":
            self.refuse_doubtful_sign(folded, end, has_bonus=has_bonus)
        typed = self.typed[start : start + len(folded)]
        self.labels.append(typed[1:-1] if labels.BRACKETED.fullmatch(folded) else typed)
        self.skip_to(start + len(folded))

    def end_of_label(self, start: int, *, in_parentheses: bool) -> int:
        """A label runs up to the next arithmetic, or to the ) that closes the term."""
        depth = 0
        for found in _RESUMES.finditer(labels.masked(self.folded), start):
            if found["sign"] and depth:
                raise self.error(f"Put this arithmetic straight after the dice. {labels.IN_BRACKETS}", found.start())
            if found["sign"] or (found[0] == ")" and not depth and in_parentheses):
                return found.start()
            if found[0] == "(":
                depth += 1
            elif depth:
                depth -= 1
        return len(self.folded)

    def refuse_doubtful_sign(self, label: str, sign: int, *, has_bonus: bool) -> None:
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
