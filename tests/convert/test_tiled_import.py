import base64
import gzip
import json
import struct
import zlib
from compression import zstd
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.convert.maps import (
    ANIMATION,
    FLIP_X,
    layer,
    noise,
    objects,
    share_differing,
    tile,
    tileset,
    write_map,
)
from tui_editor.cli.main import main
from tui_editor.core import load_stage
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.render.screen_image import VOID, render_screen

GIDS = [1, 0, 2, 0, 0, 3 | FLIP_X, *[0] * 9, 4]
RAW = struct.pack("<16I", *GIDS)


def expected_picture():
    picture = Image.new("RGB", (16, 16), VOID)
    mirrored = tile(2).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    for image, corner in ((tile(0), (0, 0)), (tile(1), (8, 0)), (mirrored, (4, 4))):
        picture.paste(image, corner)
    picture.paste(tile(3), (12, 12))
    return picture


def packed(data, method=""):
    text = base64.encodebytes(data).decode()
    return f'<data encoding="base64" compression="{method}">\n {text}</data>'


def names(stage, number=1):
    return [stage.manifest.name_of(placed.type) for placed in stage.screen(number).objects]


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\r\n' + ",\r\n".join(map(str, GIDS)) + ",\r\n</data>",
        "<data>" + "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in GIDS) + "</data>",
        packed(RAW),
        packed(gzip.compress(RAW), "gzip"),
        packed(zlib.compress(RAW), "zlib"),
        packed(zstd.compress(RAW), "zstd"),
    ],
    ids=["csv", "xml", "base64", "gzip", "zlib", "zstd"],
)
def test_every_encoding_gives_the_same_backdrop(imported, data):
    stage, losses = imported(write_map(f'<layer width="4" height="4">{data}</layer>'))
    assert render_screen(stage, 1) == expected_picture()
    assert (stage.screen(1).key, losses) == (0, {})


def test_json_from_before_tiled_1_2(imported):
    tileset()
    tiles = {"firstgid": 1, "image": "tiles.png", "tilewidth": 4, "tileheight": 4, "name": "t"}
    tiles["tiles"] = {"1": {"animation": [{"tileid": n, "duration": 100} for n in (1, 0)]}}
    tiles["tileproperties"] = {"1": {"hurts": True}}
    cells = {"type": "tilelayer", "width": 4, "height": 4, "name": None, "properties": {"a": "b"}}
    cells["data"] = [float(gid - 2**32 if gid & FLIP_X else gid) for gid in GIDS]
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    Path("old.json").write_text(json.dumps(sizes | {"tilesets": [tiles], "layers": [cells]}))
    stage, losses = imported("old.json")
    assert render_screen(stage, 1) == expected_picture()
    assert stage.manifest.objects[1].properties == {"hurts": True}
    assert losses == {"custom properties": 1}


def test_an_old_map_saved_on_windows(imported):
    Path("Art").mkdir()
    noise((16, 4)).save("Art/Tiles.BMP")
    tiles = '<tileset firstgid="1" name="é"><image source="art\\tiles.bmp"/></tileset>'
    unused = '<tileset firstgid="99" source="gone.tsx"/>'
    text = write_map(layer(*GIDS), tiles=tiles + unused).read_text().replace("UTF-8", "ISO-8859-1")
    doctype = '<!DOCTYPE map SYSTEM "map.dtd">\n<map '
    Path("OLD.TMX").write_text("\n" + text.replace("<map ", doctype), "latin-1", newline="\r\n")
    assert render_screen(imported("OLD.TMX")[0], 1) == expected_picture()


def test_rectangles_become_boxes_and_other_shapes_are_counted(imported):
    stage, losses = imported(
        write_map(
            objects(
                'x="-1" y="2" width="3" height="4"',
                'x="0.6" y="0" width="2" height="2.2"',
                'x="8" y="8" width="4" height="2" rotation="90"',
                'x="8" y="8" width="4" height="4" rotation="45"',
                'x="5" y="5"',
                '<object width="2" height="2"><ellipse/></object>',
                '<object><polygon points="0,0 1,1 0,1"/></object>',
                attributes='visible="0"',
            )
        )
    )
    assert stage.screen(1).boxes == ((-1, 2, 3, 4), (1, 0, 2, 2), (6, 8, 2, 4), (5, 8, 6, 6))
    assert losses == {
        "ellipses": 1,
        "fractional positions or sizes": 1,
        "polygons": 1,
        "rectangles with no area": 1,
        "rotated rectangles": 1,
    }


