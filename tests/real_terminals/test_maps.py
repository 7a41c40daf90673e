"""A map in a real terminal has its tileset's own pixels."""

import base64
import shutil
import struct
import zlib
from itertools import product
from random import Random
from xml.etree import ElementTree

from PIL import Image, ImageOps

from tests.convert.maps import FLIP_X, write_map
from tests.helpers.pixels import pixel_art
from tests.maps.pictures import rows_layer
from tests.real_terminals.game import PARK_CURSOR
from tests.real_terminals.sighting import enlarged, scaled

SIDE, COLUMNS, ROWS = 8, 20, 11
AROUND_CURSOR = (141, 77, 155, 91)  # which outlines its tile
CLEAR_IN_PART = 9  # the last gid
TILES = [pixel_art((SIDE, SIDE), gid, 0.5 * (gid == CLEAR_IN_PART)) for gid in range(10)]
TILESET = f"""
<tileset firstgid="1" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}">
 <image source="tiles.png"/>
 <tile id="0">
  <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation>
 </tile>
</tileset>"""


def random_rows(gids):
    chance = Random(len(gids))
    return [chance.choices(gids, k=COLUMNS) for _ in range(ROWS)]


def picture_of(layers, tiles):
    image = Image.new("RGBA", (COLUMNS * SIDE, ROWS * SIDE))
    for rows, x, y in product(layers, range(COLUMNS), range(ROWS)):
        if gid := rows[y][x]:
            tile = ImageOps.mirror(tiles[gid - FLIP_X]) if gid & FLIP_X else tiles[gid]
            image.alpha_composite(tile, (x * SIDE, y * SIDE))
    return image


def test_a_map_is_exact_when_painted_and_when_animated(terminal, tmp_path):
    sheet = Image.new("RGBA", (SIDE * CLEAR_IN_PART, SIDE))
    for index, tile in enumerate(TILES[1:]):
        sheet.paste(tile, (index * SIDE, 0))
    sheet.save(tmp_path / "tiles.png")
    ground = random_rows([*range(1, CLEAR_IN_PART), 3 | FLIP_X])
    front = random_rows([0, 0, 0, CLEAR_IN_PART])
    write_map(
        rows_layer(ground, 'name="ground"'),
        rows_layer(front, 'name="front"'),
        name=tmp_path / "map.tmx",
        tiles=TILESET,
        width=COLUMNS,
        height=ROWS,
        tilewidth=SIDE,
        tileheight=SIDE,
    )

    def until_exact(zoom, tiles=TILES):
        picture = enlarged(picture_of([ground, front], tiles), zoom)
        terminal.until_shows(picture, ignored=[scaled(AROUND_CURSOR, zoom)])

    terminal.type("tui-editor map.tmx\n").until_coloured()
    terminal.type(f"{PARK_CURSOR}:zoom 200\n")
    until_exact(zoom=2)
    terminal.type(f":zoom 400\n:tile ground 3 2 5\n:tile front 7 7 9\n{PARK_CURSOR}")
    ground[2][3], front[7][7] = 5, CLEAR_IN_PART
    until_exact(zoom=4)
    terminal.type("]")
    until_exact(zoom=4, tiles=[TILES[0], TILES[2], *TILES[2:]])


def test_a_real_map_has_its_tiles_pixels_as_it_scrolls(corpus, terminal, tmp_path):
    folder = shutil.copytree(corpus / "games/desert", tmp_path / "desert")
    data = ElementTree.parse(folder / "desert.tmx").findtext("layer/data")
    gids = struct.unpack("<1600I", zlib.decompress(base64.b64decode(data)))
    sheet = Image.open(folder / "tmw_desert_spacing.png")
    desert = Image.new("RGB", (1280, 1280))
    for index, gid in enumerate(gids):
        top, left = (1 + 33 * place for place in divmod(gid - 1, 8))
        tile = sheet.crop((left, top, left + 32, top + 32))
        desert.paste(tile, (index % 40 * 32, index // 40 * 32))

    if terminal.tolerance:  # the tiles have 717 colours, and sixel has room for 256
        terminal.tolerance = 32
    terminal.type("tui-editor desert/desert.tmx\n").until_coloured()
    terminal.type(":zoom 100\n:cursor 0 0\n")
    terminal.until_shows(desert.crop((40, 40, 640, 400)))
    terminal.type(":cursor 1279 1279\n")
    terminal.until_shows(desert.crop((640, 880, 1240, 1240)))
