"""The reference covers each game's terms, and takes its numbers from the rules."""

from fractions import Fraction
from typing import get_args

import pytest
from msgspec.structs import replace

from gm_companion import content, reference
from gm_companion.model import conditions
from gm_companion.model.abilities import records
from gm_companion.model.abilities.records import Ability, Harm, Who
from gm_companion.model.abilities.reference import clause_examples, effect_examples, modifier_labels
from gm_companion.model.abilities.words import Words
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.commands.zones import zone_fields
from gm_companion.model.konsei.checks import OUTCOME_NAMES
from gm_companion.model.konsei.records import Kit
from gm_companion.model.konsei.results import THROWN_BACK
from gm_companion.model.records import Template
from gm_companion.reference import LINK, Book
from gm_companion.reference.facts import facts_of
from tests.model.exigency.konsei_words import KONSEI

OUTCOMES = {
    "konsei": (*OUTCOME_NAMES.values(), THROWN_BACK.name, "Holding ground", "Dead", "Incapacitated", "Fled"),
    "exigency": ("success", "failure", "critical success", "critical failure", "critical hit", "Out of the fight"),
}


@pytest.fixture(params=content.GAMES)
def book(request, new_play):
    return Book(new_play(request.param, sample=True).campaign.scene)


def words(book, entry):
    cells = [cell for block in book.blocks(entry) for row in ((block.text,), *block.rows) for cell in row]
    return " ".join(map(str, cells))


def test_every_label_in_the_window_has_an_entry(book):
    game, scene = book.game, book.scene
    labels = [field.label for field in (*unit_fields(scene).values(), *zone_fields(scene).values())]
    labels += [each.label for each in (*game.columns, *game.house_rules)]
    labels += [*game.modifiers.values(), *OUTCOMES[game.id], game.turn_word, game.zone_word, game.place_word]
    labels += [*conditions.known(scene), *conditions.known(scene, terrain=True), "Unit", "Conditions"]
    assert [label for label in labels if not book.find(label)] == []


def test_every_link_leads_to_an_entry_and_every_figure_is_filled(book):
    for entry in book.entries:
        texts = [block.text for block in book.blocks(entry) if block.kind not in ("plain", "heading")]
        links = [link[2] or link[1] for text in texts for link in LINK.finditer(text)]
        assert [link for link in links if not book.linked(link)] == [], entry.term
        assert not set("{}[]@") & set(LINK.sub("", " ".join(texts))), entry.term


def test_no_name_leads_to_two_entries(book):
    named = [(name, entry.term) for entry in reference.entries(book.game) for name in (entry.term, *entry.aliases)]
    assert [(name, term) for name, term in named if book.find(name).term != term] == []


def test_every_house_rule_is_shown_beside_the_rule_that_it_changes(book):
    shown = [rule for entry in book.entries for rule in book.house_rules(entry)]
    assert sorted(rule.id for rule in shown) == sorted(rule.id for rule in book.game.house_rules)


def test_every_konsei_entry_has_its_scent():
    assert [entry.term for entry in reference.entries(content.game("konsei")) if not entry.scent] == []


def test_exigency_has_no_word_of_konsei(new_play):
    book = Book(new_play("exigency", sample=True).campaign.scene)
    gear = [book.find(item.name) for each in book.scene.characters.values() for item in each.sheet.gear]
    text = " ".join(f"{each.chapter} {each.term} {each.aliases} {words(book, each)}" for each in (*book.entries, *gear))
    assert KONSEI.findall(f"{text} {book.source.chart}") == []
    assert book.source.layers is None


def test_the_text_follows_the_rules_data():
    game = content.game("konsei")
    changed = type(game)(replace(game.rules, modifier_cap=7, skill_aliases={"Musketry": "Archery"}), game.stock_kits)
    found = {entry.term: entry for entry in reference.entries(changed)}
    assert "at most +7" in found["Modifier"].text
    assert "Musketry" in found["Skill"].aliases


def test_the_tables_give_the_printed_figures(new_play):
    konsei, exigency = (Book(new_play(game).campaign.scene) for game in ("konsei", "exigency"))
    assert "Heavy 14 −1" in words(konsei, konsei.find("Armour"))
    assert "1 – 9 1 2 +1 11 2" in words(konsei, konsei.find("Dan"))
    assert "10-10 Heavenly Mandate Fumble" in words(konsei, konsei.find("Double"))
    assert "4 92–100 1 5 91–100 never" in words(exigency, exigency.find("Critical success"))