def test_named_layers_give_the_boxes(imported, refusal):
    wall, trigger = 'width="1" height="1"', 'width="2" height="2"'
    source = write_map(
        f'<group name="Solid" offsetx="3">{objects(wall)}</group>',
        objects(trigger, attributes='name="triggers"'),
        layer(1, 1, 0, 1, 1, 1, attributes='name="mask" visible="0"'),
    )
    assert imported(source)[1] == {"tiles on hidden layers": 5}
    stage, losses = imported(source, "--layer", "solid", "--layer", "mask")
    assert stage.screen(1).boxes == (
        (3, 0, 1, 1),
        Box(0, 0, 2, 2, class_name="triggers"),
        (0, 0, 8, 8),
        (12, 0, 4, 4),
    )
    assert not losses
    assert "did you mean 'triggers'" in refusal(source, "out", "--layer", "trigger")


@pytest.mark.parametrize(("order", "expected"), [("topdown", [4, 8]), ("index", [8, 4])])
def test_objects_anchor_bottom_left_in_tileds_order(imported, order, expected):
    things = objects('gid="1" y="12"', 'gid="1" y="8"', attributes=f'draworder="{order}"')
    stage, _ = imported(write_map(things))
    assert [placed.y for placed in stage.screen(1).objects] == expected
    assert len(stage.manifest.objects) == 1


def test_a_templates_gid_counts_in_its_own_tileset(imported):
    Path("parts").mkdir()
    noise((2, 2), seed=5).save("parts/key.png")
    Path("parts/keys.tsx").write_text(
        '<tileset name="keys"><tile id="7"><image source="key.png"/></tile></tileset>'
    )
    Path("parts/key.tx").write_text(
        '<template><tileset firstgid="1" source="keys.tsx"/><object gid="8" type="pickup">'
        '<properties><property name="opens" type="int" value="3"/></properties></object></template>'
    )
    instances = ('template="parts/key.tx" y="2"', 'template="parts/key.tx" gid="2" y="9"')
    stage, _ = imported(write_map(objects(*instances)))
    assert stage.directory[1].frames[0].convert("RGB") == noise((2, 2), seed=5)
    assert stage.directory[2].frames[0].convert("RGB") == tile(1)
    own = [placed.data.entries for placed in stage.screen(1).objects]
    assert own == 2 * [{"class": "pickup", "properties": {"opens": 3}}]
    assert names(stage) == ["key", "tiles-1"]


@pytest.mark.parametrize(
    ("first", "rate", "holds", "lost"),
    [(100, 30, (3, 6), {}), (150, 60, (9, 12), {}), (77, 60, (5, 12), {"frame durations": 1})],
)
def test_animated_tiles_keep_their_timing(imported, first, rate, holds, lost):
    animation = ANIMATION.replace('"100"', f'"{first}"')
    stage, losses = imported(write_map(layer(0, 4), tiles=tileset(animation)))
    assert stage.screen(1).objects == ((1, 4, 0, 0),)
    assert (stage.manifest.ticks_per_second, stage.directory[1].holds, losses) == (
        rate,
        holds,
        lost,
    )
    assert render_screen(stage, 1, holds[0]).crop((4, 0, 8, 4)) == tile(1)


def test_part_of_a_picture_fitted_to_the_grid(imported):
    noise((16, 4)).save("tiles.png")
    part = '<tile id="5" x="3" y="1" width="2" height="1"><image source="tiles.png"/></tile>'
    fitted = 'tilerendersize="grid" fillmode="preserve-aspect-fit"'
    stage, _ = imported(write_map(layer(6), tiles=f"<tileset {fitted}>{part}</tileset>"))
    assert stage.backdrop(1).getbbox() == (0, 1, 4, 3)
    assert stage.backdrop(1).getpixel((3, 2))[:3] == noise((16, 4)).getpixel((4, 1))


@pytest.mark.parametrize("options", [[], ["--foreground"]])
def test_tiles_in_front_of_an_object_stay_in_front(imported, options):
    stage, losses = imported(write_map(objects('gid="1" y="4"'), layer(2, 0, 3)), *options)
    assert names(stage) == ["tiles-0", "foreground-001"]
    assert render_screen(stage, 1).crop((0, 0, 4, 4)) == tile(1)
    assert stage.backdrop(1).getbbox() == (8, 0, 12, 4)
    assert losses == {"still pictures in front of objects": 1}


def test_tiles_in_front_of_an_object_go_behind_on_request(imported):
    stage, losses = imported(write_map(objects('gid="1" y="4"'), layer(2)), "--no-foreground")
    assert (names(stage), losses) == (["tiles-0"], {"still pictures in front of objects": 1})


