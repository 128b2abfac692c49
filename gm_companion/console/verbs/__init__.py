"""The verbs that a line can begin with."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.console.verb import Verb
from gm_companion.console.verbs import shared
from gm_companion.model.command import Command
from gm_companion.model.game import Game
from gm_companion.model.scene import Scene, SceneT


def verbs_of(game: Game[SceneT]) -> dict[str, Verb[Command, Scene]]:
    """Those that make a move in this game, by name."""
    in_its_words = [replace(verb, name=verb.name.replace("zone", game.zone_word)) for verb in shared.VERBS]
    return {verb.name: verb for verb in (*_own_verbs(game), *in_its_words)}


def _own_verbs(game: Game[SceneT]) -> Sequence[Verb[Command, Scene]]:
    """Imported here, so that a campaign loads its own game alone."""
    match game.id:
        case "konsei":
            from gm_companion.console.verbs import konsei

            return konsei.VERBS
        case "exigency":
            from gm_companion.console.verbs import exigency

            return exigency.VERBS
    raise LookupError(f"{game.title} has no verbs.")
