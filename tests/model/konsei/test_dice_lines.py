"""A unit's rolls for a dice bot."""

from tests.model.konsei.gear import unit_of


def test_every_roll_that_a_unit_makes_itself_has_a_line(play):
    play('add Ren wisdom=2 finesse=1 sorcery=licensed gear="Katana, Sorcery spells, Purifying salt"')
    fight = play.campaign.scene
    lines = fight.game.dice_lines(fight, unit_of(play, "Ren"))
    assert {"2D10+4 Fireball", "2D10+4 Lesser Shikigami", "2D10-2 Parry", "2D10+1 Evade"} <= set(lines)
    assert not [line for line in lines if "Scatter salt" in line or "Great Shikigami" in line]  # a save; not learned
