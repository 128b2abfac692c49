from gm_companion.model.abilities.records import TARGET, Ability, Clause, Condition, Give, Harm, Modifier, Who
from tests.model.abilities.playing import other, teach, trait, use, wounds

ELSEWHERE = (Clause("same-zone", negated=True),)


def test_targets_can_be_narrowed_to_those_in_another_zone(melee):
    teach(melee, "Aoi", Ability("Lob", who=Who("all", reach="far", only=ELSEWHERE), effects=(Harm(),)))
    melee('place Tengu "Ally Front"')
    use(melee, "Lob")
    assert wounds(melee, "Oni", "Tengu") == [3, 4]


def test_so_can_an_aura(melee):
    teach(melee, "Aoi", trait(Modifier("defense", -1, aura=Who("all", reach="far", only=ELSEWHERE))))
    melee('place Tengu "Ally Front"')
    assert [melee.unit(name)["defense"] for name in ("Oni", "Tengu")] == [9, 10]


def test_an_effect_knows_who_gave_its_condition(melee):
    revenge = Ability(when="hit", who=TARGET, effects=(Harm(only=(other("source"),)),))
    teach(
        melee,
        "Oni",
        Ability("Mark", who=Who(), effects=(Give(Condition("Marked", abilities=(revenge,)), anchor="user"),)),
    )
    melee("act Oni")
    use(melee, "Mark", "Aoi")
    melee("act Aoi", "attack Oni dice=9,8", "attack Tengu dice=9,8")
    assert wounds(melee, "Oni", "Tengu") == [2, 3]
