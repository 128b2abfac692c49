"""The Konsei library and sample campaign that ship with the app."""

from itertools import combinations
from typing import get_args

import pytest

from gm_companion import content
from gm_companion.model.konsei import advancement
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Family, ManeuverKind, Rank, Template, ZoneKind
from gm_companion.model.konsei.rules import MODIFIERS
from gm_companion.model.records import ConditionKind
from gm_companion.storage.verify import faults

STOCK = content.stock("konsei")
RULES = content.game("konsei").rules
ENTRIES = [record for record in STOCK if isinstance(record, Template)]
KITS = {entry.name: entry.gear for entry in ENTRIES if entry.gear}
MAPS = {entry.name: entry.zones for entry in ENTRIES if entry.zones}
PROFILES = {entry.name: Profile(entry.character.sheet, RULES) for entry in ENTRIES if entry.character}
READY = [entry.name for entry in ENTRIES if entry.character and entry.side == "ally"]
MANEUVERS = [maneuver for kit in KITS.values() for maneuver in kit.maneuvers]
ENCOUNTERS = ["The shrine gate", "The toll bridge", "The Iron General"]


def test_the_library_has_enough_for_a_first_game():
    creatures = [profile for name, profile in PROFILES.items() if name not in READY]
    assert len(creatures) >= 20
    assert {profile.rank for profile in creatures} == set(get_args(Rank))
    assert any(profile.is_squad and profile.energy for profile in creatures)
    assert {maneuver.kind for maneuver in MANEUVERS} == set(get_args(ManeuverKind))
    assert {zone.kind for zones in MAPS.values() for zone in zones} == set(get_args(ZoneKind)) - {"plain"}
    assert (len(MAPS), len(READY)) == (6, 4)
    assert len({entry.name for entry in ENTRIES}) == len(ENTRIES)


def test_every_family_has_a_weapon_with_two_attacks_and_a_defence():
    weapons = [kit for kit in KITS.values() if kit.kind == "weapon"]
    assert len(weapons) >= 10
    assert {kit.family for kit in weapons} == set(get_args(Family))
    for kit in weapons:
        assert [each.use for each in kit.maneuvers if each.kind == "technique"] == ["attack", "attack", "defence"]


def test_everything_is_described_and_says_whose_numbers_it_has():
    for entry in ENTRIES:
        assert entry.source in ("Published", "Published in part", "Ours")
        assert all(each.scent for each in entry.zones or [entry.character or entry.gear]), entry.name
        if entry.source == "Published in part":
            assert "ours" in (entry.character or entry.gear).law, entry.name
    assert [maneuver.name for maneuver in MANEUVERS if not maneuver.scent] == []


def test_skills_and_modifiers_are_ones_that_the_rules_know():
    skills = {skill for profile in PROFILES.values() for skill in profile.sheet.skills}
    assert skills | {each.skill for each in MANEUVERS if each.skill} <= RULES.skills.keys()
    modifying = [*MANEUVERS, *(condition for each in MANEUVERS for condition in each.conditions)]
    assert {id for each in modifying for id in each.modifiers} <= set(MODIFIERS)


def test_stock_conditions_are_the_same_wherever_they_appear():
    stocked = {record.condition.name: record.condition for record in STOCK if isinstance(record, ConditionKind)}
    bearers = [*MANEUVERS, *(zone for zones in MAPS.values() for zone in zones)]
    used = [condition for bearer in bearers for condition in bearer.conditions if condition.name in stocked]
    assert used
    assert used == [stocked[condition.name] for condition in used]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Ashigaru", {"rank": "minion", "defense": 12}),
        ("Tengu", {"wounds": 3, "defense": 13}),
        ("Oni", {"rank": "elite", "wounds": 4, "defense": 14, "energy": 10}),
        ("Onryo", {"rank": "elite", "wounds": 3, "defense": 15}),
        ("Gaki", {"rank": "minion", "defense": 11, "size": 3}),
        ("Yoko", {"rank": "minion", "defense": 12}),
    ],
)
def test_published_creatures_have_the_published_figures(name, figures):
    assert {key: getattr(PROFILES[name], key) for key in figures} == figures


