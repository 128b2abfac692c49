"""Searching what can be brought back, for the typed lines and the window alike."""

from functools import cached_property

from gm_companion.model.command import Reply
from gm_companion.model.commands.recovery import BringBack
from gm_companion.model.lost import kind_in_words, name_of, preview
from gm_companion.model.names import brief, fold_for_search, listing
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State
from gm_companion.storage.reader import Reader
from gm_companion.storage.recovery import lost_things

_MOST_LISTED = 50


class LostAndFound:
    """As the campaign stood when this was made. Things are numbered from 1, the latest first."""

    def __init__(self, reader: Reader, state: State) -> None:
        self._game = reader.game
        self.lost = dict(enumerate(lost_things(reader, state), 1))

    def name(self, number: int) -> str:
        return name_of(self.lost[number].thing, self._game)

    def kind(self, number: int) -> str:
        return kind_in_words(self.lost[number].thing, self._game)

    def preview(self, number: int) -> str:
        return preview(self.lost[number].thing, self._game)

    @cached_property
    def _words(self) -> dict[int, str]:
        return {number: fold_for_search(f"{self.kind(number)} {self.preview(number)}") for number in self.lost}

    def search(self, query: str) -> list[int]:
        """Those in which all of the words occur."""
        words = fold_for_search(query).split()
        return [number for number in self.lost if all(word in self._words[number] for word in words)]

    def listed(self, query: str) -> Reply:
        """The reply to `lost`."""
        found = self.search(query)
        rows = [
            {"number": number, "kind": self.kind(number), "name": self.name(number), "when": self.lost[number].cause()}
            for number in found[:_MOST_LISTED]
        ]
        reply: Reply = {"found": len(found), "lost": rows}
        if len(found) == 1:
            reply["preview"] = self.preview(found[0])
        return reply

    def _as_choice(self, number: int) -> str:
        return f"number={number} ({self.kind(number)}: {brief(self.name(number), length=30)})"

    def command_for(self, query: str, number: int | None) -> BringBack:
        """What `bring-back` runs. It never guesses between two."""
        if number is None and not query.strip():
            raise Refusal("Give some of its words, or number=N. `lost` lists what can be brought back.")
        found = [each for each in self.search(query) if number in (None, each)]
        if not found:
            raise Refusal("Nothing like that has been lost. `lost` lists what can be brought back.")
        if len(found) > 1:
            choices = listing(map(self._as_choice, found), most=5)
            raise Refusal(f"{len(found)} things fit. Add one of: {choices}.")
        return BringBack(self.lost[found[0]].thing)
