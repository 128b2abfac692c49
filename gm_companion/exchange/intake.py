"""Taking entries from a file into the library, so that nothing is doubled and nothing of the GM's is replaced."""

from collections.abc import Collection

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.abilities.contents import summoned_by, summoning
from gm_companion.model.abilities.renaming import called
from gm_companion.model.commands.library import kept_once, shelve
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import Namer, fold, read_name, split_number
from gm_companion.model.records import Template
from gm_companion.model.scene import Scene


class Intake(Struct):
    added: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # the library has just the same
    kept_own: list[str] = field(default_factory=list)  # it has a different class, background or school of that name
    renamed: dict[str, str] = field(default_factory=dict)  # what a creature is called here, by its folded name there

    def gains(self) -> Message:
        return message("library-gains", names=listed(self.added, 5)) if self.added else message("library-gains-nothing")


def _contents(entry: Template) -> Template:
    """Without its name and source, or the number that an earlier import gave to what it summons."""
    character = replace(entry.character, id=0, home=0, name="") if entry.character else None
    gear = called(entry.gear, "itself") if entry.gear else None
    bare = replace(entry, id=0, name="", source="", character=character, gear=gear)
    return summoning(bare, {name: split_number(name)[0] for name in summoned_by((entry,))})


def take_in(scene: Scene, entries: Collection[Template]) -> Intake:
    """Another entry of the same name is numbered, and what comes with it then summons it by that number."""
    intake = Intake()
    if not entries:
        return intake
    own = scene.of(Template).values()
    namer = Namer(entry.name for entry in own)
    namesakes: dict[str, list[Template]] = {}
    for entry in own:
        for name in {entry.name, split_number(entry.name)[0]}:  # an earlier import may have numbered it
            namesakes.setdefault(fold(name), []).append(entry)
    new: list[Template] = []
    new_by_name: dict[str, list[Template]] = {}
    for entry in entries:
        name = read_name(entry.name)
        alike = namesakes.get(fold(name), [])
        wanted = _contents(entry) if alike else None
        here = next((other for other in alike if _contents(other) == wanted), None)
        if here:
            intake.skipped.append(name)
        elif here := kept_once((*alike, *new_by_name.get(fold(name), ())), replace(entry, name=name)):
            intake.kept_own.append(name)
        else:
            here = shelve(scene, entry, namer)
            new.append(here)
            new_by_name.setdefault(fold(name), [here])
        if entry.character and here.name != name:
            intake.renamed.setdefault(fold(name), here.name)
    for entry in new:
        scene.put(summoning(entry, intake.renamed))
    intake.added = [entry.name for entry in new]
    return intake
