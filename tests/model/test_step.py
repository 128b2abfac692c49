"""A step's title, secrecy, thread and overrides."""

import pytest

from gm_companion.model.command import look
from gm_companion.model.messages import message
from gm_companion.model.refusal import RuleRefusal
from gm_companion.model.step import Step

DEAD = message("dead", unit="Oni")


@pytest.mark.parametrize("name", ["title", "secret", "continues", "leaves_open", "overridden", "force"])
def test_nothing_of_a_step_can_be_assigned(name):
    with pytest.raises(AttributeError):
        setattr(Step(), name, "")


def test_an_objection_refuses_a_step_unless_it_is_forced_and_is_then_noted_once():
    with pytest.raises(RuleRefusal, match="Oni is dead"):
        Step().override([DEAD])
    forced = Step(force=True)
    forced.override([DEAD])
    forced.override([DEAD])
    assert forced.overridden == (DEAD,)


def test_secrecy_is_as_before_after_a_block_even_one_that_is_refused():
    step = Step(secret=True)
    with pytest.raises(RuleRefusal), step.secrecy(secret=False, blind=False):
        assert not step.secret
        step.override([DEAD])
    assert step.secret


def test_a_step_can_join_a_thread_and_close_it():
    step = Step(thread="typing")
    assert (step.continues, step.leaves_open) == ("typing", "typing")
    step.continue_thread("roll", leave_open=False)
    assert (step.continues, step.leaves_open) == ("roll", "")


@pytest.mark.parametrize(("silent", "events"), [(False, ["rest"]), (True, [])])
def test_a_silent_scene_logs_nothing(play, silent, events):
    scene = look(play.campaign.state, silent=silent)
    scene.say("rest")
    assert [entry.event for entry in scene.log.entries] == events
