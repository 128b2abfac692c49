"""A new campaign, with its own copy of everything that the GM can edit."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.console.line import Verb
from gm_companion.console.readings import parse
from gm_companion.console.verbs.shared import VERBS
from gm_companion.model.command import Command, execute
from gm_companion.model.commands.encounters import NewEncounter
from gm_companion.model.commands.library import shelve
from gm_companion.model.dice.source import Chance
from gm_companion.model.game import Game
from gm_companion.model.names import Namer
from gm_companion.model.records import CAMPAIGN, PARTY, Campaign, Record, Template
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change, State


def verbs_of(game: Game[Any]) -> dict[str, Verb[Command]]:
    shared = [replace(verb, name=verb.name.replace("zone", game.zone_word)) for verb in VERBS]
    return {verb.name: verb for verb in (*game.verbs, *shared)}


class _Stock(Command, frozen=True):
    records: tuple[Record, ...]

    def run(self, scene: Scene) -> None:
        namer = Namer(())
        for record in self.records:
            if isinstance(record, Template):
                shelve(scene, record, namer)
            else:
                scene.add(record)


def found(game: Game[Any], name: str, stock: Iterable[Record], lines: Iterable[str], chance: Chance) -> State:
    """`lines` build its encounters; with none it gets one, empty."""
    campaign = Campaign(CAMPAIGN, game=game.key, name=name, rules={rule.key: rule.default for rule in game.house_rules})
    party = replace(game.encounter_type(PARTY), name="The party")
    state = State(game).after([Change(None, campaign), Change(None, party)])
    state = state.after(execute(state, _Stock(tuple(stock)), chance).changes)
    verbs = verbs_of(game)
    for line in lines:
        state = state.after(execute(state, parse(line, game.scene_type(state), verbs), chance).changes)
    if state.campaign.open == PARTY:
        state = state.after(execute(state, NewEncounter("Encounter"), chance).changes)
    return state
