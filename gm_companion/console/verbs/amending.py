"""The typed lines that amend the open fight. `amending/` is imported only when one is used."""

from typing import TYPE_CHECKING

from gm_companion.console.answers import Answer
from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.model.command import Command, look
from gm_companion.model.names import listing
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.model.scene import Scene

if TYPE_CHECKING:
    from gm_companion.amending.retelling import Retelling
    from gm_companion.console.verbs.jobs import Job, Runner

_MOST_NAMED = 8


def _history(runner: "Runner") -> Answer:
    from gm_companion.amending.history import History

    history = History(runner.campaign)
    steps = history.steps.values()
    words = "\n".join(f"{step.id:>5}  {history.in_words(step.id)}" for step in steps) or "No fight is under way."
    return Answer({"steps": [{"step": step.id, "title": step.title} for step in steps]}, lambda: words)


def _confirmed(runner: "Runner", retelling: "Retelling", *, force: bool) -> Answer:
    from gm_companion.amending import amendments, comparison

    dropped = retelling.dropped
    if dropped and not force:
        first, *rest = dropped
        others = listing((f"{each.step.id} ({each.step.title})" for each in rest), _MOST_NAMED)
        raise Refusal(
            f"Step {first.step.id} ({first.step.title}) could no longer happen. {first.impossible}"
            + (f" Nor could {others}." if rest else "")
            + f" Add force=yes to drop {'them' if rest else 'it'}."
        )
    differences = [str(each) for each in comparison.in_the_end(runner.campaign, retelling)]
    amendments.confirm(runner.campaign, retelling)
    titles = [each.step.title for each in dropped]
    notes = [note for each in retelling.verdicts for note in each.notes]
    lines = [f"Done: {retelling.title}", *(f"Dropped: {title}" for title in titles), *notes, *differences]
    return Answer({"dropped": titles, "notes": notes, "differences": differences}, lambda: "\n".join(lines))


def _strike(args: Args) -> "Job":
    number = args.amount("step")
    force = args.flag("force")

    def job(runner: "Runner") -> Answer:
        from gm_companion.amending import amendments, draft, history

        campaign = runner.campaign
        retelling = amendments.strike(history.History(campaign), number, draft.FreshDice(campaign.chance))
        return _confirmed(runner, retelling, force=force)

    return job


def _amend(args: Args) -> "Job":
    number = args.amount("step")
    line = args.word("line", last=True)
    force = args.flag("force")

    def job(runner: "Runner") -> Answer:
        from gm_companion.amending import amendments, draft, history

        campaign = runner.campaign
        past = history.History(campaign)
        commands = past.commands_of(number)
        command = runner.parse(line, look(commands[0].state, commands[0].command.at))
        if not isinstance(command, Command):
            raise Refusal("Only a move in the game can take the place of a step.", field="line")
        commands = amendments.in_place_of_first(commands, command)
        try:
            retelling = amendments.change(past, number, commands, draft.FreshDice(campaign.chance))
        except RuleRefusal as refusal:  # the outer force=yes drops steps, and overrides nothing
            raise Refusal(f"{refusal} To override that, put force=yes inside the quotes.") from None
        return _confirmed(runner, retelling, force=force)

    return job


VERBS: tuple[Verb["Job", Scene], ...] = (
    Verb("history", "", "List the open fight's steps, with their numbers", lambda args: _history),
    Verb("amend", 'STEP "LINE"', "Put this line in a step's place, and play the later ones again", _amend),
    Verb("strike", "STEP", "Take a step out, and play the later ones again", _strike),
)
