"""`diff` and `merge` on files and folders, without git."""

import re
import shutil
from dataclasses import replace

import msgpack
import pytest

from tests.helpers.documents import contents, save_tab
from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.stage.model.screen import Placed, Screen


def write(path, *objects):
    path.write_bytes(msgpack.packb([[], len(objects), objects]))
    return path


def objects(path):
    return msgpack.unpackb(path.read_bytes())[2]


@pytest.fixture
def versions(tmp_path):
    """Three bare level files, with two conflicts."""
    sides = {"base": 0, "ours": 1, "theirs": 2}
    return [write(tmp_path / name, [1, x, 0], [2, x, 9]) for name, x in sides.items()]


@pytest.fixture
def stages(samples):
    return [samples / "prison", *(shutil.copytree(samples / "prison", samples / n) for n in "ot")]


def test_diff_exits_1_only_on_a_difference(cli, versions):
    base, ours, _ = versions
    same, different = cli("diff", base, base), cli("diff", base, ours)
    assert (same.exit_code, same.output) == (0, "")
    assert different.exit_code == 1
    assert different.stdout.startswith("moved object 1 from 0,0 to 1,0\n")


def test_names_come_from_the_stage_that_a_file_is_in(cli, samples, tmp_path):
    old, new = write(tmp_path / "old"), write(samples / "prison/levels/037.lvl", [1, 40, 12])
    copy = shutil.copy(new, tmp_path / "copy")
    for words in ((old, new), (old, copy, "--path", new)):
        assert cli("diff", *words).stdout == "screen 37: added candle at 40,12\n"


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("classic.bricks", "this is a board, and the other is a level file"),
        ("prison", "a file, where the other is a stage"),
        ("prison/art/bat.png", "expected a board, a map, a level file or a stage.toml"),
        ("missing", "no such file"),
    ],
)
def test_what_cannot_be_compared_is_refused(cli, samples, versions, other, cause):
    before = versions[1].read_bytes()
    for words in (("diff", versions[0]), ("merge", *versions[:2])):
        result = cli(*words, samples / other)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert cause in result.stderr
    assert versions[1].read_bytes() == before


def test_side_by_side_draws_each_changed_screen(cli, stages, versions):
    write(stages[1] / "levels/001.lvl", [1, 4, 4])
    write(stages[1] / "levels/037.lvl", [1, 4, 4])
    (stages[1] / "levels/002.lvl").write_bytes(b"damaged")
    for words, pictures in ((stages[:2], 3), (versions[:2], 1)):
        lines = cli("diff", "--side-by-side", *words).stdout.splitlines()
        assert sum(line.startswith("Before") and "After" in line for line in lines) == pictures


def test_a_name_cannot_steer_the_terminal(cli, stages):
    manifest = stages[1] / "stage.toml"
    manifest.write_text(manifest.read_text().replace('"candle"', '"\\u001b[2J"'))
    write(stages[1] / "levels/037.lvl", [1, 4, 4])
    assert "screen 37: added \\x1b[2J at 4,4" in cli("diff", *stages[:2]).stdout


def test_sides_are_chosen_a_conflict_at_a_time(cli, versions):
    ours = versions[1]
    note = ours.with_name("ours.conflict")
    first = cli("merge", *versions)
    assert (first.exit_code, first.stdout.count("\n"), note.exists()) == (1, 2, True)
    second = cli("merge", *versions, "--take", "theirs:1")
    assert (second.exit_code, second.stdout.count("conflict 1: object 2 at 0,9")) == (1, 1)
    assert cli("merge", *versions, "--take", "ours:2").exit_code == 2
    assert cli("merge", *versions, "--take", "ours:1").exit_code == 0
    assert (objects(ours), note.exists()) == ([[1, 2, 0], [2, 1, 9]], False)


def test_choosing_by_a_second_run_keeps_edits_made_since(cli, versions):
    ours = versions[1]
    cli("merge", *versions)
    write(ours, *objects(ours), [3, 5, 5])
    assert cli("merge", *versions, "--take", "theirs").exit_code == 0
    assert objects(ours) == [[1, 2, 0], [2, 2, 9], [3, 5, 5]]


def test_output_leaves_ours_alone(cli, versions, tmp_path):
    result = cli("merge", *versions, "-o", tmp_path / "out", "--take=theirs", "--take=ours:1")
    assert result.exit_code == 0
    assert objects(tmp_path / "out") == [[1, 1, 0], [2, 2, 9]]
    assert objects(versions[1]) == [[1, 1, 0], [2, 1, 9]]


def test_another_merge_does_not_bury_an_unsettled_one(cli, versions):
    cli("merge", *versions)
    write(versions[2], [1, 7, 7])
    assert "earlier merge" in cli("merge", *versions).stderr


