"""One open campaign as the window sees it: the way to act on it, and what the GM has selected."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction, QPixmap

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model.command import Command, look
from gm_companion.model.game import Game
from gm_companion.model.log import tell
from gm_companion.model.records import Character, Encounter, Unit
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.model.scene import SceneT
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.views import Card
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.aims import Aims
from gm_companion.ui.core.game_ui import GameUi
from gm_companion.ui.core.host import Host
from gm_companion.ui.core.pictures import stored_picture
from gm_companion.ui.core.settings import Settings
from gm_companion.ui.core.unsaved import UnsavedTexts
from gm_companion.ui.widgets.marks import marked

if TYPE_CHECKING:
    from gm_companion.search import Search
    from gm_companion.ui.core.action import Action
    from gm_companion.ui.core.panel import Panel

T = TypeVar("T")
P = TypeVar("P", bound="Panel")
C = TypeVar("C", bound=Command)


class Notice(Struct, frozen=True):
    """Said in place, with no dialog. Each offer is a button."""

    text: str
    refusal: bool = False
    offers: tuple[tuple[str, Callable[[], object]], ...] = ()
    verbatim: bool = False  # a table or listing, shown in a fixed-width font


class Session(QObject, Generic[SceneT]):
    """`Session[Fight]` is for a game's own panels. Plain `Session` offers only what every game's scene has."""

    changed = Signal(object)  # an Update, already on disk
    selection_changed = Signal()
    aimed = Signal()
    blanked = Signal()
    secrecy_switched = Signal(bool)
    flushing = Signal()  # asks the dialogs that save as they go to save what is being typed
    noticed = Signal(object)  # a Notice, or None to clear it
    troubled = Signal(object)  # a Trouble

    def __init__(self, campaign: OpenCampaign, ui: GameUi[SceneT], host: Host) -> None:
        super().__init__(host.window())
        self.host = host
        self.campaign = campaign
        self.game: Game[SceneT] = campaign.game
        self.ui = ui
        self.settings = Settings()
        self.chosen_keys = self.settings.group("keys")
        self.action_list: Sequence[Action] = ()
        self.actions: dict[str, QAction] = {}  # made from that list, by id
        self.selected = 0
        self.selected_at = 0  # the selected unit's encounter, where that is not the open one
        self.target = 0  # whom the tray is aiming at
        self.aims = Aims(ui.in_reach)
        self._turn = self._turn_now()
        self._secrecy_key = f"secret-rolls/{campaign.file.identity}"
        self.rolls_are_secret = self.settings.flag(self._secrecy_key)
        self.blank = False  # the players' display shows nothing
        self.unsaved = UnsavedTexts(lambda command: self.campaign.run(command))  # `table` changes to carry on in a copy
        self._cards: dict[int, Card] | None = None
        self._upcoming: int | None = None
        self._made: dict[int, tuple[tuple[object, ...], Card]] = {}
        self._portraits: dict[str, QPixmap] = {}
        campaign.listeners.append(self._heard)
        if self.scene.encounter.phase != "setup":  # a fight that is resumed begins as any turn does
            self._select_target()

    @property
    def scene(self) -> SceneT:
        return cast(SceneT, self.campaign.scene)

    def scene_at(self, encounter: int) -> SceneT:
        """For looking at another encounter. 0 is the open one."""
        if encounter in (0, self.scene.encounter.id):
            return self.scene
        return cast(SceneT, look(self.campaign.state, encounter))

    def planning(self) -> SceneT:
        """A scene on which to plan an action. It collects the rules' objections instead of refusing."""
        return cast(SceneT, look(self.campaign.state, force=True))

    @cached_property
    def search(self) -> "Search":
        from gm_companion.search import Search

        return Search(self.campaign)

    def guarded(self, work: Callable[[], T], anyway: Callable[[], object] | None = None) -> T | None:
        """Does the work, or says why not and returns None. `anyway` is offered where only a rule objects."""
        try:
            return work()
        except Refusal as refusal:
            offers = (("Do it anyway", anyway),) if anyway and isinstance(refusal, RuleRefusal) else ()
            self.noticed.emit(Notice(str(refusal), refusal=True, offers=offers))
        except Trouble as trouble:
            self.troubled.emit(trouble)
        return None

    def run(self, command: Command, *, then: Callable[[], object] | None = None) -> Update | None:
        """`then` follows once it is done, be that now or after the GM overrides a rule."""
        anyway = partial(self.run, replace(command, force=True), then=then)
        update = self.guarded(partial(self.campaign.run, command), anyway)
        if update and then:
            then()
        return update

    def attempt(self, command: Command) -> Update | Refusal:
        """For forms, which show a refusal beside the field that it names."""
        try:
            return self.campaign.run(command)
        except Refusal as refusal:
            return refusal
        except Trouble as trouble:
            self.troubled.emit(trouble)
            return Refusal("This could not be saved.")

    def set_rolls_secret(self, secret: bool) -> None:
        if secret != self.rolls_are_secret:
            self.rolls_are_secret = secret
            self.settings.set(self._secrecy_key, secret)
            self.secrecy_switched.emit(secret)

    def as_secret_as_set(self, roll: C) -> C:
        return replace(roll, secret=True) if self.rolls_are_secret else roll

    def open_panel_as(self, key: str, kind: type[P]) -> P:
        """Brings a panel to the front, for a caller that goes on to use it."""
        panel = self.host.open_panel(key)
        assert isinstance(panel, kind)
        return panel

    def say(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    def select(self, unit: int, at: int = 0) -> None:
        self.selected, self.selected_at = unit, 0 if at == self.scene.encounter.id else at
        self.selection_changed.emit()

    def aim(self, target: int) -> None:
        if target != self.target:
            self.target = target
            self.aimed.emit()

    def selection(self) -> tuple[SceneT, Unit]:
        """The selected unit, with a scene on its encounter. Commands on it take `at=selected_at`."""
        scene = self.scene_at(self.selected_at)
        if self.selected not in scene.units:
            raise Refusal("Select a unit first.")
        return scene, scene.units[self.selected]

    def cards(self) -> dict[int, Card]:
        """The open encounter's units at a glance. Only those that have changed are worked out again."""
        if self._cards is None:
            scene, made = self.scene, {}
            for id, unit in scene.units.items():
                basis = (unit, scene.characters[unit.character], scene.zones.get(unit.zone), scene.campaign.rules)
                old = self._made.get(id)
                made[id] = old if old and old[0] == basis else (basis, self.game.card(scene, unit))
            self._made = made
            self._cards = marked({id: card for id, (_, card) in made.items()})
        return self._cards

    def upcoming(self) -> int:
        if self._upcoming is None:
            self._upcoming = self.game.upcoming(self.scene) if self.scene.encounter.phase != "setup" else 0
        return self._upcoming

    def known_as(self) -> dict[int, str]:
        """What the players call a unit, where that is not its name."""
        scene = self.scene
        names = known_names(scene)
        return {id: name for id, name in names.items() if name != scene.name(scene.units[id])}

    def portrait(self, digest: str) -> QPixmap | None:
        if digest and digest not in self._portraits:
            self._portraits[digest] = QPixmap()  # so that a damaged one is reported once, and not at every paint
            try:
                self._portraits[digest] = QPixmap.fromImage(stored_picture(self.campaign, digest))
            except Trouble as trouble:
                QTimer.singleShot(0, self, partial(self.troubled.emit, trouble))
        picture = self._portraits.get(digest)
        return None if picture is None or picture.isNull() else picture

    def _heard(self, update: Update) -> None:
        self._cards = self._upcoming = None
        if not self._follow(update):
            self._follow_turn()
        self._turn = self._turn_now()
        self.noticed.emit(None)
        self.changed.emit(update)
        phrases = self.game.phrases
        if told := [tell(each.entry, phrases).text for each in update.logged if phrases[each.entry.event].aloud]:
            self.say(" ".join(dict.fromkeys(told)))

    def _turn_now(self) -> tuple[int, int, int]:
        encounter = self.scene.encounter
        return encounter.id, encounter.round, encounter.active

    def _follow_turn(self) -> None:
        """A new turn selects its target, so that a shortcut never hits a unit that was selected long before."""
        scene, (_, _, was_acting) = self.scene, self._turn
        if self._turn_now() == self._turn or scene.encounter.phase == "setup":
            return
        # The turn has passed because the GM removed or felled the selected unit, and the same key may come again.
        if was_acting and was_acting not in scene.units and not self.selected:
            return
        if was_acting == self.selected and was_acting in scene.units and not scene.standing(scene.units[was_acting]):
            return
        self._select_target()

    def _select_target(self) -> None:
        scene = self.scene
        acting = scene.units.get(scene.encounter.active)
        self.selected, self.selected_at = self.aims.target_of(scene, acting) if acting else 0, 0

    def _follow(self, update: Update) -> bool:
        """Keeps the selection real. A new unit is selected, and so is the one that undo or redo changed: then True."""
        scene, state = self.scene, self.campaign.state
        here = self.selected_at if self.selected_at in state.of(Encounter) else scene.encounter.id
        if self.selected not in state.of(Unit, here):
            self.selected = self.selected_at = 0
        if self.selected_at == scene.encounter.id:
            self.selected_at = 0
        changed = [change for change in update.changes if change.after and (update.kind != "do" or not change.before)]
        characters = {change.record.id for change in changed if isinstance(change.after, Character)}
        units = [change.record.id for change in changed if change.record.id in scene.units]
        if characters:
            units = [id for id, unit in scene.units.items() if unit.character in characters] or units
        if units and (update.kind != "do" or len(units) == 1):
            self.selected, self.selected_at = units[0], 0
            return True
        return False
