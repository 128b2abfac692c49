"""Each die stays with its own attack and its own target, and Change… reaches whatever a unit can use."""

from itertools import product

import pytest
from msgspec.structs import replace

from gm_companion.amending.history import History
from gm_companion.amending.turning import turned
from gm_companion.model.abilities.records import Ability, AbilityTest, Formula, Harm, Heal, Who
from gm_companion.model.commands.awaited import GiveDice
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.refusal import Refusal
from tests.amending.test_dials import turn
from tests.model.konsei.gear import PARRY, arm
from tests.test_whose_dice import asked, new  # noqa: F401

FLURRY = Ability("Flurry", who=Who(), test=AbilityTest(rolls=3), effects=(Harm(Formula(1, 4)),))
SWEEP = Ability("Sweep", who=Who("several", count=3), test=AbilityTest(), effects=(Harm(Formula(1, 4)),))


@pytest.fixture
def firefight(new):  # noqa: F811
    """Wren is acting, and rolls her own dice."""
    return new(
        "exigency",
        "own-dice on",
        "weapon Pipe damage=2d6",
        'add Wren party=yes gear="Autocarbine,Frag grenade"',
        "add Thug gear=Pipe hp=90",
        "add Goon hp=90",
        "start dice=9,5,1",
    )


@pytest.fixture
def melee(new):  # noqa: F811
    def armed(play):
        arm(play, "Aoi", FLURRY, SWEEP)
        arm(play, "Oni", PARRY)

    foes = (f'add {name} zone="Ally Front" wounds=30 defense=11' for name in ("Oni", "Gaki", "Tengu"))
    return new("konsei", "add Aoi party=yes initiative=9 fate=1", *foes, armed, "start", "act Aoi")


def shot(number, what):
    return f"Attack {number} of 3 on Thug: {what}"


def texts(rolls, *words):
    return {label: roll.text for label, roll in rolls.items() if label.endswith(words)}


@pytest.mark.parametrize("hits", list(product((False, True), repeat=3)))
@pytest.mark.parametrize("changed", [1, 2, 3])
def test_a_shot_that_becomes_a_hit_or_a_miss_leaves_the_others_their_damage_and_saves(firefight, hits, changed):
    dice = ",".join("90,10" if hit else "10,90" for hit in hits)
    firefight(f"use Burst on=Thug dice={dice}")
    before = texts(turn(firefight, confirm=False), "damage", "save")
    ours, theirs = ("10", "90") if hits[changed - 1] else ("90", "10")
    rolls = turn(firefight, **{shot(changed, "Wren's attack"): ours, shot(changed, "Thug's defence"): theirs})
    after = texts(rolls, "damage", "save")
    differing = {label for label, _ in before.items() ^ after.items()}
    assert differing == {shot(changed, "Wren's damage"), shot(changed, "Thug's save")}
    assert {label for label, roll in rolls.items() if roll.is_fresh} == differing - before.keys()


def test_a_shot_that_is_corrected_while_others_wait_leaves_them_their_damage(firefight):
    firefight("use Burst on=Thug mod=60 hold=yes", "dice 80", "dice 80", "dice 80")
    awaited = firefight.campaign.scene.encounter.awaited
    assert [(call.what, call.shot.in_words) for call in awaited.calls] == [("Burst damage", "attack 1 of 3")]
    firefight("dice 1", "dice 6")
    assert asked(firefight.campaign.run(GiveDice(dice=(1,), again=True)).reply) == [("Wren", "Burst damage", "d6")]
    firefight("dice 3")
    entries = [each.entry for each in firefight.campaign.file.log() if each.entry.event == "damage"]
    assert [entry.throws[0].faces for entry in entries] == [(6,), (3,)]


def test_a_blow_that_becomes_a_miss_leaves_the_later_ones_their_wounds(melee):
    melee("attack Gaki with=Flurry dice=9,8,9,8,9,8,1,2,3")
    rolls = turn(melee, **{"Attack 1 of 3 on Gaki: Aoi's attack": "1 2"})
    assert list(texts(rolls, "amount").values()) == ["2", "3"]
    assert melee.unit("Gaki")["wounds"] == 25


def test_each_target_keeps_its_dice_when_another_is_dropped_or_replaced(melee):
    melee("attack Oni,Gaki with=Sweep dice=9,8,9,7,1,2")
    rolls = turn(melee, confirm=False, Target="Tengu")
    assert list(texts(rolls, "attack", "amount").items()) == [
        ("On Tengu: Aoi's attack", "9 8"),
        ("On Tengu: Aoi's amount", "1"),
        ("On Gaki: Aoi's attack", "9 7"),
        ("On Gaki: Aoi's amount", "2"),
    ]
    rolls = turn(melee, Target="Gaki", **{"Target 2": "None"})
    assert [roll.text for roll in rolls.values()] == ["9 7", "2"]


