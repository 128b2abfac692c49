"""Starting, stepping and finishing a fight, and answering what the rules leave to the GM."""

from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import conditions, turns
from gm_companion.model.abilities import counters, offers
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.aftermath import ending, loot
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.awaited import answers_told, calls_told
from gm_companion.model.commands.counters import uses, values
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.units import RemoveUnit
from gm_companion.model.events import cues, happening, wings
from gm_companion.model.names import possessive
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy import steps


def _position(scene: Scene) -> Reply:
    encounter = scene.encounter
    active = scene.units.get(encounter.active)
    return {"round": encounter.round, "phase": encounter.phase, "active": scene.name(active) if active else None}


def _refill_for_a_fight(scene: Scene) -> None:
    with scene.seating(backstage=True):
        counters.refill_all(scene, "fight")


class Start(Command, frozen=True):
    def run(self, scene: Scene) -> Reply:
        need_encounter(scene)
        turns.need_no_waiting_roll(scene)
        if scene.encounter.phase != "setup":
            raise Refusal("The fight has already started.")
        party.refresh_between_fights(scene)
        scene.edit(scene.campaign, shown=scene.encounter.id)
        scene.edit(scene.encounter, round=1, phase="count", result=None)
        for unit in list(scene.everyone.values()):
            scene.edit(unit, post=unit.zone)
        scene.say("start", detail=scene.encounter.name)
        scene.say("round", amount=1)
        cues.fight_begins(scene)
        _refill_for_a_fight(scene)
        scene.game.start(scene)
        scene.step.set_title("start the fight")
        return _position(scene)


class Next(Command, frozen=True):
    def run(self, scene: Scene) -> Reply:
        turns.need_fight(scene)
        turns.need_no_waiting_roll(scene)
        active = scene.units.get(scene.encounter.active)
        scene.step.set_title(
            f"end {possessive(scene.name(active))} {scene.game.turn_word}" if active else "begin the next round"
        )
        offers.lapse(scene)
        scene.game.advance(scene)
        return _position(scene)


class Finish(Command, frozen=True):
    hold: bool = False

    def run(self, scene: Scene) -> Reply:
        from gm_companion.model.aftermath.summary import reply_of  # which imports this module

        turns.need_fight(scene)
        turns.need_no_waiting_roll(scene)
        offers.lapse(scene)
        cues.fight_ends(scene)
        result = ending.result_of(scene)
        loot.gather(scene)
        for unit in [unit for unit in scene.units.values() if unit.summoned and not scene.in_party(unit)]:
            RemoveUnit(unit.id).run(scene)
        _refill_for_a_fight(scene)
        scene.chain.pending.clear()
        scene.edit(scene.encounter, prompts=tuple(each for each in scene.encounter.prompts if not each.play))
        scene.put(replace(scene.encounter.fresh(), fought=True, result=result))
        for unit in list(scene.units.values()):
            scene.put(unit.fresh())
        for zone in list(scene.zones.values()):
            scene.put(zone.fresh())
        party.refresh_between_fights(scene)
        scene.say("finish")
        scene.game.finish(scene, hold=self.hold)
        scene.step.set_title("finish the fight")
        turns.settle(scene)  # so that the reply has no question that has lapsed
        return _position(scene) | {"aftermath": reply_of(scene)}


class Act(Command, frozen=True):
    unit: int

    def run(self, scene: Scene) -> Reply:
        unit = scene.unit(self.unit)
        turns.need_fight(scene)
        turns.need_no_waiting_roll(scene)
        if not scene.standing(unit):
            raise Refusal(f"{scene.name(unit)} has fallen and cannot act.")
        scene.say("act", unit)
        scene.game.begin(scene, unit)
        scene.step.set_title(f"have {scene.name(unit)} act")
        return _position(scene)


def prompt_at(scene: Scene, index: int) -> Prompt:
    prompts = scene.encounter.prompts
    if not -len(prompts) <= index < len(prompts):
        raise Refusal(f"There is no question {index + 1}." if prompts else "Nothing is waiting for the GM's word.")
    return prompts[index]


