"""One undo step while it is being made: its title, its secrecy, the steps that it joins, and what the GM overrode."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from gm_companion.model.messages import Message, in_sentences
from gm_companion.model.refusal import RuleRefusal


class Step:
    """`execute` makes one from the command, and reads it when the command has run. The rules call its methods.

    A thread is a word by which several commands become one undo step: a command that continues the thread which the
    one before it left open is merged into that one. An attack and the defence that answers it share a thread, as do
    the saves of a field while it is typed in.
    """

    __slots__ = (
        "_asks",
        "_blind",
        "_continues",
        "_force",
        "_leaves_open",
        "_overridden",
        "_secret",
        "_title",
        "_unseen",
        "asks_for_dice",
    )

    def __init__(self, *, force: bool = False, secret: bool = False, asks: bool = False, thread: str = "") -> None:
        self._title = ""
        self._force = force
        self._overridden: list[Message] = []
        self._secret = secret
        self._blind = secret
        self._unseen: frozenset[int] = frozenset()
        self._asks = asks
        self.asks_for_dice: Final = asks  # only the command itself can say so
        self._continues = thread
        self._leaves_open = thread

    @property
    def title(self) -> str:
        """What Undo calls this step."""
        return self._title

    def set_title(self, title: str) -> None:
        """For `Command.run`. Where one command runs others, the last title stands."""
        self._title = title

    @property
    def overridden(self) -> tuple[Message, ...]:
        """The objections that the GM's `force` has got past so far."""
        return tuple(self._overridden)

    def override(self, objections: Sequence[Message]) -> None:
        """Notes them if the GM forces this step, and refuses if not. The rules reach this by `Scene.refuse`."""
        if not self._force:
            raise RuleRefusal(in_sentences(objections))
        for objection in objections:
            if objection not in self._overridden:
                self._overridden.append(objection)

    def forget_overridden(self) -> None:
        """For a preview that tries one plan after another on the same scene."""
        self._overridden.clear()

    @property
    def secret(self) -> bool:
        """Whether the rolls made now are kept from the players."""
        return self._secret

    @property
    def blind(self) -> bool:
        """Whether the players may not even know that they roll. A hidden unit's question is secret, but not blind."""
        return self._secret and self._blind

    def make_secret(self, *, blind: bool) -> None:
        """For the rest of the step. `secrecy.steps` decides when."""
        self._secret = True
        self._blind |= blind

    @contextmanager
    def secrecy(self, *, secret: bool, blind: bool) -> Iterator[None]:
        """Secret or open for the length of a block, and then as before. `secrecy.steps` decides when."""
        before = self._secret, self._blind
        self._secret = secret
        self._blind |= blind
        try:
            yield
        finally:
            self._secret, self._blind = before

    @property
    def unseen(self) -> frozenset[int]:
        """The units that were hidden when a roll that this step takes up was made."""
        return self._unseen

    def keep_unseen(self, units: Iterable[int]) -> None:
        """Their rolls stay out of the players' log for the rest of the step, though they have been revealed since."""
        self._unseen = self._unseen.union(units)

    @property
    def asks(self) -> bool:
        """Whether a roll that a trigger makes waits where someone has a choice."""
        return self._asks

    def make_asking(self) -> None:
        self._asks = True

    @property
    def continues(self) -> str:
        """The thread by which this step joins the one before it, if any."""
        return self._continues

    @property
    def leaves_open(self) -> str:
        """The thread by which the next step may join this one, if any."""
        return self._leaves_open

    def continue_thread(self, thread: str, *, leave_open: bool) -> None:
        """Joins the step before, if that left this thread open."""
        self._continues = thread
        self._leaves_open = thread if leave_open else ""

    def leave_open(self, thread: str) -> None:
        self._leaves_open = thread
