"""Namesakes are added, typed, imported, copied, renamed and removed at random.

For a long run, set GM_COMPANION_NAME_SEEDS=2500.
"""

import os
import random

import pytest

from gm_companion import content
from gm_companion.exchange.joining import distinct_names
from gm_companion.model.command import Command, execute, look
from gm_companion.model.commands.encounters import Display
from gm_companion.model.commands.fight import Finish, Start
from gm_companion.model.commands.units import AddUnit, CopyUnit, Hide, Recruiter, RemoveUnit, SetUnit
from gm_companion.model.names import fold, split_number
from gm_companion.model.secrecy.known_names import known_names

SEEDS = int(os.environ.get("GM_COMPANION_NAME_SEEDS", "40"))
STEPS = 40
# No run of namesakes grows long enough to reach these numbers, so none of them is a count.
NAMES = ("Gaki", "Gaki", "Gaki", "Monk", "Oni", "Patrol 887", "Patrol 888", "Gaki 500")
COUNTS = tuple(f"Gaki {number}" for number in (1, 2, 3, 4, 6, 10, 11))
OPEN_ACTIONS = ("add", "add", "import", "copy", "rename", "remove", "remove", "phase", "display")
ALL_ACTIONS = (*OPEN_ACTIONS, "hide", "hide", "alias")


class Import(Command, frozen=True):
    """Names its rows as every importer does. Each is a name, its copies and its values."""

    rows: tuple

    def run(self, scene):
        recruiter, added = Recruiter(scene), []
        given = distinct_names(recruiter, [(name, copies) for name, copies, _ in self.rows])
        for names, (_, _, values) in zip(given, self.rows, strict=True):
            added += [
                recruiter.add(scene.game.character_type(name=name), scene.game.unit_type(), values) for name in names
            ]
        recruiter.announce(added)


class World:
    def __init__(self, state):
        self.state = state
        self.shared = []  # ids of the units that both worlds have, in the same order
        self.own = []

    @property
    def scene(self):
        return look(self.state)

    def run(self, command, joining=None):
        before = set(self.scene.units)
        self.state = self.state.after(execute(self.state, command, random.Random(0).random).changes)
        if joining is not None:
            joining += [id for id in self.scene.units if id not in before]

    def is_free(self, name, action="rename"):
        characters = self.scene.characters.values()
        return all(name != (each.alias if action == "alias" else each.name) for each in characters)

    def names(self):
        """By place in `shared`."""
        return {self.shared.index(id): name for id, name in known_names(self.scene).items()}


def new_row(chance, names, *, hidden=False, may_have_alias=False):
    values = {"hidden": "yes" if hidden else "no"}
    if may_have_alias and chance.random() < 0.3:
        values["alias"] = chance.choice(names)
    return chance.choice(names), chance.choice((1, 1, 2, 3)), values


def adding(row):
    name, copies, values = row
    return AddUnit(name=name, values=values, copies=copies)


def change_unseen(world, chance):
    if not world.own or chance.random() < 0.4:
        world.run(adding(new_row(chance, NAMES, hidden=True, may_have_alias=True)), world.own)
        return
    id, name = chance.choice(world.own), chance.choice(NAMES + COUNTS)
    match chance.choice(("copy", "remove", "alias", "rename")):
        case "copy":
            world.run(CopyUnit(id, chance.choice((1, 2))), world.own)
        case "remove":
            world.run(RemoveUnit(id))
            world.own.remove(id)
        case "alias":
            world.run(SetUnit(id, {"alias": chance.choice((name, ""))}))
        case "rename" if world.is_free(name):
            world.run(SetUnit(id, {"name": name}))


def change_all(worlds, chance, names, *, secrets):
    """The same random action in each world. Returns which."""
    first = worlds[0]
    present = [place for place, id in enumerate(first.shared) if id in first.scene.units]
    action = chance.choice(ALL_ACTIONS if secrets else OPEN_ACTIONS) if present else "add"
    place = chance.choice(present) if present else None
    name, flip, copies = chance.choice(names), chance.random() < 0.5, chance.choice((1, 2))
    rows = [new_row(chance, names, hidden=secrets and chance.random() < 0.3, may_have_alias=secrets) for _ in range(3)]
    if action in ("rename", "alias") and not all(world.is_free(name, action) for world in worlds):
        action = "display"
    for world in worlds:
        scene = world.scene
        unit = scene.units[world.shared[place]] if present else None
        id = unit.id if unit else 0
        command = {
            "add": adding(rows[0]),
            "import": Import(tuple(rows)),
            "copy": CopyUnit(id, copies),
            "rename": SetUnit(id, {"name": name}),
            "remove": RemoveUnit(id),
            "phase": Start() if scene.encounter.phase == "setup" else Finish(),
            "display": Display(flip),
            "hide": Hide(id, not (unit and unit.hidden)),
            "alias": SetUnit(id, {"alias": name if flip else ""}),
        }[action]
        world.run(command, world.shared)
    return action


def seeds(game):
    return [f"{game} {seed}" for seed in range(SEEDS)]


