"""Exigency's typed lines as templates, and the words that fill them, for tests that play at random."""

from gm_companion.model.exigency.rules import HOUSE_RULES
from tests.model.machine import SHARED, WORDS

VOCABULARY = WORDS | {
    "zone": ['"Near side"', '"Middle ground"', '"Far side"', "Gantry"],
    "key": [
        *(f"{key}={{n}}" for key in ("vit", "wil", "hp", "armour", "melee", "reactions", "piloting", "initiative")),
        *("vit=0 str=0 agi=0", "foc=0 wil=0", "injured-int=9", "injured-int=0", "hp-left=-9", "mp-left=0"),
        *("hp=auto", "initiative=auto", "base-evasion={n}", "area={zone}", "gear=none", "critical-range=99"),
    ],
    "zone_key": ["hazards=Cover,Dark", "links=none", "side=enemy"],
    "rule": [f"{rule.id}={value}" for rule in HOUSE_RULES for value in (rule.least, rule.most)],
    "creature": ["Saved", "Vent"],
    "gear": ["Hammer", "Mind", "Zapper", "Flamer", "Trauma", "Counterpuncher", "Deflector", "Old"],
    "ability": ["Medkit", "Frag", "Redline", "Hold", "Wave", "Surface"],
    "condition": [*WORDS["condition"], "Out", "Stunned", "Rattled", '"Cracked armour"'],
    "choice": ["VIT", "STR", "AGI", "FOC", "WIL", "INT"],
    "what": ["str", "melee", "sense", "resolve", "piloting"],
    "d": ["1", "3", "50", "96", "0"],
    "roll": ["{force} {secret}", "dice={d},{d} force=yes"],
    "yes": ["yes", "no"],
}
LINES = [
    *(line.replace("-zone", "-area").replace("scent=", "description=") for line in SHARED),
    *["attack {unit} double={yes} {roll}", "hit {unit} damage={n}{n} mind={yes}", "apply {choice}"] * 3,
    "attack {unit} by={unit} critical-failure={yes} {roll}",
    "hit {unit} damage={n}d6 pierce={n} effect=Stunned critical-failure={yes}",
    "check {unit} {what} vs={n} flat={yes} {roll}",
    "check {unit} medic and=tech vs=average {roll}",
    "check vs=50 mod={n}",
    "oppose {unit} {what} {unit} {what} flat={yes} {roll}",
    "oppose {unit} {what} against={n} {roll}",
    "odds {unit} {what} vs={n}",
    "odds {unit} {what} {unit} {what}",
    "heal {unit} {n} mind={yes} {force}",
    "heal {unit} {n} attribute={choice}",
    *["use {ability} by=Aoi on={unit} {force} {secret}"] * 2,
    "use {ability} by=Aoi area={zone} {force}",
    "options {unit} on={unit}",
    "move {zone}",
    "out {unit}",
    "out {unit} off",
    "speciality Piloting {choice}",
    "speciality Piloting off {force}",
    "weapon Zapper damage={n}d4 speciality=Piloting effect=Rattled",
]
SETUP = (
    "speciality Piloting AGI",
    "add Aoi party=yes str=5 melee=3 gear=Hammer,Medkit,Frag,Redline,Hold,Wave,Surface",
    "add Kenji party=yes vit=1 str=0 agi=1 wil=5 gear=Mind",
    "add Oni gear=Shock",
    "add Tengu hidden=yes gear=Coil",
    "add Gaki vit=0 str=0 agi=1",
    "add Yari side=ally",
    "start",
)
