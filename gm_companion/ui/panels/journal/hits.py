"""What a search over the campaign found, as rows of a list."""

from itertools import chain

from gm_companion.model.note_titles import opening
from gm_companion.model.records import Encounter, Night, Unit
from gm_companion.search import Hit, excerpt
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed

NO_NIGHT = "Before any night"


def night_of(session: Session, id: int) -> Night:
    """An id of 0 gives a stand-in for the time before the first night."""
    return session.campaign.state.of(Night).get(id, Night(name=NO_NIGHT))


def unit_of(session: Session, hit: Hit) -> Unit:
    """A party member has several units, of which this is the one in the open encounter, if it is there."""
    state = session.campaign.state
    units = chain(state.of(Unit, state.campaign.open).values(), state.of(Unit, hit.home).values())
    return next(unit for unit in units if unit.character == hit.id)


def _where(session: Session, hit: Hit) -> str:
    encounters = session.campaign.state.of(Encounter)
    if hit.kind == "note":
        return f"Note · {night_of(session, hit.home).name}"
    if hit.kind == "unit" and hit.home in encounters:
        unit = unit_of(session, hit)
        if unit.waits:
            return f"In the wings · {encounters[hit.home].name}"
        kind = "Hidden unit" if unit.hidden else "Unit"
        return f"{kind} · {encounters[hit.home].name}"
    return hit.kind.title()


def listed_hit(session: Session, hit: Hit, words: list[str]) -> Listed:
    """Its title, the line that holds the words, and where it is kept."""
    first_line, second_line = opening(hit.text)
    title = hit.title or first_line
    detail = excerpt(hit.text, words).replace("**", "")
    if not hit.text.strip():
        detail = ""
    elif not detail or opening(detail)[0] == title:
        detail = second_line if hit.kind == "note" else first_line  # a note's first line is its title
    return Listed(title, detail, tag=_where(session, hit))
