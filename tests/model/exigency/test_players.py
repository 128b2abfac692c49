import json

import pytest


def seen(play):
    return json.dumps(play("show players"), ensure_ascii=False)


@pytest.fixture
def fight(play):
    play("add Ann side=ally gear=Knife", "add Bob hp=777 mp=888 armour=333 agi=41 str=43 melee=37 gear=Plasma")
    play("start dice=1,1")
    return play


def test_the_players_get_their_own_numbers_and_the_enemys_health_in_words(fight):
    fight("set Ann hp-left=-2 armour=2", "set Bob hp-left=100 mp-left=887")
    assert [unit["facts"] for unit in fight("show players")["units"]] == [
        {"HP": "−2/6", "MP": "6/6", "Armour": "2"},
        {"HP": "badly hurt", "MP": "hurt"},
    ]


def test_no_enemy_number_reaches_the_players(fight):
    fight("attack Bob by=Ann mod=900 dice=50,50,3,1", "attack Ann dice=50,50,2,1", "hit Bob damage=555 dice=1")
    fight("heal Bob 111", "check Bob telekinesis vs=654 dice=50", "check Ann str vs=987 dice=50")
    fight("oppose Ann str Bob str dice=50,50", "oppose Ann str against=76 dice=50,50")
    secrets = ("777", "888", "333", "410", "460", "430", "480", "590", "640", "555", "222", "111", "654", "987", "760")
    assert [secret for secret in (*secrets, "810", "Plasma", "Telekinesis", "Melee") if secret in seen(fight)] == []
    assert "Bob loses HP" in seen(fight)


def test_the_gm_may_show_a_difficulty(fight):
    fight("check Ann str vs=987 open=yes")
    assert "against 987" in seen(fight)


def test_a_secret_check_leaves_no_trace_and_a_secret_attack_only_its_harm(fight):
    before = fight("show players")
    fight("check Ann sense vs=50 secret=yes", "oppose Ann sense Bob stealth secret=yes")
    assert fight("show players") == before
    fight("attack Ann secret=yes dice=50,50,2,1")
    assert [line["text"] for line in fight("show players")["log"][len(before["log"]) :]] == ["Ann loses 39 HP"]


def test_a_secret_condition_is_in_no_arithmetic(fight):
    fight("add Cat side=ally", "condition Ann Infected checks=-13 armour=5 secret=yes")
    fight("oppose Cat str Ann str dice=50,50")
    assert [word for word in ("Infected", "57", "Armour") if word in seen(fight)] == []


def test_a_hidden_unit_takes_its_turn_unseen(play):
    play("add Ann side=ally", "add Lurker hidden=yes gear=Knife", "add Bob", "start dice=9,6,3")
    before = play("show players")
    play("next", "move middle", "hit Lurker damage=20", "apply vit", "attack Ann dice=10,90")
    assert (play.active, play("show players")) == ("Lurker", before)
    play("attack Ann dice=90,10")
    assert "Lurker" not in seen(play)
