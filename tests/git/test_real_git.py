"""Plain git commands, once git-setup has run."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.git.repository import (
    CANDLE,
    LEVEL,
    commit,
    diverge,
    diverge_in_conflict,
    has_conflict,
    place,
    placed,
    retitle,
)
from tui_editor.core.bricks.formats.board_file import decode_board


def test_setup_twice_changes_nothing_and_keeps_what_was_there(git, cli, monkeypatch):
    files = [
        Path(".git", name).absolute() for name in ("config", "info/attributes", "info/exclude")
    ]
    files[1].write_text("*.png binary\n" + files[1].read_text() + "*.ogg binary")
    before = [file.read_bytes() for file in files]
    monkeypatch.chdir("prison/levels")
    assert cli("git-setup").exit_code == 0
    assert [file.read_bytes() for file in files] == before
    assert git("status", "--porcelain") == ""


def test_setup_outside_a_repository_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    result = cli("git-setup")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)


def test_diff_show_and_log_speak_of_objects(git):
    place([CANDLE, 1, 1])
    commit(git)
    place([CANDLE, 40, 12])
    Path("prison/levels/001.lvl").unlink()
    Path("harbour/levels/001.lvl").write_bytes(b"\x93")
    changes = git("diff")
    assert "screen 37: moved candle from 1,1 to 40,12" in changes
    assert "screen 1: removed box" in changes
    assert "the file ends early" in changes
    commit(git)
    assert "screen 37: added candle at 1,1" in git("log", "-p", "--ext-diff", "--", LEVEL)
    assert "screen 37: moved candle" in git("show", "--ext-diff", "--", LEVEL)


def test_odd_names_and_an_odd_interpreter_path(git, cli, tmp_path):
    name = '-my "best" [1] %A é board'
    shutil.copy("classic.bricks", name)
    commit(git)
    home = tmp_path / "an env's 50%A"
    home.symlink_to(sys.prefix)
    python = home / Path(sys.executable).relative_to(sys.prefix)
    subprocess.run([python, "-m", "tui_editor", "git-setup"], check=True, capture_output=True)
    Path("click.py").write_text("raise SystemExit('a file of the game, not a library')")
    diverge(git, lambda: retitle(name, "Ours"), lambda: retitle(name, "Theirs"))
    assert "from 'Ours' to 'Theirs'" in git("diff", "main", "side")
    assert "the title: ours made it 'Ours'" in git("merge", "side", status=1)
    assert "conflict" not in git("status", "--porcelain")
    assert cli("edit", f"./{name}", "-c", "resolve theirs 1").exit_code == 0
    assert decode_board(Path(name).read_bytes()).title == "Theirs"
    assert not Path(f"{name}.conflict").exists()


def test_a_screen_that_both_added_to_and_a_shared_manifest_merge(git):
    manifest = Path("prison/stage.toml")
    text = manifest.read_text()

    def add(x, number):
        place([CANDLE, 1, 1], [number, x, 0])
        manifest.write_text(f'{text}\n# New.\n[objects.{number}]\nname = "n{x}"\nart = "a.txt"\n')

    place([CANDLE, 1, 1])
    commit(git)
    diverge(git, lambda: add(5, 50), lambda: add(6, 60))
    git("merge", "side", "-m", "Merge")
    assert placed() == [[CANDLE, 1, 1], [50, 5, 0], [60, 6, 0]]
    assert manifest.read_text().count("# New.") == 2


def test_a_conflict_is_chosen_by_command_and_then_committed(git, cli):
    diverge_in_conflict(git)
    assert "screen 37, candle at 1,1: ours moved it to 2,2" in git("merge", "side", status=1)
    assert placed() == [[CANDLE, 2, 2], [2, 9, 9]]
    assert has_conflict(cli)
    assert cli("edit", "prison", "-c", "screen 37", "-c", "place 3 7 7").exit_code == 0
    assert cli("edit", LEVEL, "-c", "resolve theirs 1").exit_code == 0
    assert placed() == [[CANDLE, 3, 3], [2, 9, 9], [3, 7, 7]]
    assert not has_conflict(cli)
    commit(git)
    assert git("status", "--porcelain", "--ignored") == ""


def test_an_aborted_merge_leaves_no_conflict_and_can_be_made_again(git, cli):
    diverge_in_conflict(git)
    git("merge", "side", status=1)
    git("merge", "--abort")
    assert "conflict" not in cli("check", "prison").output
    assert git("status", "--porcelain") == ""
    git("merge", "side", status=1)
    assert has_conflict(cli)


def test_rebase_has_the_upstream_as_ours(git, cli):
    diverge_in_conflict(git)
    git("rebase", "side", status=1)
    assert placed()[0] == [CANDLE, 3, 3]
    assert cli("edit", "prison", "-c", "resolve theirs").exit_code == 0
    git("add", LEVEL)
    git("-c", "core.editor=true", "rebase", "--continue")
    assert placed() == [[CANDLE, 2, 2], [2, 9, 9]]


def test_a_file_deleted_on_one_side_is_left_to_git(git):
    place([CANDLE, 1, 1])
    commit(git)
    diverge(git, Path(LEVEL).unlink, lambda: place([CANDLE, 3, 3]))
    assert "modify/delete" in git("merge", "side", status=1)
    assert placed() == [[CANDLE, 3, 3]]


def test_branches_that_settled_a_conflict_differently_conflict_again(git):
    diverge_in_conflict(git)
    first = git("rev-parse", "main").strip()
    for branch, other in (("main", "side"), ("side", first)):
        git("checkout", branch)
        git("merge", other, status=1)
        commit(git)
    assert len(git("merge-base", "--all", "main", "side").split()) == 2
    assert git("merge", "main", status=1).count("conflict 1") == 1
    assert placed() == [[CANDLE, 3, 3], [2, 9, 9]]


def test_a_stage_toml_of_another_program_merges_by_line(git):
    other = Path("stage.toml")
    other.write_text("a = 1\n\n\nb = 1\n")
    commit(git)
    diverge(
        git,
        lambda: other.write_text("a = 2\n\n\nb = 1\n"),
        lambda: other.write_text("a = 1\n\n\nb = 2\n"),
    )
    git("merge", "side", "-m", "Merge")
    assert other.read_text() == "a = 2\n\n\nb = 2\n"


def test_difftool_draws_both_versions(git):
    retitle("classic.bricks", "Renamed")
    assert "After: Renamed" in git("difftool")


def test_a_level_named_in_capitals_merges_and_resolves(git, cli):
    path = "prison/levels/037.LVL"
    place([CANDLE, 1, 1], path=path)
    commit(git)
    diverge(git, *(partial(place, [CANDLE, x, x], path=path) for x in (2, 3)))
    git("merge", "side", status=1)
    assert cli("edit", "prison", "-c", "resolve theirs").exit_code == 0
    assert placed(path) == [[CANDLE, 3, 3]]


@pytest.mark.parametrize("name", ["maps/cave.lvl", "other/levels/001.lvl", "wall.bricks"])
def test_setup_leaves_another_programs_files_to_git(git, cli, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("cave\n")
    place([CANDLE, 1, 1], path="loose.lvl")
    commit(git)
    assert cli("git-setup").exit_code == 0
    Path(name).write_text("cavern\n")
    assert "-cave\n+cavern\n" in git("diff")
    assert git("check-attr", "--all", name) == ""
    for ours in ("loose.lvl", "classic.bricks", "prison/levels/144.lvl"):
        assert "merge: tui-editor" in git("check-attr", "merge", ours)


def test_setup_covers_stages_to_come_and_passes_on_what_is_not_ours(git):
    assert "merge: tui-editor" in git("check-attr", "merge", "new/stage/Levels/001.lvl")
    other = Path("other/levels/001.lvl")
    other.parent.mkdir(parents=True)
    other.write_text("a\n\n\nb\n")
    commit(git)
    diverge(git, lambda: other.write_text("A\n\n\nb\n"), lambda: other.write_text("a\n\n\nB\n"))
    git("merge", "side", "-m", "Merge")
    assert other.read_text() == "A\n\n\nB\n"


def test_a_clone_that_release_0_1_set_up_makes_no_patch_until_it_is_set_up_again(git, cli):
    git(
        "config", "diff.tui-editor.textconv", f"'{sys.executable}' -m tui_editor diff --git-text --"
    )
    place([CANDLE, 1, 1])
    commit(git)
    git("show", status=128)
    assert cli("git-setup").exit_code == 0
    assert "Binary files /dev/null and" in git("show")
