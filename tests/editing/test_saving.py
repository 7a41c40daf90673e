import errno
import itertools
import os
import subprocess
import sys

import pytest

from tests.helpers.documents import board_file, contents, stage_folder, stored
from tui_editor.core import edit, load_board

EDIT = ["-c", "replace candle gull --stage", "-c", "screen 9", "-c", "box 0 0 1 1"]
STEPS = ("open", "fsync", "link", "replace")
# Runs the command line, and kills it at one step of its writing.
KILLER = f"""
import itertools, os, sys
from tui_editor.cli.main import main
calls = itertools.count()
def dying(function):
    def call(*args, **options):
        if next(calls) == int(sys.argv[1]):
            os.kill(os.getpid(), 9)
        return function(*args, **options)
    return call
for name in {STEPS[1:]}:
    setattr(os, name, dying(getattr(os, name)))
main(sys.argv[2:])
"""


def three_screens(folder):
    return stage_folder(folder, **{f"s{n}": [[], 1, [[1, n, n]]] for n in (1, 2, 3)})


@pytest.fixture
def outcomes(cli, tmp_path):
    root = three_screens(tmp_path / "whole")
    before = contents(root)
    cli("edit", root, *EDIT)
    return before, contents(root)


def test_a_failure_at_any_step_leaves_all_old_or_all_new(cli, tmp_path, monkeypatch, outcomes):
    statuses = []
    for step in itertools.count():
        root, calls = three_screens(tmp_path / str(step)), itertools.count()

        def failing(function, calls=calls, step=step):
            def call(*args, **options):
                if next(calls) == step:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return function(*args, **options)

            return call

        with monkeypatch.context() as patch:
            for name in STEPS:
                patch.setattr(os, name, failing(getattr(os, name)))
            result = cli("edit", root, *EDIT)
        assert contents(root) == outcomes[result.exit_code == 0], step
        statuses.append(result.exit_code)
        if next(calls) <= step:
            break
    assert statuses.count(2) >= 12


def test_a_save_killed_at_any_step_leaves_whole_files_and_can_be_finished(cli, tmp_path, outcomes):
    before, after = outcomes
    finished = 0
    for step in itertools.count():
        root = three_screens(tmp_path / str(step))
        status = subprocess.run([sys.executable, "-c", KILLER, str(step), "edit", root, *EDIT])
        if status.returncode == 0:
            break
        found = {name: data for name, data in contents(root).items() if "/." not in name}
        assert all(data in (before.get(name), after[name]) for name, data in found.items())
        finished += cli("recover", root).exit_code == 0 and found not in outcomes
        assert contents(root) in ([after] if found != before else outcomes), step
    assert finished == 3


def test_only_changed_files_are_written_and_keep_their_mode(tmp_path):
    root = three_screens(tmp_path)
    (root / "levels/001.lvl").chmod(0o640)
    before = {path.name: path.stat().st_ino for path in root.rglob("*.*")}
    edit(root, "box 0 0 1 1", "screen 2", "box 0 0 1 1", "undo")
    changed = [path.name for path in root.rglob("*.*") if path.stat().st_ino != before[path.name]]
    assert changed == ["001.lvl"]
    assert (root / "levels/001.lvl").stat().st_mode & 0o777 == 0o640


def test_a_symlink_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(real := board_file(tmp_path, "..\n.."))
    edit(tmp_path / "link", "title Through")
    assert (tmp_path / "link").is_symlink()
    assert load_board(real).title == "Through"


def test_a_read_only_file_stays_and_saving_elsewhere_is_offered(editor, tmp_path):
    root = three_screens(tmp_path)
    (root / "levels/002.lvl").chmod(0o444)
    before, session = contents(root), editor(root).command("replace 1 2 --stage", "w")
    assert "read-only" in session.text
    assert (contents(root), session.tab.unsaved) == (before, True)
    session.press("a", f"{tmp_path}/copy\r")
    assert stored(tmp_path / "copy", 2) == [[], 1, [[2, 2, 2]]]
    assert contents(tmp_path / "copy").keys() == before.keys()
    assert "already exists" in session.command(f"write {root}").message


def test_nothing_is_built_on_half_a_save(cli, tmp_path, outcomes):
    for step in itertools.count(12):
        root = three_screens(tmp_path / str(step))
        killed = subprocess.run([sys.executable, "-c", KILLER, str(step), "edit", root, *EDIT])
        assert killed.returncode
        if stored(root, 1) != [[], 1, [[1, 1, 1]]]:
            break
    for words in (["edit", root, "-c", "box 0 0 1 1"], ["upgrade", root]):
        assert "a save was cut off half way" in cli(*words).stderr
    cli("recover", root)
    assert contents(root) == outcomes[1]


def test_saving_elsewhere_leaves_out_what_cannot_be_read(editor, tmp_path):
    root = three_screens(tmp_path)
    (root / "art/out.png").symlink_to(board_file(tmp_path, ".."))
    session = editor(root).command("box 0 0 1 1", f"save-as {tmp_path}/copy")
    assert "without what can't be read: art/out.png" in session.message
    assert stored(tmp_path / "copy")[0] == [[0, 0, 1, 1]]


def test_a_script_keeps_all_that_it_wrote_or_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = board_file(tmp_path, "..\n..")
    lines = [
        "title Own",
        "write",
        "title A",
        "write a.bricks",
        "title B",
        "write b.bricks",
        "close",
    ]
    assert cli("edit", path, "--script", "-", input="\r".join([*lines, "nonsense"])).exit_code == 2
    assert os.listdir() == [path.name]
    assert cli("edit", path, "--script", "-", input="\r".join(lines)).exit_code == 0
    assert [load_board(name).title for name in sorted(os.listdir())] == ["A", "B", "Own"]


def test_a_long_name_in_wide_characters_saves(cli, tmp_path):
    assert cli("new", "board", path := tmp_path / ("字" * 80)).exit_code == 0
    assert load_board(path).side == 8