def test_the_chart_gives_the_printed_odds_and_holds_the_cap(play):
    book = Book(play.campaign.scene)
    assert ("Standard", 11, Fraction(79, 100), Fraction(85, 100)) in book.chances(3)
    assert book.chances(10)[-1][:3] == ("Impossible", 19, Fraction(72, 100))
    assert book.chances(15) == book.chances(10)


def test_exigencys_chart_follows_the_house_rule(new_play):
    play = new_play("exigency")
    assert ("Difficult", 100, Fraction(50, 100), None) in Book(play.campaign.scene).chances(5, 0)
    play("rule meet-difficulty=yes")
    assert ("Difficult", 100, Fraction(51, 100), None) in Book(play.campaign.scene).chances(5, 0)


def test_a_speciality_of_the_gms_own_is_explained(new_play):
    play = new_play("exigency")
    play("speciality Juggling AGI")
    book = Book(play.campaign.scene)
    assert "Juggling" in words(book, book.find("Juggling"))


def test_a_name_is_found_in_any_case_width_or_number(play):
    book = Book(play.campaign.scene)
    assert [book.find(name).term for name in ("FUMBLES", "ｔｎ", "wound")] == ["Fumble", "Target Number", "Wounds"]
    assert book.find("") is book.find("teapot") is None


def test_the_longest_name_across_a_position_wins(play):
    book, line = Book(play.campaign.scene), "Aoi uses Fate Intervention, then sneezes"
    assert book.within(line, line.index("Fate")).term == "Fate Intervention"
    assert book.within(line, line.index("sneezes") + 2) is None
    assert book.within("Reserve Parry").term == "Parry"


def test_a_search_puts_names_before_mentions(play):
    found = [entry.term for entry in Book(play.campaign.scene).search("cohes")]
    assert found[0] == "Cohesion"
    assert "Squad" in found


def test_every_modifier_is_explained(book):
    labels = modifier_labels(book.game)
    assert [what for what in labels if not book.source.modifiers.get(what)] == []
    assert {f"({what})" for what in labels} <= set(words(book, book.find("Changes")).split())


def test_every_moment_effect_and_fact_has_its_example(book):
    vocabulary = book.game.mechanics.vocabulary
    absent = set() if vocabulary.holds_zones else {records.Swing, "holds-zone", "rank"}
    assert {type(each) for _, each in effect_examples(book.game)} == set(get_args(records.Effect)) - absent
    assert {each.fact for _, each in clause_examples(book.game)} == set(get_args(records.Fact)) - absent
    (grid,) = [block.rows for block in book.blocks(book.find("Trigger")) if block.rows]
    assert len({row[0] for row in grid[1:]} - {""}) == len(set(get_args(records.Trigger)) - set(vocabulary.lacks))


def test_every_stock_ability_is_found_by_its_name_with_its_line(book):
    law = Words(book.game).law
    for entry in book.scene.of(Template).values():
        gear = entry.character.sheet.gear if entry.character else ()
        for item in (replace(entry.gear, name=entry.name),) if entry.gear else gear:
            assert book.find(item.name), item.name
            for ability in facts_of(book.game).abilities(item):
                name = ability.name or item.name
                assert law(ability) in words(book, book.find(name)), name


def test_an_ability_of_the_gms_own_is_found_with_where_it_is_from(play):
    play("add Aoi")
    sigh = Ability("Winter Sigh", who=Who(reach="near"), effects=(Harm(2, tags=("cold",)),), law="It fogs glass.")
    play.campaign.run(SetSheet(next(iter(play.campaign.scene.units)), gear=(Kit("Frost", abilities=(sigh,)),)))
    book = Book(play.campaign.scene)
    said = "From Frost (Aoi) Technique. One enemy in or next to its zone takes 2 Wounds from cold. It fogs glass."
    assert said in words(book, book.within("Aoi uses Winter Sigh on Oni", 12))
    assert book.search("winter s")[0].term == "Winter Sigh"


def test_a_hazard_and_a_maneuver_of_one_name_share_a_page(play):
    book = Book(play.campaign.scene)
    page = words(book, book.find("Fire"))
    assert "A [hazard]" in page and "Teppo" in page


@pytest.mark.parametrize("name", ["Surprise Attack", "Pincer", "Combo Fatigue", "dual wielding"])
def test_a_rule_that_we_could_not_see_says_so(play, name):
    assert Book(play.campaign.scene).find(name).term == "Rules we could not see"
