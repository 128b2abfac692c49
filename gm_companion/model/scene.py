"""A working copy of the campaign, looking at one encounter. Commands read and write through it."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final, Self, TypeVar, cast

from msgspec.structs import replace

from gm_companion.model.abilities.occasions import NO_OCCASION, Chain, Moment, Occasion
from gm_companion.model.abilities.records import Condition, Trigger
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.abilities.watchers import Watchers
from gm_companion.model.aftermath import deeds
from gm_companion.model.dice import throwing
from gm_companion.model.dice.calls import ONLY_SHOT, Call, Rolled, Shot
from gm_companion.model.dice.source import Dice
from gm_companion.model.log import Entry, Log, Throw, Who
from gm_companion.model.messages import Message
from gm_companion.model.records import PARTY, Campaign, Character, Encounter, Prompt, Record, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy import entries, steps
from gm_companion.model.secrecy.known_names import names_in_log, naming
from gm_companion.model.state import Change, R, State, overlay
from gm_companion.model.step import Step
from gm_companion.model.tallies import Tally
from gm_companion.model.wording import Edits, Remark, Remarks


def _no_chance() -> float:
    raise AssertionError("This scene is for looking, and has no dice.")


def _gains_something_to_watch(watchers: Watchers, before: Any, after: Any) -> bool:
    """For two versions of a unit, a character or a zone."""
    if before is None or (after.conditions is not before.conditions and not watchers.covers(after.conditions)):
        return True
    if after.shelf == "unit":
        return after.stance is not before.stance and after.stance is not None and not watchers.covers((after.stance,))
    return after.shelf == "character" and after.sheet is not before.sheet


class Scene:
    """Edits are kept here and never reach `state`. `changes` gives them, for the campaign to save or to throw away."""

    campaign: Campaign
    encounter: Encounter
    units: Mapping[int, Unit]  # those who take part. See `seating`
    wings: Mapping[int, Unit]  # those who wait to
    characters: Mapping[int, Character]  # this encounter's and the party's
    zones: Mapping[int, Zone]

    def __init__(
        self, state: State, at: int = 0, dice: Dice | None = None, *, step: Step | None = None, log: Log | None = None
    ) -> None:
        self.state = state
        self.game = state.game
        self.campaign = state.campaign
        self.dice = dice or Dice(_no_chance)
        self.step: Final = step or Step()
        self.log: Final = log or Log()
        self.chain: Final = Chain()
        self.shot = ONLY_SHOT  # see `during`
        self.shares_auras = True  # see `passives.apart`
        self.between_turns: Callable[[], None] | None = None  # called as a turn or a round has ended, for a forecast
        self._changed: dict[int, Record] = {}
        self._dropped: dict[int, Record] = {}
        self._moved_from: dict[int, int] = {}  # the home in which `state` has a record that `rehome` moved
        self._is_backstage = False
        self.enter(at or self.campaign.open)

    def enter(self, encounter: int) -> None:
        """Looks at another encounter, keeping the edits made so far."""
        self.encounter = self.get(Encounter, encounter)
        self.characters = self.of(Character, PARTY) | self.of(Character, encounter)
        self.zones = self.of(Zone, encounter)
        self._seat(self.of(Unit, encounter))

    def _seat(self, everyone: dict[int, Unit]) -> None:
        self.wings = {id: unit for id, unit in everyone.items() if unit.waits}
        self.units = everyone
        if self.wings and not self._is_backstage:
            self.units = {id: unit for id, unit in everyone.items() if not unit.waits}
        # What the players call each unit. Working that out for every entry would make a crowd's log quadratic.
        self._known_names: dict[int, str] = {}
        self._watchers: Watchers | None = None
        # What follows from the house rules and each unit's, character's and zone's `bearing`, until one changes.
        self.derived: dict[Hashable, Any] = {}
        # The same three mappings by shelf, for `put` and `drop` to keep up to date.
        self._live = cast(
            dict[str, dict[int, Record]],
            {"unit": self.units, "character": self.characters, "zone": self.zones},
        )

    @property
    def everyone(self) -> Mapping[int, Unit]:
        """Those who take part and those who wait, in the order in which they were added."""
        return dict(sorted({**self.units, **self.wings}.items())) if self.wings else self.units

    @property
    def headcount(self) -> int:
        return len(self.units) if self._is_backstage else len(self.units) + len(self.wings)

    def set_backstage(self, *, backstage: bool) -> None:
        """Backstage, `units` has those who wait as well, so that they can be prepared like any other.

        The rules never run backstage. That keeps whoever waits out of every order, total, aura and area.
        """
        if backstage != self._is_backstage:
            self._is_backstage = backstage
            if self.wings:
                self._seat(dict(self.everyone))

    @contextmanager
    def seating(self, *, backstage: bool) -> Iterator[None]:
        """As `set_backstage`, for the length of a block."""
        before = self._is_backstage
        self.set_backstage(backstage=backstage)
        try:
            yield
        finally:
            self.set_backstage(backstage=before)

    def copy(self) -> Self:
        """A scene with the edits made so far, and no dice. What is done to it leaves this one as it is."""
        copy = type(self)(self.state.after(self.changes()), self.encounter.id)
        copy.set_backstage(backstage=self._is_backstage)
        return copy

    def of(self, kind: type[R], home: int = 0) -> dict[int, R]:
        changed: dict[int, Record | None] = dict.fromkeys(self._dropped)
        for id, record in self._changed.items():
            changed[id] = record if record.shelf == kind.shelf and record.home == home else None
        return overlay(self.state.of(kind, home), cast(dict[int, R | None], changed))

    def get(self, kind: type[R], id: int, home: int = 0) -> R:
        record = self._changed.get(id) or self.state.of(kind, home).get(id)
        if record is None or id in self._dropped or (record.shelf, record.home) != (kind.shelf, home):
            raise Refusal(f"That {self.game.word(kind.shelf)} is no longer here.")
        return cast(R, record)

    def unit(self, id: int) -> Unit:
        unit = self.get(Unit, id, self.encounter.id)
        if unit.waits and not self._is_backstage:
            raise Refusal(f"{self.name(unit)} is waiting in the wings, and takes no part yet.")
        return unit

    def anyone(self, id: int) -> Unit | None:
        """Whether it takes part or waits."""
        return self.units.get(id) or self.wings.get(id)

    def zone(self, id: int) -> Zone:
        return self.get(Zone, id, self.encounter.id)

    def rule(self, id: str) -> int:
        """The setting of a house rule. A campaign that is older than the rule has it at its default."""
        setting = self.campaign.rules.get(id)
        return next(rule.default for rule in self.game.house_rules if rule.id == id) if setting is None else setting

    def name(self, unit: Unit) -> str:
        return self.characters[unit.character].name

    def standing(self, unit: Unit) -> bool:
        return not self.characters[unit.character].fallen

    def in_party(self, unit: Unit) -> bool:
        return self.characters[unit.character].home == PARTY

    def repertoire(self, unit: Unit) -> Repertoire:
        """What its sheet gives it. Each game's scene says."""
        raise NotImplementedError

    def lasting(self, unit: Unit) -> tuple[Condition, ...]:
        """What it carries with it: its conditions, the traits that are always on, and its stance."""
        found = unit.conditions + self.characters[unit.character].conditions + self.repertoire(unit).traits
        return (*found, unit.stance) if unit.stance else found

    def weapons(self, unit: Unit) -> list[str]:
        return [item.name for item in self.characters[unit.character].sheet.gear if item.is_weapon]

    @property
    def watchers(self) -> Watchers:
        if self._watchers is None:
            self._watchers = Watchers(self)
        return self._watchers

    def notice(
        self, trigger: Trigger, unit: Unit, occasion: Occasion = NO_OCCASION, *, ended: Condition | None = None
    ) -> None:
        """Something has befallen this unit. Its triggers go off when `triggers.run_pending` is next called."""
        if ended.abilities if ended else trigger in self.watchers.triggers:
            self.chain.pending.append(
                Moment(trigger, unit.id, occasion, ended, self.chain.depth, self.step.secret, self.step.blind)
            )

    def throw(self, *calls: Call, main: bool = True) -> list[Rolled]:
        """The dice for rolls that do not depend on each other. A `main` roll refuses too few of the GM's faces.

        Where the step `asks`, it stops here for whoever rolls at the table. A blind roll is never theirs to make.
        """
        return throwing.throw(self, calls, main=main)

    @contextmanager
    def during(self, shot: Shot) -> Iterator[None]:
        """What is rolled in this block, such as damage and a save, belongs to that one of several attacks."""
        before, self.shot = self.shot, shot
        try:
            yield
        finally:
            self.shot = before

    def move(self, unit: Unit, zone: int) -> Unit:
        """By the rules, and not by the GM's word, so that triggers go off."""
        left = self.units[unit.id].zone
        if "leaving" in self.watchers.triggers:
            self.chain.pending.append(
                Moment(
                    "leaving",
                    unit.id,
                    depth=self.chain.depth,
                    secret=self.step.secret,
                    blind=self.step.blind,
                    zone=left,
                )
            )
        moved = self.edit(unit, zone=zone)
        self.notice("entered", moved)
        return moved

    def new_id(self) -> int:
        id = self.campaign.next_id
        self.edit(self.campaign, next_id=id + 1)
        return id

    def put(self, record: R) -> R:
        self._changed[record.id] = record
        live = self._live.get(record.shelf)
        if live is self.units and (record.id in self.wings or record.waits):  # type: ignore[attr-defined]
            self._put_in_or_out_of_wings(cast(Unit, record))
        elif live is not None:
            if record.home == self.encounter.id or (record.home == PARTY and live is self.characters):
                before: Any = live.get(record.id)
                if self._known_names and naming(before) != naming(record):
                    self._known_names = {}
                if before is None or before.bearing(before) != before.bearing(record):
                    self.derived = {}
                    if self._watchers and _gains_something_to_watch(self._watchers, before, record):
                        self._watchers = None
                live[record.id] = record
        elif record.id == self.encounter.id:
            self.encounter = record  # type: ignore[assignment]  # `cast` is a call, and this runs for every breath
        elif record.id == self.campaign.id:
            rules, self.campaign = self.campaign.rules, cast(Campaign, record)
            if self.campaign.rules is not rules:
                self.derived = {}
        return record

    def _put_in_or_out_of_wings(self, unit: Unit) -> None:
        if unit.home != self.encounter.id:
            return
        if unit.waits and (unit.id in self.wings or unit.id not in self.units):  # so that many take linear time
            cast(dict[int, Unit], self.wings)[unit.id] = unit
            if self._is_backstage:
                self._live["unit"][unit.id] = unit
                self._known_names, self._watchers, self.derived = {}, None, {}
        else:
            self._seat(dict(sorted({**self.units, **self.wings, unit.id: unit}.items())))

    def add(self, record: R, home: int = 0) -> R:
        return self.put(replace(record, id=self.new_id(), home=home))

    def edit(self, record: R, /, **fields: Any) -> R:
        """Changes the record's latest version, so a stale one in hand undoes nothing."""
        latest: Any = self._changed.get(record.id, record)
        edited: R = replace(latest, **fields)
        return self.put(edited)

    def rehome(self, record: R, home: int) -> R:
        self._moved_from.setdefault(record.id, record.home)
        return self.edit(record, home=home)

    def drop(self, record: Record) -> None:
        self._changed.pop(record.id, None)
        self._dropped[record.id] = record
        self.derived = {}
        self._known_names = {}
        self._live.get(record.shelf, {}).pop(record.id, None)
        cast(dict[int, Unit], self.wings).pop(record.id, None)

    def changes(self) -> list[Change]:
        first_new = self.state.campaign.next_id
        changes = []
        for id, record in (self._dropped | self._changed).items():
            home = self._moved_from.get(id, record.home)
            before = self.state.of(type(record), home).get(id) if id < first_new else None
            after = self._changed.get(id)
            if before != after:
                changes.append(Change(before, after))
        return changes

    def refuse(self, *objections: Message) -> None:
        """Each is a game rule that says no. With the GM's override, play goes on and the log tells of it."""
        if objections:
            self.step.override(objections)

    def ask(self, prompt: Prompt) -> None:
        """A question that already waits is not asked twice, but becomes secret if this step is."""
        prompt = steps.left_waiting(self, prompt, (prompt.unit, prompt.target))
        prompts = self.encounter.prompts
        same = next(
            (each for each in prompts if replace(each, secret=prompt.secret, blind=prompt.blind) == prompt), None
        )
        if same is None:
            self.edit(self.encounter, prompts=(*prompts, prompt))
        elif prompt.secret and not same.blind:
            self.edit(self.encounter, prompts=tuple(prompt if each is same else each for each in prompts))

    def ask_again(self, prompt: Prompt) -> None:
        """A question that counts each time it comes up. Its `number` tells it from those like it."""
        highest = max((each.number for each in self.encounter.prompts if each.kind == prompt.kind), default=0)
        self.ask(replace(prompt, number=highest + 1))

    def say(
        self,
        event: str,
        actor: Unit | None = None,
        target: Unit | None = None,
        *,
        what: str = "",
        amount: int = 0,
        out_of: int = 0,
        throws: tuple[Throw, ...] = (),
        remarks: Remarks = (),
        edits: Edits = (),
        detail: str = "",
        reason: str = "",
        message: Message | None = None,
        seen: Tally | None = None,
    ) -> None:
        """Logs an event, fixing for good whether the players could see it."""
        if not self.log.kept:
            return
        phrase = self.game.phrases[event]
        named = [unit for unit in (actor, target) if unit]
        public = entries.is_public(self, phrase, named, has_dice=bool(throws))
        only = "" if public else entries.own_roller(self, phrase, actor, target, throws)
        if entries.is_marked_secret(self, phrase, named, throws) and not only:
            remarks = (Remark("secret"), *remarks)
        entry = Entry(
            event=event,
            actor=self._who(actor, public=public or only == "actor") if actor else None,
            target=self._who(target, public=public or only == "target") if target else None,
            what=what,
            amount=amount,
            out_of=out_of,
            throws=throws,
            remarks=remarks,
            edits=edits,
            detail=detail,
            reason=reason,
            message=message,
            seen=seen,
            public=public or bool(only),
            only=only,
        )
        self.log.entries.append(entry)
        deeds.note_rolls(self, entry)

    def _who(self, unit: Unit, *, public: bool) -> Who:
        if public and not self._known_names:
            self._known_names = names_in_log(self)
        known_as = self._known_names[unit.id] if public else ""
        return Who(id=unit.id, name=self.name(unit), known_as=known_as, ally=unit.side == "ally")


# For a class that looks at a scene. Left without its argument, such a class sees only what every game's scene has.
if TYPE_CHECKING:
    import typing_extensions

    SceneT = typing_extensions.TypeVar("SceneT", bound=Scene, default=Scene, covariant=True)
else:
    SceneT = TypeVar("SceneT")  # Python 3.11's own takes no default
