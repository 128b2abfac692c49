"""Classes, backgrounds, trait slots and belongings."""

import json

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Cost, Counter, Heal
from gm_companion.model.commands.library import CopyEntry, DeleteEntries, SaveTemplate, entry_for_gear
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei import advancement, outfits, traits
from gm_companion.model.konsei.entering import EnterKit
from gm_companion.model.konsei.records import Kit
from gm_companion.model.records import Template
from gm_companion.model.refusal import Refusal
from tests.model.konsei.gear import CUT, PARRY, aptitude, arm, unit_of
from tests.play import Play


def profile(play, name="Aoi"):
    return play.campaign.scene.profile(unit_of(play, name))


def learned(play, name="Aoi"):
    """What comes from its kits."""
    return {each.name for each in profile(play, name).maneuvers.values() if each.gear and each.learned}


def flags(play):
    return [flag.split(":")[0] for flag in advancement.flags(play.campaign.scene, unit_of(play, "Aoi"))]


def values(play, *keys, name="Aoi"):
    scene = play.campaign.scene
    return [unit_fields(scene)[key].text(scene, unit_of(play, name)) for key in keys]


def slots(play):
    found = traits.slots(profile(play).sheet, profile(play).rules)
    return [trait and trait.name for _, trait in found.reached], [trait.name for trait in found.overfull]


def entries(play, name):
    return [entry for entry in play.campaign.state.of(Template).values() if entry.name == name]


def edit_entry(play, name, /, **changes):
    (entry,) = entries(play, name)
    play.campaign.run(SaveTemplate(entry_for_gear(play.campaign.scene, replace(entry.gear, **changes), over=entry)))


def trait(name, dan):
    return replace(aptitude(name, checks=1), level=dan)


def empty_library(play):
    play.campaign.run(DeleteEntries(tuple(play.campaign.state.of(Template))))


PUBLISHED = """\
Samurai|no|Swordsmanship|Fighting Spirit, Military Science, Intimidation|Horsemanship, Bearing
Ronin|yes|Swordsmanship|Footwork, Survival, Speed|Unarmed Combat, Infiltration
Shinobi|yes|Ninjutsu|Infiltration, Lightness Skill, Disguise|Disable, Speed
Feng Shui Master|no|Barrier|Geography, Sorcery, Stratagem|Prophecy, Hardiness
Scholar|no|Military Science|Stratagem, Geography, Prophecy|Negotiation, Medicine
Artisan|no|Disable|Geography, Perception, Herbalism|Hardiness, Survival
Foreigner|no|Archery|Navigation, Survival, Perception|Speed, Deceit
Hanyo|yes|Unarmed Combat|Perception, Fighting Spirit, Hardiness|Intimidation, Fortune
Autonomous Automaton|no|Hardiness|Disable, Perception, Geography|Stratagem, Speed
Puppeteer|no|Stratagem|Perception, Disable, Disguise|Prophecy, Deceit
Tengushi|yes|Lightness Skill|Unarmed Combat, Perception, Geography|Barrier, Intimidation"""


def test_each_published_class_trades_its_skills_for_the_last_ones(play):
    play("add Aoi class=Onmyoji")
    for line in PUBLISHED.splitlines():
        name, _, trained, novice, _ = row = line.split("|")
        play(f'set Aoi class="{name}"')
        assert values(play, "class", "core-entry", "class-trained", "class-novice", "class-master") == row
        assert profile(play).sheet.skills == {trained: "trained"} | dict.fromkeys(novice.split(", "), "novice")


def test_the_other_classes_can_be_chosen_and_say_that_their_page_was_not_available(play):
    classes = outfits.catalogue(play.campaign.scene).classes
    others = [kit for name, kit in classes.items() if f"{name}|" not in PUBLISHED]
    assert (len(classes), len(others)) == (19, 8)
    assert all("page was not available" in kit.law for kit in others)


def test_a_gaijin_is_a_foreigner(play):
    play("add Aoi class=gaijin")
    assert values(play, "class") == ["Foreigner"]
    assert "Gaijin" not in unit_fields(play.campaign.scene)["class"].form.choices(play.campaign.scene)


@pytest.mark.parametrize(("skill", "flagged"), [("footwork", []), ("archery", ["Master needs a class skill"])])
def test_a_wildlander_may_master_its_six_skills(play, skill, flagged):
    play(f"add Aoi class=Wildlander dan=2 {skill}=master")
    assert flags(play) == flagged


