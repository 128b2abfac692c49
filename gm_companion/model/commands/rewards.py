"""Preparing an encounter's rewards, changing them, and giving them out. A reward is named by its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.aftermath import loot
from gm_companion.model.aftermath.records import Reward, RewardKind, Share
from gm_companion.model.command import Command, Reply, look
from gm_companion.model.commands.counters import SaveCounter, own
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.names import brief, fold, read_name
from gm_companion.model.records import PARTY, Character, Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _find(scene: Scene, name: str) -> Reward | None:
    return next((each for each in scene.encounter.rewards if fold(each.name) == fold(name)), None)


def _named(scene: Scene, name: str) -> Reward:
    reward = _find(scene, name)
    if reward is None:
        raise Refusal(f"{brief(name)} is not among the rewards.")
    return reward


def _put(scene: Scene, old: Reward, new: Reward | None) -> None:
    rewards = [new if each == old else each for each in scene.encounter.rewards]
    scene.edit(scene.encounter, rewards=tuple(each for each in rewards if each))


def _need_amount(amount: int) -> None:
    if not 1 <= amount <= limits.NUMBER:
        raise Refusal(f"The amount must be from 1 to {limits.NUMBER:,}.", field="amount")


def members_by_name(scene: Scene) -> dict[str, int]:
    return {member.name: id for id, member in scene.of(Character, PARTY).items()}


def living_members(scene: Scene) -> dict[str, int]:
    """By name, whether or not they are in this encounter."""
    living = sharers(look(scene.state, PARTY))
    return {name: id for name, id in members_by_name(scene).items() if id in living}


def sharers(scene: Scene) -> tuple[int, ...]:
    """The characters among whom a reward is split: the party's living members who are in this encounter."""
    here = [unit for unit in scene.units.values() if scene.in_party(unit) and not unit.waits]
    return tuple(unit.character for unit in here if not scene.game.aftermath.is_dead(scene, unit))


def counter_names(scene: Scene) -> list[str]:
    """Those that a reward is likely to be of: the game's money, the party's counters and its members' purses."""
    names = [scene.game.aftermath.purse, *(counter.name for counter in scene.campaign.counters)]
    for member in scene.of(Character, PARTY).values():
        names += [counter.name for counter in member.sheet.counters]
    return list({fold(name): name for name in reversed(names) if name}.values())[::-1]


def giveable_gear(scene: Scene) -> dict[str, Gear]:
    carried = loot.carried_gear(scene)
    weapons = {
        name: gear for name, gear in carried.items() if gear.is_weapon or scene.game.aftermath.is_loot(scene, gear)
    }
    return weapons | loot.library_gear(scene)


class AddReward(Command, frozen=True):
    """With no `kind`, it is a counter or gear of that name if there is one, and otherwise a counter if it has an
    `amount` and a line of text if it has none. More of a reward that is there already is added to it.
    """

    name: str
    amount: int | None = None
    kind: RewardKind | None = None

    def run(self, scene: Scene) -> Reply:
        need_encounter(scene)
        new = self._reward(scene)
        old = _find(scene, new.name)
        if old is None and len(scene.encounter.rewards) >= limits.LIST_LENGTH:
            raise Refusal(f"An encounter holds at most {limits.LIST_LENGTH:,} rewards.")
        if old and self.kind not in (None, old.kind):
            raise Refusal(f"{brief(old.name)} is a reward of another kind already.", field="name")
        _need_amount(new.amount)
        _need_amount(new.amount + (old.amount if old else 0))
        scene.edit(scene.encounter, rewards=loot.with_more(scene.encounter.rewards, [new]))
        scene.step.set_title(f"add {brief(new.name)} to the rewards")
        added = _named(scene, new.name)
        return {"reward": added.name, "kind": added.kind, "amount": added.amount}

    def _reward(self, scene: Scene) -> Reward:
        name = read_name(self.name)
        counter = next((each for each in counter_names(scene) if fold(each) == fold(name)), None)
        gear = next((each for each in giveable_gear(scene).values() if fold(each.name) == fold(name)), None)
        amount = 1 if self.amount is None else self.amount
        if self.kind == "item" or (self.kind is None and gear and not counter):
            if gear is None:
                raise Refusal(f"The library has no gear called {brief(name)}.", field="name")
            usual = max(1, gear.supply.full) if gear.supply else 1
            return Reward(gear.name, "item", usual if self.amount is None else amount)
        if self.kind == "counter" or (self.kind is None and (counter or self.amount is not None)):
            return Reward(counter or name, "counter", amount)
        return Reward(name, "text", amount)


class SetReward(Command, frozen=True):
    """`amount` is how many there are in all, with those that have been given."""

    reward: str
    amount: int | None = None
    name: str | None = None

    def run(self, scene: Scene) -> None:
        new = old = _named(scene, self.reward)
        if self.amount is not None:
            _need_amount(self.amount)
            if self.amount < old.given:
                raise Refusal(f"{old.given:,} have been given already. Undo takes them back.", field="amount")
            # While any is loot, the change is to the loot, so that a copy of the encounter is still as prepared.
            prepared = min(old.prepared, self.amount) if old.loot else self.amount
            new = replace(new, prepared=prepared, loot=self.amount - prepared)
        if self.name is not None and (name := read_name(self.name)) != old.name:
            if old.kind == "item" or old.shares:
                raise Refusal("Gear, and what has been given, keep their names. Add another reward.", field="name")
            if _find(scene, name) not in (None, old):
                raise Refusal(f"{brief(name)} is among the rewards already.", field="name")
            new = replace(new, name=name)
        _put(scene, old, new)
        scene.step.set_title(f"change the reward {brief(old.name)}")


