"""Keeping a field's words while they are still being typed, so that a crash does not take them."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from gm_companion.model.command import look
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.fields import Field
from gm_companion.model.refusal import Refusal
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.widgets.text_fields import Line, TextArea

_PAUSE = 1000  # milliseconds without a key, after which the typing is kept
_LONGEST_DELAY = 1500  # milliseconds of unbroken typing, after which a key no longer puts that off


def field_of_unit(session: Session, unit: int, at: int, field: Field) -> Destination:
    """`at` is the unit's encounter."""

    def read() -> str:
        scene = look(session.campaign.state, at)
        return field.text(scene, scene.unit(unit))

    scene = look(session.campaign.state, at)
    return Destination(
        place=(unit, field.name),
        title=f"{field.label} of {scene.name(scene.unit(unit))}",
        read=read,
        command_for=lambda text: Correct(unit, field.name, text, at=at),
    )


class Autosave(QObject):
    """At each pause the typing so far is kept in the file, apart from the campaign.

    `finish` saves it properly, as one undo step. If the app stops before that, the next launch saves what was kept.
    It is for words alone, since half of a number is another number.
    """

    def __init__(
        self, session: Session, editor: Line | TextArea, find_destination: Callable[[], Destination | None]
    ) -> None:
        """`find_destination` is called when the typing begins."""
        super().__init__(editor)
        self._session = session
        self._editor = editor
        self._find_destination = find_destination
        self._destination: Destination | None = None  # None unless there is unfinished typing
        self._told_of_trouble = False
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
            self._destination = self._destination or self._find_destination()
        if not self._pause.isActive():
            self._waiting.start()
        if not self._waiting.hasExpired(_LONGEST_DELAY):
            self._pause.start()

    def finish(self) -> bool:
        """Saves it, and says nothing. False if nothing was typed, or for a failure that the owner must report."""
        destination = self._end_typing()
        if destination is None:
            return False
        text = self._editor.text()
        try:
            self._session.unsaved.save(destination, text)
        except Trouble:  # what was kept stays, since the start of the text is better than nothing after a crash
            self._destination = destination
            return False
        except Refusal as refusal:
            self._destination = destination
            if isinstance(self._editor, TextArea):  # unlike a line, it is too much to type again
                with suppress(Refusal):
                    self._session.unsaved.remember(destination, text, refusal)
            self._drop_kept()
            return False
        self._drop_kept()  # a save has done so already, but an unchanged text makes no save
        return True

    def take_back(self) -> None:
        """Forgets the typing, as for Escape."""
        if destination := self.detach():
            self._session.unsaved.forget(destination.place)

    def detach(self) -> Destination | None:
        """Ends the typing without saving it. Returns where it was to go, if there was any."""
        destination = self._end_typing()
        if destination:
            self._drop_kept()
        return destination

    def _end_typing(self) -> Destination | None:
        destination = self._destination
        self._destination = None
        self._told_of_trouble = False
        self._pause.stop()
        return destination

    def _keep_again(self) -> None:
        """Every change to the campaign drops the kept typing from the file."""
        if self._destination:
            self._pause.start()

    def _drop_kept(self) -> None:
        self._session.campaign.file.drop_typing()

    def _keep(self) -> None:
        destination = self._destination
        if destination is None:
            return
        text = self._editor.text()
        try:
            # An emptied field is usually about to be filled again, and an empty alias would show the players the name.
            if text.strip() and text != destination.read():
                self._session.campaign.keep_typing(destination.command_for(text))
            else:
                self._drop_kept()
        except Refusal:  # half of a name may be one that is taken
            self._drop_kept()
        except Trouble as trouble:
            if not self._told_of_trouble:
                self._told_of_trouble = True
                self._session.troubled.emit(trouble)
