"""The end of a unit's name is never taken for the start of a new condition's."""

import pytest

from gm_companion.model.refusal import Refusal


@pytest.mark.parametrize("others", [(), ("add Big",)])
def test_a_slip_in_a_conditions_name_is_refused_whoever_else_is_there(play, others):
    play('add "Big Oni"', *others)
    with pytest.raises(Refusal, match="Write Bleeding alone"):
        play("condition Big Oni Bleeding 2")
