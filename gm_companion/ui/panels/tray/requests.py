"""The tray's request for the GM's real dice.

With Ask on, pressing a choice rolls nothing. The tray asks for the dice, and Enter answers. There is one request at a
time. It belongs to the page that was on show, and lapses if what it was made for changes before it is answered.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from gm_companion.ui.panels.tray.page import TrayPage
    from gm_companion.ui.panels.tray.panel import Tray

Purpose = Literal["choice", "prompt", "command"]
"""What the dice are for: a button of the page, the card that waits for the GM, or anything else, such as Finish."""


class _Request(Struct, frozen=True, kw_only=True):
    purpose: Purpose
    answer: Callable[[], None]
    page: "TrayPage"  # it waits there while another page is on show
    situation: tuple[object, ...]


class Requests:
    def __init__(self, tray: "Tray", changed: Callable[[], None]) -> None:
        """`changed` is called whenever a request begins or ends."""
        self._tray = tray
        self._changed = changed
        self._request: _Request | None = None
        self._lapsed_on: TrayPage | None = None
        self.answering = False

    def _on_show(self) -> _Request | None:
        if self._request and self._request.page is self._tray.page:
            return self._request
        return None

    @property
    def is_asking(self) -> bool:
        return self._on_show() is not None

    @property
    def is_for_prompt(self) -> bool:
        request = self._on_show()
        return request is not None and request.purpose == "prompt"

    def begin(self, purpose: Purpose, answer: Callable[[], None]) -> None:
        situation = self._situation(purpose)
        self._request = _Request(purpose=purpose, answer=answer, page=self._tray.page, situation=situation)
        self._lapsed_on = None
        self._changed()

    def end(self) -> None:
        self._request = None
        self._lapsed_on = None
        self._changed()

    def answer(self) -> None:
        """Carries out what the dice were asked for. The request stands until that succeeds."""
        assert self._request
        self.answering = True
        try:
            self._request.answer()
        finally:
            self.answering = False

    def lapse_if_outdated(self) -> None:
        request = self._request
        if request and self._situation(request.purpose) != request.situation:
            self.end()
            self._lapsed_on = request.page

    def take_lapse(self) -> bool:
        """True, once, if a request lapsed on the page on show.

        The GM may not have seen it go, so the next Enter must not give its dice to the page's primary choice.
        """
        if self._lapsed_on is not self._tray.page:
            return False
        self._lapsed_on = None
        return True

    def _situation(self, purpose: Purpose) -> tuple[object, ...]:
        """All that a request depends on. A choice is pressed again as things then stand, so it depends on less."""
        session = self._tray.session
        scene = session.scene
        if purpose == "choice":
            return (session.game.waiting(scene),)
        records = {**scene.units, **scene.characters, **scene.zones}
        return (scene.encounter, records, scene.campaign.rules, session.selected)
