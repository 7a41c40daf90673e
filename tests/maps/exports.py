"""A map as Tiled exports it to JSON, made easy to edit and compare. No code of ours reads it."""

import base64
import json
import struct
import zlib
from compression import zstd

from tests.convert.maps import run_tiled

_UNPACKERS = {
    "": bytes,
    "zlib": zlib.decompress,
    "gzip": lambda data: zlib.decompress(data, wbits=31),
    "zstd": zstd.decompress,
}


def exported(path):
    """A tile layer has `cells`, from place to gid, and properties are a table by name."""
    out = path.with_name("exported.json")
    run_tiled("tiled", "--export-map", "json", path, out)
    tree = json.loads(out.read_bytes())
    for layer, _ in layers_in(tree):
        if layer["type"] == "tilelayer":
            _unpack(layer, tree["infinite"])
        for thing in layer.get("objects", ()):
            thing["properties"] = {each.pop("name"): each for each in thing.get("properties", ())}
    return tree


def layers_in(group):
    """Each layer in file order, with the list that it is in."""
    for layer in group.get("layers", ()):
        yield layer, group["layers"]
        yield from layers_in(layer)


def _unpack(layer, is_infinite):
    layer["cells"] = {}
    for chunk in layer.pop("chunks") if is_infinite else [layer]:
        gids = chunk.pop("data")
        if isinstance(gids, str):
            data = _UNPACKERS[layer.get("compression", "")](base64.b64decode(gids))
            gids = struct.unpack(f"<{len(data) // 4}I", data)
        for index, gid in enumerate(gids):
            if gid:
                row, column = divmod(index, chunk["width"])
                layer["cells"][chunk["x"] + column, chunk["y"] + row] = gid
    # Tiled gives all layers one encoding, and measures an infinite one by its chunks.
    extent = ("startx", "starty", "width", "height") if is_infinite else ()
    for key in ("encoding", "compression", *extent):
        layer.pop(key, None)


def without_made_up_ids(tree, text):
    """Tiled numbers the objects and layers of a file that doesn't."""
    for counter in ("nextobjectid", "nextlayerid"):
        if counter not in text:
            del tree[counter]
            for layer, _ in layers_in(tree):
                for part in [layer] if counter == "nextlayerid" else layer.get("objects", ()):
                    del part["id"]
    return tree


def unlike(one, other, place="map"):
    """A line for each value that differs. Numbers may differ by what sums of floats lose."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one.keys() | other.keys() if one != other else ():
            yield from unlike(one.get(key), other.get(key), f"{place}.{key}")
    elif isinstance(one, list) and isinstance(other, list):
        yield from unlike(dict(enumerate(one)), dict(enumerate(other)), place)
    elif one != other and not _are_near(one, other):
        yield f"{place}: {one!r:.200} is not {other!r:.200}"


def _are_near(one, other):
    return {type(one), type(other)} <= {int, float} and abs(one - other) < 1e-9
