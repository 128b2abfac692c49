"""A typed name means the unit, zone or entry that the GM meant, or the line is refused."""

import pytest


@pytest.fixture
def gaki(play):
    play("add Gaki", "add Gaki", "add Big Oni", "add Aoi side=ally")
    return play


@pytest.fixture
def thugs(new_play):
    play = new_play("exigency")
    play("add Thug", "add Thug", "add Lights off", "add Aoi side=ally")
    return play


def changed(play, line):
    """The names of the units that a line changes."""
    before = play("show")["units"]
    return [unit["name"] for unit in play(line, "show")["units"] if unit not in before]


@pytest.mark.parametrize(
    ("line", "exactly"),
    [
        ("condition Gaki 2 Prone", 'condition "Gaki 2" Prone'),
        ("condition Big Oni On fire", 'condition "Big Oni" On fire'),
        ("condition big o Defenseless", 'condition "Big Oni" Defenseless'),
        ("condition Gaki Prone until=Gaki 2", 'condition "Gaki" Prone until="Gaki 2"'),
        ("wound Gaki 2 1", 'wound "Gaki 2" 1'),
        ("wound Gaki 1", 'wound "Gaki" 1'),
        ("heal Big Oni 2", 'heal "Big Oni" 2'),
        ("place Gaki 2 Ally Rear", 'place "Gaki 2" "Ally Rear"'),
        ("equip Gaki 2 Katana", 'equip "Gaki 2" Katana'),
        ("link Ally Rear Enemy Rear", 'link "Ally Rear" "Enemy Rear"'),
        ("unlink ally r ally f", 'unlink "Ally Rear" "Ally Front"'),
        ("check Gaki 2 courage tn=very hard", 'check "Gaki 2" courage tn="Very Hard"'),
        ("save Gaki 2 courage tn=9", 'save "Gaki 2" courage tn=9'),
        ("oppose Gaki 2 Fighting Spirit Big Oni wisdom", 'oppose "Gaki 2" fighting-spirit "Big Oni" wisdom'),
        ("order Gaki 2 move Ally Front", 'order "Gaki 2" move "Ally Front"'),
        ("clear Gaki 2 Prone", 'clear "Gaki 2" Prone'),
    ],
)
def test_the_longest_name_wins(gaki, line, exactly):
    assert gaki.console.parse(line) == gaki.console.parse(exactly)


@pytest.mark.parametrize(
    ("line", "exactly"),
    [
        ("heal Thug 2 5", 'heal "Thug 2" 5'),
        ("out Thug 2 off", 'out "Thug 2" off'),
        ("out Lights off off", 'out "Lights off" off'),
        ("attack Thug by=Thug 2", 'attack "Thug" by="Thug 2"'),
        ("oppose Thug 2 Melee Thug Evasion", 'oppose "Thug 2" Melee "Thug" Evasion'),
        ("odds Thug 2 Melee vs=50", 'odds "Thug 2" Melee vs=50'),
    ],
)
def test_the_longest_name_wins_in_exigency(thugs, line, exactly):
    assert thugs.console.parse(line) == thugs.console.parse(exactly)


def test_a_line_with_two_readings_is_refused_with_both(gaki, thugs):
    assert '`wound "Gaki 2" AMOUNT` or `wound "Gaki" 2`' in gaki.refused("wound Gaki 2")
    assert '`heal "Thug 2" AMOUNT` or `heal "Thug" 2`' in thugs.refused("heal Thug 2")
    assert changed(gaki, 'wound "Gaki" 2') == ["Gaki"]
    gaki("add-zone Gate", "add-zone Gate East", "add-zone East Wall", "add-zone Wall")
    assert '`link "Gate East" Wall` or `link "Gate" East Wall`' in gaki.refused("link Gate East Wall")


def test_a_longer_name_that_makes_no_sense_of_the_line_gives_way(gaki):
    gaki("add Gaki Ally", "place Gaki Ally Rear")
    assert gaki.unit("Gaki")["zone"] == "Ally Rear"


