"""The terminal: `new`, `do` and `verify`."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.cli import main

PROGRAM = [sys.executable, "-m", "gm_companion"]


@pytest.fixture
def file(tmp_path, capsys):
    path = tmp_path / "캠페인 one.gmc"
    assert main(["new", str(path)]) == 0
    capsys.readouterr()
    return path


@pytest.fixture
def do(file, capsys):
    def run(*lines):
        status = main(["do", str(file), "--json", *lines])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_new_never_overwrites(file, capsys):
    before = file.read_bytes()
    assert main(["new", str(file), "--sample"]) == 1
    assert file.read_bytes() == before and file.name in capsys.readouterr().err


def test_the_sample_has_a_fight_ready_to_start(tmp_path):
    path = str(tmp_path / "sample.gmc")
    assert main(["new", path, "--sample", "--game", "konsei"]) == main(["do", path, "start", "spend 1"]) == 0
    assert main(["verify", path]) == 0


@pytest.mark.parametrize("words", [["verify"], ["do", "show"]])
def test_do_and_verify_never_create_a_file(tmp_path, words):
    assert main([words[0], str(tmp_path / "missing.gmc"), *words[1:]]) == 1
    assert list(tmp_path.iterdir()) == []


def test_verify_says_what_is_wrong(file, do, capsys):
    do("add Oni")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM records WHERE shelf = 'character'")
    assert main(["verify", str(file)]) == 1 and "a record is missing" in capsys.readouterr().out


def test_each_line_gets_one_answer_and_blank_lines_none(do):
    status, answers = do("add Oni", "", "  ", "start", "roll 1d6 dice=4")
    assert (status, [answer["ok"] for answer in answers]) == (0, [True] * 3)
    assert answers[2].items() >= {"total": 4, "success": None}.items()


def test_after_a_refused_line_the_rest_still_run_and_the_status_is_1(do):
    status, answers = do('wound "a\u2028b" 1', "add Oni", "show")
    assert (status, list(answers[0]), answers[0]["ok"]) == (1, ["ok", "error"], False)
    assert [unit["name"] for unit in answers[2]["units"]] == ["Oni"]


def test_without_json_answers_go_to_standard_output_and_refusals_to_standard_error(file, capsys):
    assert main(["do", str(file), "add Oni", "fly"]) == 1
    out, err = capsys.readouterr()
    assert out == "Oni is added\n" and err.startswith('Unknown verb "fly"')


@pytest.mark.parametrize("words", [["--json", "F", "show"], ["F", "show", "--json"], ["F", "show", "--json", "show"]])
def test_the_json_switch_may_stand_anywhere(file, capsys, words):
    assert main(["do", *(str(file) if word == "F" else word for word in words)]) == 0
    assert [json.loads(line)["ok"] for line in capsys.readouterr().out.splitlines()] == [True] * words.count("show")


@pytest.mark.parametrize(
    "words", [["do"], ["new", "a", "--game", "chess"], ["do", "a", "--jason"], ["verify", "a", "b"]]
)
def test_bad_arguments_exit_with_2(words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 2


def test_do_is_refused_while_the_campaign_is_open_elsewhere(file, do):
    with OpenCampaign(file):
        status, answers = do("add Oni")
    assert (status, answers[0]["ok"], do("show")[1][0]["units"]) == (1, False, [])


def test_a_bug_is_answered_like_a_refusal_and_later_lines_still_run(do, monkeypatch):
    monkeypatch.setattr("gm_companion.model.commands.fight.Start.run", lambda self, scene: 1 / 0)
    status, answers = do("start", "show")
    assert status == 1 and "bug" in answers[0]["error"] and answers[1]["phase"] == "setup"


def test_the_process_answers_each_line_at_once_and_only_when_it_is_on_disk(file, do):
    with subprocess.Popen([*PROGRAM, "do", file, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            for line, ok in (("\ufeffadd 鬼\r\n".encode(), True), (b"\nadd \xff\n", False), (b"start\n", True)):
                process.stdin.write(line)
                process.stdin.flush()
                assert json.loads(process.stdout.readline())["ok"] is ok
        finally:
            process.kill()
    assert do("show")[1][0]["active"] == "鬼"


def test_both_streams_are_utf_8_whatever_the_code_page(file):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*PROGRAM, "do", file, "add 鬼", "wound 도깨비 1"], capture_output=True, env=environment)
    assert "鬼" in done.stdout.decode() and "도깨비" in done.stderr.decode()


@pytest.mark.parametrize(
    ("words", "closed"),
    [(["do", "show", "add Oni"], "stdout"), (["do", "fly", "add Oni"], "stderr"), (["verify"], "stdout")],
)
def test_a_closed_pipe_ends_the_run_in_silence(file, do, words, closed):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | {closed: writing}
    done = subprocess.run([*PROGRAM, words[0], file, *words[1:]], **streams)
    os.close(writing)
    assert (done.returncode, done.stdout or done.stderr or b"") == (1, b"")
    assert do("show")[1][0]["units"] == []


def test_do_with_no_standard_input_has_nothing_to_do(do, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert do() == (0, [])


def test_the_terminal_does_not_load_qt(tmp_path):
    path = tmp_path / "new.gmc"
    for words, status in (
        (["new", path], 0),
        (["do", path, "roll 2d6", "show players", "fly"], 1),
        (["verify", path], 0),
    ):
        run = subprocess.run([sys.executable, "-X", "importtime", *PROGRAM[1:], *words], capture_output=True)
        assert run.returncode == status and b"gm_companion.cli" in run.stderr and b"PySide6" not in run.stderr
