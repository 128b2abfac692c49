"""The log stores which field or house rule was edited. Its label comes from the game's phrases when it is shown."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gm_companion.model.commands.unit_fields import SHARED_UNIT_FIELDS
from gm_companion.model.commands.zones import SHARED_ZONE_FIELDS
from gm_companion.model.fields import Field
from gm_companion.model.log import Phrase
from gm_companion.model.views import HouseRule


def with_field_labels(
    phrases: Mapping[str, Phrase],
    *,
    house_rules: Sequence[HouseRule],
    unit_fields: Iterable[Field],
    zone_fields: Iterable[Field] = (),
) -> Mapping[str, Phrase]:
    """`unit_fields` and `zone_fields` are the game's own."""
    edited: dict[str, Sequence[Field]] = {
        "correct": (*SHARED_UNIT_FIELDS, *unit_fields),
        "set-zone": (*SHARED_ZONE_FIELDS, *zone_fields),
    }
    labelled = dict(phrases)
    for event, fields in edited.items():
        labelled[event] = replace(phrases[event], labels={field.name: field.label for field in fields})
    for event in ("rule", "rule-on", "rule-off"):
        labelled[event] = replace(phrases[event], labels={rule.id: rule.label for rule in house_rules})
    return labelled
