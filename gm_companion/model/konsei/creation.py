"""Making a Dan 1 character, as a row of questions.

Each question offers only what is legal after those before it, and has a usual answer. So any set of answers,
however incomplete or out of date, gives a sheet that breaks no limit, unless a class of the GM's own does.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.konsei import advancement, outfits, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, Armour, Attribute, Character, Kit, Sheet, Unit
from gm_companion.model.names import match, read_name, read_number
from gm_companion.model.refusal import Refusal

Topic = Literal["class", "background", "attributes", "skills", "traits", "gear"]
NONE = "none"
_ARMOURS: dict[str, Armour] = {name: name for name in get_args(Armour)}
_USUAL_ORDER: tuple[Attribute, ...] = ("courage", "finesse", "physique", "fate", "wisdom", "presence")
_USUAL_SPREAD = (2, 1, 1, 0, 0, 0)


class Question(Struct, frozen=True):
    id: str
    topic: Topic
    label: str
    options: Sequence[str]
    answer: str
    is_of_kits: bool = False
    kit: Kit | None = None  # that the answer names


class Making:
    """`questions` are all that was asked, and `sheet` is what came of the answers."""

    def __init__(self, fight: Fight, answers: Mapping[str, str], *, as_typed: bool = False) -> None:
        """An answer that is not on offer gives way to the usual one or, if it is `as_typed`, is refused."""
        self._rules = fight.game.rules
        self._catalogue = outfits.catalogue(fight)
        self._answers = answers
        self._as_typed = as_typed
        self.questions: list[Question] = []
        self.sheet = Sheet(gold=self._rules.starting_gold)
        self._ask_for_kit("class", "class", "Class", self._catalogue.classes.values())
        self._background()
        self._attributes()
        self._free_skills()
        self._traits()
        self._gear()
        weapon_first = sorted(self.sheet.gear, key=lambda kit: not kit.is_weapon)
        self.sheet = outfits.with_gear(self.sheet, weapon_first, self._catalogue.of("skill").values())

    @property
    def profile(self) -> Profile:
        return Profile(self.sheet, self._rules)

    def _ask(
        self,
        id: str,
        topic: Topic,
        label: str,
        options: Sequence[str],
        usual: str = "",
        other_names: Mapping[str, str] | None = None,
    ) -> str:
        answer = self._answers.get(id)
        if answer is not None and self._as_typed:
            answer = match(answer, {**(other_names or {}), **{option: option for option in options}}, id, id)
        if answer is None or answer not in options:
            answer = usual if usual in options else options[0]
        self.questions.append(Question(id, topic, label, options, answer))
        return answer

    def _ask_for_kit(
        self, id: str, topic: Topic, label: str, kits: Iterable[Kit], *, optional: bool = False, usual: str = ""
    ) -> None:
        """Unless it is named, the first is the usual one."""
        carried = {kit.name for kit in self.sheet.gear}
        by_name = {kit.name: kit for kit in kits if kit.name not in carried}
        if not by_name:
            return
        other_names = {other: name for name, kit in by_name.items() for other in kit.other_names}
        options = [*by_name, NONE] if optional else list(by_name)
        kit = by_name.get(self._ask(id, topic, label, options, usual, other_names))
        self.questions[-1] = replace(self.questions[-1], is_of_kits=True, kit=kit)
        if kit:
            self.sheet = outfits.with_gear(self.sheet, (*self.sheet.gear, kit))

    # Skills

    def _can_rise(self, skills: Iterable[str]) -> list[str]:
        """Nobody starts above Licensed, and only so many skills may be there."""
        profile = self.profile
        has_room = len(advancement.at_least(profile, "licensed")) < advancement.licensed_cap(profile)
        stages = ("untrained", "novice", "trained") if has_room else ("untrained", "novice")
        return [
            skill for skill in dict.fromkeys(skills) if skill in self._rules.skills and profile.stage(skill) in stages
        ]

    def _ask_for_point(self, id: str, topic: Topic, label: str, skills: Iterable[str], usual: Iterable[str]) -> str:
        options = self._can_rise(skills)
        if not options:
            return ""
        skill = self._ask(id, topic, label, options, next((each for each in usual if each in options), ""))
        stage = STAGES[STAGES.index(self.sheet.skills.get(skill, "untrained")) + 1]
        self.sheet = replace(self.sheet, skills=self.sheet.skills | {skill: stage})
        return skill

    def _background(self) -> None:
        self._ask_for_kit("background", "background", "Background", self._catalogue.backgrounds.values())
        own_class = self.sheet.character_class
        left = list(self.sheet.background.skills or self._rules.skills)
        usual = [skill for skill in (*own_class.may_master, *left) if skill not in own_class.trained]
        for number in range(1, advancement.BACKGROUND_POINTS + 1):
            skill = self._ask_for_point(f"background-{number}", "background", f"Skill {number}", left, usual)
            left = [each for each in left if each != skill]

    def _free_skills(self) -> None:
        """A class whose skills are not known leaves its own points free too."""
        own_class = self.sheet.character_class
        for number in range(1, advancement.skill_points_left(self.profile) + 1):
            lacking = [skill for skill in own_class.class_skills if skill not in self.sheet.skills]
            usual = (*own_class.trained, *lacking, *own_class.class_skills)
            self._ask_for_point(f"skill-{number}", "skills", f"Free skill {number}", self._rules.skills, usual)

    # Attributes

    def _best_first(self) -> list[Attribute]:
        trained = [skill for skill in self.sheet.character_class.trained if skill in self._rules.skills]
        return list(dict.fromkeys((*map(self._rules.usual_attribute, trained), *_USUAL_ORDER)))

    def _attributes(self) -> None:
        if self._ask("method", "attributes", "Made with", ("points", "array")) == "array":
            self.sheet = replace(self.sheet, method="array", **self._from_the_array())
        else:
            self.sheet = replace(self.sheet, **self._from_points())

    def _from_the_array(self) -> dict[str, Any]:
        values: dict[str, int] = {}
        for number, value in enumerate(self._rules.attribute_array, 1):
            if value:
                left = [name for name in ATTRIBUTES if name not in values]
                unused = [name for name in self._best_first() if name in left]
                usual = unused[0] if value > 0 else unused[-1]
                label = f"{value:+} goes to".replace("-", "−")
                values[self._ask(f"array-{number}", "attributes", label, left, usual)] = value
        return values

    def _from_points(self) -> dict[str, Any]:
        """Those that were not answered share what is left, so that raising one lowers another."""
        lowest, highest = advancement.LOWEST_AT_THE_START, advancement.WIDEST_ATTRIBUTE
        points = self._rules.starting_attribute_points
        given: dict[str, int] = {}

        def most_for(name: str) -> int:
            return min(highest, points - sum(given.get(other, lowest) for other in ATTRIBUTES if other != name))

        for name in ATTRIBUTES:
            if name in self._answers:
                most = most_for(name) if self._as_typed else highest
                given[name] = min(most_for(name), read_number(self._answers[name], name, lowest, most))
        values: dict[str, int] = dict(zip(self._best_first(), _USUAL_SPREAD, strict=True))
        values |= given
        open_ones = [name for name in self._best_first() if name not in given]
        for floor in (0, lowest):
            for name in reversed(open_ones):
                values[name] -= max(0, min(sum(values.values()) - points, values[name] - floor))
        for name in open_ones:
            values[name] += min(points - sum(values.values()), highest - values[name])
        for name in ATTRIBUTES:
            options = [f"{value:+}" for value in range(most_for(name), lowest - 1, -1)]
            self.questions.append(Question(name, "attributes", name.title(), options, f"{values[name]:+}"))
        return values

    # Traits and gear

    def _fitting(self, kits: Iterable[Kit]) -> list[Kit]:
        """Those that would break no limit, and that are of some use at Dan 1."""
        before = advancement.character_flags(self.profile)
        found = []
        for kit in kits:
            with_it = Profile(replace(self.sheet, gear=(*self.sheet.gear, kit)), self._rules)
            is_for_later = bool(kit.abilities) and not traits.first_traits(kit)
            if not is_for_later and advancement.character_flags(with_it) == before:
                found.append(kit)
        return found

    def _traits(self) -> None:
        kits = self._catalogue.with_slots()
        if not traits.first_traits(self.sheet.character_class):
            stand_ins = self._fitting(kit for kit in kits if traits.slot_of(kit) == "class")
            self._ask_for_kit("class-trait", "traits", "Class trait", stand_ins, optional=True)
        general = self._fitting(kit for kit in kits if traits.slot_of(kit) == "general")
        self._ask_for_kit("trait", "traits", "General trait or school", general)

    def _best_stage(self, attacks: Iterable[Ability]) -> int:
        return max((STAGES.index(self.sheet.skills.get(each.skill, "untrained")) for each in attacks), default=0)

    def _skill_with(self, weapon: Kit) -> tuple[int, int]:
        """In an attack that it can make on anyone. One that is for some foes alone only breaks a tie."""
        attacks = [each for each in weapon.abilities if each.is_attack]
        return self._best_stage(each for each in attacks if not each.who.only), self._best_stage(attacks)

    def _gear(self) -> None:
        armour = self._ask("armour", "gear", "Armour", list(_ARMOURS), "light")
        self.sheet = replace(self.sheet, armour=_ARMOURS[armour])
        weapons = sorted(self._catalogue.of("weapon").values(), key=self._skill_with, reverse=True)
        is_skilled = any(self._skill_with(weapon)[0] for weapon in weapons)
        self._ask_for_kit("weapon", "gear", "Weapon", weapons, optional=True, usual="" if is_skilled else NONE)
        profile = self.profile
        lists = [kit for kit in self._catalogue.of("spells").values() if traits.slot_of(kit) is None]
        opened = [kit for kit in lists if any(map(profile.qualifies, kit.abilities))]
        self._ask_for_kit("spells", "gear", "Spells", opened, optional=True)


class MakeCharacter(Command[Fight], frozen=True):
    """A new party member. `values` are unit fields that no question is about, such as `player`."""

    backstage: ClassVar[bool] = True
    name: str
    answers: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)

    def run(self, fight: Fight) -> Reply:
        making = Making(fight, self.answers, as_typed=True)
        asked = [question.id for question in making.questions]
        if stray := next((id for id in self.answers if id not in asked), None):
            raise Refusal(f"This character has no {stray} to choose. It has: {', '.join(asked)}.", field=stray)
        character = Character(name=read_name(self.name), sheet=making.sheet)
        return Recruiter(fight).add_copies(character, Unit(side="ally"), self.values | {"party": "yes"}, 1)
