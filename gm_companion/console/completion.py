"""Finishing the name that is being typed. The verb's own parser says what may stand there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from gm_companion.console.line import CURSOR, Missing
from gm_companion.console.readings import Refused, readings
from gm_companion.console.verb import Verb, verb_named
from gm_companion.console.words import Word, in_quotes, quote, tokens
from gm_companion.model import limits
from gm_companion.model.names import brief, match, plain_slug
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

T = TypeVar("T")

_LONGEST_NAME = 6  # in words, when it is typed without quotes


def complete(line: str, scene: Scene, verbs: Mapping[str, Verb[T, Scene]]) -> list[str]:
    """Whole lines that finish the word being typed, then those that finish a name begun in an earlier word."""
    if len(line) > limits.TEXT_LENGTH:
        return []
    in_open_quote = (line.count('"') + line.count("＂")) % 2 == 1
    try:
        words = tokens(line + '"' if in_open_quote else line)
        if not line or (line[-1].isspace() and not in_open_quote):
            words.append(Word(option="", text="", start=len(line), end=len(line), quoted=False))
        if len(words) == 1:
            return [f"{line[: words[0].start]}{verb} " for verb in verbs if verb.startswith(_typed(words))]
        verb = verb_named(words[0].text, verbs)
        if verb.raw:
            return _finish_raw(line[: words[1].start], words[1:], scene, verb)
        found = _finish_listed(line, words[-1], scene, verbs)
        for name in _names_being_typed(words[1:]):
            found += _finish(line, words[0], name, scene, verb)
    except Refusal:
        return []
    if words[-1].text:  # the O of `Big O` is likelier the start of Oni than of `opening=`
        found.sort(key=lambda each: each.endswith("="))
    return found


def _finish_listed(line: str, last: Word, scene: Scene, verbs: Mapping[str, Verb[T, Scene]]) -> list[str]:
    """A name that follows a comma with no space is finished as if there were one."""
    after_comma = line.rfind(",", last.start) + 1
    if last.option or last.quoted or not after_comma:
        return []
    return complete(f"{line[:after_comma]} {line[after_comma:]}", scene, verbs)


def _typed(words: Sequence[Word]) -> str:
    return plain_slug(brief(" ".join(word.text for word in words), limits.NAME_LENGTH + 1))


def _names_being_typed(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """The last word, then the last two, and so on back to a quote or an option."""
    yield words[-1:]
    for size in range(2, min(len(words), _LONGEST_NAME) + 1):
        name = words[-size:]
        if name[1].option or any(word.quoted for word in name):
            return
        yield name


def _finish(line: str, verb_word: Word, name: Sequence[Word], scene: Scene, verb: Verb[T, Scene]) -> list[str]:
    key = name[0].option
    typed = _typed(name)
    head = line[: name[0].start]
    options: list[str] = []
    if key:
        head += f"{key}="
        names = _values(head[verb_word.end :], key, scene, verb)
    else:
        names, options = _next_words(head[verb_word.end :], scene, verb)
    found = [each for each in names if plain_slug(each).startswith(typed)]
    # Quotes keep what is typed after Gaki from being taken for the 2 of Gaki 2.
    first_words = {plain_slug(each.split()[0]) for each in found if " " in each.strip()}
    endings = [f"{in_quotes(each) if plain_slug(each) in first_words else quote(each)} " for each in found]
    if len(name) == 1:
        endings += [f"{option}=" for option in options if option.startswith(typed)]
    return [head + ending for ending in endings]


def _finish_raw(head: str, words: Sequence[Word], scene: Scene, verb: Verb[T, Scene]) -> list[str]:
    """All that follows such a verb is one text, which may be a name: `roll` takes a favourite."""
    reading = readings(scene, verb, CURSOR)[0]
    names = reading.refusal.candidates if isinstance(reading, Refused) else ()
    return [f"{head}{quote(name)} " for name in names if plain_slug(name).startswith(_typed(words))]


def _values(rest: str, typed_key: str, scene: Scene, verb: Verb[T, Scene]) -> Sequence[str]:
    key = match(typed_key, verb.options(scene), "key")
    fields = verb.fields_in(scene)
    if key in fields:
        return fields[key].form.choices(scene)
    for reading in readings(scene, verb, rest + CURSOR):
        if isinstance(reading, Refused) and reading.refusal.field == key:
            return reading.refusal.candidates
    return ()


def _next_words(rest: str, scene: Scene, verb: Verb[T, Scene]) -> tuple[Sequence[str], list[str]]:
    """The names that could come next, and the options."""
    found = readings(scene, verb, rest + CURSOR)
    reading = next(each for each in found if not each.args.clipped)
    given = {match(word.option, verb.options(scene), "key") for word in tokens(rest) if word.option}
    options = [scene.game.word(key) for key in dict.fromkeys(verb.options(scene).values()) if key not in given]
    if not (isinstance(reading, Refused) and isinstance(reading.refusal, Missing) and reading.refusal.candidates):
        return (), options
    may_be_left_out = verb.first_name_is_optional and all(word.option for word in tokens(rest))
    return reading.refusal.candidates, (options if may_be_left_out else [])