class RemoveReward(Command, frozen=True):
    """What has been given of it stays given."""

    reward: str

    def run(self, scene: Scene) -> None:
        reward = _named(scene, self.reward)
        _put(scene, reward, None)
        scene.step.set_title(f"remove the reward {brief(reward.name)}")


@contextmanager
def member_at_hand(scene: Scene, character: int) -> Iterator[Unit]:
    """A party member's unit here or, with the scene looking there meanwhile, in the party itself."""
    scene.get(Character, character, PARTY)  # refuses one who has left the party
    here = scene.encounter.id
    if all(unit.character != character for unit in scene.units.values()):
        scene.enter(PARTY)
    yield next(unit for unit in scene.units.values() if unit.character == character)
    if scene.encounter.id != here:
        scene.enter(here)


def _add_to_counter(scene: Scene, unit: Unit | None, name: str, amount: int) -> int:
    """Returns how much there was room for. One who has no such counter is given it."""
    if fold(name) not in own(scene, unit):
        SaveCounter(unit.id if unit else 0, Counter(name, capped=False)).save(scene, unit)
    counter = own(scene, unit)[fold(name)]
    holder = scene.characters[unit.character] if unit else scene.campaign
    before = counters.value(holder, counter)
    return counters.set_value(scene, holder, counter, before + amount) - before


def _hand_over(scene: Scene, unit: Unit, gear: Gear, amount: int) -> int:
    """Returns how many it takes. A sheet holds one of anything that is not used up."""
    character = scene.characters[unit.character]
    carried = next((each for each in character.sheet.gear if fold(each.name) == fold(gear.name)), None)
    if carried:
        return _add_to_counter(scene, unit, carried.name, amount) if carried.supply else 0
    scene.put(scene.game.outfitted(scene, character, (*character.sheet.gear, gear)))
    counters.restock(scene, unit, (gear,))
    if gear.supply is None:
        return 1
    return counters.set_value(scene, scene.characters[unit.character], gear.supply, amount)


class GiveReward(Command, frozen=True):
    """In equal shares to these party members' characters or, with none, to the party as a whole.

    With no `amount` it is all that is left. What does not divide evenly, or does not fit, stays on offer.
    """

    backstage: ClassVar[bool] = True
    reward: str
    to: tuple[int, ...] = ()
    amount: int | None = None

    def run(self, scene: Scene) -> Reply:
        reward = _named(scene, self.reward)
        takers = tuple(dict.fromkeys(self.to))
        each = self._share(reward, len(takers) or 1)
        gear = self._gear(scene, reward)
        shares = []
        for character in takers:
            with member_at_hand(scene, character) as unit:
                shares.append(Share(scene.name(unit), _give(scene, unit, reward, gear, each)))
        if not takers:
            shares.append(Share("", _give(scene, None, reward, gear, each)))
        if not any(share.amount for share in shares):
            whose = "Nobody has" if len(takers) > 1 else f"{shares[0].to or 'The party'} has no"
            raise Refusal(f"{whose} room for any more {brief(reward.name)}.")
        given = replace(reward, shares=_added_up((*reward.shares, *shares)))
        _put(scene, reward, given)
        scene.step.set_title(f"give out {brief(reward.name)}")
        return {"given": {share.to or "party": share.amount for share in shares}, "left": given.left}

    def _share(self, reward: Reward, takers: int) -> int:
        if not reward.left:
            raise Refusal(f"{brief(reward.name)} has been given already.")
        amount = reward.left if self.amount is None else self.amount
        _need_amount(amount)
        if amount > reward.left:
            raise Refusal(f"Only {reward.left:,} of {brief(reward.name)} can still be given.", field="amount")
        if amount < takers:
            raise Refusal(f"{amount:,} {brief(reward.name)} cannot be split among {takers}.", field="amount")
        return amount // takers

    def _gear(self, scene: Scene, reward: Reward) -> Gear | None:
        if reward.kind != "item":
            return None
        if not self.to:
            raise Refusal(f"Someone must carry {reward.name}. Choose a member of the party.")
        gear = loot.gear_of(scene, reward)
        if gear is None:
            raise Refusal(f"{reward.name} is no longer in the library, and nobody here carries it.")
        return gear


def _give(scene: Scene, unit: Unit | None, reward: Reward, gear: Gear | None, amount: int) -> int:
    if gear and unit:
        amount = _hand_over(scene, unit, gear, amount)
    elif reward.kind == "counter":
        amount = _add_to_counter(scene, unit, reward.name, amount)
    if amount > 1 or (amount and reward.kind == "counter"):
        scene.say("rewards" if unit else "party-rewards", unit, what=reward.name, amount=amount)
    elif amount:
        scene.say("reward" if unit else "party-reward", unit, what=reward.name)
    return amount


def _added_up(shares: tuple[Share, ...]) -> tuple[Share, ...]:
    amounts: dict[str, int] = {}
    for share in shares:
        amounts[share.to] = amounts.get(share.to, 0) + share.amount
    return tuple(Share(to, amount) for to, amount in amounts.items() if amount)


class ShowAftermath(Command, frozen=True):
    query: ClassVar[bool] = True

    def run(self, scene: Scene) -> Reply:
        from gm_companion.model.aftermath.summary import reply_of  # which launch has no need of

        need_encounter(scene)
        return {"aftermath": reply_of(scene)}
