"""The Konsei library and sample campaign that ship with the app."""

import re
from itertools import combinations
from typing import get_args

import pytest

from gm_companion import content
from gm_companion.model.abilities import faults as impossible
from gm_companion.model.abilities.records import Summon
from gm_companion.model.abilities.walking import all_abilities
from gm_companion.model.konsei import advancement
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Family, Rank, Template, ZoneKind, role_of
from gm_companion.storage.verify import faults

RULES = content.game("konsei").rules
ENTRIES = [record for record in content.stock("konsei") if isinstance(record, Template)]
KITS = {entry.name: entry.gear for entry in ENTRIES if entry.gear}
MAPS = {entry.name: entry.zones for entry in ENTRIES if entry.zones}
PROFILES = {entry.name: Profile(entry.character.sheet, RULES) for entry in ENTRIES if entry.character}
READY = [name for name, profile in PROFILES.items() if profile.sheet.character_class.name]
MANEUVERS = [maneuver for kit in KITS.values() for maneuver in kit.abilities]
ENCOUNTERS = ["The shrine gate", "The toll bridge", "The Iron General"]
PARTY = ["Aoi", "Kenji", "Suzu", "Enkai"]


def test_the_library_has_enough_for_a_first_game():
    creatures = [profile for name, profile in PROFILES.items() if name not in READY]
    assert len(creatures) >= 20
    assert {profile.rank for profile in creatures} == set(get_args(Rank))
    assert any(profile.is_squad and profile.energy for profile in creatures)
    assert {zone.kind for zones in MAPS.values() for zone in zones} == set(get_args(ZoneKind)) - {"plain"}
    assert (len(MAPS), len(READY)) == (6, 6)
    assert len({entry.name for entry in ENTRIES}) == len(ENTRIES)


def test_every_family_has_a_weapon_with_two_attacks_and_a_defence_or_a_reload():
    weapons = [kit for kit in KITS.values() if kit.kind == "weapon"]
    assert {kit.family for kit in weapons} == set(get_args(Family))
    for kit in weapons:
        third = "other" if kit.family == "teppo" else "defence"
        assert [role_of(each) for each in kit.abilities if each.when != "stance"] == ["attack", "attack", third]


@pytest.mark.parametrize("skill", ["Sorcery", "Exorcism", "Barrier", "Prophecy"])
def test_each_list_has_spells_of_each_tier_at_that_tiers_energy(skill):
    spells = KITS[f"{skill} spells"].abilities
    assert {(each.skill, each.stage) for each in spells} == {(skill, "licensed")}
    assert {(each.cost.counter, max(1, each.level), each.cost.energy, each.cost.later) for each in spells} == {
        (f"{skill} tier 1", 1, 2, 0),
        (f"{skill} tier 3", 3, 2, 2),
        (f"{skill} tier 5", 5, 3, 3),
    }


def test_everything_is_described_and_says_whose_numbers_it_has():
    for entry in ENTRIES:
        assert entry.source in ("Published", "Published in part", "Optional book", "Optional book + ours", "Ours")
        assert all(each.scent for each in entry.zones or [entry.character or entry.gear]), entry.name
        if entry.source in ("Published in part", "Optional book + ours"):
            assert re.search(r"\b([Oo]urs?|not available)\b", (entry.character or entry.gear).law), entry.name
    assert [maneuver.name for maneuver in MANEUVERS if not maneuver.scent] == []


def test_no_maneuver_repeats_in_words_a_number_that_an_edit_would_leave_behind():
    assert [each.name for each in all_abilities(MANEUVERS) if re.search(r"\d", each.law)] == []


def test_the_editor_would_take_every_entry(play):
    found = {name: impossible.of_gear(play.campaign.scene, kit) for name, kit in KITS.items()}
    assert {name: each for name, each in found.items() if each} == {}
    assert {skill for profile in PROFILES.values() for skill in profile.sheet.skills} <= RULES.skills.keys()


