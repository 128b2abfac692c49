"""The figures, grids and odds in Konsei's Rules panel, all read from what the rules themselves use."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei import advancement, checks, omens, plans
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import ATTRIBUTES, Kit, Sheet
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.log import signed
from gm_companion.model.records import RollTable
from gm_companion.model.tables.ranges import range_text

Rows = list[tuple[object, ...]]
_NOTHING = "–"


def _tenths(tenths: int) -> str:
    return f"{tenths / 10:g}"


def _change(amount: int) -> str:
    return signed(amount) if amount else _NOTHING


def figures(rules: Rules) -> dict[str, object]:
    return {
        "alone": {rank: _tenths(facts.alone) for rank, facts in rules.ranks.items()},
        "array": ", ".join(signed(value) if value else "0" for value in rules.attribute_array),
        "skill_count": len(rules.skills),
        "other_classes": ", ".join(each.name for each in rules.classes if not each.trained),
    }


def aliases(rules: Rules) -> dict[str, Iterable[str]]:
    return {
        "Target Number": rules.target_numbers,
        "Skill": (*rules.skills, *rules.skill_aliases, *(each.name for each in rules.categories)),
        "Class": [each.name for each in rules.classes],
        "Armour": [f"{name} armour" for name in rules.armour if name != "none"],
        "Attack": [rules.basic_attack.name],
        "Stance": [each.name for each in rules.common],
        "Formation": [each.name for each in rules.formations],
    }


def own_aliases(fight: Fight) -> dict[str, str]:
    """Names that this campaign gives, each with the term that explains it."""
    terms: dict[str, str] = {role: checks.OUTCOME_NAMES[role] for role in omens.OUTCOMES}
    found: dict[str, str] = {}
    for table in fight.of(RollTable).values():
        if table.role in terms:
            names = [table.name, *(row.title for row in table.rows)]
            found |= dict.fromkeys(names, terms[table.role])
    return found


def _maneuvers(fight: Fight, maneuvers: Sequence[Ability]) -> Rows:
    words = Words(fight.game)
    return [("Maneuver", "What it does"), *((each.name, f"{words.law(each)} {each.law}") for each in maneuvers)]


def gear(fight: Fight, kit: Kit) -> tuple[Rows, list[str]]:
    """Its grid, and the other names that lead to it."""
    return _maneuvers(fight, kit.abilities), [each.name for each in kit.abilities]


def _rank(profile: Profile) -> tuple[object, ...]:
    rules = profile.rules
    wounds: int | str = rules.ranks[profile.rank].wounds or _NOTHING
    if profile.rank == "lord":
        wounds = f"{rules.base_wounds} + Physique"
    energy = _NOTHING if profile.energy is None else f"{rules.base_energy} + Finesse"
    if profile.is_leader:
        acts = "in the count"
    elif profile.rank == "mob":
        acts = "never"
    else:
        acts = "on orders"
    return profile.rank.title(), wounds, energy, acts


def _dan(profile: Profile) -> tuple[object, ...]:
    gained = _change(advancement.promotions(profile))
    return profile.sheet.dan, gained, advancement.skill_points_left(profile), advancement.licensed_cap(profile)


def _skill_grids(rules: Rules) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    for attribute in ATTRIBUTES:
        skills = [skill for skill, attributes in rules.skills.items() if attribute in attributes]
        found[attribute] = [(f"Skills that use {attribute.title()}",), (", ".join(skills),)]
    found["skills"] = [("Category", "Attribute", "Skills")]
    for each in rules.categories:
        skills = [f"{skill} ({rules.skills[skill][0].title()})" if each.dedicated else skill for skill in each.skills]
        uses = "one each" if each.dedicated else " or ".join(map(str.title, each.attributes))
        found["skills"].append((each.name, uses, ", ".join(skills)))
    found["stages"] = [("Stage", "Bonus", "Points")]
    found["stages"] += [
        (stage.title(), "succeeds" if stage == "saint" else signed(facts.bonus), facts.points)
        for stage, facts in rules.stages.items()
    ]
    return found


def _character_grids(rules: Rules) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    found["classes"] = [("Class", "Core", "Trained", "Novice", "May also Master")] + [
        (
            each.name,
            "free" if each.free_entry else "forced",
            *map(", ".join, (each.trained, each.novice, each.may_master)),
        )
        for each in rules.classes
        if each.trained
    ]
    found["dan"] = [
        ("Dan", "Attribute points", "Skill points in all", "Skills at Licensed or above"),
        *(_dan(Profile(Sheet(dan=dan), rules)) for dan in (1, *range(2, advancement.HIGHEST_DAN + 1, 2))),
    ]
    found["ranks"] = [
        ("Rank", "Wounds", "Energy", "Acts"),
        *(_rank(Profile(Sheet(rank=rank), rules)) for rank in rules.ranks),
    ]
    found["armour"] = [
        ("Armour", "Defense", "Energy"),
        *((name.capitalize(), facts.defense, _change(facts.energy)) for name, facts in rules.armour.items()),
    ]
    return found


def _battlefield_grids(rules: Rules) -> dict[str, Rows]:
    shares = [
        (
            rank.title(),
            _tenths(facts.alone),
            f"{_tenths(facts.squad)} × members ÷ full size" if facts.squad else _NOTHING,
        )
        for rank, facts in rules.ranks.items()
    ]
    edges = [
        (kind.title(), family.title(), _change(edge.attack), _change(edge.cost))
        for kind, families in rules.zone_weapons.items()
        for family, edge in families.items()
    ]
    touches = [(kind.title(), ", ".join(others).title()) for kind, others in rules.zone_touches.items()]
    return {
        "domination": [("Rank", "Each, alone", "As a squad"), *shares],
        "zone_weapons": [("Zone", "Weapon", "To attack", "Energy cost"), *edges],
        "zone_touches": [("Zone", "Touches every"), *touches],
        "breakthrough": [
            ("The other side has", "Target Number"),
            ("Advantage", rules.breakthrough.advantage),
            ("Complete Control", rules.breakthrough.complete_control),
            ("a blockade", rules.breakthrough.blockade),
        ],
    }


def grids(fight: Fight) -> dict[str, Rows]:
    """By name, each with its heads as the first row."""
    rules = fight.game.rules
    found = _skill_grids(rules) | _character_grids(rules) | _battlefield_grids(rules)
    found |= {"common": _maneuvers(fight, rules.common), "formations": _maneuvers(fight, rules.formations)}
    found["outcomes"] = [("Faces", "If it succeeds", "If it fails")]
    for name, faces in (("Different", (4, 5)), ("A double", (5, 5)), ("10-10", (10, 10)), ("1-1", (1, 1))):
        results = (checks.OUTCOME_NAMES[checks.outcome_of(faces, need)] for need in (checks.SURE, checks.HOPELESS))
        found["outcomes"].append((name, *results))
    rows_by_role = {table.role: table.rows for table in fight.of(RollTable).values()}
    for role in omens.OUTCOMES:
        rows = [(range_text(row), row.title, row.text) for row in rows_by_role.get(role, ())]
        found[role] = [("d100", "Result", "Effect"), *rows]
    return found


def chances(fight: Fight, modifier: int) -> list[tuple[str, int, Fraction, Fraction | None]]:
    """Each named Target Number, with the chance of reaching it without Fate and with."""
    found: list[tuple[str, int, Fraction, Fraction | None]] = []
    for name, tn in fight.game.rules.target_numbers.items():
        odds = plans.odds(plans.plan_check(fight, None, plans.Basis(), tn, modifier))
        found.append((name, tn, odds.chance, odds.with_fate))
    return found
