"""What exported abilities need from their campaign, and so take with them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_companion.exchange import declarations
from gm_companion.model.abilities import contents
from gm_companion.model.abilities.admission import need_playable_records
from gm_companion.model.abilities.records import Counters
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import fold
from gm_companion.model.records import Record, Template
from gm_companion.model.scene import Scene


def creatures(scene: Scene, records: Iterable[Record]) -> list[Template]:
    """The library entries that they summon."""
    return [replace(entry, id=0) for entry in contents.all_summoned_by(records, scene.state.of(Template).values())]


def counters(scene: Scene, records: Iterable[Record]) -> Counters:
    """The party's counters that they use, without what has been spent."""
    if not scene.campaign.counters:
        return ()
    named = contents.counters_named_by(records)
    return tuple(counter for counter in scene.campaign.counters if fold(counter.name) in named)


def add_counters(scene: Scene, wanted: Counters) -> list[Message]:
    """Gives the party those that it lacks, and returns the note that tells of them."""
    own = {fold(counter.name) for counter in scene.campaign.counters}
    lacking = {fold(counter.name): counter for counter in wanted if fold(counter.name) not in own}.values()
    if not lacking:
        return []
    scene.edit(scene.campaign, counters=(*scene.campaign.counters, *lacking))
    return [message("party-gains-counters", names=listed([counter.name for counter in lacking], 5))]


def need_playable(
    scene: Scene,
    records: Iterable[Record],
    *,
    declares: Sequence[declarations.Declaration],
    entries: Iterable[Template],
) -> None:
    """Checks a file's abilities in the campaign as it will be, since they may name what the same file brings."""
    trial = scene.copy()
    declarations.declare(trial, declares)
    for entry in entries:
        trial.add(entry)
    need_playable_records(trial.copy(), records)