def test_a_class_can_be_filled_in_for_one_character(play):
    play("add Aoi class=merchant class-trained=bribery class-novice=deceit,gunnery core-entry=yes")
    assert profile(play).sheet.skills == {"Bribery": "trained", "Deceit": "novice", "Archery": "novice"}
    assert not entries(play, "Merchant")[0].gear.trained


@pytest.mark.parametrize("in_library", [True, False])
def test_a_class_a_background_and_a_stage_bring_their_traits_and_take_them_away(play, in_library):
    if not in_library:
        empty_library(play)
    play("add Aoi", "set Aoi class=Samurai swordsmanship=licensed")
    assert learned(play) == {"Immovable Formation", "Sword Guard"}
    play('set Aoi background="Fallen Noble" dan=5 swordsmanship=master class=Ronin')
    assert learned(play) == {"Family Name", "Summon Retainers", "Sword Guard", "Offense-Defense Unity"}
    play("set Aoi dan=4 swordsmanship=trained")
    assert learned(play) == {"Family Name"}
    play("set Aoi class=none background=none")
    assert profile(play).sheet.gear == ()


def test_a_creature_from_the_library_has_what_its_skills_bring(play):
    play("add Aoi")
    sheet = replace(profile(play).sheet, skills={"Swordsmanship": "licensed"})
    character = play.campaign.game.character_type(sheet=sheet)
    play.campaign.run(SaveTemplate(play.campaign.game.template_type(name="Duellist", character=character)))
    play("summon Duellist")
    assert learned(play, "Duellist") == {"Sword Guard"}


def test_a_school_replaces_the_licensed_and_master_maneuvers_of_its_skill(play):
    play("add Aoi swordsmanship=saint", "equip Aoi Katori")
    assert learned(play) == {"Attitude of Sen", "Heaven-Earth-Man", "Sure Hit"}


def test_gear_of_its_own_stands_in_for_a_trait_of_the_same_name(play):
    play("add Aoi class=Samurai")
    arm(play, "Aoi", aptitude("Immovable Formation", domination=4), kind="traits")
    assert learned(play) == {"Immovable Formation"}


def test_setting_the_gear_leaves_the_class_the_background_and_the_items(play):
    play("add Aoi class=Samurai background=Hero swordsmanship=licensed items=Rope gear=Yari", "set Aoi gear=Tanto")
    assert values(play, "class", "background", "items", "gear") == ["Samurai", "Hero", "Rope", "Tanto"]


def test_equipping_a_class_is_choosing_it(play):
    play("add Aoi class=Samurai", "add Kenji class=Shinobi", "equip Aoi Shinobi")
    assert profile(play).sheet == profile(play, "Kenji").sheet


def test_what_a_skill_brings_cannot_be_removed_by_itself(play):
    play("add Aoi swordsmanship=licensed")
    with pytest.raises(Refusal, match="comes with the skill"):
        play.campaign.run(SetSheet(unit_of(play, "Aoi").id, gear=()))


@pytest.mark.parametrize(("dan", "count"), [(1, 3), (2, 3), (3, 5), (5, 7), (7, 9), (9, 12), (10, 14)])
def test_trait_slots_open_by_dan_and_an_open_one_is_no_fault(play, dan, count):
    play(f"add Aoi class=Ronin dan={dan}")
    assert (slots(play), flags(play)) == (([None] * count, []), [])


def test_a_trait_with_no_slot_left_is_flagged_and_still_plays(play):
    play("add Aoi class=Samurai background=Hero gear=Tough", "equip Aoi Lucky")
    assert slots(play) == (["Immovable Formation", "Hero", "Tough"], ["Lucky"])
    assert (flags(play), play.unit("Aoi")["fate"]) == (["Trait slots"], 2)
    play("set Aoi dan=3")
    assert flags(play) == []


def test_background_growth_shares_its_slot_with_a_general_trait(play):
    play('add Aoi class=Samurai background=Fallen dan=5 gear="Tough, Lucky, Drillmaster"')
    assert slots(play)[1] == ["Drillmaster"]
    play('set Aoi traits-declined="Summon Retainers"')
    assert slots(play)[1] == [] and "Summon Retainers" not in learned(play)


def test_of_several_class_traits_at_one_dan_the_player_picks(play):
    edit_entry(play, "Ronin", abilities=(trait("First", 1), trait("Left", 3), trait("Right", 3), trait("High", 7)))
    play("add Aoi class=Ronin dan=7")
    assert learned(play) == {"First", "High"}
    play("set Aoi traits-taken=Right")
    assert slots(play)[0] == ["First", None, None, "Right", None, None, None, "High", None]
    play("set Aoi class=Samurai")
    assert values(play, "traits-taken") == [""]


