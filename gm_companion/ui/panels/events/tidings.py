"""Tells the GM of a turn that the encounter has taken, which a line in the log would be too quiet for."""

from collections.abc import Iterator

from gm_companion.campaign import Update
from gm_companion.model.abilities.words.grammar import listed, sentence, spaced
from gm_companion.model.events import words
from gm_companion.model.names import brief, listing
from gm_companion.model.records import Character, Encounter, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session

_MOST_NAMED = 6
_LONGEST_NOTE = 400


def _of_units(scene: Scene, update: Update) -> Iterator[str]:
    arrived: dict[int, list[int]] = {}  # by zone
    for change in update.changes:
        before, after = change.before, change.after
        if not (isinstance(before, Unit) and isinstance(after, Unit) and after.id in scene.units):
            continue
        if before.waits and after.arrives:
            arrived.setdefault(after.zone, []).append(after.id)
        earlier = scene.of(Character, after.home).get(before.character) if before.character != after.character else None
        if earlier and any(form.character == earlier.id for form in scene.wings.values()):
            yield f"{earlier.name} becomes {scene.name(after)}"
    for zone, ids in arrived.items():
        crowds = list(words.crowds(scene, ids))
        who = listed(crowds) if len(crowds) <= _MOST_NAMED else listing(crowds, _MOST_NAMED)
        where = f"in {scene.zones[zone].name}" if zone in scene.zones else ""
        yield spaced(who, "arrives" if len(ids) == 1 else "arrive", where)


def _of_encounter(scene: Scene, before: Encounter) -> Iterator[str]:
    now = scene.encounter
    pending = {event.id for event in before.events if not event.is_over}
    for event in now.events:
        if event.stage == "done" and event.id in pending:
            yield brief(event.note, _LONGEST_NOTE)
    if now.objective and now.objective.is_met and before.objective and not before.objective.is_met:
        yield f"The objective is met: {words.objective(scene, now.objective)}"


def tell_tidings(session: Session, update: Update) -> None:
    """An event that has fallen due brings the tray forward, where its question is."""
    scene = session.scene
    if update.kind != "do":
        return
    told = list(_of_units(scene, update))
    for change in update.changes:
        if isinstance(change.before, Encounter) and change.before.id == scene.encounter.id:
            told += _of_encounter(scene, change.before)
            was_due = {event.id for event in change.before.events if event.stage == "due"}
            if any(event.stage == "due" and event.id not in was_due for event in scene.encounter.events):
                session.host.open_panel("dice")
    if text := spaced(*map(sentence, told)):
        session.say(text)
