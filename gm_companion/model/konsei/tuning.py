"""The rulebook's yardsticks for a fight, and the numbers by which one is tuned."""

from collections.abc import Iterator

from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.tuning import Stat, Yardstick, health_stat

YARDSTICKS = (
    Yardstick(name="easy", least=2, most=3),
    Yardstick(name="normal", least=3, most=5),
    Yardstick(name="against a Lord", least=5, most=8),
)
TOO_MANY_ROUNDS = 7


def stats_to_tune(fight: Fight, unit: Unit) -> Iterator[Stat]:
    """A Mob takes no part in who wins, and a Minion with a second Wound would be a Veteran."""
    profile, character = fight.profile(unit), fight.characters[unit.character]
    if profile.rank == "mob":
        return
    if profile.is_squad:
        yield Stat(
            field="members",
            label="members",
            kind="numbers",
            value=profile.size,
            least=max(2, character.members_lost + 1),  # one alone is no squad, and plays by other rules
            steps_down=profile.size // 2,
            steps_up=max(2, profile.size // 2),
            worth=1.5 / profile.size,
        )
    if not profile.by_headcount:
        label = "Wounds each" if profile.is_squad else "Wounds"
        yield health_stat("wounds", label, most=profile.wounds, lost=character.wounds_taken)
    yield Stat(
        field="defense",
        label="Defense",
        kind="defence",
        value=profile.defense,
        least=fight.game.rules.least_defense,
        steps_down=3,
        steps_up=3,
        worth=0.15,
    )
