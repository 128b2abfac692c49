"""An amended fight equals one that was played right from the start, and undo gives back the one that was not.

Each step has one number for all the app's dice, so the second campaign can have the same dice by typed lines alone.
"""

import os
import random
from itertools import count
from typing import NamedTuple

import msgspec
import pytest

from gm_companion.amending import amendments
from gm_companion.amending.history import History
from gm_companion.exchange.recap.posts import recap
from gm_companion.model.command import Command, look
from gm_companion.model.commands.fight import Answer
from gm_companion.model.konsei import answers, resolution
from gm_companion.model.refusal import Refusal
from gm_companion.model.views import Meaning
from gm_companion.storage.faults import faults_in

SEEDS = int(os.environ.get("GM_COMPANION_AMEND_SEEDS", "4"))
OF_WHOEVER_ACTS = ("attack", "use", "next", "move", "pass", "reserve", "spend")
SHARED = [
    *["next"] * 4,
    *["answer"] * 4,
    "add Extra{new} copies={n}",
    "summon {creature} name=Extra{new}",
    "hide {unit}",
    "reveal {unit}",
    "place {unit} {zone}",
    "heal {unit} {n}",
    "condition {unit} Bleeding harm=1d2 each=turn",
    "condition {unit} Marked rounds={n} secret=yes",
    "add Extra{new} arrives={n}",
    "event Wave{n} round={n} arrive={unit}",
    "happen Wave{n}",
    "clock Alarm each-round=yes",
    "tick Alarm",
    "roll 3d6",
    "note Remember {new}",
    "night Night{new}",
    "favourite Luck{new} 1d6",
    *["use {ability} on={unit} force=yes", "use {ability}"] * 3,
]
OWN = {
    "konsei": [
        *["attack {foe} dice={d},{d} force=yes", "attack {foe} with={ability} force=yes hold=yes"] * 3,
        "attack {foe} dice=9,8 force=yes hold=yes",
        "attack {foe} force=yes secret=yes",
        "check {unit} courage tn=11 dice={d},{d} hold=yes",
        "reserve Evade",
        "move {zone} force=yes",
        "spend {n}",
        "pass",
        "wound {unit} {n}",
    ],
    "exigency": [
        *["attack {foe} force=yes", "attack {foe} dice=9,1 force=yes", "hit {unit} damage={n}{n}"] * 2,
        "attack {foe} force=yes secret=yes",
        "check {unit} str vs=40",
        "move {zone}",
    ],
}
CREATURE = {"konsei": "Kappa", "exigency": '"Sentry drone"'}


class Done(NamedTuple):
    line: str
    acting: str
    luck: float
    question: tuple | None = None


def acting(scene):
    return scene.name(scene.units[scene.encounter.active]) if scene.encounter.active else ""


def questions(scene):
    """Each way to answer each, by names and not by ids or places."""
    names = {0: ""} | {id: scene.name(unit) for id, unit in scene.everyone.items()}
    found = {}
    for at, prompt in enumerate(scene.encounter.prompts):
        question = scene.game.question(scene, prompt)
        asked = (question.title, prompt.kind, prompt.what, names[prompt.unit], names[prompt.target])
        found.setdefault((asked, None), Answer(at, None))
        for place, meaning in enumerate(question.meanings or [Meaning(what=each) for each in question.choices]):
            found.setdefault((asked, (names[meaning.unit], meaning.what)), Answer(at, place))
    return found


def settle(play):
    while play.campaign.game.waiting(fight := play.campaign.scene):
        attempt = resolution.waiting(fight)
        usable = answers.defences(fight, attempt, usable_only=True) if attempt.stage == "defence" else []
        play(f'defend "{usable[0].known.name}"' if usable and usable[0].reserved else "accept")


def perform(play, done):
    """Whether it could happen."""
    play.campaign.chance = lambda: done.luck
    if done.line.split()[0] in OF_WHOEVER_ACTS and acting(play.campaign.scene) != done.acting:
        return False
    try:
        if done.question is None:
            play(done.line)
        elif answer := questions(play.campaign.scene).get(done.question):
            play.campaign.run(answer)
        else:
            return False
    except Refusal:
        return False
    settle(play)
    return True


def drawn_line(scene, rng, new):
    game, me = scene.game.id, scene.units.get(scene.encounter.active) or next(iter(scene.units.values()))
    words = {
        "unit": scene.name(rng.choice(list(scene.units.values()))),
        "foe": scene.name(rng.choice([unit for unit in scene.units.values() if unit.side != me.side])),
        "zone": rng.choice(list(scene.zones.values())).name,
        "ability": rng.choice(list(scene.repertoire(me).known) or ["nothing"]),
    }
    words = {key: f'"{value}"' for key, value in words.items()}
    template = rng.choice(SHARED + OWN[game]).replace("{d},{d}", f"{rng.randint(1, 10)},{rng.randint(1, 10)}")
    return template.format(**words, n=rng.randint(1, 3), new=f"{next(new)}x", creature=CREATURE[game])


