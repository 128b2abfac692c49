"""Answering what the rules leave to the GM, as the side concerned would have it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gm_companion.model.abilities import offers, records
from gm_companion.model.abilities.mechanics import Choice
from gm_companion.model.abilities.records import Effect, Play
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.autoplay.aiming import NOTHING
from gm_companion.model.autoplay.appraisal import Appraiser
from gm_companion.model.commands.fight import take_prompt
from gm_companion.model.events import cues, happening

if TYPE_CHECKING:
    from gm_companion.model.autoplay.tactics import Tactics


def answer_next(tactics: "Tactics[Any, Any]", *, declining: bool) -> None:
    """The latest question, as in the window. When `declining`, nothing is taken that need not be."""
    scene = tactics.fight
    prompt = take_prompt(scene, -1)
    play = prompt.play
    if prompt.kind == cues.EVENT:
        happening.happen(scene, cues.need(scene, prompt.number))
    elif play is None:
        tactics.answer(prompt)
    elif declining or prompt.kind == "reminder":
        offers.answer(scene, prompt, None)
    elif prompt.kind == "offer":
        aim = _aim_of_offer(tactics, play)
        offers.answer(scene, prompt, None if aim is None else 0, aim or NO_AIM)
    elif choice := best_choice(tactics.appraiser, play, offers.choices(scene, prompt)):
        choice.take()


def _aim_of_offer(tactics: "Tactics[Any, Any]", play: Play) -> Aim | None:
    """None if it is not worth its price."""
    worth, aim = tactics.aimer.best_for_trigger(play)
    if worth <= NOTHING + tactics.price_of_trigger(play):
        return None
    tactics.acted.add(play.user)
    return aim


def best_choice(appraiser: Appraiser, play: Play, choices: Sequence[Choice]) -> Choice | None:
    """Among the ways in which the play's effects can go."""
    if len(choices) < 2:
        return next(iter(choices), None)
    if any(choice.attack for choice in choices):
        return max(choices, key=lambda choice: _of_attack(appraiser, choice))
    return max(choices, key=lambda choice: _worth(appraiser, play, choice))


def _of_attack(appraiser: Appraiser, choice: Choice) -> float:
    """For each point of its cost."""
    assert choice.attack
    return appraiser.of_play(choice.attack) / max(1, choice.cost)


def _worth(appraiser: Appraiser, play: Play, choice: Choice) -> float:
    scene = appraiser.scene
    if choice.zone:
        mover = scene.units[choice.mover]
        return appraiser.of_being_in(mover, choice.zone) * (1 if mover.side == play.side else -1)
    effect = next(filter(_leaves_a_pick, play.ability.effects), None)
    if effect is None or choice.unit not in scene.units:
        return 0
    return appraiser.of_effect(play, effect, scene.units[choice.unit])


def _leaves_a_pick(effect: Effect) -> bool:
    picks = effect.who is not None and effect.who.pick in ("one", "several", "second")
    return picks and not isinstance(effect, records.Remind)