@pytest.mark.parametrize("game", content.GAMES)
def test_with_nothing_hidden_or_aliased_the_names_are_the_gms(new_play, game):
    state = new_play(game).campaign.state
    for seed in seeds(game):
        chance, world = random.Random(seed), World(state)
        for step in range(STEPS):
            change_all([world], chance, NAMES + COUNTS, secrets=False)
            scene = world.scene
            assert known_names(scene) == {id: scene.name(unit) for id, unit in scene.units.items()}, (seed, step)


@pytest.mark.parametrize("game", content.GAMES)
def test_units_that_are_never_seen_make_no_difference(new_play, game):
    state = new_play(game).campaign.state
    for seed in seeds(game):
        chance, plain, secretive = random.Random(seed), World(state), World(state)
        secrets = chance.random() < 0.6
        for step in range(STEPS):
            if chance.random() < 0.35:
                change_unseen(secretive, chance)
            else:
                change_all([plain, secretive], chance, NAMES, secrets=secrets)
            assert secretive.names() == plain.names(), (seed, step)


def disguise(world, id, chance):
    """Behind the name that the players have for it, in one step or in two."""
    name, alias = {"name": "Kitsune"}, {"alias": known_names(world.scene)[id]}
    orders = [[name | alias], [alias, name]]
    if world.scene.encounter.phase == "setup":
        orders.append([name, alias])
    for values in chance.choice(orders):
        world.run(SetUnit(id, values))


@pytest.mark.parametrize("game", content.GAMES)
def test_a_unit_that_is_disguised_as_what_it_was_makes_no_difference(new_play, game):
    state = new_play(game).campaign.state
    for seed in seeds(game):
        chance, plain, disguised = random.Random(seed), World(state), World(state)
        secrets = chance.random() < 0.6
        for _ in range(chance.randrange(1, 12)):
            change_all([plain, disguised], chance, NAMES, secrets=secrets)
        scene = disguised.scene
        undisguised = [id for id in known_names(scene) if not scene.characters[scene.units[id].character].alias]
        # Beside a Gaki 1, the alias Gaki means one more of them.
        known = known_names(scene)
        undisguised = [id for id in undisguised if f"{known[id]} 1" not in known.values()]
        if not undisguised:
            continue
        id = chance.choice(undisguised)
        disguise(disguised, id, chance)
        assert disguised.names() == plain.names(), seed
        phase = Start() if scene.encounter.phase == "setup" else Display()
        for command in (phase, AddUnit("Gaki"), RemoveUnit(id), AddUnit("Gaki"), AddUnit("Monk")):
            plain.run(command, plain.shared)
            disguised.run(command, disguised.shared)
            assert disguised.names() == plain.names(), (seed, command)


@pytest.mark.parametrize("game", content.GAMES)
def test_covers_in_a_numbered_run_take_their_own_places(new_play, game):
    state = new_play(game).campaign.state
    for seed in seeds(game):
        chance, world, rows = random.Random(seed), World(state), []
        for number in range(1, chance.randrange(4, 13)):
            values = {"hidden": "yes" if number > 1 and chance.random() < 0.2 else "no"}
            if chance.random() < 0.4:
                rows.append((f"Fox{number}", 1, values | {"alias": f"Guard {number}"}))
            else:
                rows.append((f"Guard {number}", 1, values))
        for command in chance.choice(([Import(tuple(rows))], list(map(adding, rows)))):
            world.run(command, world.shared)
        numbers = [split_number(name)[1] for name in world.names().values()]
        assert numbers == list(range(1, len(numbers) + 1)), seed


@pytest.mark.parametrize("game", content.GAMES)
def test_a_name_that_has_been_seen_never_changes_hands(new_play, game):
    """Unless its bearer has been removed or renamed, and the GM then names another unit so."""
    state = new_play(game).campaign.state
    for seed in seeds(game):
        chance, world = random.Random(seed), World(state)
        bearers, seen = {}, {}  # the place that has had each name, and the name that each present face has had
        for step in range(STEPS):
            action = change_all([world], chance, NAMES + COUNTS, secrets=True)
            scene, names = world.scene, world.names()
            assert len(set(map(fold, names.values()))) == len(names), (seed, step)
            characters = {world.shared.index(id): scene.characters[unit.character] for id, unit in scene.units.items()}
            faces = {(place, face) for place, each in characters.items() for face in (each.name, f"as {each.alias}")}
            seen = {face: name for face, name in seen.items() if face in faces}
            if scene.encounter.phase == "setup":
                bearers = {name: place for (place, _), name in seen.items()}
            for place, name in names.items() if scene.campaign.shown else ():
                alias = characters[place].alias
                face = place, f"as {alias}" if alias else characters[place].name
                given_by_gm = action in ("add", "import", "copy", "rename", "display", "phase")
                if given_by_gm and name not in seen.values():
                    bearers.pop(name, None)
                assert bearers.setdefault(name, place) == place, (seed, step)
                assert seen.setdefault(face, name) == name, (seed, step)
