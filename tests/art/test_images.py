import io
import json
from random import Random

import pytest
from PIL import Image

from tests.helpers import images
from tests.helpers.documents import stage_folder
from tests.helpers.images import DEPTHS, GREY, INDEXED, RGB, pixels, random_gif, random_png
from tui_editor.core import FormatError, load_stage
from tui_editor.core.art.images import decode_image

CODINGS = [
    (colour_type, depth, keyed)
    for colour_type, depths in DEPTHS.items()
    for depth in depths
    for keyed in ([False, True] if colour_type in (GREY, RGB, INDEXED) else [False])
]


def assert_alike(frames, wanted):
    assert len(frames) == len(wanted)
    for frame, colours in zip(frames, wanted, strict=True):
        found = [value for colour in pixels(frame) for value in colour]
        assert found == pytest.approx([value for colour in colours for value in colour], abs=2)


def saved(form, count=2, **options):
    first, *rest = (Image.new("RGB", (2, 2), (40 * shade, 0, 0)) for shade in range(count))
    file = io.BytesIO()
    first.save(file, form, save_all=True, append_images=rest, **options)
    return file.getvalue()


@pytest.mark.parametrize(("colour_type", "depth", "keyed"), CODINGS)
def test_every_kind_of_png_has_the_pixels_of_the_specification(colour_type, depth, keyed):
    random = Random(1)
    for count, stand_in in [(1, False), (5, False), (5, True)] * 2:
        for interlaced in (False, True):
            size = (random.randint(1, 10), random.randint(1, 10))
            options = {"interlaced": interlaced, "count": count, "stand_in": stand_in}
            data, wanted = random_png(random, size, colour_type, depth, keyed=keyed, **options)
            assert_alike(decode_image(data).frames, wanted)


def test_gifs_are_composed_as_browsers_compose_them():
    random = Random(2)
    for _ in range(200):
        size = (random.randint(1, 10), random.randint(1, 10))
        data, wanted = random_gif(random, size, random.randint(1, 5))
        assert list(map(pixels, decode_image(data).frames)) == wanted


def test_backdrops_and_tilesets_have_the_same_pixels_as_art(cli, tmp_path):
    data, wanted = random_png(Random(3), (8, 8), RGB, 16, keyed=True, interlaced=False)
    assert images.CLEAR in wanted[0]
    root = stage_folder(tmp_path)
    (root / "backdrops").mkdir()
    (root / "backdrops/001.png").write_bytes(data)
    assert_alike([load_stage(root).backdrop(1)], wanted)
    tile = {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "t", "image": "stage/backdrops/001.png", **tile}
    layer = {"type": "tilelayer", "width": 1, "height": 1, "data": [1]}
    tiled_map = {"width": 1, "height": 1, "tilesets": [tileset], "layers": [layer], **tile}
    (tmp_path / "map.tmj").write_text(json.dumps(tiled_map))
    cli("convert", tmp_path / "map.tmj", tmp_path / "imported")
    assert_alike([load_stage(tmp_path / "imported").backdrop(1)], wanted)


@pytest.mark.parametrize(
    ("form", "delays", "wanted"),
    [("GIF", [0, 10, 20], (100, 100, 20)), ("PNG", [0, 10, 250], (100, 10, 250))],
)
def test_timing(form, delays, wanted):
    assert decode_image(saved(form, 3, duration=delays)).milliseconds == wanted


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (saved("GIF"), "play 1 time,"),
        (saved("GIF", loop=2), "play 3 times"),
        (saved("PNG", loop=2), "play 2 times"),
        (saved("GIF", loop=0)[:-1], "frames may be missing"),
    ],
    ids=range(4),
)
def test_what_an_object_cannot_show_is_noted(data, note):
    (found,) = decode_image(data).notes
    assert note in found


def test_loops_and_stills_need_no_note():
    for data in (saved("GIF", loop=0), saved("PNG", loop=0), saved("GIF", 1), saved("PNG", 1)):
        assert not decode_image(data).notes


@pytest.mark.parametrize("form", ["GIF", "PNG"])
def test_a_cut_off_file_never_passes_for_a_shorter_one(form):
    data = saved(form, 3, loop=0)
    for length in range(len(data)):
        try:
            art = decode_image(data[:length])
        except FormatError:
            continue
        assert art.notes or art == decode_image(data)


def test_a_changed_byte_never_gives_another_png():
    data = saved("PNG", 3)
    for at in range(len(data)):
        try:
            art = decode_image(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        except FormatError:
            continue
        assert art == decode_image(data), at