def test_the_number_of_a_unit_that_is_not_there_is_not_made_a_condition(gaki):
    assert 'no "Gaki 3"' in gaki.refused("condition Gaki 3 Prone")
    gaki('condition Gaki "3 Prone"')
    assert gaki.unit("Gaki")["conditions"] == ["3 Prone"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("add Tengu alias=Tall Man", 'alias="Tall Man"'),
        ("set Gaki name=Gaki 2", 'name="Gaki 2"'),
        ("condition Aoi until=Big Oni Prone", 'until="Big Oni"'),
        ('remove "Gaki" 2', "does not belong"),
    ],
)
def test_a_name_is_never_joined_across_an_option_or_a_quote(gaki, line, advice):
    assert advice in gaki.refused(line)


def test_a_name_may_end_in_on_or_off(gaki):
    gaki('condition Aoi "Hold on"', "condition Aoi Hold on")
    assert gaki.unit("Aoi")["conditions"] == ["Hold on"]
    gaki("condition Aoi Hold on off")
    assert gaki.unit("Aoi")["conditions"] == []


def test_a_prefix_never_cuts_a_number(play):
    play("add Gaki copies=10", 'remove "Gaki 1"', "new-encounter Room 12", "add-zone Cell 30")
    assert "Unknown" in play.refused("remove-zone Cell 3") and "Unknown" in play.refused("open Room 1")
    play("open Encounter")
    assert all("Unknown unit" in play.refused(line) for line in ('remove "Gaki 1"', "remove gaki-1"))


def test_a_name_in_quotes_never_stands_for_its_numbered_namesake(gaki):
    gaki('remove "Gaki"')
    assert "Unknown unit" in gaki.refused('remove "Gaki"')
    assert changed(gaki, 'hide "Big O"') == ["Big Oni"]


def test_names_that_nest_without_end_are_refused(play):
    play(*(f"add {'a ' * size}" for size in range(1, 80)))
    assert "too many ways" in play.refused(f"wound {'a ' * 90} 1")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("wound Gak", ['wound "Gaki" ', 'wound "Gaki 2" ']),
        ("wound Gaki 2", ['wound "Gaki 2" ']),
        ("place Gaki 2 Ally R", ['place Gaki 2 "Ally Rear" ']),
        ("condition Gaki 2 Def", ["condition Gaki 2 Defenseless "]),
        ("condition Aoi Prone until=Big On", ['condition Aoi Prone until="Big Oni" ']),
        (
            "condition Aoi x until=Big O",
            [f"condition Aoi x until={each}" for each in ('"Big Oni" ', "Big opening=", "Big order-discount=")],
        ),
        ("summon onryō", ["summon Onryo "]),
        ("place Nobody A", []),
    ],
)
def test_completion_reads_names_as_a_line_does(gaki, typed, expected):
    assert gaki.console.complete(typed) == expected


def test_copies_keep_a_number_that_is_part_of_the_name(play):
    assert play('add "Patrol 88" copies=2')["added"] == ["Patrol 88 1", "Patrol 88 2"]
    assert play("copy Patrol 88 2")["added"] == ["Patrol 88 3"]
    assert play("add Mark 4", "copy Mark 4")["added"] == ["Mark 4 2"]
    assert play("add Mark 5 copies=2")["added"] == ["Mark 5 1", "Mark 5 2"]
    assert play("save-unit Mark 4 as=Cell-9", 'summon Cell-9 name="Cell 9" copies=2')["added"][0] == "Cell 9 1"


