"""What would come out differently, in words: the log step by step, and then how the fight would stand."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from gm_companion.amending.retelling import Retelling, Verdict
from gm_companion.campaign import OpenCampaign
from gm_companion.model.command import look
from gm_companion.model.commands.counters import uses, values
from gm_companion.model.log import tell
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.scene import Scene
from gm_companion.model.views import Meter
from gm_companion.storage import story

Mark = Literal["same", "gone", "new"]


class StepDifference(Struct, frozen=True):
    verdict: Verdict
    lines: list[tuple[Mark, str]]


class Difference(Struct, frozen=True):
    """Such as Oni, Wounds, 1 of 3, 3 of 3."""

    who: str
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{' '.join(filter(None, (self.who, self.what)))}: {self.before} → {self.after}"


def _marked(old: list[str], new: list[str]) -> Iterator[tuple[Mark, str]]:
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            yield from (("same", line) for line in old[old_start:old_end])
        else:
            yield from (("gone", line) for line in old[old_start:old_end])
            yield from (("new", line) for line in new[new_start:new_end])


def in_the_log(campaign: OpenCampaign, retelling: Retelling) -> list[StepDifference]:
    """Only the steps that would read differently, or of which there is something to say."""
    file, phrases = campaign.file, campaign.game.phrases
    found = []
    with file.reading():
        for verdict in retelling.verdicts:
            old, new = story.entries_of(file, verdict.step), list(verdict.now.entries) if verdict.now else []
            if old == new and verdict.now and not verdict.notes:
                continue
            lines = list(_marked(*([str(tell(entry, phrases)) for entry in entries] for entries in (old, new))))
            is_gone = verdict.now is None and verdict.step.commands != "[]"
            if is_gone or verdict.notes or any(mark != "same" for mark, _ in lines):
                found.append(StepDifference(verdict, lines))
    return found


def _reading(meter: Meter) -> str:
    if meter.value is None:
        return "none"
    return str(meter.value) if meter.most is None else f"{meter.value} of {meter.most}"


def _counts(numbers: Mapping[str, int]) -> dict[str, str]:
    """In quotes, so that none is taken for a fact of the same name."""
    return {f"“{name}”": str(number) for name, number in numbers.items()}


def _asked(scene: Scene, prompt: Prompt) -> str:
    title, unit = scene.game.question(scene, prompt).title, scene.units.get(prompt.unit)
    return f"{title} ({scene.name(unit)})" if unit else title


def _facts(scene: Scene, unit: Unit) -> dict[str, str]:
    card = scene.game.card(scene, unit)
    meters = {column.label: _reading(meter) for column, meter in zip(scene.game.columns, card.meters, strict=True)}
    return {
        "": "standing" if card.standing else "fallen",
        **meters,
        **_counts(values(scene, unit)),
        **{f"uses of {name}": left for name, left in _counts(uses(scene, unit)).items()},
        "name": card.name,
        scene.game.zone_word: scene.zones[card.zone].name if card.zone else "none",
        "conditions": ", ".join(card.conditions) or "none",
        "to the players": "hidden" if card.hidden else "in sight",
    }


def _course(scene: Scene) -> dict[str, str]:
    encounter = scene.encounter
    acting = scene.units.get(encounter.active)
    questions = [_asked(scene, prompt) for prompt in encounter.prompts]
    return {
        "Round": "not started" if encounter.phase == "setup" else str(encounter.round),
        "Acting": scene.name(acting) if acting else "nobody",
        "Questions": ", ".join(questions) or "none",
        "A roll waits": "yes" if scene.game.waiting(scene) else "no",
        "Events that have happened": ", ".join(each.name for each in encounter.events if each.stage == "done")
        or "none",
        "Clocks": ", ".join(f"{each.name} {each.filled} of {each.steps}" for each in encounter.clocks) or "none",
        "Objective": "met" if encounter.objective and encounter.objective.is_met else "not met",
    }


def _differences(who: str, before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    both = (Difference(who, what, before.get(what, "none"), after.get(what, "none")) for what in before | after)
    return [each for each in both if each.before != each.after]


def _of_order(was: Scene, now: Scene, ids: Mapping[int, int]) -> list[Difference]:
    """Only if some who take turns either way would change places. That one joins or falls is said of that unit."""
    before, after = was.game.order(was), now.game.order(now)
    moved = [ids.get(id, id) for id in before]
    in_both = set(moved) & set(after)
    if [id for id in moved if id in in_both] == [id for id in after if id in in_both]:
        return []
    return [Difference("", "Order", _names(was, before), _names(now, after))]


def _names(scene: Scene, units: list[int]) -> str:
    return ", ".join(scene.name(scene.units[id]) for id in units)


def _absence(scene: Scene, unit: int) -> str:
    return "in the wings" if unit in scene.wings else "not there"


def in_the_end(campaign: OpenCampaign, retelling: Retelling) -> list[Difference]:
    was = campaign.scene
    now = look(retelling.state, was.encounter.id)
    found = _differences("", _course(was), _course(now)) + _of_order(was, now, retelling.ids)
    found += _differences("The party's", _counts(values(was, None)), _counts(values(now, None)))
    newcomers = dict(now.units)
    for unit in was.units.values():
        if same := newcomers.pop(retelling.ids.get(unit.id, unit.id), None):
            found += _differences(was.name(unit), _facts(was, unit), _facts(now, same))
        else:
            found.append(
                Difference(was.name(unit), "", "in the fight", _absence(now, retelling.ids.get(unit.id, unit.id)))
            )
    return found + [
        Difference(now.name(unit), "", _absence(was, unit.id), "in the fight") for unit in newcomers.values()
    ]
