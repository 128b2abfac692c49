"""Namesakes come, go, hide and change faces at random, in two worlds whose players have seen just the same.

One of the two also has units that are never seen. For a long run, set
GM_COMPANION_NAME_SEEDS=5000.
"""

import os
import random

import pytest

from gm_companion import content
from gm_companion.model.command import execute, look
from gm_companion.model.commands.encounters import Display
from gm_companion.model.commands.fight import Finish, Start
from gm_companion.model.commands.units import AddUnit, CopyUnit, Hide, RemoveUnit, SetUnit
from gm_companion.model.names import fold
from gm_companion.model.secrecy.known_names import known_names

SEEDS = int(os.environ.get("GM_COMPANION_NAME_SEEDS", "60"))
STEPS = 40
NAMES = ("Gaki", "Gaki", "Monk", "Patrol 88")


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

    def is_free(self, name):
        scene = self.scene
        return all(scene.name(unit) != name for unit in scene.units.values())

    def names(self):
        """By place in `shared`."""
        return {self.shared.index(id): name for id, name in known_names(self.scene).items()}


def new_units(chance, *, hidden):
    values = {"hidden": "yes" if hidden else "no"}
    if chance.random() < 0.3:
        values["alias"] = chance.choice(NAMES)
    return {"name": chance.choice(NAMES), "values": values, "copies": chance.choice((1, 1, 2, 3))}


def change_unseen(world, chance):
    if not world.own or chance.random() < 0.4:
        world.run(AddUnit(**new_units(chance, hidden=True)), world.own)
        return
    id, name = chance.choice(world.own), chance.choice(NAMES)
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


def change_both(worlds, chance, present):
    """`present` holds the places in `shared` of those who have not been removed."""
    first = worlds[0]
    action = chance.choice(("add", "add", "copy", "hide", "hide", "alias", "rename", "remove", "phase", "display"))
    count = len(first.shared)
    place = chance.choice(present) if present else None
    name, flip, copies = chance.choice((*NAMES, "Oni")), chance.random() < 0.5, chance.choice((1, 2))
    added = new_units(chance, hidden=chance.random() < 0.3)
    can_rename = all(world.is_free(name) for world in worlds)
    for world in worlds:
        scene = world.scene
        if action == "phase":
            world.run(Start() if scene.encounter.phase == "setup" else Finish())
        elif action == "display":
            world.run(Display(flip))
        elif action == "add" or place is None:
            world.run(AddUnit(**added), world.shared)
        elif action == "copy":
            world.run(CopyUnit(world.shared[place], copies), world.shared)
        elif action == "hide":
            world.run(Hide(world.shared[place], not scene.units[world.shared[place]].hidden))
        elif action == "alias":
            world.run(SetUnit(world.shared[place], {"alias": name if flip else ""}))
        elif action == "rename" and can_rename:
            world.run(SetUnit(world.shared[place], {"name": name}))
        elif action == "remove":
            world.run(RemoveUnit(world.shared[place]))
    if action == "remove" and place is not None:
        present.remove(place)
    present += range(count, len(first.shared))


def play_out(state, seed):
    chance = random.Random(seed)
    plain, secretive = worlds = World(state), World(state)
    present, bearers = [], {}
    for step in range(STEPS):
        if chance.random() < 0.35:
            change_unseen(secretive, chance)
        else:
            change_both(worlds, chance, present)
        names, scene = plain.names(), plain.scene
        assert secretive.names() == names, f"seed {seed}, step {step}"
        assert len(set(map(fold, names.values()))) == len(names), f"seed {seed}, step {step}"
        if scene.encounter.phase == "setup":  # between fights, a name is free once its bearer has given it up
            bearers = {}
        if scene.campaign.shown:
            for place, name in names.items():
                spelling = name.removesuffix(" 1")  # a plain Gaki is also Gaki 1
                assert bearers.setdefault(spelling, place) == place, f"seed {seed}, step {step}"


@pytest.mark.parametrize("game", content.GAMES)
def test_names_depend_only_on_what_the_players_have_seen_and_never_change_hands(new_play, game):
    state = new_play(game).campaign.state
    for seed in range(SEEDS):
        play_out(state, f"{game} {seed}")
