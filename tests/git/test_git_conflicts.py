"""Git's conflicts come from its index, and only a save stores anything."""

import shutil
import subprocess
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
from tests.helpers.documents import contents
from tui_editor.core import load_board
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.merge.conflict_file import encode_conflict_file
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.kept_conflicts import conflicts_stamp


def conflicts(cli, path="prison"):
    return cli("check", path).output.count("merge conflict")


def resolve(cli, choice, path="prison"):
    result = cli("edit", path, "-c", f"resolve {choice}")
    assert result.exit_code == 0, result.output


def diverge_twice_in_conflict(git):
    place([CANDLE, 1, 1], [2, 1, 9])
    commit(git)
    diverge(
        git,
        lambda: place([CANDLE, 2, 1], [2, 2, 9]),
        lambda: place([CANDLE, 3, 1], [2, 3, 9]),
    )


def test_commands_that_only_read_leave_the_work_tree_alone(git, cli):
    diverge_in_conflict(git)
    before = contents(Path("prison"))
    git("merge-tree", "--write-tree", "main", "side", status=1)
    assert (contents(Path("prison")), has_conflict(cli)) == (before, False)
    git("merge", "side", status=1)
    commit(git)
    git("branch", "-D", "side")
    diverge_twice_in_conflict(git)
    git("merge", "side", status=1)
    resolve(cli, "theirs 1")
    before = contents(Path("prison"))
    git("log", "--remerge-diff")
    git("merge-tree", "--write-tree", "side", "main", status=1)
    git("show", "--remerge-diff", "HEAD~2")
    git("diff")
    assert (contents(Path("prison")), conflicts(cli)) == (before, 1)


@pytest.mark.parametrize("way", ["merge", "rebase", "cherry-pick", "stash", "apply"])
def test_every_way_to_a_conflict_offers_it_afresh(git, cli, tmp_path, way):
    diverge_twice_in_conflict(git)
    start = git("rev-parse", "HEAD").strip()
    words = (way, "side")
    if way == "stash":
        git("checkout", "main~")
        git("checkout", "side", "--", LEVEL)
        git("stash")
        git("checkout", "main")
        words = ("stash", "pop")
    elif way == "apply":
        (tmp_path / "patch").write_text(git("format-patch", "-1", "side", "--stdout"))
        words = ("apply", "--3way", tmp_path / "patch")
    for _ in range(2):
        git(*words, status=1)
        assert conflicts(cli) == 2
        resolve(cli, "ours 1")
        assert conflicts(cli) == 1
        resolve(cli, "ours 1")
        assert conflicts(cli) == 0
        assert not list(Path().rglob("*.conflict"))
        git(*((way, "--abort") if words[1] == "side" else ("reset", "--hard", start)))
        assert conflicts(cli) == 0


def test_a_merge_made_again_after_a_commit_asks_again(git, cli):
    diverge_twice_in_conflict(git)
    git("merge", "side", status=1)
    resolve(cli, "ours")
    commit(git)
    git("reset", "--hard", "HEAD~")
    git("merge", "side", status=1)
    assert conflicts(cli) == 2


def test_checkout_takes_a_side_whole_or_starts_again(git, cli):
    diverge_in_conflict(git)
    git("merge", "side", status=1)
    for side in ("--ours", "--theirs"):
        git("checkout", side, LEVEL)
        assert not has_conflict(cli)
    git("checkout", "--merge", LEVEL)
    resolve(cli, "theirs")
    git("checkout", "--merge", LEVEL)
    assert (placed()[0], has_conflict(cli)) == ([CANDLE, 2, 2], True)


@pytest.mark.parametrize("git", [("--object-format=sha256",), ()], indirect=True)
@pytest.mark.parametrize("setting", ["index.version=4", "core.splitIndex=true"])
def test_any_index_in_any_work_tree(git, cli, tmp_path, monkeypatch, setting):
    diverge_in_conflict(git)
    git("config", *setting.split("="))
    git("config", "splitIndex.maxPercentChange", "0")
    git("worktree", "add", "--detach", tmp_path / "second")
    monkeypatch.chdir(tmp_path / "second")
    git("merge", "side", status=1)
    monkeypatch.chdir("prison/levels")
    resolve(cli, "theirs", "..")
    assert (placed("037.lvl")[0], has_conflict(cli, "..")) == ([CANDLE, 3, 3], False)


def test_a_conflict_that_our_driver_did_not_make_is_left_to_git(git, cli):
    diverge_in_conflict(git)
    Path(".git/info/attributes").write_text("*.lvl binary\n")
    git("merge", "side", status=1)
    place([CANDLE, 2, 2], [3, 3, 3])
    assert not has_conflict(cli)


def test_git_is_started_only_for_a_new_conflict(git, monkeypatch):
    diverge_in_conflict(git)
    started, run = [], subprocess.run

    def count_starts():
        started.clear()
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "run", lambda *a, **k: started.append(a) or run(*a, **k))
            conflicts_stamp(new_workspace().open(Path("prison")).draft.path)
        return len(started)

    assert count_starts() == 0
    git("merge", "side", status=1)
    assert count_starts() > 0
    assert count_starts() == 0


@pytest.mark.parametrize("by_git", [True, False])
def test_an_open_board_sees_a_conflict_that_leaves_its_file_alone(git, cli, editor, by_git):
    name = "classic.bricks"
    diverge(git, lambda: retitle(name, "Ours"), lambda: retitle(name, "Theirs"))
    for title in ("Base", "Theirs"):
        retitle(shutil.copy(name, title), title)
    session = editor(Path(name))
    if by_git:
        git("merge", "side", status=1)
    else:
        assert cli("merge", "Base", name, "Theirs").exit_code == 1
    session.until("has 1 merge conflict").command("conflict").press("t", "ctrl+s")
    assert (load_board(name).title, has_conflict(cli, name)) == ("Theirs", False)


def test_an_open_stage_sees_its_merge_aborted(git, editor):
    diverge_twice_in_conflict(git)
    git("merge", "side", status=1)
    session = editor(Path("prison")).press("escape")
    assert session.tab.draft.conflicted_files
    git("merge", "--abort")
    session.until(lambda: not session.tab.draft.conflicted_files)


def test_a_copy_keeps_the_conflicts_of_its_own(git, cli):
    diverge_in_conflict(git)
    git("merge", "side", status=1)
    assert cli("edit", "prison", "-c", "save-as copy").exit_code == 0
    git("merge", "--abort")
    resolve(cli, "theirs", "copy")
    assert placed("copy/levels/037.lvl")[0] == [CANDLE, 3, 3]


def test_choices_that_release_0_1_kept_beside_the_file_still_count(git, cli):
    diverge_twice_in_conflict(git)
    git("merge", "side", status=1)
    versions = [subprocess.check_output(["git", "show", f":{n}:{LEVEL}"]) for n in (1, 2, 3)]
    note = Path(f"{LEVEL}.conflict")
    note.write_bytes(
        encode_conflict_file([ConflictedFile("", *versions, kept=frozenset({0}), from_git=True)])
    )
    assert conflicts(cli) == 1
    resolve(cli, "theirs")
    assert (placed(), conflicts(cli), note.exists()) == ([[CANDLE, 2, 1], [2, 3, 9]], 0, False)
