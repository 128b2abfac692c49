"""The end of a fight as one value, for the Aftermath panel, typed lines and recaps. It is for the GM alone."""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.aftermath import debts, ending
from gm_companion.model.aftermath.records import Deeds, Fighter, Result, Reward, Rewards
from gm_companion.model.aftermath.rules import Debt, Promotion
from gm_companion.model.command import Reply
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

_RECOVERED = "Recovered"


class Summary(Struct, frozen=True, kw_only=True):
    encounter: str
    headline: str
    objective: str  # what became of it, if there was one
    winner: Side | None
    rounds: int
    pace: str
    party: tuple[Fighter, ...]
    fallen: tuple[Fighter, ...]  # with those who fled, of both sides
    owed: tuple[Debt, ...]
    rewards: Rewards
    promotions: tuple[Promotion, ...]


def _as_now(scene: Scene, fighter: Fighter) -> Fighter:
    """One who fell may have died since. One who has been healed since is still among the fallen."""
    unit = scene.units.get(fighter.unit)
    if unit is None:
        return fighter
    has_fallen = fighter.state not in ("", ending.FLED)
    state = (ending.state_of(scene, unit) or _RECOVERED) if has_fallen else fighter.state
    return replace(fighter, state=state, deeds=replace(fighter.deeds, name=scene.name(unit)))


def _objective_in_words(result: Result) -> str:
    if not result.objective:
        return ""
    return f"{result.objective}: {'done' if result.is_met else 'not done'}."


def summary_of(scene: Scene, result: Result) -> Summary:
    fighters = [_as_now(scene, fighter) for fighter in result.fighters]
    rules = scene.game.aftermath
    return Summary(
        encounter=scene.encounter.name,
        headline=ending.headline_of(result),
        objective=_objective_in_words(result),
        winner=result.winner,
        rounds=result.rounds,
        pace=rules.pace(result.rounds),
        party=tuple(fighter for fighter in fighters if fighter.in_party),
        fallen=tuple(fighter for fighter in fighters if fighter.state),
        owed=tuple(debts.owed(scene)),
        rewards=scene.encounter.rewards,
        promotions=tuple(rules.promotions(scene)),
    )


def rounds_in_words(rounds: int) -> str:
    return "1 round" if rounds == 1 else f"{rounds} rounds"


def felled_in_words(deeds: Deeds) -> list[str]:
    return [f"{each.name} ×{each.members}" if each.members else each.name for each in deeds.felled]


def shares_in_words(reward: Reward) -> list[str]:
    """Such as `Aoi 5`. Where there was only one to give, the name alone."""
    names = [(share.to or debts.PARTY_NAME, share.amount) for share in reward.shares]
    return [name if reward.given == 1 else f"{name} {amount:,}" for name, amount in names]


def rewards_reply(rewards: Rewards) -> list[Reply]:
    return [
        {
            "name": each.name,
            "kind": each.kind,
            "amount": each.amount,
            "loot": each.loot,
            "left": each.left,
            "given": shares_in_words(each),
        }
        for each in rewards
    ]


def reply_of(scene: Scene) -> Reply:
    """Until a fight has been finished here, there are only the rewards."""
    result = scene.encounter.result
    if result is None:
        return {"rewards": rewards_reply(scene.encounter.rewards)}
    summary = summary_of(scene, result)
    rules = scene.game.aftermath
    return {
        "result": summary.headline,
        "winner": summary.winner,
        "objective": summary.objective,
        "rounds": summary.rounds,
        "pace": summary.pace,
        "party": [
            {"name": each.deeds.name}
            | {rules.reply_keys.get(figure, figure): getattr(each.deeds, figure) for figure in rules.figures}
            | {"felled": felled_in_words(each.deeds)}
            for each in summary.party
        ],
        "fallen": [{"name": each.deeds.name, "side": each.deeds.side, "state": each.state} for each in summary.fallen],
        "owed": [{"kind": each.kind, "who": each.who, "what": each.text} for each in summary.owed],
        "rewards": rewards_reply(summary.rewards),
        "advancement": [
            {"name": each.name, "level": each.level, "next_brings": each.gains, "to_choose": each.to_choose}
            for each in summary.promotions
        ],
    }
