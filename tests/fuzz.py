"""Fuzzes what reads outside input. It needs `pip install atheris`.

    python tests/fuzz.py konsei|exigency|dice|incoming [CORPUS_FOLDER] [libFuzzer flags]

Anything but a result or a Refusal is a finding, and so is an input that takes over a second.
Once it is mended, each becomes a test beside the other tests of that code.
"""

import random
import sys
from contextlib import nullcontext, suppress
from functools import cache, partial

if __name__ == "__main__":
    import atheris

# Tracing the inner loops of the odds would make them seem slow.
TRACED = {"include": ["gm_companion"], "exclude": ["gm_companion.model.dice.odds"]}

with atheris.instrument_imports(**TRACED) if __name__ == "__main__" else nullcontext():
    import msgspec

    from gm_companion import content
    from gm_companion.console.completion import complete
    from gm_companion.console.readings import parse
    from gm_companion.console.replies import describe, describe_encounter, describe_view
    from gm_companion.console.verbs import verbs_of
    from gm_companion.exchange.incoming import read_bytes
    from gm_companion.model.command import execute, look
    from gm_companion.model.commands.fight import Show
    from gm_companion.model.dice import notation
    from gm_companion.model.dice.odds import distribution
    from gm_companion.model.dice.source import Dice
    from gm_companion.model.log import Entry, tell
    from gm_companion.model.refusal import Refusal
    from gm_companion.model.secrecy.players import players_view
    from gm_companion.new_campaign import first_state
    from gm_companion.storage.faults import faults_after

    VERBS = {game: verbs_of(content.game(game)) for game in content.GAMES}


@cache
def sample(game):
    return first_state(game, "Fuzz", sample=True)


def run(state, command, chance):
    """The next state. Once a command is accepted, nothing that saves or shows it may fail, even by a Refusal."""
    outcome = execute(state, command, chance)
    try:
        assert not list(faults_after(state, outcome.changes))
        state = state.after(outcome.changes)
        msgspec.json.encode((outcome.title, outcome.reply))
        describe(outcome.reply)
        for entry in msgspec.json.decode(msgspec.json.encode(outcome.entries), type=list[Entry]):
            tell(entry, state.game.phrases)
        show(state, outcome.entries)
    except Refusal as refusal:
        raise AssertionError("accepted, and then refused") from refusal
    return state


def show(state, entries):
    game = state.game
    scene = look(state)
    for unit in scene.units.values():
        game.card(scene, unit)
        game.flags(scene, unit)
        game.dice_lines(scene, unit)
    for prompt in scene.encounter.prompts:
        game.question(scene, prompt)
    describe_encounter(execute(state, Show(), random.random).reply, game)
    describe_view(players_view(state, entries), game)


def play(state, lines, chance):
    """The verbs are the game's alone, so none touches a file."""
    verbs = VERBS[state.game.id]
    for line in lines:
        complete(line, look(state), verbs)
        with suppress(Refusal):
            state = run(state, parse(line, look(state), verbs), chance)
    return state


def typed(game, data):
    play(sample(game), data.decode(errors="surrogateescape").split("\n")[:6], random.Random(0).random)


def dice(data):
    with suppress(Refusal):
        expression = notation.parse(data.decode(errors="surrogateescape"))
        rolled = expression.roll(Dice(random.Random(0).random))
        expression.working(rolled.faces)
        odds = distribution(expression)
        assert rolled.total in dict(odds.ways)
        assert distribution(notation.parse(expression.text)) == odds


def incoming(data):
    """The first byte picks the game, the extension, and whether an encounter comes in as a new one."""
    way = int.from_bytes(data[:1])
    chance = random.Random(0).random
    state = sample("exigency" if way & 1 else "konsei")
    with suppress(Refusal):
        reading = read_bytes(look(state), data[1:], ".json" if way & 2 else ".csv")
        play(run(state, reading.chosen(as_new=bool(way & 4)), chance), ["start"], chance)


TARGETS = {"dice": dice, "incoming": incoming} | {game: partial(typed, game) for game in content.GAMES}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    atheris.Setup([sys.argv[0], "-timeout=1", *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
