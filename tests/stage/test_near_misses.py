"""What `check` notes: gaps and steps of a pixel or two, and objects that are never in view."""

import json
from random import Random

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tui_editor.core import Placed, Screen, load_stage, render_screen
from tui_editor.core.stage.checks.unseen import UnseenObjects

SECOND = MANIFEST.replace("format = 1", "format = 2")
TOP_DOWN = SECOND + "\n[walker]\ngravity = 0\n"
LEDGE, TRIGGER = {"class": "one-way"}, {"class": "alarm"}


@pytest.fixture
def notes(cli, tmp_path):
    def found(manifest=SECOND, objects=(), **boxes):
        levels = {name: [rows, 0, []] for name, rows in boxes.items()}
        root = stage_folder(tmp_path, manifest, **levels or {"s1": [[], len(objects), objects]})
        result = cli("check", root, "--json")
        assert result.exit_code == 0
        return [f"{each['place']}: {each['message']}" for each in json.loads(result.stdout)]

    return found


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        ([[0, 24, 20, 8], [21, 24, 20, 8]], "box 2: at 21,24 there is a gap of 1 pixel"),
        ([[22, 24, 20, 8], [0, 20, 20, 8]], "box 1: at 22,24 there is a gap of 2 pixels"),
        ([[0, 24, 40, 8], [8, 14, 8, 8]], "box 1: at 8,24 there is a gap of 2 pixels"),
        ([[0, 24, 20, 8], [20, 23, 20, 9]], "box 2: at 20,23 there is a step of 1 pixel"),
        ([[0, 22, 24, 8], [20, 24, 20, 8]], "box 2: at 24,24 there is a step of 2 pixels"),
        ([[0, 24, 20, 8], [20, 23, 9, 1, LEDGE]], "box 2: at 20,23 there is a step of 1 pixel"),
    ],
)
def test_a_near_miss_is_noted_once(notes, boxes, expected):
    (note,) = notes(s1=boxes)
    assert note.startswith(f"levels/001.lvl {expected} between it and box ")


@pytest.mark.parametrize(
    "boxes",
    [
        [[0, 24, 20, 8], [20, 24, 20, 8]],
        [[0, 24, 20, 8], [23, 24, 20, 8]],
        [[0, 24, 20, 8], [20, 21, 20, 11]],
        [[0, 24, 20, 8], [21, 24, 20, 8], [16, 24, 8, 8]],  # a third fills the gap
        [[0, 24, 20, 8], [20, 23, 20, 9], [10, 8, 20, 16]],  # a wall stands on the step
        [[0, 24, 20, 8], [21, 24, 20, 8, TRIGGER]],
        [[0, 8, 20, 4], [20, 8, 20, 5]],  # nobody walks along an underside
        [[4 * n, 24 - n, 4, 8 + n] for n in range(8)],  # a slope
    ],
)
def test_what_is_no_near_miss(notes, boxes):
    assert notes(s1=boxes) == []


@pytest.mark.parametrize(
    ("screens", "expected"),
    [
        (
            {"s1": [[0, 24, 63, 8]], "s2": [[0, 24, 64, 8]]},
            "002.lvl box 1: at 0,24 there is a gap of 1 pixel",
        ),
        (
            {"s1": [[0, 24, 99, 8]], "s2": [[2, 24, 62, 8]]},
            "002.lvl box 1: at 2,24 there is a gap of 2 pixels",
        ),
        (
            {"s1": [[0, 24, 64, 8]], "s2": [[0, 22, 64, 10]]},
            "002.lvl box 1: at 0,22 there is a step of 2 pixels",
        ),
        (
            {"s1": [[8, 0, 8, 31]], "s13": [[8, 1, 8, 31]]},
            "013.lvl box 1: at 8,1 there is a gap of 2 pixels",
        ),
    ],
)
def test_a_near_miss_at_a_seam(notes, screens, expected):
    seam = "between it and box 1 of screen 1, across the seam"
    assert notes(**screens) == [f"levels/{expected} {seam}"]


