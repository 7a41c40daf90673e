"""Maps as plain trees, read and written with ElementTree and json, and none of our own code.

A tile is (its tileset's file, its number there, its flips). A property is (type, value), where a
class's value is a table of properties and a list's is a list of them.
"""

import base64
import gzip
import json
import struct
import zlib
from dataclasses import dataclass, field
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

TILE = 16
FLIPS = 0xF0000000
TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
SORTS = {tag: sort for sort, tag in TAGS.items()}
NUMBERS = ("x", "y", "width", "height", "rotation", "opacity", "visible")
DEFAULTS = dict.fromkeys(NUMBERS, 0) | {"opacity": 1, "visible": 1, "name": "", "type": ""}
NO_MEANING = ("id", "version", "tiledversion", "nextobjectid", "nextlayerid", "infinite")


@dataclass(eq=False)
class Thing:
    """The map, a layer or an object."""

    sort: str
    fields: dict = field(default_factory=dict)
    properties: dict = field(default_factory=dict)
    children: list = field(default_factory=list)
    notes: list = field(default_factory=list)  # comments and unknown elements
    cells: dict = field(default_factory=dict)
    encoding: str = "csv"
    id: int = 0
    name: object = None  # who it really is; no file says this

    def walk(self):
        for child in self.children:
            yield child
            yield from child.walk()

    def all(self, *sorts):
        return [thing for thing in self.walk() if thing.sort in sorts]

    def parent_of(self, thing):
        return next(each for each in (self, *self.walk()) if thing in each.children)


@dataclass(eq=False)
class PlainMap(Thing):
    tilesets: dict = field(default_factory=dict)  # each file's first gid
    next_object: int = 0  # 0 where the map has no ids
    next_layer: int = 0
    is_json: bool = False
    is_infinite: bool = False
    style: int = 0  # how numbers, attributes and indents are written
    origin: tuple = (0, 0)  # where the first version's cell 0,0 now is

    @property
    def size(self):
        return int(self.fields["width"]), int(self.fields["height"])

    def tile(self, gid):
        number = gid & ~FLIPS
        first, source = max((at, name) for name, at in self.tilesets.items() if at <= number)
        return source, number - first, gid & FLIPS

    def gid(self, tile):
        source, number, flips = tile or (None, 0, 0)
        return (self.tilesets.get(source, 0) + number) | flips


# Reading


def read(data):
    is_json = data.lstrip().startswith(b"{")
    if is_json:
        tree = json.loads(data)
    else:
        builder = ElementTree.TreeBuilder(insert_comments=True)
        tree = _as_json(ElementTree.fromstring(data, ElementTree.XMLParser(target=builder)))
    whole = PlainMap("map", is_json=is_json, is_infinite=bool(int(tree.get("infinite", 0))))
    whole.tilesets = {each["source"]: int(each["firstgid"]) for each in tree.pop("tilesets", [])}
    whole.next_object = int(tree.get("nextobjectid", 0))
    whole.next_layer = int(tree.get("nextlayerid", 0))
    return _filled(whole, tree, whole)


def _as_json(element):
    tree = dict(element.attrib)
    for child in element:
        if child.tag is ElementTree.Comment:
            tree.setdefault("notes", []).append(f"#{child.text}")
        elif child.tag == "properties":
            tree["properties"] = list(map(_property_as_json, child))
        elif child.tag in SORTS:
            tree.setdefault("layers", []).append(_as_json(child) | {"type": SORTS[child.tag]})
        elif child.tag in ("object", "tileset", "chunk"):
            tree.setdefault(f"{child.tag}s", []).append(_as_json(child))
        elif child.tag == "data":
            tree |= _as_json(child)
        elif child.tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.get("points").split())
            tree[child.tag] = [{"x": x, "y": y} for x, y in points]
        elif child.tag == "text":
            tree["text"] = child.attrib | {"text": child.text or ""}
        elif child.tag in ("point", "ellipse"):
            tree[child.tag] = True
        else:
            tree.setdefault("notes", []).append(child.get("text"))
    if element.tag in ("data", "chunk") and element.text and element.text.strip():
        tree["data"] = element.text
    return tree


