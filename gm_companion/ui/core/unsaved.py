"""What the GM has typed and the campaign would not take. The window does not close on it."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from msgspec import Struct

from gm_companion.model.command import Command
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble


class Destination(Struct, frozen=True, kw_only=True):
    """Where some typing is to go, whatever its field shows by then."""

    place: Hashable  # tells it from any other
    title: str
    read: Callable[[], str]  # what is there now; it raises a Refusal if that has been deleted
    command_for: Callable[[str], Command]


class UnsavedText(Struct, frozen=True, kw_only=True):
    title: str
    text: str
    reason: str
    destination: Destination | None = None  # None where the field tries again by itself
    replaces: str = ""  # what was at the destination


class UnsavedTexts:
    def __init__(self, run: Callable[[Command], object]) -> None:
        self.by_place: dict[Hashable, UnsavedText] = {}
        self._run = run
        self._given_up: set[tuple[Hashable, str]] = set()

    def _texts(self) -> set[tuple[Hashable, str]]:
        return {(place, unsaved.text) for place, unsaved in self.by_place.items()}

    def give_up(self) -> None:
        """The GM lets go of the texts as they now stand, but not of any that are typed later."""
        self._given_up = self._texts()

    def all_given_up(self) -> bool:
        return self._texts() <= self._given_up

    def forget(self, place: Hashable) -> None:
        self.by_place.pop(place, None)

    def remember(self, destination: Destination, text: str, reason: Exception) -> None:
        self.by_place[destination.place] = UnsavedText(
            title=destination.title, text=text, reason=str(reason), destination=destination, replaces=destination.read()
        )

    def save(self, destination: Destination, text: str) -> None:
        """If the disk will not take it, it is remembered before the Trouble is raised."""
        try:
            if text != destination.read():
                self._run(destination.command_for(text))
        except Trouble as trouble:
            self.remember(destination, text, trouble)
            raise
        self.forget(destination.place)

    def try_again(self) -> None:
        """Says nothing, since the GM was told when each first failed."""
        for place, unsaved in list(self.by_place.items()):
            if unsaved.destination is None:
                continue
            with suppress(Refusal, Trouble):
                if unsaved.destination.read() == unsaved.replaces:
                    self.save(unsaved.destination, unsaved.text)
                else:  # the GM has since written something else there
                    self.forget(place)
