"""What a typed line states about a condition or a hazard. All that it leaves unsaid stays as it was."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.abilities import recurring
from gm_companion.model.abilities.records import ANCHORED, Amount, Condition, Ends, Modifier, Modifiers, When
from gm_companion.model.abilities.recurring import Recurring
from gm_companion.model.names import Ambiguous, begins, brief, fold, listing, plain_slug, spelt_as
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_SHORTEST_PREFIX = 3
_LIKENESS_OF_A_SLIP = 0.9


def meant(scene: Scene, typed: str, at_hand: Mapping[str, Condition], *, exact: bool) -> Condition:
    """The condition that is named in full or by a prefix, or else a new one."""
    from difflib import get_close_matches

    if whole := spelt_as(typed, at_hand):
        return at_hand[whole[0]]
    if exact or len(typed) < _SHORTEST_PREFIX:
        return Condition(typed)
    begun = [name for name in at_hand if begins(plain_slug(name), plain_slug(typed))]
    if len(begun) > 1:
        raise Ambiguous(
            f'The condition "{brief(typed)}" is ambiguous: {listing(begun)}. For a new one, put its name in quotes.',
            candidates=begun,
        )
    if begun:
        return at_hand[begun[0]]
    # A slip in the name of one of the game's own would make a condition that does nothing.
    own = {fold(condition.name): condition.name for condition in scene.game.conditions if condition.name in at_hand}
    near = get_close_matches(fold(typed), own, n=1, cutoff=_LIKENESS_OF_A_SLIP)
    return at_hand[own[near[0]]] if near else Condition(typed)


def _with_amounts(modifiers: Modifiers, amounts: Mapping[str, int]) -> Modifiers:
    """Each amount goes into the first plain modifier to that number, or else at the end.

    One with a scope or an aura stays as it is.
    """
    unplaced = dict(amounts)
    kept = []
    for each in modifiers:
        if each.what not in amounts or each.only or each.aura:
            kept.append(each)
        elif each.what in unplaced:
            kept.append(replace(each, amount=unplaced.pop(each.what)))
    return (*kept, *(Modifier(what, amount) for what, amount in unplaced.items()))


class Repeats(Struct, frozen=True, omit_defaults=True):
    """What is stated of recurring harm or healing. An amount of 0 ends it."""

    amount: Amount | None = None
    heals: bool = False  # goes with `amount`
    each: When | None = None
    pool: str | None = None
    sure: bool | None = None

    def over(self, scene: Scene, condition: Condition) -> Condition:
        now = recurring.recurring_of(condition)
        if self.amount == 0:
            return recurring.with_recurring(condition, None)
        if self.amount is not None:
            usual = Recurring(self.amount, next(iter(recurring.moments(scene.game).values())))
            now = replace(now or usual, amount=self.amount, heals=self.heals)
        if now is None:
            raise Refusal(f"Nothing recurs in {condition.name} yet. Say what, such as harm=1d4.", field="harm")
        now = replace(now, each=self.each or now.each, pool=self.pool or now.pool)
        return recurring.with_recurring(condition, now, sure=self.sure)


class Statement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    ends: Ends | None = None
    rounds: int = 0
    anchor: int = 0
    modifiers: dict[str, int] = field(default_factory=dict)
    tags: tuple[str, ...] | None = None
    repeats: Repeats | None = None
    public: bool = False  # with neither this nor a secret command, it stays as secret as it was

    @property
    def stated_end(self) -> Ends | None:
        if self.ends:
            return self.ends
        if self.rounds:
            return "rounds"
        return "breath" if self.anchor else None

    def over(self, scene: Scene, condition: Condition, *, secret: bool) -> Condition:
        """A timer that it states has yet to be begun."""
        new = replace(condition, modifiers=_with_amounts(condition.modifiers, self.modifiers))
        if self.tags is not None:
            new = replace(new, tags=self.tags)
        if self.repeats:
            new = self.repeats.over(scene, new)
        if secret or self.public:
            new = replace(new, secret=secret)
        if ends := self.stated_end:
            anchor = self._anchor(scene, new, ends)
            waits = new.waits and ends != "lifted"
            new = replace(new, ends=ends, rounds=self.rounds or new.rounds, anchor=anchor, waits=waits)
        return new

    def _anchor(self, scene: Scene, condition: Condition, ends: Ends) -> int:
        """A unit whose turn was to end it is forgotten once no turn does. One that it is aimed at is kept."""
        if self.anchor:
            return scene.unit(self.anchor).id
        return 0 if condition.ends in ANCHORED and ends not in ANCHORED else condition.anchor