def _property_as_json(element):
    kind, value = element.get("type", "string"), element.get("value", element.text or "")
    if kind == "class":
        members = map(_property_as_json, element.iterfind("properties/property"))
        value = {member["name"]: member for member in members}
    elif kind == "list":
        value = list(map(_property_as_json, element))
    return {"name": element.get("name"), "type": kind, "value": value}


def _property(entry):
    if not isinstance(entry, dict):  # JSON gives a class's members no types
        return "string", entry
    kind, value = entry.get("type", "string"), entry["value"]
    if kind == "class":
        return kind, {name: _property(member) for name, member in value.items()}
    if kind == "list":
        return kind, list(map(_property, value))
    if kind == "bool":
        return kind, str(value).lower() == "true"
    return kind, {"int": int, "object": int, "float": float}.get(kind, str)(value)


def _filled(thing, tree, whole):
    thing.id = int(tree.get("id", 0))
    thing.properties = {entry["name"]: _property(entry) for entry in tree.pop("properties", [])}
    thing.notes = tree.pop("notes", [])
    thing.notes += [key[5:] for key in list(tree) if key.startswith("note ") and tree.pop(key)]
    if thing.sort != "object":
        tree.pop("type", None)
    if thing.sort == "tilelayer":
        _read_cells(thing, tree, whole)
    for layer in tree.pop("layers", []):
        thing.children.append(_filled(Thing(layer["type"]), layer, whole))
    thing.children += [_filled(Thing("object"), each, whole) for each in tree.pop("objects", [])]
    for key, value in tree.items():
        if key in NUMBERS:
            value = float(value)
        elif key == "gid":
            value = whole.tile(int(value))
        elif key in ("polygon", "polyline"):
            value = tuple((float(point["x"]), float(point["y"])) for point in value)
        elif key == "text":
            value = "text", value.get("text", "")
        elif key == "locked":
            value = bool(int(value))
        elif key in ("tilewidth", "tileheight"):
            value = int(value)
        if key not in NO_MEANING and value not in (DEFAULTS.get(key), "topdown"):
            thing.fields["type" if key == "class" else key] = value
    return thing


def _read_cells(layer, tree, whole):
    layer.encoding = tree.pop("compression", "") or tree.get("encoding", "csv")
    for chunk in tree.pop("chunks", [tree] if "data" in tree else []):
        gids = chunk["data"]
        if layer.encoding != "csv":
            raw = base64.b64decode(gids)
            raw = raw if layer.encoding == "base64" else zlib.decompress(raw, 47)
            gids = struct.unpack(f"<{len(raw) // 4}I", raw)
        elif isinstance(gids, str):
            gids = list(map(int, gids.split(",")))
        area = (int(chunk.get(key, 0)) for key in ("x", "y", "width", "height"))
        for place, gid in zip(_places(*area), gids, strict=True):
            if gid:
                layer.cells[place] = whole.tile(gid)
    for key in ("data", "encoding", "width", "height", "startx", "starty"):
        tree.pop(key, None)


def _places(left, top, width, height):
    return [(x, y) for y, x in product(range(top, top + height), range(left, left + width))]


# Writing


def written(whole):
    tree = {"type": "map", "version": f"1.{whole.style + 10}", "infinite": whole.is_infinite}
    if whole.next_object:
        tree |= {"nextlayerid": whole.next_layer, "nextobjectid": whole.next_object}
    tree["tilesets"] = [{"firstgid": at, "source": name} for name, at in whole.tilesets.items()]
    tree |= _tree(whole, whole)
    if whole.is_json:
        return json.dumps(tree, indent=whole.style or None, sort_keys=whole.style == 2).encode()
    root = _element("map", tree, whole.style)
    ElementTree.indent(root, " " * (whole.style + 1))
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"


