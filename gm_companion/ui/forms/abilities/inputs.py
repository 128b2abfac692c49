"""The inputs and forms that only the ability editor needs."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QElapsedTimer,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent

from gm_companion.model.abilities.formulas import read_amount
from gm_companion.model.abilities.words import Words
from gm_companion.model.fields import Field, Label, Tags, Whole
from gm_companion.model.names import Ambiguous, brief, fold, match, read_text
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.forms.abilities.find_menu import Entry, matching
from gm_companion.ui.forms.input import Input
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.completer import Completer
from gm_companion.ui.widgets.controls import Picker
from gm_companion.ui.widgets.text_fields import Line

_TYPING_PAUSE = 1000  # milliseconds, after which typing begins another name
_WIDEST_PICKER = 230
_PICKER_FRAME = 34  # its arrow and its margins


class Amounts(Label, frozen=True):
    """A number, or dice such as 1d6+Wisdom."""

    def read(self, text: str, name: str, scene: Scene) -> Any:
        return None if self.optional and not text.strip() else read_amount(text, scene.game, name)

    def show(self, value: Any, scene: Scene) -> str:
        return "" if value is None else Words(scene.game).amount(value)


class Sentence(Label, frozen=True):
    """Free text on one line."""

    def read(self, text: str, name: str, scene: Scene) -> str:
        return read_text(text, name)


class Signed(Whole, frozen=True):
    def show(self, value: Any, scene: Scene) -> str:
        return f"{value:+}" if value else "0"


class Among(Tags, frozen=True, kw_only=True):
    """Any of the game's own words, with commas between. Each can be typed by its beginning."""

    labels: Mapping[str, str]  # by the id that is stored
    noun: str

    def read(self, text: str, name: str, scene: Scene) -> Any:
        return tuple(dict.fromkeys(map(self._id_of, super().read(text, name, scene))))

    def _id_of(self, typed: str) -> str:
        ids = {label: id for id, label in self.labels.items()}
        try:
            return match(typed, ids, self.noun)
        except Ambiguous:
            raise
        except Refusal:
            labels = {fold(label): label for label in ids}
            if close := get_close_matches(fold(brief(typed)), labels, n=1):
                raise Refusal(f'Unknown {self.noun} "{brief(typed)}". Did you mean {labels[close[0]]}?') from None
            raise

    def show(self, value: Any, scene: Scene) -> str:
        return ", ".join(self.labels.get(id, id) for id in value)


class _SnugPicker(Picker):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._typed = ""
        self._since_typed = QElapsedTimer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing finds a name by any of its words, since many begin alike: `fall` finds "When it falls"."""
        if not self._since_typed.isValid() or self._since_typed.hasExpired(_TYPING_PAUSE):
            self._typed = ""
        text = event.text()
        if not (text and text.isprintable() and (self._typed + text).strip()):
            self._typed = ""
            super().keyPressEvent(event)
            return
        self._typed += text
        self._since_typed.start()
        entries = [Entry((name,), partial(self.choose, index)) for index, (name, _) in enumerate(self.options)]
        if found := matching(entries, self._typed):
            found[0].run()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._typed = ""
        super().focusOutEvent(event)

    def choose(self, index: int) -> None:
        """As the GM's own choice."""
        self.setCurrentIndex(index)
        self.activated.emit(index)

    def sizeHint(self) -> QSize:
        """As wide as its longest name, so that it does not move its neighbours when the choice changes."""
        longest = max((self.fontMetrics().horizontalAdvance(name) for name, _ in self.options), default=0)
        width = min(longest + theme.now.px(_PICKER_FRAME), theme.now.px(_WIDEST_PICKER))
        return QSize(width, super().sizeHint().height())


class OptionInput(Input):
    """A choice whose options, and their names, follow the rest of the form."""

    def __init__(self, field: Field) -> None:
        self.picker = _SnugPicker(field.label)
        super().__init__(field, self.picker)
        self._values: dict[str, Any] = {}

    def offer(self, options: Mapping[Any, str], chosen: object) -> None:
        """`chosen` is listed even if it is not on offer, so that it can be seen and refused."""
        if chosen not in options:
            options = {**options, chosen: str(chosen)}
        self._values = {repr(value): value for value in options}
        listed = [(name[:1].upper() + name[1:], repr(value)) for value, name in options.items()]
        is_new = listed != self.picker.options
        self.picker.offer(listed, repr(chosen))
        if is_new:
            self.picker.updateGeometry()

    def value(self) -> Any:
        return self._values.get(self.text())

    def text(self) -> str:
        return self.picker.value() or ""


class Completions(Completer):
    """Offers names as they are typed, or all of them at the Down key. Nothing is taken unless it is chosen."""

    def __init__(self, line: Line, names: Callable[[], Iterable[str]], *, several: bool) -> None:
        listed = QStringListModel(line)
        super().__init__(listed, line)
        self._line = line
        self._names = names
        self._several = several
        self._listed = listed
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        line.setCompleter(self)
        line.installEventFilter(_Opener(self))
        line.textEdited.connect(self._close_if_typed_out, Qt.ConnectionType.QueuedConnection)  # once Qt has opened it

    def _close_if_typed_out(self) -> None:
        """With nothing left to offer, it would only cover the next field."""
        if self.completionCount() == 1 and self.currentCompletion() == self._line.text():
            self.prepared_list().hide()

    def gather(self) -> None:
        self.prepared_list()
        self._listed.setStringList(sorted({fold(name): name for name in self._names() if name}.values(), key=fold))

    def open(self) -> None:
        self.setCompletionPrefix(self._line.text())
        self.complete()

    def _split(self, text: str) -> tuple[str, str]:
        """The names that are finished, with their last comma, and the one that is being typed."""
        before, comma, last = text.rpartition(",") if self._several else ("", "", text)
        return f"{before}, " if comma else "", last.lstrip()

    def splitPath(self, path: str) -> list[str]:
        return [self._split(path)[1]]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return self._split(self._line.text())[0] + str(index.data())


class _Opener(QObject):
    def __init__(self, completions: Completions) -> None:
        super().__init__(completions)
        self._completions = completions

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._completions.gather()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Down:
            self._completions.open()
            return True
        return False
