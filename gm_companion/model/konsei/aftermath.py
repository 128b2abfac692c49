"""The end of a fight in Konsei: the rulebook's yardsticks, Wounds, loot, and raising the party's Dan."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.aftermath.loot import library_gear
from gm_companion.model.aftermath.rules import AftermathRules, Debt, Promotion, Remedy, Yardstick
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.rewards import member_at_hand
from gm_companion.model.fields import edit_sheet
from gm_companion.model.konsei import advancement, traits, wounds
from gm_companion.model.konsei.commands import Heal
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import GOLD, Profile
from gm_companion.model.konsei.records import Character, Unit
from gm_companion.model.names import listing
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal

_TOO_LONG = 7  # rounds
_OF_THE_BODY = ("unarmed", "grappling")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _points(attribute: int, skill: int) -> list[str]:
    points = {"attribute point": attribute, "skill point": skill}
    return [_counted(number, noun) for noun, number in points.items() if number > 0]


def _open_slots(profile: Profile, *, from_dan: int = 1) -> list[str]:
    slots = traits.slots(profile.sheet, profile.rules).open
    names = [traits.slot_name(slot) for slot in slots if slot.dan >= from_dan]
    return [_counted(names.count(name), f"{name} trait") for name in dict.fromkeys(names)]


def _to_choose(profile: Profile) -> tuple[str, ...]:
    points = _points(advancement.attribute_points_left(profile), advancement.skill_points_left(profile))
    return (*points, *_open_slots(profile))


def _gains(now: Profile, then: Profile) -> tuple[str, ...]:
    found = _points(
        advancement.attribute_points_left(then) - advancement.attribute_points_left(now),
        advancement.skill_points_left(then) - advancement.skill_points_left(now),
    )
    found += _open_slots(then, from_dan=then.sheet.dan)
    learned = {name for name, known in now.maneuvers.items() if known.learned}
    found += [name for name, known in then.maneuvers.items() if known.learned and name not in learned]
    for name, counter in then.repertoire.counters.items():
        before = now.repertoire.counters.get(name)
        if (more := counter.full - (before.full if before else 0)) > 0:
            found.append(f"{counter.name} +{more}")
    if advancement.licensed_cap(then) > advancement.licensed_cap(now):
        found.append(f"up to {advancement.licensed_cap(then)} Licensed skills")
    return tuple(found)


def promotion(fight: Fight, member: Character) -> Promotion:
    sheet, evasion = member.sheet, fight.rule("evasion")
    now = fight.game.profile(sheet, evasion)
    obstacle = ""
    if member.lot == "Dead":
        obstacle = f"{member.name} is dead."
    elif sheet.dan >= advancement.HIGHEST_DAN:
        obstacle = f"{member.name} is at Dan {sheet.dan}, and there is none higher."
    return Promotion(
        character=member.id,
        name=member.name,
        level=sheet.dan,
        gains=() if obstacle else _gains(now, Profile(replace(sheet, dan=sheet.dan + 1), now.rules)),
        to_choose=() if member.lot == "Dead" else _to_choose(now),
        obstacle=obstacle,
    )


class RaiseDan(Command[Fight], frozen=True):
    """By one, for these party members' characters or, with none, for all who can go up."""

    backstage: ClassVar[bool] = True
    characters: tuple[int, ...] = ()

    def run(self, fight: Fight) -> Reply:
        raised = self._chosen(fight)
        replies = []
        for each in raised:
            with member_at_hand(fight, each.character) as unit:
                edit_sheet(fight, unit, dan=each.level + 1)
                fight.say("dan", unit, amount=each.level + 1, detail=", ".join(each.gains))
                to_choose = _to_choose(fight.profile(fight.units[unit.id]))
            replies.append({"name": each.name, "dan": each.level + 1, "gains": each.gains, "to_choose": to_choose})
        if result := fight.encounter.result:
            so_far = dict.fromkeys((*result.raised, *(each.character for each in raised)))
            fight.edit(fight.encounter, result=replace(result, raised=tuple(so_far)))
        fight.step.set_title(f"raise the Dan of {listing([each.name for each in raised])}")
        return {"raised": replies}

    def _chosen(self, fight: Fight) -> list[Promotion]:
        if self.characters:
            named = [promotion(fight, fight.get(Character, id, PARTY)) for id in dict.fromkeys(self.characters)]
            if obstacle := next((each.obstacle for each in named if each.obstacle), ""):
                raise Refusal(obstacle)
            return named
        able = [each for each in fight.game.aftermath.promotions(fight) if not each.obstacle]
        if not able:
            raise Refusal("The party has nobody whose Dan can be raised.")
        return able


class KonseiAftermath(AftermathRules[Fight, Unit]):
    figures = MappingProxyType(
        {"dealt": "Dealt", "taken": "Taken", "criticals": "Crits", "fumbles": "Fumbles", "fate": "Fate"}
    )
    purse = GOLD
    level_word = "Dan"
    yardsticks = (Yardstick("an easy fight", 2, 3), Yardstick("a normal fight", 3, 5), Yardstick("a Lord", 5, 8))

    def state_of(self, scene: Fight, unit: Unit) -> str:
        return scene.characters[unit.character].lot or wounds.state_of(scene, unit)

    def is_dead(self, scene: Fight, unit: Unit) -> bool:
        return wounds.state_of(scene, unit) == "Dead"

    def is_loot(self, scene: Fight, gear: records.Gear) -> bool:
        """A weapon of no family that the library does not know is taken for part of its bearer."""
        if not gear.is_weapon:
            return gear.supply is not None
        if gear.family_name:
            return gear.family_name not in _OF_THE_BODY
        return gear.name in library_gear(scene)

    def hurts(self, scene: Fight, unit: Unit) -> Iterator[Debt]:
        left, most = scene.wounds(unit), scene.profile(unit).wounds
        asked_about = (*(prompt.unit for prompt in scene.encounter.prompts), *scene.encounter.participants())
        is_undecided = unit.id in asked_about and unit in wounds.between_life_and_death(scene)
        if left < most and not is_undecided:
            text = f"Wounds: {left} of {most} left" if scene.standing(unit) else self.state_of(scene, unit)
            heal = Remedy("Heal 1", Heal(unit.id))
            yield Debt(kind="harm", who=scene.name(unit), text=f"{text}, until a Rest", remedies=(heal,))

    def pace(self, rounds: int) -> str:
        fitting = [
            f"{each.name} ({each.fewest}–{each.most})" for each in self.yardsticks if each.fewest <= rounds <= each.most
        ]
        first, last = self.yardsticks[0], self.yardsticks[-1]
        if rounds < first.fewest:
            return f"Quicker than the rulebook's yardstick for {first.name} ({first.fewest}–{first.most})."
        if rounds > last.most:
            return f"Longer than the rulebook's yardstick for {last.name} ({last.fewest}–{last.most})."
        warning = f" It calls {_TOO_LONG} rounds too long." if rounds >= _TOO_LONG else ""
        return f"The rulebook's yardstick for {' or '.join(fitting)}.{warning}"

    def promotions(self, scene: Fight) -> list[Promotion]:
        return [promotion(scene, member) for member in scene.of(Character, PARTY).values()]

    def promote(self, characters: tuple[int, ...]) -> Command:
        return RaiseDan(characters)