def _tree(thing, whole):
    tree = {"id": thing.id} if thing.id else {}
    if thing.sort == "object" and whole.style == 2:
        tree |= {"name": "", "rotation": 0, "visible": True}
    for key, value in thing.fields.items():
        if key == "gid":
            value = whole.gid(value)
        elif key in ("polygon", "polyline"):
            value = [{"x": x, "y": y} for x, y in value]
        elif key == "text":
            value = {"text": value[1]}
        elif key == "visible":
            value = bool(value)
        elif key in NUMBERS and value == int(value):
            value = float(value) if whole.style == 1 and thing.sort == "object" else int(value)
        tree["class" if key == "type" and thing.sort != "object" else key] = value
    if thing.properties:
        entries = thing.properties.items()
        tree["properties"] = [{"name": name} | _entry(each, whole) for name, each in entries]
    tree |= {f"note {note}": True for note in thing.notes}
    if thing.sort in TAGS:
        tree["type"] = thing.sort
    if thing.sort == "tilelayer":
        tree |= _cells_tree(thing, whole)
    elif thing.sort != "object":
        group = "objects" if thing.sort == "objectgroup" else "layers"
        tree[group] = [_tree(child, whole) for child in thing.children]
    return tree


def _entry(typed, whole):
    kind, value = typed
    if kind == "class":
        members = {name: _entry(member, whole) for name, member in value.items()}
        if whole.is_json:
            members = {name: member["value"] for name, member in members.items()}
        return {"type": kind, "propertytype": "Link", "value": members}
    if kind == "list":
        value = [_entry(item, whole) for item in value]
    return {"type": kind, "value": value}


def _cells_tree(layer, whole):
    def data(*area):
        gids = [whole.gid(layer.cells.get(place)) for place in _places(*area)]
        if layer.encoding == "csv":
            return gids if whole.is_json else ",".join(map(str, gids))
        raw = struct.pack(f"<{len(gids)}I", *gids)
        if layer.encoding == "gzip":
            raw = gzip.compress(raw, mtime=0)
        elif layer.encoding == "zlib":
            raw = zlib.compress(raw, 1 + 4 * whole.style)
        return base64.b64encode(raw).decode()

    width, height = whole.size
    tree = {"width": width, "height": height}
    tree["encoding"] = "csv" if layer.encoding == "csv" else "base64"
    if layer.encoding in ("zlib", "gzip"):
        tree["compression"] = layer.encoding
    if not whole.is_infinite:
        return tree | {"data": data(0, 0, width, height)}
    side = 8 if whole.style == 1 else 16
    corners = sorted({(x // side * side, y // side * side) for x, y in layer.cells})
    tree["chunks"] = [
        {"x": x, "y": y, "width": side, "height": side, "data": data(x, y, side, side)}
        for x, y in corners
    ]
    return tree


def _element(tag, tree, style):
    element, data = Element(tag), Element("data")
    for key, value in sorted(tree.items()) if style == 2 else tree.items():
        if key == "type" and tag != "object":
            continue
        if key == "properties":
            holder = Element(key)
            holder.extend(_property_element("property", entry) for entry in value)
            element.insert(0, holder)
        elif key.startswith("note #"):
            element.append(ElementTree.Comment(key[6:]))
        elif key.startswith("note "):
            SubElement(element, "note", text=key[5:])
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join("{x:g},{y:g}".format(**at) for at in value))
        elif key == "text":
            SubElement(element, key).text = value["text"]
        elif key in ("point", "ellipse"):
            SubElement(element, key)
        elif key == "data":
            (data if tag == "layer" else element).text = value
        elif key == "chunks":
            data.extend(_element("chunk", chunk, style) for chunk in value)
        elif key not in ("tilesets", "layers", "objects"):
            text = str(int(value) if isinstance(value, bool) else value)
            (data if key in ("encoding", "compression") else element).set(key, text)
    element.extend(_element("tileset", each, style) for each in tree.get("tilesets", ()))
    element.extend(_element(TAGS[each["type"]], each, style) for each in tree.get("layers", ()))
    element.extend(_element("object", each, style) for each in tree.get("objects", ()))
    if tag == "layer":
        element.append(data)
    return element


def _property_element(tag, entry):
    element = Element(tag, {key: text for key, text in entry.items() if key != "value"})
    if entry["type"] == "class":
        SubElement(element, "properties").extend(
            _property_element("property", {"name": name} | member)
            for name, member in entry["value"].items()
        )
    elif entry["type"] == "list":
        element.extend(_property_element("item", item) for item in entry["value"])
    else:
        value = entry["value"]
        element.set("value", str(value).lower() if isinstance(value, bool) else str(value))
    return element
