"""A free roll of format 1 reads as it did, and its dice keep their shapes."""

import msgspec
import pytest

from gm_companion.model.log import Entry, RolledPool, working_in_words
from gm_companion.storage.format_1.secret_entries import upgrade_entry


@pytest.mark.parametrize(
    ("what", "working", "pools"),
    [
        ("add 2d8: then: 4d6dl1+1", "[2, 6, (2), 5] + 1", [RolledPool(6, (2, 6, 2, 5), (2,))]),
        ("(1d4)*2>=1d%", "([3]) * 2 (against [40])", [RolledPool(4, (3,)), RolledPool(100, (40,))]),
        ("1d66", "[17]", [RolledPool(66, (17,))]),
        ("0d6+5", "[] + 5", [RolledPool(6, ())]),
        ("5", "5", []),
        ("", "[3]", [RolledPool(0, (3,))]),
    ],
)
def test_its_dice_are_read_from_its_words(what, working, pools):
    old = {"event": "roll", "what": what, "throws": [{"working": working}]}
    (throw,) = msgspec.convert(upgrade_entry(old), Entry).throws
    assert (working_in_words(throw.working), list(throw.pools)) == (working, pools)
