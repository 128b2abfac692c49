"""What an encounter keeps for the end of its fight. None of it is in the players' view."""

from typing import Annotated, Literal

from gm_companion.model.saved import Count, Few, Id, Name, Saved, Side, Text


class Felled(Saved, frozen=True, array_like=True):
    unit: Id
    name: Name
    members: Count = 0  # of a squad, how many. 0 for one who stood alone


class Deeds(Saved, frozen=True):
    """What one unit has done and suffered in a fight. It outlasts the unit, which the GM may clear away."""

    name: Name = ""
    side: Side = "enemy"
    dealt: Count = 0  # to the other side
    taken: Count = 0
    felled: tuple[Felled, ...] = ()
    criticals: Count = 0
    fumbles: Count = 0
    fate: Count = 0
    struck_by: Id = 0  # the foe who last hurt it, and so has felled it if it falls
    left_by: Literal["", "falling", "fleeing"] = ""  # how it last went out of the fight


class Fighter(Saved, frozen=True):
    """A unit as the fight left it."""

    unit: Id
    deeds: Deeds
    in_party: bool = False
    state: Name = ""  # the game's word for what became of it. Empty for one who stood


class Result(Saved, frozen=True):
    rounds: Count = 0
    beaten: tuple[Side, ...] = ()  # the sides that had nobody left standing
    fighters: tuple[Fighter, ...] = ()  # the party, and whoever else fell or fled
    raised: tuple[Id, ...] = ()  # the party's characters who have gone up a level since
    objective: Text = ""  # in words, if there was one
    is_met: bool = False

    @property
    def winner(self) -> Side | None:
        if self.is_met:
            return "ally"
        if len(self.beaten) != 1:
            return None
        return "ally" if "enemy" in self.beaten else "enemy"


class Share(Saved, frozen=True, array_like=True):
    to: Name  # empty for the party as a whole
    amount: Count


RewardKind = Literal["counter", "item", "text"]


class Reward(Saved, frozen=True):
    """No two of an encounter's have the same name."""

    name: Name  # of a counter or of a piece of gear, or the text itself
    kind: RewardKind = "text"
    prepared: Count = 0
    loot: Count = 0  # how many more the fallen carried
    shares: tuple[Share, ...] = ()  # what has been given so far

    @property
    def amount(self) -> int:
        return self.prepared + self.loot

    @property
    def given(self) -> int:
        return sum(share.amount for share in self.shares)

    @property
    def left(self) -> int:
        return max(0, self.amount - self.given)


Rewards = Annotated[tuple[Reward, ...], Few]
