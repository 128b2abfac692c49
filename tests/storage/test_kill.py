"""GM_COMPANION_KILLS sets how many times the app is killed."""

import json
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

from gm_companion.model.records import Note
from gm_companion.new_campaign import create_campaign
from gm_companion.storage import backups, database
from gm_companion.storage.verify import faults
from tests.storage.mishaps import files, opened

KILLS = int(os.environ.get("GM_COMPANION_KILLS", 50))
KILLS_TO_A_CAMPAIGN = 10


def line(number):
    """One step each, and of three sizes: a few pages, many records, many pages."""
    return (f"roll 1d6 line {number}", f"new-encounter E{number}", f"note {number} {'x' * 20_000}")[number % 3]


def feed(process, first):
    with suppress(OSError), process.stdin:
        for number in count(first):
            process.stdin.write(f"{line(number)}\n".encode())


def kill_a_stream(path, first, rng, start_up):
    """How many lines were acknowledged, and how long the first took if it was waited for."""
    command = [sys.executable, "-m", "gm_companion", "do", path, "--json"]
    began, answers = time.monotonic(), b""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        feeder = threading.Thread(target=feed, args=(process, first))
        feeder.start()
        if start_up and rng.random() < 0.2:
            time.sleep(start_up * rng.uniform(0.8, 1))  # while it opens the file
        else:
            answers, start_up = process.stdout.readline(), time.monotonic() - began
            time.sleep(rng.uniform(0, 0.03))
        process.kill()
        answers += process.stdout.read()
        feeder.join()
    whole = answers.split(b"\n")[:-1]
    assert all(json.loads(answer)["ok"] for answer in whole)
    return len(whole), start_up


def test_killed_at_any_moment_it_has_every_acknowledged_action_and_no_half_of_one(tmp_path):
    rng, start_up, acknowledged, mid_write = random.Random(1), 0, 0, 0
    for kill in range(KILLS):
        path = tmp_path / f"{kill // KILLS_TO_A_CAMPAIGN}.gmc"
        if not path.exists():
            create_campaign(path).close()
            done = 0
        answered, start_up = kill_a_stream(path, done, rng, start_up)
        acknowledged += answered
        mid_write += database.journal(path).exists()

        before = files(tmp_path)
        assert faults(path) == []
        assert files(tmp_path) == before

        with opened(path, backups=False) as play:
            assert not any(news.kept for news in play.campaign.take_news())
            assert play.campaign.file.step - done in (answered, answered + 1)
            done = play.campaign.file.step
            notes = [f"note {note.text}" for note in play.campaign.state.of(Note).values()]
            assert notes == [line(number) for number in range(2, done, 3)]
            assert sum("line " in told for told in play.log()) == len(range(0, done, 3))
        assert all(map(backups.is_good, backups.backups_of(path)))
        if (kill + 1) % KILLS_TO_A_CAMPAIGN == 0:
            path.unlink()
    assert acknowledged
    print(f"{KILLS} kills, {mid_write} leaving a journal, {acknowledged} actions acknowledged, none lost")
