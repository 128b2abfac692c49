"""What a class, a background or a skill brings to a sheet.

Each is a kit in the library, and a sheet carries a copy, so that a sheet alone says what its unit can do.
"""

from collections.abc import Iterable, Iterator, Mapping
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities import counters
from gm_companion.model.konsei import traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import STAGES, Character, Kit, KitKind, Sheet, Stage, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State

ONE_EACH: tuple[KitKind, ...] = ("class", "background")
_ENTERED_ONCE: tuple[KitKind, ...] = ("class", "background", "school", "skill")
"""A change to the library's entry of one of these reaches the sheets that carry it."""
_SKILL_FIELDS = ("trained", "novice", "may_master", "free_entry", "skills")


def _are_versions(one: Kit, other: Kit) -> bool:
    """Of what one skill brings, as when its entry has been renamed or copied. A sheet carries only one."""
    if (one.kind, one.skill) != ("skill", other.skill) or other.kind != "skill":
        return False
    return bool({each.name for each in one.abilities} & {each.name for each in other.abilities})


class Catalogue:
    """The kits that a character can be given: the library's, and any of the rulebook's that the library lacks."""

    def __init__(self, kits: Iterable[Kit]) -> None:
        self._by_kind: dict[KitKind, dict[str, Kit]] = {}
        for kit in kits:
            self._by_kind.setdefault(kit.kind, {})[kit.name] = kit
        self.classes = self.of("class")
        self.backgrounds = self.of("background")

    def of(self, kind: KitKind) -> dict[str, Kit]:
        return self._by_kind.get(kind, {})

    def with_slots(self) -> list[Kit]:
        """Those that take a trait slot."""
        return [kit for kind in ("traits", "spells", "school") for kit in self.of(kind).values() if traits.slot_of(kit)]


_catalogues: WeakKeyDictionary[State, Catalogue] = WeakKeyDictionary()


def catalogue(fight: Fight) -> Catalogue:
    if fight.state not in _catalogues:
        in_library = [entry.gear for entry in fight.state.of(Template).values() if entry.gear]
        of_skills = [kit for kit in in_library if kit.kind == "skill"]
        stock = (kit for kit in fight.game.stock_kits() if not any(_are_versions(kit, own) for own in of_skills))
        _catalogues[fight.state] = Catalogue((*stock, *in_library))
    return _catalogues[fight.state]


def entry_named(fight: Fight, kind: KitKind, name: str) -> Template | None:
    entries = fight.of(Template).values()
    return next((each for each in entries if each.gear and (each.gear.kind, each.name) == (kind, name)), None)


def granted_skills(character_class: Kit) -> dict[str, Stage]:
    granted: dict[str, Stage] = dict.fromkeys(character_class.novice, "novice")
    return granted | dict.fromkeys(character_class.trained, "trained")


def _traded_skills(skills: dict[str, Stage], old: Kit, new: Kit) -> dict[str, Stage]:
    """Trades the old class's free skills for the new one's, keeping whatever was raised since."""
    taken_back, granted = granted_skills(old), granted_skills(new)
    if taken_back == granted:
        return skills
    if old.name == new.name:  # an edit of the class, which has no say in what it leaves as it was
        unchanged = taken_back.items() & granted.items()
        taken_back, granted = (
            {skill: stage for skill, stage in each.items() if (skill, stage) not in unchanged}
            for each in (taken_back, granted)
        )
    kept = {skill: stage for skill, stage in skills.items() if taken_back.get(skill) != stage}
    return kept | {skill: max(stage, kept.get(skill, stage), key=STAGES.index) for skill, stage in granted.items()}


def is_reached(kit: Kit, skills: Mapping[str, Stage]) -> bool:
    """Whether these skills are high enough for anything that a skill's kit brings."""
    if kit.skill not in skills:
        return False
    beyond = STAGES[STAGES.index(skills[kit.skill]) + 1 :]
    return any(each.stage not in beyond for each in kit.abilities)


def _with_skill_kits(sheet: Sheet, skill_kits: Iterable[Kit]) -> Sheet:
    for kit in skill_kits:
        if is_reached(kit, sheet.skills) and not any(
            own.name == kit.name or _are_versions(own, kit) for own in sheet.gear
        ):
            sheet = replace(sheet, gear=(*sheet.gear, kit))
    return sheet


def _names_on_offer(sheet: Sheet) -> set[str]:
    return {each.name for kit in sheet.gear for each in traits.offered(kit)}


