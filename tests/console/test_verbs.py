"""The typed lines, as outside scripts rely on them."""

import re
from pathlib import Path

import pytest

from gm_companion.console.words import quote
from gm_companion.model import limits
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.zones import zone_fields
from gm_companion.model.records import Note
from gm_companion.model.refusal import Refusal
from tests.model.konsei.gear import PARRY, arm


@pytest.fixture
def fight(play):
    play("add Aoi side=ally courage=2 finesse=2", "add Oni rank=elite defense=14", "add Onryo rank=elite")
    play("add Yari side=ally rank=minion members=5", "equip Aoi Katana", "start")
    return play


def holds(reply, **expected):
    return {key: reply[key] for key in expected} == expected


def test_a_new_campaign_shows_one_empty_encounter_on_the_four_base_zones(play):
    zones = [
        {"name": name, "allies": 0, "enemies": 0} for name in ("Ally Rear", "Ally Front", "Enemy Front", "Enemy Rear")
    ]
    assert holds(play("show"), round=0, phase="setup", active=None, units=[], zones=zones)


def test_a_unit_is_an_enemy_lord_in_its_sides_front_unless_told_otherwise(play):
    play("add Oni", "add Aoi side=ally", 'add Kenji zone="Ally Rear" side=ally')
    assert holds(play.unit("Oni"), side="enemy", zone="Enemy Front", wounds=3, energy=10, fate=1, members=1, defense=10)
    assert [play.unit(name)["zone"] for name in ("Aoi", "Kenji")] == ["Ally Front", "Ally Rear"]


def test_show_lists_units_in_the_order_added_and_the_fallen_too(fight):
    shown = fight("wound Oni 3", "show")
    assert holds(shown, round=1, phase="count", active="Aoi")
    assert [(unit["name"], unit["conditions"], unit["energy"]) for unit in shown["units"]] == [
        ("Aoi", [], 12),
        ("Oni", ["Incapacitated"], 10),
        ("Onryo", [], 10),
        ("Yari", [], None),
    ]


def test_plain_keys_are_maxima_and_left_keys_correct_what_is_left(fight):
    fight("set Aoi wounds-left=5 wounds=6 energy-left=4 fate-left=0", "set Yari members-left=2")
    assert holds(fight.unit("Aoi"), wounds=5, energy=4, fate=0) and fight.unit("Yari")["members"] == 2
    assert "maximum, 6" in fight.refused("set Aoi wounds-left=7")
    assert "maximum, 5" in fight.refused("set Yari members-left=6")
    fight("heal Aoi 9", "pass all", "next")
    assert holds(fight.unit("Aoi"), wounds=6, energy=12)


def test_act_and_condition_are_corrections(fight):
    fight("act Onryo", "condition Oni defenseless", 'condition Oni "On fire"')
    assert fight.active == "Onryo" and holds(fight.unit("Oni"), conditions=["Defenseless", "On fire"], defense=10)
    fight("condition Oni Defenseless off", "condition Oni on fire OFF")
    assert holds(fight.unit("Oni"), conditions=[], defense=14)
    assert "missing" in fight.refused("condition Oni off")


