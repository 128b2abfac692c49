"""Finding the rolls that a command will come to whatever the dice show, so that their players are asked together.

The command is tried with the lowest and the highest dice. That is a guess, and a safe one: dice that are given early
are kept by their slot, and are used only if their roll does come.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_companion.model.dice import answers
from gm_companion.model.dice.calls import Call, CalledOut, Rolled, Slot
from gm_companion.model.dice.source import NotedDice

_LOWEST, _HIGHEST = 0.0, 0.999999
EXTREMES = ((_LOWEST, _HIGHEST), (_HIGHEST, _LOWEST), (_LOWEST, _LOWEST), (_HIGHEST, _HIGHEST))
"""The luck of the players and of the app, in each trial."""


class SupposedDice(NotedDice):
    """Stops for nobody. `asked` notes the first call that each unit would have been asked for."""

    is_trial = True

    def __init__(
        self,
        luck: tuple[float, float],
        given: Sequence[int],
        earlier: Iterable[Rolled],
        *,
        called: CalledOut | None,
        asks_all: bool,
    ) -> None:
        self._players_luck, apps_luck = luck
        super().__init__(lambda: apps_luck, given, earlier, called=called, asks_all=asks_all)
        self.asked: dict[int, Call] = {}
        self._by_the_app: set[Slot] = set()
        self._met: set[int] = set()

    def _fresh(self, slot: Slot) -> Rolled:
        rolled = super()._fresh(slot)
        if not rolled.typed:
            self._by_the_app.add(slot)
        return rolled

    def _from_the_table(self, call: Call) -> Rolled:
        """It is not noted after a secret roll with its slot, which would take the dice that were given early."""
        if call.unit not in self._met and call.slot not in self._by_the_app:
            self.asked[call.unit] = call
        self._met.add(call.unit)
        face = int(self._players_luck * call.sides) + 1
        return Rolled.for_slot(call.slot, (face,) * call.count, typed=True)

    def faces_behind(self, calls: Sequence[Call]) -> list[Rolled]:
        """Each total stands."""
        return [answers.from_total(call, CalledOut(call.called or 0)) for call in calls]


def _without_stakes(call: Call) -> Call:
    return replace(call, about="", against=None, needs_faces_at=())


def in_both(calls: Iterable[Call], trial: dict[int, Call]) -> list[Call]:
    """Those that this trial came to as well. What one must reach is left out, if that is not yet settled."""
    return [
        call if call == trial[call.unit] else _without_stakes(call)
        for call in calls
        if call.unit in trial and _without_stakes(call) == _without_stakes(trial[call.unit])
    ]
