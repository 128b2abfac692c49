from gm_companion.model.abilities.records import Ability, Condition, Give, Harm, Who
from gm_companion.model.abilities.watchers import Watchers
from tests.model.abilities.playing import teach, use


def test_poisoning_a_crowd_does_not_survey_the_encounter_for_each_of_them(melee, monkeypatch):
    poison = Condition("Poison", abilities=(Ability(when="lull", effects=(Harm(),)),))
    teach(melee, "Aoi", Ability("Fog", who=Who("all"), effects=(Give(poison),)))
    melee("add Gaki rank=veteran copies=50")
    surveys = []
    survey = Watchers.__init__
    monkeypatch.setattr(Watchers, "__init__", lambda *args: surveys.append(survey(*args)))
    use(melee, "Fog")
    assert len(surveys) < 10
