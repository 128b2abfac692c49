"""Keeping a field's words while they are still being typed, so that a crash does not take them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from gm_companion.model.command import look
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.fields import Field
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.widgets.text import Line, TextArea

_PAUSE = 1000  # milliseconds
_PATIENCE = 1500  # after which unbroken typing no longer puts it off


def field_of_unit(session: Session, unit: int, at: int, field: Field) -> Destination:
    def find() -> tuple[Any, Any]:
        scene = look(session.campaign.state, at)
        return scene, scene.unit(unit)

    scene, found = find()
    return Destination(
        place=(unit, field.name),
        title=f"{field.label} of {scene.name(found)}",
        read=lambda: field.text(*find()),
        command_for=lambda text: Correct(unit, field.name, text, at=at),
    )


class Autosave(QObject):
    """At each pause the file is given the typing so far, to be saved only if the app stops before `finish`.

    It is for words alone, since half of a number is another number.
    """

    def __init__(self, session: Session, editor: Line | TextArea, aim: Callable[[], Destination | None]) -> None:
        """`aim` is asked when the typing begins."""
        super().__init__(editor)
        self._session, self._editor, self._aim = session, editor, aim
        self._destination: Destination | None = None
        self._told = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._keep)
        self._waiting = QElapsedTimer()
        session.changed.connect(self._keep_again)
        if isinstance(editor, Line):
            editor.textEdited.connect(self.typed)
        else:
            editor.textChanged.connect(self.typed)

    def typed(self) -> None:
        if not self._editor.hasFocus():
            return
        with suppress(Refusal):
            self._destination = self._destination or self._aim()
        if not self._pause.isActive():
            self._waiting.start()
        if not self._waiting.hasExpired(_PATIENCE):
            self._pause.start()

    def finish(self) -> bool:
        """Saves it, and says nothing. False if nothing was typed, or for a failure that the owner must report."""
        destination, text = self._end_spell(), self._editor.text()
        if destination is None:
            return False
        try:
            self._session.unsaved.save(destination, text)
        except (Refusal, Trouble) as reason:
            self._destination = destination
            if isinstance(reason, Refusal) and isinstance(self._editor, TextArea):  # it is too much to type again
                with suppress(Refusal):
                    self._session.unsaved.remember(destination, text, reason)
            if isinstance(reason, Refusal):  # after Trouble, its start is still better than nothing in a crash
                self._keep_nothing()
            return False
        self._keep_nothing()  # which writes nothing after a save, since that has cleared it
        return True

    def take_back(self) -> None:
        if destination := self.detach():
            self._session.unsaved.forget(destination.place)

    def detach(self) -> Destination | None:
        """Ends this spell of typing without saving it. Returns where it was to go, if there was any."""
        if destination := self._end_spell():
            self._keep_nothing()
        return destination

    def _end_spell(self) -> Destination | None:
        destination, self._destination, self._told = self._destination, None, False
        self._pause.stop()
        return destination

    def _keep_again(self) -> None:
        """Any other write has dropped it from the file."""
        if self._destination:
            self._pause.start()

    def _keep_nothing(self) -> None:
        self._session.campaign.file.drop_typing()

    def _keep(self) -> None:
        destination, text = self._destination, self._editor.text()
        if destination is None:
            return
        try:
            # An emptied field is usually about to be filled again, and an empty alias would show the players the name.
            if text.strip() and text != destination.read():
                self._session.campaign.keep_typing(destination.command_for(text))
            else:
                self._keep_nothing()
        except Refusal:  # as half of a name may well be
            self._keep_nothing()
        except Trouble as trouble:
            if not self._told:
                self._told = True
                self._session.troubled.emit(trouble)
