"""Konsei Reiyotan behind the shared protocol."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, cast, get_args

from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities.targets import reaches
from gm_companion.model.autoplay.assumptions import ASSUMED
from gm_companion.model.commands.entry_editing import BENCH
from gm_companion.model.commands.field_labels import with_field_labels
from gm_companion.model.commands.zones import STEP
from gm_companion.model.dice.source import NotedDice
from gm_companion.model.fields import Field
from gm_companion.model.game import Game, Playout
from gm_companion.model.konsei import (
    advancement,
    armour,
    calls,
    cards,
    count,
    domination,
    fields,
    groups,
    omens,
    outfits,
    plans,
    resolution,
    tuning,
    wounds,
)
from gm_companion.model.konsei.aftermath import KonseiAftermath
from gm_companion.model.konsei.dice_lines import dice_lines
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.mechanics import KonseiMechanics
from gm_companion.model.konsei.phrases import PHRASES
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import TROOPS, Attempt, Character, Encounter, Kit, Sheet, Template, Unit, Zone
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.konsei.rules import HOUSE_RULES, MODIFIERS, SWITCHES, Rules
from gm_companion.model.log import signed
from gm_companion.model.messages import message
from gm_companion.model.names import fold
from gm_companion.model.records import Prompt
from gm_companion.model.saved import Side
from gm_companion.model.state import State
from gm_companion.model.tuning import Stat
from gm_companion.model.turns import need_no_waiting_roll
from gm_companion.model.views import Card, Control, Question

_STATES: dict[str, wounds.Fallen] = {fold(state): state for state in get_args(wounds.Fallen)}
_MOST_PROFILES_KEPT = 2000


def _roll(fight: Fight, attempts: Sequence[Attempt], *, hold: bool) -> None:
    resolution.perform(fight, attempts, Throwing(hold="choice" if hold else "never"))


def _rolls_at_table(fight: Fight, unit: Unit) -> bool:
    return fight.characters[unit.character].rolls_at_table


def _asked_along(fight: Fight, prompt: Prompt) -> list[Prompt]:
    """The other life-or-death checks that are asked for with this one: those who roll at the table roll at once."""
    if not _rolls_at_table(fight, fight.units[prompt.unit]):
        return []
    alike = [each for each in fight.encounter.prompts if (each.kind, each.secret) == (prompt.kind, prompt.secret)]
    return [each for each in reversed(alike) if each != prompt and _rolls_at_table(fight, fight.units[each.unit])]


def _roll_for_life(fight: Fight, prompt: Prompt, *, hold: bool) -> None:
    """Dice that came with the answer are for its own check alone."""
    need_no_waiting_roll(fight)
    along = [] if fight.dice.real or not fight.step.asks_for_dice else _asked_along(fight, prompt)
    fight.edit(fight.encounter, prompts=tuple(each for each in fight.encounter.prompts if each not in along))
    _roll(fight, [plans.plan_survival(fight, fight.units[each.unit]) for each in (prompt, *along)], hold=hold)


def _still_open(fight: Fight, prompt: Prompt) -> bool:
    """Play can answer a question first: the squad rallies or falls, or the dying are healed."""
    if prompt.play:
        return True
    unit = fight.units[prompt.unit]
    if prompt.kind == "flee":
        return fight.standing(unit) and fight.cohesion(unit) == 0
    if prompt.kind == "survival":
        return unit in wounds.between_life_and_death(fight)
    if prompt.kind == "death":
        return wounds.state_of(fight, unit) == "Incapacitated"
    return True


class Konsei(Game[Fight, Unit, Zone]):
    id = "konsei"
    title = "Konsei Reiyotan"
    credit = "Konsei Reiyotan is by Shellman, under CC BY-NC-SA 4.0."
    library_files = (
        "library/weapons.toml",
        "library/items.toml",
        "library/traits.toml",
        "library/spells.toml",
        "library/creature_traits.toml",
        "library/creatures.toml",
        "library/heroes.toml",
        "library/battlefields.toml",
        "characters.toml",
    )
    scene_type = Fight
    character_type = Character
    unit_type = Unit
    zone_type = Zone
    encounter_type = Encounter
    template_type = Template
    rules: Rules

    turn_word = "breath"
    zone_word = "zone"
    place_word = "Energy"
    house_rules = HOUSE_RULES
    columns = cards.COLUMNS
    modifiers = MODIFIERS
    switches = SWITCHES
    usual_penalty = -2
    tallies = (
        "lull-wounds",
        "move",
        "discount",
        "clear-cost",
        "mend-cost",
        "harm-dealt",
        "harm-taken",
        "pierce",
        "direct",
        "pierced",
        "full-discount",
        "order-discount",
        "starting-cohesion",
        "flight",
    )
    conditions = (armour.DEFENSELESS,)
    mechanics = KonseiMechanics()
    aftermath = KonseiAftermath()
    playout_assumes = (
        *ASSUMED,
        "A leader's Energy goes on its own maneuvers or on orders, whichever is worth more. A squad with no commander "
        "heeds the leader whose orders cost least, and flees at Cohesion 0. A side with only Mobs left has lost.",
        "Defenders use a reserved defence, or improvise one that is worth its Energy. Fate is spent when it "
        "turns a failure into a success. Each d100 row is applied. Nobody takes an Overload.",
    )
    yardsticks = tuning.YARDSTICKS
    too_many_rounds = tuning.TOO_MANY_ROUNDS

    def __init__(self, rules: Rules, read_stock_kits: Callable[[], Sequence[Kit]]) -> None:
        """The stock kits are the classes, backgrounds and so on, for a campaign whose library lacks them."""
        self.rules = rules
        self.stock_kits = cache(read_stock_kits)
        self._unit_fields = fields.unit_fields(rules)
        self.phrases = with_field_labels(
            PHRASES,
            house_rules=self.house_rules,
            unit_fields=self._unit_fields.values(),
            zone_fields=fields.ZONE_FIELDS.values(),
        )
        self._without_evasion = replace(rules, evade=None)
        self._profiles: dict[tuple[int, int], Profile] = {}

    def profile(self, sheet: Sheet, evasion: int = 1) -> Profile:
        """`evasion` is the setting of that house rule."""
        # Sheets are immutable and each Profile keeps its own alive, so identity is a safe key.
        profile = self._profiles.get((id(sheet), evasion))
        if profile is None:
            if len(self._profiles) > _MOST_PROFILES_KEPT:
                self._profiles.clear()
            profile = self._profiles[id(sheet), evasion] = Profile(
                sheet, self.rules if evasion else self._without_evasion
            )
        return profile

    def playout(self, state: State) -> Playout:
        from gm_companion.model.konsei.autoplay import playout  # which launch has no need of

        return playout.Playout(state)

    def unit_fields(self, scene: Fight) -> Mapping[str, Field[Fight, Unit]]:
        return self._unit_fields

    def most(self, scene: Fight, unit: Unit, field: str) -> int | None:
        if scene.encounter.id == BENCH:  # where what is typed becomes the maximum
            return None
        profile = scene.profile(unit)
        return {"wounds-left": profile.wounds, "members-left": profile.size}.get(field)

    def corrections(self, scene: Fight, unit: Unit, field: str, value: int) -> dict[str, int]:
        """Starting a fight refills Energy and Fate, so until then a number typed for either is its maximum."""
        if scene.encounter.phase != "setup":
            return {field: value}
        profile = scene.profile(unit)
        if scene.encounter.id == BENCH and field in ("wounds-left", "members-left"):  # an entry is never hurt
            return {field.removesuffix("-left"): value, field: value}
        if field == "energy-left" and value != profile.energy:
            return {"energy": value, field: value}
        if field == "fate-left" and value != profile.fate_uses:
            spent_on_a_check = value < profile.fate_uses and scene.in_party(unit)  # as a player may, between fights
            if not spent_on_a_check:
                return {"fate-uses": value, field: value}
        return {field: value}

    def outfitted(self, scene: Fight, character: records.Character, gear: Sequence[records.Gear]) -> Character:
        return outfits.outfitted(scene, cast(Character, character), cast(Sequence[Kit], gear))

    def entry_saved(self, scene: Fight, before: records.Template | None, after: records.Template) -> None:
        outfits.follow_entry(scene, cast(Template | None, before), cast(Template, after))

    def zone_fields(self, scene: Fight) -> Mapping[str, Field[Fight, Zone]]:
        return fields.ZONE_FIELDS

    def stats_to_tune(self, scene: Fight, unit: Unit) -> Iterable[Stat]:
        return tuning.stats_to_tune(scene, unit)

    def base_zones(self) -> Sequence[Zone]:
        return (
            Zone(1, name="Ally Rear", kind="rear", links=(2,)),
            Zone(2, name="Ally Front", kind="front", links=(1, 3), x=STEP, side="ally"),
            Zone(3, name="Enemy Front", kind="front", links=(2, 4), x=2 * STEP, side="enemy"),
            Zone(4, name="Enemy Rear", kind="rear", links=(3,), x=3 * STEP),
        )

    def in_reach(self, scene: Fight, attacker: Unit, other: Unit) -> bool:
        return reaches(scene, attacker.zone, other.zone, "melee")

    def start(self, scene: Fight) -> None:
        count.start(scene)

    def advance(self, scene: Fight) -> None:
        count.advance(scene)

    def begin(self, scene: Fight, unit: Unit) -> None:
        if scene.profile(unit).energy is None:
            scene.refuse(message("not-in-count", unit=scene.name(unit)))
        count.begin_breath(scene, unit)

    def finish(self, scene: Fight, *, hold: bool) -> None:
        dying = wounds.between_life_and_death(scene)
        # A player's life is not rolled for unasked, and the fight is over whether or not their dice are in.
        leaves_owed = (hold or scene.step.asks_for_dice) and not scene.dice.real
        players = [unit for unit in dying if leaves_owed and (scene.in_party(unit) or _rolls_at_table(scene, unit))]
        _roll(scene, [plans.plan_survival(scene, unit) for unit in dying if unit not in players], hold=hold)
        for unit in reversed(players):  # the latest question is asked first
            scene.ask(Prompt("survival", unit.id))

    def settle(self, scene: Fight) -> None:
        resolution.drop_broken(scene)
        groups.sum_up(scene)
        wounds.go_on_falling(scene)
        for squads in (scene.units, scene.wings):
            for unit in [unit for unit in squads.values() if unit.commander]:
                if not scene.anyone(unit.commander):
                    scene.edit(unit, commander=0)
        if prompts := scene.encounter.prompts:
            scene.edit(scene.encounter, prompts=tuple(each for each in prompts if _still_open(scene, each)))
        count.settle(scene)

    def waiting(self, scene: Fight) -> bool:
        return bool(scene.encounter.held)

    def keep_early_dice(self, scene: Fight, dice: NotedDice) -> None:
        calls.set_aside(scene, dice)

    def waiting_target(self, scene: Fight) -> int:
        attempt = resolution.waiting(scene) if self.waiting(scene) else None
        return attempt.target if attempt and attempt.kind == "attack" else 0

    def leave(self, scene: Fight) -> None:
        resolution.leave(scene)
        groups.sum_up(scene)

    def log_waiting(self, scene: Fight) -> None:
        resolution.log_waiting(scene)

    def rewind(self, scene: Fight) -> None:
        scene.edit(scene.encounter, phase="lull")
        for unit in list(scene.units.values()):
            count.set_energy(scene, unit, 0)

    def set_state(self, scene: Fight, unit: Unit, name: str, *, on: bool) -> bool:
        if state := _STATES.get(fold(name)):
            wounds.set_state(scene, unit, state, on=on)
        return bool(state)

    def order(self, scene: Fight) -> list[int]:
        return count.order(scene)

    def upcoming(self, scene: Fight) -> int:
        return count.upcoming(scene)

    def card(self, scene: Fight, unit: Unit) -> Card:
        return cards.card(scene, unit)

    def facts_in_numbers(self, scene: Fight, unit: Unit) -> dict[str, str]:
        return cards.facts_in_numbers(scene, unit)

    def facts_in_words(self, scene: Fight, unit: Unit) -> dict[str, str]:
        return cards.facts_in_words(scene, unit)

    def show_unit(self, scene: Fight, unit: Unit) -> dict[str, Any]:
        return cards.show_unit(scene, unit)

    def control(self, scene: Fight) -> Mapping[int, Control]:
        return domination.controls(scene)

    def holder(self, scene: Fight, zone: int) -> Side | None:
        return domination.control(scene, scene.zones[zone], scene.units.values()).holder

    def why_idle(self, scene: Fight, unit: Unit) -> str:
        with scene.seating(backstage=True):
            profile = scene.profile(unit)
            if profile.rank == "mob":
                return "a Mob does not fight"
            if profile.energy or profile.rank not in TROOPS:
                return ""
            if any(each.side == unit.side and scene.profile(each).is_leader for each in scene.units.values()):
                return "troops need orders, and their leader fell first or had better uses for the Energy"
        return "troops need orders, and their side has no leader"

    def control_working(self, scene: Fight, zone: int, side: Side) -> list[str]:
        return domination.working(scene, scene.zones[zone], side)

    def zone_caption(self, zone: Zone) -> str:
        return cards.zone_caption(zone)

    def dice_lines(self, scene: Fight, unit: Unit) -> list[str]:
        return dice_lines(scene, unit)

    def flags(self, scene: Fight, unit: Unit) -> list[str]:
        return advancement.flags(scene, unit)

    def own_question(self, scene: Fight, prompt: Prompt) -> Question:
        name = scene.name(scene.units[prompt.unit])
        match prompt.kind:
            case "flee":
                return Question("Cohesion 0", f"Does {name} flee?", ("Flees",))
            case "overload":
                text = f"{name} may resist with Physique, at our TN {self.rules.overload_save}. You judge a failure."
                return Question("Overload", text, ("Roll the save",))
            case "survival":
                check = plans.plan_survival(scene, scene.units[prompt.unit])
                text = f"{name} rolls 2d10 {signed(check.roll.modifier)} against {check.tn}."
                choice = "Ask them all" if _asked_along(scene, prompt) else "Roll the check"
                return Question("Life or death", text, (choice,), theirs=True)
            case "death":
                return Question("Life or death", f"{name} failed the check. You decide.", ("Dies", "Lives"))
        return omens.question(scene, prompt)

    def answer(self, scene: Fight, prompt: Prompt, choice: int, *, hold: bool) -> None:
        unit = scene.units[prompt.unit]
        match prompt.kind:
            case "flee":
                wounds.flee(scene, unit)
            case "overload":
                need_no_waiting_roll(scene)
                save = plans.plan_check(scene, unit, plans.Basis("physique"), self.rules.overload_save)
                _roll(scene, [save], hold=hold)
            case "survival":
                _roll_for_life(scene, prompt, hold=hold)
            case "death":
                dies = choice == 0
                scene.edit(scene.characters[unit.character], lot="Dead" if dies else "Stable")
                scene.say("die" if dies else "live", unit)
            case _:
                omens.apply(scene, prompt, choice)
