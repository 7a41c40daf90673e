"""`tui-editor reach`, and the function behind it."""

import json

import msgpack
import pytest

from tests.helpers.courses import LEDGE, course, door, keep
from tui_editor.core import EditorError, edit, reach
from tui_editor.core.base.progress import Cancelled, Progress
from tui_editor.core.stage.walking.reach import reach_from

FLOOR = [0, 30, 64, 2]


@pytest.fixture
def stage(tmp_path):
    return keep(tmp_path)


def names(things):
    return [thing.name for thing in things]


def test_it_lists_what_is_cut_off_and_fails(cli, stage):
    result = cli("reach", stage)
    assert result.stdout.splitlines() == [
        f"{stage}: screen 2: can't be reached",
        f"{stage}: screen 1: candle 'crown' at 30,2: can't be reached",
        f"{stage}: screen 3: door at 50,20: note: it leads nowhere; "
        "nothing in the stage is named 'attic'",
    ]
    summary = "From screen 1 at 9,27: reached 2 of 3 screens and 3 of 4 named things\n"
    assert (result.stderr, result.exit_code) == (summary, 1)


def test_it_passes_once_that_is_mended_whatever_the_notes(cli, stage):
    edit(stage, "pick box 2", "delete", "box 26 20 10 2", "class one-way")
    assert cli("reach", stage).exit_code == 1
    edit(stage, "pick object 2", "move-by 0 1")
    result = cli("reach", stage)
    assert (result.exit_code, result.stdout.count("\n"), "note" in result.stdout) == (0, 1, True)


def test_json(cli, stage):
    found = json.loads(cli("reach", stage, "--json", "--from", "key").stdout)
    assert found["start"] == {"screen": 3, "x": 31, "y": 27}
    assert (found["screens"], found["missed_screens"]) == ([3], [1, 2])
    key = {"name": "key", "screen": 3, "layer": "object", "row": 1, "x": 30, "y": 28}
    assert found["things"] == [key]
    assert [thing["name"] for thing in found["missed_things"]] == ["gate", "start", "crown"]
    assert [blind["to"] for blind in found["blind_doors"]] == ["attic"]


@pytest.mark.parametrize(("at", "said"), [([], "32,16"), (["--at", 5, 31], "5,27")])
def test_a_start_on_a_screen(cli, stage, at, said):
    assert f"screen 2 at {said}: reached 1 of 3" in cli("reach", stage, "--screen", 2, *at).stderr


def test_only_some_screens_may_be_asked_for(cli, stage):
    result = cli("reach", stage, "--only", "3-9")
    assert (result.exit_code, "1 of 1 screen and 1 of 1 named" in result.stderr) == (0, True)


def test_a_damaged_screen_is_out_of_reach(cli, stage):
    (stage / "levels/002.lvl").write_bytes(b"\x93")
    assert "screen 2: can't be reached; its file is damaged" in cli("reach", stage).stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--from", "crwn"], "is named 'crwn'; did you mean 'crown'?"),
        (["--screen", 9], "screen 9 holds nothing"),
        (["--at", 1, 2], "--at needs a --screen"),
        (["--from", "key", "--screen", 1], "not both"),
        (["--only", "x"], "expected screens from 1 to 144"),
        (["--only", ""], "--only needs some screens"),
    ],
)
def test_bad_usage(cli, stage, words, reason):
    result = cli("reach", stage, *words)
    assert (result.exit_code, reason in result.stderr) == (2, True)


def test_a_board_is_refused(cli, samples):
    result = cli("reach", samples / "classic.bricks")
    assert (result.exit_code, "this is a board, not a stage" in result.stderr) == (2, True)


def test_the_start_may_be_a_class_and_is_otherwise_the_middle_of_the_first_screen():
    screens = {1: [], 2: [FLOOR], 3: [FLOOR]}
    assert reach(course(screens).stage).start == (2, 32, 16)
    screens[3] = [FLOOR, [10, 20, 4, 10, {"class": "Start"}]]
    assert reach(course(screens).stage).start == (3, 12, 27)


def test_a_thing_may_be_excused():
    sky = [[1, 9, 0, 0, {"name": "moon", "properties": {"reach": False}}]]
    sky.append([1, 20, 0, 0, {"name": "star"}])
    assert names(reach(course({1: [FLOOR]}, {1: sky}).stage, (1, 9, 27)).missed_things) == ["star"]


def test_pieces_that_meet_on_a_seam_are_one_thing():
    zone = {"name": "zone", "class": "trigger"}
    screens = {
        1: [FLOOR, [62, 0, 2, 32], [50, 20, 14, 10, zone]],
        2: [[0, 20, 9, 10, zone], [30, 20, 9, 10, zone]],
    }
    found = reach(course(screens).stage, (1, 9, 27))
    assert [thing.area.x for thing in found.things + found.missed_things] == [50, 30]


def test_a_pit_is_crossed_only_if_the_jump_is_long_enough():
    def screens_reached(gap):
        screens = {1: [FLOOR], 2: [[gap, 30, 64 - gap, 2]], 3: [FLOOR]}
        return reach(course(screens).stage, (1, 9, 27)).screens

    assert (screens_reached(16), screens_reached(30)) == ([1, 2, 3], [1, 2])


def test_a_door_behind_a_wall_isnt_taken():
    doors = [[10, 20, 6, 10, door("near", "near")], [50, 20, 6, 10, door("far", "yard")]]
    screens = {1: [FLOOR, [30, 0, 2, 30], *doors], 3: [FLOOR, [9, 9, 9, 9, door("yard", "far")]]}
    assert reach(course(screens).stage, "near").missed_screens == [3]


def test_a_chain_of_doors_through_every_screen():
    walls = [FLOOR, [0, 0, 1, 30], [63, 0, 1, 30], [0, 0, 64, 1], [20, 20, 9, 1, LEDGE]]
    screens = {n: [*walls, [24, 10, 2, 2, door(f"d{n}", f"d{n + 1}")]] for n in range(1, 145)}
    found = reach(course(screens, columns=144).stage, "d1")
    assert (found.is_complete, [blind.door.to for blind in found.blind_doors]) == (True, ["d145"])


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"size": (16384, 16384)}, "span 32,768×16,384 pixels"), ({"gravity": 0.001}, "is 300")],
)
def test_limits(settings, reason):
    stage = course({1: [FLOOR], 2: [FLOOR]}, **{"jump": 60} | settings).stage
    with pytest.raises(EditorError, match=reason):
        reach(stage)


def test_too_many_boxes_or_none():
    crowded = msgpack.packb([[FLOOR] * 65_000, 0, []])
    with pytest.raises(EditorError, match="260,000 boxes is over the limit"):
        reach(course(dict.fromkeys([1, 2, 3, 4], crowded)).stage)
    with pytest.raises(EditorError, match="this stage holds nothing"):
        reach(course({1: []}).stage)


def test_it_can_be_cancelled_in_the_midst_of_the_search():
    class Impatient(Progress):
        def each(self, items):
            yield from super().each(items)
            self.cancel()

    with pytest.raises(Cancelled):
        reach_from(course({1: [FLOOR]}).stage, None, Impatient())
