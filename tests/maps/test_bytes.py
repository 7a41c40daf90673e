"""A save changes only the bytes of what was edited, however the map was written."""

import re
from difflib import SequenceMatcher

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of, text_of
from tests.maps.odd_maps import ODD_MAPS, packed
from tests.maps.small_maps import read, unlike_cells
from tui_editor.core import edit
from tui_editor.core.editor.command import quoted

# Once one of these has been saved otherwise, nothing in the file says how it was.
FORGOTTEN_SPELLINGS = ("exponents", "negative zero", "no place")
FORGOTTEN_BLANKS = (
    "tiled_object_template",
    "end tags",
    "empty properties",
    "null properties",
    "an open, empty object",
)


def every(names):
    return pytest.mark.parametrize("path", names, indirect=True)


every_map, every_odd_map = every([*ODD_MAPS, *REAL_MAPS]), every(ODD_MAPS)


@pytest.fixture
def path(request, tmp_path):
    return copy_of(request.param, tmp_path)


def changes(path, *lines):
    """Runs commands, and gives each stretch of the file that they replaced, with its new text."""
    before = text_of(path)
    edit(path, *lines)
    old, new = (re.findall(r"(?s)[-+.\w]+|.", text) for text in (before, text_of(path)))
    for _ in ("start", "end"):
        pairs = enumerate(zip(old, new, strict=False))
        same = next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))
        old, new = old[same:][::-1], new[same:][::-1]
    return [
        ("".join(old[start:end]), "".join(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def some_picks(path):
    count = len(read(path).objects)
    return [f"pick object {row}" for row in sorted({1, count // 2 + 1, count}) if count]


def assert_undone_by(path, lines, opposites, in_a_second_run=True):
    original = path.read_bytes()
    edit(path, *lines, *opposites)
    assert path.read_bytes() == original
    assert changes(path, *lines)
    if in_a_second_run:
        edit(path, *opposites)
        assert path.read_bytes() == original
    path.write_bytes(original)


@every_map
def test_moving_an_object_changes_one_number(path):
    for pick in some_picks(path):
        ((old, new),) = changes(path, pick, "move-by 32 0")
        if old:
            assert float(new) == pytest.approx(float(old) + 32)
        else:
            assert new.strip() == 'x="32"'


@every_map
def test_moving_it_back_gives_the_original(path):
    is_remembered = path.stem not in FORGOTTEN_SPELLINGS
    for pick in some_picks(path):
        assert_undone_by(path, [pick, "move-by -37 5"], [pick, "move-by 37 -5"], is_remembered)


@every_map
def test_setting_then_unsetting_a_property_gives_the_original(path):
    is_remembered = path.stem not in FORGOTTEN_BLANKS
    values = (quoted("<é漢&\"'/>"), 7, "true")
    for pick, value in zip(some_picks(path), values, strict=False):
        assert_undone_by(path, [pick, f"set probe {value}"], [pick, "unset probe"], is_remembered)


@every_odd_map
def test_changing_a_property_or_a_name_changes_one_word(path):
    assert changes(path, "pick object 1", "name gate") == [("door", "gate")]
    edit(path, "pick object 1", "set speed 1.5", "set to a")
    assert changes(path, "pick object 1", "set speed 2.25") == [("1.5", "2.25")]
    assert changes(path, "pick object 1", "set to b") == [("a", "b")]


@every_odd_map
def test_any_text_is_read_back_and_no_line_end_is_of_a_new_sort(path):
    line_ends, text = set(re.findall("\r\n?|\n", text_of(path))), "<é漢😀&\"'/>]]>\\"
    edit(path, "pick object 2", f"set note {quoted(text)}", "duplicate")
    crates = [each.spec for each in read(path).objects if each.spec.name == "crate"]
    assert [crate.values() for crate in crates] == [{"note": text}] * 2
    assert set(re.findall("\r\n?|\n", text_of(path))) == line_ends


@every_map
def test_adding_then_deleting_leaves_only_the_count_of_ids_changed(path):
    for pick in some_picks(path):
        next_id = read(path).spec.nextobjectid
        counted = [(str(next_id), str(next_id + 1))] if next_id else []
        assert changes(path, pick, "duplicate", "delete") == counted


@every([name for name in ODD_MAPS if name.startswith(("CR.", "CRLF.tmx", "tabs.", "comments."))])
def test_a_new_object_is_indented_as_the_others_are(path):
    edit(path, "pick object 2", "box 1 2 3 4")
    assert len(set(re.findall(r'(\r?\n?[ \t]*)<object id="[1-5]"', text_of(path)))) == 1


@every_odd_map
def test_deleting_an_object_only_removes_text(path):
    removed, added = zip(*changes(path, "pick object 2", "delete"), strict=True)
    assert "crate" in "".join(removed)
    assert not any(added)
    assert [each.spec.name for each in read(path).objects] == ["door", "slope", "slime"]


@every_odd_map
def test_restacking_and_back_gives_the_original(path):
    edit(path, "pick object 1", "stack front", "stack back")
    assert path.read_bytes() == ODD_MAPS[path.name]


def first_tiles(document):
    named = [layer for layer in document.layers if layer.name == "ground"]
    return next((layer for layer in [*named, *document.layers] if layer.tiles), None)


@every_map
def test_painting_changes_one_cell_in_the_layers_own_encoding(path):
    before = read(path)
    if not (layer := first_tiles(before)):
        return
    old = layer.tiles.at(1, 1)
    new = 2 if old == 1 else 1
    is_packed = layer.spec.encoding == "base64"
    paint, paint_back = ([f"tile {quoted(layer.name)} 1 1 {gid}"] for gid in (new, old))
    assert_undone_by(path, paint, paint_back, in_a_second_run=not layer.spec.compression)
    found = changes(path, *paint)
    assert is_packed or found in ([(str(old), str(new))], [("", f' gid="{new}"')])
    for one, other in zip(before.layers, read(path).layers, strict=True):
        assert one.spec == other.spec
        if one is layer:
            assert unlike_cells(one.tiles, other.tiles) == {(1, 1): (old, new)}
        elif not one.layers:
            assert one.node.text == other.node.text


@every([name for name in ODD_MAPS if "infinite" not in name])
def test_an_untouched_layer_is_copied_and_not_packed_again(path):
    edit(path, "tile ground 0 0 9", "pick object 1", "move-by 1 1")
    assert packed("zlib") in text_of(path).replace("\\/", "/")


@every([name for name in ODD_MAPS if "infinite" in name])
def test_a_far_cell_adds_a_chunk_and_clearing_it_removes_that(path):
    assert_undone_by(path, ["tile ground -40 70 9"], ["tile ground -40 70 0"])
    edit(path, "tile ground -40 70 9")
    assert first_tiles(read(path)).tiles.at(-40, 70) == 9


def test_chunks_of_no_size_are_passed_over(tmp_path):
    path = copy_of("infinite CSV.tmx", tmp_path)
    path.write_bytes(path.read_bytes().replace(b"<chunk ", b'<chunk width="0"/><chunk '))
    edit(path, "tile ground 1 0 9")
    tiles = first_tiles(read(path)).tiles
    assert (tiles.at(-15, 0), tiles.at(1, 0)) == (2, 9)


@pytest.mark.parametrize("name", ["as Tiled 1.8.tmx", "as Tiled 1.8.tmj"])
def test_edits_far_apart_in_a_long_layer_are_each_written(name, tmp_path):
    path = copy_of(name, tmp_path)
    edit(path, *(f"box {x} 0 4 4" for x in range(150)))
    one_by_one = path.with_stem("one by one")
    one_by_one.write_bytes(path.read_bytes())
    actions = ["move-by 1 2", "delete", "stack front", "name x", "stack back", "duplicate"]
    edits = list(
        zip((f"pick object {row}" for row in (9, 140, 1, 70, 153, 9)), actions, strict=True)
    )
    for lines in edits:
        edit(one_by_one, *lines)
    edit(path, *(line for lines in edits for line in lines))
    assert path.read_bytes() == one_by_one.read_bytes()
