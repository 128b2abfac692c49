"""A message is stored as an id and values. Its words must fit them, or a log could not be shown."""

import ast
from pathlib import Path
from string import Formatter

import msgspec

import gm_companion
from gm_companion.model.messages import Message, listed, message, sentences


def made_in_source():
    """The id and the names of the values of each call of `message`."""
    for path in Path(gm_companion.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if "model.messages import" not in text and path.name != "messages.py":
            continue
        for call in ast.walk(ast.parse(text)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "message":
                first = call.args[0]
                for id in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    yield id.value, frozenset(keyword.arg for keyword in call.keywords)


def test_every_message_has_words_for_just_its_values_and_all_words_are_used():
    worded = {
        (id, frozenset(name for _, name, _, _ in Formatter().parse(words) if name)) for id, words in sentences().items()
    }
    assert set(made_in_source()) == worded


def test_a_message_within_a_message_is_read_back_whole():
    names = listed(["{Oni}", message("quoted", text="Gaki"), "Tengu"], 2)
    made = message("about", subject="Night", note=message("library-has", names=names))
    read = msgspec.json.decode(msgspec.json.encode(made), type=Message)
    assert read == made
    assert str(read) == 'Night: The library already has {Oni}, "Gaki" and 1 more'
