"""A unit in words, for its tooltip in a list or on the map."""

from gm_companion.model import conditions
from gm_companion.model.abilities.words import Words
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.views import Card
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.text import tip


def waiting_in_words(scene: Scene, unit: Unit) -> str:
    """Empty for one that takes part."""
    if not unit.waits:
        return ""
    from gm_companion.model.events import words  # which launch has no need of

    if boss := scene.anyone(unit.form_of):
        return f"Form of {scene.name(boss)}"
    return f"Arrives {words.arrival(scene, unit)}"


def card_tip(session: Session, card: Card) -> str:
    scene = session.scene_of([card.id])
    unit = scene.units[card.id]
    character = scene.characters[unit.character]
    numbers = zip(session.game.columns, card.meters, strict=True)
    hidden = " (hidden from the players)" if card.hidden else ""
    known_as = session.known_as().get(card.id, character.alias)
    words = Words(scene.game)
    return tip(
        f"{card.name}, {card.caption}{hidden}",
        waiting_in_words(scene, unit),
        f"The players know it as {known_as}" if known_as else "",
        " · ".join(f"{column.label} {paint.in_figures(shown)}" for column, shown in numbers if shown.value is not None),
        ", ".join(card.conditions),
        *(
            f"{each.name}, {conditions.duration(scene, each)}. {words.condition_in_full(each)}"
            for each in conditions.borne(scene, unit)
        ),
        f"{unit.stance.name}. {words.condition_in_full(unit.stance)}" if unit.stance else "",
        character.law,
    )
