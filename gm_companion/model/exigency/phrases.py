"""How Exigency's events are told."""

from msgspec.structs import replace

from gm_companion.model.log import PHRASES as SHARED
from gm_companion.model.log import Phrase, Tone, told_to_all


def _told(text: str, of_enemy: str, tone: Tone = "plain", *, effect: bool = False) -> Phrase:
    """In full of the players' own side, and with no number or speciality of the other."""
    return Phrase(text, text, tone, of_enemy, staged=False, effect=effect)


PHRASES = SHARED | {
    "reactions": Phrase("Reactions", tone="quiet", minor=True),
    "turn": Phrase("{actor}'s turn", tone="quiet"),
    "check": _told("{actor} tries {what}", "{actor} makes a check"),
    "bare-check": told_to_all("A check", staged=False),
    "oppose": Phrase("{actor} tries {what} against {target}", "{actor} contends with {target}", staged=False),
    "oppose-number": _told("{actor} tries {what} against an opponent", "{actor} contends with an opponent"),
    "attack": _told("{actor} attacks {target} with {what}", "{actor} attacks {target}"),
    "damage": replace(told_to_all("Damage to {actor}", staged=False), minor=True),
    "save": replace(told_to_all("{actor} rolls {what}", staged=False), minor=True),
    "save-fails": told_to_all("{actor} critically fails {what}", "bad", staged=False),
    "harm": _told("{actor} loses {amount} {what}", "{actor} loses {what}", "bad", effect=True),
    "heal": _told("{actor} regains {amount} {what}", "{actor} recovers", "good", effect=True),
    "injury-due": Phrase("{actor} must lose {amount} attribute point{s} to injury", tone="omen"),
    "injury": _told("{actor} is injured, and loses a point of {what}", "{actor} is injured", "bad", effect=True),
    "out": told_to_all("{actor} is out of the fight", "bad", staged=False, effect=True),
    "back": told_to_all("{actor} is back in the fight", "good", staged=False, effect=True),
}
