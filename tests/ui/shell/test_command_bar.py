"""Names beyond ASCII in the command bar."""


def test_the_command_bar_completes_and_runs_a_name_without_its_accents(desk):
    desk.play("add Ōtomo", "add Ōtomo")
    desk.type("wound otomo 2", into=desk.window.command_bar.line)
    desk.keys("Tab")
    desk.type("1\n")
    assert [unit["wounds"] for unit in desk.play("show")["units"]] == [3, 2]


def test_a_typed_import_says_when_it_has_guessed_the_encoding(desk, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_bytes("Name\n鬼\n".encode("euc-jp"))
    desk.type(f'import "{roster}" encoding=euc-jp\n', into=desk.window.command_bar.line)
    assert desk.play.unit("鬼") and not desk.notice
    desk.type(f'import "{roster}"\n')
    assert "encoding=" in desk.notice
