"""The bookkeeping of turns and rounds that every game shares."""

from collections.abc import Container

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import counters, triggers
from gm_companion.model.abilities.records import Trigger
from gm_companion.model.aftermath import deeds
from gm_companion.model.dice.throwing import roller_name, roller_of
from gm_companion.model.events import cues, references
from gm_companion.model.records import Encounter, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import introduce
from gm_companion.model.secrecy.sight import following


def need_fight(scene: Scene) -> None:
    if scene.encounter.phase == "setup":
        raise Refusal("The fight has not started.")


def need_no_awaited_dice(scene: Scene) -> None:
    if awaited := scene.encounter.awaited:
        call = awaited.calls[0]
        name = roller_name(scene, call)
        raise Refusal(f"{name} has yet to roll for {call.what}. Give those dice first, or withdraw the roll.")


def need_no_waiting_roll(scene: Scene) -> None:
    need_no_awaited_dice(scene)
    if scene.game.waiting(scene):
        raise Refusal("A roll is waiting. Settle it first: accept it, or cancel it.")


def begin_turn(scene: Scene, unit: Unit, lasting: Container[str] = (), **fields: object) -> None:
    """Ends the conditions that last until this unit's turn, except those named in `lasting`.

    `fields` are set on the encounter, for whatever the game itself notes about a turn.
    """
    scene.put(replace(scene.encounter, phase="count", active=unit.id, **following(scene, unit), **fields))
    conditions.turn_begins(scene, unit, lasting)
    counters.refill(scene, unit, "turn")
    counters.refill_party(scene, "turn")
    scene.notice("turn-start", unit)


def end_turn(scene: Scene) -> None:
    """Of whoever is acting, if anyone is. The game then finds who is next."""
    active = scene.encounter.active
    if unit := scene.units.get(active):
        scene.notice("turn-end", unit)
        triggers.run_pending(scene)
    if active:
        conditions.turn_ends(scene, active)
        triggers.run_pending(scene)
    if scene.between_turns:
        scene.between_turns()


def tell_everyone(scene: Scene, trigger: Trigger) -> None:
    """Sets off the triggers of a moment that is the same for all, such as the start of a round."""
    if trigger in scene.watchers.triggers:
        for unit in scene.units.values():
            scene.notice(trigger, unit)
    triggers.run_pending(scene)


def begin_round(scene: Scene) -> None:
    conditions.round_ends(scene)
    cues.round_ends(scene)
    if scene.between_turns:
        scene.between_turns()
    scene.edit(scene.encounter, round=scene.encounter.round + 1)
    scene.say("round", amount=scene.encounter.round)
    counters.refill_all(scene, "round")
    cues.round_begins(scene)


def settle(scene: Scene) -> None:
    """Tidies up after a command that may have felled or removed someone, and plays the triggers that it set off."""
    with scene.seating(backstage=False):
        references.tidy(scene)
        settle_rules(scene)
        _drop_outdated_calls(scene)
        deeds.note_returns(scene)
    introduce(scene)


def settle_rules(scene: Scene) -> None:
    """All of `settle` that can change a fight in which nothing is edited by hand."""
    _settle_once(scene)
    while scene.chain.pending:  # a fall begins the next turn, whose own triggers may bring another
        _settle_once(scene)
    cues.check(scene)


def _drop_outdated_calls(scene: Scene) -> None:
    """A command that waits for dice lapses when a roller has gone, or the turn has, since it may be the actor's."""
    encounter = scene.encounter
    if encounter.awaited is None:
        return
    has_passed = encounter.active != scene.state.of(Encounter)[encounter.id].active
    if has_passed or any(roller_of(scene, call) is None for call in encounter.awaited.calls):
        scene.edit(encounter, awaited=None)
        if not any(entry.event == "cancel" for entry in scene.log.entries):  # as for the attack that it answered
            scene.say("cancel")


def _settle_once(scene: Scene) -> None:
    triggers.run_pending(scene)
    if prompts := scene.encounter.prompts:
        kept = [prompt for prompt in prompts if not prompt.unit or prompt.unit in scene.units]
        kept = [prompt if prompt.target in scene.units else replace(prompt, target=0) for prompt in kept]
        scene.edit(scene.encounter, prompts=tuple(kept))
        if any(prompt.play for prompt in kept):
            from gm_companion.model.abilities import offers  # which imports this module

            offers.drop_closed(scene)
    scene.game.settle(scene)
