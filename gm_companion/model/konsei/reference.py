"""The figures, grids and odds in Konsei's Rules panel, all read from what the rules themselves use."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from gm_companion.model.abilities import reference as of_abilities
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words.grammar import aside, listed, spaced
from gm_companion.model.commands.tables import INTRUSION
from gm_companion.model.konsei import advancement, checks, intrusion, omens, outfits, plans, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import ATTRIBUTES, Kit, KitKind, Sheet
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.log import signed
from gm_companion.model.records import RollTable, Template
from gm_companion.model.tables.ranges import range_text

Rows = list[tuple[object, ...]]
_NOTHING = "–"
_CLASS_HEADS = ("Class", "Gives")
_TERMS_OF_KITS: dict[KitKind, str] = {
    "weapon": "Weapon",
    "school": "School",
    "traits": "Trait",
    "spells": "Spell",
    "item": "Gold and items",
    "class": "Class",
    "background": "Background",
    "skill": "Proficiency",
}


def _tenths(tenths: int) -> str:
    return f"{tenths / 10:g}"


def _change(amount: int) -> str:
    return signed(amount) if amount else _NOTHING


def figures(rules: Rules) -> dict[str, object]:
    return {
        "alone": {rank: _tenths(facts.alone) for rank, facts in rules.ranks.items()},
        "array": ", ".join(signed(value) if value else "0" for value in rules.attribute_array),
        "skill_count": len(rules.skills),
        "hearts": listed(rules.hearts),
        "intrusion_round": intrusion.FIRST_ROUND,
    }


def aliases(rules: Rules) -> dict[str, Iterable[str]]:
    return {
        "Target Number": rules.target_numbers,
        "Skill": (*rules.skills, *rules.skill_aliases, *(each.name for each in rules.categories)),
        "Way and Heart": rules.hearts,
        "Armour": [f"{name} armour" for name in rules.armour if name != "none"],
        "Attack": [rules.basic_attack.name],
        "Stance": [each.name for each in rules.common],
        "Formation": [each.name for each in rules.formations],
    }


def own_aliases(fight: Fight) -> dict[str, str]:
    """Names that this campaign gives, each with the term that explains it."""
    terms: dict[str, str] = {role: checks.OUTCOME_NAMES[role] for role in omens.OUTCOMES}
    terms[INTRUSION] = "Yoma intrusion"
    classes = outfits.catalogue(fight).classes.values()
    found = {name: "Class" for kit in classes for name in (kit.name, *kit.other_names)}
    for table in fight.of(RollTable).values():
        if table.role in terms:
            names = [table.name, *(row.title for row in table.rows)]
            found |= dict.fromkeys(names, terms[table.role])
    return found


def abilities(kit: Kit) -> Sequence[Ability]:
    return kit.abilities


def _class_row(kit: Kit) -> tuple[object, ...]:
    """In one cell, since a narrow panel has no room for a column for each."""
    skills = {"Trained": kit.trained, "Novice": kit.novice, "May also Master": kit.may_master}
    told = [f"{label}: {', '.join(names)}." for label, names in skills.items() if names]
    return kit.name, " ".join((*told, "Enters the Core freely." if kit.free_entry else "Forces its way into the Core."))


def gear(fight: Fight, kit: Kit) -> tuple[Rows, str]:
    """Its own numbers as a grid, and the term that explains its kind."""
    rows: Rows = []
    if kit.kind == "class" and (kit.trained or kit.may_master):
        rows = [_CLASS_HEADS, _class_row(kit)]
    elif kit.kind == "background" and kit.skills:
        rows = [("A point in two of",), (", ".join(kit.skills),)]
    elif kit.kind == "school" and kit.skill:
        rows = [("A school of",), (kit.skill,)]
    return rows, _TERMS_OF_KITS[kit.kind]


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
        skills = [skill for skill in rules.skills if rules.usual_attribute(skill) == attribute]
        found[attribute] = [(f"Skills that usually use {attribute.title()}",), (", ".join(skills),)]
    found["skills"] = [("Category", "Skills")]
    for each in rules.categories:
        skills = list(each.skills)
        if len(each.attributes) > 1:
            skills = [f"{skill} ({rules.usual_attribute(skill).title()})" for skill in skills]
        uses = "" if each.dedicated else f"{' or '.join(map(str.title, each.attributes))}:"
        found["skills"].append((each.name, spaced(uses, ", ".join(skills))))
    found["stages"] = [("Stage", "Bonus", "Points")]
    found["stages"] += [
        (stage.title(), "succeeds" if stage == "saint" else signed(facts.bonus), facts.points)
        for stage, facts in rules.stages.items()
    ]
    return found


def _catalogue_grids(fight: Fight) -> dict[str, Rows]:
    """Of this campaign's library, so that what the GM has entered is there too."""
    catalogue = outfits.catalogue(fight)

    def offers(kit: Kit) -> str:
        return ", ".join(each.name or kit.name for each in kit.abilities) or _NOTHING

    classes = catalogue.classes.values()
    sources = {entry.name: entry.source for entry in fight.of(Template).values() if entry.gear}

    def background(kit: Kit) -> str:
        skills = f"Two of {listed(kit.skills)}." if kit.skills else ""
        return spaced(skills, f"Traits: {offers(kit)}.", aside(sources.get(kit.name, "")))

    backgrounds = [(kit.name, background(kit)) for kit in catalogue.backgrounds.values()]
    return {
        "classes": [_CLASS_HEADS, *(_class_row(kit) for kit in classes if kit.trained)],
        "other_classes": [("Without starting skills",), (", ".join(kit.name for kit in classes if not kit.trained),)],
        "backgrounds": [("Background", "Gives"), *backgrounds],
        "schools": [
            ("School", "Skill", "Maneuvers"),
            *((kit.name, kit.skill, offers(kit)) for kit in catalogue.of("school").values()),
        ],
        "spell_lists": [("List", "Spells"), *((kit.name, offers(kit)) for kit in catalogue.of("spells").values())],
    }


def _character_grids(rules: Rules) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    by_dan = groupby(rules.trait_slots, lambda slot: slot.dan)
    found["trait_slots"] = [
        ("Dan", "Slots gained"),
        *((dan, "; ".join(map(traits.slot_name, slots))) for dan, slots in by_dan),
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
        "blockade_weapons": [
            ("Weapon", "To attack"),
            *((family.title(), signed(edge)) for family, edge in rules.blockade_weapons.items()),
        ],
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
    found = _skill_grids(rules) | _character_grids(rules) | _battlefield_grids(rules) | _catalogue_grids(fight)
    everyones = {
        "basic_attack": (rules.basic_attack,),
        "evade": filter(None, (rules.evade,)),
        "common": rules.common,
        "formations": rules.formations,
    }
    found |= {name: of_abilities.listed(fight.game, maneuvers) for name, maneuvers in everyones.items()}
    found["outcomes"] = [("Faces", "If it succeeds", "If it fails")]
    for name, faces in (("Different", (4, 5)), ("A double", (5, 5)), ("10-10", (10, 10)), ("1-1", (1, 1))):
        results = (checks.OUTCOME_NAMES[checks.outcome_of(faces, need)] for need in (checks.SURE, checks.HOPELESS))
        found["outcomes"].append((name, *results))
    rows_by_role = {table.role: table.rows for table in fight.of(RollTable).values()}
    for role in (*omens.OUTCOMES, INTRUSION):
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
