"""The log stores which key or house rule was edited. Its label comes from the game's phrases when it is shown."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gm_companion.model.commands.unit_fields import SHARED_UNIT_KEYS
from gm_companion.model.commands.zones import SHARED_ZONE_KEYS
from gm_companion.model.fields import Key
from gm_companion.model.log import Phrase
from gm_companion.model.views import HouseRule


def with_key_labels(
    phrases: Mapping[str, Phrase],
    *,
    house_rules: Sequence[HouseRule],
    unit_keys: Iterable[Key],
    zone_keys: Iterable[Key] = (),
) -> Mapping[str, Phrase]:
    """`unit_keys` and `zone_keys` are the game's own."""
    edited = {"correct": (*SHARED_UNIT_KEYS, *unit_keys), "set-zone": (*SHARED_ZONE_KEYS, *zone_keys)}
    labelled = dict(phrases)
    for event, keys in edited.items():
        labelled[event] = replace(phrases[event], labels={key.name: key.label for key in keys})
    for event in ("rule", "rule-on", "rule-off"):
        labelled[event] = replace(phrases[event], labels={rule.key: rule.label for rule in house_rules})
    return labelled