def take_prompt(scene: Scene, index: int) -> Prompt:
    prompt = prompt_at(scene, index)
    kept = list(scene.encounter.prompts)
    del kept[index]
    steps.take_up(scene, prompt)
    scene.edit(scene.encounter, prompts=tuple(kept))
    return prompt


class Answer(Command, frozen=True):
    """Applies one of a prompt's choices, or with None dismisses it."""

    prompt: int = -1
    choice: int | None = 0
    hold: bool = False
    targets: tuple[int, ...] = ()  # for a trigger on offer, in place of those that `choice` stands for
    zones: tuple[int, ...] = ()

    def run(self, scene: Scene) -> None:
        turns.need_no_awaited_dice(scene)
        prompt = take_prompt(scene, self.prompt)
        question = scene.game.question(scene, prompt)
        if self.choice is not None and not 0 <= self.choice < len(question.choices):
            raise Refusal(f"{question.title} has nothing to apply. Narrate it, then dismiss it.")
        if self.hold:
            scene.step.make_asking()
        if question.event:
            decide = happening.drop if self.choice is None else happening.happen
            decide(scene, cues.need(scene, question.event))
        elif prompt.play:
            offers.answer(scene, prompt, self.choice, Aim(self.targets, self.zones))
        elif self.choice is not None:
            scene.game.answer(scene, prompt, self.choice, hold=self.hold)
        scene.step.set_title(f"{'dismiss' if self.choice is None else 'apply'} {question.title}")


def _shown_unit(scene: Scene, unit: Unit) -> Reply:
    own = scene.game.show_unit(scene, unit)
    borne = [condition.name for condition in conditions.borne(scene, unit)]
    return {
        "name": scene.name(unit),
        "side": unit.side,
        scene.game.zone_word: scene.zones[unit.zone].name if unit.zone else None,
        **own,
        "conditions": [*own.get("conditions", ()), *borne],
        "hidden": wings.is_hidden(unit),
        "waiting": unit.waits,
        "own_dice": scene.characters[unit.character].rolls_at_table,
        "tags": list(scene.characters[unit.character].sheet.tags),
        "counters": values(scene, unit),
        "uses": uses(scene, unit),
    }


def _shown_zones(scene: Scene) -> list[Reply]:
    control = scene.game.control(scene)
    zones = []
    for id, zone in scene.zones.items():
        shown: Reply = {"name": zone.name}
        if control:
            shown |= {"allies": control[id].allies, "enemies": control[id].enemies}
        zones.append(shown)
    return zones


def _shown_unfolding(scene: Scene) -> Reply:
    from gm_companion.model.events import words  # which launch has no need of

    encounter, aim = scene.encounter, scene.encounter.objective
    return {
        "events": [
            {"name": each.name, "stage": each.stage, "text": words.in_full(scene, each)} for each in encounter.events
        ],
        "clocks": [
            {"name": each.name, "filled": each.filled, "steps": each.steps, "shown": each.shown}
            for each in encounter.clocks
        ],
        "objective": aim and {"text": words.objective(scene, aim), "rounds": aim.lasted, "met": aim.is_met},
    }


class Show(Command, frozen=True):
    query: ClassVar[bool] = True

    def run(self, scene: Scene) -> Reply:
        game = scene.game
        questions = [game.question(scene, prompt) for prompt in scene.encounter.prompts]
        with scene.seating(backstage=True):
            waiting = {id: _shown_unit(scene, unit) for id, unit in scene.wings.items()}
        return _position(scene) | {
            "encounter": scene.encounter.name,
            "held": game.waiting(scene) or scene.encounter.awaited is not None,
            "calls": calls_told(scene, scene.encounter.awaited),
            "given": answers_told(scene, scene.encounter.awaited),
            "units": [waiting.get(id) or _shown_unit(scene, unit) for id, unit in scene.everyone.items()],
            f"{game.zone_word}s": _shown_zones(scene),
            **_shown_unfolding(scene),
            "party_counters": values(scene, None),
            "questions": [f"{question.title}: {question.text}" for question in questions],
        }
