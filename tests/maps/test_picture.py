"""A map as an image: scales, damage, animation, export and the API."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from tests.convert.maps import ANIMATION, layer, objects, write_map
from tests.maps.pictures import (
    BLUE,
    CLEAR,
    CROSS,
    GREEN,
    RED,
    WHITE,
    chunks_layer,
    colours_in,
    in_scratch_folder,  # noqa: F401
    picture_of,
    plain_tiles,
    rows_layer,
)
from tui_editor.core import EditorError, Rect

COLOURS = (RED, GREEN, BLUE, WHITE)


@pytest.mark.parametrize("side", [24, 49, 70])
@pytest.mark.parametrize("dots", [1, 2, 4, 8, 16])
def test_at_whole_dots_a_tile_each_has_just_its_own_dots(side, dots):
    rows = [[(x + 2 * y) % 4 + 1 for x in range(60)] for y in range(3)]
    things = objects(
        *(f'gid="{gid}" x="{x * side}" y="{4 * side}"' for x, gid in enumerate(rows[0]))
    )
    sizes = {"tilewidth": side, "tileheight": side, "width": 60, "height": 4}
    source = write_map(rows_layer(rows), things, tiles=plain_tiles(side), **sizes)
    wanted = Image.new("RGBA", (60, 4))
    wanted.putdata([COLOURS[gid - 1] for row in [*rows, rows[0]] for gid in row])
    wanted = wanted.resize((60 * dots, 4 * dots), Image.Resampling.NEAREST)
    assert picture_of(source, scale=dots / side) == wanted


@pytest.mark.parametrize("scale", [0.9, 0.37, 0.21, 0.09, 0.03])
def test_at_any_scale_a_full_layer_has_no_seams(scale):
    source = write_map(rows_layer([[2] * 90] * 70), tiles=plain_tiles(), width=90, height=70)
    image = picture_of(source, scale=scale)
    assert colours_in(image.crop((0, 0, image.width - 1, image.height - 1))) == {GREEN}


def test_far_out_an_infinite_map_keeps_its_places():
    chunks = {(x, y): 1 + (x < 0) for x in range(-160, 160, 16) for y in range(-32, 32, 16)}
    image = picture_of(
        write_map(chunks_layer(chunks), tiles=plain_tiles(), infinite=1), scale=1 / 64
    )
    assert image.size == (20, 4)
    assert colours_in(image.crop((0, 0, 10, 4))) == {GREEN}
    assert colours_in(image.crop((10, 0, 20, 4))) == {RED}


def test_a_large_tile_shows_from_a_square_that_is_out_of_view():
    source = write_map(layer(*[0] * 12, 3), tiles=plain_tiles(16))
    assert colours_in(picture_of(source, area=Rect(12, 0, 4, 4))) == {BLUE}


def test_a_vast_object_and_a_fine_pattern_are_drawn_only_where_they_show():
    tiles = plain_tiles()
    Image.new("RGBA", (1, 1), BLUE).save("dot.png")
    pattern = '<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>'
    vast = objects('gid="1" x="8" y="900000000" width="900000000" height="900000000"')
    source = write_map(pattern, vast, tiles=tiles, width=10**6, height=10**6)
    image = picture_of(source, area=Rect(0, 0, 16, 1))
    assert [image.getpixel((x, 0)) for x in (7, 8)] == [BLUE, RED]
    assert colours_in(picture_of(source, scale=1e-5)) == {RED}


def test_the_ground_is_clear_unless_the_map_has_a_background_colour():
    assert colours_in(picture_of(write_map(layer()))) == {CLEAR}
    assert colours_in(picture_of(write_map(layer(), backgroundcolor="#0000ff"))) == {BLUE}


@pytest.mark.parametrize("content", [None, b"not a picture"])
def test_tiles_without_their_picture_are_crosses_and_the_rest_is_drawn(cli, content):
    if content:
        Path("bad.png").write_bytes(content)
    bad = '<tileset firstgid="5" tilewidth="4" tileheight="4"><image source="bad.png"/></tileset>'
    tiles = plain_tiles() + bad + '<tileset firstgid="9" source="gone.tsx"/>'
    source = write_map(layer(1, 5, 9), objects('gid="5" x="12" y="4"'), tiles=tiles)
    result = cli("convert", source, "out.png", "--scale", "4")
    assert "bad.png" in result.output
    assert "gone.tsx" in result.output
    image = Image.open("out.png")
    first, *others = (colours_in(image.crop((x, 0, x + 16, 16))) for x in range(0, 64, 16))
    assert first == {RED}
    assert all(min(red, blue) > 0 == green for each in others for red, green, blue, _ in each)


def test_different_missing_tiles_can_be_told_apart():
    source = write_map(layer(1, 2, 1), tiles='<tileset firstgid="1" source="gone.tsx"/>')
    first, second, third = (picture_of(source, area=Rect(x, 0, 4, 4)) for x in (0, 4, 8))
    assert first == third != second


def test_a_missing_image_layer_is_marked():
    source = write_map(
        '<imagelayer><image source="gone.png"/></imagelayer>', tilewidth=8, tileheight=8
    )
    assert CROSS in colours_in(picture_of(source))


def test_frames_change_on_the_millisecond_in_layers_and_in_objects():
    source = write_map(layer(4), objects('gid="4" x="4" y="4"'), tiles=plain_tiles(inner=ANIMATION))
    seen = [colours_in(picture_of(source, tick=tick)) - {CLEAR} for tick in (99, 100, 299, 300)]
    assert seen == [{RED}, {GREEN}, {GREEN}, {RED}]


def test_an_animation_rests_on_a_frame_with_no_duration():
    source = write_map(layer(4), tiles=plain_tiles(inner=ANIMATION.replace("200", "0")))
    assert [picture_of(source, tick=tick).getpixel((0, 0)) for tick in (0, 10**6)] == [RED, GREEN]


def test_a_gif_has_each_frame_for_its_duration(cli):
    cli("convert", write_map(layer(4), tiles=plain_tiles(inner=ANIMATION)), "out.gif")
    frames = ImageSequence.Iterator(Image.open("out.gif"))
    seen = [(frame.convert("RGBA").getpixel((0, 0)), frame.info["duration"]) for frame in frames]
    assert seen == [(RED, 100), (GREEN, 200)]


def test_shapes_are_outlined_only_when_asked_for_and_text_is_set(cli):
    text = '<object x="20" y="0" width="40" height="20"><text color="#ff0000">III</text></object>'
    source = write_map(objects('x="1" y="1" width="9" height="9"', text), width=16, height=8)
    cli("convert", source, "plain.png")
    cli("convert", source, "boxes.png", "--boxes")
    plain, boxes = Image.open("plain.png"), Image.open("boxes.png")
    assert plain.getpixel((1, 5)) == boxes.getpixel((5, 5)) == CLEAR != boxes.getpixel((1, 5))
    assert 20 <= plain.getbbox()[0] < 40
    assert {colour[:3] for colour in colours_in(plain) - {CLEAR}} == {RED[:3]}


def test_a_picture_past_the_limit_is_shrunk_or_refused(cli, monkeypatch):
    monkeypatch.setattr("tui_editor.core.art.exporting.MAX_PIXELS", 100)
    source = write_map(layer(1))
    assert "at scale 0.5" in cli("convert", source, "out.png").output
    assert Image.open("out.png").size == (8, 8)
    assert "over the limit" in cli("convert", source, "big.png", "--scale", "1").output
    with pytest.raises(EditorError, match="over the limit"):
        picture_of(source)


def test_a_maps_own_art_is_not_written_over(cli):
    source = write_map(layer(1))
    before = Path("tiles.png").read_bytes()
    assert cli("convert", source, "tiles.png", "--force").exit_code == 2
    assert Path("tiles.png").read_bytes() == before


def test_tilesets_answer_from_what_they_state_without_pillow():
    source = write_map(objects('gid="2" x="3" y="9"'), tiles=plain_tiles(inner=ANIMATION))
    program = f"""
import sys, pathlib
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.tiled.placing import object_bounds
path = pathlib.Path({str(source)!r})
document = MapDocument.decode(path.read_bytes())
assets = Assets(path, document.spec)
assert assets.gids.has(4) and len(assets.gids.spec_of(4).animation) == 2
assert list(assets.gids.tilesets[0].numbers()) == [0, 1, 2, 3]
assert object_bounds(assets.resolved(document.objects[0].spec)) == (3, 5, 4, 4)
assert "PIL" not in sys.modules
assert not assets.gids.has(5)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