def test_a_trait_that_came_by_itself_stays_when_a_second_is_entered_at_its_dan(play):
    play("add Aoi class=Ronin dan=3")
    edit_entry(play, "Ronin", abilities=(trait("Left", 3),))
    edit_entry(play, "Ronin", abilities=(trait("Left", 3), trait("Right", 3)))
    assert learned(play) == {"Left"}


@pytest.mark.parametrize(
    ("fields", "schools", "flagged"),
    [
        ("swordsmanship=trained", ["Swordsmanship"], []),
        ("swordsmanship=novice", ["Swordsmanship"], ["A school needs Trained"]),
        ("speed=trained", ["Speed"], ["No school for a dedicated skill"]),
        ("swordsmanship=trained dan=3", ["Swordsmanship"] * 2, ["One school for each skill"]),
        ("swordsmanship=trained archery=trained", ["Swordsmanship", "Archery"], ["Trait slots"]),
    ],
)
def test_a_school_that_breaks_a_limit_is_flagged(play, fields, schools, flagged):
    play(f"add Aoi party=yes {fields}")
    for number, skill in enumerate(schools):
        arm(play, "Aoi", name=f"School {number}", kind="school", skill=skill)
    assert flags(play) == flagged


@pytest.mark.parametrize(
    ("skills", "flagged"),
    [("bearing=novice", ["Background skills"]), ("bearing=novice military-science=trained", [])],
)
def test_a_backgrounds_two_points_come_on_top_of_the_classs(play, skills, flagged):
    play(f"add Aoi class=Samurai background=Fallen {skills}")
    assert flags(play) == flagged


def test_a_class_that_is_entered_is_kept_once_and_reaches_those_who_have_it(play):
    play("add Aoi class=Merchant party=yes", "add Kenji class=Merchant class-novice=riding", "new-encounter Elsewhere")
    play("save-class merchant trained=bribery novice=deceit", "save-class Merchant core-entry=yes", "open Encounter")
    assert len(entries(play, "Merchant")) == 1
    assert profile(play).sheet.skills == {"Bribery": "trained", "Deceit": "novice"}
    assert values(play, "class-trained", "class-novice", "core-entry", name="Kenji") == ["Bribery", "Riding", "yes"]


def test_an_edit_of_a_class_leaves_the_skills_that_it_does_not_concern(play):
    play("save-class Merchant trained=bribery novice=deceit", "add Aoi class=Merchant")
    play("set Aoi bribery=novice deceit=untrained", "save-class Merchant novice=deceit,riding")
    assert profile(play).sheet.skills == {"Bribery": "novice", "Riding": "novice"}


@pytest.mark.parametrize("since", ["class=Ronin", "class-trained=bribery"])
def test_a_class_that_is_brought_back_takes_the_place_of_the_present_one(play, since):
    play("add Aoi class=Merchant class-trained=riding", f"set Aoi {since}")
    (lost,) = [each for each in play("lost")["lost"] if each["kind"] == "gear"]
    play(f"bring-back number={lost['number']}")
    assert [kit.name for kit in profile(play).sheet.gear] == ["Merchant"]
    assert profile(play).sheet.skills == {"Riding": "trained"}


def test_a_trait_that_is_renamed_in_its_class_stays_taken_or_declined(play):
    offered = [trait("Left", 3), trait("Right", 3), trait("Lone", 5)]
    edit_entry(play, "Merchant", abilities=tuple(offered))
    play("add Aoi class=Merchant dan=5", "set Aoi traits-taken=Right traits-declined=Lone")
    edit_entry(play, "Merchant", abilities=tuple(replace(each, name=f"{each.name} Hand") for each in offered))
    assert (learned(play), values(play, "traits-declined")) == ({"Right Hand"}, ["Lone Hand"])


@pytest.mark.parametrize("how", ["renamed", "duplicated", "imported"])
def test_another_version_of_a_skills_entry_does_not_double_what_it_brings(play, tmp_path, how):
    play("add Aoi swordsmanship=licensed")
    if how == "renamed":
        edit_entry(play, "Swordsmanship", name="Kenjutsu")
    elif how == "duplicated":
        play.campaign.run(CopyEntry(entries(play, "Swordsmanship")[0].id))
    else:
        play(f'export "{tmp_path / "library.json"}" what=library')
        edit_entry(play, "Swordsmanship", scent="Our own words")
        play(f'import "{tmp_path / "library.json"}"')
    play("set Aoi armour=light riding=novice", "add Kenji swordsmanship=licensed")
    assert learned(play) == learned(play, "Kenji") == {"Sword Guard"}
    assert profile(play).sheet.gear == profile(play, "Kenji").sheet.gear