def _renamed_traits(sheet: Sheet, new: Sheet) -> dict[str, str]:
    """Where a class or a background offers as many as before, and one at the same Dan has a new name."""
    old_names, new_names = _names_on_offer(sheet), _names_on_offer(new)
    renamed = {}
    for before, after in ((sheet.character_class, new.character_class), (sheet.background, new.background)):
        if before.name == after.name and len(traits.offered(before)) == len(traits.offered(after)):
            for was, now in zip(traits.offered(before), traits.offered(after), strict=True):
                if was.level == now.level and was.name not in new_names and now.name not in old_names:
                    renamed[was.name] = now.name
    return renamed


def with_gear(sheet: Sheet, gear: Iterable[Kit], skill_kits: Iterable[Kit] = ()) -> Sheet:
    """Of several classes or backgrounds, the last takes the place of the others."""
    gear = tuple(gear)
    last = {kit.kind: kit for kit in gear}
    new = replace(sheet, gear=tuple(kit for kit in gear if kit.kind not in ONE_EACH or kit is last[kit.kind]))
    renamed = _renamed_traits(sheet, new)
    withdrawn = _names_on_offer(sheet) - _names_on_offer(new) - renamed.keys()
    # A trait that came by itself stays when its class comes to offer a second one at that Dan.
    passed_over = [(kit.name, each.name) for kit in new.gear for each in traits.passed_over(new, kit)]
    kept = [name for kit, name in traits.held_by_itself(sheet) if (kit, name) in passed_over]
    new = replace(
        new,
        skills=_traded_skills(sheet.skills, sheet.character_class, new.character_class),
        taken=tuple(renamed.get(name, name) for name in (*sheet.taken, *kept) if name not in withdrawn),
        declined=tuple(renamed.get(name, name) for name in sheet.declined if name not in withdrawn),
    )
    return _with_skill_kits(sheet if new == sheet else new, skill_kits)


def outfitted(fight: Fight, character: Character, gear: Iterable[Kit]) -> Character:
    """The character with this gear in place of its own, and with all that follows from that."""
    gear = tuple(gear)
    names = {kit.name for kit in gear}
    gone = [kit for kit in character.sheet.gear if kit.name not in names]
    sheet = with_gear(character.sheet, gear)
    if sheet.skills:
        skill_kits = catalogue(fight).of("skill")
        for kit in gone:
            if kit.name in skill_kits and is_reached(skill_kits[kit.name], sheet.skills):
                raise Refusal(f"{kit.name} comes with the skill. To do without it, lower {kit.skill}.", field="gear")
        sheet = _with_skill_kits(sheet, skill_kits.values())
    return replace(character, sheet=sheet)


def with_skill(fight: Fight, sheet: Sheet, skill: str, stage: Stage) -> Sheet:
    skills = {name: own for name, own in (sheet.skills | {skill: stage}).items() if own != "untrained"}
    lost = [kit for kit in sheet.gear if kit.kind == "skill" and kit.skill == skill and not is_reached(kit, skills)]
    sheet = replace(sheet, skills=skills, gear=tuple(kit for kit in sheet.gear if kit not in lost))
    return _with_skill_kits(sheet, catalogue(fight).of("skill").values())


def _merged(own: Kit, before: Kit, after: Kit) -> Kit:
    """Each field follows the library's entry, unless it was changed for this one character."""
    following = [name for name in Kit.__struct_fields__ if getattr(own, name) == getattr(before, name)]
    return replace(own, **{name: getattr(after, name) for name in following})


def _followed(fight: Fight, own: Kit, before: Kit | None, after: Kit) -> Kit:
    if own.kind != after.kind or own.name != (before or after).name:
        return own
    if before:
        return _merged(own, before, after)
    if own in fight.game.stock_kits():
        return after
    # It is older than the entry, so it gains what it lacks. Its skills have been settled at the table.
    merged = _merged(own, Kit(own.name, kind=own.kind), after)
    return replace(merged, **{name: getattr(own, name) for name in _SKILL_FIELDS})


def _characters(fight: Fight) -> Iterator[Character]:
    for encounter in fight.of(records.Encounter):
        yield from fight.of(Character, encounter).values()


def follow_entry(fight: Fight, before: Template | None, after: Template) -> None:
    """Carries a class, background, school or skill that was saved in the library on to the sheets."""
    old, new = before.gear if before else None, after.gear
    if new is None or new.kind not in _ENTERED_ONCE or new == old:
        return

    def followed(character: Character, skill_kits: Iterable[Kit] = ()) -> Character:
        gear = [_followed(fight, kit, old, new) for kit in character.sheet.gear]
        character, edited = counters.follow_edits(character, gear)
        return replace(character, sheet=with_gear(character.sheet, edited, skill_kits))

    for character in _characters(fight):
        changed = followed(character, [new] if new.kind == "skill" else [])
        if changed != character:
            fight.put(changed)
    for entry in fight.of(Template).values() if old else ():
        if entry.character and (changed := followed(entry.character)) != entry.character:
            fight.edit(entry, character=changed)
