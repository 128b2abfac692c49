from tests.ui.panels.tray.choosing import roll


def test_exigency_shows_ranges_and_odds_then_runs_the_attack_as_one_flow(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally str=5 melee=4 gear=Hammer", "add Drone armour=2 hp=30")
    roll(desk, "9 1", "Start the fight")
    assert "Critical on 92+" in desk.panel("dice").page.words.text()
    roll(desk, "95 40 1", "Hammer")
    assert desk.play.unit("Drone")["hp"] == 30 - (6 + 4)
    desk.keys("Alt+C")
    desk.click(desk.choice("Difficult", desk.panel("dice").page.named))
    roll(desk, "60", "Roll")
    assert "against 100" in desk.play.log()[-1]
    desk.click_token("Drone")
    desk.keys("Alt+W")
    desk.type("4", into=desk.panel("dice").page.amount)
    desk.choose("Heal")
    assert desk.play.unit("Drone")["hp"] == 24
