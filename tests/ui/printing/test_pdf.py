import io
import os
import re
import subprocess
import sys
import unicodedata

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFontDatabase, QImage

from gm_companion.exchange import incoming
from gm_companion.model.abilities.records import (
    Ability,
    Condition,
    Cost,
    Counter,
    Give,
    Harm,
    Hazard,
    Modifier,
    Remind,
    Who,
    plain_modifiers,
)
from gm_companion.model.commands import units
from gm_companion.model.exigency.records import Gear
from gm_companion.model.konsei.commands import Use
from gm_companion.model.konsei.records import Kit
from gm_companion.model.refusal import Refusal
from gm_companion.ui.printing.facts import Ticks, ticks_of
from tests.exchange.pasting import read_pasted
from tests.model.abilities.playing import teach, trait
from tests.model.konsei.gear import arm, attack, unit_of
from tests.play import pdf_of

pytestmark = pytest.mark.usefixtures("qapp")
GAMES = pytest.mark.parametrize("game", ["konsei", "exigency"])
BOTH = pytest.mark.parametrize("what", ["sheets", "cards"])


def read(play, what):
    return PdfReader(io.BytesIO(pdf_of(play.campaign, what)))


def pages(play, what):
    return [" ".join(unicodedata.normalize("NFKC", page.extract_text()).split()) for page in read(play, what).pages]


def add(play, name, notes=""):
    quoted = name.replace('"', '""')
    incoming.bring_in(play.campaign, read_pasted(play.campaign.scene, f'Name,Notes\n"{quoted}",{notes}'))


@GAMES
def test_each_party_member_has_a_page_with_the_credit(new_play, game):
    play = new_play(game, sample=True)
    scene = play.campaign.scene
    party = [scene.name(unit) for unit in scene.units.values() if scene.in_party(unit)]
    for name, page in zip(party, pages(play, "sheets"), strict=True):
        assert name in page and scene.game.credit in page


@GAMES
def test_cards_name_every_unit_several_to_a_page(new_play, game):
    play = new_play(game, sample=True)
    printed, listed = pages(play, "cards"), play("show")["units"]
    assert len(printed) <= len(listed) / 2
    assert all(unit["name"] in " ".join(printed) for unit in listed)


def test_a_konsei_sheet_has_its_numbers_as_they_are_outside_the_fight(play):
    play("add Aoi courage=2 physique=1 armour=heavy swordsmanship=trained gear=Katana", "condition Aoi Defenseless")
    (page,) = pages(play, "sheets")
    for words in ("Courage +2", "Wounds 4", "Defense 14", "+3 Swordsmanship", "Cut 2 +3 Attacks one", "Parry 1 +3"):
        assert words in page
    assert "Defense 10" in pages(play, "cards")[0]


def test_an_exigency_sheet_has_its_numbers_and_no_konsei_word(new_play):
    play = new_play("exigency")
    play("add Imre vit=5 str=5 melee=4 gear=Hammer")
    (page,) = pages(play, "sheets")
    for words in ("STR 5", "Max HP 15", "+70 Melee", "critical on 92+, critical failure on 1", "1d8+9 damage"):
        assert words in page
    assert not re.search("Wound|Energy|Fate|Domination|maneuver", page + pages(play, "cards")[0])


@BOTH
@pytest.mark.parametrize("name", ['<b>Oni</b> & "Co"', "김철수", "鬼の頭"])
def test_a_name_reads_as_typed(play, what, name):
    script = {"김철수": QFontDatabase.WritingSystem.Korean, "鬼の頭": QFontDatabase.WritingSystem.Japanese}.get(name)
    if script and not QFontDatabase.families(script):
        pytest.skip(f"no {script.name} font is installed")
    add(play, name)
    assert name in pages(play, what)[0]


@pytest.mark.parametrize("what", ["gm-sheets", "cards"])
def test_long_notes_flow_on_and_stay_on_the_page(play, what):
    words = [f"w{number}x" for number in range(3000)]
    add(play, "Oni", " ".join(words))
    printed = pages(play, what)
    assert re.findall(r"w\d+x", " ".join(printed)) == words
    assert "Oni, continued" in printed[1]
    for page in read(play, what).pages:
        heights = []
        page.extract_text(visitor_text=lambda text, at, *_, heights=heights: text.strip() and heights.append(at[5]))
        assert 20 < min(heights) <= max(heights) <= page.mediabox.height


def test_copies_share_a_card_until_a_number_differs(play):
    play("add Gaki rank=elite copies=3", 'wound "Gaki 2" 1')
    (page,) = pages(play, "cards")
    assert "Gaki ×3" in page and "Gaki 2" in page and "Gaki 3" in page and page.count("Courage") == 1
    play('set "Gaki 3" courage=1')
    assert pages(play, "cards")[0].count("Courage") == 2


