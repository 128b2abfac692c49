"""What an ability puts to the GM: a trigger on offer, a choice that an effect leaves, a row to apply, or a reminder.

Each is a `Prompt` with a `play`, so it waits without holding up the fight. A `pick` asks whom an effect befalls, and a
`choice` where that unit goes or what it is attacked with.
"""

from functools import partial

from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.abilities import counters, effects, targets, triggers
from gm_companion.model.abilities.befalling import Landing
from gm_companion.model.abilities.mechanics import Choice
from gm_companion.model.abilities.records import Effect, FollowUp, Play, Remind, Summon
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.scene import Scene
from gm_companion.model.views import Question


def _present(scene: Scene, play: Play) -> Play:
    """Without the units and zones that have gone since the question was put."""
    return replace(
        play,
        targets=tuple(id for id in play.targets if id in scene.units),
        zones=tuple(id for id in play.zones if id in scene.zones),
    )


def _known(scene: Scene, play: Play) -> Known:
    return replace(
        scene.repertoire(scene.units[play.user]).known.get(play.ability.name, Known(play.ability)), ability=play.ability
    )


def _aims(scene: Scene, play: Play) -> dict[str, Aim]:
    """By the words on each one's button."""
    who = play.ability.who
    if who.pick == "zones" and scene.zones:
        return {scene.zones[id].name: Aim(zones=(id,)) for id in targets.zones_in_reach(scene, play)}
    if who.pick in ("one", "several"):
        units = targets.in_reach(scene, play, who, next(iter(play.targets), 0))
        aims = {scene.name(unit): Aim((unit.id,)) for unit in units}
        if who.pick == "several" and len(units) > 1:
            first = tuple(unit.id for unit in units[: who.count])
            aims = {"All of them" if len(first) == len(units) else f"The first {len(first)}": Aim(first)} | aims
        return aims
    if who.pick == "target":
        stands = any(scene.standing(scene.units[id]) for id in play.targets)
        return {"Use it": Aim()} if stands or (play.targets and targets.heals(play.ability)) else {}
    return {"Use it": Aim()}


def _take_offer(scene: Scene, play: Play, aim: Aim) -> None:
    if play.ability.test:
        turns.need_no_waiting_roll(scene)
    scene.game.mechanics.play_trigger(scene, _known(scene, play), targets.aimed(scene, play, aim))


def applying(scene: Scene, play: Play) -> list[Choice]:
    """The ways to apply a table's row. If an effect leaves a choice, making it applies the whole row."""
    landing = Landing(scene, play, play.targets)
    for effect in play.ability.effects:
        found = effects.first_choice(landing, effect)
        if found and len(found) > 1:
            return [replace(each, take=partial(_apply_row, landing, effect, each)) for each in found]
    return [Choice("Apply", partial(_apply_row, landing, None, None))] if play.ability.effects else []


def _apply_row(landing: Landing, decided: Effect | None, choice: Choice | None) -> None:
    landing.scene.say("apply", landing.user, what=landing.play.ability.name)
    for effect in landing.play.ability.effects:
        if choice and effect is decided:
            choice.take()
        else:
            effects.apply(landing, effect)


def _needs_a_unit(effect: Effect) -> bool:
    """Whether it must be told for whom a row was rolled."""
    if isinstance(effect, Remind | Summon):
        return False
    return effect.who is None or effect.who.pick in ("self", "target") or effect.who.reach != "far"


def _apply_row_for(scene: Scene, play: Play, unit: Unit) -> None:
    play = replace(play, user=unit.id, side=unit.side, targets=(unit.id,))
    _apply_row(Landing(scene, play, play.targets), None, None)


def choices(scene: Scene, prompt: Prompt) -> list[Choice]:
    assert prompt.play
    play = _present(scene, prompt.play)
    match prompt.kind:
        case "offer" if triggers.is_open(scene, scene.units[play.user], _known(scene, play), play):
            return [
                Choice(label, partial(_take_offer, scene, play, aim), aim.units[0] if len(aim.units) == 1 else 0)
                for label, aim in _aims(scene, play).items()
            ]
        case "pick":
            return effects.choices(Landing(scene, play, play.targets), play.ability.effects[0])
        case "choice" if (unit := scene.units.get(prompt.target)) and targets.is_in_play(scene, play, unit):
            return effects.choices(Landing(scene, play, play.targets), play.ability.effects[0], unit)
        case "row" if not play.user and any(map(_needs_a_unit, play.ability.effects)):
            standing = filter(scene.standing, scene.units.values())
            return [Choice(scene.name(unit), partial(_apply_row_for, scene, play, unit), unit.id) for unit in standing]
        case "row":
            return applying(scene, play)
    return []