def test_accents_do_not_matter_and_an_exact_spelling_wins(play):
    assert play("summon Onryō")["added"] == ["Onryo"]
    play("add Onryō", "add Ryūnosuke", "add Ryuji", "add かき", "favourite Tantō 1d4")
    for typed, meant in {"Ryunosuke": "Ryūnosuke", "ryū": "Ryūnosuke", "ONRYO": "Onryo", "onryō": "Onryō"}.items():
        assert changed(play, f"wound {typed} 1") == [meant]
    assert "ambiguous" in play.refused("wound Ryu 1") and "Unknown" in play.refused("wound がき 1")
    assert play("roll tanto dice=3")["total"] == 3


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("2d10+3 dice=4,5", 12),
        ("２Ｄ６　dice=3,4", 7),
        ("(1d6+1) x 10 gold dice=3", 40),
        ("d10 dice=7", 7),
        ("d66 dice=3,5", 35),
        ("d66 dice=35", 35),
        ("d666+1 dice=352", 353),
        ("d100 + 5 dice=40", 45),
        ("d100 dice=4,2", 42),
        ("d100+5 dice=4,2", 47),
        ("d% dice=0,0", 100),
        ("/r 2d6+1 dice=3,4", 8),
    ],
)
def test_bare_dice_are_a_roll(play, line, total):
    assert play(line)["total"] == total


def test_a_repeat_is_separate_rolls_in_one_step(play):
    reply = play("x3 2d6>=7 attack dice=1,2,3,4,5,6")
    assert [(each["total"], each["success"]) for each in reply["rolls"]] == [(3, False), (7, True), (11, True)]
    assert (reply["total"], reply["faces"]) == (None, (1, 2, 3, 4, 5, 6))
    assert play.log()[-1].startswith("attack: 2d6>=7 (3 of 3)")
    play("undo", "x2 1d6 secret=yes")
    assert len(play.log()) == 2 and not play("show players")["log"]
    assert "Too few" in play.refused("roll x3 2d6 dice=1,2")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("Possessed secret", "[secret=yes]"),
        ("secret Possessed", "[secret=yes]"),
        ("Poisoned 2 rounds", "[rounds=N]"),
        ("Prone defense -2", '"defense -2" looks like an option'),
        ("Prone defense:-2", "looks like an option"),
        ("Bleeding 2", "Write Bleeding alone"),
        ("Bound Shaken", "alone"),
        ("Prone, Bound", "Write Bound alone"),
        ("“Bound”", "Write Bound alone"),
        ("#3 Prone", 'no "Gaki #3"'),
    ],
)
def test_a_slip_is_not_made_a_new_condition_unless_it_is_quoted(gaki, name, advice):
    assert advice in gaki.refused(f"condition Gaki {name}")
    gaki(f'condition Gaki "{name}"')
    assert gaki.unit("Gaki")["conditions"] == [name]


@pytest.mark.parametrize("name", ["Oath Bound", "Bleeding badly", "Cursed 2", "Secret", "On guard"])
def test_a_new_condition_in_plain_words_needs_no_quotes(gaki, name):
    gaki(f"condition Big Oni {name}")
    assert gaki.unit("Big Oni")["conditions"] == [name]


def test_the_second_word_of_a_unit_that_is_not_there_is_not_made_a_condition(gaki):
    assert 'no "Big Ogre"' in gaki.refused("condition Big Ogre Bleeding")


@pytest.mark.parametrize("name", ["Oni x3", "Oni rank elite", "Oni rank:elite", "Oni courage 2"])
def test_an_option_without_its_sign_is_not_made_part_of_a_units_name(play, name):
    assert "looks like an option" in play.refused(f"add {name}")
    assert play(f'add "{name}"')["added"] == [name]


@pytest.mark.parametrize("name", ["Robot X3", "Guard Area 51", "47 Ronin", "Hidden Blade", "Twist of Fate"])
def test_a_name_that_only_resembles_an_option_needs_no_quotes(play, name):
    assert play(f"add {name}")["added"] == [name]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("wound Gaki 3 1", 'There is no unit "Gaki 3"'),
        ("place Gaki 3 Ally Rear", 'There is no unit "Gaki 3"'),
        ("wound ”Gaki 2” 1", "straight double quotes"),
        ("check Aoi courage tn=9 dice=3 4", "dice=3,4"),
        ("roll 2d6 dice=3 4 secret=yes", "dice=3,4"),
        ("roll d% dice=40,2", "such as 42"),
    ],
)
def test_a_refusal_names_the_cause(gaki, line, advice):
    assert advice in gaki.refused(line)


