"""The odds of whole maneuvers, and the units' cards under auras, in a small fight and in a crowd."""

from functools import partial
from statistics import median

from gm_companion.model.abilities.records import Ability, Modifier, Who
from gm_companion.model.konsei.options import options_of, whole_odds
from gm_companion.ui.core.cards import Cards
from tests.benchmarks.campaigns import in_small_fight_and_crowd
from tests.benchmarks.timing import ms
from tests.model.konsei.arts import DREAD, FLURRY, GALE
from tests.model.konsei.gear import arm, unit_of

BANNER = Ability("Banner", when="always", modifiers=(Modifier("defense", aura=Who("all", "any", "far")),))


def measure(play, foes):
    play("add Aoi side=ally", f"add Oni rank=elite wounds=99 copies={foes}")
    arm(play, "Aoi", FLURRY, GALE, DREAD, BANNER)
    play("start", "act Aoi")
    fight = play.campaign.scene
    for option in options_of(fight, unit_of(play, "Aoi"), ("attack", "other"), target=unit_of(play, "Oni 1"))[:3]:
        taken = median(ms(partial(whole_odds, fight, option)) for _ in range(9))
        print(f"  {foes} foes, odds of {whole_odds(fight, option).rolls} rolls of {option.name}: {taken:.1f} ms")
    cards = Cards()
    first = ms(partial(cards.of, fight))
    later = []
    for _ in range(9):
        play('wound "Oni 1" 1')
        later.append(ms(partial(cards.of, play.campaign.scene)))
    print(f"  {foes} foes under an aura, all cards: {first:.1f} ms, and after a Wound {median(later):.1f} ms")


def main():
    in_small_fight_and_crowd("konsei", measure)