def test_finish_goes_back_to_setup_with_the_wounds_but_not_the_fights_conditions(fight):
    fight("attack Oni dice=9,8", "attack Oni dice=2,2", "condition Oni Marked", "condition Oni Scarred lasts=lifted")
    assert holds(fight("finish", "show"), round=0, phase="setup", active=None)
    assert holds(fight.unit("Oni"), wounds=2, conditions=["Scarred"]) and holds(
        fight.unit("Aoi"), energy=12, conditions=[]
    )


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("roll 2D10+3>=11 dice=4,4", {"total": 11, "success": True}),
        ("roll 2d10 + 3 >= 11 dice=4,3", {"total": 10, "success": False}),
        ('roll "2d10 + 3" dice=0,1', {"total": 14, "success": None}),
        ("roll 2d6=7 DICE=3,4,5", {"total": 7, "success": True}),
        ("ＲＯＬＬ　２ｄ６＋１　ｄｉｃｅ＝３，４", {"total": 8}),
        ("check tn=11 mod=3 dice=0,1,7,7,7", {"total": 14, "outcome": "success"}),
        ("check Aoi Courage tn=11 dice=4,6 fate=2-", {"total": 11, "outcome": "success"}),
        ("ＣＨＥＣＫ　ａｏｉ　ＣＯＵＲＡＧＥ　ｔｎ＝１１　ｄｉｃｅ＝４，６　ｆａｔｅ＝１＋", {"total": 13}),
        ("che a cou tn=11 di=4,6", {"total": 12}),
        ("check Aoi courage tn=11 dice=0,0,4,2", {"outcome": "mandate", "d100": 42}),
        ("odds tn=11", {"chance": "11/20", "chance_with_fate": "16/25"}),
        ("odds Aoi swordsmanship tn=11 mod=-10", {"chance": "0/1", "chance_with_fate": "0/1"}),
        ("oppose Aoi courage Oni finesse dice=1,2,2,3", {"winner": "Oni"}),
        ("attack oni with=cut mod=1 dice=6,7", {"total": 14, "outcome": "success"}),
        ('order Yari attack "Oni" mod=2 dice=6,6', {"total": 14, "outcome": "critical"}),
        ('move "enemy front" dice=4,6 fate=1+', {"total": 13, "outcome": "success"}),
        ("order Yari move enemy-f dice=4,6", {"total": 10, "outcome": "failure"}),
    ],
)
def test_replies(fight, line, reply):
    assert holds(fight(line), **reply)


def test_without_dice_the_app_rolls(play):
    assert len({play("check tn=11")["total"] for _ in range(20)}) > 5


@pytest.mark.parametrize(
    "name", ["O'Brien", "a\\b\\", "Big Oni", '<b>Oni</b> & "Co"', "a=b", "도깨비", "{actor}", "%s"]
)
def test_double_quotes_group_words_and_other_signs_are_ordinary_letters(play, name):
    play(f"add {quote(name)}", "start", f"wound {quote(name)} 1")
    assert play.unit(name)["wounds"] == 2 and play.log()[-1] == f"{name} takes 1 Wound"


def test_the_text_of_a_note_needs_no_quotes(play):
    text = "She said \"run, it's 2=two \\ force=yes"
    play(f"note {text}")
    assert [note.text for note in play.campaign.scene.of(Note).values()] == [text]


def test_an_exact_name_beats_a_prefix(play):
    play("add Gaki", "add Gaki", "add Gakidō", "wound ＧＡＫＩ 1", "wound gakid 2")
    assert [(unit["name"], unit["wounds"]) for unit in play("show")["units"]] == [
        ("Gaki", 2),
        ("Gaki 2", 3),
        ("Gakidō", 1),
    ]


