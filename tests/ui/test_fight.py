def test_an_attack_takes_two_clicks_and_fate_one_more(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite wounds=4 defense=14", "add Gaki rank=minion")
    desk.keys("F5")
    desk.click_token("Oni")
    desk.type("5 5", into=desk.panel("dice").entry.faces)
    desk.choose("Basic attack")
    assert desk.play.unit("Oni")["wounds"] == 4
    desk.choose("◆")
    assert (desk.play.unit("Oni")["wounds"], desk.play.unit("Aoi")["energy"], desk.play.unit("Aoi")["fate"]) == (
        3,
        9,
        0,
    )