def test_published_maneuvers_have_the_published_figures():
    named = {maneuver.name: maneuver for maneuver in MANEUVERS}
    assert (named["Cut"].cost, named["Parry"].cost) == (2, 1)
    assert named["Set spear"].modifiers == {"front-domination": 1}
    assert named["Immovable Formation"].modifiers == {"domination": 4}


def test_the_oni_smashes_at_plus_3_for_3_energy_and_3_wounds_on_a_critical_hit(play):
    play("summon Oni", "add Post side=ally rank=veteran wounds=9 defense=13", "start")
    play("attack Post with=Smash dice=4,5")
    assert (play.unit("Post")["wounds"], play.unit("Oni")["energy"]) == (9, 7)
    play("next", "attack Post with=Smash dice=5,5")
    assert play.unit("Post")["wounds"] == 6


def test_nobody_carries_a_maneuver_in_an_untrained_skill():
    for name, profile in PROFILES.items():
        needed = {known.maneuver.skill for known in profile.maneuvers.values()} - {""}
        assert needed <= profile.sheet.skills.keys(), name


def test_a_school_replaces_its_skills_licensed_and_master_maneuvers():
    assert {"Helm splitter", "One cut"} <= PROFILES["Iron General"].maneuvers.keys()
    kenji = PROFILES["Kenji"]
    assert "Sword arts" in [kit.name for kit in kenji.sheet.gear]
    assert kenji.maneuvers.keys() & {"Helm splitter", "One cut", "Heron waits"} == {"Heron waits"}


def test_long_breath_makes_room_for_a_third_cut(play):
    play("summon Kenji", "summon Oni", "start", 'use "Long breath"', *["attack Oni with=Cut dice=1,2"] * 3)
    assert play.unit("Kenji")["energy"] == 4


def test_binding_wounds_heals_in_the_lull(play):
    play("summon Enkai", "summon Aoi", "start", "wound Aoi 2", "pass all", 'upkeep Enkai "Bind wounds" on=Aoi')
    assert play.unit("Aoi")["wounds"] == 3


@pytest.mark.parametrize("name", READY)
def test_ready_characters_break_no_limit_and_leave_no_points(play, name):
    play(f"summon {name} party=yes")
    fight = play.campaign.game.scene_type(play.campaign.state)
    assert [advancement.flags(fight, unit) for unit in fight.units.values()] == [[]]
    assert advancement.skill_points_left(PROFILES[name]) == advancement.attribute_points_left(PROFILES[name]) == 0
    own = PROFILES[name].sheet.character_class
    assert own in RULES.classes or not next(each for each in RULES.classes if each.name == own.name).trained


@pytest.mark.parametrize("name", MAPS)
def test_battlefields_are_compact_and_link_only_neighbours(name):
    zones = MAPS[name]
    assert sorted(zone.side for zone in zones if zone.side) == ["ally", "enemy"]
    assert all(zone.links and zone.x in (0, 100, 200, 300) and zone.y in (0, 100) for zone in zones)
    for one, other in combinations(zones, 2):
        apart = max(abs(one.x - other.x), abs(one.y - other.y))
        assert apart == 100 if other.id in one.links else apart >= 100


def test_the_sample_opens_unstarted_and_its_first_actor_can_attack(new_play):
    play = new_play(sample=True)
    shown = play("show")
    assert (len(shown["units"]), len(shown["zones"]), play.active) == (9, 5, None)
    assert [unit["name"] for unit in shown["units"] if unit["hidden"]] == ["Tengu"]
    play("start")
    assert play.active == "Aoi"
    play("attack Oni with=Cut dice=5,6", 'order "Yari squad" attack Gaki with="Spear thrust" dice=4,6')
    assert (play.unit("Oni")["wounds"], play.unit("Gaki")["members"]) == (3, 2)


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_each_sample_encounter_starts_and_the_file_verifies(new_play, name):
    play = new_play(sample=True)
    play(f"open {name}", "start")
    assert play.active
    assert set(READY) < {unit["name"] for unit in play("show")["units"]}
    assert faults(play.path) == []
