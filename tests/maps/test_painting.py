"""Each case reads: the tiles before, the keys, and the tiles after. The cursor starts at 2,1."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.maps.map_files import copy_of
from tests.maps.small_maps import (
    SHEET,
    colour_of,
    layer,
    read,
    rows_of,
    script,
    small_map,
    unlike_cells,
)
from tui_editor.core.base.geometry import Rect, connected
from tui_editor.core.base.progress import Progress
from tui_editor.core.editor.replies import Job
from tui_editor.core.maps.changes.tiles.regions import flooded
from tui_editor.core.maps.changes.tiles.stamps import Stamp
from tui_editor.core.maps.model.tiles import TileChunk, Tiles
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y

EMPTY, ONE, PAIR = "..... ..... .....", "..... ..7.. .....", "..... ..12. 9...."
CASES = {
    "pick and paint": (ONE, "cl\r", "..... ..77. ....."),
    "paint, then repeat": (ONE, "cl\rk.", "...7. ..77. ....."),
    "from the palette": (EMPTY, "alj\r\r", "..... ..5.. ....."),
    "the palette opens at the tile here": (ONE, "al\r\r", "..... ..8.. ....."),
    "a block from the palette": (EMPTY, "alvlj\r\r", "..... ..23. ..56."),
    "a block is cut off at the edge": (EMPTY, ":brush 1 3 3\rl\r", "..... ...12 ...45"),
    "the pen": (ONE, "cb2lkbh", "....7 ..777 ....."),
    "the pen doesn't smear a block": (EMPTY, ":brush 1 2 1\rhhb3l", "..... 12121 ....."),
    "the eraser": ("11111 11111 11111", "Xbhk", "1.111 1..11 11111"),
    "a rectangle": (ONE, "chvhk\r", "77... 777.. ....."),
    "a rectangle, repeated": (ONE, "c2hvk\r4l.", "7...7 7.7.7 ....."),
    "a rectangle takes a pattern": (EMPTY, ":brush 1 2 2\r\x01\r", "12121 45454 12121"),
    "fill stops at other tiles": (".1... .1.1. ..1..", ":brush 5\rF", ".1555 .1515 ..155"),
    "fill within a selection": (EMPTY, ":brush 5\rvlkF", "..55. ..55. ....."),
    "erase": (PAIR, "x", "..... ...2. 9...."),
    "erase a rectangle, and again": ("11111 11111 11111", "vlxk.", "111.. 11..1 11111"),
    "copy and paste": (PAIR, "vlykp", "..12. ..12. 9...."),
    "a copy's gaps leave what is there": (PAIR, "v2hjy2lkp", "....1 ..92. 9...."),
    "duplicate": (PAIR, "vlDk\r", "..12. ..12. 9...."),
    "cut and paste": (PAIR, "vld2hp", "..... 12... 9...."),
    "what a move passes over comes back": ("..... ..12. ..99.", "vlJHH", "..... ..... 1299."),
    "move one tile": (PAIR, "LL", "..... ...21 9...."),
    "a move over the edge is refused": (PAIR, "vl2LL", "..... ...12 9...."),
    "flip a selection": (PAIR, "vlf", "..... ..21. 9...."),
    "turn a selection": (PAIR, "vlr", "..... ..1.. 9.2.."),
    "paste a turned copy": (PAIR, "vlyr2hkp", "1.... 2.12. 9...."),
    "replace": ("1.1.2 ..1.. 2...1", ":brush 5\rR", "5.5.2 ..5.. 2...5"),
    "replace in a selection": ("1.1.2 ..1.. 2...1", "v2hk:replace 1 0\r", "....2 ..... 2...1"),
}


@pytest.mark.parametrize("name", CASES)
def test_keys_paint_and_undo_restores(editor, tmp_path, name):
    before, keys, after = CASES[name]
    path = small_map(tmp_path, layer(before))
    original = path.read_bytes()
    session = editor(path).press(keys).press("\x13")
    assert rows_of(read(path)) == after
    session.press("9u").press("\x13")
    assert path.read_bytes() == original


def test_a_stroke_of_the_pen_or_the_mouse_is_one_undo_step(editor, tmp_path):
    session = editor(small_map(tmp_path, layer(ONE))).press("cblkb")
    camera = session.tab.context().camera
    cells = [camera.cell(pixel) for pixel in ((4, 20), (12, 20), (36, 20))]
    session.drag(*((x, y + 1) for x, y in cells))
    assert rows_of(session.document) == "...7. ..77. 77777"
    assert rows_of(session.press("u").document) == "...7. ..77. ....."
    assert rows_of(session.press("u").document) == ONE


def test_picking_goes_down_through_the_layers_that_show(editor, tmp_path):
    layers = [layer(f"..... ..{gid}.. .....", f"l{gid}") for gid in (1, 2, 3)]
    session = editor(small_map(tmp_path, *layers, layer(ONE, "unseen", 'visible="0"')))
    assert "tile 3 from 'l3', 1 of 3" in session.press("c").message
    assert "tile 2 from 'l2', 2 of 3" in session.press("c").message
    assert rows_of(session.press("l\r").document, 1) == "..... ..22. ....."


def test_a_tile_that_is_mostly_clear_is_picked_last(editor, tmp_path):
    path = small_map(tmp_path, layer(ONE), layer(PAIR, "mist", 'opacity="0.3"'))
    session = editor(path)
    assert "from 'ground', 1 of 2" in session.press("c").message
    assert "from 'mist', 2 of 2" in session.press("c").message


def test_until_a_layer_is_chosen_it_is_that_of_the_tile_in_sight(editor, tmp_path):
    path = small_map(tmp_path, layer("11111 11111 11111"), layer("..... ...2. .....", "top"))
    session = editor(path).press("l")
    assert "layer top" in session.text
    assert rows_of(session.press("Vx").document) == "11111 111.1 11111"
    assert rows_of(session.command("unhide", "layer ground").press("hlx").document, 1) != EMPTY


def test_an_offset_layer_is_painted_where_it_is_seen(editor, tmp_path):
    path = small_map(tmp_path, layer(EMPTY), layer("7.... ..... .....", "moved", 'offsetx="18"'))
    session = editor(path).press("kc9l\r")
    assert rows_of(session.document, 1) == "7...7 ..... ....."
    assert session.tab.view.scene.cursor == (4 * 8 + 18, 0)


def test_the_palette_shows_each_tile_and_a_click_takes_one(editor, tmp_path):
    session = editor(small_map(tmp_path, layer(EMPTY))).press("a")
    assert "nine" in session.text
    assert len({session.cells[3 + 4 * y][4 + 8 * x].bg for x in range(3) for y in range(3)}) == 9
    assert session.drag((20, 8)).message == "The brush is tile 6"


def test_a_collection_with_gaps_in_its_numbers_is_chosen_from(editor, tmp_path):
    tiles = "".join(f'<tile id="{n}"><image source="nine.png"/></tile>' for n in (2, 40))
    tilesets = f'{SHEET}<tileset firstgid="10" name="props">{tiles}</tileset>'
    session = editor(small_map(tmp_path, layer(EMPTY), tilesets=tilesets))
    assert session.press("a\t9l\r\r").document.layers[0].tiles.at(2, 1) == 50


def test_a_missing_tileset_says_so_in_the_palette_and_its_gids_are_taken(editor, tmp_path):
    tilesets = f'{SHEET}<tileset firstgid="20" source="gone.tsx"/>'
    session = editor(small_map(tmp_path, layer(EMPTY), tilesets=tilesets), size=(200, 24))
    assert "gone.tsx, which is not there" in session.press("a\t").text
    assert session.command("tile ground 0 0 500").document.layers[0].tiles.at(0, 0) == 500


def test_tiles_are_pasted_into_another_map_by_their_tileset(editor, tmp_path):
    first = small_map(tmp_path, layer(PAIR))
    later = SHEET.replace('firstgid="1"', 'firstgid="4"')
    other = small_map(tmp_path, layer(EMPTY), tilesets=later, name="other.tmx")
    bare = small_map(tmp_path, layer(EMPTY), tilesets="", name="bare.tmx")
    session = editor(first).press("vly").command(f"open {other}").press("p")
    assert rows_of(session.document) == "..... ..45. ....."
    assert "lacks the tileset 'nine'" in session.command(f"open {bare}").press("p").message


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("tile ground 5 0 1", "5,0 is outside layer 'ground', which runs from 0,0 to 4,2"),
        ("tile ground 0 0 10", "none of this map's tilesets has a tile 10"),
        (f"tile ground 0 0 {FLIP_X}", "none of this map's tilesets has a tile 0"),
        ("tile ground 0 0 -1", "a gid is from 0 to 4294967295"),
        ("tile grund 0 0 1", "did you mean 'ground'"),
        ("layer sky; delete", "layer 'set' is locked; ':layer-locked off set' unlocks it"),
        ("tile set 0 0 1", "not a layer of tiles"),
        ("paint 0 0", "no brush yet"),
        ("brush 3 2 1", "a block from tile 3 is 1×1 to 1×3"),
        ("replace 4 5", "no cell has tile 4"),
        ("terrain sand", "none of this map's tilesets has a terrain set"),
    ],
)
def test_refusals_leave_the_file_alone(cli, tmp_path, line, error):
    group = f'<group name="set" locked="1">{layer(EMPTY, "sky")}</group>'
    path = small_map(tmp_path, layer(ONE), group)
    before, result = path.read_bytes(), cli("edit", path, *script(*line.split("; ")))
    assert (result.exit_code != 0, path.read_bytes()) == (True, before)
    assert error in result.output


def test_a_command_that_names_a_locked_layer_sets_its_cell_and_says_so(cli, tmp_path):
    path = small_map(tmp_path, layer(ONE, more='locked="1"'))
    assert "though the layer is locked" in cli("edit", path, "-c", "tile ground 0 0 1").output
    assert rows_of(read(path)) == "1.... ..7.. ....."


def test_replacing_keeps_flips_and_reaches_every_unlocked_layer(cli, tmp_path):
    path = small_map(tmp_path, layer(ONE), layer(ONE, "b"), layer(ONE, "c", 'locked="1"'))
    cli("edit", path, *script(f"tile b 0 0 {7 | FLIP_X}", "replace 7 2 --everywhere"))
    tiles = [each.tiles for each in read(path).layers]
    assert [each.at(2, 1) for each in tiles] == [2, 2, 7]
    assert tiles[1].at(0, 0) == 2 | FLIP_X


def test_an_infinite_map_grows_and_a_fill_stops_at_its_extent(cli, tmp_path):
    empty = '<layer name="ground"><data encoding="csv"></data></layer>'
    path = small_map(tmp_path, empty, more='infinite="1"')
    cli("edit", path, *script("tile ground -1 -1 3", "brush 5", "fill -2 -2"))
    assert rows_of(read(path)) == " ".join(["5" * 16] * 15 + ["5" * 15 + "3"])
    assert "no end" in cli("edit", path, *script("brush 5", "fill 40 40")).output


def test_a_picture_is_added_as_a_tileset_and_painted_with(cli, tmp_path):
    path = small_map(tmp_path, layer(EMPTY))
    Image.new("RGB", (16, 8), colour_of(1)).save(tmp_path / "two.png")
    cli("edit", path, *script(f"add-tileset {tmp_path / 'two.png'}", "tile ground 0 0 11"))
    assert read(path).layers[0].tiles.at(0, 0) == 11
    assert "has a tile 12" in cli("edit", path, "-c", "tile ground 0 0 12").output


def _drawn(stamp):
    """Each tile as four different pixels, flipped as Tiled's format says."""
    image = Image.new("L", (2 * stamp.size[0], 2 * stamp.size[1]))
    for y, row in enumerate(stamp.rows):
        for x, gid in enumerate(memoryview(row).cast("I")):
            tile = Image.frombytes("L", (2, 2), bytes(4 * (gid & 15) + n for n in range(4)))
            for flag, way in ((FLIP_DIAGONAL, 5), (FLIP_X, 0), (FLIP_Y, 1)):
                tile = tile.transpose(Image.Transpose(way)) if gid & flag else tile
            image.paste(tile, (2 * x, 2 * y))
    return image


