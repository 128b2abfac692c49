"""Each stock maneuver that can be used is tried on a squad and a Mob, held, reopened, settled and undone."""

import pytest

from gm_companion import content
from gm_companion.model.konsei.records import Template, role_of
from gm_companion.storage.verify import faults

KINDS = ("weapon", "item", "traits", "spells")
KITS = {each.name: each.gear for each in content.stock("konsei") if isinstance(each, Template) and each.gear}
SKILLS = " ".join(f"{skill}=master" for skill in ("sorcery", "exorcism", "barrier", "prophecy", "poisoncraft"))


def lines_for(maneuver):
    """One for each sort of target. They are forced, since some are not meant for it."""
    who = maneuver.who
    if who.pick == "zones":
        aims = ["zone=ally-front"]
    elif who.pick in ("one", "several"):
        aims = ["on=Gaki", "on=Onibi"] if who.side == "enemies" else ['on="Yari squad"', "on=Rabble"]
    else:
        aims = [""]
    return [f'use "{maneuver.name}" {aim} hold=yes force=yes' for aim in aims]


def try_and_undo(play, line, *, breaths):
    before = play("show")
    for _ in range(breaths):
        reply = play(line)
    if reply["held"]:
        waiting = play("show")
        play.reopen()
        assert play("show") == waiting, line
    while reply["held"]:
        reply = play("accept")
    after = play("show")
    assert after != before, line
    assert play("undo", "redo", "show") == after, line
    assert play(*["undo"] * breaths, "show") == before, line


@pytest.mark.parametrize("kind", KINDS)
def test_each_maneuver_survives_holding_reopening_and_undo(play, kind):
    play(f"add Ren side=ally dan=5 energy=15 {SKILLS}", "summon Yari-squad side=ally", "summon Rabble side=ally")
    play("summon Gaki zone=ally-front", "summon Onibi zone=ally-front", "start")
    for name, kit in KITS.items():
        usable = [each for each in kit.abilities if role_of(each) in ("attack", "other", "stance")]
        if kit.kind == kind and usable:
            play(f'set Ren gear="{name}"')
            for maneuver in usable:
                for line in lines_for(maneuver):
                    try_and_undo(play, line, breaths=2 if maneuver.cost.later else 1)
    assert faults(play.path) == []
