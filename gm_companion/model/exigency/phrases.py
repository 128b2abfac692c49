"""How Exigency's events are told."""

from gm_companion.model.log import PHRASES as SHARED
from gm_companion.model.log import Phrase, Tone, told_to_all, told_to_gm


def _told(text: str, of_enemy: str, tone: Tone = "plain", *, effect: bool = False) -> Phrase:
    """The players read `text` when the actor is on their side, and otherwise `of_enemy`, which gives nothing away."""
    return told_to_all(text, tone, of_enemy=of_enemy, staged=False, effect=effect)


def _attack(text: str) -> Phrase:
    return told_to_all(
        text,
        of_enemy="{actor} attacks {target}",
        on_hidden="{actor} attacks with {what}",
        by_hidden="{target} defends against an attack",
        staged=False,
    )


PHRASES = SHARED | {
    "reactions": Phrase(gm="Reactions", tone="quiet", minor=True),
    "turn": told_to_gm("{actor}'s turn"),
    "check": _told("{actor} tries {what}", "{actor} makes a check"),
    "bare-check": told_to_all("A check", staged=False),
    "oppose": Phrase(
        gm="{actor} tries {what} against {target}",
        players="{actor} contends with {target}",
        on_hidden="{actor} tries {what}",
        by_hidden="{target} rolls",
        staged=False,
    ),
    "oppose-number": _told("{actor} tries {what} against an opponent", "{actor} contends with an opponent"),
    "attack": _attack("{actor} attacks {target} with {what}"),
    "double-attack": _attack("{actor} attacks {target} with {what}, double action"),
    "use": _told("{actor} uses {what}", "{actor} does something"),
    "use-on": _told("{actor} uses {what} on {target}", "{actor} does something to {target}"),
    "leave-stance": told_to_gm("{actor} leaves {what}"),
    "resist": told_to_all("{actor} rolls {what}", staged=False),
    "initiative": told_to_gm("{actor}'s Reactions roll stands at {amount}"),
    "goes-before": told_to_gm("{actor} now goes before {target}"),
    "goes-after": told_to_gm("{actor} now goes after {target}"),
    "flees": told_to_all("{actor} flees the fight", staged=False, effect=True),
    "hit": told_to_all("{actor} takes a hit", staged=False),
    "damage": told_to_all("Damage to {actor}", staged=False, minor=True),
    "save": told_to_all("{actor} rolls {what}", staged=False, minor=True),
    "save-fails": told_to_all("{actor} critically fails {what}", "bad", staged=False),
    "harm": _told("{actor} loses {amount} {what}", "{actor} loses {what}", "bad", effect=True),
    "heal": _told("{actor} regains {amount} {what}", "{actor} recovers", "good", effect=True),
    "injury-due": told_to_gm("{actor} must lose {amount} attribute point{s} to injury", "omen"),
    "injury": _told("{actor} is injured, and loses a point of {what}", "{actor} is injured", "bad", effect=True),
    "out": told_to_all("{actor} is out of the fight", "bad", staged=False, effect=True),
    "declare": told_to_gm("{what} is a speciality of {detail}"),
    "undeclare": told_to_gm("{what} is no longer a speciality"),
    "back": told_to_all("{actor} is back in the fight", "good", staged=False, effect=True),
}
