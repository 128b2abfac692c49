"""What a forecast found, in sentences for the panel and the terminal alike."""

from fractions import Fraction

from gm_companion import content
from gm_companion.forecast.tally import Forecast
from gm_companion.model.dice.percent import percent
from gm_companion.model.game import Ending
from gm_companion.model.names import listing


def exact(chance: float) -> Fraction:
    """The fraction that the float stands for. The float for 90.5% may be just under it, and would round down."""
    return Fraction(chance).limit_denominator(10**7)


def in_percent(chance: float) -> str:
    return percent(exact(chance))


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}–{most}"


def length(forecast: Forecast) -> str:
    """The rounds taken, beside what the rulebook expects, if it says."""
    usual = forecast.usual_rounds
    if usual is None:
        return ""
    game = content.game(forecast.setup.game)
    sentences = [f"Usually ends in round {_span(*usual)}."]
    if game.yardsticks:
        expected = ", ".join(f"{each.name} {_span(each.least, each.most)}" for each in game.yardsticks)
        sentences.append(f"By the rulebook: {expected}.")
    if game.too_many_rounds and (chance := forecast.lasts(game.too_many_rounds)):
        sentences.append(f"{in_percent(chance)} reach round {game.too_many_rounds}, which it calls too long.")
    return " ".join(sentences)


def manner(forecast: Forecast) -> str:
    """With no objective, there is only one way to win."""
    tally = forecast.tally
    if not (forecast.setup.has_objective and tally.wins):
        return ""
    met = tally.by_objective / tally.wins
    return f"Of the wins, {in_percent(met)} are by the objective and {in_percent(1 - met)} by rout."


def left_out(forecast: Forecast, most: int) -> str:
    """It names at most so many."""
    holders: dict[str, list[str]] = {}
    for omission in forecast.tally.left_out:
        for ability in omission.abilities:
            holders.setdefault(ability, []).append(omission.name)
    texts = [f"{ability} ({listing(names, 1)})" for ability, names in holders.items()]
    uncalled = [each.name for each in forecast.tally.left_out if each.never_arrives]
    sentences = []
    if texts:
        sentences.append(f"Left out, being only text: {listing(texts, most)}.")
    if uncalled:
        sentences.append(f"Left out, since only your call brings them in: {listing(uncalled, most)}.")
    return " ".join(sentences)


def never_acted(forecast: Forecast, most: int) -> str:
    """With the reasons that the rules give. Each list has at most so many names."""
    idle = forecast.never_acted
    if not idle:
        return ""
    by_reason: dict[str, list[str]] = {}
    for each in forecast.setup.fighters:
        if each.why_idle and each.name in idle:
            by_reason.setdefault(each.why_idle, []).append(each.name)
    reasons = [f"{listing(names, most)}: {reason}." for reason, names in by_reason.items()]
    return " ".join([f"Never got to act: {listing(idle, most)}.", *reasons])


def findings(forecast: Forecast, most: int) -> list[str]:
    """All that the figures do not show. Each list has at most so many names."""
    found = (
        length(forecast),
        manner(forecast),
        content.game(forecast.setup.game).counts_as_out,
        never_acted(forecast, most),
        left_out(forecast, most),
    )
    return list(filter(None, found))


def result(forecast: Forecast, ending: Ending) -> str:
    """How one fight came out."""
    if ending.winner is None:
        outcome = f"A stalemate, cut off in round {ending.round}."
    elif ending.winner == "enemy":
        outcome = f"The party loses in round {ending.round}."
    elif ending.by_objective:
        outcome = f"The party meets its objective in round {ending.round}."
    else:
        outcome = f"The party wins in round {ending.round}."
    allies = [each for each in forecast.setup.fighters if each.side == "ally" and each.standing]
    fallen = [each.name for each in allies if each.id in ending.fallen]
    return f"{outcome} Down: {listing(fallen, 8)}." if fallen else f"{outcome} No ally is down."


def nothing_to_tell(forecast: Forecast) -> str:
    return f"The party lost none of {forecast.tally.fights:,} fights."


def risks(forecast: Forecast) -> list[tuple[str, float]]:
    """Each character's name, with its chance to fall."""
    return [(each.name, forecast.falls(each)) for each in forecast.heroes]