@BOTH
def test_a_portrait_is_printed(play, what):
    image, buffer = QImage(40, 60, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    image.save(buffer, "png")
    play("add Oni")
    digest = play.campaign.file.store_picture(bytes(buffer.data().data()))
    play.campaign.run(units.SetSheet(next(iter(play.campaign.scene.units)), portrait=digest))
    assert len(read(play, what).pages[0].images) == 1


def test_the_command_line_needs_no_display(new_play, tmp_path):
    play = new_play(sample=True)
    play.campaign.close()
    bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|QT_QPA", name)}
    line = [sys.executable, "-m", "gm_companion", "do", play.path, "export a.pdf what=cards", "export b.pdf"]
    done = subprocess.run(line, cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert any("Tengu" in page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)


def test_a_system_with_no_font_is_told_so(play, monkeypatch):
    play("add Oni")
    monkeypatch.setattr(QFontDatabase, "families", list)
    with pytest.raises(Refusal, match="needs a font"):
        pdf_of(play.campaign, "cards")


def test_a_maneuver_states_its_effect_once_under_its_weapons_headings(play):
    play("add Aoi gear=Katana")
    (page,) = pages(play, "sheets")
    assert page.count("Pierce 2") == 1
    assert "Katana Cost Roll" in page


def test_the_gms_own_maneuver_is_printed_in_plain_words(play):
    play("add Aoi")
    held = Condition("Held", modifiers=plain_modifiers({"rooted": 1, "domination-percent": -50, "clear-cost": 2}))
    net = Kit(name="Net", abilities=(attack("Cast", wounds=0, critical=0, gives=(held,), law="Wet."),))
    play.campaign.run(units.SetSheet(next(iter(play.campaign.scene.units)), gear=(net,)))
    said = "gains Held (cannot move; Domination −50%; 2 Energy clears it in a breath) for the fight. Wet."
    assert said in pages(play, "sheets")[0]


SECRET_MODIFIERS = {"konsei": "checks=3 defense=2 attacks=1", "exigency": "checks=15 armour=2 damage=3"}


@GAMES
@pytest.mark.parametrize("joins", ["party=yes", "side=ally"])
def test_a_players_copy_is_the_same_with_and_without_secrets(new_play, game, joins):
    play = new_play(game)
    description, notes = map(play.campaign.game.word, ("scent", "law"))
    play(f'add Aoi {joins} {description}="Tall and quiet."')
    before = pages(play, "sheets")
    play(f'set Aoi {notes}="The lost heir" {description}="Tall %% a fox %% and quiet."')
    play("add Oni", "add Spy side=ally", "hide Spy")
    play(f"condition Aoi Cursed secret=yes lasts=lifted {SECRET_MODIFIERS[game]}")
    assert pages(play, "sheets") == before
    assert "GM's copy" not in before[0]
    gm = pages(play, "gm-sheets")
    assert all("GM's copy" in page for page in gm + pages(play, "cards"))
    assert all(secret in gm[0] for secret in ("The lost heir", "a fox", "Cursed"))


def test_a_players_copy_names_neither_the_encounter_nor_a_disguised_ally(play):
    play('new-encounter "The abbot strikes"', 'add Kitsune side=ally alias="A pilgrim"')
    printed = read(play, "sheets")
    words = pages(play, "sheets")[0] + printed.metadata.title
    assert "A pilgrim" in words and "Kitsune" not in words and "abbot" not in words
    play("hide Kitsune")
    with pytest.raises(Refusal, match="gm-sheets"):
        pdf_of(play.campaign, "sheets")


@BOTH
def test_a_pool_below_zero_is_printed_as_it_is(new_play, what):
    play = new_play("exigency")
    play("add Imre vit=5 str=5", "set Imre hp-left=-11")
    assert "HP −11 of 15 left" in pages(play, what)[0]


def test_printed_damage_counts_a_lasting_bonus(new_play):
    play = new_play("exigency")
    play("add Imre str=5 melee=4 gear=Hammer", "condition Imre Strong lasts=lifted damage=3")
    assert "1d8+12 damage" in pages(play, "sheets")[0]


def test_a_number_that_is_part_of_a_name_is_not_a_count_of_copies(play):
    play('add "Patrol 12"', 'add "Patrol 88"')
    assert "×" not in pages(play, "cards")[0]


def test_an_enemys_sheet_is_never_exported_for_the_players(play, tmp_path):
    play("add Oni")
    with pytest.raises(Refusal, match="players' side"):
        play(f'export "{tmp_path / "sheets.pdf"}" players=yes')
    play("add Aoi party=yes")
    assert play(f'export "{tmp_path / "sheets.pdf"}" players=yes')["bytes"]


def test_an_enemys_sheet_never_passes_for_a_players_copy(play):
    play("add Oni notes=Shuten")
    [page] = pages(play, "sheets")
    assert "GM's copy, with an enemy's numbers" in page and "Shuten" not in page
    assert "GM's copy" in read(play, "sheets").metadata.title
    play("set Oni side=ally")
    assert "GM's copy" not in pages(play, "sheets")[0]


@GAMES
def test_a_players_copy_has_none_of_the_secrets_written_on_gear(new_play, game):
    play = new_play(game, sample=True)
    scene = play.campaign.scene
    unit = next(unit for unit in scene.units.values() if scene.in_party(unit))
    first, *rest = scene.characters[unit.character].sheet.gear
    marked = replace(first, scent="Worn %% stolen %% smooth.", law="Heavy. %% cursed %%")
    if game == "konsei":
        marked = replace(marked, abilities=tuple(replace(each, law="%% haunted %%") for each in first.abilities))
    play.campaign.run(units.SetSheet(unit.id, (marked, *rest)))
    printed = " ".join(pages(play, "sheets"))
    assert "Worn smooth." in printed
    assert not any(secret in printed for secret in ("stolen", "cursed", "haunted"))
    assert ("Heavy." in printed) == (game == "konsei")  # in Exigency that field is the GM's notes


def carrying(play, *abilities, counters=()):
    """Makes Aoi, of the party, with one piece of gear."""
    play("add Aoi party=yes")
    scene = play.campaign.scene
    gear = {"konsei": Kit, "exigency": Gear}[scene.game.id](name="Charm", abilities=abilities, counters=counters)
    play.campaign.run(units.SetSheet(next(iter(scene.units)), gear=(gear,)))


@GAMES
@BOTH
def test_counters_and_limited_uses_have_boxes_with_what_is_spent_crossed(new_play, game, what):
    play = new_play(game)
    ward = Ability("Ward", cost=Cost(uses=2, per="rest"), effects=(Remind(text="It glows."),))
    flicker = replace(ward, name="Flicker", cost=Cost(uses=1, per="round"))
    carrying(play, ward, flicker, counters=(Counter("Sparks", 5, "fight"),))
    play("counter Aoi Sparks -2")
    scene = play.campaign.scene
    ticks = ticks_of(scene, next(iter(scene.units.values())))
    assert ticks == [Ticks("Sparks", 3, 5, "refilled each fight"), Ticks("Ward", 2, 2, "uses between Rests")]
    page = pages(play, what)[0]
    assert "Sparks refilled each fight 3 of 5 left" in page and "twice between Rests" in page


@GAMES
def test_a_players_copy_has_no_secret_that_an_ability_holds(new_play, game):
    play = new_play(game)
    curse = Condition("Doom", secret=True, modifiers=plain_modifiers({"checks": -7}))
    lurking = Ability(when="turn-start", effects=(Give(condition=curse),))
    plain = Condition("Warm", abilities=(lurking,))
    effects = (Harm(), Give(condition=curse), Hazard(condition=curse), Give(condition=plain))
    carrying(play, Ability("Touch", effects=(*effects, Remind(text="It hums. %% A fox listens. %%"))))
    (players,), (gms,) = pages(play, "sheets"), pages(play, "gm-sheets")
    assert "Warm" in players and "It hums" in players
    for secret in ("Doom", "secret", "−7", "fox"):
        assert secret in gms and secret not in players


def test_a_konsei_sheet_says_who_the_character_is_and_what_it_has(play):
    play('add Aoi party=yes class=Samurai background="Fallen Noble" player=Sam title=Heir way=Sword heart=Loyalty')
    play('set Aoi gold=5 items="Rope, Rice ball x3"')
    (page,) = pages(play, "sheets")
    for words in (
        "Samurai · Fallen Noble",
        "Player Sam Title Heir Way Sword Heart Loyalty",
        "Immovable Formation Dan 1, class Family Name Dan 1, background",
        "Domination +4; cannot move.",
        "Not yet learned: Summon Retainers (needs Dan 5).",
        "Gold 5 · Rope · Rice ball ×3",
    ):
        assert words in page


def test_a_sheet_has_the_gold_that_is_left(play):
    play("add Aoi party=yes", "set Aoi gold=5")
    arm(play, "Aoi", Ability("Bribe", cost=Cost(counter="Gold", amount=2)))
    play.campaign.run(Use("Bribe", unit=unit_of(play, "Aoi").id))
    (page,) = pages(play, "sheets")
    assert "Gold 3" in page and "Gold 5" not in page


@BOTH
def test_paper_leaves_out_the_auras_of_others(play, what):
    play("add Aoi party=yes", "add Kenji party=yes courage=2")
    teach(play, "Aoi", trait(Modifier("attacks", 5, aura=Who("all", "allies", "far", not_self=True))))
    assert not any("+7" in page for page in pages(play, what))
    assert play("start", "add Oni", "act Kenji", "attack Oni dice=1,2")["total"] == 3 + 7


def test_the_cost_of_a_maneuver_of_two_breaths_gives_both_halves(new_play):
    play = new_play("konsei")
    play("add Aoi side=ally rank=elite")
    arm(play, "Aoi", replace(attack("Storm"), cost=Cost(3, later=4)))
    assert "3+4" in pages(play, "sheets")[0]
