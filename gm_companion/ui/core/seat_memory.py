"""Keeps a map's seats from one evening to the next. They belong to this screen, and so not in the campaign."""

import msgspec

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.map.seating import Seating
from gm_companion.ui.widgets.map.view import MapView

_MOST_ZONES = 60


class SeatMemory:
    """Each map has its own, so the players' seats follow only from what the players have been shown."""

    def __init__(self, session: Session, view: MapView, name: str) -> None:
        self._settings, self._view = session.settings, view
        self._key = f"seats/{session.campaign.file.identity}/{name}"
        try:
            view.recall(msgspec.json.decode(self._settings.text(self._key, "{}"), type=dict[int, Seating]))
        except msgspec.DecodeError:  # the settings have been edited, and the tokens are simply seated afresh
            view.recall({})

    def save(self) -> None:
        latest = dict(list(self._view.seats().items())[-_MOST_ZONES:])
        text = msgspec.json.encode(latest).decode()
        if text != self._settings.text(self._key, "{}"):
            self._settings.set(self._key, text)
