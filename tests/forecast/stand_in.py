"""A cheap stand-in for playing fights, whose true odds are known and do not follow the search's own model."""

import random
from math import asinh, exp, log

from gm_companion.forecast import Tally


class StandIn:
    """Each lever is worth an unknown multiple of its guess, its steps are uneven, and edits do not quite add up."""

    def __init__(self, edits, unedited, seed):
        self.random = chance = random.Random(seed)
        self.base = log(unedited / (1 - unedited))
        self.units = {id for edit in edits for id in (edit.if_felled, edit.if_acting)}
        scale = chance.lognormvariate(0, 0.4)
        worths, self.effects, self.quirks = {}, {}, {}
        for edit in edits:
            worth = 1
            for shared in (edit.kind, edit.group, (edit.group, edit.lever)):
                worth *= worths.setdefault(shared, chance.lognormvariate(0, 0.35))
            self.effects[edit] = edit.guess * scale * worth * chance.lognormvariate(0, 0.1)

    def odds(self, edits):
        quirk = self.quirks.setdefault(edits, self.random.gauss(1, 0.06))
        total = sum(self.effects[edit] for edit in edits) * quirk
        return 1 / (1 + exp(-self.base - 4 * asinh(total / 4)))

    def play(self, edits, fights):
        odds = self.odds(edits)
        wins = sum(self.random.random() < odds for _ in range(fights))
        return Tally(fights, wins, falls=dict.fromkeys(self.units, wins), acted=self.units)