def test_whatever_a_maneuver_spends_or_summons_exists():
    for name, kit in KITS.items():
        own = {name, "Gold", "", *(counter.name for counter in kit.counters)}
        for maneuver in all_abilities(kit.abilities):
            assert maneuver.cost.counter in own, name
            assert {each.entry for each in maneuver.effects if isinstance(each, Summon)} <= {"", *PROFILES}, name


def test_yoma_are_tagged_and_people_are_not():
    yoma = {name for name, profile in PROFILES.items() if "yoma" in profile.sheet.tags}
    assert yoma >= {"Gaki", "Yoko", "Oni", "Tengu", "Onryo", "Yaksha King"}
    assert not yoma & {"Ashigaru", "Yari squad", *READY}


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Ashigaru", {"rank": "minion", "defense": 12}),
        ("Tengu", {"wounds": 3, "defense": 13}),
        ("Oni", {"rank": "elite", "wounds": 4, "defense": 14, "energy": 10}),
        ("Onryo", {"rank": "elite", "wounds": 3, "defense": 15}),
        ("Gaki", {"rank": "minion", "defense": 11, "size": 3}),
        ("Yoko", {"rank": "minion", "defense": 12}),
        ("Yaksha King", {"rank": "elite", "wounds": 5, "defense": 14, "energy": 11}),
        ("Red Dragon", {"rank": "lord", "wounds": 9, "defense": 13, "energy": 14}),
        ("Orc", {"rank": "minion", "defense": 11}),
    ],
)
def test_published_creatures_have_the_published_figures(name, figures):
    assert {key: getattr(PROFILES[name], key) for key in figures} == figures


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        ("Oni", {"courage": 3, "finesse": 0, "physique": 2}),
        ("Yaksha King", {"courage": 4, "physique": 3, "presence": -1}),
        ("Red Dragon", {"courage": 8, "physique": 5, "presence": 2}),
        ("Orc", {"courage": 3, "finesse": 1, "physique": 3}),
    ],
)
def test_published_creatures_have_the_published_attributes(name, attributes):
    assert {key: PROFILES[name].attribute(key) for key in attributes} == attributes


def test_nobody_carries_a_maneuver_in_an_untrained_skill():
    for name, profile in PROFILES.items():
        needed = {known.ability.skill for known in profile.maneuvers.values()} - {""}
        assert needed <= profile.sheet.skills.keys(), name


@pytest.mark.parametrize("name", READY)
def test_ready_characters_break_no_limit_and_leave_no_points(play, name):
    play(f"summon {name} party=yes")
    fight = play.campaign.game.scene_type(play.campaign.state)
    assert [advancement.flags(fight, unit) for unit in fight.units.values()] == [[]]
    assert advancement.skill_points_left(PROFILES[name]) == advancement.attribute_points_left(PROFILES[name]) == 0


@pytest.mark.parametrize(
    ("name", "spell"), [("Haruaki", "Lesser Shikigami"), ("Enkai", "Goho Doji"), ("Myoren", "Diamond armour")]
)
def test_the_ready_casters_can_cast_at_once(play, name, spell):
    assert play(f"summon {name}", "start", f"use {spell} dice=4,5")["outcome"] == "success"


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


def test_the_first_encounter_shows_a_stance_a_counter_a_summons_and_an_area(new_play):
    play = new_play(sample=True)
    play("start", "use Immovable Formation", "act Kenji", "reserve Parry", "act Enkai", "use Goho Doji dice=4,5")
    assert (play.unit("Aoi")["stance"], play.names()[-1]) == ("Immovable Formation", "Goho Doji")
    play("act Oni", "attack Kenji with=Power dice=4,5,7,8", "apply dice=7,8")
    assert (play.unit("Kenji")["wounds"], play.unit("Oni")["wounds"]) == (3, 3)
    assert len(play("act Tengu", "attack with=Whirlwind zone=ally-front")["rolls"]) == 4


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_each_sample_encounter_starts_and_the_file_verifies(new_play, name):
    play = new_play(sample=True)
    play(f"open {name}", "start")
    assert play.active
    assert set(PARTY) < {unit["name"] for unit in play("show")["units"]}
    assert faults(play.path) == []
