"""What Exigency's tray pages share: damage and contests in words."""

from gm_companion.model.dice.percent import percent
from gm_companion.model.exigency.checks import PERCENTILE, Contest
from gm_companion.model.exigency.records import Pool
from gm_companion.model.log import signed_terms

FAILED_SAVE = "The target's save is a critical failure, so the damage is at its maximum"


def damage_in_words(least: int, most: int, pool: Pool) -> str:
    return f"{least}–{most} {pool}" if most > least else f"{most} {pool}"


def terms_in_words(contest: Contest) -> str:
    return ", ".join(signed_terms(contest.roller.terms))


def criticals_in_words(contest: Contest) -> list[str]:
    """A line for each critical range with its odds, or one that says why the roll cannot succeed."""
    roller = contest.roller
    if roller.hopeless:
        return [f"{roller.hopeless} is 0, so it fails."]
    if roller.die != PERCENTILE:
        return []
    odds = contest.odds()
    natural = roller.natural_chance("success")
    high = f"on {roller.succeeds_from}+" if roller.can_succeed_critically else "never"
    low = f"on {roller.failing_faces}" if roller.failing_faces else "never"
    success = f"Critical {high} ({percent(natural)})"
    if odds.critical_success != natural:
        success += f", or if the defender critically fails ({percent(odds.critical_success)} in all)"
    return [success, f"Critical failure {low} ({percent(odds.critical_failure)})"]