def _price(scene: Scene, play: Play) -> str:
    unit, cost = scene.units[play.user], play.ability.cost
    words = [scene.game.mechanics.price(scene, _known(scene, play), play)]
    if cost.counter:
        words.append(f"{cost.amount} {cost.counter} of {counters.left(scene, unit, cost.counter)}")
    left = counters.uses_left(scene, unit, play.ability)
    if left is not None:
        words.append("1 use left" if left == 1 else f"{left} uses left")
    return ", ".join(filter(None, words))


def _text(scene: Scene, prompt: Prompt, play: Play) -> str:
    user, target = scene.units.get(play.user), scene.units.get(prompt.target)
    name = scene.name(user) if user else ""
    if prompt.kind == "offer":
        aim = f" on {scene.name(target)}" if target and play.ability.who.pick == "target" else ""
        price = _price(scene, play)
        return f"{name} may use it{aim}{f' ({price})' if price else ''}. {play.ability.law}".strip()
    if prompt.kind not in ("pick", "choice"):
        return ": ".join(filter(None, (name, play.ability.law)))
    if target is None:
        return "Whom does it befall?"
    effect = play.ability.effects[0]
    if isinstance(effect, FollowUp):
        return f"{scene.name(target)} may attack." if effect.by_it else f"{name} may attack {scene.name(target)}."
    return f"Where does {scene.name(target)} go?"


def question(scene: Scene, prompt: Prompt) -> Question:
    assert prompt.play
    found = choices(scene, prompt)
    return Question(
        prompt.play.ability.name,
        _text(scene, prompt, prompt.play),
        tuple(choice.label for choice in found),
        meanings=tuple(choice.meaning for choice in found),
        effects=prompt.play.ability.effects if prompt.kind == "row" else (),
    )


def _is_attack(prompt: Prompt) -> bool:
    return prompt.kind == "choice" and prompt.play is not None and isinstance(prompt.play.ability.effects[0], FollowUp)


def answer(scene: Scene, prompt: Prompt, choice: int | None, aim: Aim = NO_AIM) -> None:
    """With None it is declined. The prompt has been taken off the encounter. An offer may be given an `aim`."""
    if choice is not None and prompt.play and prompt.kind == "offer" and aim != NO_AIM:
        play = _present(scene, prompt.play)
        scene.refuse(*targets.objections_to_aim(scene, targets.aimed(scene, play, aim)))
        _take_offer(scene, play, aim)
    elif choice is not None:
        choices(scene, prompt)[choice].take()
    faller = scene.units.get(_faller(prompt))
    if faller and not scene.standing(faller) and all(_faller(each) != faller.id for each in scene.encounter.prompts):
        scene.game.mechanics.go_on_falling(scene, faller)


def _faller(prompt: Prompt) -> int:
    """The unit whose fall waits on this offer, if one's does."""
    if prompt.kind != "offer" or prompt.play is None or prompt.play.ability.when != "falling":
        return 0
    return prompt.target if prompt.play.ability.watch else prompt.unit


def _decline(scene: Scene, prompt: Prompt) -> None:
    scene.edit(scene.encounter, prompts=tuple(each for each in scene.encounter.prompts if each is not prompt))
    answer(scene, prompt, None)


def drop_closed(scene: Scene) -> None:
    """Play can close an offer first: its target falls, or its Energy is spent."""
    for prompt in scene.encounter.prompts:
        if prompt.kind in ("offer", "pick", "choice") and not choices(scene, prompt):
            _decline(scene, prompt)


def lapse(scene: Scene) -> None:
    """An offer belongs to its moment, and goes when the turn does. A choice that is owed, or a reminder, stays."""
    for prompt in scene.encounter.prompts:
        if prompt.kind == "offer" or _is_attack(prompt):
            _decline(scene, prompt)
