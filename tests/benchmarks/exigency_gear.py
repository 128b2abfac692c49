"""Exigency's options with their odds, a grenade, and a turn with recurring harm, in a small fight and in a crowd."""

from functools import partial
from statistics import median

from tests.benchmarks.campaigns import in_small_fight_and_crowd
from tests.benchmarks.timing import ms

GEAR = "Hammer,Flamer,Autocarbine,Frag,Flash,Medkit,Redline,Wave,Old,Intrusion"


def measure(play, foes):
    play(f"add Ann side=ally gear={GEAR}", f"add Thug hp=9999 copies={foes}", "start", "act Ann")
    lines = {
        "options with their odds": 'options Ann on="Thug 1"',
        "an attack": 'attack "Thug 1" by=Ann',
        "a grenade on them all": "use Frag by=Ann area=Far force=yes",
        "the next turn": "next",
    }
    play("set-area Far hazards=Fire")
    for title, line in lines.items():
        print(f"  {foes} foes, {title}: {median(ms(partial(play, line)) for _ in range(5)):.1f} ms")


def main():
    in_small_fight_and_crowd("exigency", measure)
