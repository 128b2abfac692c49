"""A state machine that plays any game by typed lines, and checks what must hold whatever was typed.

A game writes its lines as templates, in which `{word}` is drawn from a vocabulary:

    TestIt = campaign_machine("konsei", lines(SHARED + own, WORDS | own_words), setup, own_invariants).TestCase
"""

import random
import re
import tempfile
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from gm_companion.model import integrity
from gm_companion.model.command import look
from gm_companion.model.records import Encounter, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State
from tests.play import Play

NO_STEP = ("show", "aftermath", "odds", "options", "help", "lost", "history", "undo", "redo")
NEED_FILES = ("import", "export", "forecast", "tune")

WORDS = {
    "unit": ["Aoi", "Kenji", "Oni", "Tengu", "Gaki", "Yari", '"Gaki 2"', "Late", "Wrath"],
    "event": ["Wave", "Rage"],
    "cue": ["round={n}", "down={unit} to={n}", "falling={unit}", "taken={zone}", "clock=Alarm", "call=yes"],
    "deed": ["arrive={unit}", "arrive=Late,{unit}", "form={unit}", "form=Oni", "remind=Drums", "rename={event}"],
    "goal": ["hold {zone} rounds={n}", "fell {unit}", "reach {zone}", "survive rounds={n}", "off"],
    "shown": ["", "shown=yes"],
    "encounter": ["Encounter", "Bridge", '"Encounter 2"'],
    "n": ["1", "2", "3", "7"],
    "force": ["", "force=yes"],
    "secret": ["", "", "secret=yes"],
    "condition": ["Marked", "Shaken", "Bleeding", "Dead", "Incapacitated"],
    "timer": ["", "rounds={n}", "until={unit}", "lasts=lifted", "lasts=fight", "lasts={turn_end} until={unit}"],
    "turn_end": ["turn-end", "next-turn-end"],
    "recurring": ["", "", "harm=1d2 each=turn", "harm=1 each=round tags=fire", "heal=1 each=turn-end"],
    "holder": ["{unit}", "party"],
    "counter": ["Arrows", "Rice"],
    "choice": ["{unit}", "{zone}", "Dies", "Lives"],
    "shared_key": ["side=ally", "side=enemy", "hidden=yes", "party=yes", "party=no", "alias=Gaki", "name={unit}"],
}
"""A game adds `zone`, `key` (a `key=value` for a unit), `zone_key`, `rule`, `creature` and `gear`."""

SHARED = [
    *["next"] * 4,
    *["start"] * 2,
    "finish",
    "add {unit} {key} {shared_key}",
    "add {unit} copies={n} {key}",
    "summon {creature} {shared_key}",
    "set {unit} {key}",
    "set {unit} {shared_key}",
    "copy {unit}",
    "copy {unit} copies=1d2",
    "remove {unit},{unit}",
    "hide {unit},{unit}",
    "place {unit},{unit} {zone}",
    "condition {unit},{unit} {condition} {timer} {secret}",
    "remove {unit}",
    "hide {unit}",
    "reveal {unit}",
    "place {unit} {zone}",
    "condition {unit} {condition} {timer} {recurring} {secret}",
    "condition {unit} {condition} off",
    "equip {unit} {gear}",
    "add-counter {holder} {counter} full={n} refill=round",
    "add-counter {holder} {counter} value={n}",
    "counter {holder} {counter} -{n}",
    "set-counter {holder} {counter} name={counter} full={n}",
    "remove-counter {holder} {counter}",
    "refill {holder}",
    "set-hazard {zone} Fumes {timer} {recurring} {secret}",
    "set-hazard {zone} Fumes off",
    "add {unit} arrives={n} {shared_key}",
    "set {unit} arrives={n}",
    "set {unit} arrives=call",
    "set {unit} arrives=start",
    "set {unit} form-of={unit}",
    "set {unit} form-of=none",
    "arrive {unit}",
    "arrive Late",
    "give-form {unit}",
    "transform {unit}",
    "transform Oni",
    *["event {event} {cue} {deed}"] * 2,
    "happen {event}",
    "postpone {event}",
    "skip-event {event}",
    "skip-event {event} again=yes",
    "remove-event {event}",
    "clock Alarm steps={n} each-round=yes {shown}",
    "tick Alarm",
    "tick Alarm -{n}",
    "remove-clock Alarm",
    "objective {goal} {shown}",
    "act {unit} {force}",
    "apply",
    "apply {choice}",
    "dismiss",
    "dismiss question={n}",
    "roll {n}d6+{n}>=7 {secret}",
    "d100",
    "d100 by={unit} hold=yes",
    "table Karmic by={unit} hold=yes",
    *["own-dice on", "next hold=yes", "start hold=yes"] * 2,
    "own-dice off",
    "set {unit} own-dice=yes",
    *["dice roll", "dice {n},{n}", "dice {n} for={unit}", "dice total=1{n}"] * 2,
    "dice rest",
    "dice {n},{n} again=yes",
    "dice {n} for={unit} again=yes",
    "dice withdraw",
    "finish hold=yes",
    "join hold=yes",
    "table Heavenly",
    "table Karmic on={unit}",
    "favourite Luck{n} 1d6",
    "note {unit} waits",
    "night Friday",
    "rule {rule}",
    "join",
    "rest {force}",
    "add-reward {counter} amount={n}",
    "add-reward {gear}",
    "set-reward {counter} amount={n}",
    "remove-reward {counter}",
    "award {counter} to={holder}",
    "award {gear} to=all",
    "aftermath",
    "add-zone {zone} {zone_key}",
    "set-zone {zone} {zone_key}",
    "remove-zone {zone}",
    "link {zone} {zone}",
    "unlink {zone} {zone}",
    "save-map as=Field",
    "use-map Field",
    "save-unit {unit} as=Saved",
    "edit-entry Saved scent=Edited",
    "edit-map Field {zone} scent=Edited",
    "take-new",
    "new-encounter {encounter}",
    "set-encounter notes={unit}",
    "copy-encounter {encounter}",
    "remove-encounter {encounter}",
    "open {encounter}",
    "open Encounter",
    "close",
    "display on",
    "display off",
    "history",
    "strike 1{n} {force}",
    'amend 1{n} "hide Oni" {force}',
    "undo",
    "redo",
    "lost",
    "bring-back number={n}",
    "show",
    "help",
]


