"""Writes a seeded Tiled map of any size as Tiled lays one out, without the product's code.

Its tiles are the sample keep's: the first layer is full, and the others are a fifth full.
"""

import base64
import gzip
import json
import math
import struct
import zlib
from compression import zstd
from random import Random

TILE = 16
TILESET = "keep/tiles.tsx"
FULL_SIZE = 650_000
_PACKERS = {
    "base64": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": zstd.compress,
}
_CHUNK = 16


def make_map(path, cells=FULL_SIZE, encoding="csv", layers=5, objects=200, infinite=False):
    """The suffix chooses TMX or JSON. Its folder must hold a copy of the samples."""
    chance = Random(7)
    height = _CHUNK * max(1, round(math.sqrt(cells / layers / 2) / _CHUNK))
    width = _CHUNK * math.ceil(cells / layers / height / _CHUNK)
    grids = [_rows(chance, width, height, 0.2 if index else 1) for index in range(layers)]
    things = [_thing(chance, number, width, height) for number in range(1, objects + 1)]
    head = {"version": "1.8", "orientation": "orthogonal", "width": width, "height": height}
    head |= {"tilewidth": TILE, "tileheight": TILE, "infinite": infinite}
    head |= {"nextlayerid": layers + 2, "nextobjectid": objects + 1}
    write = _tmx if path.suffix == ".tmx" else _json
    path.write_text(write(head, grids, things, encoding), encoding="utf-8")
    return path


def _rows(chance, width, height, share):
    def row():
        gids = []
        while len(gids) < width:
            gid = chance.randint(1, 72) if chance.random() < share else 0
            gids += [gid] * chance.randint(1, 6)
        return gids[:width]

    return [row() for _ in range(height)]


def _thing(chance, number, width, height):
    """The first is a door in the top left corner."""
    name = "door" if number == 1 else chance.choice(("slime", "guard", "coin"))
    x, y = (2, 2) if number == 1 else (chance.randrange(width), chance.randrange(height))
    place = {"x": x * TILE, "y": y * TILE, "width": TILE, "height": TILE}
    return {"id": number, "name": name, "type": "thing", **place}


def _chunks(rows):
    for y in range(0, len(rows), _CHUNK):
        for x in range(0, len(rows[0]), _CHUNK):
            area = {"x": x, "y": y, "width": _CHUNK, "height": _CHUNK}
            yield area, [row[x : x + _CHUNK] for row in rows[y : y + _CHUNK]]


def _packed(rows, encoding):
    data = b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)
    return base64.b64encode(_PACKERS[encoding](data)).decode()


def _encoding_fields(encoding):
    if encoding in ("base64", "csv"):
        return {"encoding": encoding}
    return {} if encoding == "xml" else {"encoding": "base64", "compression": encoding}


def _attributes(fields):
    spelled = {name: int(value) if type(value) is bool else value for name, value in fields.items()}
    return "".join(f' {name}="{value}"' for name, value in spelled.items())


def _tmx_cells(rows, encoding):
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    if encoding == "xml":
        tiles = (f'<tile gid="{gid}"/>' if gid else "<tile/>" for row in rows for gid in row)
        return "".join(f"\n   {tile}" for tile in tiles) + "\n  "
    return f"\n   {_packed(rows, encoding)}\n  "


def _tmx(head, grids, things, encoding):
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f"<map{_attributes(head)}>"]
    lines.append(f' <tileset firstgid="1" source="{TILESET}"/>')
    for number, rows in enumerate(grids, start=1):
        if head["infinite"]:
            data = "".join(
                f"\n   <chunk{_attributes(area)}>{_tmx_cells(part, encoding)}</chunk>"
                for area, part in _chunks(rows)
            )
        else:
            data = _tmx_cells(rows, encoding)
        lines += [
            f" <layer{_attributes(_layer_fields(head, number))}>",
            f"  <data{_attributes(_encoding_fields(encoding))}>{data}</data>",
            " </layer>",
        ]
    lines.append(f' <objectgroup id="{len(grids) + 1}" name="things">')
    for thing in things:
        lines += [
            f"  <object{_attributes(thing)}>",
            "   <properties>",
            '    <property name="health" type="int" value="3"/>',
            "   </properties>",
            "  </object>",
        ]
    return "\n".join([*lines, " </objectgroup>", "</map>", ""])


def _layer_fields(head, number):
    size = {"width": head["width"], "height": head["height"]}
    return {"id": number, "name": f"layer{number}", **size}


def _json(head, grids, things, encoding):
    """Tiled puts a list of gids on one line, so a word stands in for each while indenting."""
    datas = []

    def data(rows):
        gids = [gid for row in rows for gid in row]
        datas.append(json.dumps(gids if encoding == "csv" else _packed(rows, encoding)))
        return "DATA"

    shown = {"opacity": 1, "visible": True, "x": 0, "y": 0}
    layers = []
    for number, rows in enumerate(grids, start=1):
        layer = {"type": "tilelayer", **_layer_fields(head, number), **shown}
        if head["infinite"]:
            layer["chunks"] = [{"data": data(part), **area} for area, part in _chunks(rows)]
        else:
            layer["data"] = data(rows)
        layers.append(layer | ({} if encoding == "csv" else _encoding_fields(encoding)))
    health = [{"name": "health", "type": "int", "value": 3}]
    objects = [thing | {"properties": health, "rotation": 0, "visible": True} for thing in things]
    group = {"type": "objectgroup", "id": len(grids) + 1, "name": "things", "objects": objects}
    tilesets = [{"firstgid": 1, "source": TILESET}]
    tree = {"type": "map", **head, "layers": [*layers, group | shown], "tilesets": tilesets}
    between = json.dumps(tree, indent=1, sort_keys=True).split('"DATA"')
    return "".join(text + cells for text, cells in zip(between, [*datas, ""], strict=True))
