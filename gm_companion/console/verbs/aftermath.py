"""The lines for an encounter's rewards, and for how its fight went."""

from typing import get_args

from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.model.aftermath.records import RewardKind
from gm_companion.model.command import Command
from gm_companion.model.commands import rewards
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_KINDS: dict[str, RewardKind | None] = {kind: kind for kind in get_args(RewardKind)}


def _reward(args: Args) -> str:
    return args.pick("reward", {each.name: each.name for each in args.scene.encounter.rewards}, last=True)


def _add(args: Args) -> Command:
    kind = args.option("kind", _KINDS, None)
    return rewards.AddReward(args.word("name", last=True), args.maybe_number("amount", low=1), kind)


def _change(args: Args) -> Command:
    reward = _reward(args)
    if not args.values.keys() - {"force"}:
        raise Refusal("Nothing to set: give a key and a value, such as amount=20.")
    return rewards.SetReward(reward, args.maybe_number("amount", low=1), args.values.pop("name", None))


def _award(args: Args) -> Command:
    args.need("to")
    members = {name: (id,) for name, id in rewards.members_by_name(args.scene).items()}
    sharers = rewards.sharers(args.scene)
    everyone = {"all": sharers} if sharers else {}
    named = args.several_in("to", {"party": (), **everyone, **members})
    if len(named) > 1 and not all(named):
        raise Refusal("Give it to the party or to its members, one line for each.", field="to")
    takers = tuple(id for ids in named for id in ids)
    return rewards.GiveReward(_reward(args), takers, args.maybe_number("amount", low=1))


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb("aftermath", "", "How the fight went, what is owed, and the rewards", lambda args: rewards.ShowAftermath()),
    Verb("add-reward", "NAME [amount=N] [kind=counter|item|text]", "Add to the encounter's rewards", _add),
    Verb("set-reward", "REWARD [amount=N] [name=]", "Change a reward", _change),
    Verb("remove-reward", "REWARD", "Take a reward off the list", lambda args: rewards.RemoveReward(_reward(args))),
    Verb("award", "REWARD to=MEMBERS|all|party [amount=N]", "Give a reward out, in equal shares", _award),
)