def test_a_skill_that_is_entered_reaches_all_who_have_the_stage(play):
    play("add Aoi archery=licensed", "add Kenji archery=trained")
    far_shot = replace(aptitude("Far Shot", attacks=1), skill="Archery", stage="licensed")
    kit = Kit("Archery", kind="skill", skill="Archery", abilities=(far_shot,))
    play.campaign.run(SaveTemplate(entry_for_gear(play.campaign.scene, kit, over=None)))
    assert (learned(play), learned(play, "Kenji")) == ({"Far Shot"}, set())


def test_a_class_that_is_older_than_its_entry_gains_the_traits_and_keeps_its_skills(play):
    (entry,) = entries(play, "Onmyoji")
    empty_library(play)
    play("add Aoi")
    arm(play, "Aoi", name="Onmyoji", kind="class", trained=("Prophecy",))
    play.campaign.run(SaveTemplate(replace(entry, id=0)))
    assert (learned(play), profile(play).sheet.skills) == ({"Binding Seal"}, {"Prophecy": "trained"})


def test_entering_a_kit_on_a_sheet_keeps_it_and_gives_it_in_one_step(play):
    play("add Aoi class=Ronin", "add Kenji class=Ronin")
    aoi = unit_of(play, "Aoi").id
    play.campaign.run(EnterKit(aoi, replace(profile(play).sheet.character_class, name="Drifter"), was="Ronin"))
    assert values(play, "class") == values(play, "class", name="Kenji") == ["Drifter"]
    assert (len(entries(play, "Drifter")), len(entries(play, "Ronin"))) == (1, 0)
    play("undo")
    assert values(play, "class") == ["Ronin"] and entries(play, "Ronin")
    with pytest.raises(Refusal, match="already has Oni"):
        play.campaign.run(EnterKit(aoi, Kit("oni", kind="class")))


def test_a_class_and_a_background_are_exported_with_the_library(play, tmp_path):
    play("save-class Pirate trained=navigation", "save-background Castaway skills=survival,fortune,navigation")
    path = json.dumps(str(tmp_path / "library.json"))
    play(f"export {path} what=library")
    other = Play.create(tmp_path / "other.gmc", "konsei", play.campaign.chance)
    other(f"import {path}", f"import {path}", "add Aoi class=Pirate background=Castaway")
    assert profile(other).sheet.skills == {"Navigation": "trained"}
    assert [entry.name for entry in other.campaign.state.of(Template).values()].count("Pirate") == 1
    other.campaign.close()


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_a_whole_character_survives_a_trip_to_another_campaign(play, tmp_path, suffix):
    play("save-class Pirate trained=navigation")
    edit_entry(play, "Pirate", abilities=(trait("Left", 3), trait("Right", 3)))
    play(
        "add Aoi party=yes class=Pirate dan=3 traits-taken=Left background=Capital swordsmanship=licensed gear=Katana"
        ' player=Mika title="Of the Reeds" way="The Sword" heart=Loyalty gold=12 items="Rope, Rice ball x3"',
        "counter Aoi Gold -2",
    )
    path = json.dumps(str(tmp_path / f"party.{suffix}"))
    play(f"export {path}")
    other = Play.create(tmp_path / "other.gmc", "konsei", play.campaign.chance)
    assert not other(f"import {path}")["notes"]
    keys = ("class", "background", "player", "title", "way", "heart", "gold", "items", "gear", "traits-taken")
    assert values(other, *keys) == values(play, *keys)
    assert learned(other) == learned(play)
    other.campaign.close()


def test_a_weapon_listed_among_the_items_is_carried_as_a_weapon(play):
    play("add Aoi gear=Yari", 'set Aoi items="katana, yari, Whetstone"')
    assert values(play, "gear", "items") == ["Yari, Katana", "Whetstone"]


def test_gold_is_a_counter_that_outlasts_a_rest_and_goes_with_a_copy(play):
    play("add Aoi party=yes background=Capital gold=1", "counter Aoi Gold +6", "rest")
    assert values(play, "gold") == ["7"]
    play("set Aoi gold=20", "copy Aoi")
    assert values(play, "gold") == values(play, "gold", name="Aoi 2") == ["20"]
    assert "gold must be from 0" in play.refused("set Aoi gold=-1")