@pytest.mark.parametrize(
    ("way", "picture_way"),
    [
        ("across", "FLIP_LEFT_RIGHT"),
        ("down", "FLIP_TOP_BOTTOM"),
        ("left", "ROTATE_90"),
        ("right", "ROTATE_270"),
    ],
)
def test_a_turned_stamp_looks_like_its_picture_turned(way, picture_way):
    stamp = Stamp.of([(n + 1) | n * FLIP_DIAGONAL for n in range(top, top + 4)] for top in (0, 4))
    assert _drawn(stamp.turned(way)) == _drawn(stamp).transpose(Image.Transpose[picture_way])


@given(st.lists(st.lists(st.integers(0, 1), min_size=7, max_size=7), min_size=6, max_size=6))
def test_a_flood_finds_each_joined_cell_once(rows):
    area = Rect(-3, -2, 7, 6)
    tiles = Tiles([TileChunk(area, Stamp.of(rows).rows)], None)
    alike = {cell for cell in area.points() if tiles.at(*cell) == tiles.at(0, 0)}
    region = flooded(tiles, (0, 0), area, Progress())
    found = [(x, strip.y) for strip in region for x in strip.columns]
    assert sorted(found) == sorted(connected((0, 0), alike))


def test_fixing_a_floor_tile_of_the_sample(editor, tmp_path):
    path = copy_of("keep.tmx", tmp_path)
    before = read(path)
    editor(path).press("tG16 9\r", "cl\r\x13")
    changes = [
        (old.name, unlike_cells(old.tiles, new.tiles))
        for old, new in zip(before.layers, read(path).layers, strict=True)
        if old.tiles and unlike_cells(old.tiles, new.tiles)
    ]
    assert changes == [("ground", {(17, 9): (before.layers[3].tiles.at(17, 9), 25)})]


