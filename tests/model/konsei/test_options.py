import random
from contextlib import suppress
from fractions import Fraction

import pytest

from gm_companion.model.abilities.records import Ability, Cost, Heal, Who, plain_modifiers
from gm_companion.model.command import look, objections_to
from gm_companion.model.konsei import checks, count, objections, resolution
from gm_companion.model.konsei.commands import Attack, Reserve
from gm_companion.model.konsei.options import MANEUVERS, answers_to, move_option, options_of, payer_for, squads_to_order
from gm_companion.model.refusal import Refusal
from tests.model.konsei.gear import CUT, PARRY, arm, attack, stance, unit_of

KEEN = Ability("Keen", kind="aptitude", when="always", modifiers=plain_modifiers({"attacks": 1}))
BIND = Ability("Bind", kind="upkeep", cost=Cost(2), who=Who(side="allies"), effects=(Heal(1),))
MEND = Ability("Mend", kind="kata", cost=Cost(2), who=Who(side="allies", reach="zone"), effects=(Heal(1),))
SECRET = attack("Secret", cost=4, skill="Swordsmanship", stage="master")


@pytest.fixture
def armed(duel):
    duel("add Yari side=ally rank=minion members=3", "condition Aoi Snared clear-cost=3 mend-cost=1")
    for name in ("Aoi", "Oni", "Yari"):
        arm(duel, name, CUT, PARRY, stance("Guard", guard=2), KEEN, BIND, MEND, SECRET)
    return duel


def listed(play, name, kinds=None, **units):
    others = {role: unit_of(play, other) for role, other in units.items()}
    return {option.name: option for option in options_of(play.campaign.scene, unit_of(play, name), kinds, **others)}


def ids(option):
    return [objection.id for objection in option.objections]


def test_a_breath_lists_maneuvers_then_moves_then_conditions_to_clear(armed):
    maneuvers = ["Cut", "Parry", "Guard", "Mend", "Secret", "Basic attack", "Checking Stance", "Evade"]
    assert list(listed(armed, "Aoi")) == [*maneuvers, "Ally Rear", "Enemy Front", "Snared"]


def test_the_lull_lists_only_upkeep_and_mending(armed):
    armed("pass all")
    assert {name: option.cost for name, option in listed(armed, "Aoi").items()} == {"Bind": 2, "Snared": 1}


def test_a_squad_on_orders_reserves_at_its_leaders_cost_and_its_attack_costs_the_order(armed):
    armed("set Aoi wisdom=2")
    options = listed(armed, "Yari", payer="Aoi", target="Oni")
    assert options["Parry"].command == Reserve("Parry", unit_of(armed, "Yari").id)
    assert (options["Cut"].cost, options["Cut"].command.squad) == (1, unit_of(armed, "Yari").id)


def test_without_a_target_an_attack_has_its_cost_and_terms_but_no_odds(armed):
    cut = listed(armed, "Aoi")["Cut"]
    assert (cut.cost, cut.odds, cut.command) == (2, None, None)
    assert [(term.name, term.value) for term in cut.roll.terms] == [("Courage", 2), ("Keen", 1)]


def test_with_a_target_it_has_its_command_and_odds(armed):
    cut = listed(armed, "Aoi", target="Oni")["Cut"]
    assert cut.command == Attack(unit_of(armed, "Oni").id, "Cut")
    assert (cut.odds, cut.obstacle) == (checks.Odds(Fraction(55, 100), Fraction(64, 100)), "")


def test_listing_works_out_no_odds(armed):
    checks.odds.cache_clear()
    cut = listed(armed, "Aoi", target="Oni")["Cut"]
    assert checks.odds.cache_info().misses == 0
    assert cut.odds and checks.odds.cache_info().misses == 1


def test_an_obstacle_is_every_objection_and_leaves_the_numbers_in_place(armed):
    armed("spend 2", "place Oni Enemy Rear")
    secret = listed(armed, "Aoi", target="Oni")["Secret"]
    assert ids(secret) == ["cannot-strike", "needs-skill", "overload"]
    assert (secret.cost, secret.learned, secret.attempt.tn) == (4, False, 14)
    assert secret.obstacle == armed.refused("attack Oni with=Secret")


def test_what_no_override_gets_past_has_no_numbers(armed):
    armed("wound Oni 9")
    cut = listed(armed, "Aoi", target="Oni")["Cut"]
    assert (cut.obstacle, cut.cost, cut.odds) == ("Oni has already fallen.", None, None)


