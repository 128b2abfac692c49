from gm_companion.model.konsei import answers, domination, fate, wounds
from tests.model.konsei.lines import LINES, SETUP, VOCABULARY
from tests.model.machine import campaign_machine, lines, verbs_left_out


def invariants(fight):
    encounter = fight.encounter
    assert bool(encounter.active) == (encounter.phase == "count")
    assert (encounter.round == 0) == (encounter.phase == "setup")
    assert not encounter.active or fight.standing(fight.units[encounter.active])
    for unit in fight.units.values():
        profile = fight.profile(unit)
        standing = fight.standing(unit)
        if standing:
            assert 1 <= fight.wounds(unit) <= profile.wounds
            assert 1 <= fight.members(unit) <= profile.size
        else:
            assert fight.wounds(unit) == fight.members(unit) == 0
        assert fight.energy(unit) >= 0 and fight.fate(unit) >= 0
        assert fight.cohesion(unit) in (None, *range(6))
        assert bool(wounds.state_of(fight, unit)) != standing
        assert unit.commander in (0, *fight.units)
        assert not (unit.reserved and encounter.phase != "count")
    for id, held in domination.controls(fight).items():
        assert 0 <= min(held.allies, held.enemies) <= max(held.allies, held.enemies) <= (fight.zones[id].narrow or 999)
    for attempt in encounter.held:
        assert attempt.payer in (0, encounter.active)
        assert len(fate.nudges(fight, attempt)) <= 4
        assert all(defence.cost >= 0 for defence in answers.defences(fight, attempt))


TestAnyLinesLeaveAWholeCampaign = campaign_machine("konsei", lines(LINES, VOCABULARY), SETUP, invariants).TestCase


def test_the_machine_types_every_verb(play):
    assert not verbs_left_out(play, LINES)