@pytest.mark.parametrize(("width", "there", "count"), [(100, 0, 1), (100, 24, 0), (66, 0, 0)])
def test_a_floor_that_only_seems_to_go_on_over_the_next_screen(notes, width, there, count):
    note = "levels/001.lvl box 1: it goes on over screen 2, but counts only on its own screen"
    assert notes(s1=[[0, 24, width, 8]], s2=[[0, there, 64, 8]]) == [note] * count


def test_the_last_screen_of_a_row_has_no_seam_with_the_next(notes):
    assert notes(s12=[[0, 24, 63, 8]], s13=[[0, 23, 64, 9]]) == []


def test_seen_from_above_a_wall_has_steps_too(notes):
    found = notes(TOP_DOWN, s1=[[8, 0, 8, 16], [9, 16, 7, 16]])
    assert found == [
        "levels/001.lvl box 2: at 9,16 there is a step of 1 pixel between it and box 1"
    ]


def test_a_flood_of_near_misses_is_cut_short(notes):
    found = notes(s1=[[2 * n, 0, 1, 8] for n in range(32)])
    assert len(found) == 21
    assert "more gaps and steps" in found[-1]


def test_objects_that_are_never_in_view(notes):
    objects = [[1, 64, 4], [1, -1, -1], [2, -20, 4], [2, 70, 4], [1, 8, 8], [1, 8, 8], [1, 8, 7]]
    assert notes(objects=objects) == [
        f"levels/001.lvl object {row}: {what} is never in view, since it is always {cause}"
        for row, what, cause in [
            (1, "candle at 64,4", "off the screen"),
            (4, "gull at 70,4", "off the screen"),
            (5, "candle at 8,8", "behind other objects"),
        ]
    ]


def test_the_summary_counts_notes(cli, tmp_path):
    root = stage_folder(tmp_path, s1=[[[0, 24, 20, 8], [21, 24, 20, 8]], 1, [[1, 99, 0]]])
    assert cli("check", root).stderr == "1 document, 0 problems, 2 notes\n"


def test_an_object_is_unseen_just_when_it_changes_no_picture(tmp_path):
    manifest = SECOND.replace("[64, 32]", "[6, 5]").replace("[0.5, 0]", "[0.5, -1.5]\nperiod = 8")
    root = stage_folder(tmp_path, manifest + '[objects.3]\nname = "wall"\nart = "art/wall.txt"\n')
    (root / "art/wall.txt").write_text("[palette]\nb = blue\n[frame]\nbbbb.\nbbbb.\nbbbb.\n")
    (root / "art/candle.txt").write_text("[palette]\nr = red\n[frame]\n.rr\n.rr\n")
    empty, chance, causes = load_stage(root), Random(7), set()

    def pictures(objects):
        stage = empty.with_screen(1, Screen(objects=tuple(objects)))
        return [render_screen(stage, 1, tick).tobytes() for tick in range(8)]

    def anywhere(type_, spread):
        x, y = (chance.randint(-spread, 4 + spread) for _ in "xy")
        return Placed(type_, x, y, flip=chance.choice(["", "x", "xy"]))

    for _ in range(250):
        first = anywhere(chance.choice([1, 1, 2]), chance.choice([1, 6]))
        walls = [anywhere(3, 2) for _ in range(4 * (first.type == 1))]
        cause = UnseenObjects(empty.directory).among([first, *walls]).get(0)
        assert bool(cause) == (pictures([first, *walls]) == pictures(walls)), (first, walls)
        causes.add(cause)
    assert causes == {None, "off the screen", "behind other objects"}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("drift = [1, 0]\nperiod = 9", "jumps back when its period ends"),
        ("drift = [0, 0]", "has no drift, so it stands still"),
    ],
)
def test_a_wrap_that_does_not_work(notes, keys, expected):
    (note,) = notes(SECOND.replace("drift = [0.5, 0]", f"{keys}\nwrap = true"))
    assert note.endswith(expected)