def test_a_sheet_is_given_every_maneuver_and_an_aptitude_has_no_cost(armed):
    options = listed(armed, "Oni", MANEUVERS)
    assert list(options) == list(armed.campaign.scene.profile(unit_of(armed, "Oni")).maneuvers)
    assert (options["Keen"].cost, options["Keen"].command, options["Parry"].command) == (None, None, Reserve("Parry"))


@pytest.mark.parametrize(("patient", "healed"), [("Yari", "Yari"), ("Oni", "Aoi")])
def test_only_what_heals_is_aimed_at_the_patient_and_only_at_a_friend(armed, patient, healed):
    options = listed(armed, "Aoi", patient=patient)
    assert options["Mend"].targets == (unit_of(armed, healed).id,)
    assert options["Guard"].targets == (unit_of(armed, "Aoi").id,)


def test_a_waiting_hit_is_answered_at_the_improvised_cost(armed):
    armed("attack Oni dice=5,7 hold=yes")
    fight = armed.campaign.scene
    (parry,) = [each for each in answers_to(fight, resolution.waiting(fight)) if each.name == "Parry"]
    assert (parry.cost, parry.held, parry.odds.chance) == (2, False, Fraction(21, 100))


def test_the_acting_unit_pays_for_itself_and_its_troops_until_they_have_had_their_order(armed):
    fight = armed.campaign.scene
    aoi, oni, yari = fight.units.values()
    assert [payer_for(fight, unit) for unit in (aoi, oni, yari)] == [aoi, None, aoi]
    assert squads_to_order(fight, aoi) == [yari]
    armed("order Yari use Guard")
    assert squads_to_order(armed.campaign.scene, aoi) == []


HAPPENINGS = (
    "next",
    "spend 2 force=yes",
    "pass all",
    "place {unit} Ally Rear",
    "place {unit} Enemy Front",
    "condition {unit} Held rooted=1 clear-cost=4 mend-cost=9",
    "condition {unit} Numb disarmed=1",
    "condition {unit} Thrifty discount=1 attacks=2",
    "use Guard",
    "order Yari attack Oni dice=1,2",
)


def everything_on_offer(fight, rng):
    units = list(fight.units.values())
    for unit in units:
        payer = unit if fight.encounter.phase == "lull" else payer_for(fight, unit)
        if payer is None:
            continue
        target = rng.choice([other for other in units if other is not unit])
        yield from options_of(fight, unit, payer=payer, target=target, patient=rng.choice(units), mod=1)
        if fight.encounter.phase == "count":
            zone = rng.choice([zone for zone in fight.zones.values() if zone.id != unit.zone])
            yield move_option(fight, unit, zone, payer=payer)


@pytest.mark.parametrize("seed", range(4))
def test_an_option_says_just_what_its_command_would_do_and_meet(armed, seed):
    rng = random.Random(seed)
    met = set()
    for _ in range(25):
        with suppress(Refusal):
            armed(rng.choice(HAPPENINGS).format(unit=rng.choice(("Aoi", "Oni", "Yari"))))
        state = armed.campaign.state
        for option in everything_on_offer(look(state), rng):
            assert option.objections == objections_to(state, option.command)
            if option.attempt:
                assert option.attempt == option.command.plan(look(state, force=True))
            met.update(ids(option))
    assert len(met) >= 6


@pytest.mark.parametrize("energy", [1, 2, 3, 4])
@pytest.mark.parametrize("discount", [0, 1])
def test_a_unit_has_only_scraps_when_it_can_pay_for_no_attack_move_or_order(armed, energy, discount):
    armed(f"set Aoi energy-left={energy}", f"condition Aoi Thrifty discount={discount}")
    fight = armed.campaign.scene
    aoi, _, yari = fight.units.values()
    options = [option for unit in (aoi, yari) for option in options_of(fight, unit, ("attack", "move"), payer=aoi)]
    assert (aoi in count.with_scraps(fight)) == all(option.cost > energy for option in options)


@pytest.mark.parametrize("line", ["set Aoi energy-left=2", "spend 2", "spend 9 force=yes"])
def test_the_room_in_a_breath_is_what_can_be_paid_with_no_objection(armed, line):
    armed(line)
    fight, aoi = armed.campaign.scene, unit_of(armed, "Aoi")
    for cost in range(1, 12):
        assert any(objections.to_paying(fight, aoi, cost)) == (cost > count.room(fight, aoi))


@pytest.mark.parametrize(("zone", "reached"), [("Ally Front", True), ("Enemy Front", True), ("Ally Rear", False)])
def test_a_unit_has_in_reach_those_whom_melee_gets_to(armed, zone, reached):
    armed(f'add Kage zone="{zone}"')
    fight = armed.campaign.scene
    assert fight.game.in_reach(fight, unit_of(armed, "Aoi"), unit_of(armed, "Kage")) == reached