def test_copies_are_numbered_from_1(play):
    assert play("add Gaki copies=3")["added"] == ["Gaki 1", "Gaki 2", "Gaki 3"]


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("wound On 1", "Oni, Onryo"),
        ("wound Tengu 1 force=yes", "Aoi, Oni, Onryo, Yari"),
        ("move Ally", "Ally Rear, Ally Front"),
        ("check Aoi Dis tn=9", "Disguise, Disable"),
        ("attack Oni with=Kick", "Cut, Thrust"),
        ("re", "reveal"),
        ("fly", "attack"),
        ("add Gaki colour=red", "courage"),
        ("add Gaki w=1", "wisdom"),
        ("add Gaki rank=m", "mob, minion"),
        ("check Aoi courage tn=9 fate=1", "1+, 1-"),
        ("show enemies", "players"),
    ],
)
def test_an_ambiguous_or_unknown_name_verb_or_key_is_refused_with_the_candidates(fight, line, candidates):
    assert candidates in fight.refused(line)


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("place Oni Enemy Rear", "attack Oni"),
        ("set Aoi energy-left=1", "attack Oni"),
        ("spend 4", "attack Oni"),
        ("show", "attack Yari"),
        ("show", "move Enemy Rear"),
        ("set Aoi fate-left=0", "check Aoi courage tn=9 dice=4,5 fate=1+"),
    ],
)
def test_force_overrides_a_game_rule_and_the_log_says_so(fight, setup, line):
    fight(setup)
    reason = fight.refused(line)
    fight(f"{line} force=yes")
    assert f"The GM overrides a rule: {reason}" in fight.log()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("start", "already started"),
        ("attack Aoi", "cannot be the target"),
        ("attack Oni dice=4", "Too few dice"),
        ("oppose Aoi courage Oni courage dice=4,5,6", "Too few dice: 2 d10 needed here, 1 left after the rolls"),
        ("roll 3d6 dice=1,2", "Too few dice"),
        ("attack Oni dice=4,11", "no face 11"),
        ("roll 1d6 dice=0", "no face 0"),
        ("roll 1d6 dice=", "dice needs"),
        ("attack Oni with=Parry", "Unknown"),
        ("check", "tn= is missing"),
        ("check tn=1.5", "whole number"),
        ("check tn=9 tn=9", "twice"),
        ("spend 0", "from 1"),
        ("wound Oni -1", "from 1"),
        ("add Gaki copies=0", "from 1"),
        ("add Gaki members=3", "rank=minion"),
        ("add Gaki hidden=maybe", "yes or no"),
        ('add ""', "empty"),
        ('add "Gaki', "never closed"),
        ("set Aoi", "Nothing to set"),
        ("next please", "does not belong"),
        ("night Friday date=2023-02-30", "1 to 28"),
        ("accept", "No roll"),
        ("apply", "Nothing is waiting"),
        ("redo", "nothing to redo"),
    ],
)
def test_force_never_overrides_what_makes_no_sense(fight, line, cause):
    assert cause in fight.refused(f"{line} force=yes")


@pytest.mark.parametrize("line", ["next", "finish", "attack Oni", "move Ally Rear", "spend 1", "pass all", "act Oni"])
def test_a_fights_lines_need_a_fight(fight, line):
    fight("finish")
    assert "not started" in fight.refused(f"{line} force=yes")


@pytest.mark.parametrize(
    "line",
    [
        *(
            "add Gaki copies=3",
            "set Oni wounds=9 side=ally",
            "act Oni",
            "condition Oni Marked",
            "remove Aoi",
            "hide Oni",
        ),
        *("reveal Oni", "next", "finish", "roll 1d6", "note Hello", "check tn=9", "oppose Aoi courage Oni courage"),
        *("attack Oni dice=10,10", "move Enemy Front", "order Yari attack Oni", "spend 1", "reserve Parry", "pass"),
        *("pass all", "wound Oni 9", "heal Oni 1", "rule careful-preparation=yes"),
    ],
)
def test_each_accepted_line_is_one_undo_step_and_redo_brings_back_the_same_dice(fight, line):
    before = fight.records(), fight.log(), fight.campaign.file.step
    fight(line, "show", "show players", "odds tn=9", "help")
    after = fight.records(), fight.log()
    fight("undo")
    assert (fight.records(), fight.log(), fight.campaign.file.step) == before
    fight("show", "redo")
    assert (fight.records(), fight.log()) == after


@pytest.mark.parametrize(
    ("settling", "wounds", "energy"),
    [
        (["accept"], 3, 10),
        (["cancel"], 3, 12),
        (["fate 1+", "accept"], 2, 10),
        (["fate 1+", "cancel"], 3, 12),
        (["fate 1+", "defend Parry dice=9,8"], 3, 10),
    ],
)
def test_a_held_roll_and_the_lines_that_settle_it_are_one_step(fight, settling, wounds, energy):
    arm(fight, "Oni", PARRY)
    before = fight.records()
    assert fight("attack Oni dice=4,7 hold=yes")["held"] and fight.unit("Aoi")["energy"] == 12
    assert all("waiting" in fight.refused(line) for line in ("next", "attack Oni", "spend 1", "finish"))
    fight.reopen()
    fight(*settling)
    assert (fight("show")["held"], fight.unit("Oni")["wounds"], fight.unit("Aoi")["energy"]) == (False, wounds, energy)
    fight("undo")
    assert fight.records() == before