def test_whole_stages_merge(cli, stages, tmp_path):
    base, ours, theirs = stages
    write(base / "levels/037.lvl", [3, 0, 0])
    write(ours / "levels/037.lvl", [3, 0, 0], [1, 1, 1])
    write(theirs / "levels/037.lvl", [3, 0, 0], [2, 2, 2])
    (theirs / "backdrops/003.png").unlink()
    (theirs / "art/new.txt").write_text("new")
    assert cli("merge", *stages, "-o", base).exit_code == 2
    assert cli("merge", *stages, "-o", tmp_path / "out").exit_code == 0
    assert cli("merge", *stages).exit_code == 0
    assert cli("diff", ours, tmp_path / "out").exit_code == 0
    assert objects(ours / "levels/037.lvl") == [[3, 0, 0], [1, 1, 1], [2, 2, 2]]
    assert cli("diff", theirs, ours).stdout == "screen 37: added candle at 1,1\n"


def test_a_file_removed_against_a_change_comes_back_on_request(cli, stages):
    _, ours, theirs = stages
    (ours / "levels/001.lvl").unlink()
    write(theirs / "levels/001.lvl", [1, 1, 1])
    for stage in (ours, theirs):
        (stage / "art/rat.txt").write_text(stage.name)
    result = cli("merge", *stages)
    assert (result.exit_code, result.stdout.count("the whole file")) == (1, 2)
    assert cli("edit", ours, "-c", "resolve theirs 2", "-c", "resolve ours 1").exit_code == 0
    assert objects(ours / "levels/001.lvl") == [[1, 1, 1]]
    assert (ours / "art/rat.txt").read_text() == "o"
    assert not list(ours.rglob("*.conflict"))


def test_their_new_object_takes_its_placements_to_a_free_number(cli, stages):
    base, ours, theirs = stages
    write(base / "levels/037.lvl", [3, 0, 0])
    for stage, name in ((ours, "owl"), (theirs, "moth")):
        with (stage / "stage.toml").open("a") as file:
            file.write(f'\n[objects.50]\nname = "{name}"\nart = "art/rat.txt"\n')
        write(stage / "levels/037.lvl", [3, 0, 0], [50, 1, 1])
    write(theirs / "levels/038.lvl", [50, 2, 2])
    for _ in range(2):  # merging again adds nothing
        assert cli("merge", *stages).exit_code == 0
        assert re.sub("[0-9]{9}", "N", cli("diff", base, ours).stdout).splitlines() == [
            "stage.toml: added object 50 (owl) with art art/rat.txt",
            "stage.toml: added object N (moth) with art art/rat.txt",
            "screen 37: added owl at 1,1",
            "screen 37: added moth at 1,1",
            "screen 38: added moth at 2,2",
        ]


def test_the_editor_merges_an_outside_change_and_walks_its_conflicts(stages):
    level = write(stages[0] / "levels/037.lvl", [1, 1, 1], [2, 9, 9])
    workspace = new_workspace()
    tab = workspace.open(stages[0])
    assert tab.draft.document.screen(37).key == 2
    mine = Screen((), (Placed(1, 2, 2), Placed(2, 8, 8)))
    tab.draft = replace(tab.draft, document=tab.draft.document.with_screen(37, mine))
    write(level, [1, 3, 3], [2, 7, 7], [3, 0, 0])
    tab.catch_up()
    workspace.execute("outside merge")
    question = workspace.execute("conflict 2")
    assert "moved it to 7,7" in question.answers[1].label
    assert "37" in "".join(text for text, _ in tab.renderer.status(tab.context()).heading)
    workspace.execute("resolve theirs 2")
    workspace.execute("undo")
    assert len(list(tab.draft.conflicts())) == 2
    with pytest.raises(EditorError, match="no such conflict"):
        workspace.execute("resolve theirs 0")
    workspace.execute("resolve theirs 1")
    save_tab(tab)
    assert objects(level) == [[1, 3, 3], [2, 8, 8], [3, 0, 0]]
    assert len(list(new_workspace().open(stages[0]).draft.conflicts())) == 1


def test_output_replaces_only_a_version_or_a_result_of_this_merge(cli, versions, tmp_path):
    output = tmp_path / "out"
    for unrelated in (b"my notes", write(output, [7, 7, 7]).read_bytes()):
        output.write_bytes(unrelated)
        result = cli("merge", *versions, "-o", output)
        assert (result.exit_code, output.read_bytes()) == (2, unrelated)
        assert "already exists" in result.stderr
    output.write_bytes(b"")
    assert cli("merge", *versions, "-o", output).exit_code == 1
    assert cli("merge", *versions, "-o", output, "--take=theirs:1").exit_code == 1
    assert cli("merge", *versions, "-o", output, "--take=theirs").exit_code == 0
    assert cli("merge", *versions, "-o", output, "--take=ours").exit_code == 0


def test_another_file_with_the_conflict_ending_is_never_replaced(cli, versions):
    before, notes = versions[1].read_bytes(), versions[1].with_name("ours.conflict")
    notes.write_text("Who fights whom")
    assert cli("merge", *versions).exit_code == 2
    assert (versions[1].read_bytes(), notes.read_text()) == (before, "Who fights whom")


def test_a_result_that_would_not_open_is_not_written(cli, stages):
    _, ours, theirs = stages
    (theirs / "levels/001.lvl").write_bytes(b"\x93")
    write(theirs / "levels/037.lvl", [1, 1, 1])
    before, result = contents(ours), cli("merge", *stages)
    assert (result.exit_code, contents(ours)) == (2, before)
    assert "001.lvl: nothing merged, as the result wouldn't open" in result.stderr
