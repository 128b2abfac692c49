"""What every saved value is built from: two base classes, and the types that carry the limits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_companion.model import limits

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
Place = Annotated[int, Meta(ge=-100_000, le=100_000)]
Few = Meta(max_length=limits.LIST_LENGTH)
Names = Annotated[tuple[Name, ...], Few]

Side = Literal["ally", "enemy"]


class Saved(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value inside a record."""


class MaybeSecret(Saved, frozen=True, kw_only=True):
    """Something that can be kept from the players. `model/secrecy/` decides what that means for each kind."""

    secret: bool = False


class LeftWaiting(MaybeSecret, frozen=True, kw_only=True):
    """A question or a held roll, which a later step takes up."""

    blind: bool = False  # a `Step.blind` had a hand in it, so no player is asked for its dice