@pytest.mark.parametrize(
    ("commands", "left"),
    [
        ("cursor 1 1", ["tiles-1", "foreground-001"]),
        ("select 0 0 6 6", ["tiles-1", "foreground-001"]),
        ("cursor 1 1; cycle", ["tiles-0", "tiles-1"]),
        ("cursor 1 1; box 9 1 2 2; cursor 9 1; cycle", ["tiles-0", "tiles-1", "foreground-001"]),
        ("select 0 0 16 16", []),
    ],
)
def test_a_foreground_is_picked_last_and_only_where_it_draws(convert, commands, left):
    things = objects('gid="1" y="4"', 'gid="2" x="12" y="16"')
    convert(write_map(things, layer(3, *[0] * 14, 3)), "out")
    script = [word for line in [*commands.split("; "), "delete"] for word in ("-c", line)]
    assert CliRunner().invoke(main, ["edit", "out", *script]).exit_code == 0
    assert names(load_stage("out")) == left


def test_a_layer_of_boxes_is_not_drawn_and_its_slopes_are_counted(imported, refusal):
    slope = '<tile id="2"><objectgroup><object><polygon points="0,4 4,0 4,4"/></object>'
    tiles = tileset(slope + "</objectgroup></tile>")
    sheet = noise((16, 4)).convert("RGBA")
    sheet.putpixel((4, 0), 0)
    sheet.save("tiles.png")
    walls = layer(1, 2, 2, 3, attributes='name="walls"')
    source = write_map(layer(4), layer(0, 0, 0, 0, 4), walls, tiles=tiles)
    stage, losses = imported(source, "--layer", "walls")
    assert (stage.screen(1).boxes, stage.backdrop(1).getbbox()) == (((0, 0, 16, 4),), (0, 0, 4, 8))
    assert losses == {
        "different tiles on a layer of boxes": 3,
        "layers of still pictures": 2,
        "slopes and other tiles that don't fill their cell": 3,
        "tiles on layers of boxes": 4,
    }
    stage, _ = imported(source, "--layer", "walls", "--draw")
    assert stage.backdrop(1) == imported(source)[0].backdrop(1)
    assert "needs --layer" in refusal(source, "out", "--draw")


def test_an_animation_rests_on_a_frame_of_no_duration(imported):
    ending = '<frame tileid="2" duration="0"/><frame tileid="3" duration="9"/></animation>'
    tiles = tileset(ANIMATION.replace("</animation>", ending))
    stage, losses = imported(write_map(layer(4), tiles=tiles))
    shown = [render_screen(stage, 1, tick).crop((0, 0, 4, 4)) for tick in (0, 3, 9, 10, 999_999)]
    assert shown == [tile(0), tile(1), tile(2), tile(2), tile(2)]
    assert losses == {"animations that stop": 1}


def test_missing_and_misfit_frames_are_counted(imported):
    noise((2, 2)).save("small.png")
    frames = ANIMATION.replace("</animation>", '<frame tileid="9" duration="100"/></animation>')
    tiles = tileset(frames + '<tile id="1"><image source="small.png"/></tile>')
    assert imported(write_map(layer(4), tiles=tiles))[1] == {
        "frames of another size than their tile": 1,
        "frames that no tileset has": 1,
    }


def test_a_sheet_that_has_grown_wider_is_reported(imported):
    tiles = tileset().replace("<image", '<image width="8"')
    _, losses = imported(write_map(layer(1), tiles=tiles))
    assert losses == {"tilesets whose picture has changed in width": 1}


def test_a_hidden_tile_object_is_kept_and_draws_nothing(imported):
    stage, losses = imported(write_map(objects('gid="1" y="4" visible="0"')))
    assert (names(stage), losses) == (["tiles-0-hidden"], {"hidden tile objects": 1})
    assert render_screen(stage, 1).getcolors() == [(256, VOID)]


def test_cutting_up_changes_no_pixel(imported, convert):
    things = objects('gid="2" x="5" y="9"', 'x="-2" y="1" width="10" height="2"', 'gid="1" x="99"')
    source = write_map(layer(*GIDS), things, layer(0, 0, 0, 0, 0, 4), tiles=tileset(ANIMATION))
    whole, _ = imported(source)
    cut, losses = imported(source, "--screen", "6x7")
    assert (cut.manifest.size, cut.manifest.columns) == ((6, 7), 3)
    assert [cut.screen(n).boxes for n in (1, 2)] == [((-2, 1, 8, 2),), ((0, 1, 2, 2),)]
    assert cut.screen(3).objects[0][1:3] == (87, -4)
    assert losses == {
        "boxes across screens": 1,
        "grids that don't divide --screen": 1,
        "objects across screens": 1,
    }
    convert("stage1", "cut.png", "--tick", "4")
    picture = Image.open("cut.png").crop((0, 0, 16, 16))
    assert share_differing(picture, render_screen(whole, 1, 4)) == 0


