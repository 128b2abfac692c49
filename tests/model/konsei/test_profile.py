import pytest

from gm_companion.model.konsei import advancement, count
from gm_companion.model.konsei.records import STAGES
from tests.model.konsei.gear import unit_of

SAMURAI = "class=samurai courage=2 finesse=1 physique=1 wisdom=0 presence=-1 fate=0 armour=heavy"


def profile(play, name="Aoi"):
    return play.campaign.scene.profile(unit_of(play, name))


def flags(play):
    return play.campaign.game.flags(play.campaign.scene, unit_of(play, "Aoi"))


def test_the_check_figure_samurai(play):
    play(f"add Aoi {SAMURAI} method=array")
    assert [play.unit("Aoi")[key] for key in ("energy", "wounds", "defense", "fate")] == [11, 4, 14, 1]
    assert (profile(play).order_cost, profile(play).aura, flags(play)) == (2, 0, [])


@pytest.mark.parametrize(
    ("fields", "wounds", "defense", "energy"),
    [
        ("rank=mob", None, None, None),
        ("rank=mob energy=10 defense=12 wounds=3", None, None, None),
        ("rank=minion", 1, 10, None),
        ("rank=minion members=4 energy=10", 1, 10, 10),
        ("rank=veteran", 2, 10, None),
        ("rank=elite finesse=2 physique=3", 3, 10, 12),
        ("finesse=-1 physique=2", 5, 10, 9),
        ("physique=-3", 1, 10, 10),
        ("courage=7 wounds=9 defense=17 energy=15", 9, 17, 15),
        ("armour=light", 3, 12, 10),
        ("armour=heavy shield=yes", 3, 15, 9),
        ("armour=o-yoroi", 3, 16, 8),
        ("armour=o-yoroi physique=1", 4, 16, 9),
        ("armour=o-yoroi physique=3", 6, 16, 10),
        ("armour=heavy physique=-1", 2, 14, 9),
    ],
)
def test_rank_attributes_and_armour_make_the_numbers_and_any_can_be_overridden(play, fields, wounds, defense, energy):
    play(f"add Aoi {fields}")
    assert [play.unit("Aoi")[key] for key in ("wounds", "defense", "energy")] == [wounds, defense, energy]


def test_an_override_can_be_taken_off_again(play):
    play("add Aoi wounds=9", "set Aoi wounds=auto")
    assert play.unit("Aoi")["wounds"] == 3


@pytest.mark.parametrize(("stage", "limit"), list(zip(STAGES, (5, 5, 5, 6, 7, 7), strict=True)))
def test_speed_raises_the_breath_limit(play, stage, limit):
    play(f"add Aoi speed={stage}")
    assert count.breath_limit(play.campaign.scene, unit_of(play, "Aoi")) == limit


@pytest.mark.parametrize(
    ("dan", "cap", "skill_points", "points"), [(1, 1, 9, 4), (2, 2, 11, 5), (3, 2, 11, 5), (10, 6, 19, 9)]
)
def test_each_even_dan_gives_an_attribute_two_skill_points_and_a_licence(play, dan, cap, skill_points, points):
    play(f"add Aoi dan={dan}")
    counts = advancement.licensed_cap, advancement.skill_points_left, advancement.attribute_points_left
    assert [each(profile(play)) for each in counts] == [cap, skill_points, points]


def test_the_stages_cost_1_to_5_points(play):
    play("add Aoi")
    for cost, stage in enumerate(STAGES):
        play(f"set Aoi medicine={stage}")
        assert advancement.skill_points_left(profile(play)) == 9 - cost


@pytest.mark.parametrize(
    ("fields", "flag"),
    [
        ("wisdom=2", "Attribute points"),
        ("courage=4 dan=4", "Attribute range"),
        ("fate=-2", "Starting range"),
        ("method=array courage=3 finesse=0", "Attribute array"),
        ("archery=trained riding=trained survival=novice", "Skill points"),
        ("swordsmanship=licensed archery=licensed", "Licensed cap"),
        ("swordsmanship=master", "Master needs Dan 2"),
        ("archery=master dan=2", "Master needs a class skill"),
        ("swordsmanship=saint dan=9", "Saint needs Dan 10"),
        ("intimidation=untrained", "Class skills"),
        ("breath=8", "Breath limit"),
        ("bearing=master dan=2", None),
        ("swordsmanship=saint dan=10 breath=7", None),
    ],
)
def test_a_sheet_that_breaks_a_limit_is_saved_and_flagged_by_name(play, fields, flag):
    play(f"add Aoi {SAMURAI}", f"set Aoi {fields}")
    assert [found.split(":")[0] for found in flags(play)] == ([flag] if flag else [])


def test_yoma_may_exceed_the_limits_for_people(play):
    play("add Aoi rank=elite courage=6 sorcery=saint")
    assert flags(play) == []


def test_scent_and_law_are_kept_apart(play):
    play("add Aoi scent=Tall law=Fast", 'set-zone "Enemy Front" scent=Mud law=Slow')
    scene, unit = play.campaign.scene, unit_of(play, "Aoi")
    character, zone = scene.characters[unit.character], scene.zones[unit.zone]
    assert (character.scent, character.law, zone.scent, zone.law) == ("Tall", "Fast", "Mud", "Slow")
