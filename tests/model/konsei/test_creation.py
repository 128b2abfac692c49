"""The guided path to a new character."""

import random

import pytest

from gm_companion.model.konsei import advancement, outfits, traits
from gm_companion.model.konsei.creation import NONE, MakeCharacter, Making
from gm_companion.model.konsei.records import ATTRIBUTES
from tests.model.konsei.test_characters import empty_library, flags, learned, profile, values


def test_the_usual_answers_fill_every_slot_and_spend_every_point_for_any_class(play):
    scene = play.campaign.scene
    for name in outfits.catalogue(scene).classes:
        made = Making(scene, {"class": name}).profile
        assert made.sheet.character_class.name == name
        assert not advancement.character_flags(made) and not traits.slots(made.sheet, made.rules).open
        assert (advancement.skill_points_left(made), advancement.attribute_points_left(made)) == (0, 0)


@pytest.mark.parametrize("seed", range(6))
def test_any_path_gives_a_sheet_with_no_flags(play, seed):
    """Earlier answers are changed too, which leaves later ones out of date."""
    chance = random.Random(seed)
    scene = play.campaign.scene
    answers = {}
    making = Making(scene, answers)
    for _ in range(80):
        question = chance.choice(making.questions)
        answers[question.id] = answer = chance.choice(question.options)
        making = Making(scene, answers)
        assert [each.answer for each in making.questions if each.id == question.id] == [answer]
        assert all(each.answer in each.options for each in making.questions)
        assert advancement.character_flags(making.profile) == []
        assert advancement.skill_points_left(making.profile) == 0
        if answers.get("class-trait") != NONE:
            assert not traits.slots(making.sheet, making.profile.rules).open
    play.campaign.run(MakeCharacter("Aoi", {each.id: each.answer for each in making.questions}))
    assert (profile(play).sheet, flags(play)) == (making.sheet, [])


def test_raising_one_attribute_lowers_one_that_was_not_chosen(play):
    sheet = Making(play.campaign.scene, {"class": "Samurai", "wisdom": "+3", "courage": "+2"}).sheet
    assert [getattr(sheet, name) for name in ATTRIBUTES] == [2, 0, 0, 3, -1, 0]


def test_one_line_makes_a_party_member_in_one_step(play):
    before = play.records()
    play("create Aoi class=samurai background=fallen trait=katori skills=swordsmanship,riding player=Mika fate=1")
    assert values(play, "party", "player", "gold", "riding", "fate") == ["yes", "Mika", "5", "novice", "1"]
    assert {"Immovable Formation", "Family Name", "Attitude of Sen"} <= learned(play) and not flags(play)
    play("undo")
    assert len(play.records()) == len(before)


def test_a_campaign_with_no_library_can_still_make_one(play):
    empty_library(play)
    play("create Aoi class=gaijin background=capital")
    assert (values(play, "class", "gold"), flags(play)) == (["Foreigner", "8"], [])


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ("class=scholar trait=katori", 'Unknown trait "katori"'),
        ("courage=4", "from -1 to 3"),
        ("courage=3 finesse=3 physique=3", "from -1 to 1"),
        ("skills=swordsmanship,swordsmanship", "Swordsmanship"),
        ("skills=riding,riding,riding", "no skill-3"),
        ("background=fallen background-skills=riding", "Negotiation"),
        ("class=samurai class-trait=close", "no class-trait"),
    ],
)
def test_a_typed_choice_that_is_not_legal_is_refused(play, choices, why):
    assert why in play.refused(f"create Aoi {choices}")


@pytest.mark.parametrize("skills", ["trained=archery,scouting", "novice=archery,archery", ""])
@pytest.mark.parametrize("background", ["archery", "archery,archery,riding"])
def test_an_odd_class_or_background_of_the_gms_still_gives_a_legal_character(play, skills, background):
    play(f"save-class Odd {skills}", f"save-background Odder skills={background}")
    play("create Aoi class=Odd background=Odder")
    assert flags(play) == []


def test_a_class_that_gives_more_than_anyone_may_have_is_made_and_flagged(play):
    play("save-class Prodigy trained=archery,riding,scouting,survival,deceit", "create Aoi class=Prodigy")
    assert flags(play) == ["Skill points"]


@pytest.mark.parametrize(
    ("character_class", "weapon"),
    [("Samurai", "Katana"), ("Onmyoji", NONE), ("Esoteric Monk", "Bare hands"), ("Pure Land Monk", "Shakujo")],
)
def test_the_usual_weapon_is_one_that_it_has_the_skill_to_strike_anyone_with(play, character_class, weapon):
    making = Making(play.campaign.scene, {"class": character_class, "background": "Fallen Noble"})
    assert next(each.answer for each in making.questions if each.id == "weapon") == weapon
