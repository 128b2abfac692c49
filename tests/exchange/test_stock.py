"""What a campaign of an earlier release is offered, and what is left alone."""

import random
import shutil

import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange.stock import editions
from gm_companion.exchange.stock.editions import fingerprint_of, key_of, name_of, stocked_in
from gm_companion.exchange.stock.offer import offer_to
from gm_companion.exchange.stock.taking import take
from gm_companion.model.abilities.contents import summoned_by
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.names import fold
from gm_companion.model.records import ConditionKind, RollTable, Template
from gm_companion.new_campaign import first_state
from gm_companion.storage.replay import replay
from tests.storage.editions.make import HERE, editions_json
from tests.storage.mishaps import opened
from tests.storage.test_every_field import Drop, Put


@pytest.fixture(params=content.GAMES)
def game(request):
    return request.param


@pytest.fixture
def old(game, tmp_path):
    """A new campaign as the first release made it."""
    with opened(shutil.copyfile(HERE / f"{game}-1.gmc", tmp_path / "old.gmc"), backups=False) as play:
        yield play


def stock_of(state):
    return {key_of(record): fingerprint_of(record) for record in stocked_in(state)}


def test_the_fingerprints_are_those_of_each_release_as_it_opens_today(game):
    assert content.resource(f"{game}/editions.json") == editions_json(game), "Run tests/storage/editions/make.py."
    today, released = content.STOCK_EDITIONS[game], editions.released(game)
    assert released.keys() - {today} == set(range(1, today))
    if today in released:
        assert released[today].records == stock_of(first_state(game, "New")), "Raise content.STOCK_EDITIONS."


def test_a_new_campaign_is_offered_nothing(new_play, game):
    play = new_play(game, sample=True)
    assert not content.has_newer_stock(play.campaign.state)
    assert play("take-new list")["notes"] == ["The library is up to date."]


def test_taking_it_all_gives_a_new_campaigns_stock_in_one_step_that_can_be_undone_and_replayed(old, game):
    before = old.records()
    listed = old("take-new list")
    assert listed["new"] and listed["corrected"] and old.records() == before
    old("take-new")
    assert stock_of(old.campaign.state) == stock_of(first_state(game, "New"))
    assert not offer_to(old.campaign.state).items
    assert [outcome.title for *_, outcome in replay(old.campaign.file, 1)] == ["update the library"]
    old("undo")
    assert old.records() == before


def changed(record, name=None):
    if isinstance(record, ConditionKind):
        return replace(record, condition=replace(record.condition, name=name or record.condition.name, law="Mine"))
    if isinstance(record, RollTable):
        return replace(record, name=name or record.name, rows=tuple(replace(row, text="Mine") for row in record.rows))
    return replace(record, name=name) if name else replace(record, source="")


@pytest.mark.parametrize("seed", range(2))
def test_what_the_gm_changed_renamed_or_deleted_stays_so(old, seed):
    chance, own, gone = random.Random(seed), [], set()
    for record in chance.sample(stocked_in(old.campaign.state), 15):
        edited = chance.choice([None, changed(record), changed(record, f"My {name_of(record)}")])
        old.campaign.run(Put(edited) if edited else Drop((record,)))
        own += filter(None, [edited])
        gone |= {key_of(record)} - {edited and key_of(edited)}
    old("take-new sheets=yes", "take-new sheets=yes")
    now = old.records()
    assert [now[record.id] for record in own] == own
    assert not gone & stock_of(old.campaign.state).keys()


@pytest.mark.parametrize("game", ["exigency"])
def test_a_table_with_a_row_of_the_gms_has_its_other_rows_corrected(old, game):
    item = next(
        each
        for each in offer_to(old.campaign.state).items
        if each.group == "corrected" and each.record.shelf == "table"
    )
    table = old.campaign.state.of(RollTable)[item.record.id]
    place = next(place for place, row in enumerate(table.rows) if row in item.record.rows)
    mine = replace(table.rows[place], text="Mine")
    old.campaign.run(Put(replace(table, rows=(*table.rows[:place], mine, *table.rows[place + 1 :]))))
    old("take-new")
    rows = old.campaign.state.of(RollTable)[table.id].rows
    assert set(rows) - set(item.record.rows) == {mine}


def test_what_is_not_ticked_stays_on_offer_and_what_is_taken_and_deleted_does_not(old, game):
    offer = offer_to(old.campaign.state)
    taken = next(item for item in offer.items if item.group == "new" and not summoned_by([item.record]))
    old.campaign.run(take(offer, [taken], game))
    assert not content.has_newer_stock(old.campaign.state)
    old.campaign.run(Drop(tuple(each for each in stocked_in(old.campaign.state) if key_of(each) == taken.key)))
    assert [item.key for item in offer_to(old.campaign.state).items] == [
        item.key for item in offer.items if item != taken
    ]


def test_an_entry_of_the_gms_with_a_new_ones_name_is_left_alone_and_named(old):
    name = next(
        item.name
        for item in offer_to(old.campaign.state).items
        if item.group == "new" and item.record.shelf == "template"
    )
    old("add Mine", f'save-unit Mine as="{name}"')
    mine = max(old.campaign.state.of(Template).values(), key=lambda entry: entry.id)
    assert old("take-new list")["left_alone"] == [name]
    old("take-new")
    assert [
        each for each in old.campaign.state.of(Template).values() if each.name.startswith(name) and each.character
    ] == [mine]


def test_an_ability_that_is_taken_brings_the_new_creature_that_it_summons(old, game):
    offer = offer_to(old.campaign.state)
    summoners = [item for item in offer.items if summoned_by([item.record])]
    old.campaign.run(take(offer, summoners, game))
    library = old.campaign.state.of(Template).values()
    assert summoned_by(library) <= {fold(entry.name) for entry in library}


@pytest.mark.parametrize("game", ["konsei"])
def test_sheets_are_refreshed_only_if_asked_and_only_where_the_copy_is_untouched(old):
    state = old.campaign.state
    corrected = [
        item.record for item in offer_to(state).items if item.group == "corrected" and item.record.shelf == "template"
    ]
    today = next(each for each in corrected if each.gear and each.gear != state.of(Template)[each.id].gear)
    was = state.of(Template)[today.id].gear
    old(f'add Plain gear="{today.name}" tags=mine', "add Edited")
    old.campaign.run(SetSheet(max(old.campaign.scene.units), gear=(replace(was, scent="Chipped."),)))

    def carried():
        return [each.sheet.gear for each in old.campaign.scene.characters.values()]

    old("take-new")
    assert carried() == [(was,), (replace(was, scent="Chipped."),)]
    old("take-new sheets=yes")
    assert carried() == [(today.gear,), (replace(was, scent="Chipped."),)]
