"""A condition names the unit that gave it by an id, which means nothing in another campaign."""

import pytest

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Ability, Condition, Give, Who
from tests.model.konsei.gear import arm, unit_of


@pytest.mark.parametrize("ends", ["fight", "lifted"])
@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_an_imported_condition_has_its_own_giver_or_none(play, new_play, tmp_path, ends, suffix):
    play("add Aoi side=ally", "add Oni")
    curse = Ability("Curse", who=Who(reach="far"), effects=(Give(Condition("Cursed", ends=ends)),))
    arm(play, "Aoi", curse)
    play("use Curse by=Aoi on=Oni", f'export "{tmp_path / f"fight.{suffix}"}"')
    other = new_play("konsei")
    other("add Bystander", f'import "{tmp_path / f"fight.{suffix}"}"')
    (cursed,) = conditions.borne(other.campaign.scene, unit_of(other, "Oni"))
    assert cursed.giver == (unit_of(other, "Aoi").id if suffix == "json" else 0)