def test_a_japanese_keyboards_figures_and_minus_are_read(gaki):
    assert changed(gaki, "ｗｏｕｎｄ　Ｇａｋｉ　２　１") == ["Gaki 2"]
    assert gaki("check tn=９ mod=ー２ dice=３、４")["total"] == 5


def test_the_library_keeps_a_number_that_is_part_of_the_name(play):
    play("add Cell 9", "add Imp copies=2", "save-unit Cell 9", "save-unit Imp 2")
    assert (play("summon Cell 9")["added"], play("summon Imp")["added"]) == (["Cell 9 2"], ["Imp 3"])


def test_a_favourite_is_saved_found_and_completed_as_any_name_is(play):
    play("favourite Big Hit 2d6 + 3 axe", "favourite Climb 2d10+3>=11", "favourite Stats x2 4d6 drop lowest")
    assert (play("roll big hit dice=1,2")["total"], play("roll cli dice=4,4")["success"]) == (6, True)
    assert [each["total"] for each in play("roll Stats dice=1,2,3,4,6,6,6,6")["rolls"]] == [9, 18]
    assert "Choose from: Big Hit, Climb, Stats" in play.refused("roll Swim")
    assert play.console.complete("roll Big H") == ['roll "Big Hit" ']


def test_spaces_in_damage_never_join_two_numbers(thugs):
    assert thugs.console.parse('hit Aoi damage="2d6 ー 1"') == thugs.console.parse("hit Aoi damage=2d6-1")
    assert all("such as 7 or 2d6+1" in thugs.refused(f'hit Aoi damage="{text}"') for text in ("2d6 3", "7  5"))


def test_a_table_is_rolled_on_by_either_verb(play):
    assert play("table heavenly m dice=42") == play("d100 Heavenly Mandate dice=4,2")
    assert play.console.complete("table Karmic R") == ['table "Karmic Retribution" ']


@pytest.mark.parametrize(("name", "cut"), [("Gaki III", "Gaki II"), ("Cell 1.5", "Cell 1"), ("餓鬼十二", "餓鬼十")])
def test_a_prefix_never_cuts_a_number_however_it_is_written(play, name, cut):
    play(f"add {name}", "add Lord Ixtab")
    assert "Unknown unit" in play.refused(f"remove {cut}")
    assert changed(play, "hide Lord I") == ["Lord Ixtab"]


def test_both_readings_are_written_with_names_in_full(gaki):
    gaki('remove "Gaki"')
    assert '`wound "Gaki 2" AMOUNT` or `wound "Gaki 2" 2`' in gaki.refused("wound gaki 2")


def test_what_was_lost_is_found_without_its_accents_and_brought_back(play):
    play("add Ōtomo", "remove Ōtomo", "add Gaki")
    assert [each["name"] for each in play("lost otomo")["lost"]] == ["Ōtomo"]
    assert play("bring-back otomo")["brought_back"] == play.unit("Ōtomo")["name"]


def test_l_is_link_though_lost_begins_with_it_too(play):
    play("l Ally-Rear Enemy-Rear", "unlink Ally-Rear Enemy-Rear", "L Ally-Rear Enemy-Rear")
    assert "link" in play("undo")["undo"]
    assert "found" in play("lo")
    assert play("help l") == play("help link")


def test_dice_are_not_taken_for_the_name_of_a_favourite(play):
    play("favourite Dagger 1d4")
    assert play("roll d 6 + 1 dice=6")["total"] == 7


def test_a_d66_cannot_be_given_as_a_number_that_it_never_reads(play):
    for number in (17, 30, 70, 5):
        assert play.refused(f"roll d66 dice={number}")
