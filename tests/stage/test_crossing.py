"""Things that go over an edge. Screens are 64×32 and 12 to a row; objects are 2×2; the grid is 2.

A candle (type 1) is still, a gull (2) drifts right across one screen, and a cloud (3) wraps.
"""

import math
import random

import pytest

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tui_editor.core import load_stage

CLOUD = '[objects.3]\nname = "cloud"\nart = "art/candle.txt"\ndrift = [1, 0]\nwrap = true\n'


def stage_of(folder, objects=(), boxes=()):
    objects, boxes = dict(objects), dict(boxes)
    levels = {
        f"s{number}": [boxes.get(number, []), len(rows := objects.get(number, [])), rows]
        for number in {*objects, *boxes}
    }
    return stage_folder(folder, MANIFEST + CLOUD, **levels)


def rows_of(root, part=2):
    numbers = sorted(int(file.stem) for file in (root / "levels").iterdir())
    return {number: rows for number in numbers if (rows := stored(root, number)[part])}


def script(cli, root, *lines):
    result = cli("edit", root, *(word for line in lines for word in ("-c", line)))
    assert result.exit_code == 0, result.output
    return result.output


SCRIPTS = {
    "right": ({14: [[1, 60, 4]]}, ["move-by 4 0"], {15: [[1, 0, 4]]}),
    "left": ({14: [[1, 0, 4]]}, ["move-by -2 0"], {13: [[1, 62, 4]]}),
    "up": ({14: [[1, 4, 0]]}, ["move-by 0 -2"], {2: [[1, 4, 30]]}),
    "down": ({14: [[1, 4, 30]]}, ["move-by 0 2"], {26: [[1, 4, 0]]}),
    "one pixel is left": ({14: [[1, 0, 4]]}, ["move-by -1 0"], {14: [[1, -1, 4]]}),
    "far, on a slant": ({1: [[1, 4, 4, 3]]}, ["move-to 200 70"], {28: [[1, 8, 6, 3]]}),
    "the nearest of two": ({1: [[1, 4, 4]]}, ["move-to 127 4"], {2: [[1, 63, 4]]}),
    "and on from there": ({1: [[1, 4, 4]]}, ["move-by 64 0"] * 3, {4: [[1, 4, 4]]}),
    "in front": ({1: [[1, 4, 4]], 2: [[2, 0, 0]]}, ["move-by 64 0"], {2: [[2, 0, 0], [1, 4, 4]]}),
    "no screen on the left": ({13: [[1, 0, 4]]}, ["move-by -9 0"], {13: [[1, -9, 4]]}),
    "no screen on the right": ({12: [[1, 60, 4]]}, ["move-by 9 0"], {12: [[1, 69, 4]]}),
    "no screen below": ({144: [[1, 4, 30]]}, ["move-by 0 9"], {144: [[1, 4, 39]]}),
    "it lay off its screen": ({2: [[1, -9, 4]]}, ["nudge left"], {2: [[1, -10, 4]]}),
    "it lay below": ({2: [[1, 60, 40]]}, ["move-by 8 1"], {3: [[1, 4, 41]]}),
    "it will drift in": ({2: [[2, 4, 4]]}, ["move-by -20 0"], {2: [[2, -16, 4]]}),
    "it would drift away": ({2: [[2, 60, 4]]}, ["move-by 8 0"], {3: [[2, 4, 4]]}),
    "it wraps": ({2: [[3, 60, 4]]}, ["move-by 8 0"], {2: [[3, 68, 4]]}),
    "snap": ({1: [[1, 63, 0]]}, ["grid-size 8", "snap"], {2: [[1, 0, 0]]}),
    "duplicate": ({1: [[1, 4, 4]]}, ["duplicate 70 -1"], {1: [[1, 4, 4]], 2: [[1, 6, -1]]}),
    "paste": ({14: [[1, 4, 4]]}, ["cut", "paste -10 -10"], {1: [[1, 54, 22]]}),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_where_an_object_ends_up(cli, tmp_path, name):
    before, lines, after = SCRIPTS[name]
    root = stage_of(tmp_path, before)
    script(cli, root, "pick object 1", *lines)
    assert rows_of(root) == after


def test_keys_carry_a_thing_and_the_view_over_and_undo_brings_both_back(editor, tmp_path):
    data = {"name": "wick", "properties": {"lit": True}, "theirs": 1}
    root = stage_of(tmp_path, {1: [[1, 62, 16, 0, data], [2, 0, 0]]})
    session = editor(root).press("\t", "L")
    assert session.message == "Moved wick; it went over to screen 2"
    assert (session.tab.view.screen, session.tab.view.scene.cursor) == (2, (0, 16))
    session.press(".", "ctrl+s")
    assert rows_of(root) == {1: [[2, 0, 0]], 2: [[1, 2, 16, 0, data]]}
    session.press("2u")
    assert (session.tab.view.screen, session.tab.view.scene.cursor) == (1, (62, 16))
    session.press("H", "ctrl+s")
    assert rows_of(root) == {1: [[1, 60, 16, 0, data], [2, 0, 0]]}


def test_a_group_goes_over_piece_by_piece_and_keeps_its_shape(editor, tmp_path):
    root = stage_of(tmp_path, {1: [[1, 62, 0], [2, 9, 9], [1, 56, 0]]}, {1: [[58, 2, 6, 2]]})
    session = editor(root).command("select 56 0 8 4", "cursor 56 0").press("L")
    assert session.message == "Moved 2 objects and 1 box; 1 went over to screen 2"
    assert "3 selected on 2 screens" in session.press("0").text
    session.press("LLL", "ctrl+s")
    assert session.tab.view.screen == 2
    assert rows_of(root) == {1: [[2, 9, 9]], 2: [[1, 6, 0], [1, 0, 0]]}
    assert rows_of(root, 0) == {2: [[2, 2, 6, 2]]}


def test_a_drag_carries_over_when_it_lets_go_as_one_step(editor, tmp_path):
    root = stage_of(tmp_path, {1: [[1, 60, 0]]})
    session = editor(root).drag((68, 3), (72, 3), (76, 3))
    assert session.message == "Moved candle; it went over to screen 2"
    assert session.tab.view.screen == 2
    assert session.document.screen(2).objects == ((1, 4, 0, 0),)
    assert not session.press("u").tab.draft.is_unsaved


def test_zoomed_out_a_drag_goes_over_several_screens(editor, tmp_path):
    root = stage_of(tmp_path, {1: [[2, 0, 0]], 27: [[2, 0, 0]]}, {1: [[16, 8, 32, 16]]})
    session = editor(root).press("9-")
    context = session.tab.context()
    cells = [(x, y) for x in range(80) for y in range(21)]

    def cell_near(pixel):
        x, y = min(cells, key=lambda cell: math.dist(context.pixel_at(cell), pixel))
        return x, y + 1

    session.drag(cell_near((32, 16)), cell_near((96, 16)), cell_near((160, 48)))
    assert session.message == "Moved box; it went over to screen 15"
    assert session.tab.view.screen == 15
    assert session.press("x").message == "Deleted box"


def test_nothing_is_written_into_a_damaged_screen(cli, tmp_path):
    root = stage_of(tmp_path, {1: [[1, 60, 0]]})
    (root / "levels/002.lvl").write_bytes(b"\x93\x90")
    said = script(cli, root, "pick object 1", "move-by 8 0", "cursor 62 8", "row candle 3 40 0")
    assert "Moved candle; it can't go over, as screen 2 is damaged" in said
    assert "Placed 3 × candle on 2 screens; 1 can't go over, as screen 2 is damaged" in said
    assert contents(root)["levels/002.lvl"] == b"\x93\x90"
    assert stored(root)[2] == [[1, 68, 0], [1, 62, 8], [1, 102, 8]]
    assert stored(root, 3)[2] == [[1, 14, 8]]


def test_a_full_screen_takes_no_more(cli, tmp_path):
    root = stage_of(tmp_path, {1: [[1, 60, 0], [1, 60, 2]], 2: [[1, 0, 0]] * 65_534})
    said = script(cli, root, "select-all", "move-by 8 0")
    assert "1 went over to screen 2; 1 can't go over, as screen 2 is full" in said
    assert (stored(root)[2], stored(root, 2)[1]) == ([[1, 68, 2]], 65_535)


LAID = {
    "side by side": (["cursor 0 0", "grid candle 2 2"], {1: [(0, 0), (2, 0), (0, 2), (2, 2)]}),
    "a row": (["cursor 62 0", "row candle 3"], {1: [(62, 0)], 2: [(0, 0), (2, 0)]}),
    "backwards": (["screen 3", "cursor 0 0", "row candle 2 -70"], {3: [(0, 0)], 1: [(58, 0)]}),
    "four screens": (
        ["cursor 62 30", "grid candle 2 2"],
        {1: [(62, 30)], 2: [(0, 30)], 13: [(62, 0)], 14: [(0, 0)]},
    ),
    "past the stage": (["screen 12", "cursor 62 0", "row candle 2"], {12: [(62, 0), (64, 0)]}),
    "a band that wraps": (["cursor 0 0", "row cloud 2 64"], {1: [(0, 0), (64, 0)]}),
    "drifters from in view": (
        ["screen 2", "cursor 0 0", "row gull 2 -9"],
        {2: [(0, 0)], 1: [(55, 0)]},
    ),
    "drifters on their way in": (
        ["screen 2", "cursor -9 0", "row gull 2 -9"],
        {2: [(-9, 0), (-18, 0)]},
    ),
    "place means what it says": (["place candle 70 0"], {1: [(70, 0)]}),
}


@pytest.mark.parametrize("name", LAID)
def test_where_new_objects_are_laid(cli, tmp_path, name):
    lines, after = LAID[name]
    root = stage_of(tmp_path)
    script(cli, root, *lines)
    places = {number: [(x, y) for _, x, y, *_ in rows] for number, rows in rows_of(root).items()}
    assert places == after


def test_one_that_drifts_past_a_corner_of_its_screen_goes_over(cli, tmp_path):
    moth = '[objects.3]\nname = "moth"\nart = "art/candle.txt"\ndrift = [1, 1]\nperiod = 30\n'
    root = stage_folder(tmp_path, MANIFEST + moth, s2=[[], 2, [[3, 0, 28], [3, 0, 4]]])
    script(cli, root, "screen 2", "select-all", "move-by -12 0")
    assert rows_of(root) == {1: [[3, 52, 28]], 2: [[3, -12, 4]]}
    assert "never in view" not in cli("check", root).output


def test_a_box_is_not_warned_of_where_the_next_screen_has_its_own(cli, tmp_path):
    root = stage_of(tmp_path, boxes={2: [[0, 30, 64, 2]]})
    assert "alone" not in script(cli, root, "screen 1", "box 0 30 128 2")


def test_a_box_stays_whole_and_says_so_if_it_reaches_far_over(cli, tmp_path):
    root = stage_of(tmp_path)
    said = script(cli, root, "box 0 30 128 2", "box -64 0 130 2").splitlines()
    assert said[0].endswith("; it belongs to screen 1 alone, so give the next its own")
    assert said[1] == "Added box -64,0 130×2"
    assert rows_of(root, 0) == {1: [[0, 30, 128, 2], [-64, 0, 130, 2]]}


def test_the_pieces_of_a_band_start_together(cli, tmp_path):
    root = stage_of(tmp_path)
    script(cli, root, "cursor 0 0", "row cloud 2")
    assert rows_of(root) == {1: [[3, 0, 0], [3, 2, 0]]}


def test_a_row_over_screens_stays_selected_only_while_some_of_it_is_in_view(editor, tmp_path):
    root = stage_of(tmp_path, {3: [[2, 60, 0]]})
    session = editor(root).command("screen 1", "cursor 60 0", "row candle 4")
    assert session.message == "Placed 4 × candle on 2 screens"
    assert session.press("n", "J").message == "Moved 4 objects on 2 screens"
    session.press("n").command("cursor 60 0")
    assert session.press("x").message == "Deleted gull"
    assert not session.press("3u").tab.draft.is_unsaved


def test_what_lay_off_its_screen_is_pasted_off_its_screen(cli, tmp_path):
    pit = [0, 40, 64, 8]
    root = stage_of(tmp_path, {1: [[1, 0, 0]]}, {1: [pit]})
    script(cli, root, "select-all", "copy", "screen 2", "paste", "paste 64 0")
    assert rows_of(root, 0) == {1: [pit], 2: [pit], 3: [pit]}


def test_random_moves_keep_every_thing_at_its_pixel_of_the_stage(cli, tmp_path):
    def on_the_stage(stage):
        return {
            row.name: (row.x + area.x, row.y + area.y)
            for number in stage.used_screens()
            for area in [stage.manifest.area_of(number)]
            for rows in stage.screen(number)
            for row in rows
        }

    rng, objects, boxes = random.Random(1), {}, {}
    for index in range(40):
        data = {"name": f"n{index}", "class": rng.choice(["mover", "stayer"])}
        x, y, number = rng.randrange(64), rng.randrange(32), rng.choice([65, 66, 67, 78])
        objects.setdefault(number, []).append([1, x, y, 0, data])
        boxes.setdefault(number, []).append([x, y, 1 + x, 5, data | {"name": f"b{index}"}])
    root = stage_of(tmp_path, objects, boxes)
    before = on_the_stage(load_stage(root))
    movers = {
        row[-1]["name"][1:] for rows in boxes.values() for row in rows if "m" in row[-1]["class"]
    }
    moves = [(rng.randint(-50, 50), rng.randint(-25, 25)) for _ in range(12)]
    script(cli, root, "find mover --stage", *(f"move-by {dx} {dy}" for dx, dy in moves))
    dx, dy = map(sum, zip(*moves, strict=True))
    stage = load_stage(root)
    assert on_the_stage(stage) == {
        name: (x + dx, y + dy) if name[1:] in movers else (x, y) for name, (x, y) in before.items()
    }
    assert all(
        -box.width < box.x < 64 and -box.height < box.y < 32
        for number in stage.used_screens()
        for box in stage.screen(number).boxes
    )
