"""From the first launch to the second, in the real process, by mouse and keyboard and with no typed command."""

from tests.journeys.ending import quit_app, saved


def make_campaign(gm, game, path):
    gm.start_app()
    gm.from_menu("File", "New Campaign…")
    gm.fill("dialog: New Campaign", "text: Name", text=path.stem)
    gm.fill("dialog: New Campaign", "text: Folder", text=str(path.parent))
    gm.click("dialog: New Campaign", "combo box: *")
    gm.click("dialog: New Campaign", f"list item: {game}")
    gm.click("dialog: New Campaign", "Create")
    gm.see(f"frame: {path.stem} – GM Companion", state="active")


def make_character(gm, name, numbers, *, guided=False):
    gm.from_menu("View", "Encounters")
    gm.click("Encounters", "New Character")
    gm.see("dialog: New Character" if guided else "Sheet", "text: Name", state="focused")
    gm.type(name)
    if guided:
        gm.click("dialog: New Character", "Create")
    for field, text in numbers.items():  # each click must save the field before it
        gm.fill("Sheet", f"text: {field}", text=text)
    gm.keys("Return")
    gm.see("The party", f"cell: {name},*")


def prepare_encounter(gm, name, enemy, zone):
    gm.click("Encounters", "New encounter")
    gm.fill("dialog: New Encounter", "text: Name", text=name)
    gm.keys("Return")
    gm.see("Encounters", f"cell: {name}, *open")
    gm.from_menu("View", "Library")
    gm.fill("Search the library", text=enemy)
    gm.from_menu("View", "Map")
    gm.drag(("Library entries", f"cell: {enemy},*"), ("Map", f"{zone}. *"))
    gm.see("Map", f"{zone}. *{enemy} (enemy*")


def test_a_first_evening_of_konsei(gm, tmp_path):
    path = tmp_path / "Rain.gmc"
    make_campaign(gm, "Konsei Reiyotan", path)
    make_character(gm, "Hana", {"Courage": "3", "Finesse": "0"}, guided=True)
    prepare_encounter(gm, "The ford", "Oni", "Ally Front")

    gm.click("Turn bar", "Start the fight")
    gm.see("Turn bar", "Hana's breath*")
    gm.fill("Dice", "Real dice", text="9 8")
    gm.click("Dice", "Basic attack*")
    gm.see("Dice", "*+3 Courage = 20 against 14*")
    gm.click("Dice", "Let it stand*")
    gm.click("Dice", "Take the hit*")
    gm.see("Roster", "cell: *3/4*")
    gm.keys("F5")
    for name in ("Oni", "Hana"):
        gm.see("Turn bar", f"{name}'s breath*")
        gm.click("Turn bar", "Pass")
    gm.see("Turn bar", "*Lull*")
    gm.keys("F5")
    gm.see("Turn bar", "The ford. Round 2*")
    quit_app(gm)

    with saved(path) as play:
        hana, oni = play.unit("Hana"), play.unit("Oni")
        assert (play("show")["round"], play.active) == (2, "Hana")
        assert (hana["wounds"], hana["defense"], oni["wounds"], oni["zone"]) == (4, 12, 3, "Ally Front")

    gm.start_app()
    gm.see("Turn bar", "The ford. Round 2*")
    gm.see_text("text: Log", like="*Hana*+3 Courage*Round 2*")
    gm.click("Roster", "cell: Hana*")
    gm.keys("ctrl+e")
    gm.see_text("Sheet", "text: Courage", like="+3")
    gm.click("Turn bar", "Pass")
    gm.see("Turn bar", "Oni's breath*")
    quit_app(gm)
    with saved(path) as play:
        assert play.active == "Oni"


def whose_turn(gm):
    return gm.read("Turn bar", "*'s turn.*").partition("'s turn")[0]


def test_a_first_evening_of_exigency(gm, tmp_path):
    path = tmp_path / "Dust.gmc"
    make_campaign(gm, "Exigency", path)
    make_character(gm, "Imre", {"STR": "4", "VIT": "3"})
    prepare_encounter(gm, "The airlock", "Dock tough", "Near side")

    gm.click("Turn bar", "Start the fight")
    first = whose_turn(gm)  # the app rolls for Reactions
    second = "Dock tough" if first == "Imre" else "Imre"
    for name in (first, second):
        gm.see("Turn bar", f"{name}'s turn*")
        if name == "Imre":
            gm.fill("Dice", "Real dice", text="70 40 3 1")  # attack, defence, damage and save
            gm.click("Dice", "Unarmed, +*")
            gm.see("Roster", "cell: *4/7*")
        gm.click("Turn bar", "End turn")
    gm.see("Turn bar", "The airlock. Round 2*")
    opener = whose_turn(gm)
    quit_app(gm)

    with saved(path) as play:
        imre, tough = play.unit("Imre"), play.unit("Dock tough")
        assert (play("show")["round"], play.active) == (2, opener)
        assert (imre["str"], imre["vit"], tough["hp"], tough["area"]) == (4, 3, 4, "Near side")

    gm.start_app()
    gm.see("Turn bar", "The airlock. Round 2*")
    gm.see("Roster", "cell: *4/7*")
    gm.see_text("text: Log", like="*Imre*Unarmed*Round 2*")
    follower = second if opener == first else first
    gm.keys("F5")
    gm.see("Turn bar", f"{follower}'s turn*")
    quit_app(gm)
    with saved(path) as play:
        assert play.active == follower
