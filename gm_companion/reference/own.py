"""Pages for what a campaign itself holds: its conditions, its gear and their abilities.

There is one page for each name, with all that goes by it. It is written only when it is asked for.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Condition
from gm_companion.model.abilities.words import Words
from gm_companion.model.names import brief, fold, fold_for_search, listing
from gm_companion.model.records import PARTY, Character, ConditionKind, Gear, Template
from gm_companion.model.scene import Scene
from gm_companion.reference.entry import LONGEST_NAME, Block, Entry, bare
from gm_companion.reference.facts import facts_of

CHAPTER = "In this campaign"
MOST_FOUND = 40
_MOST_NAMESAKES = 12  # of one name, on one page


class _Held(Struct, frozen=True):
    gear: Gear
    holder: str  # the character or creature that has it, unless it is a library entry itself
    source: str  # what the library says of where it is from


class _Namesakes(Struct):
    name: str
    conditions: list[ConditionKind] = field(default_factory=list)
    gear: list[_Held] = field(default_factory=list)
    abilities: list[tuple[Ability, _Held]] = field(default_factory=list)


def _all_gear(scene: Scene) -> Iterator[_Held]:
    """The acting unit's comes first, as it is the likeliest to be meant. Copies of one piece count once."""
    library = scene.state.of(Template).values()
    units = sorted(scene.everyone.values(), key=lambda unit: unit.id != scene.encounter.active)
    characters = [*(scene.characters[unit.character] for unit in units), *scene.state.of(Character, PARTY).values()]
    listed = [_Held(replace(entry.gear, name=entry.name), "", entry.source) for entry in library if entry.gear]
    listed += [
        _Held(item, entry.name, entry.source)
        for entry in library
        if entry.character
        for item in entry.character.sheet.gear
    ]
    in_library: dict[str, list[_Held]] = {}
    for held in listed:
        in_library.setdefault(held.gear.name, []).append(held)
    carried = [
        next((held for held in in_library.get(item.name, ())[:_MOST_NAMESAKES] if held.gear == item), None)
        or _Held(item, character.name, "")
        for character in characters
        for item in character.sheet.gear
    ]
    seen: dict[str, list[Gear]] = {}
    for held in (*carried, *listed):
        namesakes = seen.setdefault(held.gear.name, [])
        if held.gear not in namesakes[:_MOST_NAMESAKES]:
            namesakes.append(held.gear)
            yield held


