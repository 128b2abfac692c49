"""The log stores ids and numbers, and is put into words when shown."""

import msgspec
import pytest


def last_stored(play):
    return msgspec.json.encode(play.campaign.file.log(1)[0].entry).decode()


@pytest.mark.parametrize(
    ("game", "line", "told", "words"),
    [
        ("konsei", "set Oni wounds-left=2", "Oni is changed (Wounds left 3 → 2)", "Wounds left"),
        ("konsei", "set Oni notes=Liar alias=Monk", "Oni is changed (GM notes, Alias none → Monk)", "GM notes"),
        ("konsei", "set-zone Ally Rear narrow=2", "Ally Rear is changed (Narrow Path cap none → 2)", "Narrow Path"),
        ("exigency", "set Oni hp-left=2", "Oni is changed (HP left 6 → 2)", "HP left"),
        ("exigency", "set-area Far side side=none", "Far side is changed (Starting side enemy → none)", "Starting"),
        ("konsei", "roll x3 1d6 arrows dice=1,2,3", "arrows: 1d6 (3 of 3)\n  [3] = 3", " of "),
    ],
)
def test_an_entry_is_told_in_words_that_it_does_not_store(new_play, game, line, told, words):
    play = new_play(game)
    play("add Oni", "start", line)
    assert play.log()[-1] == told
    assert words not in last_stored(play) and "→" not in last_stored(play)


def test_a_correction_to_a_speciality_of_the_gms_own_keeps_its_name_once_that_is_deleted(new_play):
    play = new_play("exigency")
    play('speciality "Zero G" AGI', "add Imre", "start", "set Imre zero-g=2", 'speciality "Zero G" off force=yes')
    assert "Imre is changed (Zero G 0 → 2)" in play.log()


@pytest.mark.parametrize(
    ("lines", "told", "words"),
    [
        (
            ["add Aoi party=yes", "start", "rest force=yes"],
            "The GM overrides a rule: The party cannot rest in the middle of a fight.",
            "cannot",
        ),
        (["add Gaki copies=7"], "7 units are added (Gaki 1, Gaki 2, Gaki 3, Gaki 4, Gaki 5 and 2 more)", " and "),
    ],
)
def test_an_objection_or_a_list_is_stored_without_its_words(play, lines, told, words):
    play(*lines)
    play.reopen()
    assert play.log()[-1] == told
    assert words not in last_stored(play)


def test_a_house_rule_is_stored_by_its_id(play):
    rule = next(rule for rule in play.campaign.game.house_rules if rule.id == "careful-preparation")
    play("rule careful-preparation=1")
    assert play.log()[-1] == f"House rule: {rule.label} (on)"
    assert rule.label not in last_stored(play)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,Courage\nOni,2 or so\n", 'Row 2, column B (Courage): "2 or so" is read as 2'),
        ("d6,Sky\n1-2,Fog\n3,Sun\n5-6,Rain\n", "Sky: Gap at 4"),
    ],
)
def test_a_note_on_an_import_is_stored_without_its_words(play, tmp_path, text, told):
    (path := tmp_path / "in.csv").write_text(text, encoding="utf-8")
    assert play(f'import "{path}"')["notes"] == [told]
    play.reopen()
    assert play.log()[-1] == told
    assert not any(words in last_stored(play) for words in ("Row ", "read as", "Gap at"))


@pytest.mark.parametrize("dice", ["1000d6", "1000d10000", "1000d6kh1"])
def test_a_roll_of_many_dice_is_stored_in_little_more_room_than_its_words(play, dice):
    play(f"roll {dice}")
    assert len(last_stored(play)) < 1.3 * len(play.log()[-1])


def test_a_name_that_ends_in_s_takes_only_an_apostrophe(new_play):
    play = new_play("konsei")
    play("add Retainers rank=elite", "start")
    assert any(line.startswith("Retainers' breath") for line in play.log())
