"""Every kind of Konsei line, with the words to fill it in and a fight to type it in, for tests that play at random."""

from gm_companion.model.abilities.records import Ability, Condition, Cost, Give, Heal, Who
from gm_companion.model.konsei.rules import HOUSE_RULES
from tests.model.konsei.gear import CUT, PARRY, arm, attack, stance
from tests.model.machine import SHARED, WORDS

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
    attack("Hook", cost=1, reach="far", gives=(Condition("Hooked", ends="breath"),)),
    Ability("Bind", kind="upkeep", cost=Cost(2), who=Who(side="allies"), effects=(Heal(1),)),
    Ability("Roar", kind="kata", cost=Cost(2), effects=(Give(Condition("Roused", ends="rounds", rounds=1)),)),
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
