"""A condition or a hazard in words: its name, what it changes and how long it lasts."""

from gm_companion.model.abilities.records import Condition
from gm_companion.model.abilities.words import modifiers
from gm_companion.model.abilities.words.grammar import aside, counted, listed, possessive, spaced
from gm_companion.model.abilities.words.lexicon import Lexicon
from gm_companion.model.abilities.words.scopes import UNNAMED
from gm_companion.model.names import fold


def duration(lexicon: Lexicon, condition: Condition, anchor: str = "it") -> str:
    """`anchor` is what the unit whose turn ends it is called here."""
    whose, turn = possessive(anchor), lexicon.turn
    rounds = max(1, condition.rounds)
    if condition.ends == "rounds" and rounds == 1:
        return "for the next round" if condition.waits else "for this round"
    lasts = {
        "fight": "for the fight",
        "rounds": f"for {counted(rounds, 'round')}",
        "breath": f"until {whose} next {turn} begins",
        "turn-end": f"until {whose} {turn} ends",
        "next-turn-end": f"until {whose} next {turn} ends",
        "lifted": "until lifted",
    }[condition.ends]
    return f"{lasts}, starting next round" if condition.waits else lasts


def name_of(condition: Condition) -> str:
    return condition.name or UNNAMED


def described(lexicon: Lexicon, condition: Condition) -> str:
    """Such as `Bound (cannot move)`. One with no data of its own is told by its text. Its triggers are left out."""
    changes = modifiers.phrases(lexicon, condition.modifiers)
    if not (changes or condition.abilities):
        changes = [" ".join(condition.law.split()).removesuffix(".")]
    tags = (tag for tag in condition.tags if fold(tag) != fold(condition.name))  # it answers to its name anyway
    marks = listed(("secret" if condition.secret else "", *tags))
    return spaced(name_of(condition), aside(marks, *changes, by="; "))