def test_fixing_a_floor_tile_that_lies_under_a_collision_layer(editor, corpus, tmp_path):
    path = copy_of("games/hawkthorne/maps/forest.tmx", tmp_path)
    before, session = path.read_text().splitlines(), editor(path).press("t6hk")
    assert "layer collision" in session.text
    assert "tile 29 from 'Tile Layer 19'" in session.press("Vc").message
    session.press("j\r\x13")
    after = path.read_text().splitlines()
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1


@pytest.mark.parametrize(
    ("line", "corner_gids"),
    [
        ("flip", [1 | FLIP_X, 7 | FLIP_X, 1 | FLIP_X]),
        ("turn left", [gid | FLIP_DIAGONAL | FLIP_Y for gid in (1, 1, 7)]),
        ("move right", [0, 1, 0]),
        ("cut", [0, 0, 0]),
    ],
)
def test_rearranging_many_cells_is_a_job_and_one_undo_step(editor, tmp_path, line, corner_gids):
    rows = " ".join(["7" + "1" * 59, *["1" * 60] * 59])
    session = editor(small_map(tmp_path, layer(rows), size=(60, 60)))
    before = session.command("select-tiles 0 0 50 50").document
    assert isinstance(session.tab.table.parse(line, 1).run(session.tab.context()), Job)
    tiles = session.command(line).document.layers[0].tiles
    assert [tiles.at(0, 0), tiles.at(49, 0), tiles.at(0, 49)] == corner_gids
    assert session.press("u").document.layers[0].tiles.at(0, 0) == 7
    assert rows_of(session.document) == rows_of(before)


def test_the_grid_of_the_objects_is_kept_while_tiles_step_by_cells(editor, tmp_path):
    things = '<objectgroup name="things"><object x="0" y="0" width="4" height="4"/></objectgroup>'
    session = editor(small_map(tmp_path, layer(EMPTY), things)).command("grid-size 3")
    session.press("t").command("cell 0 0", "brush 5").press("l\r")
    assert rows_of(session.document) == ".5... ..... ....."
    session.press("t").command("pick object 1").press("L")
    assert session.document.objects[0].spec.x == 3
