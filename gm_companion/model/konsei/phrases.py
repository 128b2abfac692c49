"""How Konsei's events are told."""

from gm_companion.model.log import PHRASES as SHARED
from gm_companion.model.log import Phrase, told_to_all, told_to_gm


def _omen(text: str) -> Phrase:
    return told_to_all(text, "omen", on_hidden=text, staged=False, minor=True)


PHRASES = SHARED | {
    "breath": told_to_gm("{actor}'s breath, at {amount}"),
    "wait": told_to_gm("{actor} waits, for 1 Energy"),
    "pass": told_to_all("{actor} passes", "quiet"),
    "pass-all": told_to_all("Everyone passes", "quiet"),
    "pass-scraps": told_to_gm("{amount} unit{s} with scraps of Energy pass"),
    "lull": told_to_all("The Lull", "heading", effect=True),
    "spend": told_to_all("{actor} spends {amount} Energy", "quiet"),
    "energy": told_to_gm("{actor} now has {amount} Energy"),
    "overload": told_to_gm("{actor} is in Overload, {amount} past the breath limit", "bad"),
    "order": told_to_all("{actor} orders {target}, for {amount} Energy", "quiet", effect=True),
    "check": told_to_all("{actor} tries {what}", of_enemy="{actor} rolls", staged=False),
    "left-standing": Phrase(gm="The waiting roll for {what} stands as it lay.", aloud=True),
    "left-withdrawn": Phrase(gm="{actor}'s waiting {what} is withdrawn, and nothing is spent.", aloud=True),
    "left-unfinished": Phrase(gm="The rest of {actor}'s {what} is dropped. Its earlier rolls stand.", aloud=True),
    "bare-check": told_to_all("A check", staged=False),
    "oppose": Phrase(
        gm="{actor} tries {what} against {target}",
        players="{actor} contends with {target}",
        on_hidden="{actor} tries {what}",
        by_hidden="{target} rolls",
        staged=False,
    ),
    "oppose-number": Phrase(
        gm="{actor} tries {what} against an opponent", players="{actor} contends with an opponent", staged=False
    ),
    "clash": told_to_all("Two doubles clash: the GM narrates", "omen", staged=False),
    "attack": told_to_all(
        "{actor} attacks {target} with {what}",
        of_enemy="{actor} attacks {target}",
        on_hidden="{actor} attacks with {what}",
    ),
    "defend": told_to_all(
        "{actor} answers {target}'s attack with {what}",
        of_enemy="{actor} answers {target}'s attack",
        on_hidden="{actor} answers an attack with {what}",
    ),
    "breakthrough": told_to_all("{actor} attempts a Breakthrough into {what}"),
    "enter-core": told_to_all("{actor} forces a way into {what}"),
    "reserve": Phrase(
        gm="{actor} reserves {what}, for {amount} Energy",
        players="{actor} reserves {what}",
        tone="quiet",
        of_enemy="{actor} stands ready",
    ),
    "begin": told_to_all("{actor} begins {what}", of_enemy="{actor} makes a maneuver"),
    "save": Phrase(
        gm="{actor} rolls a save against {what}", players="{actor} makes a save", on_hidden="{actor} makes a save"
    ),
    "energy-next": told_to_gm("{actor} will have {amount} Energy next round"),
    "fate-left": told_to_gm("{actor} now has {amount} Fate"),
    "clear": told_to_gm("{actor} is rid of {what}, for {amount} Energy", "plain"),
    "wound": told_to_all(
        "{actor} takes {amount} Wound{s}", "bad", of_enemy="{actor} is wounded", staged=False, effect=True
    ),
    "heal": told_to_all(
        "{actor} regains {amount} Wound{s}", "good", of_enemy="{actor} recovers", staged=False, effect=True
    ),
    "lose": told_to_all("{actor} loses {amount} member{s}", "bad", effect=True),
    "rally": told_to_all("{actor} regains {amount} member{s}", "good", effect=True),
    "fall": Phrase(gm="{actor} falls: {what}", players="{actor} falls", tone="bad", staged=False, effect=True),
    "flee": told_to_all("{actor} flees", "bad", effect=True),
    "cohesion": told_to_gm("{actor}'s Cohesion is {amount}"),
    "mandate": _omen("Heavenly Mandate: {what}"),
    "karma": _omen("Karmic Retribution: {what}"),
    "omen": told_to_all("{what}", "omen", staged=False, minor=True),  # either of them, as format 1 logged it
    "nobody": told_to_gm("There are no {what} for it to befall"),  # as format 1 logged it
    "survival": told_to_all("{actor} lies between life and death"),
    "die": told_to_all("{actor} dies", "bad"),
    "live": told_to_all("{actor} lives", "good"),
    "dan": told_to_all("{actor} rises to Dan {amount}", "good", staged=False),
    "prepare": told_to_gm("{actor} has prepared anew"),
}
