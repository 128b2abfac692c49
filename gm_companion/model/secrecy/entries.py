"""Which entries of the log the players are given, and in which words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.abilities.records import Condition
from gm_companion.model.log import Entry, Line, Phrase, Role, Throw, arithmetic, sentence, tone_of, with_reason
from gm_companion.model.names import fold
from gm_companion.model.records import PARTY, Encounter, Unit
from gm_companion.model.secrecy.steps import unseen_among
from gm_companion.model.secrecy.sums import knows_numbers_of
from gm_companion.model.wording import in_words

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene
    from gm_companion.model.state import State


def is_public(scene: "Scene", phrase: Phrase, named: Sequence[Unit], *, has_dice: bool) -> bool:
    """Whether the players see this event now. The log keeps the answer for good."""
    if phrase.players is None or any(unit.hidden for unit in named):
        return False
    if _is_veiled(scene, named) and (has_dice or not phrase.effect):
        return False
    return _is_on_stage(scene, phrase, named)


def _is_veiled(scene: "Scene", named: Sequence[Unit]) -> bool:
    return scene.step.secret or any(unit.hidden or unit.id in scene.step.unseen for unit in named)


def _is_on_stage(scene: "Scene", phrase: Phrase, named: Sequence[Unit]) -> bool:
    if scene.encounter.id in (scene.campaign.shown, PARTY):
        return True
    return not phrase.staged and all(map(scene.in_party, named))


def is_marked_secret(scene: "Scene", phrase: Phrase, named: Sequence[Unit], throws: Sequence[Throw]) -> bool:
    """Whether it is a roll that the players would be shown, but for a secret step or a hidden unit."""
    return bool(throws) and phrase.players is not None and _is_veiled(scene, named)


def own_roller(
    scene: "Scene", phrase: Phrase, actor: Unit | None, target: Unit | None, throws: Sequence[Throw]
) -> Role:
    """Which of the two has rolled their own dice against a hidden other. They know of that roll, having made it."""
    if not (actor and target and throws) or scene.step.blind:
        return ""
    unseen = unseen_among(scene, (actor.id, target.id))
    role: Role
    if unseen == (target.id,) and phrase.on_hidden:
        role, roller, throw = "actor", actor, throws[0]
    elif unseen == (actor.id,) and phrase.by_hidden:
        role, roller, throw = "target", target, throws[-1]
    else:
        return ""
    is_theirs = knows_numbers_of(roller) and scene.characters[roller.character].rolls_at_table
    return role if is_theirs and throw.typed and _is_on_stage(scene, phrase, (roller,)) else ""


def throws_seen(entry: Entry) -> tuple[Throw, ...]:
    """Of an entry that is public."""
    if entry.only == "target":
        return (replace(entry.throws[-1], opposing=False),)
    return entry.throws[:1] if entry.only else entry.throws


def would_unseat(new: Condition, borne: Sequence[Condition]) -> bool:
    """Whether a secret condition would replace a public namesake, which the players would then see vanish."""
    return new.secret and any(not each.secret and fold(each.name) == fold(new.name) for each in borne)


def gaining_event(condition: Condition) -> str:
    return "condition-secret" if condition.secret else "afflict"


def trigger_event(unit: Unit) -> str:
    """An enemy's trigger goes off with no act that the players could see. They see only what it does."""
    return "trigger" if unit.side == "ally" else "trigger-unseen"


def given_event(name: str, borne: Iterable[Condition]) -> str:
    """For a condition that the GM has just given, and that is now among those `borne`."""
    return "condition-secret" if any(each.secret and each.name == name for each in borne) else "condition-on"


def ending_event(scene: "Scene", condition: Condition) -> str:
    anchor = scene.units.get(condition.anchor)
    # Where a hidden unit's turn ends it, the moment of its ending would betray that unit.
    return "condition-off" if condition.secret or (anchor and anchor.hidden) else "expire"


def rounds_held_back(encounter: Encounter) -> range:
    """Those in which only hidden units have acted so far. To announce one would tell the players of them."""
    return range(max(1, encounter.seen_round) + 1, encounter.round + 1)


def given_to_players(state: "State", entries: Sequence[Entry]) -> list[Entry]:
    """The public entries, less the heading of any round that is held back. They are oldest first."""
    given = [entry for entry in entries if entry.public]
    unseen = list(rounds_held_back(state.of(Encounter)[state.campaign.shown or state.campaign.open]))
    # Only the latest headings can be those: an earlier fight may have had a round of the same number.
    for index in reversed(range(len(given))):
        entry = given[index]
        if not unseen or entry.event in ("start", "finish"):
            break
        if entry.event == "round":
            if entry.amount != unseen.pop():
                break
            del given[index]
    return given


def tell_players(entry: Entry, phrases: Mapping[str, Phrase]) -> Line:
    """For an entry that is public."""
    phrase = phrases[entry.event]
    if entry.only == "target":  # what the hidden actor did, and why, is not theirs to know
        entry = Entry(event=entry.event, target=entry.target, throws=throws_seen(entry))
        words = phrase.by_hidden
    elif entry.only:
        entry = replace(entry, target=None, throws=throws_seen(entry))
        words = phrase.on_hidden
    else:
        words = phrase.of_enemy if entry.actor and not entry.actor.ally else None
    actor = entry.actor.known_as if entry.actor else None
    target = entry.target.known_as if entry.target else None
    rolls = tuple(arithmetic(throw, throw.seen) for throw in entry.throws)
    if seen := entry.seen:
        entry = replace(entry, amount=len(seen.passed), out_of=seen.count)
        rolls = tuple(in_words((each,)) for each in seen.lists())
    text = with_reason(sentence(words or phrase.players or "", entry, actor, target), _reason_for_players(entry))
    return Line(text, rolls, tone_of(entry, phrase))


def _reason_for_players(entry: Entry) -> str:
    """They know what their own side is trying, less any secret text. They never learn what an enemy is."""
    if not entry.reason or (entry.actor and not entry.actor.ally):
        return ""
    return open_reason(entry.reason)


def open_reason(reason: str) -> str:
    """Less any secret text."""
    from gm_companion.model.secrecy.markdown import for_players  # which is slow to import

    return " ".join(for_players(reason).split())
