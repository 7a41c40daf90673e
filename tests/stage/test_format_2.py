"""Rows that end in a map, and when a stage becomes format 2."""

import copy
import pickle

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tui_editor.core import (
    Box,
    EditorError,
    FormatError,
    Placed,
    Rect,
    Screen,
    edit,
    load_level,
    load_stage,
    save,
)
from tui_editor.core.stage.formats.level_file import decode_level, encode_level

SECOND = MANIFEST.replace("format = 1", "format = 2")
DOOR = {"name": "main", "class": "door", "flip": "x", "properties": {"to": "hall", "keys": 1}}

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
maps = st.fixed_dictionaries(
    {"properties": st.dictionaries(st.text(), values, max_size=3)},
    optional={"name": st.text(), "class": st.text(), "x": values, 7: st.binary()},
)


@given(maps, maps)
def test_any_map_is_written_back_byte_for_byte(of_box, of_object):
    data = msgpack.packb([[[0, 0, 4, 4, of_box], [1, 1, 1, 1]], 2, [[1, 2, 3, 0, of_object]] * 2])
    screen = decode_level(data).screen
    assert encode_level(screen) == data
    assert screen == decode_level(data).screen


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ([1, 2, 3, {"name": "a"}], r"objects\[0\]\[3\]: expected int, got a map"),
        ([1, 2, 3, 0, None], r"objects\[0\]\[4\]: expected a map, got none"),
        ([1, 2, 3, 0, {}, 0], r"objects\[0\]: expected array of length 3 to 5"),
        ([1, 2, 3, 0, {"name": 5}], r"objects\[0\]\[4\]: 'name' must be text, not 5"),
        ([1, 2, 3, 0, {"flip": "z"}], "'flip' must be x, y or xy, not 'z'"),
        ([1, 2, 3, 0, {"properties": [1]}], "'properties' must be a map by name"),
    ],
)
def test_a_bad_map_is_damage_with_a_place(row, error):
    with pytest.raises(FormatError, match=error):
        decode_level(msgpack.packb([[], 1, [row]]))


@pytest.mark.parametrize("depth", [40, 900, 200_000])
def test_deep_nesting_is_refused(depth):
    row = msgpack.packb([[], 1, [[1, 2, 3, 0, {"a": None}]]])
    with pytest.raises(FormatError):
        decode_level(row[:-1] + b"\x91" * depth + b"\xc0")


def test_the_format_becomes_2_with_the_first_map_and_stays(tmp_path):
    root = stage_folder(tmp_path, s1=[[[0, 0, 4, 4]], 1, [[1, 2, 3]]])
    before = contents(root)
    edit(root, "pick object 1", "name lit", 'name ""', "move-by 1 0", "move-by -1 0")
    assert contents(root) == before
    edit(root, "pick object 1", "name lit", "pick box 1", "class one-way")
    assert stored(root) == [
        [[0, 0, 4, 4, {"class": "one-way"}]],
        1,
        [[1, 2, 3, 0, {"name": "lit"}]],
    ]
    assert (root / "stage.toml").read_text() == SECOND
    edit(root, "pick object 1", 'name ""', "pick box 1", 'class ""')
    assert contents(root) == before | {"stage.toml": SECOND.encode()}


@pytest.mark.parametrize(
    ("manifest", "level"),
    [(MANIFEST, [[], 1, [[1, 2, 3, 0, DOOR]]]), (MANIFEST + "wrap = true\n", [[], 0, []])],
)
def test_a_format_that_is_too_low_is_noted_and_mended(cli, tmp_path, manifest, level):
    root = stage_folder(tmp_path, manifest, s1=level)
    assert "this needs format 2" in cli("check", root).stdout
    assert "stage.toml: format 2" in cli("upgrade", root).stdout
    assert (load_stage(root).manifest.format, stored(root)) == (2, level)
    assert cli("check", root).stdout == ""


def test_a_program_for_four_numbers_keeps_the_data(tmp_path):
    box = [0, 0, 4, 4, {"name": "pit", "ours": [1]}]
    root = stage_folder(tmp_path, SECOND, s1=[[box], 1, [[1, 2, 3, 0, DOOR]]])
    stage = load_stage(root)
    ((_, x, y, _),), ((_, _, width, _),) = stage.screen(1).objects, stage.screen(1).boxes
    boxes = (stage.screen(1).boxes[0]._replace(width=2 * width), Rect(x, y, 1, 1))
    save(stage.with_screen(1, Screen(boxes, (stage.screen(1).objects[0].moved(1, 1),))), root)
    assert stored(root) == [[[0, 0, 8, 4, box[4]], [2, 3, 1, 1]], 1, [[1, 3, 4, 0, DOOR]]]


def test_a_program_gives_and_reads_data(tmp_path):
    root, given_properties = stage_folder(tmp_path), {"to": "hall", "keys": 1}
    door = Placed(1, 2, 3, name="main", class_name="door", flip="x", properties=given_properties)
    stage = load_stage(root).with_screen(1, Screen((Box(0, 0, 4, 4, name="pit"),), (door,)))
    given_properties["keys"] = 2
    save(stage, root)
    assert stored(root) == [[[0, 0, 4, 4, {"name": "pit"}]], 1, [[1, 2, 3, 0, DOOR]]]
    assert load_stage(root).manifest.format == 2
    (read,) = load_level(root / "levels/001.lvl").objects
    assert (read.name, read.class_name, read.flip, read.properties) == tuple(DOOR.values())
    assert read == door == pickle.loads(pickle.dumps(read)) == copy.deepcopy(read)
    assert Placed(1, 2, 3) != read != read._replace(properties={"to": "hall", "keys": True})
    assert read._replace(name="", class_name="", flip="", properties={}) == (1, 2, 3, 0)


@pytest.mark.parametrize(
    "data",
    [
        {"name": 5},
        {"flip": "up"},
        {"name": "\ud800"},
        {"properties": {"a": object()}},
        {"properties": {"a": 2**70}},
        {"properties": {1: 1}},
        {"properties": {"a": "x" * 9_000_000}},
    ],
    ids=range(7),
)
def test_data_that_no_file_can_hold_is_refused(tmp_path, data):
    with pytest.raises(EditorError, match=r"objects\[0\]|over the limit of 8 MiB"):
        load_stage(stage_folder(tmp_path)).with_screen(1, Screen((), (Placed(1, 2, 3, **data),)))


def test_undoing_past_the_save_that_raised_the_format_lowers_it(editor, tmp_path):
    root = stage_folder(tmp_path, s1=[[], 1, [[1, 2, 3]]])
    before, session = contents(root), editor(root)
    session.press("tab", "f", "ctrl+s")
    assert (root / "stage.toml").read_text() == SECOND
    session.press("u", "ctrl+s")
    assert contents(root) == before


def test_undoing_an_edit_to_stage_toml_keeps_the_format_that_a_screen_needs(editor, tmp_path):
    root = stage_folder(tmp_path, s1=[[], 1, [[1, 2, 3]]])
    before, session = contents(root), editor(root)
    session.press("tab", "f").command("title Dock", "write", "undo", "write")
    assert (root / "stage.toml").read_text() == SECOND
    session.press("u", "ctrl+s")
    assert contents(root) == before


def test_unsaved_work_is_not_told_to_upgrade(tmp_path):
    root = stage_folder(tmp_path, s1=[[], 1, [[1, 2, 3]]])
    messages = edit(root, "grid-size 4", "pick object 1", "name lit", "check")
    assert "no problems" in messages[-1].lower()
