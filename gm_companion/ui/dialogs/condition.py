"""The conditions of the selected units: those that they bear, and giving them another."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from gm_companion.model import conditions
from gm_companion.model.abilities.records import ANCHORED, Condition
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.several import UnitCommand, for_each, whom_in_words
from gm_companion.model.commands.unit_conditions import (
    GiveCondition,
    LiftCondition,
    SetCondition,
    names_a_state,
    rules_condition,
)
from gm_companion.model.names import brief, fold, fold_for_search, listing, spelt_as
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.condition_form import ConditionForm, listed_condition
from gm_companion.ui.forms.editors import scrolling_form
from gm_companion.ui.forms.inputs import FlagInput
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.search_line import DialogSearch
from gm_companion.ui.widgets.choices import Choice, ChoiceButtons, Look
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label

_NEW = ""  # the id of the list's row for a new one, since no condition has an empty name
_MOST_LAWS = 6  # the rest are in their buttons' tooltips
_EACH_ITS_OWN = 0  # in place of the unit whose turn ends it


def anchors(scene: Scene) -> list[tuple[str, int]]:
    """The units whose turn a timer can follow, for a list to choose from."""
    return [(brief(scene.name(unit)), id) for id, unit in scene.units.items()]


class _GivingForm(ConditionForm):
    def __init__(self, session: Session, unit: int, at: int) -> None:
        super().__init__(session, anchored=True)
        self.unit = unit
        self.at = at
        self.name.textChanged.connect(self.edited)

    def names_a_state(self) -> bool:
        return names_a_state(self.session.campaign.state, self.at, self.unit, self.name.text())

    def needless(self) -> Collection[str]:
        if self.names_a_state():
            return [name for name in self.cells if name != "name"]
        return super().needless()


class ConditionDialog(Dialog):
    """The list only fills the form. What is given is what the form shows."""

    def __init__(self, session: Session) -> None:
        self.session = session
        scene, unit = session.selection()
        self.units = session.selected_units
        super().__init__(session.host.window(), "Conditions")
        self.unit = unit.id
        self.at = scene.encounter.id
        self.known = self._at_hand(scene)
        self.begun_from = _NEW  # the ready condition that filled the form
        self.bears = label(role="heading", wrap=True)
        self.borne = ChoiceButtons(3)
        self.laws = label(role="dim", wrap=True)
        self.heading = label(role="heading", wrap=True)
        self.remarks = label(wrap=True)
        self.ready: Listing[str] = Listing(session, "Ready conditions", self._listed)
        self.search = DialogSearch("Find a condition, or name a new one", "Find, or name a new one", self.ready)
        self.form = _GivingForm(session, self.unit, self.at)
        self.search.searched.connect(self._find)
        self.ready.picked.connect(self._fill_form)
        self.ready.used.connect(self.submit)
        self.form.edited.connect(self._remark)
        self._wants_secret = False
        secret = self.form.inputs["secret"]
        assert isinstance(secret, FlagInput)
        self._secret_box = secret.box
        self._secret_box.clicked.connect(self._secret_ticked)
        session.changed.connect(self._refresh)
        self._offer_anchors(scene, self._usual_anchor())
        self._find()
        self._refresh()
        beside_list = column(scrolling_form(self.form), self.remarks)
        beside_list.setStretch(0, 1)
        giving = row(column(self.search, self.ready), beside_list, spacing=12)
        giving.setStretch(0, 3)
        giving.setStretch(1, 7)
        whole = column(self.bears, self.borne, self.laws, self.heading, giving)
        whole.setStretchFactor(giving, 1)
        self.usual_height = 480
        self.present(whole, go="Give", width=760)
        self.search.setFocus()

    @property
    def scene(self) -> Scene:
        return self.session.scene_of(self.units, self.at)

    def _bearers(self, scene: Scene) -> list[Unit]:
        return [scene.units[id] for id in self.units]

    def _at_hand(self, scene: Scene) -> dict[str, Condition]:
        """For several it is the ready ones, since what one of them bears may differ from another's."""
        return conditions.known(scene) if len(self.units) > 1 else conditions.at_hand(scene, scene.units[self.unit])

    def _usual_anchor(self) -> int:
        return _EACH_ITS_OWN if len(self.units) > 1 else self.unit

    def _offer_anchors(self, scene: Scene, chosen: int) -> None:
        own = [("Each one's own", _EACH_ITS_OWN)] if len(self.units) > 1 else []
        self.form.anchor.offer([*own, *anchors(scene)], chosen)

    def _refresh(self) -> None:
        present = self.session.campaign.state.of(Unit, self.at)
        self.units = tuple(id for id in self.units if id in present)
        if not self.units:
            self.reject()
            return
        if self.unit not in present:
            self.unit = self.form.unit = self.units[-1]
        scene = self.scene
        name = brief(whom_in_words(scene, self._bearers(scene)))
        self.setWindowTitle(f"Conditions of {name}")
        if len(self.units) > 1:
            self.borne.offer(list(self._lifts_for_several(scene)))
            self.bears.setText("They bear these. Press one to lift it from all who do.")
        else:
            self.borne.offer(list(self._lifts(scene)))
            self.bears.setText(f"{name} bears these. Press one to lift it.")
        self.bears.setVisible(bool(self.borne.choices))
        self.laws.setText("\n".join(islice(self._laws(scene), _MOST_LAWS)))
        self.laws.setVisible(bool(self.laws.text()))
        self.heading.setText(f"Give {name} a condition")
        anchor = self.form.anchor.value()
        self._offer_anchors(scene, anchor if anchor in scene.units else self._usual_anchor())
        known = self._at_hand(scene)
        if known != self.known:
            self.known = known
            self.ready.show_ids(self._matches())
        self._remark()

    def _laws(self, scene: Scene) -> Iterator[str]:
        borne = {each.name: each for unit in self._bearers(scene) for each in conditions.borne(scene, unit)}
        for name, condition in borne.items():
            if law := Words(scene.game).condition_in_full(condition):
                yield brief(f"{name}: {law}", 240)

    def _lifts(self, scene: Scene) -> Iterator[Choice]:
        """A button for each thing that the unit bears."""
        unit = scene.units[self.unit]
        run = self.session.run
        card = self.session.game.card(scene, unit)
        if not card.standing:
            state = card.conditions[0]  # a fallen unit's card lists its state, such as Dead, first
            shown = Look(id="state", title=state, detail="takes no turns", figure="×")
            yield shown, partial(run, SetCondition(unit.id, state, on=False, at=self.at))
        for each in conditions.borne(scene, unit):
            lasts = conditions.duration(scene, each)
            detail = f"secret, {lasts}" if each.secret else lasts
            explanation = Words(scene.game).condition_in_full(each)
            shown = Look(id=("condition", each.name), title=each.name, detail=detail, figure="×", tip=explanation)
            yield shown, partial(run, LiftCondition(unit.id, each.name, at=self.at))

    def _lifts_for_several(self, scene: Scene) -> Iterator[Choice]:
        for name, bearing in conditions.bearers(scene, self._bearers(scene)).items():
            names = listing(map(scene.name, bearing))
            shown = Look(id=("condition", name), title=name, detail=names, figure="×", tip=names)
            lift = for_each(LiftCondition(0, name, at=self.at), [unit.id for unit in bearing])
            yield shown, partial(self.session.run, lift)

    def _matches(self) -> list[str]:
        """The name itself leads, and then those that begin with what is typed."""
        typed = fold_for_search(self.search.query().strip())
        found = [name for name in self.known if name and typed in fold_for_search(name)]
        exact = spelt_as(self.search.query(), found)
        found.sort(key=lambda name: (name not in exact, not fold_for_search(name).startswith(typed), fold(name)))
        return [*found, _NEW] if typed else [_NEW, *found]

    def _find(self) -> None:
        matches = self._matches()
        self.ready.show_ids(matches)
        self.ready.choose(matches[0])
        self._fill_form()

    def _listed(self, name: str) -> Listed:
        if name == _NEW:
            return Listed(self.search.query().strip() or "A new one", "Starts with no changes", "new")
        return listed_condition(self.session.game, self.known[name])

    def _secret_ticked(self) -> None:
        """The tick outlasts the choice of a condition, or Enter would give in public what was meant to be secret."""
        self._wants_secret = self._secret_box.isChecked()

    def _fill_form(self) -> None:
        self.begun_from = self.ready.current() or _NEW
        is_new = self.begun_from == _NEW
        condition = Condition(self.search.query().strip()) if is_new else self.known[self.begun_from]
        self.form.show_value(replace(condition, secret=True) if self._wants_secret else condition)
        if condition.anchor in self.scene.units:
            self._offer_anchors(self.scene, condition.anchor)
        self.refuse("")
        self._remark()

    def _remarks(self) -> Iterator[str]:
        """What the name itself does, which no field can show."""
        scene = self.scene
        name = brief(self.form.name.text().strip(), 200)
        units = self._bearers(scene)
        bearer = brief(scene.name(units[0])) if len(units) == 1 else "each"
        if self.form.names_a_state():
            yield f"The rules know “{name}” as a state: {bearer} takes no more turns until it is lifted."
            yield "It has no duration or changes, and is never secret."
            return
        ready = next((each for each in self.known if fold(each) == fold(name)), _NEW)
        if own := rules_condition(scene, name):
            yield f"The rules know {own.name} by its name, and apply it on top of any changes here. {own.law}"
        elif own := rules_condition(scene, self.begun_from):
            yield f"The rules know {own.name} only by that name. Under this one, it makes only the changes here."
        elif ready not in (_NEW, self.begun_from):
            yield f"This is not the ready {ready}. For that, choose it in the list."
        borne = [
            (unit, each) for unit in units for each in conditions.borne(scene, unit) if fold(each.name) == fold(name)
        ]
        if borne:
            whose = brief(scene.name(borne[0][0])) if len(borne) == 1 else f"each of {len(borne)}"
            yield f"It replaces the {borne[0][1].name} that {whose} bears."
            if any(each.secret for _, each in borne) and not self.form.chosen("secret"):
                yield "That one is secret. The players will see this one."

    def _remark(self) -> None:
        self.remarks.setText(" ".join(self._remarks()))

    def _anchor_of(self, condition: Condition) -> int:
        """The unit whose turn ends it, or else the one that it was already aimed at, as an Opening is."""
        if condition.ends in ANCHORED:
            return int(self.form.anchor.value())
        was_aimed = self.form.record.ends not in ANCHORED and condition.anchor in self.scene.units
        return condition.anchor if was_aimed else 0

    def submit(self) -> None:
        QGuiApplication.inputMethod().commit()
        try:
            condition = self.form.read()
        except Refusal as refusal:
            self.refuse(str(refusal))
            return
        if self.form.names_a_state():
            giving: UnitCommand = SetCondition(0, condition.name, at=self.at)
        else:
            condition = replace(condition, anchor=self._anchor_of(condition))
            giving = GiveCondition(0, condition, secret=condition.secret, at=self.at)
        done = self.session.attempt(for_each(giving, self.units))
        if isinstance(done, Refusal):
            self.refuse(str(done))
        else:
            self.accept()

    def done(self, result: int) -> None:
        self.form.stop_reporting()  # the unit may be gone by the time that its inputs lose the focus
        super().done(result)
