from msgspec.structs import replace

from gm_companion.console.words import quote
from gm_companion.model.abilities import faults, walking
from gm_companion.model.command import look
from gm_companion.model.conditions import known
from gm_companion.model.exigency.weapons import strike_text
from gm_companion.model.records import RollTable, Template
from gm_companion.model.tables.rows import table_flaws
from tests.model.exigency.looking import flags


def entries(play):
    return play.campaign.scene.of(Template).values()


def test_the_knife_and_hammer_are_as_published_and_all_else_is_labelled_ours(play):
    published = {
        entry.name: [(strike_text(strike), strike.pierce) for strike in (entry.gear.single, entry.gear.double)]
        for entry in entries(play)
        if entry.source != "Ours"
    }
    assert published == {"Knife": [("1d6", 0), ("1d6+FOC", 0)], "Hammer": [("1d6", 1), ("1d8+STR", 3)]}


def test_every_entry_is_described(play):
    assert all(each.scent for entry in entries(play) for each in entry.zones or [entry.character or entry.gear])


def test_every_character_keeps_to_the_rules_and_can_use_its_weapons(play):
    play("add Dummy hp=9999 mp=9999")
    for entry in [entry for entry in entries(play) if entry.character]:
        play(f"summon {quote(entry.name)}")
        assert flags(play, entry.name) == []
        for weapon in filter(lambda gear: gear.is_weapon, entry.character.sheet.gear):
            line = f"attack Dummy by={quote(entry.name)} with={quote(weapon.name)} force=yes dice=90,10"
            assert play(line)["damage"] >= 1


def test_the_tables_are_whole_and_the_editor_finds_no_fault_in_any_stock(play):
    scene = play.campaign.scene
    tables = scene.of(RollTable).values()
    assert [table_flaws(table) for table in tables] == [[], []]
    found = [faults.of_effects(scene, row.effects) for table in tables for row in table.rows]
    found += [faults.of_gear(scene, entry.gear) for entry in entries(play) if entry.gear]
    for terrain in (False, True):
        found += [faults.of_condition(scene, each, terrain=terrain) for each in known(scene, terrain=terrain).values()]
    assert list(filter(None, found)) == []


def test_gear_inflicts_the_ready_condition_of_that_name_but_for_its_timer(play):
    stock = known(play.campaign.scene) | known(play.campaign.scene, terrain=True)
    gear = [entry.gear for entry in entries(play) if entry.gear]
    effects = [effect for each in gear for effect in each.effects]
    effects += [
        effect for each in gear for ability in walking.all_abilities(each.abilities) for effect in ability.effects
    ]
    namesakes = [each for each in walking.conditions_in(effects) if each.name in stock]
    assert len(namesakes) > 10
    for each in namesakes:
        assert replace(stock[each.name], ends=each.ends, rounds=each.rounds) == each


def test_the_sample_opens_on_its_first_encounter_ready_to_start(new_play):
    play = new_play("exigency", sample=True)
    assert play("show").items() >= {"encounter": "Trouble at Dock Nine", "phase": "setup"}.items()
    for encounter in ("Trouble", "Aboard"):
        play(f"open {encounter}", "start")
        units = play("show")["units"]
        assert sum(unit["side"] == "ally" for unit in units) == 4 < len(units)
        scene = look(play.campaign.state, backstage=True)
        assert not any(scene.game.flags(scene, unit) for unit in scene.units.values())
