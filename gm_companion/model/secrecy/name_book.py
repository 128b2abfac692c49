"""Works out the players' names for the units of one encounter. `known_names.py` states the rule.

A name's stem is what stands before its number. The number is a count if it tells namesakes apart, as the 2 does among
Goblin 1 to Goblin 3. The 88 of Patrol 88 is no count: it is part of the name, and never changes.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gm_companion.model.names import (
    Namer,
    NameRequest,
    by_stem,
    counted_without,
    counts_among,
    fold,
    place_of,
    split_number,
)
from gm_companion.model.records import Character, Introduction, Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene

NOBODY = 0  # the character of an introduction that only keeps a removed unit's number from being given again


class Face(NamedTuple):
    """A character's name or alias, as the GM has it."""

    character: int
    written: str
    is_alias: bool


def true_face(character: Character) -> Face:
    return Face(character.id, character.name, is_alias=False)


def outward_face(character: Character) -> Face:
    return Face(character.id, character.alias, is_alias=True) if character.alias else true_face(character)


def is_new(scene: "Scene", unit: Unit) -> bool:
    """Whether the step in progress added it."""
    return unit.id >= scene.state.campaign.next_id


def _face_of(introduction: Introduction) -> Face:
    return Face(introduction.character, introduction.face, is_alias=introduction.is_alias)


def _closed_up(
    stem: str, names: Mapping[int, str], freed: Mapping[int, str], counts: Collection[int]
) -> list[tuple[str, str]]:
    """Each of one stem's `names`, lowest first, with what it becomes once the `freed` numbers are closed up.

    Goblin 1 and Goblin 3, with 2 freed, become Goblin 1 and Goblin 2. Goblin 2 alone, with 1 freed, becomes Goblin.
    """
    gaps = {number for number in freed if number in counts and number not in names}
    if not gaps:
        return []
    first_had_no_number = 1 in gaps and fold(freed[1]) == stem
    first_needs_no_number = first_had_no_number or len(names) == 1
    closed = []
    gaps_below = 0
    for number in sorted(counts):
        if number in gaps:
            gaps_below += 1
            continue
        name = names[number]
        if fold(name) == stem:  # it has no number to lower
            continue
        written_stem, _ = split_number(name)
        lower = number - gaps_below
        if lower == 1 and first_needs_no_number:
            closed.append((name, written_stem))
        else:
            closed.append((name, f"{written_stem} {lower}"))
    return closed


