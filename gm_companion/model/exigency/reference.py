"""The figures, grids and odds in Exigency's Rules panel, all read from what the rules themselves use."""

from collections.abc import Iterable
from fractions import Fraction

from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words import Words
from gm_companion.model.exigency import rollers
from gm_companion.model.exigency.checks import PERCENTILE
from gm_companion.model.exigency.commands import Check
from gm_companion.model.exigency.fields import base_field
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import AVERAGE, GROUPS, KINDS, Gear, Strike
from gm_companion.model.exigency.repertoire import abilities_of
from gm_companion.model.exigency.rollers import Contestant
from gm_companion.model.exigency.rules import Rules
from gm_companion.model.log import signed

Rows = list[tuple[object, ...]]


def figures(rules: Rules) -> dict[str, object]:
    return {"five_points": 5 * rules.multiplier, "average": AVERAGE}


def aliases(rules: Rules) -> dict[str, Iterable[str]]:
    skills = [each for each in rules.specialities if not each.save]
    of_saves = {each.name: [base_field(each).label] for each in rules.specialities if each.save}
    return {
        "Difficulty": rules.difficulties,
        "Attribute": (*rules.attributes, *rules.attributes.values()),
        "Injury": [f"{name} lost to injury" for name in rules.attributes],
        "Speciality": [each.name for each in skills],
        "Base competency": [base_field(each).label for each in skills],
        **of_saves,
    }


def own_aliases(fight: Fight) -> dict[str, str]:
    """Names that this campaign gives, each with the term that explains it."""
    names = {base_field(each).label: "Base competency" for each in fight.declared()}
    return names | {each.name: "Speciality" for each in fight.declared()}


def _damage(strike: Strike) -> str:
    words = []
    if strike.dice:
        words.append(f"{strike.dice}d{strike.sides}")
    if strike.bonus:
        words.append(signed(strike.bonus))
    if strike.attribute:
        words.append(f"+ {strike.attribute}")
    return " ".join(words)


def abilities(item: Gear) -> list[Ability]:
    return abilities_of(item)


def gear(fight: Fight, item: Gear) -> tuple[Rows, str]:
    """Its own numbers as a grid, and the term that explains its kind."""
    words = Words(fight.game)
    rolled = f"{item.speciality} against {item.opposed_by}"
    rows: Rows = [(mode.title(), _damage(strike), strike.pierce, rolled) for mode, strike in item.strikes().items()]
    heads: tuple[object, ...] = ("Action", "Damage", "Piercing", "Check")
    if item.effects:
        heads = (*heads, "Unless saved against")
        rows = [(*row, words.effects(item.effects, user="the attacker")) for row in rows]
    return [heads, *rows], KINDS[item.kind]


def _criticals(fight: Fight, rank: int) -> tuple[object, ...]:
    roller = rollers.roller(fight, Contestant(rank=rank))
    return rank, f"{roller.succeeds_from}–{PERCENTILE}", roller.failing_faces or "never"


def grids(fight: Fight) -> dict[str, Rows]:
    """By name, each with its heads as the first row."""
    rules = fight.game.rules
    known = fight.specialities().values()
    skills = {
        name: ", ".join(each.name for each in known if name in each.attributes and not each.save)
        for name in rules.attributes
    }
    attributes = [(name, full, "body" if name in GROUPS["HP"] else "mind") for name, full in rules.attributes.items()]
    return {
        "armour": [("Armour", "Takes off"), *((name.title(), value) for name, value in rules.armour.items())],
        "attributes": [("Attribute", "In full", "Of the"), *attributes],
        "specialities": [("Attribute", "Specialities"), *((name, listed) for name, listed in skills.items() if listed)],
        "saves": [
            ("Save", "The better of"),
            *((each.name, " and ".join(each.attributes)) for each in known if each.save),
        ],
        "criticals": [
            ("Rank", "Critical success", "Critical failure"),
            *(_criticals(fight, rank) for rank in range(rules.highest_rank + 1)),
        ],
    }


def chances(fight: Fight, modifier: int, rank: int) -> list[tuple[str, int, Fraction, Fraction | None]]:
    """Each named difficulty, with the chance of beating it."""
    return [
        (name, number, Check(Contestant(value=modifier, rank=rank), number).plan(fight).odds().chance, None)
        for name, number in fight.game.rules.difficulties.items()
    ]
