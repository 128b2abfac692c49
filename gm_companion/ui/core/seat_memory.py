"""Keeps a map's seats from one evening to the next. They belong to this screen, and so not in the campaign."""

from typing import Generic, TypeVar

import msgspec

from gm_companion.ui.core.session import Session

Seats = TypeVar("Seats")


class SeatMemory(Generic[Seats]):
    """Each map has its own, so the players' seats follow only from what the players have been shown."""

    def __init__(self, session: Session, name: str, shape: type[Seats]) -> None:
        self._settings = session.settings
        self._setting = f"seats/{session.campaign.file.identity}/{name}"
        self._shape = shape

    def load(self) -> Seats | None:
        """None if nothing was saved, or if the settings have been edited into nonsense."""
        try:
            return msgspec.json.decode(self._settings.text(self._setting), type=self._shape)
        except msgspec.DecodeError:
            return None

    def save(self, seats: Seats) -> None:
        text = msgspec.json.encode(seats).decode()
        if text != self._settings.text(self._setting):
            self._settings.set(self._setting, text)
