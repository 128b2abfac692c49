"""Units that an ability brings into a fight."""

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities.records import Summon
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.names import read_name, spelt_as
from gm_companion.model.records import PARTY, Character, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _creature(scene: Scene, effect: Summon) -> Character:
    character = scene.game.character_type()
    if effect.entry:
        entries = templates_by_name(scene, "character")
        found = spelt_as(effect.entry, entries)
        if not found:
            raise Refusal(f"The library has no creature called {effect.entry}.")
        character = scene.get(Template, entries[found[0]]).character or character
    return replace(character, name=read_name(effect.name or effect.entry))


def _add(scene: Scene, effect: Summon, unit: Unit, copies: int, summoner: Unit | None = None) -> None:
    if scene.encounter.id == PARTY:
        raise Refusal("No encounter is open for it to arrive in.")
    title = scene.step.title
    before = set(scene.units)
    Recruiter(scene).add_copies(_creature(scene, effect), unit, effect.values, copies)
    for arrival in [each for id, each in scene.units.items() if id not in before]:
        scene.game.mechanics.welcome(scene, arrival, summoner)
        scene.say("arrive", arrival)
    scene.step.set_title(title)


def obstacle(scene: Scene, effect: Summon, copies: int = 1) -> str:
    """Why they could not arrive. It is tried on a copy, so that half a summons is never left behind."""
    if scene.headcount + copies > limits.UNITS:
        return f"An encounter holds at most {limits.UNITS:,} units."
    try:
        _add(scene.copy(), effect, scene.game.unit_type(), 1)
    except Refusal as refusal:
        return str(refusal)
    return ""


def summon(scene: Scene, effect: Summon, unit: Unit, copies: int, summoner: Unit | None) -> None:
    """`unit` has the side, the zone and the hiding that each of them starts with."""
    if why := obstacle(scene, effect, copies):
        scene.say("summons-fails", what=effect.name or effect.entry, detail=why)
    elif copies > 0:
        _add(scene, effect, replace(unit, summoned=True), copies, summoner)
