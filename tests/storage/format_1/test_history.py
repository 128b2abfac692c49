"""Campaigns that the first release saved in the middle of play, with what it showed at each step and in its log."""

import json
import shutil

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main
from gm_companion.content import GAMES
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.players import players_log
from gm_companion.storage import backups
from gm_companion.storage.errors import Damaged
from gm_companion.storage.lost_and_found import LostAndFound
from gm_companion.storage.replay import replay
from gm_companion.storage.verify import faults
from tests.storage.formats.make import HERE
from tests.storage.mishaps import files, opened, sql


def old_campaign(game, folder):
    path = shutil.copyfile(HERE / f"{game}-history-1.gmc", folder / "old.gmc")
    return path, json.loads((HERE / f"{game}-history-1.json").read_text())


def moment(play):
    campaign, shown = play.campaign, play("show")
    return {
        "undo": campaign.undo_title(),
        "log": campaign.file.log_end,
        "waiting": campaign.game.waiting(campaign.scene),
        "round": shown["round"],
        "active": shown["active"],
        "units": [[unit["name"], unit.get("wounds", unit.get("hp"))] for unit in shown["units"]],
    }


@pytest.mark.parametrize("game", GAMES)
def test_undo_and_redo_pass_through_every_moment_as_the_old_version_showed_it(game, tmp_path):
    path, old = old_campaign(game, tmp_path)
    moments = old["moments"]
    with opened(path) as play:
        assert moment(play) == moments[old["step"]]
        for line, expected in (
            *(("redo", each) for each in moments[old["step"] + 1 :]),
            *(("undo", each) for each in moments[-2::-1]),
            *(("redo", each) for each in moments[1:]),
        ):
            play(line)
            assert moment(play) == expected
        assert play.campaign.take_news() == []
    assert faults(path) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_old_log_reads_as_it_was_written_for_the_gm_and_for_the_players(game, tmp_path):
    path, old = old_campaign(game, tmp_path)
    with opened(path) as play:
        while play.campaign.redo_title():
            play("redo")
        assert play.log() == old["gm_log"]
        public = [logged.entry for logged in play.campaign.file.log(public=True)]
        assert list(map(str, players_log(play.campaign.state, public))) == old["players_log"]
        assert play.campaign.file.log(words=["otomo"]) == play.campaign.file.log(words=["Ōtomo"]) != []


@pytest.mark.parametrize(("game", "settle"), [("konsei", "fate 1+"), ("exigency", "dismiss")])
def test_one_saved_in_the_middle_of_a_roll_plays_on_and_undoes_to_its_first_action(game, settle, tmp_path):
    path, old = old_campaign(game, tmp_path)
    with opened(path) as play:
        play(settle, "next", "roll Sword dice=10")
        assert play.log()[-1].endswith("= 15")
        assert "This was undone" in str(LostAndFound(play.campaign.file, play.campaign.state).listed("undone"))
        while play.campaign.undo_title():
            play("undo")
        assert moment(play) == old["moments"][0]
    assert faults(path) == []


def test_a_roll_begun_in_the_old_version_is_not_played_again_but_later_steps_are(tmp_path):
    path, old = old_campaign("konsei", tmp_path)
    with opened(path) as play:
        play("fate 1+", "next")
        assert play.campaign.file.step == old["step"] + 1
        with pytest.raises(Refusal, match="earlier version"):
            list(replay(play.campaign.file, old["step"]))
        assert len(list(replay(play.campaign.file, old["step"] + 1))) == 1


def test_what_was_deleted_in_the_old_version_can_be_brought_back(tmp_path):
    path, _ = old_campaign("exigency", tmp_path)
    with opened(path) as play:
        play.campaign.run(LostAndFound(play.campaign.file, play.campaign.state).command_for("Doomed", None))
        play("open Encounter")
        assert play.unit("Doomed")


def test_two_computers_that_each_migrate_it_have_not_gone_their_own_ways(tmp_path, capsys):
    (tmp_path / "theirs").mkdir()
    (ours, _), (theirs, _) = old_campaign("konsei", tmp_path), old_campaign("konsei", tmp_path / "theirs")
    assert main(["do", str(ours), "show"]) == main(["do", str(theirs), "fate 1+"]) == 0
    shutil.copyfile(theirs, ours)
    assert main(["do", str(ours), "show"]) == 0
    assert capsys.readouterr().err == ""


def test_an_old_backup_is_described_without_being_migrated(tmp_path, monkeypatch):
    path, _ = old_campaign("konsei", tmp_path)
    OpenCampaign(path, backups=False).close()
    monkeypatch.setattr("gm_companion.storage.migrations.MIGRATIONS", None)
    assert backups.contents(backups.backups_of(path)[0]).party == ("Ōtomo",)


@pytest.mark.parametrize(
    "damage", ["DELETE FROM log WHERE id = 2", "UPDATE steps SET patches = '[[9999,\"note\",{},{}]]'"]
)
def test_a_damaged_old_file_is_left_as_it_is(tmp_path, damage):
    path, _ = old_campaign("konsei", tmp_path)
    sql(path, damage)
    before = files(tmp_path)
    with pytest.raises(Damaged, match="It is unchanged"):
        OpenCampaign(path)
    assert files(tmp_path) == before
