from gm_companion.model.exigency.fields import explained
from gm_companion.model.exigency.records import GROUPS
from gm_companion.model.terms import total
from tests.model.exigency.lines import LINES, SETUP, VOCABULARY
from tests.model.machine import campaign_machine, lines, verbs_left_out


def invariants(fight):
    encounter = fight.encounter
    fighting = encounter.phase != "setup"
    assert encounter.phase != "lull" and (encounter.round > 0) == fighting
    assert bool(encounter.active) == (fighting and any(map(fight.standing, fight.units.values())))
    assert not encounter.active or fight.standing(fight.units[encounter.active])
    for unit in fight.units.values():
        character = fight.character(unit)
        terms = explained(fight, unit)
        broken = any(not any(total(terms[name.lower()]) for name in group) for group in GROUPS.values())
        assert character.fallen == (broken or bool(character.lot))
        assert all(fight.left(unit, pool) <= fight.most(unit, pool) for pool in GROUPS)
        assert (unit.initiative is not None) == fighting and unit.done <= encounter.round
    assert all(fight.game.question(fight, prompt).choices for prompt in encounter.prompts if not prompt.play)


TestAnyLinesLeaveAWholeCampaign = campaign_machine("exigency", lines(LINES, VOCABULARY), SETUP, invariants).TestCase


def test_the_machine_types_every_verb(play):
    assert not verbs_left_out(play, LINES)
