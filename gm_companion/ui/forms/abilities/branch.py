"""What the editors within an ability's editor have in common. Each tells the outermost, which refreshes them all."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from PySide6.QtCore import Signal

from gm_companion.model.abilities.faults import Fault
from gm_companion.model.abilities.possibilities import Carrier
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.suggestions import Suggestions
from gm_companion.model.abilities.words import Words
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.find_menu import Entry
from gm_companion.ui.forms.editors import Editor

T = TypeVar("T")


class CounterKeeper(Protocol):
    """The gear that is being edited, which can be given a counter."""

    def counter_names(self) -> Sequence[str]: ...

    def make_counter(self, name: str) -> None: ...


class Setting(Struct, frozen=True):
    """Where an editor stands, which decides what it offers."""

    ability: Ability = Ability()  # the nearest around it
    carrier: Carrier = ""  # what its value lasts with or, for an effect, what its ability does
    name: str = ""  # for a new condition: that of the ability which gives it
    depth: int = 0  # how many conditions lie around it
    gear: CounterKeeper | None = None


class Branch(Editor[T]):
    changed = Signal()  # from the outermost, at every key. `edited` waits until a field is finished
    record: T  # as it was shown
    title = ""  # what a menu calls it, from within

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.vocabulary = session.game.mechanics.vocabulary
        self.words = Words(session.game)
        self.outer: Branch[Any] | None = None
        self.setting = Setting()
        self._insists = False  # saving has been tried, so even what is unfinished is refused
        self._suggestions: Suggestions | None = None
        self._is_showing = False
        self.edited.connect(self.follow)

    def unreadable(self) -> Iterator[str]:
        """Why each thing that `draft` leaves out cannot be read."""
        raise NotImplementedError

    def faults(self, value: T) -> list[Fault]:
        """Asked only of the outermost."""
        return []

    def suits(self, value: T) -> bool:
        """Whether it can show this value too, or a new editor must be made for that."""
        return True

    def entries(self) -> list[Entry]:
        """All that can be added to it."""
        raise NotImplementedError

    def fields(self) -> list[Entry]:
        """Ways to go to each input that it shows, however deep, and to make each of its choices."""
        raise NotImplementedError

    def load(self, value: T) -> None:
        """Takes a new value. Nothing need look right until `refresh`."""
        raise NotImplementedError

    def refresh(self, value: T) -> None:
        """Shows what applies to `value`, which is its draft."""
        raise NotImplementedError

    def show_faults(self, faults: Sequence[Fault], *, insist: bool) -> None:
        """Shows each, and whatever cannot be read, beside its field. Clears those that were there."""
        raise NotImplementedError

    def adopt(self, inner: "Branch[Any]") -> None:
        inner.outer = self
        inner.edited.connect(self.edited)

    def outward(self) -> "Iterator[Branch[Any]]":
        """Itself, and then each that it lies in."""
        branch: Branch[Any] | None = self
        while branch is not None:
            yield branch
            branch = branch.outer

    @property
    def root(self) -> "Branch[Any]":
        return self if self.outer is None else self.outer.root

    @property
    def suggestions(self) -> Suggestions:
        root = self.root
        scene = self.session.scene
        if root._suggestions is None or root._suggestions.state is not scene.state:
            root._suggestions = Suggestions(scene)
        return root._suggestions

    def _display(self, value: T) -> None:
        self._insists = False
        self.load(value)
        self.follow()

    def typed(self) -> None:
        """For a change that is not yet a finished edit."""
        self.root.follow()

    def follow(self) -> None:
        if self.outer is not None or self._is_showing or not hasattr(self, "record"):
            return
        self._is_showing = True  # a field that is hidden loses the focus, and reports an edit
        try:
            value = self.draft()
            self.refresh(value)
            self.show_faults(self.faults(value), insist=self._insists)
        finally:
            self._is_showing = False
        self.changed.emit()

    def insist(self) -> None:
        self._insists = True
        self.follow()

    def read(self) -> T:
        """A fault that it came with does not stop it from being left as it was."""
        value = self.draft()
        faults = () if value == self.record else self.faults(value)
        reason = next(self.unreadable(), "") or next((fault.text for fault in faults), "")
        if reason:
            self.insist()
            raise Refusal(reason)
        return value
