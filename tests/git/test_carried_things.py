"""Comparing and merging where one side took a thing over an edge."""

import pytest

from tests.helpers.documents import stage_folder
from tui_editor.core import edit, load_stage


def room(number, objects):
    """Each has boxes of its own, or the merge might take one room for another."""
    return [[[0, 30, 40, number], [0, 0, number, 30]], len(objects), objects]


def merged(cli, tmp_path, rooms, ours, theirs, take):
    """Each screen's objects, once all conflicts are settled for one side."""
    folders = []
    for name, lines in {"base": [], "ours": ours, "theirs": theirs}.items():
        (tmp_path / name).mkdir()
        levels = {f"s{number}": room(number, rows) for number, rows in enumerate(rooms, 1)}
        folders.append(stage_folder(tmp_path / name, **levels))
        edit(folders[-1], *lines)
    cli("merge", *folders, "--take", take)
    stage = load_stage(folders[1])
    return [
        [(placed.x, placed.name, *placed.properties) for placed in stage.screen(number).objects]
        for number in range(1, len(rooms) + 1)
    ]


def candle(x, name=""):
    return [1, x, 8, 0, {"name": name}] if name else [1, x, 8]


def test_the_conflict_is_over_the_one_that_went_and_not_one_that_only_moved(cli, tmp_path):
    width = load_stage(stage_folder(tmp_path)).manifest.size[0]
    rooms = [[candle(width - 2)], [], [candle(10)]]
    ours, theirs = ["find candle --stage", "move-by 8 0"], ["pick object 1", "move-by -5 0"]
    assert merged(cli, tmp_path, rooms, ours, theirs, "theirs") == [
        [(width - 7, "")],
        [],
        [(18, "")],
    ]


def test_a_name_tells_which_of_two_new_things_is_the_one_that_went(cli, tmp_path):
    ours = ["find west", "cut", "screen 2", "paste 5 8", "screen 3", "place candle 9 8"]
    theirs = ["find west", "set lit true"]
    assert merged(cli, tmp_path, [[candle(20, "west")], [], []], ours, theirs, "theirs") == [
        [(20, "west", "lit")],
        [],
        [(9, "")],
    ]


@pytest.mark.parametrize("take", ["ours", "theirs"])
def test_a_thing_that_only_gained_a_property_has_not_come_from_elsewhere(cli, tmp_path, take):
    rooms = [[candle(20, "west")], [candle(10, "east")], [candle(30, "far")]]
    ours = ["find west", "delete", "find east --stage", "set low true"]
    theirs = ["find west", "set lit true", "screen 3", "place candle 9 8"]
    _, second, third = merged(cli, tmp_path, rooms, ours, theirs, take)
    assert (second, third) == ([(10, "east", "low")], [(30, "far"), (9, "")])


@pytest.mark.parametrize(("take", "count"), [("ours", 2), ("theirs", 1)])
def test_a_thing_that_lands_on_its_twin_is_asked_about_alone(cli, tmp_path, take, count):
    ours, theirs = ["pick object 1", "move-by 64 0"], ["pick object 1", "delete"]
    found = merged(cli, tmp_path, [[candle(20)], [candle(20)]], ours, theirs, take)
    assert found == [[], [(20, "")] * count]


CARRIED = {
    "over an edge": (
        ["pick object 1", "move-by 64 0"],
        ["screen 1: moved candle from 4,4 to 4,4 on screen 2"],
    ),
    "a box": (
        ["pick box 2", "move-by 0 40"],
        ["screen 1: moved box 1×30 from 0,0 to 0,8 on screen 13"],
    ),
    "a name goes anywhere, with edits": (
        ["pick object 2", "cut", "screen 90", "paste 7 8", "set to attic"],
        [
            "screen 1: moved candle 'wick' from 30,9 to 7,8 on screen 90",
            "screen 1: set 'to' to 'attic' on candle 'wick' on screen 90",
        ],
    ),
    "far away, it may be another": (
        ["pick object 1", "cut", "screen 90", "paste 7 8"],
        ["screen 1: removed candle at 4,4", "screen 90: added candle at 7,8"],
    ),
    "one with no name must be just the same": (
        ["pick object 1", "move-by 64 0", "flip"],
        ["screen 1: removed candle at 4,4", "screen 2: added candle at 4,4, flipped horizontally"],
    ),
    "one thing came twice": (
        ["pick object 1", "cut", "screen 2", "paste 1 1", "paste 5 5"],
        ["screen 1: moved candle from 4,4 to 1,1 on screen 2", "screen 2: added candle at 5,5"],
    ),
}


@pytest.mark.parametrize("name", CARRIED)
def test_a_diff_follows_a_thing_to_another_screen(cli, tmp_path, name):
    lines, expected = CARRIED[name]
    level = room(1, [[1, 4, 4], [1, 30, 9, 0, {"name": "wick"}]])
    old, new = (stage_folder(tmp_path / side, s1=level) for side in ("old", "new"))
    edit(new, *lines)
    said = cli("diff", old, new).output.splitlines()
    assert [line for line in said if line.startswith("screen")] == expected
