"""A new campaign, with its own copy of everything that the GM can edit."""

import random
from pathlib import Path

from gm_companion import content
from gm_companion.campaign import OpenCampaign
from gm_companion.console.readings import parse
from gm_companion.console.verbs import verbs_of
from gm_companion.model.command import Command, execute, look
from gm_companion.model.commands.encounters import NewEncounter
from gm_companion.model.commands.library import shelve
from gm_companion.model.dice.source import Chance
from gm_companion.model.names import Namer
from gm_companion.model.records import CAMPAIGN, PARTY, Campaign, Record, Template
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change, State
from gm_companion.storage import creating


class _Stock(Command, frozen=True):
    records: tuple[Record, ...]

    def run(self, scene: Scene) -> None:
        namer = Namer(())
        for record in self.records:
            if isinstance(record, Template):
                shelve(scene, record, namer)
            else:
                scene.add(record)


def _after(state: State, command: Command) -> State:
    return state.after(execute(state, command, random.random).changes)


def first_state(game_id: str, name: str, *, sample: bool = False) -> State:
    """With the sample's party and encounters, or else with one empty encounter."""
    game = content.game(game_id)
    script = content.toml(f"{game_id}/sample.toml") if sample else {}
    rules = {rule.id: rule.default for rule in game.house_rules}
    edition = content.STOCK_EDITIONS[game_id]
    campaign = Campaign(CAMPAIGN, game=game.id, name=script.get("name", name), rules=rules, stock_edition=edition)
    party = game.encounter_type(PARTY, name="The party")
    state = State(game).after([Change(None, campaign), Change(None, party)])
    state = _after(state, _Stock(tuple(content.stock(game_id))))
    verbs = verbs_of(game)
    for line in script.get("lines", ()):
        state = _after(state, parse(line, look(state), verbs))
    if state.campaign.open == PARTY:
        state = _after(state, NewEncounter("Encounter"))
    return state


def create_campaign(
    path: Path, game: str = "konsei", *, sample: bool = False, chance: Chance = random.random, backups: bool = True
) -> OpenCampaign:
    """Makes the file, which must not exist, and opens it."""
    name = path.stem.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    creating.create(path, first_state(game, name, sample=sample).records())
    return OpenCampaign(path, chance, backups=backups)
