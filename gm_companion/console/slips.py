"""A new name is taken as typed. These functions catch the unquoted words that were meant as something else."""

import re
from collections.abc import Collection, Mapping, Sequence

from gm_companion.model.fields import Field, Whole
from gm_companion.model.names import brief, fold, fold_for_search, spelt_as
from gm_companion.model.scene import Scene

# Left in a name, these would show the players something, or put a unit on the wrong side.
_NEVER_IN_A_NAME = {"hidden", "party", "side", "copies", "secret"}
_NUMBER = re.compile(r"[-+−]?[0-9]+")
_COPIES = re.compile(r"[x×][0-9]+")  # `add Gaki x3`
_ROUNDS = re.compile(r"\b[0-9]+ ?rounds?\b|\brounds? [0-9]")  # `3 rounds` or `rounds 3`
_SWITCHES = {"on", "off", "yes", "no", "not", "and", "x"}
_MOST_READ = 200  # characters of a name


def option_in_name(words: Sequence[str], options: Collection[str], fields: Mapping[str, Field], scene: Scene) -> str:
    """What in these words looks like one of the options, as `hidden` does in `add Oni hidden`, or else nothing."""
    folded = [fold(brief(word)) for word in words]
    if folded[0] == "secret" and "secret" in options:
        return words[0]
    rounds = _ROUNDS.search(" ".join(folded))
    if rounds and "rounds" in options:
        return rounds[0]
    if "copies" in options and _COPIES.fullmatch(words[-1]):
        return words[-1]
    for place, word in enumerate(folded[1:], 1):
        name, colon, _ = word.partition(":")
        if name.startswith("=") or (name in options and (colon or name in _NEVER_IN_A_NAME)):
            return words[place]
        following = folded[place + 1 : place + 2]
        if following and name in options and name in fields and _is_value(following[0], fields[name], scene):
            return f"{words[place]} {words[place + 1]}"
    return ""


def _is_value(word: str, field: Field, scene: Scene) -> bool:
    if isinstance(field.form, Whole):
        return bool(_NUMBER.fullmatch(word))
    return word in map(fold, field.form.choices(scene))


def _letters(text: str) -> str:
    """Its words without figures or signs, with a space on each side of every one."""
    return " " + " ".join(re.findall(r"[^\W\d_]+", fold_for_search(text))) + " "


def garbled(typed: str, known: Collection[str]) -> str:
    """The known name that was probably meant, or else nothing.

    It is Bound in `Bound 2` and `Bound Shaken`, which hold no new word, and Prone in the list `Prone, Bound`.
    """
    typed = brief(typed, _MOST_READ)
    for piece in re.split("[,，、]", typed):
        if same := spelt_as(piece, known):
            return same[0]
    unexplained = _letters(typed)
    found = []
    for name in sorted(known, key=len, reverse=True):
        # A GM who has a Poisoned 1 may well want a Poisoned 2.
        if not any(map(str.isdigit, name)) and _letters(name) in unexplained:
            unexplained = unexplained.replace(_letters(name), " ")
            found.append(name)
    if found and set(unexplained.split()) <= _SWITCHES:
        return found[0]
    return ""
