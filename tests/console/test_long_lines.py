"""A very long line is read in linear time, or not at all."""

from gm_companion.console.completion import complete
from gm_companion.console.words import tokens
from gm_companion.model import limits
from gm_companion.model.command import look
from tests import fuzz


def test_a_long_run_of_spaces_is_read_once():
    assert [word.text for word in tokens("note" + " " * 490_000 + "a")] == ["note", "a"]


def test_a_line_past_the_limit_has_no_completions():
    line = "wound" + " " * limits.TEXT_LENGTH
    scene, verbs = look(fuzz.sample("konsei")), fuzz.VERBS["konsei"]
    assert complete(line[:6], scene, verbs)
    assert complete(line, scene, verbs) == []
