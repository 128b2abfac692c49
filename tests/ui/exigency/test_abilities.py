"""Using abilities from Exigency's tray."""

import pytest

from tests.ui.driver.painted import shown_whole
from tests.ui.panels.tray.choosing import looks, roll


@pytest.fixture
def desk(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally hp=30 mp=30 gear=Frag,Medkit,Wave,Lock", "add Dee side=ally hp=30 hp-left=9")
    desk.play("add Bob hp=30", "add Cid hp=30")
    return desk


def test_a_grenade_is_aimed_at_an_area_with_its_odds_and_runs_out(desk):
    desk.play("start dice=9,1,1,1")
    assert (looks(desk)["Frag grenade…"].figure, looks(desk)["Frag grenade…"].badge) == ("70%", "×2")
    desk.choose("Frag grenade…")
    assert looks(desk)["Frag grenade"].each == ("Bob: 1–12 HP", "Cid: 1–12 HP")
    roll(desk, "60 3 3 1 4 4 1", "Frag grenade")
    assert [desk.play.unit(name)["hp"] for name in ("Bob", "Cid")] == [24, 22]
    assert shown_whole(desk.panel("dice").result).startswith("Imre tries Frag grenade")
    desk.play("use Frag area=Far")
    assert "Needs 1 Frag grenade" in looks(desk)["Frag grenade…"].reason


def test_several_targets_are_picked_on_the_map(desk):
    desk.play("start dice=9,1,1,1")
    assert looks(desk)["Wave of dread…"].detail == "Rattled · costs 2 MP"
    desk.choose("Wave of dread…")
    desk.click_token("Cid")
    assert looks(desk)["Wave of dread"].each == ("Bob: 80%", "Cid: 80%")
    assert looks(desk)["Wave of dread"].figure == "96%"
    roll(desk, "9 1", "Wave of dread")
    assert [desk.play.unit(name)["conditions"] for name in ("Bob", "Cid")] == [[], ["Rattled"]]


def test_an_item_is_used_outside_a_fight_by_whoever_is_selected(desk):
    desk.select("Dee")
    assert "Medkit…" not in looks(desk)
    desk.select("Imre")
    desk.choose("Medkit…")
    desk.click_token("Dee")
    roll(desk, "60 4", "Medkit")
    assert desk.play.unit("Dee")["hp"] == 9 + 4 + 2


def test_enter_attacks_and_never_spends_an_item(desk):
    desk.play('set Imre gear="Second wind"', "start dice=9,1,1,1")
    assert [look.title for look, _ in desk.panel("dice").page.choices.choices if look.primary] == ["Unarmed"]


def test_a_check_can_be_said_to_be_for_a_tag_that_has_a_bonus(desk):
    desk.select("Imre")
    desk.keys("Alt+C")
    desk.pick(desk.panel("dice").page.roller.purpose, "For locks")
    assert looks(desk)["Roll"].detail == "+50 v 50"


def test_what_is_for_an_ally_starts_on_its_user(desk):
    desk.play('set Imre gear="Stim tab"', "start dice=9,1,1,1")
    desk.choose("Stim tab…")
    assert desk.session.picking.picked == (desk.id_of("Imre"),)


def test_a_small_button_says_double_in_words_and_keeps_its_price(desk):
    desk.play(
        "set Imre gear=Knife,Frag,Medkit,Wave,Lock,Redline,Flamer,Intrusion,Incendiary,Slug,Coil", "start dice=9,1,1,1"
    )
    assert desk.panel("dice").page.choices.dense
    assert "Knife, double" in shown_whole(desk.choice("Knife, double"))
    assert not any("×" in look.title + look.brief for look in looks(desk).values())
    wave = next(title for title in looks(desk) if title.startswith("Wave"))
    assert "costs 2 MP" in shown_whole(desk.choice(wave))
