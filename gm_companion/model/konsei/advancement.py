"""The limits on making a character and raising its Dan. A sheet that breaks one is flagged, not refused."""

from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, Stage, Unit
from gm_companion.model.terms import total


def promotions(profile: Profile) -> int:
    """How many of Dan 2, 4, 6, 8 and 10 have been reached."""
    return min(profile.sheet.dan, 10) // 2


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
    return [skill for skill, own in profile.sheet.skills.items() if STAGES.index(own) >= STAGES.index(stage)]


def is_person(fight: Fight, unit: Unit) -> bool:
    """Whether the limits for player characters apply. Yoma and bosses may exceed them."""
    return fight.in_party(unit) or bool(fight.profile(unit).sheet.character_class.name)


def flags(fight: Fight, unit: Unit) -> list[str]:
    profile, rules = fight.profile(unit), fight.game.rules
    found = []
    breath = total(profile.breath_terms) + sum(each.modifiers.get("breath", 0) for each in profile.aptitudes)
    if breath > rules.balanced_breath:
        found.append(f"Breath limit: {breath} is above the {rules.balanced_breath} that the game is balanced for")
    return found + _attribute_flags(profile) + _skill_flags(profile) if is_person(fight, unit) else found


def _attribute_flags(profile: Profile) -> list[str]:
    found = []
    values = {name.title(): profile.attribute(name) for name in ATTRIBUTES}
    if (left := attribute_points_left(profile)) < 0:
        found.append(f"Attribute points: {-left} too many")
    found += [
        f"Attribute range: {name} {value:+} is outside −3 to +3" for name, value in values.items() if abs(value) > 3
    ]
    found += [f"Starting range: {name} cannot start below −1" for name, value in values.items() if -3 <= value < -1]
    array = profile.rules.attribute_array
    if profile.sheet.method == "array" and any(
        value < least for value, least in zip(sorted(values.values(), reverse=True), array, strict=True)
    ):
        found.append(f"Attribute array: these do not come from {', '.join(f'{value:+}' for value in array)}")
    if profile.sheet.dan > 10:
        found.append("Dan: 10 is the highest")
    return found


def _skill_flags(profile: Profile) -> list[str]:
    sheet, own = profile.sheet, profile.sheet.character_class
    found = []
    if (left := skill_points_left(profile)) < 0:
        found.append(f"Skill points: {-left} too many")
    if len(high := at_least(profile, "licensed")) > licensed_cap(profile):
        found.append(
            f"Licensed cap: {len(high)} skills at Licensed or above, and Dan {sheet.dan} allows {licensed_cap(profile)}"
        )
    class_skills = (*own.trained, *own.novice, *own.may_master)
    for skill in at_least(profile, "master"):
        if sheet.dan < 2:
            found.append(f"Master needs Dan 2: {skill}")
        if class_skills and skill not in class_skills:
            found.append(f"Master needs a class skill: {skill} is not one")
    found += [f"Saint needs Dan 10: {skill}" for skill in at_least(profile, "saint") if sheet.dan < 10]
    for stage, granted in (("trained", own.trained), ("novice", own.novice)):
        has = at_least(profile, "trained" if stage == "trained" else "novice")
        found += [f"Class skills: {skill} starts at {stage.title()}" for skill in granted if skill not in has]
    return found
