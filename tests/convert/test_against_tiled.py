"""Our pictures beside tmxrasterizer's, and the public maps beside their counts."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.convert.maps import (
    ANIMATION,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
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
from tui_editor.core import load_stage
from tui_editor.core.stage.render.screen_image import VOID, render_screen

FLIPS = [x | y | d for x in (0, FLIP_X) for y in (0, FLIP_Y) for d in (0, FLIP_DIAGONAL)]
TALL = 'tilewidth="4" tileheight="8"'


def flipped_tall_tiles():
    tiles = tileset('<tileoffset x="1" y="-1"/>', TALL)
    noise((16, 8)).save("tiles.png")
    gids = (0,) * 4 + tuple(2 | flips for flips in FLIPS)
    return write_map(layer(*gids), tiles=tiles, renderorder="left-up")


def tall_tiles_over_an_animated_one():
    tiles = tileset(ANIMATION, TALL)
    noise((16, 8)).save("tiles.png")
    return write_map(layer(0, 0, 0, 0, 4, 3, 0, 0, 2, 4, 0, 0, 3, 3), tiles=tiles)


def turned_and_scaled_objects():
    things = [
        f'gid="{1 | flips}" x="{20 + 24 * (n % 4)}" y="{20 + 24 * (n // 4)}" '
        f'width="8" height="12" rotation="{90 * n}"'
        for n, flips in enumerate(FLIPS)
    ]
    tiles = tileset(attributes='tilewidth="4" tileheight="4" objectalignment="right"')
    return write_map(objects(*things), tiles=tiles, width=28, height=16)


def tinted_groups_and_image_layers():
    picture = '<imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>'
    inner = layer(1, 2, attributes='opacity="0.8"') + objects('gid="3" x="2" y="6"')
    return write_map(picture, f'<group opacity="0.5" tintcolor="#80ff40">{inner}</group>', layer(4))


def a_tint_on_partly_clear_tiles_in_front_of_an_object():
    tiles = tileset()
    sheet = noise((16, 4)).convert("RGBA")
    sheet.putalpha(noise((16, 4), seed=1).convert("L"))
    sheet.save("tiles.png")
    front = layer(1, 2, 0, 0, 3, 4, attributes='tintcolor="#c080ff40"')
    return write_map(objects('gid="3" x="2" y="6"'), front, tiles=tiles)


def a_sheet_with_margins_and_a_colour_key():
    tiles = tileset(attributes='tilewidth="4" tileheight="4" margin="1" spacing="2"')
    sheet = noise((13, 13))
    sheet.paste((255, 0, 255), (0, 3, 13, 9))
    sheet.save("tiles.png")
    return write_map(layer(1, 2, 3, 4), tiles=tiles.replace("<image", '<image trans="ff00ff"'))


@needs_tiled
@pytest.mark.parametrize(
    "make",
    [
        flipped_tall_tiles,
        tall_tiles_over_an_animated_one,
        turned_and_scaled_objects,
        tinted_groups_and_image_layers,
        a_tint_on_partly_clear_tiles_in_front_of_an_object,
        a_sheet_with_margins_and_a_colour_key,
    ],
)
def test_our_picture_is_tileds_from_either_form(imported, make):
    source = make()
    theirs = rasterized(source, "--no-smoothing")
    run_tiled("tiled", "--export-map", "json", source, "map.tmj")
    for form in (source, "map.tmj"):
        ours = render_screen(imported(form)[0], 1)
        assert share_differing(ours, theirs, tolerance=3) == 0


def test_the_public_maps_import_with_their_counts(corpus, convert):
    counts = json.loads((corpus / "tiled/counts.json").read_text())
    for index, (name, wanted) in enumerate(counts.items()):
        result = convert(corpus / "tiled" / name, index)
        stage = load_stage(str(index))
        screen, said = stage.screen(1), result.output.replace(",", "")
        names = [stage.manifest.name_of(placed.type) for placed in screen.objects]
        found = {
            "pixels": list(stage.manifest.size),
            "rect_objects": len(screen.boxes),
            "tile_objects": sum(not name.startswith("foreground-") for name in names),
            "animated_objects": sum(stage.directory[p.type].period > 1 for p in screen.objects),
        }
        for key, pattern in {
            "cells": r"(\d+) tiles",
            "ellipse_objects": r"ellipses: (\d+)",
            "polygon_objects": r"polygons: (\d+)",
            "polyline_objects": r"polylines: (\d+)",
            "text_objects": r"text objects: (\d+)",
            "parallax_layers": r"parallax layers: (\d+)",
        }.items():
            found[key] = sum(map(int, re.findall(pattern, said)))
        assert found == {key: wanted.get(key, 0) for key in found}, name


@needs_tiled
@pytest.mark.parametrize(
    "name",
    [
        "rs-tiled/tiled_base64_zlib_infinite.tmx",
        "rs-tiled/tiled_flipped.tmx",
        "rs-tiled/tiled_group_layers.tmx",
        "rs-tiled/tiled_object_template.tmx",
        "sticker-knight/map/sandbox.tmx",
        "sticker-knight/ui/title.json",
        "../games/arcade/tiled_maps/test_objects.json",
        "../games/hawkthorne/maps/forest.tmx",
        "../games/tuxemon/maps/cotton_town.tmx",
    ],
)
def test_the_public_maps_look_as_they_do_in_tiled(corpus, imported, name):
    source = corpus / "tiled" / name
    run_tiled("tiled", "--export-map", "--detach-templates", "tmx", source, "plain.tmx")
    tree = ElementTree.parse("plain.tmx")
    for group in tree.iter("objectgroup"):  # Tiled draws outlines for shapes
        group[:] = [thing for thing in group if thing.get("gid")]
    tree.write("plain.tmx")
    theirs = rasterized("plain.tmx", ground=tree.getroot().get("backgroundcolor", VOID))
    ours = render_screen(imported(source)[0], 1).crop((0, 0, *theirs.size))
    assert share_differing(ours, theirs, tolerance=32) < 0.0005


@needs_tiled
def test_tileds_forest_has_its_platforms_in_front(corpus, imported):
    """tmxrasterizer 1.8 needs each tile cut out into a picture of its own."""
    folder = corpus / "tiled/forest"
    tree = ElementTree.parse(folder / "forest.tsx")
    for part in tree.iter("tile"):
        x, y, width, height = (int(part.attrib.pop(key)) for key in ("x", "y", "width", "height"))
        image, name = part.find("image"), f"{part.get('id')}.png"
        Image.open(folder / image.get("source")).crop((x, y, x + width, y + height)).save(name)
        image.attrib = {"source": name}
    tree.write("forest.tsx")
    Path("forest.tmx").write_bytes((folder / "forest.tmx").read_bytes())
    ours = render_screen(imported(folder / "forest.tmx")[0], 1)
    assert share_differing(ours, rasterized("forest.tmx")) == 0


@needs_tiled
def test_an_exported_world_survives_tiled(samples, convert, imported):
    original = load_stage(samples / "prison")
    convert(samples / "prison", "out.world")
    number = max(original.used_screens(), key=lambda n: original.screen(n).key)
    exported = Path(f"out_files/{number:03}.tmx")
    run_tiled("tiled", "--export-map", "tmx", exported, exported)
    run_tiled("tiled", "--export-tileset", "tsx", *["out_files/objects.tsx"] * 2)
    stage, _ = imported("out.world")
    assert stage.screen(number) == original.screen(number)
    assert stage.manifest.chapters == original.manifest.chapters

    screen = original.screen(number)
    unstarted = screen._replace(objects=tuple(p._replace(start=0) for p in screen.objects))
    ours = render_screen(original.with_screen(number, unstarted), number)
    assert share_differing(ours, rasterized(exported, "--hide-layer", "boxes"), tolerance=2) == 0
    convert(samples / "prison", "ours.png")
    assert rasterized("out.world").size == Image.open("ours.png").size
