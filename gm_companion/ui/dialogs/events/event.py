"""Makes or changes an event."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model import conditions, limits
from gm_companion.model.abilities import faults
from gm_companion.model.abilities.faults import Fault
from gm_companion.model.abilities.records import TARGET, Ability, Condition, Hazard
from gm_companion.model.abilities.words.grammar import with_article
from gm_companion.model.command import Command
from gm_companion.model.commands.events import RemoveEvent, SaveEvent
from gm_companion.model.events import cues, words
from gm_companion.model.events.records import Cue, Event, Moment
from gm_companion.model.fields import Form, Label, Whole
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.arrivals import Arrivals
from gm_companion.ui.dialogs.events.frame import PlanForm, open_editor, with_blank
from gm_companion.ui.forms.abilities.branch import Setting
from gm_companion.ui.forms.abilities.effects import Effects
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu
from gm_companion.ui.forms.abilities.part import Lens, Part, Test, never
from gm_companion.ui.widgets.controls import button

_TAKERS = {None: "Either side", "ally": "The allies", "enemy": "The enemy"}


def _when(*moments: Moment) -> Test:
    return lambda event: event.cue.when in moments


def _first_hazard(event: Event) -> Hazard | None:
    return next((effect for effect in event.effects if isinstance(effect, Hazard)), None)


class EventForm(PlanForm[Event]):
    title = "event"

    def __init__(self, session: Session) -> None:
        super().__init__(session, {"when": "cue", "form": "changes_form", "arrive": "arrivals"})
        self.setting = Setting(Ability(who=TARGET))
        form = Part(
            "changes_form",
            "Who takes its next form",
            options=self._changers,
            usual=lambda event: len(self._changers(event)) > 1,
            offered=never,
        )
        zone = Part("zone", "Effects befall", options=self._befallen, usual=lambda event: event.effects, offered=never)
        hazard = Part("hazard", widget=self._hazard_chooser, applies=lambda event: _first_hazard(event) and self._ready)
        self.lay_out(
            [
                [Part("name", "Name", Label(optional=True), width=200, grows=True)],
                self._cue_parts(),
                [form],
                [Part("arrivals", "Who arrives", editor=lambda: Arrivals(session, lambda: self.stage))],
                [Part("effects", "Effect", editor=lambda: Effects(session))],
                [zone, hazard],
                [Part("note", "Remind me", Form(), width=300, grows=True, placeholder="What to say or do")],
            ]
        )

    def _cue_parts(self) -> list[Part]:
        pool = next(iter(self.vocabulary.pools.values()))
        return [
            Part("cue.when", "When", options=self._moments, lens=Lens(lambda event: event.cue.when, self.with_moment)),
            Part("cue.round", "Round", Whole(1, limits.ROUNDS), width=56, applies=_when("round")),
            Part(
                "cue.unit",
                "Unit",
                options=lambda event: self.units(lambda unit: not unit.form_of, event.cue.unit),
                applies=_when("down", "falling"),
            ),
            Part("cue.left", f"{pool} left", Whole(-limits.NUMBER, limits.NUMBER), width=84, applies=_when("down")),
            Part(
                "cue.zone",
                self.session.game.zone_word.title(),
                options=lambda event: self.zones(event.cue.zone),
                applies=_when("zone"),
            ),
            Part("cue.side", "Taken by", options=lambda event: _TAKERS, applies=_when("zone")),
            Part("cue.clock", "Clock", options=self._clocks, applies=_when("clock")),
        ]

    def _moments(self, event: Event) -> Mapping[Moment, str]:
        """Only those that this encounter has the makings of."""
        stage = self.stage
        moments: dict[Moment, tuple[str, object]] = {
            "round": ("A round begins", True),
            "down": ("A unit is down to", stage.units),
            "falling": ("A unit is about to fall", stage.units),
            "zone": (f"{with_article(stage.game.zone_word)} changes hands", stage.zones),
            "clock": ("A clock is full", stage.encounter.clocks),
            "call": ("I call for it", True),
        }
        return {when: name for when, (name, makings) in moments.items() if makings or when == event.cue.when}

    def with_moment(self, event: Event, when: Moment) -> Event:
        """With the likeliest answer to whatever that moment asks."""
        stage = self.stage
        cue = Cue(when)
        if cue.is_about_harm:
            unit = stage.units.get(event.cue.unit or event.changes_form or self.likely.boss)
            half = stage.game.mechanics.health(stage, unit)[1] // 2 if unit and when == "down" else 0
            cue = Cue(when, unit=unit.id if unit else 0, left=half)
        elif when == "round":
            cue = Cue(when, round=self.likely.round)
        elif when == "zone":
            cue = Cue(when, zone=self.likely.zone)
        elif when == "clock":
            cue = Cue(when, clock=next((clock.id for clock in stage.encounter.clocks), 0))
        return replace(event, cue=cue)

    def _clocks(self, event: Event) -> dict[int, str]:
        return with_blank({clock.id: clock.name for clock in self.stage.encounter.clocks}, event.cue.clock)

    def _changers(self, event: Event) -> dict[int, str]:
        bosses = {unit.form_of for unit in self.stage.wings.values() if not unit.is_past}
        return self.units(lambda unit: unit.id in bosses, event.changes_form) | {0: "Nobody"}

    @property
    def _ready(self) -> Mapping[str, Condition]:
        return conditions.known(self.stage, terrain=True)

    def _hazard_chooser(self) -> QWidget:
        def offer() -> None:
            entries = [Entry((name,), partial(self._lay, hazard)) for name, hazard in self._ready.items()]
            FindMenu(self, self.session, entries).open_under(chooser)

        chooser = button("Another Hazard…", offer)
        return chooser

    def _lay(self, hazard: Condition) -> None:
        """In place of the first that it lays."""
        event = self.draft()
        laid = _first_hazard(event)
        effects = tuple(replace(laid, condition=hazard) if laid and each is laid else each for each in event.effects)
        self.nested["effects"].load(effects)
        self.edited.emit()

    def _befallen(self, event: Event) -> dict[int, str]:
        stage = self.stage
        subject = stage.units.get(event.subject)
        zones = {id: f"{zone.name}, and all in it" for id, zone in stage.zones.items()}
        return with_blank({0: stage.name(subject) if subject else "Only whom they name", **zones}, event.zone)

    def faults(self, value: Event) -> list[Fault]:
        of_effects = faults.of_effects(self.stage, value.effects)
        found = [Fault(("effects", *fault.path), fault.text) for fault in of_effects]
        is_begun = value.changes_form or value.arrivals or value.effects or value.note
        return found or (super().faults(value) if is_begun or self._insists else [])

    def command(self, value: Event) -> Command:
        return SaveEvent(value if value.effects else replace(value, zone=0))

    def in_words(self, value: Event) -> str:
        return words.in_full(self.stage, value)


def open_event(form: EventForm, event: Event) -> None:
    title = "Event" if event.id else "New Event"
    open_editor(form, event, title=title, remove=RemoveEvent(event.id) if event.id else None, width=640)


def edit_event(session: Session, id: int) -> None:
    open_event(EventForm(session), cues.need(session.scene, id))
