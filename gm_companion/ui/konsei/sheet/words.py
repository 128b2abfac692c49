"""What the sheet and the making of a character say of a class, a background or a trait."""

from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.records import Kit
from gm_companion.model.names import brief

_LONGEST = 400  # characters of the GM's own text
_MOST_MANEUVERS = 8


def skills_of(kit: Kit) -> str:
    """Those that a class or a background gives."""
    if kit.kind == "background":
        return f"A point in two of {', '.join(kit.skills)}." if kit.skills else "A point in any two skills."
    lists = (("Trained in", kit.trained), ("Novice in", kit.novice), ("May Master", kit.may_master))
    sentences = [f"{opening} {', '.join(skills)}." for opening, skills in lists if skills]
    if kit.free_entry:
        sentences.append("Enters the Core freely.")
    return " ".join(sentences)


def about(words: Words, kit: Kit) -> list[str]:
    """Its paragraphs of rules."""
    maneuvers = [f"{each.name or kit.name}: {words.law(each)}" for each in kit.abilities[:_MOST_MANEUVERS]]
    return [brief(text, _LONGEST) for text in (skills_of(kit), *maneuvers) if text]


def note_on(kit: Kit) -> str:
    return brief(" ".join(kit.law.split()), _LONGEST)