def test_an_infinite_map_loses_no_chunk(imported):
    chunk = f'<chunk x="-4" y="-8" width="4" height="4">{",".join(map(str, GIDS))}</chunk>'
    cells = f'<layer><data encoding="csv">{chunk}</data></layer>'
    stage, _ = imported(write_map(cells, objects('width="1" height="1"'), infinite=1))
    assert render_screen(stage, 1) == expected_picture()
    assert stage.screen(1).boxes == ((16, 32, 1, 1),)


@pytest.mark.parametrize(("offset", "left"), [(8, 8), (-3, 0)])
def test_an_infinite_map_grows_to_hold_a_layer_that_is_offset(imported, offset, left):
    chunk = f'<chunk width="4" height="4">{",".join(map(str, GIDS))}</chunk>'
    cells = f'<layer offsetx="{offset}"><data encoding="csv">{chunk}</data></layer>'
    stage, losses = imported(write_map(cells, infinite=1))
    assert render_screen(stage, 1).crop((left, 0, left + 16, 16)) == expected_picture()
    assert set(losses) <= {"infinite maps"}


def test_what_the_maps_edge_cuts_is_counted(imported):
    picture = '<imagelayer offsetx="1"><image source="tiles.png"/></imagelayer>'
    source = write_map(picture, layer(1, 1, 1, 1, 0, 0, 0, 1, attributes='offsetx="2"'))
    assert imported(source)[1] == {
        "image layers that reach past the map's edge": 1,
        "layers of still pictures": 2,
        "tiles that reach past the map's edge": 2,
    }
    assert imported(source, "--screen", "20x16")[1] == {"layers of still pictures": 2}


def test_tiles_that_are_not_drawn_are_counted(imported):
    _, losses = imported(write_map(layer(9, 1, 1, 1, attributes='offsetx="8"')))
    assert losses == {"tiles off the map": 2, "tiles that no tileset has": 1}


def write_world(**content):
    for index, name in enumerate(("m-1_0.tmx", "m0_1.tmx"), start=1):
        write_map(objects(f'width="{index}" height="1"'), name=name)
    Path("w.world").write_text(json.dumps(content))
    return "w.world"


def box_widths(stage):
    return {n: stage.screen(n).boxes[0].width for n in stage.used_screens()}


@pytest.mark.parametrize(
    "regexp",
    [
        r"m(-?\d+)_(\d+)\.tmx",
        r"m(?<x>-?\d+)_(?'y'\d+)(?<!x)\.tmx",
        r"m(-?[[:digit:]]+)_(\d+)\Q.tmx\E\z",
    ],
)
def test_a_world_on_a_grid_keeps_its_shape(imported, regexp):
    Path("m5_5.tmx").mkdir()
    pattern = {"regexp": regexp, "multiplierX": 16, "multiplierY": 16}
    stage, losses = imported(write_world(patterns=[pattern]))
    assert (box_widths(stage), losses) == ({1: 1, 14: 2}, {})


def test_a_loose_world_is_listed_or_cut_as_one_plane(imported):
    world = write_world(maps=[{"fileName": "m-1_0.tmx"}, {"fileName": "m0_1.tmx", "x": 23}])
    stage, losses = imported(world)
    assert (box_widths(stage), losses) == ({1: 1, 2: 2}, {"map positions": 2})
    stage, _ = imported(world, "--screen", "40x16")
    assert stage.screen(1).boxes == ((0, 0, 1, 1), (23, 0, 2, 1))


def test_force_replaces_the_stage_and_nothing_else(convert, refusal):
    convert(write_map(layer(*GIDS), objects('gid="1" name="old"')), "out", "--screen", "8x8")
    for name in ("out/notes.txt", "out/art/mine.png", "out/levels/README"):
        Path(name).write_text("mine")
    write_map(objects('width="1" height="1"'), name="out/new.tmx", tiles="")
    assert "--force" in refusal("out/new.tmx", "out")
    convert("out/new.tmx", "out", "--force")
    assert load_stage("out").used_screens() == [1]
    assert sorted(str(path) for path in Path("out").rglob("*") if path.is_file()) == [
        "out/art/mine.png",
        "out/levels/001.lvl",
        "out/levels/README",
        "out/new.tmx",
        "out/notes.txt",
        "out/stage.toml",
    ]
