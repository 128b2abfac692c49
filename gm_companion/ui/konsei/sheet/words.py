"""What the sheet and the making of a character say of a class, a background or a trait."""

from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Kit
from gm_companion.model.names import brief
from gm_companion.ui.konsei.gear.words import skills_of

_LONGEST = 400  # characters of the GM's own text
_MOST_MANEUVERS = 8


def about(words: Words, kit: Kit) -> list[str]:
    """Its paragraphs of rules."""
    maneuvers = [f"{each.name or kit.name}: {words.law(each)}" for each in kit.abilities[:_MOST_MANEUVERS]]
    return [brief(text, _LONGEST) for text in (skills_of(kit), *maneuvers) if text]


def about_spells(words: Words, kit: Kit, profile: Profile) -> list[str]:
    """A line for each that can be cast now, since a whole list in full would fill the page."""
    known = [each for each in kit.abilities if profile.qualifies(each)]
    gists = [f"{brief(each.name or kit.name)}: {words.brief(each)}".removesuffix(": ") for each in known]
    return gists[:_MOST_MANEUVERS]


def note_on(kit: Kit) -> str:
    return brief(" ".join(kit.law.split()), _LONGEST)
