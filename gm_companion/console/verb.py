"""What a verb is: its name, its grammar, and the function that reads the rest of its line."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

from gm_companion.model.fields import Field
from gm_companion.model.names import brief, fold, match
from gm_companion.model.scene import Scene, SceneT

if TYPE_CHECKING:
    from gm_companion.console.line import Args

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Verb(Struct, Generic[T_co, SceneT], frozen=True):
    """`Verb[Command, Fight]` builds a command from arguments that are read against a game's `Fight`.

    `usage` is the verb's grammar, which `help` also prints. Each `word=` in it declares an option, and brackets
    enclose what may be left out. Only the methods here interpret it.
    """

    name: str
    usage: str
    help: str
    build: Callable[["Args[SceneT]"], T_co]
    fields: Callable[[Scene], Mapping[str, Field]] | None = None  # further options, such as a unit's fields
    raw: bool = False  # the rest of the line is text, and needs no quotes
    short: str = ""  # a prefix that means this verb, though another begins with it too
    rolls: bool = False  # it rolls dice that can be kept secret, so the window's Secret switch covers it

    @property
    def synopsis(self) -> str:
        return f"{self.name} {self.usage}"

    @property
    def has_own_options(self) -> bool:
        return bool(_declared_options(self.usage))

    @property
    def first_name_is_optional(self) -> bool:
        return self.usage.startswith("[")

    def declares(self, key: str) -> bool:
        return key in _declared_options(self.usage)

    def fields_in(self, scene: Scene) -> Mapping[str, Field]:
        return self.fields(scene) if self.fields else {}

    def options(self, scene: Scene) -> dict[str, str]:
        """Each option's key, by the word that is typed for it."""
        of_fields = {scene.game.word(name): field.name for name, field in self.fields_in(scene).items()}
        return of_fields | {key: key for key in (*_declared_options(self.usage), "force")}


@cache
def _declared_options(usage: str) -> tuple[str, ...]:
    return tuple(re.findall(r"([a-z-]+)=", usage))


def verb_named(typed: str, verbs: Mapping[str, Verb[T, Scene]]) -> Verb[T, Scene]:
    if typed in verbs:
        return verbs[typed]
    for verb in verbs.values():
        if verb.short and verb.short == fold(brief(typed)):
            return verb
    return match(typed, verbs, "verb")
