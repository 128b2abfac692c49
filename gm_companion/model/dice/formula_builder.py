"""Putting a formula's terms and signs, as they are read, into the order in which they are worked out."""

from typing import NamedTuple

from gm_companion.model.dice.expression import OPERATIONS, Formula, Operation, Pool

_PARENTHESIS, _SUM, _PRODUCT, _SIGN = range(4)  # by how tightly they bind
_PRECEDENCE = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}


class _Waiting(NamedTuple):
    """An operator whose right-hand side is still being read, or a ( that is not yet closed."""

    precedence: int
    symbol: str
    position: int  # in the typed text


class Slot(NamedTuple):
    """Where a term stands in the formula's two orders."""

    step: int
    piece: int


class FormulaBuilder:
    """The shunting-yard algorithm, which needs no recursion."""

    def __init__(self) -> None:
        self._steps: list[int | Pool | Operation] = []
        self._pieces: list[str | Pool] = []
        self._waiting: list[_Waiting] = []

    @property
    def open_parenthesis(self) -> int | None:
        """The position of the innermost ( that is not closed, if there is one."""
        return next((each.position for each in reversed(self._waiting) if each.precedence == _PARENTHESIS), None)

    @property
    def is_adding(self) -> bool:
        """Whether the last term follows a + or a - that stands between two terms."""
        return bool(self._waiting) and self._waiting[-1].precedence == _SUM

    @property
    def has_number(self) -> bool:
        return any(isinstance(step, int) for step in self._steps)

    def add_prefix(self, symbol: str, position: int) -> None:
        """A (, or a term's own sign."""
        if symbol == "(":
            self._waiting.append(_Waiting(_PARENTHESIS, symbol, position))
        else:
            self._steps.append(0)  # -x is worked out as 0-x
            self._waiting.append(_Waiting(_SIGN, symbol, position))
        self._pieces.append(symbol)

    def add_term(self, term: int | Pool) -> Slot:
        slot = Slot(step=len(self._steps), piece=len(self._pieces))
        self._steps.append(term)
        self._pieces.append(term if isinstance(term, Pool) else str(term))
        return slot

    def replace_pool(self, slot: Slot, pool: Pool) -> None:
        self._steps[slot.step] = pool
        self._pieces[slot.piece] = pool

    def add_operator(self, symbol: str, position: int) -> None:
        self._release(_PRECEDENCE[symbol])
        self._waiting.append(_Waiting(_PRECEDENCE[symbol], symbol, position))
        self._pieces.append(f" {symbol} ")

    def close_parenthesis(self) -> None:
        """One must be open."""
        self._release(_SUM)
        self._waiting.pop()
        self._pieces.append(")")

    def finished(self) -> Formula:
        """No parenthesis may be open."""
        self._release(_SUM)
        return Formula(tuple(self._steps), tuple(self._pieces))

    def _release(self, precedence: int) -> None:
        """Makes steps of the waiting operators that bind at least so tightly."""
        while self._waiting and self._waiting[-1].precedence >= precedence:
            self._steps.append(OPERATIONS[self._waiting.pop().symbol])
