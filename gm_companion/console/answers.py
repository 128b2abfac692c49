"""What a typed line is answered with: a reply for scripts, and the same in words."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gm_companion.awaited_dice import story_so_far
from gm_companion.campaign import OpenCampaign, Update
from gm_companion.console.aftermath_words import describe_aftermath, describe_raised
from gm_companion.console.replies import describe, describe_held, describe_options
from gm_companion.model.abilities.new_prompts import newly_put
from gm_companion.model.command import Reply
from gm_companion.model.log import tell
from gm_companion.model.names import listing


class Answer(Struct, frozen=True):
    reply: Reply
    words: Callable[[], str]
    """The reply for a person, made only if one is reading."""


def described(reply: Reply) -> Answer:
    return Answer(reply, partial(describe, reply))


def answer_to(update: Update, campaign: OpenCampaign) -> Answer:
    return Answer(update.reply, partial(_in_words, update, campaign))


def _new_questions(update: Update, campaign: OpenCampaign) -> list[str]:
    """An offer lapses with the turn, so whoever plays by typed lines must hear of it at once."""
    scene = campaign.scene
    lines = []
    for prompt in newly_put(scene, update.changes):
        question = scene.game.question(scene, prompt)
        number = scene.encounter.prompts.index(prompt) + 1
        how = f"`apply` ({listing(question.choices)}) or `dismiss`" if question.choices else "`dismiss`"
        lines.append(f"Question {number}. {question.title}: {question.text} It waits for {how}.")
    return lines


def _in_words(update: Update, campaign: OpenCampaign) -> str:
    """What was logged, and then whatever the reply says that the log does not."""
    if update.kind in ("undo", "redo"):
        return f"{update.kind.title()}: {update.title}"
    told = [str(tell(logged.entry, campaign.game.phrases)) for logged in update.logged]
    if update.reply.get("waiting_for") == "dice":
        told += [str(tell(entry, campaign.game.phrases)) for entry in story_so_far(campaign.state)]
    if update.reply.get("held"):
        told.append(describe_held(update.reply))
    elif "aftermath" in update.reply:
        told.append(describe_aftermath(update.reply["aftermath"], campaign.game.aftermath.level_word))
    elif "raised" in update.reply:
        told += describe_raised(update.reply["raised"])
    elif update.kind == "query" and "maneuvers" in update.reply:
        told.append(describe_options(update.reply))
    elif update.kind == "query":
        told.append(describe(update.reply))
    elif update.reply.get("ignored"):
        told.append(describe({"ignored": update.reply["ignored"]}))
    elif campaign.game.waiting(campaign.scene):
        told.append("A roll is waiting.")
    told += _new_questions(update, campaign)
    so_far = "\n".join(told)
    told += [note for note in update.reply.get("notes", ()) if note not in so_far]
    return "\n".join(told) or f"Done: {update.title}"
