"""The dice that are waited for, as a post that the players may read."""

from gm_companion import awaited_dice
from gm_companion.exchange.recap.posts import Markup, escape_bbcode, escape_markdown, post
from gm_companion.model.command import look
from gm_companion.model.commands.awaited import awaited_in
from gm_companion.model.dice.calls import Call
from gm_companion.model.dice.throwing import roller_name, roller_of
from gm_companion.model.log import Entry, with_reason
from gm_companion.model.records import PARTY
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.entries import open_reason
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.secrecy.sums import knows_numbers_of
from gm_companion.model.state import State


def lead_up(state: State) -> list[Entry]:
    """What has led to the dice that are waited for: the story so far, or else the roll that they answer."""
    if story := awaited_dice.story_so_far(state):
        return story
    scene = look(state)
    scene.game.log_waiting(scene)
    return scene.log.entries


def _is_for_the_players(scene: Scene, call: Call) -> bool:
    unit, roller = scene.units.get(call.unit), roller_of(scene, call)
    if call.secret or roller is None:
        return False
    return knows_numbers_of(unit) and not unit.hidden if unit else roller.home == PARTY


def _request(scene: Scene, call: Call, names: dict[int, str]) -> str:
    """Never with what the roll must reach. A table's name is the GM's own, as its rows are."""
    roller = roller_of(scene, call)
    name = names.get(call.unit) or (roller and roller.alias) or roller_name(scene, call)
    if call.called is not None:
        return f"{name}: which faces made {call.called}?"
    if call.purpose in ("d100", "table"):
        return f"{name}: roll {call.notation}."
    other = scene.units.get(call.other)
    is_seen = other is not None and not other.hidden and scene.encounter.id == scene.campaign.shown
    is_seen = is_seen and call.other not in awaited_in(scene).unseen
    against = f" against {names[call.other]}" if is_seen else ""
    request = f"{name}: roll {call.notation} for {call.what}{against}"
    return f"{with_reason(request, open_reason(call.reason))}."


def calls_post(state: State, markup: Markup) -> str:
    scene = look(state)
    names = known_names(scene)
    requests = [_request(scene, call, names) for call in awaited_in(scene).calls if _is_for_the_players(scene, call)]
    if not requests:
        raise Refusal("The players may know nothing of this roll, so there is nothing to post.")
    if markup == "bbcode":
        asked = [f"[b]{escape_bbcode(request)}[/b]" for request in requests]
    else:
        asked = [f"- **{escape_markdown(request)}**" for request in requests]
    return "\n".join(filter(None, (post(state, lead_up(state), markup, players=True), *asked)))
