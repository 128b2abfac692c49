"""One open campaign as the window sees it: the way to act on it, and what the GM has selected."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction, QPixmap

from gm_companion.campaign import OpenCampaign, Update
from gm_companion.model.abilities.new_prompts import newly_put
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.targets import Aim
from gm_companion.model.command import Command, look
from gm_companion.model.game import Game
from gm_companion.model.log import tell
from gm_companion.model.records import Encounter, Unit
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.model.scene import SceneT
from gm_companion.model.secrecy.known_names import known_names
from gm_companion.model.views import Card
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.aims import Aims
from gm_companion.ui.core.cards import Cards
from gm_companion.ui.core.game_ui import GameUi
from gm_companion.ui.core.host import Host
from gm_companion.ui.core.picking import Picking
from gm_companion.ui.core.pictures import stored_picture
from gm_companion.ui.core.selecting import Moment, should_select_target, unit_to_point_out
from gm_companion.ui.core.settings import Settings
from gm_companion.ui.core.unsaved import UnsavedTexts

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


def _calls_for_dice(update: Update) -> bool:
    for change in update.changes:
        before, after = change.before, change.after
        if (
            isinstance(after, Encounter)
            and after.awaited
            and not (isinstance(before, Encounter) and before.awaited == after.awaited)
        ):
            return True
    return False


class Session(QObject, Generic[SceneT]):
    """`Session[Fight]` is for a game's own panels. Plain `Session` offers only what every game's scene has."""

    changed = Signal(object)  # an Update, already on disk
    selection_changed = Signal()
    aimed = Signal()
    picks_changed = Signal()  # picking has begun, gone on or been given up
    picks_confirmed = Signal()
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
        self.selected = 0  # of several, the one that was selected last
        self._several: dict[int, None] = {}  # all that are selected, in order, where that is more than one
        self.selected_at = 0  # the selected unit's encounter, where that is not the open one
        self.target = 0  # whom the tray is aiming at
        self.picking: Picking | None = None
        self.aims = Aims(self.scene.game.in_reach)
        self._moment = Moment.of(self.scene)
        self._secrecy_setting = f"secret-rolls/{campaign.file.identity}"
        self.rolls_are_secret = self.settings.flag(self._secrecy_setting)
        self.blank = False  # the players' display shows nothing
        # Not `campaign.run` itself, since carrying on in a copy swaps the campaign.
        self.unsaved = UnsavedTexts(lambda command: self.campaign.run(command))
        self._cards = Cards()
        self._waiting_cards = Cards(waiting=True)
        self._backstage: SceneT | None = None
        self._upcoming: int | None = None
        self._known_as: dict[int, str] | None = None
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

    def backstage(self, encounter: int = 0) -> SceneT:
        """As `scene_at`, with those who wait in the wings among its `units`."""
        scene = self.scene_at(encounter)
        if not scene.wings:
            return scene
        if scene is not self.scene:
            scene.set_backstage(backstage=True)
            return scene
        if self._backstage is None or self._backstage.state is not scene.state:
            self._backstage = cast(SceneT, look(scene.state, backstage=True))
        return self._backstage

    def scene_of(self, units: Iterable[int], encounter: int = 0) -> SceneT:
        """One in which to look at these units. It is backstage only if one of them waits."""
        scene = self.scene_at(encounter)
        return self.backstage(encounter) if any(id in scene.wings for id in units) else scene

    def planning(self) -> SceneT:
        """A scene on which to plan a command. It collects the rules' objections instead of refusing."""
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
        update = self.guarded(partial(self.campaign.run, replace(command, asks=True)), anyway)
        if update and then:
            then()
        return update

    def attempt(self, command: Command) -> Update | Refusal:
        """For forms, which show a refusal beside the field that it names."""
        try:
            return self.campaign.run(replace(command, asks=True))
        except Refusal as refusal:
            return refusal
        except Trouble as trouble:
            self.troubled.emit(trouble)
            return Refusal("This could not be saved.")

    def set_rolls_secret(self, secret: bool) -> None:  # noqa: FBT001
        if secret != self.rolls_are_secret:
            self.rolls_are_secret = secret
            self.settings.set(self._secrecy_setting, secret)
            self.secrecy_switched.emit(secret)

    def as_secret_as_set(self, roll: C) -> C:
        """The roll, made secret if the Secret switch is on."""
        return replace(roll, secret=True) if self.rolls_are_secret else roll

    def open_panel_as(self, id: str, kind: type[P]) -> P:
        """Brings a panel to the front, for a caller that goes on to use it."""
        panel = self.host.open_panel(id)
        assert isinstance(panel, kind)
        return panel

    def say(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    @property
    def selected_units(self) -> tuple[int, ...]:
        """In the order in which they were selected. They are all of one encounter."""
        if self._several:
            return tuple(self._several)
        return (self.selected,) if self.selected else ()

    def is_selected(self, unit: int) -> bool:
        return unit == self.selected or unit in self._several

    def select(self, unit: int, at: int = 0) -> None:
        """That one alone, or with 0 nobody. `at` is its encounter, where that is not the open one."""
        self.select_several([unit] if unit else [], at=at)

    def select_several(self, units: Iterable[int], *, last: int = 0, at: int = 0) -> None:
        """`last` is the one among them that the cursor is on, and that the sheet shows."""
        self._hold(units, last)
        self.selected_at = 0 if at == self.scene.encounter.id or not self.selected else at
        self.selection_changed.emit()

    def _hold(self, units: Iterable[int], last: int = 0) -> None:
        distinct = dict.fromkeys(units)
        self._several = distinct if len(distinct) > 1 else {}
        self.selected = last if last in distinct else next(reversed(distinct), 0)

    def selected_here(self) -> tuple[int, ...]:
        """None, if those who are selected are not of the open encounter."""
        return () if self.selected_at else self.selected_units

    def selected_in_play(self) -> tuple[int, ...]:
        """As `selected_here`, without those who wait in the wings."""
        return tuple(id for id in self.selected_here() if id in self.scene.units)

    def toggle(self, *units: int) -> None:
        """Adds units of the open encounter to the selection or, if they are all in it, takes them out."""
        if all(map(self.is_selected, units)):
            going = set(units)
            self.select_several([id for id in self.selected_here() if id not in going], last=self.selected)
        else:
            self.select_several((*self.selected_here(), *units), last=units[-1])

    def aim(self, target: int) -> None:
        if target != self.target and target not in self.scene.wings:
            self.target = target
            self.aimed.emit()

    def start_picking(self, picking: Picking) -> None:
        """Until it is given up or the campaign changes, a click on a unit or a zone picks it."""
        self.picking = picking
        self.noticed.emit(None)  # an offer to override was for the picks as they were
        self.picks_changed.emit()

    def begin_picking(self, play: Play, start: Aim) -> None:
        """Where several units are selected, those whom the rules allow are picked already, in place of `start`."""
        seeded = Picking.begin(self.scene, play, Aim(units=tuple(self._several) if not self.selected_at else ()))
        self.start_picking(seeded if seeded.picked else Picking.begin(self.scene, play, start))

    def stop_picking(self) -> None:
        if self.picking:
            self.picking = None
            self.noticed.emit(None)
            self.picks_changed.emit()

    def pick(self, id: int) -> None:
        """Picks a unit or a zone, or takes the pick back. Where zones are wanted, a unit stands for its own."""
        picking, scene = self.picking, self.scene
        assert picking
        if picking.of_zones and id in scene.units:
            id = scene.units[id].zone
        if id in (scene.zones if picking.of_zones else scene.units):
            self.start_picking(picking.toggled(id))

    def selection(self) -> tuple[SceneT, Unit]:
        """The selected unit, with a scene on its encounter. Commands on it take `at=selected_at`."""
        scene = self.scene_of(self.selected_units, self.selected_at)
        if self.selected not in scene.units:
            raise Refusal("Select a unit first.")
        return scene, scene.units[self.selected]

    def whole_selection(self) -> tuple[SceneT, list[Unit]]:
        """As `selection`, with all who are selected."""
        scene, _ = self.selection()
        return scene, [scene.units[id] for id in self.selected_units]

    def cards(self) -> dict[int, Card]:
        """The open encounter's units at a glance."""
        return self._cards.of(self.scene)

    def waiting_cards(self) -> dict[int, Card]:
        """As `cards`, for those in the wings."""
        return self._waiting_cards.of(self.backstage(), beside=self.cards().values()) if self.scene.wings else {}

    def card(self, unit: int) -> Card | None:
        """Of a unit of the open encounter, whether or not it waits."""
        return self.cards().get(unit) or self.waiting_cards().get(unit)

    def upcoming(self) -> int:
        """Who would act if this turn ended now, or 0."""
        if self._upcoming is None:
            self._upcoming = self.game.upcoming(self.scene) if self.scene.encounter.phase != "setup" else 0
        return self._upcoming

    def known_as(self) -> dict[int, str]:
        """What the players call a unit, where that is not its name."""
        if self._known_as is None:
            scene = self.scene
            names = known_names(scene)
            self._known_as = {id: name for id, name in names.items() if name != scene.name(scene.units[id])}
        return self._known_as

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
        self._upcoming = self._known_as = None
        was_picking = self.picking is not None
        self.picking = None  # its reach and its odds were for the campaign as it stood
        acting_was_among_several = self._moment.acting in self._several
        self._forget_a_selection_that_is_gone()
        if self.target in self.scene.wings:
            self.target = 0
        if unit := unit_to_point_out(self.scene, update):
            if unit not in self._several:  # or Undo would break up the selection whose step it takes back
                self._hold([unit])
                self.selected_at = 0
        elif should_select_target(
            self.scene, self._moment, self.selected, acting_was_among_several=acting_was_among_several
        ):
            self._select_target()
        self._moment = Moment.of(self.scene)
        self.noticed.emit(None)
        self.changed.emit(update)
        if was_picking:
            self.picks_changed.emit()
        self._show_new_offers(update)
        self._say_what_is_told_aloud(update)

    def _show_new_offers(self, update: Update) -> None:
        """What an ability puts to the GM belongs to its moment, as a call for dice does, so the tray comes forward."""
        if (update.kind == "do" and newly_put(self.scene, update.changes)) or _calls_for_dice(update):
            self.host.open_panel("dice")

    def _forget_a_selection_that_is_gone(self) -> None:
        state = self.campaign.state
        open_encounter = self.scene.encounter.id
        home = self.selected_at if self.selected_at in state.of(Encounter) else open_encounter
        present = state.of(Unit, home)
        self._hold([id for id in self.selected_units if id in present], self.selected)
        if self.selected_at == open_encounter or not self.selected:
            self.selected_at = 0

    def _select_target(self) -> None:
        scene = self.scene
        acting = scene.units.get(scene.encounter.active)
        likeliest = self.aims.target_of(scene, acting) if acting else 0
        self._hold(filter(None, [self.game.waiting_target(scene) or likeliest]))
        self.selected_at = 0

    def _say_what_is_told_aloud(self, update: Update) -> None:
        phrases = self.game.phrases
        told = [tell(each.entry, phrases).text for each in update.logged if phrases[each.entry.event].aloud]
        if told:
            self.say(" ".join(dict.fromkeys(told)))
