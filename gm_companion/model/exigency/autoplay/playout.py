"""An Exigency fight played to its end."""

from gm_companion.model.autoplay import playout as shared
from gm_companion.model.exigency.autoplay.tactics import Tactics
from gm_companion.model.exigency.fight import Fight


class Playout(shared.Playout[Fight]):
    def tactics(self, opening: Fight) -> Tactics:
        return Tactics(opening)