def test_items_have_quantities_and_one_that_is_used_is_used_up(play):
    salve = Kit("Salve", kind="item", abilities=(Ability("Rub in", cost=Cost(counter="Salve"), effects=(Heal(),)),))
    play.campaign.run(SaveTemplate(entry_for_gear(play.campaign.scene, salve, over=None)))
    play('add Aoi side=ally items="Rope, salve x2, rope ×2, Box 3"', "wound Aoi 2", "start", "use Rub in")
    assert (values(play, "items"), play.unit("Aoi")["wounds"]) == (["Rope x3, Salve, Box 3"], 2)
    play("use Rub in")
    assert "Salve" in play.refused("use Rub in")
    play('set Aoi items="Salve x5"')
    assert values(play, "items") == ["Salve x5"]


@pytest.mark.parametrize("how", ["renamed", "duplicated", "imported"])
def test_an_item_uses_itself_up_under_any_name_in_the_library(play, tmp_path, how):
    if how == "renamed":
        edit_entry(play, "Omamori", name="Omamori 2")
    elif how == "duplicated":
        play.campaign.run(CopyEntry(entries(play, "Omamori")[0].id))
    else:
        play(f'export "{tmp_path / "library.json"}" what=library')
        edit_entry(play, "Omamori", scent="Our own words")
        play(*[f'import "{tmp_path / "library.json"}"'] * 2)
    (entry,) = entries(play, "Omamori 2")
    assert (entry.gear.abilities[0].cost.counter, entries(play, "Omamori 3")) == ("Omamori 2", [])
    assert entry.source == "Ours"


def rename_gear(play, old, /, **changes):
    gear = tuple(replace(kit, **changes) if kit.name == old else kit for kit in profile(play).sheet.gear)
    play.campaign.run(SetSheet(unit_of(play, "Aoi").id, gear))


def test_an_item_that_is_renamed_on_a_sheet_keeps_its_quantity_and_uses_itself_up(play):
    play('add Aoi items="Omamori, Rope x3"', "counter Aoi Omamori +4", "counter Aoi Rope -2")
    rename_gear(play, "Omamori", name="Charm bag")
    rename_gear(play, "Rope", name="Cord")
    assert values(play, "items") == ["Charm bag x5, Cord"]
    assert profile(play).maneuvers["Spared"].ability.cost.counter == "Charm bag"


def test_a_counter_that_is_renamed_in_its_gear_keeps_its_value(play):
    play("add Aoi")
    arm(play, "Aoi", name="Quiver", counters=(Counter("Arrows", 12),))
    play("counter Aoi Arrows -5")
    rename_gear(play, "Quiver", counters=(Counter("Shafts", 12),))
    assert play.unit("Aoi")["counters"]["Shafts"] == 7


def test_an_item_from_the_library_joins_those_that_were_typed_in_another_case(play):
    play('add Aoi items="rope x4"')
    play.campaign.run(SaveTemplate(entry_for_gear(play.campaign.scene, Kit("Rope", kind="item"), over=None)))
    play("equip Aoi Rope")
    assert values(play, "items") == ["Rope x5"]


def test_gear_in_the_library_still_costs_a_counter_of_the_partys_that_has_been_renamed(play):
    play("add-counter party Rice full=5")
    cook = Ability("Cook", cost=Cost(counter="Rice"), effects=(Heal(),))
    for kit in (Kit("Pot", abilities=(cook,)), Kit("Sack", abilities=(cook,), counters=(Counter("Rice", 2),))):
        play.campaign.run(SaveTemplate(entry_for_gear(play.campaign.scene, kit, over=None)))
    play("set-counter party Rice name=Rations")
    assert [entries(play, name)[0].gear.abilities[0].cost.counter for name in ("Pot", "Sack")] == ["Rations", "Rice"]


@pytest.mark.parametrize(
    ("items", "why"), [("gold x3", "purse"), ("Tough", "not an item"), ("Rope x99999999999", "must be from")]
)
def test_what_cannot_be_an_item_is_refused(play, items, why):
    play("add Aoi gear=Tough")
    assert why in play.refused(f'set Aoi items="{items}"')