class OwnPages:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._facts = facts_of(scene.game)
        self._words = Words(scene.game)
        self._written: dict[str, Entry] = {}

    @cached_property
    def _by_name(self) -> Mapping[str, _Namesakes]:
        """By folded name, since two of the GM's own may differ only by an accent."""
        found: dict[str, _Namesakes] = {}

        def under(name: str) -> _Namesakes:
            return found.setdefault(fold(name), _Namesakes(name))

        for kind in self._scene.of(ConditionKind).values():
            under(kind.condition.name).conditions.append(kind)
        for held in _all_gear(self._scene):
            under(held.gear.name).gear.append(held)
            for ability in self._facts.abilities(held.gear):
                if fold(ability.name or held.gear.name) != fold(held.gear.name):
                    for name in (ability.name, *ability.other_names):
                        under(name).abilities.append((ability, held))
        found.pop("", None)
        return found

    @cached_property
    def _by_bare_name(self) -> Mapping[str, str]:
        return {bare(key): key for key in reversed(list(self._by_name))}

    def ability_names(self) -> list[str]:
        """Of those that do not go by their gear's."""
        return [each.name for each in self._by_name.values() if each.abilities]

    def conditions(self) -> list[Entry]:
        """Those of the ready conditions and hazards, in alphabetical order."""
        names = {fold(kind.condition.name) for kind in self._scene.of(ConditionKind).values()}
        return [self._page(key) for key in sorted(names) if key]

    def namesakes(self, names: Iterable[str]) -> Iterator[Block]:
        """For the foot of the game's own entry of one of these names, which is what looking it up finds."""
        for key in dict.fromkeys(filter(None, (self._by_bare_name.get(bare(name)) for name in names))):
            found = self._by_name[key]
            if found.abilities or found.gear:
                yield Block("heading", f"{found.name}, in this campaign:")
                yield from (block for block in self._page(key).own if block.kind != "text")

    def spelt(self, name: str) -> Entry | None:
        key = fold(name[:LONGEST_NAME])
        return self._page(key) if key in self._by_name else None

    def find(self, name: str) -> Entry | None:
        key = self._by_bare_name.get(bare(name))
        return self.spelt(name) or (self._page(key) if key else None)

    @cached_property
    def _searched(self) -> Mapping[str, str]:
        return {key: fold_for_search(key) for key in self._by_name}

    def search(self, words: Sequence[str]) -> list[Entry]:
        """Those with all the words in their name, the shortest names first."""
        keys = [key for key, name in self._searched.items() if all(word in name for word in words)]
        return [self._page(key) for key in sorted(keys, key=len)[:MOST_FOUND]]

    def _page(self, key: str) -> Entry:
        if key not in self._written:
            found = self._by_name[key]
            gear, abilities = found.gear[:_MOST_NAMESAKES], found.abilities[:_MOST_NAMESAKES]
            blocks = [block for kind in found.conditions for block in self._condition(kind)]
            blocks += [block for held in gear for block in self._gear(held)]
            blocks += self._abilities(abilities)
            scents = [*(held.gear.scent for held in gear), *(ability.scent for ability, _ in abilities)]
            self._written[key] = Entry(found.name, CHAPTER, scent=next(filter(None, scents), ""), own=tuple(blocks))
        return self._written[key]

    def _condition(self, kind: ConditionKind) -> Iterator[Block]:
        condition: Condition = kind.condition
        does = self._words.condition(condition, terrain=kind.terrain)
        yield Block("plain", f"{does}." if does else "")
        yield Block("plain", condition.law)
        yield Block("plain", f"Its tags: {listing(condition.tags)}." if condition.tags else "")
        if kind.terrain:
            yield Block("text", f"A [hazard], which bears on everyone in its {self._scene.game.zone_word}.")
        else:
            yield Block("text", f"A [condition] that its bearer has {self._words.duration(condition)}.")

    def _gear(self, held: _Held) -> Iterator[Block]:
        item, words = held.gear, self._words
        rows, term = self._facts.gear(self._scene, item)
        noun = self._scene.game.mechanics.vocabulary.ability.capitalize()
        abilities = [(each.name or item.name, words.in_full(each)) for each in self._facts.abilities(item)]
        yield Block("heading", _provenance(held.holder, held.source))
        yield Block("plain", item.law)
        yield Block("table", rows=rows)
        yield Block("table", rows=[(noun, "What it does"), *abilities])
        yield Block("table", rows=[("Counters",), *((words.counter(each),) for each in item.counters)])
        yield Block("text", f"See also [{term}].")

    def _abilities(self, abilities: Sequence[tuple[Ability, _Held]]) -> Iterator[Block]:
        """Those that read alike are told once."""
        by_line: dict[tuple[str, str, str], list[str]] = {}
        for ability, held in abilities:
            where = f"{held.gear.name} ({held.holder})" if held.holder not in ("", held.gear.name) else held.gear.name
            by_line.setdefault((self._words.law(ability), ability.law, held.source), []).append(where)
        for (line, law, source), places in by_line.items():
            yield Block("heading", _provenance(listing(dict.fromkeys(places)), source))
            yield Block("plain", line)
            yield Block("plain", law)
        if abilities:
            yield Block("text", "See also [how to read this|Ability].")


def _provenance(holder: str, source: str) -> str:
    return " · ".join(filter(None, (f"From {brief(holder, 200)}" if holder else "", source and f"Source: {source}")))
