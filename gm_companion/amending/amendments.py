"""The three ways to amend a fight, and confirming one."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.amending.dials import Settings
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.held_rolls import held_rolls_of
from gm_companion.amending.history import History
from gm_companion.amending.retelling import Retelling, Rewrite, retell
from gm_companion.amending.step_rolls import TypedOver
from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model.command import Command
from gm_companion.model.records import CAMPAIGN
from gm_companion.model.refusal import Refusal
from gm_companion.storage.faults import CAST
from gm_companion.storage.replay import Given


def strike(history: History, number: int, dice: FreshDice) -> Retelling:
    return retell(history, f"strike out “{history.need(number).title}”", {number: Rewrite()}, dice)


def undo_to(history: History, number: int, dice: FreshDice) -> Retelling:
    """Strikes out every step of the fight after this one. Plain undo would take the notes in between with them."""
    title = history.need(number).title
    later = [each for each in history.steps if each > number]
    if not later:
        raise Refusal(f"Nothing has happened in the fight since “{title}”.")
    return retell(history, f"undo to “{title}”", dict.fromkeys(later, Rewrite()), dice)


def change(
    history: History,
    number: int,
    commands: Sequence[Given],
    dice: FreshDice,
    typed: TypedOver | None = None,
    settings: Settings | None = None,
) -> Retelling:
    """`commands` are those of `History.commands_of`, as they should have been."""
    rewrite = Rewrite(commands, typed or {}, settings or {})
    retelling = retell(history, f"amend “{history.need(number).title}”", {number: rewrite}, dice)
    changed = next(verdict.now for verdict in retelling.verdicts if verdict.step.id == number)
    for record in (each.record for each in changed.changes) if changed else ():
        if not isinstance(record, CAST) and record.id not in (CAMPAIGN, history.fight):
            raise Refusal(
                "That is a note or preparation, and no move in the fight. Strike the step out, and do it now."
            )
    return retelling


def in_place_of_first(commands: Sequence[Given], command: Command) -> list[Given]:
    """The step with another command. It keeps its answers, and any real dice that the new command gives none for."""
    first, *rest = commands
    if command.query:
        raise Refusal("That line only asks something, so it cannot take the place of a step.")
    rolls = tuple(replace(rolled, asked=rolled.typed) for rolled in first.rolls)
    command = replace(command, at=first.command.at, asks=command.asks or first.command.asks)
    held = held_rolls_of(first.state.game.id)
    return [Given(command, rolls, first.state), *(each for each in rest if held.is_answer(each.command))]


def confirm(campaign: OpenCampaign, retelling: Retelling) -> Update:
    """Saves just what was worked out, dice and all, as one undo step."""
    if campaign.file.revision != retelling.revision:
        raise Refusal("The campaign has changed since that was worked out. Look at it again.")
    retold = [verdict.now for verdict in retelling.verdicts if verdict.now]
    return campaign.amend(retelling.title, retelling.verdicts[0].step, retold, retelling.changes)
