"""Diffing and merging the names, classes, flips and properties of things."""

import msgpack
import pytest

from tests.git.test_levels import CANDLE, FLOOR, RAT, TORCH, diff, merge
from tests.helpers.documents import MANIFEST, stage_folder, stored
from tui_editor.core import Box, Placed, load_stage
from tui_editor.core.stage.model.thing_data import ThingData

DOOR = Placed(3, 30, 8, name="main", class_name="door", properties={"to": "hall", "keys": 1})
SIDE_DOOR = Placed(3, 70, 8, name="side", class_name="door")
LEDGE = Box(8, 30, 16, 2, class_name="one-way")
ROOM = [FLOOR, LEDGE, CANDLE, DOOR, SIDE_DOOR, RAT, TORCH]


def room(**changed):
    rows = {"ledge": LEDGE, "candle": CANDLE, "door": DOOR, "side_door": SIDE_DOOR}
    new = {rows[name]: row for name, row in changed.items()}
    return [new.get(row, row) for row in ROOM if new.get(row, row)]


def having(row, **properties):
    return row._replace(properties={**row.properties, **properties})


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (room(candle=CANDLE._replace(name="lit")), ["gave candle at 4,4 the name 'lit'"]),
        (room(candle=CANDLE._replace(flip="x")), ["flipped candle at 4,4 horizontally"]),
        (room(door=DOOR.moved(8, 0)), ["moved torch 'main' from 30,8 to 38,8"]),
        (
            room(door=having(DOOR, keys=True, hint="a\nb")),
            [
                "changed keys from 1 to true on torch 'main' at 30,8",
                "set hint to 'a\\nb' on torch 'main' at 30,8",
            ],
        ),
        (
            room(door=DOOR._replace(properties={"keys": 1}, class_name="gate")),
            [
                "changed the class of torch 'main' at 30,8 from 'door' to 'gate'",
                "removed 'to' from torch 'main' at 30,8",
            ],
        ),
        (room(door=DOOR._replace(properties={"keys": 1, "to": "hall"})), []),
        (
            room(ledge=LEDGE._replace(class_name="")),
            ["removed the class 'one-way' from box 16×2 at 8,30"],
        ),
        (
            room(candle=CANDLE.with_data(ThingData({"layer": 2}))),
            ["set layer to 2 on the row of candle at 4,4"],
        ),
        (
            [*room(door=None), Placed(3, 1, 1, name="new", flip="y", properties={"hp": 3})],
            [
                "removed torch 'main' at 30,8",
                "added torch 'new' at 1,1, flipped vertically, hp = 3",
            ],
        ),
        (
            [*room(door=None), DOOR.moved(0, 8)],
            ["moved torch 'main' from 30,8 to 30,16", "brought torch 'main' at 30,16 to the front"],
        ),
    ],
)
def test_a_diff_says_what_changed(new, expected):
    assert diff(ROOM, new) == expected


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "both"),
    [
        ("door", DOOR.moved(8, 0), having(DOOR, to="pit"), having(DOOR, to="pit").moved(8, 0)),
        ("door", having(DOOR, keys=2), having(DOOR, to="pit"), having(DOOR, keys=2, to="pit")),
        (
            "door",
            DOOR._replace(properties={"keys": 1}),
            DOOR._replace(start=4, flip="x"),
            DOOR._replace(start=4, flip="x", properties={"keys": 1}),
        ),
        (
            "candle",
            CANDLE._replace(name="lit"),
            having(CANDLE, heat=2),
            having(CANDLE._replace(name="lit"), heat=2),
        ),
        ("ledge", LEDGE.moved(0, 4), having(LEDGE, icy=True), having(LEDGE, icy=True).moved(0, 4)),
    ],
)
def test_changes_to_different_fields_of_one_thing_merge(name, ours, theirs, both):
    sides = room(**{name: ours}), room(**{name: theirs})
    assert merge(ROOM, *sides) == merge(ROOM, *sides[::-1]) == (room(**{name: both}), ())


def test_a_conflict_over_one_field_keeps_both_sides_other_fields():
    ours, theirs = having(DOOR, to="pit").moved(8, 0), having(DOOR, to="roof", keys=2)
    versions = ROOM, room(door=ours), room(door=theirs)
    rows, (conflict,) = merge(*versions)
    assert conflict.place == "screen 37, object 3 'main' at 30,8"
    assert "changed 'to' from 'hall' to 'roof'" in conflict.theirs
    assert rows == room(door=having(ours, keys=2))
    assert merge(*versions, take=[0])[0] == room(door=theirs.moved(8, 0))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (room(door=None), room(door=having(DOOR, to="pit"))),
        # With nothing to tell it by, the moved candle may be another.
        (room(candle=CANDLE.moved(8, 0)), room(candle=CANDLE._replace(name="lit"))),
        # One door may have been deleted, and the other given its name.
        (room(door=None, side_door=DOOR._replace(x=70)), room(door=having(DOOR, keys=2))),
        # These may have changed places, or all their data.
        (
            room(door=SIDE_DOOR._replace(x=30), side_door=DOOR._replace(x=70)),
            room(door=having(DOOR, keys=2)),
        ),
    ],
)
def test_a_thing_that_may_be_another_is_a_conflict(ours, theirs):
    assert len(merge(ROOM, ours, theirs)[1]) == 1


def test_a_property_on_every_thing_is_no_new_room(cli, tmp_path):
    objects = [[1, 8 * n, 4] for n in range(6)]
    marked = [[*row, 0, {"properties": {"lit": True}, 7: None}] for row in objects]
    versions = {"base": objects, "ours": marked, "theirs": [*objects, [2, 1, 1]]}
    roots = [
        stage_folder(tmp_path / name, s1=[[], len(rows), rows], s2=[[], 1, objects[:1]])
        for name, rows in versions.items()
    ]
    assert cli("merge", *roots).exit_code == 0
    data = (roots[1] / "levels/001.lvl").read_bytes()
    assert msgpack.unpackb(data, strict_map_key=False) == [[], 7, [*marked, [2, 1, 1]]]
    assert stored(roots[1], 2) == [[], 1, objects[:1]]


def test_the_new_keys_of_stage_toml_merge_one_by_one(cli, tmp_path):
    second = MANIFEST.replace("format = 1", "format = 2")
    texts = {
        "base": MANIFEST,
        "ours": second.replace("format = 2", "format = 2\ngrid = 4") + "\n[walker]\njump = 9\n",
        "theirs": second + "wrap = true\n\n[walker]\nspeed = 2\n",
    }
    base, ours, theirs = (stage_folder(tmp_path / name, text) for name, text in texts.items())
    assert "stage.toml: set walker.speed to 2" in cli("diff", ours, theirs).stdout
    assert cli("merge", base, ours, theirs).exit_code == 0
    merged = load_stage(ours).manifest
    assert (merged.format, merged.grid, merged.objects[2].wrap) == (2, (4, 4), True)
    assert (merged.walker.jump, merged.walker.speed) == (9, 2)
