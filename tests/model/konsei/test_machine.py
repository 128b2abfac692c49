from gm_companion.model.konsei import domination, resolution, wounds
from gm_companion.model.konsei.records import Maneuver
from gm_companion.model.konsei.rules import HOUSE_RULES
from gm_companion.model.records import Condition
from tests.model.konsei.arms import CUT, PARRY, arm, stance
from tests.model.machine import SHARED, WORDS, campaign_machine, lines, verbs_left_out

VOCABULARY = WORDS | {
    "zone": ['"Ally Rear"', '"Ally Front"', '"Enemy Front"', '"Enemy Rear"', "Core"],
    "key": [
        *(f"rank={rank}" for rank in ("mob", "minion", "veteran", "elite", "lord")),
        *(f"{key}={{n}}" for key in ("members", "wounds", "energy", "finesse", "initiative", "presence", "breath")),
        *(f"{key}-left={left}" for key in ("wounds", "energy", "fate", "members") for left in (0, 1)),
        *("energy=0", "energy=auto", "cohesion=0", "commander={unit}", "zone={zone}", "gear=none", "stance=none"),
        *("swordsmanship=saint", "class=ronin", "armour=o-yoroi", "physique=-5"),
    ],
    "zone_key": ["kind=core", "kind=flank", "narrow={n}", "hazards=Fire,Swamp", "links=none", "enemy-bonus=-7"],
    "rule": [f"{rule.id}={value}" for rule in HOUSE_RULES for value in (rule.least, rule.most)],
    "creature": ["Saved"],
    "gear": ["Katana"],
    "condition": [*WORDS["condition"], "Defenseless", "Fled", "Bound"],
    "what": ["courage", "finesse", "swordsmanship"],
    "d": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
    "faces": ["10,10,{d},{d}", "1,1,{d},{d}", "{d},{d},{d},{d}", "9,8,9,9", "9,10,1,1"],
    "nudge": ["1+", "1-", "2+", "2-"],
    "dice": ["", "dice={faces}", "dice={faces}", "dice={faces} fate={nudge}", "total=1{n}"],
    "roll": ["{dice} {force}", "{dice} force=yes", "{dice} hold=yes {force} {secret}"],
    "use": ["Checking", "Shield", "Guard", "Bind", "Roar"],
}
LINES = [
    *SHARED,
    *["attack {unit} {roll}", "attack {unit} with=Cut {roll}", "attack {unit} with=Hook {roll}"] * 3,
    *["accept", "apply"] * 3,
    "check {unit} {what} tn=11 {roll}",
    "check {unit} swordsmanship tn=15 careful=yes {roll}",
    "check tn=11 {roll}",
    "save {unit} physique tn=11 {roll}",
    "group {what} tn=11 hold=yes",
    "odds {unit} {what} tn=1{n}",
    "oppose {unit} {what} {unit} {what} {roll}",
    "oppose {unit} {what} against={n} {roll}",
    "move {zone} {roll}",
    "order {unit} attack {unit} {roll}",
    "order {unit} move {zone} {roll}",
    "order {unit} use {use} {force}",
    "use {use} {force}",
    "use {use} on={unit} {force}",
    "upkeep {unit} {use} on={unit} {force}",
    "clear {unit} {condition} {force}",
    "spend {n} {force}",
    "reserve Parry {force}",
    "pass",
    "pass all",
    "pass scraps",
    "fate {nudge} {force}",
    "fate {nudge} for={unit}",
    "defend Parry {dice} {force}",
    "cancel",
    "omen dice={d},{d}",
    "wound {unit} {n}",
    "heal {unit} {n}",
    "prepare {unit}",
]
MANEUVERS = (
    CUT,
    PARRY,
    stance("Guard", guard=2),
    Maneuver("Hook", cost=1, reach="far", conditions=(Condition("Hooked", ends="breath"),)),
    Maneuver("Bind", kind="upkeep", use="other", heals=1),
    Maneuver("Roar", kind="kata", use="other", conditions=(Condition("Roused", ends="rounds", rounds=1),)),
)
SETUP = (
    "add Aoi party=yes courage=2 finesse=1 fate=2 swordsmanship=trained",
    "add Kenji party=yes finesse=1",
    "add Oni rank=elite finesse=1",
    "add Tengu hidden=yes",
    "add Gaki rank=minion members=3",
    "add Yari rank=veteran members=2 side=ally",
    *(lambda play, name=name: arm(play, name, *MANEUVERS) for name in ("Aoi", "Kenji", "Oni", "Tengu", "Yari")),
    "start",
)


def invariants(fight):
    encounter = fight.encounter
    assert bool(encounter.active) == (encounter.phase == "count")
    assert (encounter.round == 0) == (encounter.phase == "setup")
    assert not encounter.active or fight.standing(fight.units[encounter.active])
    for unit in fight.units.values():
        profile, standing = fight.profile(unit), fight.standing(unit)
        assert standing <= fight.wounds(unit) <= profile.wounds * standing
        assert standing <= fight.members(unit) <= profile.size * standing
        assert fight.energy(unit) >= 0 and fight.fate(unit) >= 0
        assert fight.cohesion(unit) in (None, *range(6))
        assert bool(wounds.state_of(fight, unit)) != standing
        assert unit.commander in (0, *fight.units)
        assert not (unit.reserved and encounter.phase != "count")
    for id, held in domination.controls(fight).items():
        assert 0 <= min(held.allies, held.enemies) <= max(held.allies, held.enemies) <= (fight.zones[id].narrow or 999)
    for action in encounter.held:
        assert action.payer in (0, encounter.active)
        assert len(resolution.nudges(fight, action)) <= 4
        assert all(defence.cost >= 0 for defence in resolution.defences(fight, action))


TestAnyLinesLeaveAWholeCampaign = campaign_machine("konsei", lines(LINES, VOCABULARY), SETUP, invariants).TestCase


def test_the_machine_types_every_verb(play):
    assert not verbs_left_out(play, LINES)
