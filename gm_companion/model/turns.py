"""The bookkeeping of turns and rounds that every game shares."""

from collections.abc import Container

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import introduce
from gm_companion.model.secrecy.sight import following


def need_fight(scene: Scene) -> None:
    if scene.encounter.phase == "setup":
        raise Refusal("The fight has not started.")


def need_no_waiting_roll(scene: Scene) -> None:
    if scene.game.waiting(scene):
        raise Refusal("A roll is waiting. Settle it first: accept it, or cancel it.")


def begin_turn(scene: Scene, unit: Unit, lasting: Container[str] = (), **fields: object) -> None:
    """Ends the conditions that last until this unit's turn, except those named in `lasting`.

    `fields` are set on the encounter, for whatever the game itself notes about a turn.
    """
    scene.put(replace(scene.encounter, phase="count", active=unit.id, **following(scene, unit), **fields))
    conditions.expire(scene, lambda each: each.anchor == unit.id and each.ends == "breath" and each.name not in lasting)


def begin_round(scene: Scene) -> None:
    conditions.round_ends(scene)
    scene.edit(scene.encounter, round=scene.encounter.round + 1)
    scene.say("round", amount=scene.encounter.round)


def settle(scene: Scene) -> None:
    """Tidies up after a command that may have felled or removed someone."""
    if prompts := scene.encounter.prompts:
        kept = [prompt for prompt in prompts if prompt.unit in scene.units]
        kept = [prompt if prompt.target in scene.units else replace(prompt, target=0) for prompt in kept]
        scene.edit(scene.encounter, prompts=tuple(kept))
    scene.game.settle(scene)
    introduce(scene)