UNFOLDING = (
    "add Late arrives=call",
    "add Wrath form-of=Oni",
    "clock Alarm steps=2",
    "event Wave clock=Alarm arrive=Late",
    "event Rage falling=Oni form=Oni",
)
"""For the end of a game's setup."""


def lines(templates, words):
    def fill(template):
        pieces = re.split(r"\{(\w+)\}", template)
        # `re.split` puts the word of each `{word}` at an odd index.
        strategies = [drawn(piece) if index % 2 else st.just(piece) for index, piece in enumerate(pieces)]
        return st.tuples(*strategies).map("".join)

    def drawn(word):
        return st.sampled_from(words[word]).flatmap(fill)

    return st.sampled_from(templates).flatmap(fill)


def verbs_left_out(play, templates):
    return set(play.console.verbs) - {template.split()[0] for template in templates} - set(NEED_FILES)


def _check_whole(state):
    faults = [*integrity.campaign_faults(state)]
    faults += [fault for each in state.of(Encounter).values() for fault in integrity.encounter_faults(state, each)]
    faults += [fault for each in state.of(Template).values() for fault in integrity.template_faults(each)]
    assert not faults


def _check_the_panels_can_be_drawn(play):
    game, scene = play.campaign.game, play.campaign.scene
    for line in ("show", "show players"):
        answer = play.console.run(line)
        assert answer.words() and msgspec.json.encode(answer.reply)
    order = game.order(scene)
    assert len(set(order)) == len(order) and set(order) <= set(scene.units)
    assert game.upcoming(scene) in (0, *scene.units)
    if scene.encounter.phase == "count" and scene.encounter.active:
        assert order[0] == scene.encounter.active
    names = [game.card(scene, unit).name.casefold() for unit in scene.units.values()]
    assert len(set(names)) == len(names)
    for unit in scene.units.values():
        assert all(game.flags(scene, unit))
    for zone in scene.zones:
        assert all(game.control_working(scene, zone, "enemy"))


class _CampaignMachine(RuleBasedStateMachine):
    """All but the rule that types lines, which `campaign_machine` adds."""

    def __init__(self, game, setup, check_own):
        super().__init__()
        self.setup = setup
        self.check_own = check_own
        self.folder = tempfile.TemporaryDirectory()
        self.play = Play.create(Path(self.folder.name, "campaign.gmc"), game, random.Random(0).random)
        self.play.campaign.file.db.execute("PRAGMA synchronous=OFF")
        self.start = self.play.records()

    @initialize(seed=st.integers(0, 99))
    def set_up(self, seed):
        self.play.campaign.chance = random.Random(seed).random
        for step in self.setup:
            if callable(step):
                step(self.play)
            else:
                self.play(step)

    def type_line(self, line):
        campaign = self.play.campaign
        state = campaign.state
        step = campaign.file.step
        held = campaign.game.waiting(campaign.scene) or campaign.scene.encounter.awaited
        try:
            self.play.console.run(line).words()
        except Refusal:
            assert campaign.state is state and campaign.file.step == step
            return
        if line.split()[0] not in NO_STEP:
            assert campaign.file.step in ((step, step + 1) if held else (step + 1,))
        _check_whole(campaign.state)
        _check_the_panels_can_be_drawn(self.play)
        self.check_own(campaign.scene)

    @precondition(lambda self: self.play.campaign.file.step % 5 == 0)
    @rule()
    def reopen(self):
        memory = self.play.campaign.state
        view = self.play("show players")
        in_memory = {record.id: record for record in memory.records()}
        scene = look(memory)
        self.play.reopen()
        stored = State(self.play.campaign.game, self.play.campaign.file.load)
        assert in_memory.items() <= self.play.records().items()
        assert (look(stored).units, look(stored).characters) == (scene.units, scene.characters)
        assert self.play("show players") == view

    def teardown(self):
        try:
            self.reopen()
            self.undo_and_redo_everything()
        finally:
            self.play.campaign.close()
            self.folder.cleanup()

    def undo_and_redo_everything(self):
        play = self.play
        play.campaign.file.db.execute("PRAGMA synchronous=OFF")
        end = play.records(), play.log(), play("show")
        count = play.campaign.file.step
        for _ in range(count):
            play("undo")
        assert (play.records(), play.log()) == (self.start, [])
        for _ in range(count):
            play("redo")
        assert (play.records(), play.log(), play("show")) == end


def campaign_machine(game, line_strategy, setup=(), invariants=lambda scene: None, *, examples=25, steps=40):
    """`setup` holds lines, or functions of the Play. `invariants` asserts the game's own, on the open scene."""

    class Machine(_CampaignMachine):
        def __init__(self):
            super().__init__(game, setup, invariants)

        @rule(typed=st.lists(line_strategy, min_size=1, max_size=4))
        def type_lines(self, typed):
            for line in typed:
                self.type_line(line)

    Machine.TestCase.settings = settings(
        max_examples=examples, stateful_step_count=steps, suppress_health_check=list(HealthCheck)
    )
    return Machine