def play_on(play, story, rng, new, steps):
    goal = len(story) + steps
    while len(story) < goal:
        scene = play.campaign.scene
        done = Done(drawn_line(scene, rng, new), acting(scene), rng.random())
        if done.line == "answer":
            done = done._replace(question=rng.choice(list(questions(scene)) or [()]))
        if perform(play, done):
            story[play.campaign.file.step] = done


class SameLuck:
    def __init__(self, story):
        self.story = story

    def for_step(self, number):
        return lambda: self.story[number].luck


def amend_something(play, story, rng, new):
    """Strikes a step out or gives it another line, in the campaign and in `story`."""
    history, dice = History(play.campaign), SameLuck(story)
    while True:
        number = rng.choice(list(history.steps)[1:])
        if rng.random() < 0.3:
            retelling = amendments.strike(history, number, dice)
            del story[number]
            break
        commands = history.commands_of(number)
        scene = look(commands[0].state)
        line = drawn_line(scene, rng, new)
        if line == "answer" or "dice=" in story[number].line:  # real dice would be kept, which no line can say
            continue
        try:
            command = play.console.parse(line, scene)
            assert isinstance(command, Command)
            retelling = amendments.change(history, number, amendments.in_place_of_first(commands, command), dice)
        except Refusal:
            continue
        story[number] = story[number]._replace(line=line, acting=acting(scene), question=None)
        break
    amendments.confirm(play.campaign, retelling)
    settle(play)
    return retelling


def without_ids(play, first_new):
    """The records, with each id that the fight gave out as its place on its shelf."""
    records = play.records()
    places = {}
    for shelf in {record.shelf for record in records.values()}:
        ids = sorted(id for id, record in records.items() if record.shelf == shelf and id >= first_new)
        places |= {id: f"{shelf} {place}" for place, id in enumerate(ids)}

    def plain(value):
        if isinstance(value, dict):
            return {
                plain(key): item if key in ("x", "y") else plain(item)  # a zone may lie at a number that is also an id
                for key, item in value.items()
                if key != "next_id"
            }
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        return places.get(value, value)

    return {plain(id): plain(msgspec.to_builtins(record)) for id, record in records.items()}


def as_told(play):
    campaign = play.campaign
    nights = [None, *(id for id, record in sorted(play.records().items()) if record.shelf == "night")]
    found = [each.entry.event for each in campaign.file.log(words=["a"])]
    recaps = [recap(campaign, night, players=players) for night in nights for players in (True, False)]
    return play.log(), found, recaps, play("show"), play("show players")


def fresh(new_play, game):
    play = new_play(game, sample=True)
    play.campaign.file.db.execute("PRAGMA synchronous=OFF")
    return play


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", OWN)
def test_an_amended_fight_equals_one_played_right_from_the_start(new_play, game, seed):
    rng, new = random.Random(seed), count()
    play = fresh(new_play, game)
    first_new = play.campaign.state.campaign.next_id
    story = {1: Done("start", "", rng.random())}
    perform(play, story[1])
    for _ in range(3):
        play_on(play, story, rng, new, steps=15)
        unamended, step = (play.records(), as_told(play)), play.campaign.file.step
        retelling = amend_something(play, story, rng, new)

        right = fresh(new_play, game)
        impossible = [number for number, done in story.items() if not perform(right, done)]
        assert as_told(play) == as_told(right)
        assert without_ids(play, first_new) == without_ids(right, first_new)
        assert {verdict.step.id for verdict in retelling.dropped} <= set(impossible)
        for number in impossible:
            del story[number]
        if play.campaign.file.step > step + 1:  # the last step left a roll waiting, which has been settled since
            break

        amended = play.records(), as_told(play)
        play("undo")
        assert (play.records(), as_told(play)) == unamended
        play("redo")
        assert (play.records(), as_told(play)) == amended
    assert faults_in(play.campaign.file, steps=None) == []


@pytest.mark.parametrize("game", OWN)
def test_playing_a_fight_again_unchanged_rolls_nothing_and_changes_nothing(new_play, game):
    rng, new = random.Random(11), count()
    play = fresh(new_play, game)
    play("start")
    while play.campaign.file.step < 80:
        try:
            play(drawn_line(play.campaign.scene, rng, new))
        except Refusal:
            continue
        settle(play)
    before = play.records(), [each.entry for each in play.campaign.file.log()]
    play.campaign.chance = pytest.fail
    assert play('amend 1 "start"')["dropped"] == []
    assert (play.records(), [each.entry for each in play.campaign.file.log()]) == before
