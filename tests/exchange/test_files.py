import errno
import os
import shutil
from pathlib import Path

import pytest

from gm_companion.exchange.files import export_file
from gm_companion.storage import disk
from gm_companion.storage.errors import Trouble
from tests.systems import symlink


def test_a_file_is_replaced_only_with_force(play):
    Path("out.csv").write_text("mine")
    assert "force=yes" in play.refused("export out.csv")
    assert Path("out.csv").read_text() == "mine"
    play("export out.csv force=yes")
    assert Path("out.csv").read_text(encoding="utf-8-sig") == "Name\n"
    assert play.campaign.undo_title() is None


@pytest.mark.parametrize("disguise", [shutil.copy, os.link, symlink])
def test_a_campaign_is_never_replaced_whatever_it_is_called(play, disguise):
    disguise(play.path, "out.csv")
    before = play.path.read_bytes()
    for name in ("out.csv", play.path.name):
        assert "is a campaign" in play.refused(f"export {name} force=yes")
        assert Path(name).read_bytes() == before


def test_a_full_disk_leaves_the_old_file_and_no_draft(play, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.csv").write_text("mine")
    before = set(Path().iterdir())
    monkeypatch.setattr(disk, "flush_descriptor", full)
    with pytest.raises(Trouble, match="cannot be written: No space left"):
        play("export out.csv force=yes")
    assert (Path("out.csv").read_text(), set(Path().iterdir())) == ("mine", before)


def test_a_file_that_is_open_in_excel_is_named_as_such_and_kept(play, other_program, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE_SECONDS", 0.05)
    Path("out.csv").write_text("mine")
    before = set(Path().iterdir())
    other_program.hold("out.csv")
    with pytest.raises(Trouble, match=r"out\.csv cannot be written: another program, such as Excel, has it open"):
        play("export out.csv force=yes")
    assert (Path("out.csv").read_text(), set(Path().iterdir())) == ("mine", before)


def test_a_file_that_is_being_scanned_is_replaced_a_moment_later(play, other_program):
    Path("out.csv").write_text("mine")
    other_program.hold("out.csv", 0.2)
    play("export out.csv force=yes")
    assert Path("out.csv").read_text(encoding="utf-8-sig") == "Name\n"


def test_a_read_only_file_is_named_as_such_and_kept(play):
    Path("out.csv").write_text("mine")
    Path("out.csv").chmod(0o444)
    assert "is read-only" in play.refused("export out.csv force=yes")
    assert Path("out.csv").read_text() == "mine"


@pytest.mark.parametrize("verb", ["import", "export"])
@pytest.mark.parametrize("name", ["missing/a.csv", "x" * 300 + ".csv", "a\0.csv"], ids=["missing", "long", "nul"])
def test_a_path_that_cannot_be_used_is_plain_trouble(play, verb, name):
    with pytest.raises(Trouble, match="cannot be"):
        play(f"{verb} {name}")


@pytest.mark.parametrize("verb", ["import", "export"])
def test_a_folder_or_an_unknown_extension_is_refused(play, verb):
    Path("folder.csv").mkdir()
    assert "not a file" in play.refused(f"{verb} folder.csv force=yes")
    assert ".csv" in play.refused(f"{verb} a.docx")


@pytest.mark.parametrize(("what", "drawn"), [("", b"sheets"), ("Cards", b"cards")])
def test_a_pdf_is_whatever_the_drawer_gives(play, what, drawn):
    export_file(play.campaign, Path("a.pdf"), what=what, players=False, force=False, pdf=lambda _, kind: kind.encode())
    assert Path("a.pdf").read_bytes() == drawn