def test_a_target_that_was_forgotten_can_be_added(melee):
    melee("attack Oni with=Sweep dice=1,2")
    turn(melee, **{"Target 2": "Gaki", "On Gaki: Aoi's attack": "9 8", "On Gaki: Aoi's amount": "4"})
    assert [melee.unit(name)["wounds"] for name in ("Oni", "Gaki")] == [30, 26]


def offered(play, **settings):
    history = History(play.campaign)
    dials = turned(history.commands_of(max(history.steps)), settings).dials
    return {dial.label: [name for name, _ in dial.options] for dial in dials}


def test_the_weapons_on_offer_are_those_of_the_unit_that_is_picked(firefight):
    firefight("attack Goon dice=50,50")
    assert offered(firefight)["With"] == ["Autocarbine", "Unarmed", "Burst", "Reload", "Frag grenade"]
    thug = next(
        id for id, unit in firefight.campaign.scene.units.items() if firefight.campaign.scene.name(unit) == "Thug"
    )
    assert offered(firefight, Unit=thug)["With"] == ["Pipe", "Unarmed"]
    turn(firefight, Unit="Thug", Target="Wren")
    assert "Thug attacks Wren with Pipe" in "\n".join(firefight.log())


def test_a_weapon_can_be_swapped_for_an_ability_and_back_with_its_first_dice(firefight):
    firefight("attack Thug dice=11,88")
    before = firefight.log(), firefight.records()
    rolls = turn(firefight, With="Burst")
    assert [rolls[shot(1, each)].text for each in ("Wren's attack", "Thug's defence")] == ["11", "88"]
    turn(firefight, With="Autocarbine")
    assert (firefight.log(), firefight.records()) == before


def test_in_the_last_step_a_roll_that_fate_could_now_turn_waits(melee):
    attack = replace(melee.console.parse("attack Oni dice=9,4"), how=Throwing(hold="choice"))
    reply = melee.campaign.run(attack).reply
    assert reply["waiting_for"] == "defence"
    melee("accept")
    one_short = 10 - (reply["total"] - 13)
    turn(melee, **{"Aoi's attack": f"4 {one_short - 4}"})
    assert melee.campaign.scene.encounter.held[0].stage == "fate"


@pytest.mark.parametrize(("unit", "target"), [("Thug", "Wren"), ("Goon", "Wren"), ("Thug", "Goon")])
def test_between_two_units_the_dice_go_by_role(firefight, unit, target):
    firefight("attack Thug dice=11,88 force=yes")
    assert [roll.text for roll in turn(firefight, Unit=unit, Target=target).values()] == ["11", "88"]


@pytest.mark.parametrize(("wrong", "right"), [("Aoi", "Oni"), ("Oni", "Aoi")])
def test_a_rolled_heal_keeps_its_dice_between_its_user_and_another(melee, wrong, right):
    arm(melee, "Aoi", Ability("Mend", who=Who(side="any"), effects=(Heal(Formula(1, 100)),)), name="Charm")
    melee(f"use Mend on={wrong}")
    before = [roll.text for roll in turn(melee, confirm=False).values()]
    assert [roll.text for roll in turn(melee, Target=right).values()] == before != []


def test_an_injury_can_be_moved_to_another_attribute(firefight):
    firefight("set Goon hp=5 str=3 agi=3", "hit Goon damage=6 critical-failure=yes", "apply STR")
    turn(firefight, Injury="AGI")
    assert "AGI" in firefight.log()[-1]


def test_the_differences_name_counters_and_what_a_dropped_step_lacks(firefight):
    firefight("equip Wren Flamer")
    number = firefight.campaign.file.step
    firefight("attack Thug with=Flamer dice=11,88")
    reply = firefight(f"strike {firefight.campaign.file.step}")
    assert any("Wren “" in each and "2 → 3" in each for each in reply["differences"])
    firefight("undo")
    with pytest.raises(Refusal, match="Wren would not have Flamer"):
        firefight(f"strike {number}")


def test_each_answer_to_a_flurry_names_its_attack(melee):
    attack = replace(melee.console.parse("attack Oni with=Flurry dice=9,7,1,3,9,7"), how=Throwing(hold="choice"))
    melee.campaign.run(attack)
    while melee("show")["held"]:
        melee("accept")
    assert [label for label in offered(melee) if "answer" in label] == [
        "Oni's answer, attack 1",
        "Oni's answer, attack 3",
    ]
