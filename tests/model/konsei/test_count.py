import pytest

from gm_companion.model.abilities.records import Ability, plain_modifiers
from tests.model.konsei.gear import arm, unit_of


def breaths(play, count, line="spend 5"):
    """Who takes each of the next breaths. The count foretells each before it comes."""
    names = []
    for _ in range(count):
        names.append(play.active)
        play(line)
        scene = play.campaign.scene
        upcoming = scene.units.get(scene.game.upcoming(scene))
        assert play("next")["active"] == (upcoming and scene.name(upcoming))
    return " ".join(names)


def test_the_highest_energy_acts_and_acts_again_whenever_it_is_highest(play):
    play("add Slow energy=4", "add Fast energy=9", "start")
    assert breaths(play, 4, "spend 3") == "Fast Fast Slow Fast"


def test_a_tie_goes_to_the_higher_finesse(play):
    play("add Aoi side=ally energy=10", "add Oni energy=10 finesse=1", "start")
    assert breaths(play, 4) == "Oni Aoi Oni Aoi"


@pytest.mark.parametrize(("allies_first", "order"), [("no", "A1 E1 A2 E2 A3 A1 E1"), ("yes", "A1 A2 A3 E1 E2 A1 A2")])
def test_still_tied_the_sides_alternate_from_the_allies_in_the_order_added(play, allies_first, order):
    play(
        "add E1",
        "add E2",
        *(f"add A{n} side=ally" for n in (1, 2, 3)),
        f"rule tied-allies-first={allies_first}",
        "start",
    )
    scene = play.campaign.scene
    assert [scene.name(scene.units[id]) for id in scene.game.order(scene)] == order.split()[:5]
    assert breaths(play, 7) == order


def test_a_new_round_begins_its_ties_with_the_allies(play):
    assert play("add Aoi side=ally", "add Oni", "start", "pass all", "next")["active"] == "Aoi"


def test_a_breath_never_ends_by_itself(play):
    play("add Aoi energy=4", "add Oni energy=3", "start", "spend 4")
    assert (play.active, play.unit("Aoi")["energy"]) == ("Aoi", 0)


def test_spending_past_the_limit_is_overload_which_is_logged_and_offers_a_physique_save(duel):
    duel("set Aoi physique=2", "spend 2", "spend 3")
    assert "Overload" in duel.refused("spend 1")
    duel("spend 1 force=yes")
    assert any("Overload, 1 past" in line for line in duel.log())
    duel("apply dice=4,5")
    assert "+2 Physique = 11 against 11: success" in duel.log()[-1]


def test_energy_never_goes_below_0(duel):
    duel("set Aoi energy-left=1")
    assert "has 1" in duel.refused("spend 2")
    duel("spend 4 force=yes", "wound Oni 4", "next", "next")
    assert duel.unit("Aoi")["energy"] == 12


@pytest.mark.parametrize(
    ("lines", "energy", "active"), [(["next"], 11, "Aoi"), (["spend 3", "next"], 9, "Oni"), (["pass"], 0, "Oni")]
)
def test_waiting_costs_1_and_passing_gives_up_the_round(duel, lines, energy, active):
    duel(*lines)
    assert (duel.unit("Aoi")["energy"], duel.active) == (energy, active)


def test_the_lull_comes_with_everyone_at_0_and_the_next_round_resets_energy_but_not_stances(duel):
    duel("use Checking", "pass", "pass")
    assert [duel("show")[key] for key in ("round", "phase", "active")] == [1, "lull", None]
    assert "Lull" in duel.refused("spend 1 force=yes")
    assert duel("next") == {"round": 2, "phase": "count", "active": "Aoi"}
    assert (duel.unit("Aoi")["energy"], duel.unit("Aoi")["stance"]) == (12, "Checking Stance")


def test_one_action_passes_for_all_who_have_only_scraps(duel):
    duel("add Kenji side=ally energy-left=1", "add Gaki rank=minion", "set Oni energy-left=1 wisdom=2", "pass scraps")
    assert [duel.unit(name)["energy"] for name in ("Aoi", "Kenji", "Oni")] == [12, 0, 1]


def test_initiative_lifts_the_first_breath_of_the_fight_only_and_cannot_be_spent(play):
    play("add Oni", "add Aoi energy=2 initiative=9", "start")
    assert "has 2" in play.refused("spend 3")
    assert breaths(play, 2, "spend 1") == "Aoi Oni"
    assert play("pass all", "next")["active"] == "Oni"


def test_an_aptitude_can_give_initiative(play):
    play("add Oni", "add Aoi energy=2")
    arm(play, "Aoi", Ability("Quick", kind="aptitude", when="always", modifiers=plain_modifiers({"initiative": 9})))
    assert play("start")["active"] == "Aoi"


def test_a_unit_that_joins_mid_round_has_full_energy(duel):
    duel("spend 5", "add Tengu finesse=3")
    assert (duel.active, duel("next")["active"], duel.unit("Tengu")["energy"]) == ("Aoi", "Tengu", 13)


def test_only_those_with_energy_are_in_the_count(play):
    play("add Crowd rank=mob energy=20", "add Gaki rank=minion", "add Band rank=minion members=3 energy=10", "start")
    assert play.campaign.game.order(play.campaign.scene) == [unit_of(play, "Band").id]
    assert "not in the count" in play.refused("act Gaki")
