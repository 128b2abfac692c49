"""The limits on making a character and raising its Dan. A sheet that breaks one is flagged, not refused."""

from collections import Counter

from gm_companion.model.konsei import outfits, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, Kit, Stage, Unit
from gm_companion.model.terms import total

HIGHEST_DAN = 10
BACKGROUND_POINTS = 2
_DAN_TO_MASTER = 2
WIDEST_ATTRIBUTE = 3  # above or below 0
LOWEST_AT_THE_START = -1


def promotions(profile: Profile) -> int:
    """How many of Dan 2, 4, 6, 8 and 10 have been reached."""
    return min(profile.sheet.dan, HIGHEST_DAN) // 2


def skill_points_left(profile: Profile) -> int:
    rules = profile.rules
    earned = rules.starting_skill_points + rules.skill_points_per_promotion * promotions(profile)
    return earned - sum(rules.stages[stage].points for stage in profile.sheet.skills.values())


def attribute_points_left(profile: Profile) -> int:
    rules = profile.rules
    start = sum(rules.attribute_array) if profile.sheet.method == "array" else rules.starting_attribute_points
    return start + promotions(profile) - sum(map(profile.attribute, ATTRIBUTES))


def licensed_cap(profile: Profile) -> int:
    return 1 + promotions(profile)


def at_least(profile: Profile, stage: Stage) -> list[str]:
    """Its skills that are at this stage or above."""
    return [skill for skill in profile.sheet.skills if profile.has_reached(stage, skill)]


def is_person(fight: Fight, unit: Unit) -> bool:
    """Whether the limits for player characters apply. Yoma and bosses may exceed them."""
    return fight.in_party(unit) or bool(fight.profile(unit).sheet.character_class.name)


def flags(fight: Fight, unit: Unit) -> list[str]:
    profile = fight.profile(unit)
    rules = fight.game.rules
    found = []
    breath = total(profile.breath_terms) + profile.repertoire.amount("breath")
    if breath > rules.balanced_breath:
        found.append(f"Breath limit: {breath} is above the {rules.balanced_breath} that the game is balanced for")
    if is_person(fight, unit):
        found += character_flags(profile)
    return found


def character_flags(profile: Profile) -> list[str]:
    return _attribute_flags(profile) + _skill_flags(profile) + _trait_flags(profile) + _school_flags(profile)


def _attribute_flags(profile: Profile) -> list[str]:
    found = []
    values = {name.title(): profile.attribute(name) for name in ATTRIBUTES}
    if (left := attribute_points_left(profile)) < 0:
        found.append(f"Attribute points: {-left} too many")
    for name, value in values.items():
        if abs(value) > WIDEST_ATTRIBUTE:
            found.append(f"Attribute range: {name} {value:+} is outside −3 to +3")
    for name, value in values.items():
        if -WIDEST_ATTRIBUTE <= value < LOWEST_AT_THE_START:
            found.append(f"Starting range: {name} cannot start below −1")
    array = profile.rules.attribute_array
    best_first = sorted(values.values(), reverse=True)
    below_the_array = any(value < least for value, least in zip(best_first, array, strict=True))
    if profile.sheet.method == "array" and below_the_array:
        found.append(f"Attribute array: these do not come from {', '.join(f'{value:+}' for value in array)}")
    if profile.sheet.dan > HIGHEST_DAN:
        found.append("Dan: 10 is the highest")
    return found


def _skill_flags(profile: Profile) -> list[str]:
    sheet = profile.sheet
    found = []
    if (left := skill_points_left(profile)) < 0:
        found.append(f"Skill points: {-left} too many")
    high = at_least(profile, "licensed")
    if len(high) > licensed_cap(profile):
        found.append(
            f"Licensed cap: {len(high)} skills at Licensed or above, and Dan {sheet.dan} allows {licensed_cap(profile)}"
        )
    class_skills = sheet.character_class.class_skills
    for skill in at_least(profile, "master"):
        if sheet.dan < _DAN_TO_MASTER:
            found.append(f"Master needs Dan 2: {skill}")
        if class_skills and skill not in class_skills:
            found.append(f"Master needs a class skill: {skill} is not one")
    found += [f"Saint needs Dan 10: {skill}" for skill in at_least(profile, "saint") if sheet.dan < HIGHEST_DAN]
    return found + _class_skill_flags(profile) + _background_skill_flags(profile)


def _class_skill_flags(profile: Profile) -> list[str]:
    return [
        f"Class skills: {skill} starts at {stage.title()}"
        for skill, stage in outfits.granted_skills(profile.sheet.character_class).items()
        if not profile.has_reached(stage, skill)
    ]


def _background_skill_flags(profile: Profile) -> list[str]:
    """Its points come on top of the class's."""
    skills = list(dict.fromkeys(profile.sheet.background.skills))
    granted = outfits.granted_skills(profile.sheet.character_class)
    raised = [
        skill for skill in skills if STAGES.index(profile.stage(skill)) > STAGES.index(granted.get(skill, "untrained"))
    ]
    if len(raised) >= min(BACKGROUND_POINTS, len(skills)):
        return []
    return [f"Background skills: {profile.sheet.background.name} gives a point in two of {', '.join(skills)}"]


def _trait_flags(profile: Profile) -> list[str]:
    sheet = profile.sheet
    return [
        f"Trait slots: Dan {sheet.dan} has no {traits.SLOT_NAMES[trait.slot]} slot left for {trait.name}"
        for trait in traits.slots(sheet, profile.rules).overfull
    ]


def school_faults(profile: Profile, school: Kit) -> list[str]:
    if not school.skill:
        return []
    if profile.rules.is_dedicated(school.skill):
        return [f"No school for a dedicated skill: {school.name} is of {school.skill}"]
    if not profile.has_reached("trained", school.skill):
        return [f"A school needs Trained: {school.name} is of {school.skill}"]
    return []


def _school_flags(profile: Profile) -> list[str]:
    schools = [kit for kit in profile.sheet.gear if kit.kind == "school" and kit.skill]
    found = [fault for school in schools for fault in school_faults(profile, school)]
    by_skill = Counter(school.skill for school in schools)
    return found + [f"One school for each skill: {skill} has {count}" for skill, count in by_skill.items() if count > 1]