def test_a_roll_that_is_not_held_is_applied_at_once_and_improvises_no_defence(fight):
    arm(fight, "Oni", PARRY)
    assert not fight("attack Oni dice=5,7,10,9")["held"] and holds(fight.unit("Oni"), wounds=2, energy=10)


def test_an_encounter_holds_up_to_1000_units(play):
    assert "1,000" in play.refused("add Gaki copies=1001")
    play("add Gaki copies=999")
    assert "1,000" in play.refused("add Oni copies=2")
    play("add Oni", "start")
    assert all("1,000" in play.refused(f"{line} force=yes") for line in ("add Tengu", "copy Oni"))


HUGE = 400_000
HOSTILE = {
    "past the limit": "note " + "x" * limits.TEXT_LENGTH,
    "verb": "x" * HUGE,
    "name": "add " + "x" * HUGE,
    "padded name": 'wound " ' + "ﷺ" * HUGE + ' " 1',
    "words": "add " + "x " * (HUGE // 2),
    "quotes": "add " + '"' * (HUGE + 1),
    "equals": "add " + "=" * HUGE,
    "keys": "add x " + "dan=1 " * (HUGE // 6),
    "number": "check tn=" + "9" * HUGE,
    "dice": "check tn=9 dice=" + "1," * (HUGE // 2),
    "trailing options": "roll 1d6" + " dice=1" * (HUGE // 7),
    "list": "set Aoi gear=" + "Katana," * (HUGE // 7),
    "brackets": "roll " + "(" * HUGE,
    "many dice": "roll 999999999d999999999",
    "copies": "add x copies=999999999999",
    "other digits": "check tn=²٣",
    "surrogate": "add \ud800",
    "null": "\0",
    "blank": " ",
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_huge_or_hostile_line_is_refused_in_a_few_words(fight, kind):
    assert len(fight.refused(HOSTILE[kind])) < 1500
    assert isinstance(fight.console.complete(HOSTILE[kind]), list)


def test_any_value_for_any_key_is_taken_or_refused(fight):
    heads = {"set": "Aoi", "set-zone": "Ally Front", "condition": "Aoi Odd", "attack": "Oni", "night": "Friday"}
    heads |= {"check": "Aoi courage", "rule": "", "new-encounter": "Bridge", "set-encounter": "", "apply": ""}
    for verb, head in heads.items():
        for key in fight.console.verbs[verb].options(fight.campaign.scene):
            for value in ("", "0", "-1000000000", "999", "none", "\0", ",", "x" * 600):
                tn = "tn=9" if verb == "check" and key != "tn" else ""
                try:
                    fight(f"{verb} {head} {tn} {key}={value}", "show", "show players", "undo")
                except Refusal as refusal:
                    assert "cannot be saved" not in str(refusal), (verb, key, value)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("att", ["attack "]),
        ("ATTACK on", ["ATTACK Oni ", "ATTACK Onryo "]),
        ("attack Oni wi", ["attack Oni with="]),
        ("attack Oni with=c", ["attack Oni with=Cut "]),
        ("move ally", ['move "Ally Rear" ', 'move "Ally Front" ']),
        ('move "Ally R', ['move "Ally Rear" ']),
        ("move ＂Ally R", ['move "Ally Rear" ']),
        ("check A", ["check Aoi ", "check attribute="]),
        ("check t", ["check tn=", "check total="]),
        ("check Aoi swo", ["check Aoi Swordsmanship "]),
        ("check Aoi courage tn=very", ['check Aoi courage tn="Very Easy" ', 'check Aoi courage tn="Very Hard" ']),
        ("check Aoi courage tn=9 fate=1", ["check Aoi courage tn=9 fate=1+ ", "check Aoi courage tn=9 fate=1- "]),
        ("order Yari m", ["order Yari move "]),
        ("add Gaki rank=m", ["add Gaki rank=mob ", "add Gaki rank=minion "]),
        ("rule care", ["rule careful-preparation="]),
        ("condition Oni Def", ["condition Oni Defenseless "]),
        ("show p", ["show players "]),
        ("pass a", ["pass all "]),
        ("note att", []),
        ("fly ", []),
    ],
)
def test_completion_finishes_the_word_being_typed(fight, typed, expected):
    assert fight.console.complete(typed) == expected


def test_completion_copes_with_every_verb_and_changes_nothing(fight):
    before = fight.records()
    assert len(fight.console.complete("")) == len(fight.console.verbs)
    for verb in fight.console.verbs:
        for rest in (" ", " Aoi ", " Aoi Oni ", " x=", ' "', " force="):
            assert all(line.startswith(verb) for line in fight.console.complete(verb + rest))
    assert fight.records() == before


def test_show_reads_as_a_table_without_its_blank_columns(play):
    play("add 鬼 rank=elite", "add Aoi side=ally", "start", "condition 鬼 Marked")
    assert play.console.run("show").words().splitlines()[:5] == [
        "Encounter: round 1, Aoi is acting",
        "",
        "  Name  Side   Zone         Rank   Wounds  Energy  Fate  Members  Defense  Conditions",
        "  鬼    enemy  Enemy Front  elite  3       10      0     1        10       Marked",
        "  Aoi   ally   Ally Front   lord   3       10      1     1        10",
    ]


def test_a_person_is_told_what_happened_and_what_a_held_roll_waits_for(fight):
    assert "`accept`" in fight.console.run("attack Oni dice=5,7 hold=yes").words()
    assert "[5][7] +2 Courage = 14 against 14: a hit" in fight.console.run("accept").words()
    assert fight.console.run("undo").words() == "Undo: attack on Oni"


def test_the_manual_has_every_verb_and_key(play):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    scene, verbs = play.campaign.scene, play.console.verbs
    assert [verb for verb in verbs if not re.search(rf"`{verb}[ `]", manual)] == []
    keys = {name for name, field in (unit_fields(scene) | zone_fields(scene)).items() if field.group != "skills"}
    keys |= {*scene.game.modifiers, *re.findall(r"([a-z-]+)=", " ".join(verb.usage for verb in verbs.values()))}
    assert [key for key in sorted(keys) if not re.search(rf"[`\[ ]{key}[=`]", manual)] == []


def test_a_spreadsheets_scientific_number_is_read_if_it_is_whole(play):
    play("add Oni wounds=1.20E+01")
    assert play.unit("Oni")["wounds"] == 12
    assert "whole number" in play.refused("add Tengu wounds=1.25E+01")


@pytest.mark.parametrize("line", ["roll 2d6 dice=5,6 secret=yes sneak", "roll secret=yes 2d6 sneak dice=5, 6"])
def test_a_rolls_options_count_wherever_they_stand(play, line):
    assert play(line)["total"] == 11
    assert (play.log()[-1].startswith("sneak: 2d6"), len(play("show players")["log"])) == (True, 0)


@pytest.mark.parametrize(
    "line", ["roll 2d6 secert=yes", "add Oni hidden = yes", "add Oni hidden", "add Oni side =ally"]
)
def test_a_mistyped_option_is_not_taken_for_a_name_or_a_label(play, line):
    assert re.search("Unknown key|looks like an option", play.refused(line))


def test_a_number_is_not_given_twice_in_one_fight(play):
    assert play("add G copies=3", "start", 'remove "G 3"', "add G")["added"] == ["G 4"]


@pytest.mark.parametrize("name", ["defens", "Defenceless"])
def test_a_slip_in_defenseless_still_gives_it(play, name):
    play("add Oni", f"condition Oni {name}")
    assert play.unit("Oni")["defense"] == 6
