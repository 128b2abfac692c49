"""What a scope is held against, and the moments that set triggers off."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from gm_companion.model.abilities.records import Condition, Play, Trigger


class Occasion(Struct, frozen=True, kw_only=True):
    """A roll, an act or a blow, as one of the units in it sees it."""

    other: int = 0  # the unit that it is dealing with
    play: Play | None = None  # the ability at hand, whoever's it is
    kinds: tuple[str, ...] = ()  # beside the ability's own
    skills: tuple[str, ...] = ()  # likewise
    attribute: str = ""
    tags: tuple[str, ...] = ()  # likewise
    critical: bool = False
    decides_holding: bool = False  # it goes into who holds a zone, and so cannot depend on that
    this_once: tuple[Condition, ...] = ()  # modifiers that the unit has for this occasion alone


NO_OCCASION = Occasion()


class Moment(Struct, frozen=True):
    """Something that has just befallen a unit, and that has yet to set off its triggers."""

    trigger: Trigger
    unit: int
    occasion: Occasion = NO_OCCASION
    ended: Condition | None = None  # for `ends`
    depth: int = 0  # how many triggers led to it
    secret: bool = False
    blind: bool = False  # see `Step.blind`
    zone: int = 0  # for `leaving`, the one that is left
    closes_lull: bool = False  # for `lull`: it is ending, and what recurs falls due


class Chain:
    """The moments of one step that have yet to set off their triggers, and the triggers that have gone off."""

    __slots__ = ("befallen", "depth", "gone_off", "pending")

    def __init__(self) -> None:
        self.pending: deque[Moment] = deque()
        self.gone_off: set[tuple[int, str, Trigger, int]] = set()  # a unit, a name, a moment, and which such trigger
        # Whose trigger it was, by the unit that it befell, the trigger's name, and which of its effects.
        self.befallen: dict[tuple[int, str, int], int] = {}
        self.depth = 0  # how many triggers have led to what is being played now

    @contextmanager
    def link(self, depth: int) -> Iterator[None]:
        before = self.depth
        self.depth = depth
        try:
            yield
        finally:
            self.depth = before
