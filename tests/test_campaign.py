"""The one write path: no Save, and undo that covers everything and outlives the process."""

import shutil
import sys

import pytest

from gm_companion import bugs
from gm_companion.cli import main
from gm_companion.model import limits
from gm_companion.model.command import Command
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.records import Note
from gm_companion.model.refusal import Refusal
from gm_companion.storage.verify import faults
from tests.storage.mishaps import FIGHT, carries_on, everything, opened


class Doing(Command, frozen=True):
    deed: object

    def run(self, scene):
        scene.step.set_title("a deed")
        self.deed(scene)


def test_an_action_is_in_the_one_file_before_anyone_hears_of_it(play, tmp_path):
    play.campaign.listeners.append(lambda update: shutil.copyfile(play.path, tmp_path / "synced.gmc"))
    play(*FIGHT)
    carries_on(tmp_path / "synced.gmc", everything(play))


def test_reopening_resumes_mid_breath_with_the_roll_still_waiting(play):
    play(*FIGHT, "attack Oni dice=5,4 mod=-2 hold=yes")
    expected, shown = everything(play), play("show")
    assert shown["held"]
    play.reopen()
    assert (everything(play), play("show")) == (expected, shown)
    play("accept")


def test_undo_and_redo_are_named_cover_everything_and_survive_a_restart(play):
    lines = (*FIGHT[:-1], "night One", "roll 3d100", "save-unit Oni", "finish", "remove Aoi", "remove-encounter Bridge")
    history = [everything(play)[:3]]
    for line in lines:
        play(line)
        history.append(everything(play)[:3])
    for after, before in zip(history[::-1], history[-2::-1], strict=False):
        play.reopen()
        assert play("undo") == {"undo": after[2]}
        assert everything(play) == (*before, after[2])
    assert play.refused("undo") == "There is nothing to undo."
    for after in history[1:]:
        play.reopen()
        assert play("redo") == {"redo": after[2]}
        assert everything(play)[:3] == after
    assert play.refused("redo") == "There is nothing to redo."


def test_a_new_action_ends_what_could_be_redone(play):
    play("add Oni", "add Kappa", "add Gaki", "undo", "undo", "add Tengu")
    assert (play.log(), play.campaign.redo_title()) == (["Oni is added", "Tengu is added"], None)
    assert faults(play.path) == []


def test_saves_that_share_a_thread_are_one_step(play):
    note = play.campaign.run(WriteNote("a" * 200)).reply["id"]
    for text in ("a" * 200 + "b", "c" + "a" * 200 + "b", "c" + "a" * 150):
        play.campaign.run(WriteNote(text, note, thread="typing"))
    for line, text in (("undo", "a" * 200), ("redo", "c" + "a" * 150)):
        play(line)
        assert play.campaign.state.of(Note)[note].text == text


def test_a_copy_goes_its_own_way(play, tmp_path):
    play(*FIGHT)
    expected = everything(play)
    play.campaign.file.save_copy(tmp_path / "copy.gmc")
    play("add Tengu")
    carries_on(tmp_path / "copy.gmc", expected)


def test_an_action_adds_under_two_kilobytes_even_beside_long_texts(play):
    play(*FIGHT, "add Gaki copies=28")
    text = "The road winds on. " * 2000
    note = play.campaign.run(WriteNote(text)).reply["id"]
    before = play.path.stat().st_size
    for number in range(25):
        play("next", "check Aoi courage tn=11", "add Tengu")
        play.campaign.run(WriteNote(f"{text}{number}", note))
    assert play.path.stat().st_size - before < 100 * 2000


@pytest.mark.parametrize(
    ("deed", "error"),
    [
        (lambda scene: (scene.drop(scene.encounter), 1 / 0), ZeroDivisionError),
        (lambda scene: scene.edit(next(iter(scene.zones.values())), links=(1,)), RuntimeError),
        (lambda scene: scene.edit(scene.campaign, night=1), RuntimeError),
        (lambda scene: scene.say("setup", what="\ud800"), Refusal),
        (lambda scene: scene.edit(next(iter(scene.characters.values())), portrait="abc"), Refusal),
    ],
)
def test_a_bug_in_a_command_leaves_the_campaign_whole(play, deed, error):
    play(*FIGHT)
    expected, state = everything(play), play.campaign.state
    with pytest.raises(error):
        play.campaign.run(Doing(deed))
    assert (everything(play), play.campaign.state) == (expected, state)
    assert faults(play.path) == []


def test_a_bug_in_a_panel_is_reported_and_neither_fails_the_action_nor_stops_the_others(play, monkeypatch):
    reported, heard = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: reported.append(kind))
    play.campaign.listeners += [lambda update: 1 / 0, heard.append]
    play("add Oni")
    assert (reported, [update.title for update in heard]) == ([ZeroDivisionError], ["add Oni"])


def test_a_bug_is_logged_and_shown_and_later_lines_still_run(play, monkeypatch, capsys, user_folders):
    play.campaign.close()
    monkeypatch.setattr(WriteNote, "run", lambda self, scene: 1 / 0)
    assert main(["do", str(play.path), "note Hello", "add Oni"]) == 1
    assert str(user_folders / "bugs.log") in capsys.readouterr().err
    assert "Traceback" in (user_folders / "bugs.log").read_text()
    with opened(play.path) as again:
        assert again.log() == ["Oni is added"]


def test_a_bug_that_cannot_be_logged_is_still_shown(play, monkeypatch):
    monkeypatch.setenv("GM_COMPANION_HOME", str(play.path))
    message = bugs.report(KeyError("oni"))
    assert "KeyError" in message
    assert "Details are in" not in message


def test_a_picture_is_stored_once_and_one_past_the_limit_is_refused(play):
    file, data = play.campaign.file, bytes(limits.PICTURE_BYTES)
    digest = file.store_picture(data)
    assert (file.store_picture(data), file.picture(digest), file.picture("")) == (digest, data, b"")
    with pytest.raises(Refusal, match="at most 5 MB"):
        file.store_picture(data + b"!")
    assert play.path.stat().st_size < 1.1 * len(data)