class NameBook:
    """A working copy of the encounter's introductions, for these of its units."""

    def __init__(self, scene: "Scene", units: Collection[Unit]) -> None:
        self._in_sight: dict[Face, bool] = {}
        self._outward: list[Face] = []
        for unit in units:
            character = scene.characters[unit.character]
            outward = outward_face(character)
            self._outward.append(outward)
            if outward.is_alias:
                self._in_sight[true_face(character)] = False
            self._in_sight[outward] = not unit.hidden
        self._present: dict[Face, Introduction] = {}
        self._departed: list[Introduction] = []  # removed or renamed since this fight began
        for introduction in scene.encounter.introduced:
            if (face := _face_of(introduction)) in self._in_sight:
                self._present[face] = introduction
            elif introduction.stage == "seen" and scene.encounter.phase != "setup":
                self._departed.append(introduction)
        if not scene.encounter.introduced:
            self._begin(scene, [unit for unit in units if not is_new(scene, unit)])
        self._keep_own_names(scene.encounter.introduced or self.introductions())

    def introductions(self) -> tuple[Introduction, ...]:
        return (*self._departed, *self._present.values())

    def __getitem__(self, face: Face) -> Introduction:
        return self._present[face]

    def _begin(self, scene: "Scene", units: Collection[Unit]) -> None:
        """Nothing has been noted, so the units that were already here start from the GM's names."""
        characters = [scene.characters[unit.character] for unit in units]
        encounter = scene.encounter
        counted = set(encounter.counted)
        for character in characters:
            self._present[true_face(character)] = Introduction(
                character.id, character.name, stage="unseen", counted=character.name in counted
            )
        before = scene.state.of(type(encounter)).get(encounter.id)
        was_shown = scene.state.campaign.shown == encounter.id or (before is not None and before.phase != "setup")
        if units and was_shown:
            self._resume_format_1(scene, units)
        elif encounter.unseen:
            self.close_gaps(encounter.unseen)

    def _resume_format_1(self, scene: "Scene", units: Collection[Unit]) -> None:
        """Format 1 noted no names. It showed the GM's, with every number closed up over those never seen."""
        taken = {fold(face.written) for face, in_sight in self._in_sight.items() if in_sight and face in self._present}
        for unit in units:
            face = outward_face(scene.characters[unit.character])
            if face.is_alias and fold(face.written) not in taken:
                self._put(face, face.written)
                if not unit.hidden:
                    taken.add(fold(face.written))
        met = [outward_face(scene.characters[unit.character]) for unit in units if unit.hidden and unit.met]
        self._in_sight.update(dict.fromkeys(met, True))
        self.close_gaps(scene.encounter.unseen, all_count=True)
        self.mark_seen()
        self._in_sight.update(dict.fromkeys(met, False))
        retired = [name for name in scene.encounter.retired if name not in scene.encounter.unseen]
        self._departed += [Introduction(NOBODY, name) for name in retired]

    def _keep_own_names(self, earlier: Collection[Introduction]) -> None:
        """To take an alias that is the unit's own name changes nothing for the players.

        So when Gaki 2 becomes a Kitsune with the alias Gaki 2, the alias inherits the introduction of the old name.
        """
        unnamed = [face for face in self._outward if face.is_alias and face not in self._present]
        if not unnamed:
            return
        by_character = defaultdict(list)
        for each in earlier:
            if each.stage != "withheld":
                by_character[each.character].append(each)
        for face in unnamed:
            own = by_character[face.character]
            as_known = [each for each in own if fold(each.name) == fold(face.written)]
            as_written = [each for each in own if fold(each.face) == fold(face.written)]
            if as_known:
                self._inherit(face, as_known[-1], face.written)
            elif as_written:
                self._inherit(face, as_written[-1], as_written[-1].name)

    def _inherit(self, face: Face, earlier: Introduction, name: str) -> None:
        self._put(face, name)
        self._present[face] = replace(self._present[face], stage=earlier.stage, counted=earlier.counted)

    def _put(self, face: Face, name: str, *, withheld: bool = False) -> None:
        self._present[face] = Introduction(
            character=face.character,
            face=face.written,
            instead="" if name == face.written else name,
            stage="withheld" if withheld else "unseen",
            is_alias=face.is_alias,
        )

    def _held_names(self) -> list[str]:
        return [each.name for each in self._present.values() if each.stage != "withheld"]

    def name_newcomers(self, requests: Mapping[Face, NameRequest], *, among_players: Collection[Face] = ()) -> None:
        """`requests` are what the GM asked for in adding units. Any other new face was typed just as it is.

        The requests of the faces `among_players` are in the players' numbering already, and the rest in the GM's.
        """
        names: dict[Face, NameRequest] = {}
        aliases: dict[Face, NameRequest] = {}
        typed: set[Face] = set()
        for face, in_sight in self._in_sight.items():
            if face in self._present:
                continue
            request = requests.get(face, NameRequest(face.written, "exact"))
            if request.name == face.written and face not in among_players:
                typed.add(face)
            if not in_sight:
                self._withhold(face, request, typed)
            elif face.is_alias:
                aliases[face] = request
            else:
                names[face] = request
        if names:
            self._name_in_the_open(names, typed)
        if aliases:
            self._name_aliases(aliases, typed)
        self._name_revealed()

    def _withhold(self, face: Face, request: NameRequest, typed: Collection[Face]) -> None:
        self._put(face, self._without_count(face.written) if face in typed else request.name, withheld=True)

    def _name_in_the_open(self, wanted: Mapping[Face, NameRequest], typed: Collection[Face]) -> None:
        """Gives each new true name that is in sight what was asked for, or the next number if that is taken.

        Names that are free go first: a Goblin and a Goblin 2 who join a Goblin become Goblin 3 and Goblin 2.
        """
        namer = Namer(self._held_names())
        namer.retire(each.name for each in self._departed if each.character == NOBODY)
        requests = dict(wanted)
        for face in sorted(wanted, key=lambda face: place_of(wanted[face].name)[1]):  # Goblin 10 follows Goblin 9
            if face in typed:
                requests[face] = wanted[face]._replace(name=self._counted_on(face.written))
            if requests[face].way == "exact" and namer.is_free(requests[face].name):
                self._put(face, namer.give(requests.pop(face)))
        for face, request in requests.items():
            self._put(face, namer.give(request))
        # The GM may give a departed unit's name to another. If the first comes back, it is named afresh.
        given = {fold(self._present[face].name) for face in wanted}
        self._departed = [each for each in self._departed if each.character == NOBODY or fold(each.name) not in given]

    def _name_aliases(self, wanted: Mapping[Face, NameRequest], typed: Collection[Face]) -> None:
        """A new alias keeps its number if that is free. Otherwise it is left for `_name_revealed` to give the next."""
        taken = {fold(name) for name in (*self._held_names(), *(each.name for each in self._departed))}
        true_names = {fold(face.written) for face in self._in_sight if not face.is_alias}
        for face in sorted(wanted, key=lambda face: place_of(wanted[face].name)[1]):
            name, way = wanted[face]
            # A number that the GM has given to another unit can only be meant as the players have it.
            if face in typed and fold(name) not in true_names:
                name = self._counted_on(name)
            has_number = split_number(name)[1] > 0
            may_be_first = way == "exact" and fold(f"{name} 1") not in taken
            if fold(name) not in taken and (has_number or may_be_first):
                self._put(face, name)
                taken.add(fold(name))
            else:
                self._withhold(face, wanted[face], typed)

    def _name_revealed(self) -> None:
        """What comes out of hiding, or from behind an alias, never takes a name that anybody has had in this fight."""
        revealed = [face for face, in_sight in self._in_sight.items() if in_sight and self[face].stage == "withheld"]
        if revealed:
            namer = Namer([*self._held_names(), *(each.name for each in self._departed)])
            for face in revealed:
                self._put(face, namer.next(self._present[face].name))

    @cached_property
    def _gm_places(self) -> dict[tuple[str, int], Face]:
        """The face that bears each of the GM's counts, by stem and number: ("goblin", 2) for Goblin 2.

        Of two that are written alike, it is the one in sight, or else the true name.
        """
        by_precedence = sorted(self._in_sight, key=lambda face: (self._in_sight[face], not face.is_alias))
        faces = {face.written: face for face in by_precedence}
        stems = by_stem(faces).items()
        return {(stem, number): faces[names[number]] for stem, names in stems for number in counts_among(names)}

    def _without_count(self, name: str) -> str:
        stem, number = place_of(name)
        is_lone_first = number == 1 and (stem, 2) not in self._gm_places
        return split_number(name)[0] if (stem, number) in self._gm_places and not is_lone_first else name

    def _counted_on(self, name: str) -> str:
        """A count that the GM typed, in the players' numbering: one more than they have for the namesake before it.

        After Goblin 1 and a hidden Goblin 2, a typed Goblin 3 becomes Goblin 2. Patrol 88 stays as it is.
        """
        stem, number = place_of(name)
        if number == 1 or (stem, number) not in self._gm_places:
            return name
        last = number - 1
        waiting_aliases = 0  # they are named after the true names, which leave room for them
        while (stem, last) in self._gm_places:
            face = self._gm_places[stem, last]
            before = self._present.get(face)
            if before is None:
                if not face.is_alias:  # it is being added in this same step, and the app is still to number it
                    break
                waiting_aliases += 1
            elif before.stage != "withheld":
                if place_of(before.name)[0] == stem:
                    last = place_of(before.name)[1]
                break
            last -= 1
        return f"{split_number(name)[0]} {last + waiting_aliases + 1}"

    def is_gap(self, face: Face) -> bool:
        """Whether it holds a name, but went out of sight before the players saw it."""
        return self._present[face].stage == "unseen" and not self._in_sight[face]

    def close_gaps(self, gone: Collection[str] = (), *, all_count: bool = False) -> None:
        """Takes back the name of each gap, and moves the counts above it down. Names in `gone` are gaps too."""
        gaps = {face: self._present[face].name for face in self._present if self.is_gap(face)}
        if not gaps and not gone:
            return
        holders = {
            each.name: face for face, each in self._present.items() if each.stage != "withheld" and face not in gaps
        }
        held, freed = by_stem(holders), by_stem([*gone, *gaps.values()])
        taken = {fold(name) for name in (*holders, *(each.name for each in self._departed))}
        counted: set[tuple[str, int]] = set()
        for stem, freed_names in freed.items():
            names = held.get(stem, {})
            numbers = {*names, *freed_names}
            counts = numbers if all_count else counts_among(numbers)
            if len(numbers) > 1:
                counted.update((stem, number) for number in counts)
            for name, lower in _closed_up(stem, names, freed_names, counts):
                if self._present[holders[name]].stage == "unseen" and fold(lower) not in taken:
                    taken.discard(fold(name))
                    taken.add(fold(lower))
                    self._put(holders[name], lower)
        for face, name in gaps.items():
            self._put(face, split_number(name)[0] if place_of(name) in counted else name, withheld=True)

    def mark_seen(self) -> None:
        for face, introduction in self._present.items():
            if introduction.stage == "unseen" and self._in_sight[face]:
                self._present[face] = replace(introduction, stage="seen")

    def remember_counts(self, going: Collection[Face]) -> None:
        """As `namesakes.remember_counts` does for the GM's names."""
        held = {each.name: face for face, each in self._present.items() if each.stage != "withheld"}
        before = {name for name, face in held.items() if self._present[face].counted}
        after = counted_without({name for name, face in held.items() if face in going}, held, before)
        for name in before.symmetric_difference(after):
            self._present[held[name]] = replace(self._present[held[name]], counted=name not in before)

    def retire(self, face: Face) -> None:
        """As among the GM's names, the number of a unit that is removed from a fight is not given again."""
        introduction = self._present[face]
        if introduction.stage != "withheld" and split_number(introduction.name)[1]:
            self._departed.append(Introduction(NOBODY, introduction.name))
