import errno
import itertools
import os
import struct
import subprocess
import sys

import pytest
from PIL import Image

from tests.helpers.documents import board_file, contents, stage_folder, stored
from tui_editor.core import edit, load_board, load_stage
from tui_editor.core.base.locks import Lock, path_key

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
    assert (contents(root), session.tab.draft.is_unsaved) == (before, True)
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


@pytest.mark.parametrize("screens", [[1], [2], [1, 2], [2, 3]])
def test_screens_that_are_one_file_by_a_link_each_keep_their_own(cli, tmp_path, screens):
    root = three_screens(tmp_path)
    for link, target in ("002", "001"), ("003", "002"):
        (root / f"levels/{link}.lvl").unlink()
        (root / f"levels/{link}.lvl").symlink_to(f"{target}.lvl")
    said = edit(root, *(line for n in screens for line in (f"screen {n}", f"box {n} 0 1 1")))
    assert "002.lvl was a link to another of its files, and is now a copy" in said
    for number in (1, 2, 3):
        assert stored(root, number)[0] == [[number, 0, 1, 1]] * (number in screens)


@pytest.mark.parametrize("line", ["swap-screens 3", "clear-screen"])
def test_changing_a_linked_backdrop_changes_no_other_screen(tmp_path, line):
    root = three_screens(tmp_path)
    (root / "backdrops").mkdir()
    for number, colour in (1, "red"), (3, "blue"):
        Image.new("RGB", (2, 2), colour).save(root / f"backdrops/00{number}.png")
    (root / "backdrops/002.png").symlink_to("001.png")
    red = (root / "backdrops/002.png").read_bytes()
    edit(root, line)
    assert (root / "backdrops/002.png").read_bytes() == red
    assert contents(root).get("backdrops/001.png") != red


def test_screens_are_not_swapped_without_backdrops_that_lie_outside(cli, tmp_path):
    root = three_screens(tmp_path)
    (tmp_path / "elsewhere").mkdir()
    (root / "backdrops").symlink_to(tmp_path / "elsewhere")
    assert "a link that leaves" in cli("edit", root, "-c", "swap-screens 2").stderr


def test_two_stages_cannot_write_two_things_to_one_file(cli, tmp_path):
    one, other = three_screens(tmp_path / "a"), three_screens(tmp_path / "b")
    (other / "levels/001.lvl").unlink()
    (other / "levels/001.lvl").symlink_to(one / "levels/001.lvl")
    before = contents(tmp_path)
    result = cli("edit", one, "-c", "box 1 1 1 1", "-c", f"open {other}", "-c", "box 2 2 2 2")
    assert ("are one file, through a link" in result.stderr, contents(tmp_path)) == (True, before)


def access_list(*entries):
    """Linux's form of it: a version, then each entry's tag, permissions and id."""
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def test_a_file_keeps_its_access_list_and_gains_none(tmp_path):
    root = three_screens(tmp_path)
    listed, plain = root / "levels/001.lvl", root / "levels/002.lvl"
    one_more_writer = access_list((1, 6, -1), (2, 6, 0), (4, 4, -1), (16, 6, -1), (32, 0, -1))
    try:
        os.setxattr(listed, "system.posix_acl_access", one_more_writer)
        os.setxattr(listed.parent, "system.posix_acl_default", one_more_writer)
        os.setxattr(listed, "user.note", b"mine")
    except OSError, AttributeError:
        pytest.skip("this file system has no access lists")

    def permissions():
        return [
            (path.stat().st_mode, {name: os.getxattr(path, name) for name in os.listxattr(path)})
            for path in (listed, plain)
        ]

    before = permissions()
    edit(root, "replace candle gull --stage")
    assert (stored(root, 2)[2], permissions()) == ([[2, 2, 2]], before)


def test_an_interrupted_save_puts_the_old_files_back(tmp_path, monkeypatch):
    root, replace = three_screens(tmp_path), os.replace
    before = contents(root)

    def interrupted(draft, target):
        if str(target).endswith("003.lvl") and str(draft).endswith("new"):
            raise KeyboardInterrupt
        replace(draft, target)

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        edit(root, "replace candle gull --stage")
    assert contents(root) == before


def test_a_new_file_goes_into_the_folder_that_is_there_in_any_letter_case(tmp_path):
    root = three_screens(tmp_path)
    (root / "levels").rename(root / "Levels")
    edit(root, "screen 9", "box 1 1 1 1")
    assert sorted(os.listdir(root)) == ["Levels", "art", "stage.toml"]
    assert load_stage(root).used_screens() == [1, 2, 3, 9]


def test_an_emptied_screen_leaves_git_no_new_file_to_list(tmp_path):
    root = three_screens(tmp_path)
    for words in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *words], cwd=root, check=True)
    edit(root, "screen 9", "place candle 1 1")
    edit(root, "screen 9", "pick object 1", "delete", "screen 1", "pick object 1", "delete")
    assert (load_stage(root).used_screens(), stored(root)) == ([1, 2, 3], [[], 0, []])


def test_the_editor_says_so_when_another_program_is_writing(editor, tmp_path):
    root = three_screens(tmp_path)
    session = editor(root).command("box 1 1 1 1")
    write_lock = Lock(f"tui-editor-{path_key(root)}.turn")
    assert write_lock.take()
    assert "another program" in " ".join(session.press("ctrl+s").text.replace("│", "").split())
    write_lock.release()
    session.press("r")
    assert stored(root)[0] == [[1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("kind", "typed", "name"),
    [
        ("stage", "tower", "tower"),
        ("stage", "", "untitled"),
        ("board", "maze", "maze.bricks"),
        ("board", "maze.bricks", "maze.bricks"),
        ("board", "maze 5", "maze.bricks"),
    ],
)
def test_typing_replaces_the_name_that_is_offered(editor, tmp_path, kind, typed, name):
    editor(tmp_path).press(f"new {kind}\r", f"{typed}\r", "ctrl+s")
    assert os.listdir(tmp_path) == [name]
