"""What format 1 stored where format 2 has abilities. Reading by these names the fault in a file written by hand."""

from typing import Annotated, Literal

from msgspec import Meta, field

from gm_companion.model.saved import Count, Few, Id, Name, Number, Saved, Text

_Small = Annotated[int, Meta(ge=-999, le=999)]
_Size = Annotated[int, Meta(ge=0, le=999)]
Amounts = dict[str, Number]


class Condition(Saved, frozen=True):
    name: Name = ""
    law: Text = ""
    modifiers: Amounts = field(default_factory=dict)
    ends: Literal["fight", "rounds", "breath", "lifted"] = "fight"
    rounds: Count = 0
    anchor: Id = 0
    subject: Name = ""
    waits: bool = False
    secret: bool = False


class Maneuver(Saved, frozen=True):
    name: Name = ""
    kind: Literal["technique", "kata", "stance", "aptitude", "upkeep"] = "technique"
    use: Literal["attack", "defence", "other"] = "attack"
    cost: _Size = 2
    attribute: Literal["courage", "finesse", "physique", "wisdom", "presence", "fate"] = "courage"
    skill: Name = ""
    stage: Literal["untrained", "novice", "trained", "licensed", "master", "saint"] = "untrained"
    reach: Literal["zone", "melee", "near", "far"] = "melee"
    modifier: _Small = 0
    wounds: _Size = 1
    critical_wounds: _Size | None = None
    pierce: _Size = 0
    direct: _Size = 0
    heals: _Size = 0
    modifiers: Amounts = field(default_factory=dict)
    conditions: Annotated[tuple[Condition, ...], Few] = ()
    scent: Text = ""
    law: Text = ""

    @property
    def role(self) -> str:
        """Only a technique or a Kata had a `use`."""
        return self.use if self.kind in ("technique", "kata") else self.kind


class Kit(Saved, frozen=True):
    """The one field of it that has changed."""

    maneuvers: Annotated[tuple[Maneuver, ...], Few] = ()


class Effect(Saved, frozen=True):
    do: Name = ""
    who: Name = ""
    amount: Number = 0
    condition: Condition | None = None