@pytest.mark.parametrize("heading", ["Player", "Player Name", "Player Name (Discord)", "プレイヤー名"])
def test_a_roster_gives_the_player_and_the_rest_of_a_character(play, tmp_path, heading):
    path = tmp_path / "party.csv"
    rows = f'{heading},Character,Class,Background,Title,Money,Items\nMika,Aoi,半妖,hero,Red Hand,7,"Rope x2, Tanto"'
    path.write_text(rows, encoding="utf-8")
    assert play(f"import {json.dumps(str(path))}")["added"] == ["Aoi"]
    keys = ("player", "class", "background", "title", "gold", "items", "gear", "hidden", "alias")
    assert values(play, *keys) == ["Mika", "Hanyo", "Hero", "Red Hand", "7", "Rope x2", "Tanto", "no", ""]


def _monk(counter="Ki", ability="Mend"):
    mend = Ability(name=ability, cost=Cost(counter="Ki", uses=3, per="rest"), effects=(Heal(),))
    return Kit("Monk", kind="class", counters=(Counter(counter, 5),), abilities=(mend,))


@pytest.mark.parametrize("where", ["library", "traits page", "gear page"])
def test_what_is_renamed_in_a_class_is_not_refilled_on_those_who_have_it(play, where):
    run = play.campaign.run
    run(SaveTemplate(entry_for_gear(play.campaign.scene, _monk(), over=None)))
    play("add Aoi class=Monk", "add Ren class=Monk", "counter Aoi Ki -2", "counter Ren Ki -4", "refill Aoi Mend left=1")
    edited = _monk("Chi", "Cure")
    if where == "library":
        entry = outfits.entry_named(play.campaign.scene, "class", "Monk")
        run(SaveTemplate(entry_for_gear(play.campaign.scene, edited, over=entry)))
    elif where == "traits page":
        run(EnterKit(unit_of(play, "Aoi").id, edited, "Monk"))
    else:
        run(SetSheet(unit_of(play, "Aoi").id, (edited,)))
    assert (play.unit("Aoi")["counters"]["Chi"], play.unit("Aoi")["uses"]["Cure"]) == (3, 1)
    assert profile(play).maneuvers["Cure"].ability.cost.counter == "Chi"
    assert play.unit("Ren")["counters"]["Ki" if where == "gear page" else "Chi"] == 1


def test_a_weapon_typed_among_the_items_keeps_its_quantity(play):
    play('add Aoi items="Rope, shuriken x5, Katana"')
    assert values(play, "gear", "items") == ["Shuriken, Katana", "Rope"]
    assert play.unit("Aoi")["counters"] == {"Gold": 0, "Rope": 1, "Shuriken": 5}
    play("counter Aoi Shuriken -2", "set Aoi items=Rope")
    assert play.unit("Aoi")["counters"]["Shuriken"] == 3
    play('set Aoi items="Shuriken x8, Katana x2"')
    assert play.unit("Aoi")["counters"] == {"Gold": 0, "Shuriken": 8, "Katana": 2}


def test_gear_can_be_named_by_an_ability_that_only_it_has(play):
    play('add Aoi gear="Katana, heaven-earth-man, Attitude of Sen"')
    assert values(play, "gear") == ["Katana, Katori Shinto-ryu"]
    assert "Unknown gear" in play.refused("set Aoi gear=Parry")


def test_the_beginning_of_an_entrys_name_comes_before_an_abilitys_name(play):
    play("add Aoi gear=Breath", "add Ren", "equip Ren Breath")
    assert "Breath training" in {kit.name for kit in profile(play).sheet.gear}
    assert profile(play).sheet.gear == profile(play, "Ren").sheet.gear


def test_counting_a_weapon_among_the_items_keeps_its_own_counter_and_all_other_gear(play):
    play("add Aoi")
    arm(play, "Aoi", CUT, name="Kunai", counters=(Counter("Kunai", 6, refill="fight"),))
    arm(play, "Aoi", PARRY, name="KUNAI")
    play("set Aoi items=Rope")
    scene = play.campaign.scene
    assert [kit.name for kit in scene.characters[unit_of(play, "Aoi").character].sheet.gear] == [
        "Kunai",
        "KUNAI",
        "Rope",
    ]
    play("remove Aoi", "add Aoi")
    arm(play, "Aoi", CUT, name="Kunai", counters=(Counter("Kunai", 6, refill="fight"),))
    play('set Aoi items="Kunai x4"')
    (kunai,) = play.campaign.scene.characters[unit_of(play, "Aoi").character].sheet.gear
    assert kunai.counters == (Counter("Kunai", 4, refill="fight"),)
