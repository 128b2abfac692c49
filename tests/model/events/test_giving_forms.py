"""Giving a unit its next form in one step."""

import random

import pytest

from gm_companion import content
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.refusal import Refusal
from tests.play import Play


@pytest.fixture(params=content.GAMES)
def table(request, tmp_path):
    play = Play.create(tmp_path / "forms.gmc", request.param, random.Random(1).random)
    play("add Aoi party=yes", "add Boss alias=Stranger")
    yield play
    play.campaign.close()


def forms(play):
    scene = play.campaign.scene
    return [(scene.name(unit), scene.name(scene.units[unit.form_of])) for unit in scene.wings.values()]


def test_forms_follow_one_another_whichever_of_them_is_named(table):
    table("give-form Boss", 'give-form "Boss II"')
    assert forms(table) == [("Boss II", "Boss"), ("Boss III", "Boss")]
    assert [event.name for event in table.campaign.scene.encounter.events] == ["Boss II", "Boss III"]


def test_a_copy_keeps_the_true_name_from_the_players(table):
    table("give-form Boss name=Akuma", "start", "transform Boss")
    assert "Akuma" not in str(table.campaign.players_view())
    assert "Stranger II" in str(table.campaign.players_view())


def test_one_that_is_given_in_a_fight_is_unseen_and_takes_no_turn(table):
    table("start")
    before = table.campaign.players_view()
    table("give-form Boss")
    assert table.campaign.players_view() == before


def test_a_library_creature_can_be_the_form_and_the_event_left_out(table):
    creature = next(iter(templates_by_name(table.campaign.scene, "character")))
    table(f'give-form Boss from="{creature}" falling=no')
    assert forms(table) == [(creature, "Boss")]
    assert table.campaign.scene.encounter.events == ()


def test_a_party_member_has_only_one_form(table):
    with pytest.raises(Refusal, match="only one form"):
        table("give-form Aoi")
    assert forms(table) == []
