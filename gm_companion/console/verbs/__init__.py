"""The verbs that a line can begin with."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.console.verbs import aftermath, events, library, shared
from gm_companion.model.command import Command
from gm_companion.model.game import Game
from gm_companion.model.names import read_flag
from gm_companion.model.scene import Scene, SceneT

SET_OFF_TRIGGERS = (
    "start",
    "next",
    "act",
    "pass",
    "spend",
    "move",
    "wound",
    "hit",
    "heal",
    "apply",
    "dismiss",
    "arrive",
    "happen",
    "transform",
)
"""In whichever game has them, these may set off a trigger that rolls, though they roll nothing themselves."""
_WAITING_OPTIONS = {"dice": "[dice=]", "hold": "[hold=yes]"}


def verbs_of(game: Game[SceneT]) -> dict[str, Verb[Command, Scene]]:
    """Those that make a move in this game, by name."""
    in_its_words = [replace(verb, name=verb.name.replace("zone", game.zone_word)) for verb in shared.VERBS]
    verbs = {
        verb.name: verb for verb in (*_own_verbs(game), *in_its_words, *library.VERBS, *aftermath.VERBS, *events.VERBS)
    }
    return {name: _able_to_wait(verb) if _may_wait(verb) else verb for name, verb in verbs.items()}


def _may_wait(verb: Verb[Command, Scene]) -> bool:
    """Free dice are nobody's, and a latecomer rolls on joining."""
    return (verb.rolls and not verb.raw) or verb.name in (*SET_OFF_TRIGGERS, "join")


def _able_to_wait(verb: Verb[Command, Scene]) -> Verb[Command, Scene]:
    """With `dice=` for whatever it comes to roll, and `hold=yes` to wait for a player's dice or someone's choice."""

    def build(args: Args[Scene]) -> Command:
        holds = read_flag(args.values.get("hold", "no"), "hold")  # looked at first, since a game's verb takes it too
        command = verb.build(args)
        args.values.pop("hold", None)
        return replace(command, asks=True) if holds else command

    lacking = [usage for key, usage in _WAITING_OPTIONS.items() if not verb.declares(key)]
    return replace(verb, usage=" ".join((verb.usage, *lacking)).strip(), build=build)


def _own_verbs(game: Game[SceneT]) -> Sequence[Verb[Command, Scene]]:
    """Imported here, so that a campaign loads its own game alone."""
    match game.id:
        case "konsei":
            from gm_companion.console.verbs import konsei, konsei_characters

            return (*konsei.VERBS, *konsei_characters.VERBS)
        case "exigency":
            from gm_companion.console.verbs import exigency

            return exigency.VERBS
    raise LookupError(f"{game.title} has no verbs.")
