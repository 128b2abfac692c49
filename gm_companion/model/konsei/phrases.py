"""How Konsei's events are told."""

from msgspec.structs import replace

from gm_companion.model.log import PHRASES as SHARED
from gm_companion.model.log import Phrase, told_to_all

PHRASES = SHARED | {
    "breath": Phrase("{actor}'s breath, at {amount}", tone="quiet"),
    "wait": Phrase("{actor} waits, for 1 Energy", tone="quiet"),
    "pass": told_to_all("{actor} passes", "quiet"),
    "pass-all": told_to_all("Everyone passes", "quiet"),
    "pass-scraps": Phrase("{amount} unit{s} with scraps of Energy pass", tone="quiet"),
    "lull": told_to_all("The Lull", "heading", effect=True),
    "spend": told_to_all("{actor} spends {amount} Energy", "quiet"),
    "energy": Phrase("{actor} now has {amount} Energy", tone="quiet"),
    "overload": Phrase("{actor} is in Overload, {amount} past the breath limit", tone="bad"),
    "order": told_to_all("{actor} orders {target}, for {amount} Energy", "quiet", effect=True),
    "check": Phrase("{actor} tries {what}", "{actor} tries {what}", of_enemy="{actor} rolls", staged=False),
    "left-standing": Phrase("The waiting roll for {what} stands as it lay.", aloud=True),
    "left-withdrawn": Phrase("{actor}'s waiting {what} is withdrawn, and nothing is spent.", aloud=True),
    "bare-check": told_to_all("A check", staged=False),
    "oppose": Phrase("{actor} tries {what} against {target}", "{actor} contends with {target}", staged=False),
    "oppose-number": Phrase(
        "{actor} tries {what} against an opponent", "{actor} contends with an opponent", staged=False
    ),
    "clash": told_to_all("Two doubles clash: the GM narrates", "omen", staged=False),
    "attack": Phrase(
        "{actor} attacks {target} with {what}",
        "{actor} attacks {target} with {what}",
        of_enemy="{actor} attacks {target}",
    ),
    "defend": Phrase(
        "{actor} answers {target}'s attack with {what}",
        "{actor} answers {target}'s attack with {what}",
        of_enemy="{actor} answers {target}'s attack",
    ),
    "breakthrough": told_to_all("{actor} attempts a Breakthrough into {what}"),
    "enter-core": told_to_all("{actor} forces a way into {what}"),
    "reserve": Phrase(
        "{actor} reserves {what}, for {amount} Energy",
        "{actor} reserves {what}",
        "quiet",
        of_enemy="{actor} stands ready",
    ),
    "use": Phrase("{actor} uses {what}", "{actor} uses {what}", of_enemy="{actor} makes a maneuver"),
    "use-on": Phrase(
        "{actor} uses {what} on {target}",
        "{actor} uses {what} on {target}",
        of_enemy="{actor} makes a maneuver",
    ),
    "clear": Phrase("{actor} is rid of {what}, for {amount} Energy"),
    "wound": Phrase(
        "{actor} takes {amount} Wound{s}",
        "{actor} takes {amount} Wound{s}",
        "bad",
        "{actor} is wounded",
        False,
        True,
    ),
    "heal": Phrase(
        "{actor} regains {amount} Wound{s}",
        "{actor} regains {amount} Wound{s}",
        "good",
        "{actor} recovers",
        False,
        True,
    ),
    "lose": told_to_all("{actor} loses {amount} member{s}", "bad", effect=True),
    "rally": told_to_all("{actor} regains {amount} member{s}", "good", effect=True),
    "fall": Phrase("{actor} falls: {what}", "{actor} falls", "bad", staged=False, effect=True),
    "flee": told_to_all("{actor} flees", "bad", effect=True),
    "cohesion": Phrase("{actor}'s Cohesion is {amount}", tone="quiet"),
    "omen": replace(told_to_all("{what}", "omen", staged=False), minor=True),
    "apply": Phrase("{what} takes effect", tone="quiet"),
    "survival": Phrase("{actor} lies between life and death", "{actor} lies between life and death"),
    "die": told_to_all("{actor} dies", "bad"),
    "live": told_to_all("{actor} lives", "good"),
    "prepare": Phrase("{actor} has prepared anew", tone="quiet"),
}
