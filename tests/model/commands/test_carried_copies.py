"""An edit of the library's gear reaches the copies that nobody has changed."""

import pytest
from msgspec.structs import replace

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Ability, Cost, Heal
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.commands.units import SetSheet
from gm_companion.model.exigency.records import Gear, Template
from tests.model.konsei.gear import unit_of

PATCH = Ability("Patch", cost=Cost(uses=3, per="rest"), effects=(Heal(),))


def entry(play, name):
    return next(each for each in play.campaign.scene.of(Template).values() if each.name == name)


def edit(play, called, **changes):
    old = entry(play, called)
    play.campaign.run(SaveTemplate(replace(old, name=changes.get("name", called), gear=replace(old.gear, **changes))))


def gear_of(play, name):
    return play.campaign.scene.characters[unit_of(play, name).character].sheet.gear


@pytest.fixture
def crew(new_play):
    play = new_play("exigency")
    kit = Gear("Tape", kind="equipment", quantity=4, abilities=(PATCH,))
    play.campaign.run(SaveTemplate(Template(name="Tape", gear=kit)))
    play("add Imre side=ally gear=Tape", "add Dee side=ally gear=Tape")
    return play


def test_an_unchanged_copy_follows_with_its_count_and_uses_in_one_step(crew):
    crew("use Patch by=Imre")
    before = crew.records()
    edit(crew, "Tape", name="Gauze", quantity=9, abilities=(replace(PATCH, name="Bind"),))
    scene, imre = crew.campaign.scene, unit_of(crew, "Imre")
    (gauze,) = gear_of(crew, "Imre")
    assert (gauze.name, gauze.abilities[0].name) == ("Gauze", "Bind")
    assert (counters.left(scene, imre, "Gauze"), counters.uses_left(scene, imre, gauze.abilities[0])) == (3, 2)
    assert crew.log()[-1] == "Gauze is changed for Imre, Dee too."
    crew("undo")
    assert crew.records() == before


def test_a_copy_follows_each_edit_though_its_quantity_is_no_longer_the_entrys(crew):
    edit(crew, "Tape", quantity=9)
    edit(crew, "Tape", scent="Silver")
    assert gear_of(crew, "Imre")[0].scent == "Silver"


def test_a_copy_that_was_changed_on_its_sheet_is_left_and_the_gm_is_told(crew):
    own = replace(gear_of(crew, "Dee")[0], scent="Frayed")
    crew.campaign.run(SetSheet(unit_of(crew, "Dee").id, (own,)))
    edit(crew, "Tape", tags=("sticky",))
    assert (gear_of(crew, "Imre")[0].tags, gear_of(crew, "Dee")) == (("sticky",), (own,))
    assert crew.log()[-1] == "Tape is left as it is for Dee, whose sheet has its own version."


def test_a_new_name_never_gives_a_sheet_two_of_one_name(crew):
    both = (*gear_of(crew, "Dee"), Gear("Gauze"))
    crew.campaign.run(SetSheet(unit_of(crew, "Dee").id, both))
    edit(crew, "Tape", name="Gauze")
    assert gear_of(crew, "Dee") == both


def test_it_reaches_other_encounters_and_the_librarys_creatures(crew):
    crew("save-unit Dee as=Medic", "new-encounter Later")
    edit(crew, "Tape", scent="Silver")
    assert entry(crew, "Medic").character.sheet.gear[0].scent == "Silver"
    assert crew.log()[-1] == "Tape is changed for Imre, Dee, Medic (library) too."


@pytest.mark.parametrize("name", ["Katana", "Samurai"])
def test_konseis_weapons_and_classes_follow_alike(play, name):
    play("add Aoi side=ally class=Samurai gear=Katana")
    edit(play, name, scent="Old")
    assert [kit.name for kit in gear_of(play, "Aoi") if kit.scent == "Old"] == [name]
    assert any(line.startswith(f"{name} is changed for Aoi") for line in play.log()[-2:])
