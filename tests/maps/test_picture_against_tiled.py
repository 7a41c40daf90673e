"""A map's picture beside tmxrasterizer's, as it was read and after random edits."""

import random
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.convert import test_against_tiled as imports
from tests.convert.maps import (
    layer,
    needs_tiled,
    noise,
    objects,
    rasterized,
    run_tiled,
    share_differing,
    tileset,
    write_map,
)
from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.pictures import chunks_layer, in_scratch_folder, loaded  # noqa: F401
from tests.maps.predicting import EDITS, predicted, toggle_layer
from tui_editor.core import edit
from tui_editor.core.maps.render.map_image import render_map

pytestmark = needs_tiled
GROUND = "#406080"
VISIBLE_EDITS = [each for each in EDITS if each is not toggle_layer]  # it might hide all the rest


def on_ground(image):
    return Image.alpha_composite(Image.new("RGBA", image.size, GROUND), image)


def shifted_layers_in_a_hidden_and_a_shown_group():
    shown = layer(1, 2, 3, 4, attributes='offsetx="-3" offsety="2"')
    hidden = f'<group visible="0">{layer(4, 4, 4, 4, 4)}</group>'
    thing = objects('gid="2" x="5" y="9"', 'gid="3" x="0" y="4" visible="0"')
    return write_map(f'<group offsetx="1" offsety="5">{shown}{thing}</group>', hidden)


def objects_drawn_from_the_top_down_and_in_file_order():
    things = ('gid="1" x="2" y="7"', 'gid="2" x="0" y="5"')
    in_order = objects(*things, attributes='draworder="index" offsetx="8"')
    return write_map(objects(*things), in_order)


def a_collection_with_sparse_ids_and_large_tiles():
    noise((9, 7)).save("a.png")
    noise((2, 3), seed=1).save("b.png")
    tiles = '<tile id="0"><image source="a.png"/></tile><tile id="7"><image source="b.png"/></tile>'
    collection = f'<tileset firstgid="1" name="c" tilewidth="9" tileheight="7">{tiles}</tileset>'
    return write_map(layer(0, 8, 0, 0, 1, 0, 1, 8, 0, 1), tiles=collection, renderorder="right-up")


def an_infinite_map_before_the_origin():
    return write_map(chunks_layer({(-32, -16): 1, (0, 0): 2}), infinite=1)


def a_picture_that_repeats_one_way():
    tiles = tileset()
    picture = '<imagelayer repeaty="1" opacity="0.5"><image source="tiles.png"/></imagelayer>'
    return write_map(layer(1, 2, 3), picture, tiles=tiles, width=8)


def parallax():
    return write_map(layer(1, 2, 3, 4, 1, attributes='parallaxx="0.5" parallaxy="2"'))


@pytest.mark.parametrize(
    "make",
    [
        imports.flipped_tall_tiles,
        imports.tall_tiles_over_an_animated_one,
        imports.turned_and_scaled_objects,
        imports.tinted_groups_and_image_layers,
        imports.a_tint_on_partly_clear_tiles_in_front_of_an_object,
        imports.a_sheet_with_margins_and_a_colour_key,
        shifted_layers_in_a_hidden_and_a_shown_group,
        objects_drawn_from_the_top_down_and_in_file_order,
        a_collection_with_sparse_ids_and_large_tiles,
        an_infinite_map_before_the_origin,
        a_picture_that_repeats_one_way,
        parallax,
    ],
)
def test_our_picture_is_tileds(make):
    source = make()
    theirs = rasterized(source, "--no-smoothing", ground=GROUND)
    assert share_differing(on_ground(render_map(loaded(source))), theirs, tolerance=3) == 0


@pytest.mark.parametrize("tick", [50, 150, 290, 350])
def test_animated_tiles_keep_tileds_time(tick):
    source = imports.tall_tiles_over_an_animated_one()
    theirs = rasterized(source, "--advance-animations", str(tick), ground=GROUND)
    assert share_differing(on_ground(render_map(loaded(source), tick)), theirs) == 0


def cut_out_tiles(folder):
    """tmxrasterizer 1.8 can't draw a tile that is a part of a collection's picture."""
    tree = ElementTree.parse(folder / "forest.tsx")
    for part in tree.iter("tile"):
        x, y, width, height = (int(part.attrib.pop(key)) for key in ("x", "y", "width", "height"))
        image, name = part.find("image"), f"{part.get('id')}.png"
        cut = Image.open(folder / image.get("source")).crop((x, y, x + width, y + height))
        cut.save(folder / name)
        image.attrib = {"source": name}
    tree.write(folder / "forest.tsx")


def tileds_picture(source):
    """Without the outlines that it gives shapes, and without text, whose fonts differ."""
    if source.parent.name == "forest":
        cut_out_tiles(source.parent)
    run_tiled("tiled", "--export-map", "--detach-templates", "tmx", source, "plain.tmx")
    tree = ElementTree.parse("plain.tmx")
    for group in tree.iter("objectgroup"):
        group[:] = [thing for thing in group if thing.get("gid")]
    tree.write("plain.tmx")
    return rasterized("plain.tmx", ground=tree.getroot().get("backgroundcolor", GROUND))


def without_text(document):
    for index, each in enumerate(document.layers):
        if each.objects:
            kept = [thing for thing in each.objects if thing.spec.shape != "text"]
            document = document.with_layer(index, each.with_objects(kept))
    return document


@pytest.mark.parametrize("seed", [None, 1], ids=["as read", "edited"])
@pytest.mark.parametrize("name", REAL_MAPS)
def test_real_maps_look_as_they_do_in_tiled(name, seed, tmp_path, record_property):
    source = Path(copy_of(name, tmp_path))
    before = document = without_text(loaded(source))
    if seed:
        edit(source, *predicted(source, random.Random(f"{name} {seed}"), VISIBLE_EDITS).lines)
        document = without_text(loaded(source))
    ours, theirs = on_ground(render_map(document)), tileds_picture(source)
    if seed and any(layer.tiles for layer in before.layers):
        assert ours != on_ground(render_map(before))
    slightly, clearly = (share_differing(ours, theirs, tolerance) for tolerance in (3, 32))
    record_property("differing", (slightly, clearly))
    # Tiles that are stretched or turned, or lie between pixels, are smoothed in another way.
    has_tile_objects = any(each.spec.gid or each.spec.template for each in document.objects)
    assert (clearly < 0.0005 and slightly < 0.05) if has_tile_objects else slightly == 0
