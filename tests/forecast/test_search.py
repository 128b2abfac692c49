"""The search for edits, against a stand-in whose true odds are known."""

from functools import cache
from itertools import permutations
from statistics import mean

import pytest

from gm_companion.forecast import Tally
from gm_companion.forecast.tuning.choosing import MOST_EDITS
from gm_companion.forecast.tuning.edits import possible_edits
from gm_companion.forecast.tuning.estimates import Estimates
from gm_companion.forecast.tuning.search import Search
from gm_companion.new_campaign import first_state
from tests.forecast.stand_in import StandIn


@cache
def edits_of(game):
    return possible_edits(first_state(game, "Test", sample=True))


def searched(edits, target, play):
    search = Search(edits, target, play)
    for _ in search.run():
        pass
    return search


@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize(("unedited", "target"), [(0.3, 0.5), (0.3, 0.75), (0.65, 0.9), (0.9, 0.5), (0.97, 0.7)])
def test_the_best_proposal_lands_within_five_points_and_the_first_comes_early(game, unedited, target):
    world = StandIn(edits_of(game), unedited, seed=f"{unedited}{target}")
    search = Search(edits_of(game), target, world.play)
    first, *_ = [search.fights for _ in search.run() if search.proposals]
    proposals = search.proposals
    assert abs(world.odds(proposals[0].edits) - target) <= 0.05
    assert first <= 900 and len(proposals) >= 2
    assert len({each.approach for each in proposals}) == len({each.edits for each in proposals}) == len(proposals)
    levers = [{(edit.group, edit.lever) for edit in each.edits} for each in proposals]
    assert not any(one <= other for one, other in permutations(levers, 2))
    for approach, edits, _ in proposals:
        assert len(edits) <= MOST_EDITS and len({(edit.group, edit.lever) for edit in edits}) == len(edits)
        assert approach in {"mixed", "any", *(edit.kind for edit in edits)}
        assert not any(one.clashes_with(other) for one in edits for other in edits if one is not other)


def test_a_near_target_takes_one_edit():
    edits = edits_of("konsei")
    best = [searched(edits, 0.7, StandIn(edits, 0.6, seed).play).proposals[0] for seed in range(5)]
    assert mean(len(each.edits) for each in best) < 1.5


def test_the_odds_that_are_reported_come_from_no_fight_that_scouted():
    edits = edits_of("konsei")
    world = StandIn(edits, 0.3, seed=1)
    lots = []

    def play(edits, fights):
        lots.append((edits, world.play(edits, fights)))
        return lots[-1][1]

    search = Search(edits, 0.7, play)
    since = {}  # the lot with which each was first put forward
    for _ in search.run():
        for each in search._finalists.values():
            since.setdefault(each.edits, len(lots) - 1)
    for _, edits, fresh in search.proposals:
        later = [tally for played, tally in lots[since[edits] :] if played == edits]
        assert 240 <= fresh.fights <= sum(tally.fights for tally in later)


@pytest.mark.parametrize("seed", range(6))
def test_a_measured_proposal_that_is_on_target_gives_way_only_to_a_measured_one(seed):
    edits = edits_of("exigency")
    search = Search(edits, 0.75, StandIn(edits, 0.5, seed).play)
    kept = []
    for _ in search.run():
        measured = {each.approach: each for each in search.proposals if search._is_measured(each)}
        for each in kept:
            latest = search._finalists[each.approach]
            assert each.approach in measured or not search._is_on_target(latest if latest.edits == each.edits else each)
        kept = measured.values()


def test_nothing_is_done_to_one_who_takes_no_part():
    edits = edits_of("konsei")
    world = StandIn(edits, 0.9, seed=1)
    world.units -= {edit.group for edit in edits if edit.words.startswith("Tengu")}
    tried = searched(edits, 0.5, world.play)._estimates.tried
    assert not any("Tengu" in edit.words for each in tried for edit in each if edit.kind != "timing")


def test_a_fight_that_is_there_already_needs_no_edit():
    edits = edits_of("konsei")
    (only,) = searched(edits, 0.75, StandIn(edits, 0.75, seed=1).play).proposals
    assert only.edits == ()


@pytest.mark.parametrize("wins_all", [False, True])
def test_edits_that_change_nothing_are_not_proposed_and_the_search_ends(wins_all):
    search = searched(edits_of("konsei"), 0.6, lambda edits, fights: Tally(fights, fights * wins_all))
    assert search.proposals == search.nearest == [] and search.fights < 3000


def test_out_of_reach_there_is_only_the_nearest():
    edits = [edit for edit in edits_of("konsei") if edit.words.startswith("Oni: Wounds")]
    search = searched(edits, 0.9, StandIn(edits, 0.4, seed=1).play)
    (nearest,) = search.nearest
    assert search.proposals == [] and [edit.words for edit in nearest.edits] == ["Oni: Wounds 4 → 2"]


def test_with_nothing_to_edit_nothing_is_proposed():
    assert searched([], 0.6, lambda edits, fights: Tally(fights, fights // 4)).proposals == []


def test_many_fights_outweigh_the_guess_and_inform_an_edit_that_was_not_tried():
    one, two = (each for each in edits_of("konsei") if each.words.startswith("Oni: Wounds") and each.steps > 0)
    estimates = Estimates()
    estimates.add((), 4000, 2000)
    estimates.add((one,), 4000, 2600)
    assert estimates.of((one,)) == pytest.approx((0.65, 0.0075), abs=0.015)
    assert estimates.of((two,)).chance > 0.7 and estimates.of((two,)).doubt > estimates.of((one,)).doubt
