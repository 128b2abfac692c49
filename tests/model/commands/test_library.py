"""What leaves the library is a copy."""

from gm_companion.model.records import Template


def test_a_copy_harms_neither_its_template_nor_the_other_copies(play):
    play("add Ghoul gear=Katana", "save-unit Ghoul as=Horror", "summon Horror copies=2")
    library, other = play.campaign.scene.of(Template), play.unit("Horror 2")
    play('wound "Horror 1" 2', "set Horror 1 courage=5 gear=none defense=20", "set Ghoul wounds=9", "summon Horror")
    assert (play.campaign.scene.of(Template), play.unit("Horror 2")) == (library, other)
    assert play.unit("Horror 3") == other | {"name": "Horror 3"}
