"""What comes before an ability's effect: what sort it is, what it costs and what it needs."""

from gm_companion.model.abilities.records import Ability, Counter
from gm_companion.model.abilities.words.grammar import aside, listed, spaced, times
from gm_companion.model.abilities.words.lexicon import Lexicon

_BY_WHEN = {"stance": "Stance", "defence": "Defence", "always": "Always on"}


def usual_kind(lexicon: Lexicon) -> str:
    return next(iter(lexicon.vocabulary.kinds.values()))


def own_kind(lexicon: Lexicon, ability: Ability) -> str:
    """Nothing for the game's usual kind."""
    kinds = lexicon.vocabulary.kinds
    return "" if ability.kind in ("", next(iter(kinds))) else kinds.get(ability.kind, ability.kind)


def _manner(lexicon: Lexicon, ability: Ability) -> str:
    """What its kind leaves unsaid: a Kata can be a stance, while an aptitude is always on."""
    is_said = not own_kind(lexicon, ability) or (ability.when, ability.kind) == ("always", "aptitude")
    return "" if is_said else _BY_WHEN.get(ability.when, "").lower()


def _sort(lexicon: Lexicon, ability: Ability) -> str:
    if kind := own_kind(lexicon, ability):
        return kind
    if ability.is_trigger:
        return "Counter" if ability.when == "defended" else "Trigger"
    return _BY_WHEN.get(ability.when, usual_kind(lexicon))


def sort_of(lexicon: Lexicon, ability: Ability) -> str:
    """Such as `Kata` or `Stance`. One of the usual kind is called for what it does."""
    if ability.when == "used" and ability.is_attack and not own_kind(lexicon, ability):
        return "Attack"
    return spaced(_sort(lexicon, ability), aside(_manner(lexicon, ability)))


def period(lexicon: Lexicon, name: str) -> str:
    return "between Rests" if name == "rest" else f"a {lexicon.turn if name == 'turn' else name}"


def _energy(lexicon: Lexicon, ability: Ability) -> str:
    price, energy = ability.cost, lexicon.vocabulary.energy
    if price.later:
        return f"{price.energy} + {price.later} {energy} over two {lexicon.turn}s"
    return f"{price.energy} {energy}" if price.energy else ""


def cost(lexicon: Lexicon, ability: Ability) -> str:
    """Such as `4 Energy, once a round`."""
    return spaced(_energy(lexicon, ability), _limits(lexicon, ability), by=", ")


def _limits(lexicon: Lexicon, ability: Ability) -> str:
    price = ability.cost
    words = []
    if price.counter:
        words.append(f"{price.amount} × {price.counter}")
    usual = lexicon.game.mechanics.usual_uses(ability) if ability.when != "always" else None
    limit = usual if price.uses is None else (price.uses, price.per)
    if limit and limit[0]:
        words.append(f"{times(limit[0])} {period(lexicon, limit[1])}")
    elif usual:
        words.append("any number of times")
    return ", ".join(words)


def _stage(lexicon: Lexicon, ability: Ability) -> str:
    """The first stage is what everyone has."""
    stages = lexicon.vocabulary.stages
    if not ability.skill or ability.stage in ("", next(iter(stages), "")):
        return ""
    return f"{stages.get(ability.stage, ability.stage)} {ability.skill}"


def needs(lexicon: Lexicon, ability: Ability) -> str:
    level = f"{lexicon.vocabulary.level} {ability.level}" if ability.level > 1 else ""
    needed = listed((_stage(lexicon, ability), level))
    return f"needs {needed}" if needed else ""


def rolls_its_skill(ability: Ability) -> bool:
    return ability.test is not None and ability.test.kind in ("attack", "check", "opposed")


def labels(lexicon: Lexicon, ability: Ability) -> list[str]:
    """What a scope can know it by: its tags and, unless that is said elsewhere, its skill."""
    is_skill_said = rolls_its_skill(ability) or _stage(lexicon, ability)
    is_ranged_by_reach = ability.is_attack and ability.is_ranged and "ranged" not in ability.tags
    tags = ["ranged", *ability.tags] if is_ranged_by_reach else [*ability.tags]
    return tags if is_skill_said else [ability.skill, *tags]


def _labelled_sort(lexicon: Lexicon, ability: Ability) -> str:
    return spaced(_sort(lexicon, ability), aside(_manner(lexicon, ability), *labels(lexicon, ability)))


def heading(lexicon: Lexicon, ability: Ability) -> str:
    """Such as `Kata (fire), 4 Energy, once a round, needs Master Swordsmanship`."""
    return spaced(_labelled_sort(lexicon, ability), cost(lexicon, ability), needs(lexicon, ability), by=", ")


def short_heading(lexicon: Lexicon, ability: Ability) -> str:
    """Without what it needs, a plain Energy cost, or the usual kind."""
    is_usual = ability.when == "used" and not (own_kind(lexicon, ability) or labels(lexicon, ability))
    energy = _energy(lexicon, ability) if ability.cost.later else ""
    return spaced("" if is_usual else _labelled_sort(lexicon, ability), energy, _limits(lexicon, ability), by=", ")


def counter(lexicon: Lexicon, each: Counter) -> str:
    """Such as `Sorcery slots: 2, refilled on a Rest`."""
    size = str(each.full) if each.capped else f"{each.full} to start with"
    level = f"from {lexicon.vocabulary.level} {each.level}" if each.level > 1 else ""
    return spaced(f"{each.name}: {size}", refill(lexicon, each), level, by=", ")


def refill(lexicon: Lexicon, each: Counter) -> str:
    if each.refill is None:
        return ""
    if each.refill == "rest":
        return "refilled on a Rest"
    return f"refilled each {lexicon.turn if each.refill == 'turn' else each.refill}"
